"""What frames cost in two builds of the program, which take turns at each scene, and what changing scene costs now."""

import argparse
import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

SCENES = ["arms", "chain", "compare", "robot", "skinning", "duel", "file", "crowd"]
KNIGHT = Path(__file__).resolve().parents[3] / "shared/data/gltf/knight.glb"


def bench(program, *flags):
    unvalidated = {name: value for name, value in os.environ.items() if name != "MARIONETTE_VALIDATE"}
    result = subprocess.run([program, "bench", "--json", *map(str, flags)], stdout=subprocess.PIPE, check=True,
                            env=unvalidated)
    return json.loads(result.stdout)


def take_turns(programs, rounds, flags):
    """For each program, the scene's figures in each round. They swap places from round to round."""
    runs: list[list[dict]] = [[], []]
    for turn in range(rounds):
        for index in (0, 1) if turn % 2 == 0 else (1, 0):
            runs[index] += bench(programs[index], *flags)["scenes"].values()
    return runs


def compared(runs, kind, stage, figure, per_second):
    """The two medians over the rounds, and their ratio."""
    old, new = (statistics.median(run[kind][stage][figure] for run in program) for program in runs)
    return f"{old * per_second:.3g} | {new * per_second:.3g} | {new / old:.2f}" if old > 0 else " | | "


def print_changes(program, rounds, flags):
    runs = [bench(program, "--changes", *flags)["changes"] for _ in range(rounds)]
    print("\n| Change to | Worst frame of our CPU work in each round, ms | With Vulkan's calls |\n| --- | --- | --- |")
    for name in runs[0]:
        own, with_driver = (", ".join(f"{run[name][figure] * 1e3:.2f}" for run in runs)
                            for figure in ("own", "with_driver"))
        print(f"| {name} | {own} | {with_driver} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs=2, metavar="PROGRAM", help="the earlier build, and then this one")
    parser.add_argument("--scene", nargs="+", choices=SCENES, default=SCENES)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--frames", type=int, help="in each scene")
    parser.add_argument("--eye-size", metavar="WxH")
    parser.add_argument("--open", metavar="FILE", default=KNIGHT if KNIGHT.exists() else None,
                        help="the file whose opening is measured (default: the knight in ../shared, or an example)")
    options = parser.parse_args()
    size = ["--eye-size", options.eye_size] if options.eye_size else []
    frames = ["--frames", options.frames] if options.frames else []

    print("| Scene | CPU at the 99th percentile, ms: before | now | ratio | Median: before | now | ratio "
          "| GPU for the eyes, median: before | now | ratio |\n" + "| --- " * 10 + "|")
    for scene in options.scene:
        crowd = ["--crowd", 100] if scene == "crowd" else []
        runs = take_turns(options.programs, options.rounds, ["--scene", scene, *crowd, *size, *frames])
        print(f"| {scene} | {compared(runs, 'cpu', 'own', 'p99', 1e3)} | {compared(runs, 'cpu', 'own', 'median', 1e3)} "
              f"| {compared(runs, 'gpu', 'eyes', 'median', 1e3)} |")
        sys.stdout.flush()
    print_changes(options.programs[1], options.rounds, size + (["--file", options.open] if options.open else []))
    print(f"\nThe file is {options.open or 'an example character'}.")


if __name__ == "__main__":
    main()
