"""Leads a robot's tool round a circle at 100 Hz, within its limits, and then lets go.

python control_loop.py panda.urdf
"""

import sys

import numpy as np

import marionette

robot = marionette.Controller(marionette.load(sys.argv[1]), max_acceleration=10)
start = robot.poses[0]
others = [None] * (len(robot.tools) - 1)  # An arm with no target stays still.

dt = 0.01
errors = []
for time in np.arange(0, 4, dt):
    target = start.copy()
    target[:3, 3] += 0.06 * np.array([0, np.sin(3 * time), 1 - np.cos(3 * time)])
    values = robot.step([target, *others], dt)  # These are what a real robot would be sent.
    errors.append(np.linalg.norm(robot.poses[0, :3, 3] - target[:3, 3]))
print(f"{robot.tools[0]} kept within {1000 * max(errors[100:]):.1f} mm after the first second")

steps = 0
while robot.velocities.any():
    robot.step(None, dt)
    steps += 1
print(f"It stopped in {steps * dt:.2f} s")
