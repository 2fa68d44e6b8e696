"""Programs that we did not write, under `marionette simulate`."""

import json
import os
import re
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import Image

from program import PROGRAM, ROOT, environment, marionette
from sandbox import HEAD, write_take
from xvfb import VirtualDesktop

HANDS = {"left": [-0.25, 1.45, -0.6], "right": [0.3, 1.7, -0.7]}


def pixel_of(point, eye):
    """By docs/simulator.md, for a head at HEAD and eyes of 340x340."""
    x, y, z = np.subtract(point, HEAD["position"]) - [(-0.032, 0.032)[eye], 0, 0]
    return round((0.72 - y / -z) * 200), round((x / -z + 1.7 * (0.54, 0.46)[eye]) * 200) + 340 * eye


def is_cube(pixel):
    """hello_xr's have faces of pure red, green and blue, before a grey sky."""
    return sorted(pixel)[1] < 10 < max(pixel)


def read_log(path):
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


@pytest.mark.parametrize("graphics", ["Vulkan", "Vulkan2"])
def test_hello_xr_shows_its_cubes_on_the_scripted_hands_and_vibrates(tmp_path, graphics):
    hands = {side: {"position": place} for side, place in HANDS.items()}
    take = write_take(tmp_path / "take.jsonl", [{"rate": 10}, {"t": 0, "head": HEAD, **hands},
                                                {"t": 0.3, "right": {"squeeze": 1}}, {"t": 0.5}])
    picture, log = tmp_path / "eyes.png", tmp_path / "log.jsonl"
    marionette("simulate", "--headless", "--take", take, "--eye-size", "340x340", "--screenshot", picture,
               "--log", log, "--", "hello_xr", "-g", graphics, stdin="", env={"DISPLAY": None})
    pixels = np.asarray(Image.open(picture), dtype=int)
    for eye in (0, 1):
        for place in HANDS.values():
            assert is_cube(pixels[pixel_of(place, eye)])
            assert not is_cube(pixels[pixel_of(np.add(place, [0, 0.12, 0]), eye)])
    pulses = [(line["t"], line["hand"]) for line in read_log(log) if line["type"] == "haptic"]
    assert pulses == [(0.3, "right"), (0.4, "right")]  # It reads the buttons between one frame and the next.


def test_the_manuals_example_passes(tmp_path):
    blocks = re.findall(r"```\w*\n(.*?)```", (ROOT / "docs/testing-your-program.md").read_text(), re.DOTALL)
    (tmp_path / "squeeze.jsonl").write_text(next(block for block in blocks if '"version"' in block))
    (tmp_path / "test_squeeze.py").write_text(next(block for block in blocks if "def test" in block))
    subprocess.run([sys.executable, "-B", "-m", "pytest", "-q"], cwd=tmp_path, check=True,
                   env=environment(PATH=f"{PROGRAM.parent}:{os.environ['PATH']}"))


def test_the_programs_exit_code_and_input_are_passed_on(tmp_path):
    take = write_take(tmp_path / "take.jsonl", [{"t": 0}])
    marionette("simulate", "--headless", "--take", take, "--", "sh", "-c", "exit $(head -n 1 /dev/stdin)",
               stdin="7\n", status=7)
    marionette("simulate", "--headless", "--", "sh", "-c", "kill -KILL $$", status=128 + signal.SIGKILL)
    assert "cannot be run" in marionette("simulate", "--headless", "--", tmp_path / "nothing", status=1).stderr
    assert "no picture" in marionette("simulate", "--headless", "--screenshot", tmp_path / "s.png", "--", "true",
                                      status=1).stderr
    marionette("simulate", "--headless", status=2)


@pytest.mark.parametrize("device, name", [("quest2", "Quest 2"), ("Quest3", "Quest 3"), ("vive", "Vive")])
def test_openxr_runtime_list_sees_the_device_and_the_extensions(device, name):
    listing = marionette("simulate", "--headless", "--device", device, "--", "openxr_runtime_list").stdout
    for expected in (name, "XR_EXT_hand_tracking", "XR_EXT_debug_utils", "XR_EXT_conformance_automation",
                     "XR_KHR_composition_layer_depth"):
        assert expected in listing


def test_in_a_window_the_keys_work_the_controllers_and_faults_and_closing_ends_the_session(tmp_path):
    log = tmp_path / "log.jsonl"

    def wait_for(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.05)

    def logged(**members):
        return lambda: any(members.items() <= line.items() for line in read_log(log))

    with VirtualDesktop() as desktop:
        process = subprocess.Popen([PROGRAM, "simulate", "--eye-size", "320x180", "--log", log, "--", "hello_xr", "-g",
                                    "Vulkan2"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL,
                                   env=environment(**desktop.env))
        try:
            window = desktop.find_window("Marionette: hello_xr")
            wait_for(lambda: any(is_cube(pixel) for pixel in desktop.picture(window)[::20, ::20].reshape(-1, 3)))
            desktop.xdotool("key", "Tab", "keydown", "space")
            wait_for(logged(type="haptic", hand="left"))
            desktop.xdotool("keyup", "space", "key", "F6")
            wait_for(lambda: read_log(log)[-1].get("state") == "synchronized")
            desktop.xdotool("key", "alt+F4")
            wait_for(logged(state="exiting"))
            process.stdin.close()
            assert process.wait(timeout=60) == 0
        finally:
            process.terminate()
