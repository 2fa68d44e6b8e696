"""Building branched figures, flat views, mirroring and waves, in the editor's real window."""

import json

import numpy as np
import pytest
from pytest import approx

from editor_window import EFFECTOR, NEW_2D, NEW_3D, EditorWindow, blobs, wait_until
from model_files import positions
from program import ROOT, SHARED, marionette, needs_shared
from xvfb import VirtualDesktop

EXAMPLES = ROOT / "assets/examples"
HIP, CHEST, HEAD = (465, 380), (465, 260), (465, 160)
KNEE, FOOT, OTHER_KNEE, OTHER_FOOT = (535, 480), (525, 600), (395, 480), (405, 600)
POPUP = (27, 32, 42)
EDIT_MENU = (78, 10)
PARENT_FIELD, SEPARATE = (1130, 420), (1130, 480)  # Of a hinge, with no mesh.
AMPLITUDE, PERIOD, PHASE = (1130, 143), (1130, 173), (1130, 203)


@pytest.fixture(scope="module")
def desktop():
    with VirtualDesktop() as opened:
        yield opened


def save_and_quit(editor, path):
    editor.save_as(path)
    editor.press("ctrl+q")
    editor.finish()
    return json.loads(path.read_text())


def tips_when_posing(editor, count):
    """From left to right, once the timeline has taken its room from the view and lifted the feet."""
    def lifted():
        tips = blobs(editor.picture(), EFFECTOR)
        return len(tips) == count and max(tip[1] for tip in tips) < FOOT[1] - 30 and tips
    return wait_until(lifted)


@pytest.mark.parametrize("card", [NEW_2D, NEW_3D], ids=["hinges", "balls"])
def test_a_branched_figure_is_built_from_nothing_and_kicks_one_leg(desktop, tmp_path, card):
    saved = tmp_path / "figure.marionette"
    with EditorWindow(desktop, tmp_path) as editor:
        editor.click(card)
        editor.press("5")
        editor.click_out(HIP, CHEST, HEAD, HIP, KNEE, FOOT, HIP, OTHER_KNEE, OTHER_FOOT)
        editor.press("b")
        other_foot, _, foot = tips_when_posing(editor, 3)
        kick = np.array([110, -150])
        editor.drag(foot, foot + kick)
        editor.press("k")
        document = save_and_quit(editor, saved)

    assert {joint["kind"] for joint in document["joints"]} == {"fixed", "hinge" if card == NEW_2D else "ball"}
    rest, posed = positions(saved), positions(saved, "--time", 0)
    hip = rest[document["joints"][0]["name"]]
    knee_name, foot_name = (name for name, place in rest.items() if place[0] > hip[0] + 0.01)
    pixel_size = 2 * (rest[foot_name][0] - hip[0]) / (foot - other_foot)[0]
    assert posed[foot_name] == approx(rest[foot_name] + pixel_size * np.array([kick[0], -kick[1], 0]), abs=0.03)
    assert {name for name in rest if np.linalg.norm(posed[name] - rest[name]) > 1e-9} == {knee_name, foot_name}


def test_a_link_is_welded_with_shift_and_separated_after_the_document_is_opened_again(desktop, tmp_path):
    def links_at_the_hip():
        joints = json.loads(saved.read_text())["joints"]
        return [sum(child["parent"] == joint["name"] for child in joints) for joint in joints
                if joint["kind"] == "hinge"]

    saved = tmp_path / "figure.marionette"
    with EditorWindow(desktop, tmp_path) as editor:
        editor.click(NEW_2D)
        editor.click_out(HIP, HEAD, HIP)
        editor.do("keydown", "shift")
        editor.click(KNEE)
        editor.do("keyup", "shift")
        save_and_quit(editor, saved)
    assert links_at_the_hip() == [2]
    with EditorWindow(desktop, tmp_path, saved) as editor:
        editor.press("b", "s")
        editor.click(SEPARATE)
        editor.press("ctrl+s", "ctrl+q")
        editor.finish()
    assert links_at_the_hip() == [1, 1]


