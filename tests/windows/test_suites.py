"""The unit tests, and those of Linux's end-to-end tests that ask nothing of Linux itself."""

import os
import re
import subprocess
import sys

import pytest

from program import ROOT
from wine import BUILD

UNIT_TESTS = ["ik", "c", "platform", "osc", "draw", "timing", "formats", "render", "simulator", "game", "figure",
              "sandbox", "editor"]

# For each file, the tests to leave out: they need a window, ffmpeg, or XDG's folders. The other files here do as much.
END_TO_END = {
    "arms": [], "body": ["users_own_profile"], "bvh": [], "command_line": [], "commands": [], "compare_scene": [],
    "compressed_gltf": [], "convert": [], "document": ["film", "what_it_lacks"], "formats": [], "grabbing": [],
    "morphs": [], "motion_capture": [], "obj": [], "puppet": ["mouse"], "real_files": [], "rig": [],
    "robot_streams": [], "skel": [], "solve": [], "urdf": [], "vrm": [], "whole_body": [],
}


def test_every_program_of_unit_tests_is_listed():
    assert sorted(UNIT_TESTS) == sorted(file.stem.removesuffix("_tests") for file in BUILD.glob("bin/*_tests.exe"))


@pytest.mark.parametrize("name", UNIT_TESTS)
def test_unit_tests(windows, name, capsys):
    for needed in ("test_child.exe", "marionette.dll"):
        windows.helper(needed)
    printed = windows.run(windows.helper(f"{name}_tests.exe")).stdout
    with capsys.disabled():
        print(f"\n{name}:", *re.findall(r"Skipped.*|All tests passed.*", printed))
    assert "All tests passed" in printed


def test_the_avx2_kernels_are_the_ones_that_run(windows):
    printed = windows.run(windows.helper("ik_tests.exe"), "a processor with AVX2*").stdout
    if "Skipped" in printed:
        pytest.skip("this processor has no AVX2")
    assert "1 assertion in 1 test case" in printed


def test_a_thread_older_than_the_simulator_can_draw(windows):
    """Alone, as the DLL stays loaded from one test to the next."""
    assert "1 test case" in windows.run(windows.helper("simulator_tests.exe"), "a render thread*").stdout


@pytest.mark.parametrize("name", END_TO_END)
def test_end_to_end(windows, name, capsys):
    chosen = " and ".join(f"not {words}" for words in END_TO_END[name])
    result = subprocess.run([sys.executable, "-B", "-m", "pytest", "-q", "--tb=short", "-k", chosen,
                             ROOT / f"tests/end_to_end/test_{name}.py"], capture_output=True, text=True,
                            env={**os.environ, "MARIONETTE_PROGRAM": str(windows.launcher(windows.program))})
    with capsys.disabled():
        print(f"\n{name}:", result.stdout.splitlines()[-1])
    assert result.returncode in (0, 77), result.stdout[-20000:]  # 77: some were skipped, as that line says.
