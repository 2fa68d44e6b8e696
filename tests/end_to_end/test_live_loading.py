"""Live, frames go on while scenes load, files are saved and the sound card opens. Frames are counted, never timed."""

import contextlib
import json
import shutil
import signal
from pathlib import Path

import pytest

from program import BUILD, ROOT, marionette
from sandbox import LiveSandbox, read_trace
from xvfb import VirtualDesktop

CHARACTER = ROOT / "assets/examples/character_3d.marionette"
BUTTONS = {"compare": (222, 37), "robot": (285, 37), "skinning": (120, 69), "duel": (175, 69)}


class Session:
    def __init__(self, desktop, sandbox, gate):
        self.sandbox, self.do, self.gate = sandbox, desktop.xdotool, gate
        sandbox.frames(3)
        self.window = desktop.find_window()
        sandbox.frames(5)

    def click(self, scene):
        self.do("mousemove", "--window", self.window, *BUTTONS[scene], "click", 1)

    def wait_for_stall(self):
        self.sandbox.wait_for(lambda _: self.gate.with_suffix(".reached").exists())

    def interrupt(self):
        self.sandbox.process.send_signal(signal.SIGINT)


@pytest.fixture
def start(tmp_path):
    gate = tmp_path / "gate"
    stalling = {"LD_PRELOAD": BUILD / "tests/end_to_end/libstalled_calls.so", "STALL": gate,
                "ASAN_OPTIONS": "verify_asan_link_order=0:detect_leaks=0"}
    with contextlib.ExitStack() as stack:
        def started(*flags):
            desktop = stack.enter_context(VirtualDesktop())
            sandbox = LiveSandbox("--xr", "simulator", "--eye-size", "160x90", *flags, env={**desktop.env, **stalling})
            return Session(desktop, stack.enter_context(sandbox), gate)
        yield started


def clips_in(document):
    return [clip["name"] for clip in json.loads(Path(document).read_text())["clips"]]


def test_a_recording_of_scenes_that_loaded_in_the_background_replays_to_the_same_trace(start, tmp_path):
    session = start("--record", "live.jsonl")
    for scene in ("robot", "compare", "duel"):
        session.click(scene)
        session.do("key", "s")
        session.sandbox.wait_for(lambda line: scene in line)
    session.sandbox.frames(5)
    session.interrupt()
    session.sandbox.finish()
    replay = read_trace(marionette("--no-render", "--take", "live.jsonl", "--trace", "-").stdout)
    assert replay == session.sandbox.whole_trace()


def test_a_stalled_disk_holds_up_neither_keys_nor_leaving_and_ctrl_c_loses_nothing(start, tmp_path):
    session = start(CHARACTER)
    session.gate.touch()
    session.do("key", "k")
    session.wait_for_stall()
    for key in ("k", "Return"):
        session.do("key", key)
        session.sandbox.frames(15)
    session.click("robot")
    session.sandbox.wait_for(lambda line: "robot" in line)
    session.sandbox.frames(15)
    session.interrupt()
    assert not (tmp_path / "character_3d-vr.marionette").exists()
    session.gate.unlink()
    session.sandbox.finish()
    assert clips_in("character_3d-vr.marionette") == ["poses", "performance 1"]


def test_ctrl_c_saves_the_performance_that_is_being_recorded(start):
    session = start(CHARACTER)
    session.do("key", "Return")
    session.sandbox.frames(15)
    session.interrupt()
    session.sandbox.finish()
    assert clips_in("character_3d-vr.marionette") == ["performance 1"]


def test_a_stalled_sound_card_holds_up_no_frame_and_hides_no_message(start, tmp_path, monkeypatch):
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir(tmp_path / "gone")
    session = start(CHARACTER)
    shutil.rmtree(tmp_path / "gone")  # So the save fails, which must be reported.
    session.gate.touch()
    session.click("duel")
    session.wait_for_stall()
    session.sandbox.frames(15)
    session.do("mousemove", "--window", session.window, 200, 101, "click", 1)  # The file's button.
    session.sandbox.wait_for(lambda line: "duel" not in line)
    session.do("key", "k")
    session.sandbox.frames(30)
    session.gate.unlink()
    session.interrupt()
    assert "character_3d-vr.marionette: cannot be written" in session.sandbox.finish()
