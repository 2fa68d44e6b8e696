"""The editor's real window under Xvfb, driven as a person would."""

import json
import signal
import subprocess

import numpy as np
import pytest
from pytest import approx

from editor_window import BUTTON, EFFECTOR, JOINT, PIN, RIGHT, EditorWindow, blobs, wait_until
from model_files import positions, skinned
from program import ROOT, marionette
from xvfb import VirtualDesktop

EXAMPLES = ROOT / "assets/examples"
RIGID_WEIGHTS = (1043, 123)  # The button.
NAME_FIELD, PARENT_FIELD = (1130, 210), (1130, 420)  # Of a hinge, with no mesh.


@pytest.fixture(scope="module")
def desktop():
    with VirtualDesktop() as opened:
        yield opened


def flat_view(first_pixel, first_place, second_pixel, second_place):
    """From pixels to the file's plane, given two points of both."""
    scale = np.linalg.norm(np.subtract(second_place, first_place)) / np.linalg.norm(second_pixel - first_pixel)
    return lambda pixel: [*(first_place[:2] + (pixel - first_pixel) * [scale, -scale]), 0], scale


def test_an_effector_is_dragged_keyed_undone_saved_and_found_again(desktop, tmp_path):
    rest, saved = positions(EXAMPLES / "chain.xml"), tmp_path / "my chain.marionette"
    with EditorWindow(desktop, tmp_path, EXAMPLES / "chain.xml") as editor:
        [tip], base = editor.find(EFFECTOR), max(editor.find(JOINT), key=lambda pixel: pixel[1])
        place_of, pixel_size = flat_view(base, np.array(rest["base"]), tip, rest["tip_end"])
        first, second, third = (np.round(tip + by) for by in ([30, 190], [-330, -20], [-120, 150]))
        editor.drag(tip, first)
        editor.press("k", "shift+Right", "shift+Right", "shift+Right")
        editor.drag(first, second)
        editor.press("k", "shift+Right")
        editor.drag(second, third)
        editor.press("k", "ctrl+z")
        editor.save_as(saved)
        editor.press("ctrl+q")
        editor.finish()

    assert [key["frame"] for key in json.loads(saved.read_text())["clips"][0]["keys"]] == [0, 30]
    for seconds, pixel in ((0, first), (1, second), (40 / 30, second)):
        assert positions(saved, "--time", seconds)["tip_end"] == approx(place_of(pixel), abs=3 * pixel_size)

    with EditorWindow(desktop, tmp_path, saved) as editor:
        assert editor.title() == "my chain.marionette - Marionette"
        editor.press("Home", "k", "Delete", "ctrl+s", "ctrl+q")
        editor.finish()
    assert positions(saved, "--time", 0)["tip_end"] == approx(place_of(second), abs=3 * pixel_size)


def test_a_pin_holds_and_work_survives_a_close_and_a_kill(desktop, tmp_path):
    path = EXAMPLES / "character.xml"
    with EditorWindow(desktop, tmp_path, path) as editor:
        hands = editor.find(EFFECTOR)
        editor.click(hands[0], RIGHT)
        assert editor.find(PIN, least_pixels=4) == [approx(hands[0], abs=1)]  # Its cross covers most of it.
        editor.drag(hands[-1], hands[-1] + [-60, -130])
        editor.press("k")
        wait_until(lambda: any('"frame": 0, "values": {"' in copy.read_text().split('"bookmark"')[0]
                               for copy in tmp_path.glob("marionette/recovery/[!.]*.marionette")))
        editor.press("alt+F4")
        wait_until(lambda: len(blobs(editor.picture(), EFFECTOR)) < 4)  # The question covers some.
        editor.press("Escape")
        wait_until(lambda: len(blobs(editor.picture(), EFFECTOR)) == 4)
        assert editor.title() == "*character.xml - Marionette"
        editor.process.send_signal(signal.SIGKILL)

    with EditorWindow(desktop, tmp_path, path) as editor:
        editor.press("Return")
        editor.save_as(tmp_path / "recovered.marionette")
        editor.press("alt+F4")
        editor.finish()
    rest, posed = positions(path), positions(tmp_path / "recovered.marionette", "--time", 0)
    assert posed["left_hand_end"][1] > rest["left_hand_end"][1] + 0.4
    assert posed["right_hand_end"] == approx(rest["right_hand_end"], abs=1e-3)
    assert not list(tmp_path.glob("marionette/recovery/*"))
    assert json.loads((tmp_path / "recovered.marionette").read_text())["bookmark"]["pins"] == ["right_hand_end"]


