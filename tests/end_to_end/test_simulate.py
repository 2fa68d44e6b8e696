"""Programs that we did not write, under `marionette simulate`."""

import json
import re
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import Image

from program import BUILD, PROGRAM, ROOT, environment, marionette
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


@pytest.fixture(params=["Vulkan", "Vulkan2", "OpenGL"])
def hello_xr(request, tmp_path):
    """Its command on each graphics API, and the environment that it needs."""
    if request.param != "OpenGL":
        yield ["hello_xr", "-g", request.param], {"DISPLAY": None}
        return
    with VirtualDesktop(["/usr/lib/xorg/Xorg", "-config", str(ROOT / "examples/xorg_dummy.conf"),
                         "-logfile", str(tmp_path / "xorg.log")]) as desktop:
        yield ["hello_xr", "-g", "OpenGL"], desktop.env


def test_hello_xr_shows_its_cubes_on_the_scripted_hands_and_vibrates(tmp_path, hello_xr):
    command, env = hello_xr
    env = env | {"XR_ENABLE_API_LAYERS": "XR_APILAYER_LUNARG_core_validation", "XR_CORE_VALIDATION_EXPORT_TYPE": "text"}
    hands = {side: {"position": place} for side, place in HANDS.items()}
    take = write_take(tmp_path / "take.jsonl", [{"rate": 10}, {"t": 0, "head": HEAD, **hands},
                                                {"t": 0.3, "right": {"squeeze": 1}}, {"t": 0.5}])
    picture, log = tmp_path / "eyes.png", tmp_path / "log.jsonl"
    result = marionette("simulate", "--headless", "--take", take, "--eye-size", "340x340", "--screenshot", picture,
                        "--log", log, "--", *command, stdin="", env=env)
    assert "VALID_ERROR" not in result.stdout + result.stderr
    pixels = np.asarray(Image.open(picture), dtype=int)
    for eye in (0, 1):
        for place in HANDS.values():
            assert is_cube(pixels[pixel_of(place, eye)])
            assert not is_cube(pixels[pixel_of(np.add(place, [0, 0.12, 0]), eye)])
    pulses = [(line["t"], line["hand"]) for line in read_log(log) if line["type"] == "haptic"]
    assert pulses == [(0.3, "right"), (0.4, "right")]  # It reads the buttons between one frame and the next.


def manual_block(words):
    blocks = re.findall(r"```\w*\n(.*?)```", (ROOT / "docs/testing-your-program.md").read_text(), re.DOTALL)
    return next(block for block in blocks if words in block)


def run_pytest(folder, *flags, **variables):
    return subprocess.run([sys.executable, "-B", "-m", "pytest", "-q", *flags], cwd=folder, text=True,
                          capture_output=True, env=environment(PYTHONPATH=BUILD / "python", **variables))


def test_the_manuals_example_passes_once_it_has_its_picture(tmp_path, hello_xr):
    command, env = hello_xr
    example = manual_block("def test").replace("Vulkan2", command[-1])
    assert len(example.splitlines()) <= 10
    (tmp_path / "test_lift.py").write_text(example)
    assert "If it looks right, keep it" in run_pytest(tmp_path, **env).stdout
    pixels = np.asarray(Image.open(tmp_path / "lifted.png"), dtype=int)
    for eye in (0, 1):
        assert is_cube(pixels[pixel_of([0.2, 1.6, -0.5], eye)]) and not is_cube(pixels[pixel_of([0.2, 1.3, -0.5], eye)])
    result = run_pytest(tmp_path, **env)
    assert result.returncode == 0, result.stdout

    (tmp_path / "test_lift.py").write_text(example.replace("1.6", "1.63"))
    assert "of the pixels differ" in run_pytest(tmp_path, **env).stdout
    assert np.asarray(Image.open(tmp_path / "lifted.difference.png"))[pixel_of([0.2, 1.64, -0.5], 0)] == 255
    assert run_pytest(tmp_path, "--update-pictures", **env).returncode == 0
    assert run_pytest(tmp_path, **env).returncode == 0
    assert [file.name for file in tmp_path.glob("*.png")] == ["lifted.png"]


def test_the_manuals_requests_are_answered(tmp_path):
    answers = marionette("simulate", "--headless", "--drive", "--eye-size", "64x64", "--", "hello_xr", "-g", "Vulkan2",
                         stdin=manual_block('"frames"')).stdout
    lines = [json.loads(line) for line in answers.splitlines()]
    assert [line["frame"] for line in lines if line["type"] == "paused"] == [0, 2]
    assert "haptic" in [line["type"] for line in lines] and lines[-1]["state"] == "exiting"
    assert Image.open("eyes.png").size == (128, 64)


