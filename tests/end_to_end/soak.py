"""Plays minute after minute of faults and scene changes, and watches for growth.

    soak.py [--minutes N] [--rate FRAMES_A_SECOND] [--no-render]
"""

import argparse
import itertools
import re
import subprocess
import tempfile
from pathlib import Path

from program import BUILD, PROGRAM, environment, marionette
from sandbox import write_take

# The allocator and the software renderer settle a little differently after each new session.
MEMORY_SLACK_KIB = {True: 16 * 1024, False: 512}
SAMPLED_SECOND = 45


def minute_of_trouble(scenes):
    """Every fault and every scene within 30 s, then calm in which to measure."""
    faults = [{"right": {"tracked": False}}, {"left": {"asleep": True}}, {"jitter": 0.003, "latency": 0.1},
              {"session": "visible"}, {"session": "hidden"}, {"session": "stopped"}, {"recentre": True},
              {"late": 0.5}, {"right": {"bare": True}}, {"lose": "session"}, {"lose": "instance"}]
    lines = [{"t": 1 + 2 * i, **fault} for i, fault in enumerate(faults)]
    for i in range(len(faults)):
        hand = {"position": [0.1 * (i % 3), 1.4, -0.4], "squeeze": i % 2, "tracked": True, "bare": False}
        lines.append({"t": 2 + 2 * i, "right": hand, "left": {"asleep": False}, "session": "focused", "jitter": 0})
    lines += [{"t": 23 + 7 * i / len(scenes), "desk": [{"scene": scene}]} for i, scene in enumerate(scenes)]
    return sorted(lines, key=lambda line: line["t"])


def soak(folder, minutes, rate, render):
    """For each minute, the KiB of memory in use and the number of Vulkan objects."""
    scenes = re.search(r"--scene \S*\{(.*?)\}", marionette("run", "--help").stdout)[1].split(",")
    scenes.reverse()  # Most of a minute is spent in the last, and the crowd is the slowest.
    lines = [{**line, "t": 60 * minute + line["t"]}
             for minute, line in itertools.product(range(minutes), minute_of_trouble(scenes))]
    # The end is far enough off that the run is still there to be measured while its trace waits in the pipe.
    take = write_take(folder / "soak.jsonl", [{"rate": rate}, *lines, {"t": 60 * minutes + 200 / rate}])
    objects = folder / "objects"
    objects.write_text("0")
    env = environment(MARIONETTE_VALIDATE=None, OBJECT_COUNT_FILE=objects, VK_LAYER_PATH=BUILD / "tests/end_to_end",
                      VK_INSTANCE_LAYERS="VK_LAYER_MARIONETTE_object_counter")
    # What a software renderer keeps after drawing a large crowd varies by more than any leak worth finding.
    flags = ["--headless", "--eye-size", "32x32", "--crowd", "3"] if render else ["--no-render"]
    samples = []
    with subprocess.Popen([PROGRAM, "--take", take, "--trace", "-", *flags], stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE, env=env) as process:
        for line in process.stdout:
            if len(samples) < minutes and float(line.split(b",", 2)[1][6:]) >= 60 * len(samples) + SAMPLED_SECOND:
                status = Path(f"/proc/{process.pid}/status").read_text()
                samples.append((int(re.search(r"RssAnon:\s*(\d+)", status)[1]), int(objects.read_text())))
        assert process.wait() == 0, process.stderr.read()
    return samples


def check_no_growth(samples, render):
    memory, objects = zip(*samples)
    assert set(objects) == {objects[0]} and (objects[0] > 0) == render, objects
    # Scenes are built on another thread, whose heap reaches its full size the second time round.
    assert memory[-1] - memory[0 if render else 1] < MEMORY_SLACK_KIB[render], memory


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--minutes", type=int, default=60)
    parser.add_argument("--rate", type=float, default=10)
    parser.add_argument("--no-render", action="store_true")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        samples = soak(Path(folder), args.minutes, args.rate, not args.no_render)
    for minute, (memory, objects) in enumerate(samples, start=1):
        print(f"minute {minute:3}: {memory / 1024:7.1f} MiB, {objects} Vulkan objects")
    check_no_growth(samples, not args.no_render)


if __name__ == "__main__":
    main()
