"""The simulator as programs that we did not write see it."""

import json
import os
import re
import subprocess

import pytest

from program import BUILD, ROOT, environment

MANIFEST = BUILD / "lib" / "marionette" / "openxr_marionette.json"


def output_of(*command, **variables):
    # hello_xr quits when its input ends, so that stays open until its session is over; but no longer, since on
    # Debian 13 it cannot exit while it is reading.
    with subprocess.Popen(["timeout", "300", "stdbuf", "-oL", *command], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True,
                          env=environment(XR_RUNTIME_JSON=MANIFEST, **variables)) as process:
        output = ""
        for line in process.stdout:
            output += line
            if "->XR_SESSION_STATE_EXITING" in line:
                process.stdin.close()
    assert process.returncode == 0, output
    return output


def test_the_library_exports_one_symbol():
    library = MANIFEST.parent / json.loads(MANIFEST.read_text())["runtime"]["library_path"]
    symbols = output_of("nm", "--dynamic", "--defined-only", "--format=just-symbols", library)
    assert symbols.split() == ["xrNegotiateLoaderRuntimeInterface"]


def test_openxr_runtime_list_finds_the_headset():
    listing = output_of("openxr_runtime_list")
    for expected in ("Simulated headset", "XR_KHR_vulkan_enable2", "XR_MND_headless"):
        assert expected in listing


@pytest.mark.parametrize("graphics", ["Vulkan", "Vulkan2"])
def test_hello_xr_plays_a_take_to_its_end(tmp_path, graphics):
    take = tmp_path / "take.jsonl"
    take.write_text('{"t": 0.1, "right": {"squeeze": 1}}\n{"t": 0.2}\n')
    log = output_of("hello_xr", "-g", graphics, MARIONETTE_SIM_TAKE=take, MARIONETTE_SIM_EYE_SIZE="64x64")
    assert re.findall(r"->XR_SESSION_STATE_(\w+)", log) == [
        "IDLE", "READY", "SYNCHRONIZED", "VISIBLE", "FOCUSED", "VISIBLE", "SYNCHRONIZED", "STOPPING", "IDLE", "EXITING"]


@pytest.mark.skipif(os.geteuid() != 0, reason="Debian 13 is in a file system of its own, which needs root")
def test_openxr_1_1_works_through_the_loader_of_debian_13():
    result = subprocess.run([ROOT / "tests/end_to_end/monado/with-monado", BUILD / "bin/simulator_tests", "[1.1]"],
                            cwd=ROOT, capture_output=True, text=True, timeout=900)
    assert result.returncode == 0 and "All tests passed" in result.stdout, result.stdout + result.stderr
