"""Runs under with-monado: moves the right controller to the cube, carries it, and lets go.

    grab_cube.py TRACE PROGRAM [FLAG...]      leaves the trace there

It uses the standard library alone, which is all that Monado's root has.
"""

import json
import math
import signal
import subprocess
import sys

from remote import Remote

MOVE = (-0.1, 0.05, 0.05)
PATIENCE_FRAMES = 2000


def carry(rig, frames):
    def wait_for(condition):
        for _, line in zip(range(PATIENCE_FRAMES), frames):
            if condition(line["right"], line["targets"][0]):
                return line["right"]["grip"]["position"], line["targets"][0]["position"]
        sys.exit("the sandbox ended, or did not do as expected")

    def move_hand(grip, goal):
        # Monado's stage and grip are offset from what its remote driver is told, so move by differences.
        rig.right.position = tuple(now + to - was for now, to, was in zip(rig.right.position, goal, grip))
        rig.send()
        wait_for(lambda hand, cube: math.dist(hand["grip"]["position"], goal) < 1e-3)

    def squeeze(level, holder):
        rig.right.squeeze = level
        rig.send()
        return wait_for(lambda hand, cube: cube["held_by"] == holder
                        and math.dist(cube["effector"], cube["position"]) < 1e-3)

    move_hand(*wait_for(lambda hand, cube: hand["tracked"]))
    grip, _ = squeeze(1.0, "right")
    move_hand(grip, [was + step for was, step in zip(grip, MOVE)])
    squeeze(0.0, None)


def main(trace_path, *command):
    with Remote() as rig, open(trace_path, "w") as trace:
        rig.send()
        program = subprocess.Popen([*command, "--xr", "headset", "--trace", "-"], stdout=subprocess.PIPE, text=True)
        frames = (json.loads(line) for line in program.stdout if trace.write(line))
        carry(rig, frames)
        program.send_signal(signal.SIGINT)
        trace.write(program.stdout.read())
        return program.wait()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