def test_a_video_shows_each_frame_of_a_take_for_its_time(tmp_path):
    places = [[x, 1.6, -0.5] for x in (-0.3, -0.15, 0.15, 0.3)]
    take = write_take(tmp_path / "take.jsonl", [{"rate": 5}, *({"t": frame / 5, "right": {"position": place}}
                                                               for frame, place in enumerate(places))])
    marionette("simulate", "--headless", "--take", take, "--eye-size", "340x340", "--video", "film.mp4", "--",
               "hello_xr", "-g", "Vulkan2", stdin="")
    film = subprocess.check_output(["ffmpeg", "-v", "error", "-i", "film.mp4",
                                    "-f", "rawvideo", "-pix_fmt", "rgb24", "-"])
    frames = np.frombuffer(film, np.uint8).reshape(-1, 340, 680, 3).astype(int)
    assert len(frames) == 0.6 * 60 + 1
    for number, frame in enumerate(frames):
        assert [frame[pixel_of(place, 0)][1] < 40 for place in places] == [i == number // 12 for i in range(4)]


def test_a_program_that_wants_what_the_simulator_lacks_is_told_in_one_line():
    errors = marionette("simulate", "--headless", "--", "hello_xr", "-g", "Vulkan2", "-ff", "Handheld", stdin="",
                        status=1).stderr
    assert errors.count("refused xrGetSystem: the program wants XR_FORM_FACTOR_HANDHELD_DISPLAY") == 1
    errors = marionette("simulate", "--headless", "--", "hello_xr", "-g", "Vulkan2", stdin="", status=1,
                        env={"MARIONETTE_SIM_LACKS": "XR_KHR_vulkan_enable2"}).stderr
    assert "XR_KHR_vulkan_enable2" in errors and "hello_xr made no OpenXR instance" in errors


def test_a_refused_instance_is_put_down_to_its_real_cause(tmp_path):
    take = write_take(tmp_path / "take.jsonl", [{"t": 0}])
    errors = marionette("simulate", "--headless", "--drive", "--", "hello_xr", "-g", "Vulkan2", stdin="", status=1,
                        env={"MARIONETTE_SIM_TAKE": take}).stderr
    assert "are both set" in errors and "may need an extension" not in errors

    def launch(options, status):
        launcher = f"import subprocess; exit(subprocess.call(['hello_xr', '-g', 'Vulkan2'], {options}))"
        return marionette("simulate", "--headless", "--take", take, "--eye-size", "8x8", "--", sys.executable, "-c",
                          launcher, stdin="", status=status).stderr

    assert "a launcher has probably closed the descriptors" in launch("", status=1)
    assert "launcher" not in launch("close_fds=False", status=0)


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


def test_in_a_window_the_keys_work_the_controllers_and_faults_and_a_recording_replays_that(tmp_path):
    log, take, replay_log = tmp_path / "log.jsonl", tmp_path / "take.jsonl", tmp_path / "replay.jsonl"

    def wait_for(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.05)

    def logged(**members):
        return lambda: any(members.items() <= line.items() for line in read_log(log))

    with VirtualDesktop() as desktop:
        process = subprocess.Popen([PROGRAM, "simulate", "--eye-size", "320x180", "--log", log, "--record", take,
                                    "--screenshot", "live.png", "--video", "live.mp4", "--", "hello_xr", "-g",
                                    "Vulkan2"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL,
                                   env=environment(**desktop.env))
        try:
            window = desktop.find_window("Marionette: hello_xr")
            wait_for(lambda: any(is_cube(pixel) for pixel in desktop.picture(window)[::20, ::20].reshape(-1, 3)))
            desktop.xdotool("key", "Tab", "keydown", "space")
            wait_for(logged(type="haptic", hand="left"))
            desktop.xdotool("keyup", "space", "mousemove", "--window", window, 500, 400, "mousedown", 1, "mousemove",
                            "--window", window, 700, 300, "mouseup", 1, "sleep", 0.5, "key", "F6")
            wait_for(lambda: read_log(log)[-1].get("state") == "synchronized")
            desktop.xdotool("key", "alt+F4")
            wait_for(logged(state="exiting"))
            process.stdin.close()
            assert process.wait(timeout=60) == 0
        finally:
            process.terminate()

    marionette("simulate", "--headless", "--take", take, "--eye-size", "320x180", "--log", replay_log, "--screenshot",
               "replay.png", "--", "hello_xr", "-g", "Vulkan2", stdin="")
    happened = [[(line["type"], line.get("state")) for line in read_log(file)] for file in (log, replay_log)]
    assert happened[0] == happened[1]
    hand = [line["left"]["position"] for line in read_log(take)[1:]]
    assert hand[-1][0] > hand[0][0] + 0.05 and hand[-1][1] > hand[0][1] + 0.02
    assert Image.open("replay.png").tobytes() == Image.open("live.png").tobytes()
    assert (tmp_path / "live.mp4").stat().st_size > 0
