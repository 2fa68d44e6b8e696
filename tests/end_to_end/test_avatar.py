"""`run --avatar`."""

import numpy as np
import pytest
from PIL import Image

from program import SHARED, marionette, needs_shared
from sandbox import HEAD, HELD_OUT, SIDES, column, distance, play, write_take

WAVING = [{"t": t, "head": HEAD, "left": {"position": [-x, y, -0.3], "orientation": HELD_OUT},
           "right": {"position": [x, 2.7 - y, -0.25]}}
          for t, x, y in ((0, 0.2, 1.2), (0.4, 0.45, 1.6), (0.8, 0.1, 1.1))]


def stick_figure(folder):
    """In centimetres, with names that say nothing."""
    def chain(name, *offsets, inside=""):
        return "".join(f"balljoint {name}{index} {{ offset {offset} " for index, offset in enumerate(offsets)
                       ) + inside + "} " * len(offsets)
    arms = "".join(chain(name, f"{s}17 15 0", f"{s}28 0 0", f"{s}24 0 0") for name, s in (("a", ""), ("b", "-")))
    legs = "".join(chain(name, f"{s}10 -5 0", "0 -40 0", "0 -42 0") for name, s in (("c", ""), ("d", "-")))
    (folder / "stick.skel").write_text(
        chain("e", "0 95 0", inside=legs + chain("f", "0 30 0", inside=arms + chain("g", "0 20 0", "0 10 0"))))
    return folder / "stick.skel"


def assert_palms_on_grips(trace):
    for side in SIDES:
        assert distance(column(trace, side, "palm"), column(trace, side, "grip", "position")).max() < 1e-4
        assert np.ptp(distance(column(trace, side, "elbow"), column(trace, side, "wrist"))) < 1e-6
    assert (column(trace, "left", "shoulder")[:, 0] < column(trace, "right", "shoulder")[:, 0]).all()


def test_a_figure_found_by_its_shape_has_its_palms_on_the_grips(tmp_path):
    assert_palms_on_grips(play(tmp_path, WAVING, "--avatar", stick_figure(tmp_path), quiet=False))


@needs_shared
@pytest.mark.parametrize("name", ["gltf/knight.glb", "gltf/cesium_man.gltf", "gltf/humanoid_table.vrm",
                                  "mocap/07_01.bvh", "bvh/daz_13_32.bvh"])
def test_real_figures_have_their_palms_on_the_grips(tmp_path, name):
    assert_palms_on_grips(play(tmp_path, WAVING, "--avatar", SHARED / "data" / name, quiet=False))


def test_a_file_that_is_no_humanoid_lists_what_is_missing_and_bones_can_be_named(tmp_path):
    (tmp_path / "tube.skel").write_text("balljoint base { balljoint top { offset 0 1 0 } }")
    flags = "--no-render", "--frames", 1, "--xr", "simulator", "--avatar", tmp_path / "tube.skel"
    assert "not found: hips, head, leftUpperArm, leftLowerArm, leftHand, " in marionette(*flags, status=1).stderr
    assert "not found: head, " in marionette(*flags, "--bone", "hips=base", status=1).stderr
    assert "--bone tail=top" in marionette(*flags, "--bone", "tail=top", status=2).stderr


@needs_shared
def test_the_knights_helmet_is_not_in_the_way_of_his_own_eyes(tmp_path):
    """Looking up, away from the mirror, only the room is in view, with the avatar or without."""
    take = write_take(tmp_path / "take.jsonl", [{"t": 0, "head": {**HEAD, "orientation": [0.7071068, 0, 0, 0.7071068]},
                                                 **{side: {"position": [0, 0.9, -0.2]} for side in SIDES}}])
    pictures = []
    for flags in ([], ["--avatar", SHARED / "data/gltf/knight.glb"]):
        marionette("--headless", "--take", take, "--eye-size", "100x100", "--screenshot", tmp_path / "eyes.png", *flags)
        pictures.append(np.asarray(Image.open(tmp_path / "eyes.png"), int)[:60])
    assert np.abs(pictures[0] - pictures[1]).max() <= 1


@needs_shared
def test_giant_hands_shrink_for_their_wearer_alone(tmp_path):
    hands = {side: {"position": [sign * 0.2, 1.4, -0.4], "orientation": HELD_OUT}
             for side, sign in (("left", -1), ("right", 1))}
    take = write_take(tmp_path / "take.jsonl", [{"t": 0, "head": HEAD, **hands}, {"t": 0.02}])

    def red_share(*flags):
        marionette("--headless", "--take", take, "--avatar", SHARED / "cases/short-avatar-giant/chibi.gltf",
                   "--eye-size", "200x200", "--screenshot", tmp_path / "shot.png", *flags)
        red, green, blue = np.asarray(Image.open(tmp_path / "shot.png").convert("RGB"), int).transpose(2, 0, 1)
        return np.mean((red > 2 * green) & (red > 2 * blue))

    # Two fists 12 cm across at 45 cm cover 4% of a view 90 degrees wide. From 4 m they would cover 0.1% of a lens's.
    assert 0.005 < red_share() < 0.08
    assert red_share("--camera", "front", "--camera-size", "300x300") > 0.005
