"""The editor's real window never replaces someone's file, or drops part of a clip, without saying so."""

import json
import signal

import pytest

from editor_window import EditorWindow, wait_until
from program import ROOT, marionette
from xvfb import VirtualDesktop

CHAIN = ROOT / "assets/examples/chain.xml"
DIALOG = (27, 32, 42)
REPLACE = (697, 415)  # The button, when the file has changed on disk.


@pytest.fixture(scope="module")
def desktop():
    with VirtualDesktop() as opened:
        yield opened


@pytest.fixture
def document(tmp_path):
    marionette("convert", CHAIN, tmp_path / "shared.marionette")
    return tmp_path / "shared.marionette"


def key_frames(path):
    return [key["frame"] for clip in json.loads(path.read_text())["clips"] for key in clip["keys"]]


def shows_question(editor):
    """A question is a short dialog in the middle of the window. The file chooser is three times as tall."""
    [rows] = (editor.picture()[:, 396] == DIALOG).all(axis=1).nonzero()
    return len(rows) > 60 and rows[-1] - rows[0] < 250


def answer(editor, key):
    wait_until(lambda: shows_question(editor), patience=30)
    editor.press(key)
    wait_until(lambda: not shows_question(editor))


def key_and_save_elsewhere(document, frame_keys):
    """By a second editor, which has a desktop of its own so that each gets its own keys."""
    with VirtualDesktop() as other, EditorWindow(other, document.parent, document) as editor:
        editor.press(*frame_keys, "k", "ctrl+s", "ctrl+q")
        editor.finish()


def test_the_later_of_two_editors_asks_and_can_cancel_keep_both_or_replace(desktop, document):
    with EditorWindow(desktop, document.parent, document) as editor:
        editor.press("k")
        key_and_save_elsewhere(document, ["shift+Right"])
        editor.press("ctrl+s")
        answer(editor, "Escape")
        assert key_frames(document) == [10] and editor.title().startswith("*")

        editor.press("ctrl+s")
        answer(editor, "Return")
        editor.press("Return")
        copy = document.with_stem("shared-2")
        wait_until(lambda: editor.title() == "shared-2.marionette - Marionette")
        assert (key_frames(document), key_frames(copy)) == ([10], [0])

        key_and_save_elsewhere(copy, ["Right"])
        editor.press("shift+Right", "k", "ctrl+s")
        wait_until(lambda: shows_question(editor))
        assert key_frames(copy) == [0, 1]
        editor.click(REPLACE)
        wait_until(lambda: key_frames(copy) == [0, 10])

        copy.touch()  # Neither this nor our own save is someone else's change.
        editor.press("Right", "k", "ctrl+s", "ctrl+q")
        editor.finish()
    assert key_frames(copy) == [0, 10, 11]
    assert not list(document.parent.glob(".*.part"))


def test_recovered_work_does_not_replace_what_was_saved_meanwhile(desktop, document):
    with EditorWindow(desktop, document.parent, document) as editor:
        editor.press("k")
        wait_until(lambda: list(document.parent.glob("marionette/recovery/[!.]*.marionette")))
        key_and_save_elsewhere(document, ["shift+Right"])
        editor.process.send_signal(signal.SIGKILL)
    with EditorWindow(desktop, document.parent, document) as editor:
        answer(editor, "Return")
        editor.press("ctrl+s")
        answer(editor, "Escape")
    assert key_frames(document) == [10]


@pytest.mark.parametrize("shortcut, name", [("ctrl+shift+s", "old.marionette"), ("ctrl+e", "old.glb"),
                                            ("ctrl+r", "old.png")])
def test_a_file_is_replaced_only_after_a_question(desktop, tmp_path, document, shortcut, name):
    theirs = tmp_path / name
    theirs.write_text("someone's")
    with EditorWindow(desktop, tmp_path, document) as editor:
        editor.press("k", shortcut)
        editor.do("type", name)
        editor.do("keydown", "Return", "sleep", 1, "keyup", "Return")  # A key that repeats is no answer.
        answer(editor, "Escape")
        assert theirs.read_text() == "someone's"
        editor.answer_dialog(shortcut, name)
        answer(editor, "Return")
        wait_until(lambda: theirs.read_bytes() != b"someone's")


def test_work_that_cannot_be_saved_stays_open(desktop, tmp_path):
    joints = [{"name": f"j{index}", "kind": "hinge", "position": [index / 1000, 0, 0]} for index in range(1000)]
    keys = [{"frame": frame + 1} for frame in range(50_000)]  # With the joints, just at the limit.
    path = tmp_path / "full.marionette"
    path.write_text(json.dumps({"format": "marionette", "version": 1, "joints": joints,
                                "clips": [{"name": "full", "keys": keys}]}))
    before = path.read_bytes()
    with EditorWindow(desktop, tmp_path, path) as editor:
        editor.press("k", "ctrl+s")
        answer(editor, "Return")
        assert path.read_bytes() == before and editor.title().startswith("*")
        editor.press("Right", "Delete", "ctrl+s", "ctrl+q")
        editor.finish()
    assert key_frames(path)[:3] == [0, 2, 3]


def test_a_clip_that_is_too_long_for_keys_is_left_whole(desktop, tmp_path):
    path = tmp_path / "long.marionette"
    track = {"joint": "cart", "property": "position", "interpolation": "linear", "times": [0, 40_000],
             "values": [0, 0, 0, 1, 0, 0]}
    path.write_text(json.dumps({"format": "marionette", "version": 1, "joints": [{"name": "cart", "kind": "free"}],
                                "clips": [{"name": "long", "end": 40_000, "tracks": [track]}]}))
    with EditorWindow(desktop, tmp_path, path) as editor:
        editor.press("k", "ctrl+s", "ctrl+q")
        editor.finish()
    [clip] = json.loads(path.read_text())["clips"]
    assert clip["end"] == 40_000 and clip["tracks"] == [track]