def test_a_mesh_is_rigged_bent_and_exported_without_leaving_the_editor(desktop, tmp_path):
    rings = [(x, y, z) for y in np.linspace(0, 1, 21) for x, z in ((-0.1, 2), (-0.1, 2.2), (0.1, 2.2), (0.1, 2))]
    faces = [(4 * ring + side, 4 * ring + (side + 1) % 4, 4 * ring + 4 + (side + 1) % 4, 4 * ring + 4 + side)
             for ring in range(20) for side in range(4)]
    (tmp_path / "post.obj").write_text("".join([f"v {x} {y} {z}\n" for x, y, z in rings] + [
        "f " + " ".join(str(corner + 1) for corner in face) + "\n" for face in faces]))
    with EditorWindow(desktop, tmp_path, tmp_path / "post.obj") as editor:
        editor.press("2", "f")
        for height in (620, 400, 180):
            editor.click((465, height))
        editor.click(RIGID_WEIGHTS)
        editor.press("ctrl+b")
        wait_until(lambda: any('"weights"' in copy.read_text()
                               for copy in tmp_path.glob("marionette/recovery/[!.]*.marionette")))
        editor.press("b", "w", *["d"] * 18, "k")
        editor.answer_dialog("ctrl+e", "post.glb")
        wait_until((tmp_path / "post.glb").exists)
        editor.answer_dialog("ctrl+r", "post.png")
        wait_until((tmp_path / "post.png").exists)
        editor.process.terminate()
        editor.finish()
    assert np.array(list(positions(tmp_path / "post.glb").values()))[:, 2] == approx(2.1, abs=0.01)
    bent = np.array(skinned(tmp_path / "post.glb", tmp_path, "--time", 0))
    assert bent[:, 0].max() == approx(0.5, abs=0.03)
    assert bent[:, 1].min() == approx(0, abs=0.01)


def test_a_joint_gets_another_parent_and_a_name_that_is_saved_while_it_is_typed(desktop, tmp_path):
    saved = tmp_path / "chain.marionette"
    marionette("convert", EXAMPLES / "chain.xml", saved)
    with EditorWindow(desktop, tmp_path, saved) as editor:
        editor.press("b", "s", "s", "s")
        editor.click(PARENT_FIELD)
        editor.click(np.add(PARENT_FIELD, [0, 50]))  # The line after None.
        editor.click(NAME_FIELD)
        editor.do("type", "branch")
        editor.press("ctrl+s", "ctrl+q")
        editor.finish()
    parents = {joint["name"]: joint["parent"] for joint in json.loads(saved.read_text())["joints"]}
    assert parents["branch"] == "base_2" and parents["base_2"] == parents["base"]  # Its link has a joint of its own.
    assert positions(saved)["tip_end"] == approx(positions(EXAMPLES / "chain.xml")["tip_end"])


def test_the_right_button_orbits_as_in_the_sandbox_even_from_a_joint(desktop, tmp_path):
    with EditorWindow(desktop, tmp_path, EXAMPLES / "character.xml") as editor:
        flat = editor.find(EFFECTOR)
        editor.press("v")
        wait_until(lambda: abs(editor.find(EFFECTOR)[0][0] - flat[0][0]) > 5)
        start = editor.find(EFFECTOR)
        editor.drag(start[0], start[0] + [-90, 0], RIGHT)
        # Seen more from the side, the hands are nearer together. A pan would keep them as far apart.
        wait_until(lambda: np.ptp(editor.find(EFFECTOR), axis=0)[0] < 0.7 * np.ptp(start, axis=0)[0])
        editor.press("ctrl+q")  # Had it pinned the hand, it would ask to save.
        editor.finish()


def test_text_is_drawn_anew_when_the_scale_changes(desktop, tmp_path):
    def side_panel(editor):
        return editor.picture()[:400, 810:1160]

    def open_at_one_pixel_a_point(screen):
        editor = EditorWindow(screen, tmp_path, EXAMPLES / "chain.xml")
        editor.do("windowsize", "--sync", editor.window, 1160, 700)
        return editor

    with VirtualDesktop() as dense:
        subprocess.run(["xprop", "-display", dense.display, "-root", "-f", "RESOURCE_MANAGER", "8s", "-set",
                        "RESOURCE_MANAGER", "Xft.dpi: 120"], check=True)
        with open_at_one_pixel_a_point(desktop) as plain, open_at_one_pixel_a_point(dense) as shrunk:
            wait_until(lambda: (side_panel(plain) == BUTTON).all(axis=2).any()
                       and np.array_equal(side_panel(plain), side_panel(shrunk)))


def test_with_no_display_it_points_to_render():
    result = marionette("edit", status=1, env={"DISPLAY": None, "WAYLAND_DISPLAY": None})
    assert "no display" in result.stderr and "marionette render" in result.stderr
