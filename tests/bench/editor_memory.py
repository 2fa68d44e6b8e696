"""The peak memory of the editor's real window, under Xvfb, while large documents are keyed, undone and saved.

It also times the export of keyed capture, and the refusal of too many keys. Exits 1 if a goal is missed.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from process_cost import PROGRAM, cost
from tentacle import write_tentacle

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "end_to_end"))
from xvfb import VirtualDesktop  # noqa: E402

GOAL_MB = 500
GOAL_REFUSAL_S = 2
RATE = 120
LIMBS, JOINTS_IN_A_LIMB = 6, 5  # With the root and the tips, 37 joints; the CMU database has 38.
KEYS = 300


def write_capture(path: Path, seconds: int) -> Path:
    limbs = "".join("".join(
        f"JOINT j{limb}_{joint}\n{{\nOFFSET {np.cos(limb):.3f} {np.sin(limb):.3f} 0\n"
        "CHANNELS 3 Zrotation Yrotation Xrotation\n" for joint in range(JOINTS_IN_A_LIMB)
    ) + "End Site\n{\nOFFSET 0 1 0\n}\n" + "}\n" * JOINTS_IN_A_LIMB for limb in range(LIMBS))
    numbers = np.random.default_rng(1)
    shape = (seconds * RATE, 6 + 3 * LIMBS * JOINTS_IN_A_LIMB)
    values = 20 * np.sin(np.outer(np.arange(shape[0]) / RATE, numbers.uniform(1, 4, shape[1])))
    with path.open("w") as file:
        file.write("HIERARCHY\nROOT hips\n{\nOFFSET 0 0 0\n"
                   f"CHANNELS 6 Xposition Yposition Zposition Zrotation Yrotation Xrotation\n{limbs}}}\n"
                   f"MOTION\nFrames: {shape[0]}\nFrame Time: {1 / RATE:.7f}\n")
        np.savetxt(file, values + numbers.normal(0, 0.5, shape), "%.4f")
    return path


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 600
    while not condition():
        assert time.monotonic() < deadline, "the editor did not answer"
        time.sleep(0.2)


def peak_while_keying(desktop: VirtualDesktop, source: Path, saved: Path) -> float:
    """Poses and keys many frames, undoes and redoes half of that, waits for an autosave, and saves. In megabytes."""
    with tempfile.TemporaryDirectory() as data:
        env = {**os.environ, "DISPLAY": desktop.display, "XDG_SESSION_TYPE": "x11", "XDG_DATA_HOME": data}
        env.pop("WAYLAND_DISPLAY", None)
        editor = subprocess.Popen([PROGRAM, "edit", source], env=env)
        try:
            window = desktop.find_window(".* - Marionette")
            desktop.xdotool("key", "s", "s", *["Right", "d", "k"] * KEYS)
            desktop.xdotool("key", *["ctrl+z"] * KEYS, *["ctrl+y"] * KEYS)
            wait_until(lambda: list(Path(data).glob("marionette/recovery/[!.]*.marionette")))
            desktop.xdotool("key", "ctrl+shift+s")
            desktop.xdotool("type", saved)
            desktop.xdotool("key", "Return")
            wait_until(lambda: desktop.xdotool("getwindowname", window).startswith(saved.name))
            [kilobytes] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{editor.pid}/status").read_text())
            return int(kilobytes) * 1024 / 1e6
        finally:
            editor.kill()
            editor.wait()


def measure_keying(folder: Path) -> bool:
    cost("rig", *write_tentacle(folder, 1582, 316), "-o", folder / "model.glb")
    cases = {"a minute of capture": (write_capture(folder / "minute.bvh", 60), "minute"),
             "ten minutes of capture": (write_capture(folder / "long.bvh", 600), "long"),
             "the same, from its document": (folder / "long.marionette", "again"),
             "500,000 vertices": (folder / "model.glb", "model"),
             "the same, from their document": (folder / "model.marionette", "twice")}
    print(f"Peak memory, setting {KEYS} keys (goal {GOAL_MB} MB)")
    peaks = []
    with VirtualDesktop() as desktop:
        for name, (source, stem) in cases.items():
            peaks.append(peak_while_keying(desktop, source, folder / f"{stem}.marionette"))
            print(f"  {name:<32} {peaks[-1]:.0f} MB", flush=True)
    return max(peaks) < GOAL_MB


def measure_export(folder: Path) -> None:
    print("Exporting a minute of capture")
    for source, name in (("minute.bvh", "as imported"), ("minute.marionette", "once keyed")):
        for out in (folder / "out.bvh", folder / "out.glb"):
            seconds, _ = cost("convert", folder / source, out)
            print(f"  {name + ', to ' + out.suffix:<32} {seconds:.2f} s, a file of {out.stat().st_size / 1e6:.1f} MB")


def measure_refusal(folder: Path) -> bool:
    path = folder / "many.marionette"
    path.write_text(json.dumps({"format": "marionette", "version": 1,
                                "joints": [{"name": f"j{index}", "kind": "ball"} for index in range(1000)],
                                "clips": [{"name": "many", "keys": [{"frame": frame} for frame in range(90_000)]}]}))
    seconds, megabytes = cost("info", path, status=1)
    print(f"Refusing {path.stat().st_size / 1e6:.1f} MB with too many keys: {seconds:.2f} s and {megabytes:.0f} MB "
          f"(goals {GOAL_REFUSAL_S} s and {GOAL_MB} MB)")
    return seconds < GOAL_REFUSAL_S and megabytes < GOAL_MB


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        within = measure_keying(Path(name))
        measure_export(Path(name))
        return int(not (measure_refusal(Path(name)) and within))


if __name__ == "__main__":
    sys.exit(main())
