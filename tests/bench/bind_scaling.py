"""How much longer `marionette rig` takes for 500,000 vertices than for 50,000. Exits 1 if the goal is missed."""

import sys
import tempfile
from pathlib import Path

import numpy as np

from process_cost import cost
from tentacle import write_tentacle

ROUNDS = 5
GOAL = 13
SMALL = (500, 100)
LARGE = {"finer both ways": (1582, 316), "ten times the rings": (5000, 100)}


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        inputs = [write_tentacle(Path(name), *size) for size in (SMALL, *LARGE.values())]
        # The sizes take turns, so that a change in the machine's speed falls on all of them.
        rounds = [[cost("rig", *files, "-o", Path(name, "out.glb")) for files in inputs] for _ in range(ROUNDS)]
    small, *large = np.median(rounds, axis=0)
    print(f"rig, from 50,000 vertices ({small[0]:.2f} s) to 500,000")
    for shape, (seconds, megabytes) in zip(LARGE, large):
        print(f"  {shape:<20} {seconds / small[0]:4.1f}x  goal {GOAL}x    {seconds:.2f} s, {megabytes:.0f} MB")
    return int(max(seconds for seconds, _ in large) > GOAL * small[0])


if __name__ == "__main__":
    sys.exit(main())
