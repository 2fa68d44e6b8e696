"""The time and memory in which greedy files are refused, and `body`'s memory on a long take. Exits 1 on a miss."""

import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "end_to_end"))

import greedy_files  # noqa: E402
import model_files  # noqa: E402
from program import PROGRAM  # noqa: E402

RATE = 90


def measure(folder, *arguments, status, stdin=None):
    """Processor seconds and peak megabytes. A child of ours would start with Python's peak, so GNU time starts it."""
    report = folder / "time.txt"
    result = subprocess.run(["time", "-qo", report, "-f", "%U %S %M", PROGRAM, *arguments], stdin=stdin,
                            stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    assert result.returncode == status, result.stderr
    user, system, kibibytes = map(float, report.read_text().split())
    return user + system, kibibytes * 1024 / 1e6


def refusals(folder):
    (folder / "zeros.skel").write_text(model_files.SKEL)
    costs = {write.__name__: measure(folder, "convert", write(folder), folder / "out.glb", status=1)
             for write in greedy_files.OVER_BUDGET}
    for extension in greedy_files.EXTENSIONS:
        costs[f"1 GiB of zeros as {extension}"] = measure(folder, "info", greedy_files.zeros(folder, extension),
                                                          status=1)
    for name, (seconds, megabytes) in costs.items():
        print(f"{name:32} refused in {seconds:.2f} s and {megabytes:.0f} MB")
    return all(seconds <= 2 and megabytes <= 500 for seconds, megabytes in costs.values())


def write_take(path, minutes):
    """The head's orientation is never given, so that `body` has to look to the file's end for one."""
    with path.open("w") as file:
        for frame in range(minutes * 60 * RATE):
            hands = {side: {"position": [x, round(1.2 + 0.2 * math.sin(frame / RATE), 4), -0.3],
                            "orientation": [0.7071, 0, 0, 0.7071]} for side, x in (("left", -0.2), ("right", 0.2))}
            print(json.dumps({"t": frame / RATE, "head": {"position": [0, 1.6, 0]}, **hands}), file=file)
    return path


def long_take(folder):
    takes = [write_take(folder / f"{minutes}.jsonl", minutes) for minutes in (6, 60)]
    is_constant = True
    for source in ("a file", "standard input"):
        (_, short), (seconds, long) = (
            measure(folder, "body", take if source == "a file" else "-", status=0, stdin=take.open()) for take in takes)
        print(f"body, an hour from {source}: {seconds:.1f} s and {long:.1f} MB, {long / short:.2f} times six minutes'")
        is_constant &= long < 1.1 * short
    return is_constant


with tempfile.TemporaryDirectory() as name:
    sys.exit(not all([refusals(Path(name)), long_take(Path(name))]))
