"""The sandbox from a take to a trace and a screenshot, and the ways in which it cannot start."""

import signal

import numpy as np
import pytest
from PIL import Image

from program import BUILD, marionette
from sandbox import (HEAD, HELD_OUT, NO_FLOOR, LiveSandbox, at, column, cube, distance, events, play, read_trace,
                     write_take)

WAVE = [{"t": 0, "head": HEAD, "right": {"position": [0.2, 1.2, -0.3], "orientation": HELD_OUT}},
        {"t": 0.2, "right": {"position": [-0.02, 1.5, -0.4], "trigger": 1, "squeeze": 1}}]
NO_RUNTIME = {"XR_RUNTIME_JSON": "/no/such/runtime.json"}
NO_DRIVER = {"VK_DRIVER_FILES": "/no/such/driver.json", "VK_ICD_FILENAMES": "/no/such/driver.json"}
NO_DISPLAY = {"DISPLAY": None, "WAYLAND_DISPLAY": None, "XDG_RUNTIME_DIR": None}


def render(folder, lines, name, *flags):
    take = write_take(folder / "take.jsonl", lines)
    trace, picture = folder / f"{name}.jsonl", folder / f"{name}.png"
    result = marionette("--headless", "--take", take, "--trace", trace, "--screenshot", picture,
                        "--eye-size", "400x400", *flags, env=NO_DISPLAY)
    assert (result.stdout, result.stderr) == ("", "")
    return trace.read_text(), np.asarray(Image.open(picture), dtype=int)


def pixel_of(point, eye):
    """By docs/simulator.md, for a head at HEAD and eyes of 400x400."""
    x, y, z = np.subtract(point, HEAD["position"]) - [(-0.032, 0.032)[eye], 0, 0]
    leftmost = -1.7 * (0.54, 0.46)[eye]
    return round((0.72 - y / -z) / 1.7 * 400), round((x / -z - leftmost) / 1.7 * 400) + 400 * eye


def test_a_take_gives_the_same_trace_and_picture_every_time_with_or_without_images(tmp_path):
    first, picture = render(tmp_path, WAVE, "first")
    second, again = render(tmp_path, WAVE, "second")
    assert first == second and (picture == again).all()
    trace = read_trace(first)
    assert trace == play(tmp_path, WAVE)
    assert column(trace, "frame").tolist() == list(range(19))
    assert column(trace, "t") == pytest.approx(np.arange(19) / 90, abs=1e-9)
    assert trace[0]["runtime"] == "Marionette Simulator"
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "first.jsonl", "first.png", "second.jsonl", "second.png", "take.jsonl"]


def test_both_eyes_show_the_hand_and_the_cube_where_the_trace_has_them(tmp_path):
    text, picture = render(tmp_path, WAVE, "shot")
    last = read_trace(text)[-1]
    assert picture.shape == (400, 800, 3)
    for eye in (0, 1):
        red, green, blue = picture[pixel_of(last["right"]["wrist"], eye)]
        assert red > green > blue and red > blue + 25, "skin"
        red, green, blue = picture[pixel_of(cube(last) - [0, 0.012, 0], eye)]  # The chain enters from above.
        assert red > green > blue and red > blue + 100, "orange"
        red, green, blue = picture[pixel_of([-0.1, 1.62, -0.4], eye)]
        assert blue >= red, "the wall"


@pytest.mark.parametrize("button", ["trigger", "squeeze"])
def test_fingers_curl_with_each_button(tmp_path, button):
    def shot(level):
        hand = {"position": [0.05, 1.55, -0.3], "orientation": HELD_OUT, button: level}
        return render(tmp_path, [{"t": 0, "head": HEAD, "right": hand}, {"t": 0.2}], "shot")[1]
    assert (np.abs(shot(0) - shot(1)).max(axis=2) > 30).sum() > 200


def test_frames_ends_the_run(tmp_path):
    assert len(play(tmp_path, [{"t": 0}, {"t": 10}], "--frames", 7)) == 7


def test_without_a_stage_the_floor_is_put_below_the_head(tmp_path):
    seated = [{"t": 0, "head": {"position": [1, 1.1, 2]}, "right": {"position": [1.2, 0.8, 1.7]}}, {"t": 0.1}]
    last = play(tmp_path, seated, env=NO_FLOOR)[-1]
    assert distance(last["head"]["position"], [0, 1.6, 0]) < 1e-5
    assert distance(last["right"]["palm"], [0.2, 1.3, -0.3]) < 1e-3


