"""Loads a 50 MB BVH file, and one with a tenth of its frames. Exits 1 if a goal is missed.

Our time is the whole of `marionette info`; assimp's is its import call alone, with no post-processing.
"""

import ctypes
import ctypes.util
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROGRAM = Path(os.environ.get("MARIONETTE_BUILD", Path(__file__).resolve().parents[2] / "build")) / "bin/marionette"
JOINTS = 31  # As in the CMU database, which also has four decimals.
FRAMES = 65_000
REPEATS = 5


def write_bvh(path, frames):
    numbers = random.Random(1)
    with path.open("w") as file:
        file.write("HIERARCHY\nROOT j0\n{\nOFFSET 0 0 0\n"
                   "CHANNELS 6 Xposition Yposition Zposition Zrotation Yrotation Xrotation\n")
        for joint in range(1, JOINTS):
            file.write(f"JOINT j{joint}\n{{\nOFFSET 0 1 0\nCHANNELS 3 Zrotation Yrotation Xrotation\n")
        file.write("End Site\n{\nOFFSET 0 1 0\n}\n" + "}\n" * JOINTS + f"MOTION\nFrames: {frames}\nFrame Time: 0.01\n")
        for _ in range(frames):
            file.write(" ".join(f"{numbers.uniform(-30, 30):.4f}" for _ in range(3 + 3 * JOINTS)) + "\n")
    return path


def ours(path):
    """Processor seconds, and the most bytes in memory."""
    process = subprocess.Popen([PROGRAM, "info", path], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024


def assimps(path):
    assimp = ctypes.CDLL(ctypes.util.find_library("assimp"))
    assimp.aiImportFile.restype = ctypes.c_void_p
    began = time.process_time()
    scene = assimp.aiImportFile(bytes(path), 0)
    seconds = time.process_time() - began
    assert scene
    assimp.aiReleaseImport(ctypes.c_void_p(scene))
    return seconds


with tempfile.TemporaryDirectory() as folder:
    large, small = write_bvh(Path(folder, "large.bvh"), FRAMES), write_bvh(Path(folder, "small.bvh"), FRAMES // 10)
    size = large.stat().st_size
    seconds, memory = min(ours(large) for _ in range(REPEATS))
    small_seconds, _ = min(ours(small) for _ in range(REPEATS))
    their_seconds = min(assimps(large) for _ in range(REPEATS))

print(f"{size / 1e6:.1f} MB in {seconds:.3f} s; assimp in {their_seconds:.3f} s: {their_seconds / seconds:.1f} times")
print(f"{memory / 1e6:.0f} MB of memory: {memory / size:.2f} times the file")
print(f"A tenth of the frames in {small_seconds:.3f} s: {seconds / small_seconds:.1f} times")
sys.exit(their_seconds < 3 * seconds or memory > 2 * size or seconds > 12 * small_seconds)
