"""The Python package that drives a program on the simulator."""

import json
import re
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from program import BUILD, PROGRAM, environment, marionette
from sandbox import read_trace

sys.path.insert(0, str(BUILD / "python"))
from marionette_sim import ProgramEnded, RequestError, Run, Timeout  # noqa: E402

HELLO = ("hello_xr", "-g", "Vulkan2")


@pytest.fixture
def vr():
    with Run(*HELLO, eye_size=(64, 64), rate=10) as run:
        yield run


def sandbox(**options):
    """Our own program tells what it saw, in its trace. It runs headless, and makes a new session after a loss."""
    return Run(PROGRAM, "--xr", "headset", "--no-render", "--trace", "trace.jsonl", rate=10,
               env={"MARIONETTE_VALIDATE": "1", "MARIONETTE_SIM_LACKS": "XR_KHR_vulkan_enable2"}, **options)


def trace():
    return read_trace(Path("trace.jsonl").read_text())


def test_a_move_goes_straight_and_turns_steadily():
    with sandbox() as run:
        run.move("right", np.array([0, 1, 0]), (0, 0, 0, 1))
        run.move("right", (0.4, 1, -0.8), (0, 1, 0, 1), seconds=0.4)
        assert (run.frame, run.time, run.state) == (5, pytest.approx(0.4), "focused")
        with pytest.raises(RequestError, match="headless"):
            run.screenshot()
    for step, line in enumerate(trace()[:5]):
        half_angle = np.radians(90) * step / 4 / 2
        assert line["right"]["grip"]["position"] == pytest.approx([0.1 * step, 1, -0.2 * step], abs=1e-6)
        assert line["right"]["grip"]["orientation"] == pytest.approx([0, np.sin(half_angle), 0, np.cos(half_angle)],
                                                                     abs=1e-6)


def test_a_run_is_the_same_however_long_the_test_thinks_and_its_recording_replays_it():
    def play(pause, **options):
        with Run(*HELLO, eye_size=(64, 64), device="index", **options) as run:
            run.set(jitter=0.01, waist={"position": (0, 1, 0)})
            run.move("left", (0, 1.6, -0.4), seconds=0.05)
            time.sleep(pause)
            run.press("left", "squeeze")
            run.set(recentre=True, late=0.25, right={"asleep": True})
            run.step(3)
            return run.screenshot().tobytes(), run.haptics, run.time

    picture, pulses, seconds = play(0, record="take.jsonl")
    assert (picture, pulses, seconds) == play(0.3)
    assert seconds == pytest.approx(9 / 120 + 0.25) and pulses and len(set(picture)) > 3
    marionette("simulate", "--headless", "--take", "take.jsonl", "--device", "index", "--eye-size", "64x64", "--log",
               "log.jsonl", "--screenshot", "replay.png", "--", *HELLO, stdin="")
    assert Image.open("replay.png").tobytes() == picture
    assert [line for line in map(json.loads, Path("log.jsonl").open()) if line["type"] == "haptic"] == pulses


def test_a_test_follows_the_session_through_faults(vr):
    assert vr.state == "ready" and vr.screenshot().getbbox() is None
    vr.wait_for_picture(within=0.1)
    vr.set(session="hidden")
    vr.wait_for_state("synchronized", within=0.1)
    assert vr.layers == 0 and vr.screenshot().getbbox() is None
    vr.set(session="stopped")
    vr.wait_for_state("idle")
    before = vr.time
    vr.wait(3)
    assert (vr.state, vr.time) == ("idle", pytest.approx(before + 3))
    vr.set(session="focused")
    vr.wait_for_picture(within=0.2)
    assert vr.screenshot().getbbox() == (0, 0, 128, 64) and vr.errors == []


@pytest.mark.parametrize("lost", ["session", "instance"])
def test_the_driver_stays_with_a_program_that_starts_again_after_a_loss(lost):
    with sandbox() as run:
        run.move("left", (-0.5, 1, 0))
        run.set(lose=lost)
        run.step(4)
        assert run.state == "focused"
    assert [event["state"] for event in run.events if event["type"] == "state"].count("ready") == 2
    assert trace()[-1]["left"]["grip"]["position"] == pytest.approx([-0.5, 1, 0])


def test_waits_use_up_what_they_find(vr):
    assert vr.wait_for_output(re.compile(r"Grab action is bound to '(\w+)"))[1] == "Left"
    with pytest.raises(Timeout, match=r"waited 0.3 simulated seconds for the output 'Grab action'"):
        vr.wait_for_output("Grab action", within=0.3)
    vr.press("left", "squeeze")
    vr.release("left", "squeeze")
    vr.wait(0.3)
    with pytest.raises(Timeout, match="a haptic pulse right"):
        vr.wait_for_haptic("right", within=0)
    assert vr.wait_for_haptic(action="vibrate_hand", within=0)["hand"] == "left"
    with pytest.raises(Timeout):
        vr.wait_for_haptic(within=0.2)


def test_a_program_that_quits_by_itself_is_seen_to(vr):
    vr.step()
    vr.press("left", "menu")
    vr.wait_for_state("exiting")
    with pytest.raises(ProgramEnded, match="ended with code 0"):
        vr.step()
    assert vr.close() == 0 and "EXITING" in vr.output


@pytest.mark.parametrize("request_, words", [
    ({"right": {"position": (9, 9, 9), "sqeeze": 1}}, 'did you mean "squeeze"'),
    ({"right": {"position": (9, 9, 9)}, "frames": 1.5}, "whole number"),
    ({"t": 1}, 'unknown key "t"'),
    ({"screenshot": "no/such/folder.png"}, "folder does not exist"),
    ({"screenshot": "-"}, "file's name"),
    ({"exit": True, "frames": 1}, "cannot come with")])
def test_a_bad_request_names_its_cause_and_changes_nothing(vr, request_, words):
    before = vr.pose("right")
    with pytest.raises(RequestError, match=words):
        vr.set(**request_)
    vr.step()
    assert (vr.pose("right"), vr.frame) == (before, 1)


def test_a_program_that_fails_or_hangs_is_reported_with_its_output_and_not_left_running():
    with pytest.raises(ProgramEnded, match="(?s)code 3.*no level"):
        Run("sh", "-c", "echo no level; exit 3")
    with pytest.raises(Timeout, match="loading"):
        Run("sh", "-c", "echo $$ >pid; echo loading; exec sleep 600", timeout=2)
    status = Path(f"/proc/{Path('pid').read_text().strip()}/status")
    deadline = time.monotonic() + 30
    while subprocess.run(["grep", "-qs", r"^State:\s[RSD]", status]).returncode == 0:
        assert time.monotonic() < deadline


def test_the_fixture_fails_a_test_whose_program_exits_badly():
    Path("test_it.py").write_text('def test_it(simulate):\n'
                                  '    simulate("sh", "-c", "hello_xr -g Vulkan2; exit 4", eye_size=(8, 8)).step()\n')
    result = subprocess.run([sys.executable, "-B", "-m", "pytest", "-q"], text=True, capture_output=True,
                            env=environment(PYTHONPATH=BUILD / "python"))
    assert result.returncode == 1 and "ended with code 4" in result.stdout
