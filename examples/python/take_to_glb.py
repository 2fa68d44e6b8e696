"""Plays a take on a humanoid, and saves that as an animated model.

python take_to_glb.py take.jsonl character.glb animated.glb
"""

import sys

import numpy as np

import marionette

take_file, model_file, output = sys.argv[1:]
take, model = marionette.load_take(take_file), marionette.load(model_file)
body = marionette.Body(take.profile)
avatar = None

dt = 1 / 60
times = np.arange(0, take.duration + dt / 2, dt)
poses = []
for time in times:
    frame = take.at(time)
    body.step(frame.head, frame.left, frame.right, dt, trackers=frame.trackers)
    avatar = avatar or marionette.Avatar(model, body)  # After the first step, which measures the person.
    poses.append(avatar.step(frame.triggers, frame.squeezes))

model.clear_clips()
model.add_clip("take", times, poses)
for warning in model.save(output):
    print(warning, file=sys.stderr)
print(f"{len(times)} frames are in {output}")
