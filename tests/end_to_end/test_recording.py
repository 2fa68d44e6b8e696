"""Recording a run, as a take or a video, and playing the take again."""

import itertools
import json
import signal
import subprocess

import numpy as np
import pytest
from PIL import Image

from program import ROOT, marionette
from sandbox import HEAD, LiveSandbox, cube, distance, events, play, read_trace, write_take
from xvfb import VirtualDesktop


def replay(take, *flags):
    return marionette("--no-render", "--take", take, "--trace", "-", *flags).stdout


@pytest.mark.parametrize("env", [{}, {"MARIONETTE_SIM_NO_STAGE": 1}, {"MARIONETTE_SIM_DEVICE": "vive"}])
def test_a_recording_of_wild_motion_and_faults_replays_to_the_same_bytes(tmp_path, env):
    random = np.random.default_rng(9)
    target = cube(play(tmp_path, [{"t": 0}])[0])

    def hand():
        flags = {key: bool(random.random() < 0.15) for key in ("primary", "secondary", "menu", "asleep", "bare")}
        return {"position": target + random.normal(0, 0.05, 3), "orientation": random.normal(size=4), **flags,
                "squeeze": random.random(), "trigger": random.random(), "tracked": bool(random.random() < 0.8)}
    happenings = [{"session": "visible"}, {"session": "hidden"}, {"session": "stopped"}, {"recentre": True},
                  {"late": 1.2}, {"lose": "session"}, {"jitter": 0.003}, {"desk": [{"press": "d"}, {"release": "d"}]}]
    lines = [{"t": i / 5, "head": {**HEAD, "orientation": [*random.normal(0, 0.1, 3), 1]}, "left": hand(),
              "right": hand(), **(happenings[i // 6 % 8] if i % 6 == 5 else {"session": "focused"})} for i in range(99)]
    take, recording = write_take(tmp_path / "wild.jsonl", lines), tmp_path / "recording.jsonl"
    first = marionette("--no-render", "--take", take, "--record", recording, "--trace", "-", env=env).stdout
    assert len(events(read_trace(first), "grab")) > 3
    same = [again == line for again, line in zip(replay(recording).splitlines(), first.splitlines(), strict=True)]
    assert all(same), f"frame {same.index(False)} differs"


def test_a_recording_of_version_1_still_finds_its_buttons_and_keys():
    """It clicks each solver, +, - and Chain, presses D, A and S, and clicks the other scenes in their order."""
    def state(line):
        named = [name for name in ("compare", "robot", "duel") if name in line]
        return line["solver"], named[0] if named else len(line["values"])
    trace = read_trace(replay(ROOT / "tests/end_to_end/recording_version_1.jsonl"))
    arms, chain, cylinder, crowd = 4, 8, 2, 0  # The joints that each scene has to steer.
    assert [seen for seen, _ in itertools.groupby(map(state, trace))] == [
        *((solver, arms) for solver in ("auto", "analytic", "ccd", "fabrik", "jacobian", "auto")),
        *(("auto", joints) for joints in (arms + 1, arms, chain, chain + 1, chain)),
        *(("analytic", scene) for scene in (chain, "compare", "robot", cylinder, "duel", crowd, arms))]


def test_hands_that_hold_controllers_have_no_joints(tmp_path):
    recording = tmp_path / "recording.jsonl"
    play(tmp_path, [{"t": 0, "left": {"bare": True}}], "--record", recording)
    frame = json.loads(recording.read_text().splitlines()[1])
    assert len(frame["left"]["joints"]) == 26 and "joints" not in frame["right"]


def test_a_dropped_file_opens_and_a_bad_one_leaves_the_scene(tmp_path):
    files = [tmp_path / "missing.skel", ROOT / "assets/robots/arm7.urdf"]
    drops = [{"t": t, "desk": [{"drop": str(file)}]} for t, file in enumerate(files, start=1)]
    recording = tmp_path / "recording.jsonl"
    result = marionette("--no-render", "--take", write_take(tmp_path / "take.jsonl", [{"rate": 1}, *drops]),
                        "--record", recording, "--trace", "-")
    assert ["robot" in line for line in read_trace(result.stdout)] == [False, False, True]
    assert "missing.skel" in result.stderr and replay(recording) == result.stdout


def test_keys_the_panel_and_a_lost_session_replay_from_a_run_ended_by_ctrl_c(tmp_path):
    recording = tmp_path / "recording.jsonl"
    with VirtualDesktop() as desktop, LiveSandbox("--xr", "simulator", "--scene", "chain", "--eye-size", "320x180",
                                                  "--record", recording, env=desktop.env) as sandbox:
        sandbox.frames(3)
        window = desktop.find_window()
        first = sandbox.frames(3)
        desktop.xdotool("key", "d", "keydown", "Up")
        sandbox.wait_for(lambda line: distance(cube(line), cube(first)) > 0.05)
        desktop.xdotool("keyup", "Up", "key", "F10", "F1")
        sandbox.wait_for(lambda line: not line["right"]["tracked"])
        sandbox.frames(20)
        for y in range(100, 200, 12):  # Down the panel, pressing whatever is there.
            desktop.xdotool("mousemove", "--window", window, 270, y, "click", 1)
        last = sandbox.frames(60)
        assert last["solver"] != first["solver"]
        sandbox.process.send_signal(signal.SIGINT)
        assert "connecting again" in sandbox.finish()
        trace = sandbox.whole_trace()
    assert read_trace(replay(recording, "--scene", "chain")) == trace


def test_only_a_recording_made_with_the_mouse_says_so_and_its_replay_keeps_that(tmp_path):
    def says_mouse(take):
        return {"command": "by_mouse", "value": True} in json.loads(take.read_text().splitlines()[1]).get("desk", [])
    recording, again = tmp_path / "recording.jsonl", tmp_path / "again.jsonl"
    flags = ("--scene", "duel", "--eye-size", "160x90", "--trace", "-")
    with VirtualDesktop() as desktop:
        env = {**desktop.env, "ALSOFT_DRIVERS": "null", "XDG_DATA_HOME": tmp_path}
        live = marionette("--xr", "simulator", "--seed", 1, "--frames", 30, "--record", recording, *flags, env=env)
        assert says_mouse(recording)
        assert marionette("--take", recording, "--seed", 1, *flags, env=env).stdout == live.stdout
        # Older recordings have this header, but not the command.
        old = write_take(tmp_path / "old.jsonl", [{"version": 2, "recording": {"mouse_is_user": True}}, {"t": 0}])
        for take in (old, write_take(tmp_path / "plain.jsonl", [{"t": 0}])):
            marionette("--take", take, "--record", again, *flags, env=env)
            assert not says_mouse(again)
    assert replay(recording, "--scene", "duel", "--seed", 1, "--record", again) == live.stdout
    assert says_mouse(again)


@pytest.mark.parametrize("name, frames", [("run.mp4", 13), ("-odd name.GIF", 6)])
def test_a_video_keeps_the_takes_time_and_ends_on_the_screenshot(tmp_path, name, frames):
    take = write_take(tmp_path / "take.jsonl", [{"rate": 30}, {"t": 0.2}])
    marionette("--headless", "--take", take, "--eye-size", "96x65", "--video", tmp_path / name,
               "--screenshot", tmp_path / "last.png")
    raw = subprocess.run(["ffmpeg", "-loglevel", "error", "-i", tmp_path / name, "-vf", "format=rgb24,crop=192:65:0:0",
                          "-f", "rawvideo", "-"], capture_output=True, check=True).stdout
    pictures = np.frombuffer(raw, np.uint8).reshape(-1, 65, 192, 3).astype(int)
    assert len(pictures) == frames
    difference = pictures[-1] - np.asarray(Image.open(tmp_path / "last.png"))
    assert np.abs(difference @ [0.3, 0.59, 0.11]).mean() < 5  # In luma, as a video keeps colour at half the resolution.
    assert np.abs(difference.mean(axis=(0, 1))).max() < 3
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize("name, env, advice", [("run.avi", {}, ".mp4 or .gif"),
                                               ("run.mp4", {"PATH": "/nowhere"}, "install ffmpeg")])
def test_a_video_that_cannot_be_made_is_refused_before_the_run(tmp_path, name, env, advice):
    assert advice in marionette("--headless", "--video", tmp_path / name, env=env, status=1).stderr
    assert not list(tmp_path.iterdir())
