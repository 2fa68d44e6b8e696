"""Frames a second in a 1280x720 window, on two cores, for each scene and view.

A take that waves both hands plays as fast as the machine allows. With no display of its own, it makes one with Xvfb,
which shares the two cores.
"""

import contextlib
import json
import math
import os
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "end_to_end"))
from program import marionette  # noqa: E402
from sandbox import HELD_OUT, write_take  # noqa: E402
from xvfb import VirtualDesktop  # noqa: E402

GOAL = 30
REPEATS = 3


def waving(seconds):
    for step in range(10 * seconds + 1):
        sway, lift = 0.08 * math.sin(step / 3), 0.08 * math.cos(step / 3)
        hands = {side: {"position": [sign * 0.18 + sway, 1.38 + lift, -0.35], "orientation": HELD_OUT}
                 for side, sign in (("left", -1), ("right", 1))}
        yield {"t": step / 10, "head": {"position": [0, 1.6, 0], "orientation": [-0.14, sway, 0, 0.99]}, **hands}


def measure(take, flags, env):
    runs = [json.loads(marionette("--take", take, "--stats", *flags, env={**env, "MARIONETTE_VALIDATE": None}).stdout)
            for _ in range(REPEATS)]
    rate = statistics.median(run["window_frames_per_second"] for run in runs)
    return rate, "x".join(map(str, runs[0]["eye_size"]))


def main():
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        take = write_take(Path(folder, "wave.jsonl"), waving(seconds=3))
        env = {} if os.environ.get("DISPLAY") else stack.enter_context(VirtualDesktop()).env
        for flags in (["--scene", "arms"], ["--scene", "chain", "--joints", "50"], ["--scene", "compare"],
                      ["--scene", "robot"], ["--view", "both"],
                      ["--view", "orbit"], ["--screenshot", os.devnull]):
            rate, size = measure(take, flags, env)
            print(f"{' '.join(flags):<28} eyes {size}  {rate:5.1f} frames a second  {rate / GOAL:.2f} of the goal",
                  flush=True)


if __name__ == "__main__":
    main()
