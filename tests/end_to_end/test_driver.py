"""The Python package that drives a program on the simulator."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from program import BUILD, PROGRAM, environment, marionette
from sandbox import read_trace
from xvfb import VirtualDesktop

sys.path.insert(0, str(BUILD / "python"))
from marionette_sim import ProgramEnded, RequestError, Run, Timeout  # noqa: E402

HELLO = ("hello_xr", "-g", "Vulkan2")
LOOPS = BUILD / "bin" / "frame_loops"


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


def replay(*command, flags=()):
    return marionette("simulate", "--headless", "--take", "take.jsonl", *flags, "--", *command, stdin="").stdout


def wait_for_end_of(pid):
    deadline = time.monotonic() + 30
    while subprocess.run(["grep", "-qs", r"^State:\s[RSDT]", f"/proc/{pid}/status"]).returncode == 0:
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_while_the_runtime_shows_no_frame_the_title_asks_for_the_headset():
    with VirtualDesktop() as desktop:
        env = {name: value for name, value in desktop.env.items() if value}
        with Run(PROGRAM, "--xr", "headset", eye_size=(64, 64), env=env) as run:
            assert run.state == "ready"
            time.sleep(3.1)
            run.step()
            assert "Waiting for Marionette Simulator: put the headset on" in run.output
            desktop.find_window("Marionette - waiting for Marionette Simulator: put the headset on, .*")
            run.step(2)
            desktop.find_window("Marionette")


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
    wait_for_end_of(int(Path("pid").read_text()))


def test_the_fixture_fails_a_test_whose_program_exits_badly():
    Path("test_it.py").write_text('def test_it(simulate):\n'
                                  '    simulate("sh", "-c", "hello_xr -g Vulkan2; exit 4", eye_size=(8, 8)).step()\n')
    result = subprocess.run([sys.executable, "-B", "-m", "pytest", "-q"], text=True, capture_output=True,
                            env=environment(PYTHONPATH=BUILD / "python"))
    assert result.returncode == 1 and "ended with code 4" in result.stdout


@pytest.mark.parametrize("command, fault", [(HELLO, {"lose": "session"}), (HELLO, {"lose": "instance"}),
                                            ((LOOPS, "twice"), {})])
def test_an_exit_reaches_the_programs_next_session_too(command, fault):
    run = Run(*command, eye_size=(8, 8), timeout=20)
    run.step()
    run.set(**fault)
    assert run.close() == 0
    states = [event["state"] for event in run.events if event["type"] == "state"]
    assert states.count("ready") == 2 and states[-1] == "exiting"


@pytest.mark.parametrize("loop", ["render_begins", "render_ends", "ahead"])
def test_a_pipelined_program_gets_poses_and_events_on_the_same_frames_in_every_run_and_replay(loop):
    def play():
        with Run(LOOPS, loop, rate=10, record="take.jsonl", timeout=20) as run:
            run.step(2)
            run.move("head", (1, 1.6, 0))
            assert run.output.splitlines()[-1] == "frame 1200 head 1.000 rate 10"
            run.set(session="visible")
            run.move("head", (2, 1.6, 0), seconds=2)
            seen = run.output
        assert run.exit_code == 0 and run.errors == []
        return seen

    seen = play()
    assert "frame 1300 head 1.050 rate 10\nstate 4\nframe 1400" in seen
    for _ in range(4):
        assert play() == seen and replay(LOOPS, loop).startswith(seen)


@pytest.mark.parametrize("first, later", [
    ({"head": {"position": (1, 1.6, 0)}, "jitter": 0.01}, {}),
    ({"head": {"position": (1, 1.6, 0)}, "latency": 0.2}, {}),
    ({}, {"head": {"position": (1, 1.6, 0)}, "recentre": True}),
    ({}, {"lose": "session"}), ({}, {"lose": "instance"}), ({}, {"session": "stopped"}), ({}, {"rate": 25})])
def test_a_replay_shows_the_program_what_the_recorded_run_did(first, later):
    with Run(LOOPS, "serial", rate=10, record="take.jsonl") as run:
        run.set(**first, frames=3)
        run.set(**later, frames=2)
        run.set(session="focused")
        run.move("head", (2, 1.6, 0), seconds=1)
    assert run.output.count("frame") >= 13 and replay(LOOPS, "serial") == run.output


def test_a_replay_grants_the_rate_that_the_program_was_granted():
    with Run(LOOPS, "faster", record="take.jsonl") as run:
        run.step(6)
    assert re.findall(r"rate (\d+)", run.output) == ["90"] * 2 + ["120"] * 4
    assert replay(LOOPS, "faster") == run.output


def test_a_replay_has_the_same_picture_if_the_head_moved_at_once():
    with Run(*HELLO, eye_size=(64, 64), rate=10, record="take.jsonl") as run:
        run.move("head", (0, 1.5, 1))
        picture = run.screenshot().tobytes()
    replay(*HELLO, flags=["--eye-size", "64x64", "--screenshot", "replay.png"])
    assert Image.open("replay.png").tobytes() == picture and len(set(picture)) > 3


def test_a_program_that_is_slow_to_start_keeps_its_input():
    with Run("sh", "-c", "timeout 6 cat; echo cat gave $?; exec hello_xr -g Vulkan2", eye_size=(8, 8)) as run:
        run.wait_for_picture()
        assert "cat gave 124" in run.output


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_hung_program_behind_a_launcher_ends_with_the_test_that_is_interrupted(ending):
    script = f"""if True:
        import signal, marionette_sim
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with marionette_sim.Run("sh", "-c", "trap '' TERM; '{LOOPS}' hang >pids; true", timeout=None) as run:
            run.step(9)"""
    with subprocess.Popen([sys.executable, "-B", "-c", script], stderr=subprocess.PIPE, text=True,
                          env=environment(PYTHONPATH=BUILD / "python", TMPDIR=Path.cwd())) as test:
        while not (hung := re.search(r"hung (\d+)\n", Path("pids").read_text() if Path("pids").exists() else "")):
            assert test.poll() is None
            time.sleep(0.02)
        session = os.getsid(int(hung[1]))  # marionette leads it.
        test.send_signal(ending)
        errors = test.communicate(timeout=30)[1]
    assert test.returncode == -ending and "Timeout" not in errors
    wait_for_end_of(hung[1])
    wait_for_end_of(session)


def test_a_paused_program_exits_in_good_order_when_its_driver_goes():
    with subprocess.Popen([PROGRAM, "simulate", "--headless", "--drive", "--log", "log.jsonl", "--", LOOPS],
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment()) as process:
        assert any(b"paused" in line for line in process.stdout)
        process.stdout.close()
    assert process.returncode == 0 and "exiting" in Path("log.jsonl").read_text()


def test_a_timeout_leaves_the_video_of_what_came_before():
    with Run("sh", "-c", "echo $$ >pid; exec hello_xr -g Vulkan2", eye_size=(64, 64), rate=10, video="film.mp4") as run:
        run.wait(1.1)
        os.kill(int(Path("pid").read_text()), signal.SIGSTOP)
        run._connection.timeout = 0.5  # Too short for the start, on a busy machine.
        with pytest.raises(Timeout):
            run.step()
    film = subprocess.check_output(["ffmpeg", "-v", "error", "-i", "film.mp4",
                                    "-f", "rawvideo", "-pix_fmt", "gray", "-"])
    assert len(film) == 61 * 128 * 64
    assert sorted(file.name for file in Path.cwd().iterdir()) == ["film.mp4", "pid"]


def test_a_wait_looks_only_at_frames_that_have_seen_what_was_set(vr):
    vr.wait_for_picture()
    before, frame = vr.screenshot().tobytes(), vr.frame
    vr.wait_for_picture(within=0)
    vr.set(head={"position": (0, 1.5, 1)})
    vr.wait_for_picture()
    assert vr.frame == frame + 1 and vr.screenshot().tobytes() != before
    vr.set(session="visible")
    with pytest.raises(Timeout):
        vr.wait_for_state("focused", within=0.2)


def test_an_eye_size_may_be_text_and_a_timeout_none():
    with Run(*HELLO, eye_size="34x20", timeout=None) as run:
        run.wait_for_picture()
        assert run.screenshot().size == (68, 20)


@pytest.mark.parametrize("command, options, words", [
    (HELLO, {"eye_size": 64}, "eye_size must be"), (HELLO, {"eye_size": (1, 2, 3)}, "eye_size must be"),
    (HELLO, {"timeout": "5"}, "timeout must be"), (HELLO, {"env": {"A": 1}}, "must be a str"),
    ([HELLO], {}, "one by one"), ((), {}, "one by one")])
def test_a_bad_argument_is_refused_by_name(command, options, words):
    with pytest.raises(RequestError, match=words):
        Run(*command, **options)


def test_a_bad_call_is_refused_before_any_frame_runs(vr):
    for call, words in [(lambda: vr.wait_for_haptic("Right"), "no hand 'Right'; there are left, right"),
                        (lambda: vr.press("head", "trigger"), "no hand 'head'"),
                        (lambda: vr.move("Left", (0, 1, 0)), "no device 'Left'"),
                        (lambda: vr.step(1.5), "whole number"),
                        (lambda: vr.wait(float("inf")), "finite"),
                        (lambda: vr.wait_for_picture(within=-1), "within must be")]:
        with pytest.raises(RequestError, match=words):
            call()
    assert vr.frame == 0