def test_hands_and_buttons_work_after_each_of_twenty_stops(tmp_path):
    target = cube(play(tmp_path, [{"t": 0}])[0])
    lines = [{"t": 0, "right": {"position": target}}]
    for lap in range(20):
        lines += [{"t": lap + 0.1, "right": {"squeeze": 1}}, {"t": lap + 0.2, "right": {"squeeze": 0}},
                  {"t": lap + 0.3, "session": "visible"}, {"t": lap + 0.4, "session": "stopped"},
                  {"t": lap + 1, "session": "focused"}]
    trace = read_trace(render(tmp_path, [{"version": 1, "rate": 20}, *lines], "stops")[0])
    assert len(events(trace, "grab")) == len(events(trace, "release")) == 20
    assert [at(trace, lap + 0.3)["focused"] for lap in range(20)] == [False] * 20
    assert all(at(trace, lap + 0.1)["right"]["tracked"] for lap in range(20))


def test_with_no_runtime_one_line_says_why_the_simulator_is_used():
    result = marionette("--headless", "--frames", 2, "--eye-size", "64x64", "--trace", "-", env=NO_RUNTIME)
    assert result.stderr == ("Using the simulator, because XR_RUNTIME_JSON names /no/such/runtime.json, "
                             "which does not exist.\n")
    assert column(read_trace(result.stdout), "runtime").tolist() == ["Marionette Simulator"] * 2


def test_a_runtime_that_the_system_names_is_used_as_the_headset():
    named = {"XR_RUNTIME_JSON": BUILD / "lib/marionette/openxr_marionette.json"}
    assert marionette("--xr", "headset", "--no-render", "--frames", 2, env=named).stderr == ""
    assert "Runtime    ok       Marionette Simulator" in marionette("doctor", env=named | NO_DISPLAY, status=1).stdout


@pytest.mark.parametrize("flags, env, advice", [
    (["--headless"], NO_DRIVER, "mesa-vulkan-drivers"),
    ([], NO_DISPLAY, "--headless"),
    (["--headless", "--xr", "headset"], NO_RUNTIME, "--xr simulator"),
])
def test_what_is_missing_is_named_with_its_cure_and_doctor_agrees(flags, env, advice):
    message = marionette("--frames", 1, *flags, env=env, status=1).stderr
    assert advice in message and message.count("\n") == 1
    report = marionette("doctor", env=env | NO_DISPLAY, status=1).stdout
    assert message.removeprefix("no headset: ") in report


@pytest.mark.parametrize("flags", [
    ["--joints", 1], ["--joints", 51], ["--scene", "moon"], ["--eye-size", "640"], ["--eye-size", "0x10"],
    ["--eye-size", "9000x10"], ["--frames", 0], ["--frames", -1], ["--no-render", "--screenshot", "s.png"],
    ["--xr", "headset", "--take", "t.jsonl"], ["--unheard-of"], ["a.skel", "--joints", 3],
])
def test_a_wrong_call_exits_2(flags):
    assert marionette("--headless", *flags, status=2).stderr


def test_a_bad_take_is_named_by_line_and_costs_no_earlier_trace(tmp_path):
    take, trace = tmp_path / "take.jsonl", tmp_path / "trace.jsonl"
    take.write_text('{"t": 0}\n{"t": 1, "right": {"position": [1, 2]}}\n')
    trace.write_text("earlier")
    assert marionette("--no-render", "--take", take, "--trace", trace, status=1).stderr.startswith(f"{take}:2: ")
    marionette("--no-render", "--xr", "headset", "--trace", trace, env=NO_RUNTIME, status=1)
    assert trace.read_text() == "earlier" and len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("flag", ["--trace", "--screenshot"])
def test_a_take_is_never_overwritten_by_its_own_output(tmp_path, flag):
    take = write_take(tmp_path / "take.jsonl", [{"t": 0}])
    assert "overwritten" in marionette("--headless", "--take", take, flag, take, status=2).stderr
    assert take.read_text() == '{"t": 0}\n'


@pytest.mark.parametrize("flag", ["--trace", "--screenshot"])
def test_an_output_that_cannot_be_written_is_refused_before_the_run(tmp_path, flag):
    assert "its folder does not exist" in marionette("--headless", flag, tmp_path / "no" / "file.png", status=1).stderr


def test_ctrl_c_ends_the_run_cleanly(tmp_path):
    picture = tmp_path / "last.png"
    with LiveSandbox("--headless", "--xr", "simulator", "--eye-size", "64x48", "--screenshot", picture) as sandbox:
        sandbox.frames(3)
        sandbox.process.send_signal(signal.SIGINT)
        assert sandbox.finish() == ""
    assert Image.open(picture).size == (128, 48)
