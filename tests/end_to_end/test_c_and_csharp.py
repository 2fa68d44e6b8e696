"""The shared library from outside, and C# over it under Mono."""

import re

import numpy as np
import pytest

from installation import run
from program import BUILD, ROOT, environment
from sandbox import distance

LIBRARY = BUILD / "lib/libmarionette.so"
BINDING = ROOT / "bindings/csharp/Marionette.cs"


def mono(folder, *sources):
    run("mcs", "-warnaserror", f"-out:{folder / 'program.exe'}", BINDING, *sources)
    return run("mono", folder / "program.exe", env=environment(LD_LIBRARY_PATH=LIBRARY.parent))


def test_it_exports_what_its_header_declares_and_nothing_else():
    declared = re.findall(r"^MARIONETTE_API [^(]*?(\w+)\(", (ROOT / "include/marionette/marionette.h").read_text(),
                          re.M)
    exported = [line.split()[-1] for line in run("nm", "--dynamic", "--defined-only", LIBRARY).splitlines()]
    assert sorted(exported) == sorted(declared)
    assert set((ROOT / "tests/bindings/version_1.symbols").read_text().split()) <= set(exported)


def test_it_needs_only_the_runtime():
    dynamic = run("readelf", "--dynamic", LIBRARY)
    assert "[libmarionette.so.1]" in dynamic
    assert set(re.findall(r"NEEDED.*\[([a-z_+]+)", dynamic)) <= {"libc", "libm", "libgcc_s", "libstdc++", "ld"}


def test_the_csharp_example_puts_a_humanoids_wrists_behind_the_grips(tmp_path):
    lines = mono(tmp_path, ROOT / "examples/csharp/PoseHumanoid.cs").splitlines()
    at = {name: np.array(numbers, float) for name, *numbers in map(str.split, lines)}
    assert at["LeftHand"] == pytest.approx([-0.23, 1.1, 0.22], abs=0.01)
    assert at["RightHand"] == pytest.approx([0.28, 1.35, 0.32], abs=0.01)
    assert distance(at["RightHand"], at["RightLowerArm"]) == pytest.approx(0.25, rel=0.05)
    assert at["LeftToes"][2] > at["LeftFoot"][2] + 0.08 and at["LeftFoot"][0] < 0 < at["RightFoot"][0]


def test_csharp_is_in_unitys_space_and_gives_the_librarys_errors(tmp_path):
    printed = mono(tmp_path, "-define:UNITY_5_3_OR_NEWER", ROOT / "examples/csharp/MarionetteAvatar.cs",
                   *(ROOT / "tests/bindings").glob("*.cs"))
    assert printed == "eye_height is not a person's; lengths are in metres\n"