def test_a_leg_is_shaped_from_the_side_and_the_top_then_mirrored_twice_and_undone(desktop, tmp_path):
    saved = tmp_path / "figure.marionette"
    with EditorWindow(desktop, tmp_path) as editor:
        editor.click(NEW_3D)
        editor.press("5")
        editor.click_out(HIP, HEAD, HIP, KNEE, FOOT)
        editor.press("ctrl+m", "Escape", "6")
        # From the side, the figure faces left and one foot hides the other. The selected one is picked.
        wait_until(lambda: len(blobs(editor.picture(), EFFECTOR)) == 2)
        editor.drag((465, FOOT[1]), (365, FOOT[1]))
        editor.press("7")
        foot = wait_until(lambda: [tip for tip in blobs(editor.picture(), EFFECTOR) if abs(tip[0] - FOOT[0]) < 2])[0]
        editor.drag(foot, foot + [40, 0])
        editor.press("ctrl+m", "Delete", "ctrl+z")
        document = save_and_quit(editor, saved)

    rest = positions(saved)
    assert len(rest) == 9
    hip, head = rest["root"], rest[document["joints"][2]["name"]]
    pixel_size = (head - hip)[1] / (HIP[1] - HEAD[1])
    left, right = ([place - hip for name, place in rest.items() if name.startswith(side)] for side in ("left", "right"))
    assert np.array(left) / pixel_size == approx(np.array([[0, 0, 0], [70, -100, 0], [100, -220, 100]]), abs=1.1)
    assert np.array(right) == approx(np.array(left) * [-1, 1, 1])


def test_a_wave_is_previewed_and_baked_as_one_step(desktop, tmp_path):
    saved, undone = tmp_path / "wave.marionette", tmp_path / "undone.marionette"
    with EditorWindow(desktop, tmp_path, EXAMPLES / "chain.xml") as editor:
        [tip] = editor.find(EFFECTOR)
        editor.press("s", "s", "8")
        for slider, number in ((AMPLITUDE, 15), (PERIOD, 1.5), (PHASE, 60)):
            editor.do("keydown", "ctrl")
            editor.click(slider)
            editor.do("keyup", "ctrl")
            editor.do("type", number)
            editor.press("Return")
        wait_until(lambda: any(np.linalg.norm(seen - tip) > 30 for seen in blobs(editor.picture(), EFFECTOR)))
        assert editor.title() == "chain.xml - Marionette"
        editor.press("k")
        editor.save_as(saved)
        editor.press("ctrl+z")
        assert save_and_quit(editor, undone)["clips"][0].get("keys", []) == []

    rest = np.array(list(positions(saved).values()))
    for seconds in (0, 0.31, 1.2, 2.9, 3):
        posed = np.array(list(positions(saved, "--time", seconds).values()))
        headings = [np.arctan2(*np.diff(chain, axis=0)[:, 1::-1].T) for chain in (posed, rest)]
        turns = np.diff(np.degrees(np.unwrap(headings[0] - headings[1])), prepend=0)
        assert turns == approx([0, *(15 * np.sin(2 * np.pi * seconds / 1.5 - np.radians(60) * np.arange(5)))], abs=0.08)


@needs_shared
@pytest.mark.parametrize("name, root, left, right, across", [
    ("gltf/knight.glb", "hips", "hand.l", "hand.r", 0), ("gltf/cesium_man.gltf", "joint_2", "joint_6", "joint_10", 2),
    ("bvh/walk-cycle.bvh", "Hips", "LeftAnkle", "RightAnkle", 0)])
def test_an_imported_pose_is_flipped(desktop, tmp_path, name, root, left, right, across):
    saved = tmp_path / "flipped.marionette"
    with EditorWindow(desktop, tmp_path, SHARED / "data" / name) as editor:
        editor.press("ctrl+shift+m", "k")
        save_and_quit(editor, saved)
    before, after = positions(SHARED / "data" / name, "--time", 0), positions(saved, "--time", 0)
    mirror, size = 1 - 2 * np.eye(3)[across], np.linalg.norm(before[left] - before[root])
    assert np.linalg.norm((before[left] - before[root]) * mirror - (before[right] - before[root])) > 0.1 * size
    for one, other in ((left, right), (right, left)):
        assert after[one] - after[root] == approx((before[other] - before[root]) * mirror, abs=0.01 * size)


def test_escape_closes_a_menu_or_a_list_and_leaves_the_tool_and_the_selection(desktop, tmp_path):
    def popup_is_open():
        return (editor.picture() == POPUP).all(axis=2).sum() > 2000

    saved = tmp_path / "chain.marionette"
    marionette("convert", EXAMPLES / "chain.xml", saved)
    with EditorWindow(desktop, tmp_path, saved) as editor:
        editor.press("b", "s", "s", "s")
        for opener, then in ((PARENT_FIELD, "j"), (EDIT_MENU, "shift")):
            editor.click(opener)
            wait_until(popup_is_open)
            editor.press("Escape")
            wait_until(lambda: not popup_is_open())
            editor.press(then)
        editor.click((100, 300))
        editor.press("ctrl+s", "ctrl+q")
        editor.finish()
    *_, own, tip = json.loads(saved.read_text())["joints"]
    assert tip["parent"] == own["name"] and positions(saved)[own["name"]] == approx(positions(saved)["link_3"])
