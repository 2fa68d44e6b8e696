"""A file's own scene, and the skinning scene."""

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from program import SHARED, marionette, needs_shared
from sandbox import HEAD, at, column, distance, play, write_take


def swinging_arm(folder, unit):
    """Two bones up Y. The second turns a quarter about Z in one second."""
    (folder / "arm.bvh").write_text(
        f"HIERARCHY ROOT base {{ OFFSET 0 0 0 CHANNELS 1 Zrotation JOINT hinge {{ OFFSET 0 {unit} 0 "
        f"CHANNELS 1 Zrotation End Site {{ OFFSET 0 {unit} 0 }} }} }}\n"
        "MOTION\nFrames: 3\nFrame Time: 1\n0 0\n0 90\n0 0\n")
    return folder / "arm.bvh"


def hand(time, position, **more):
    return {"t": time, "head": HEAD, "right": {"position": list(position), **more}}


@pytest.mark.parametrize("unit", [0.001, 1000])
def test_a_clip_plays_at_a_handy_size_whatever_its_unit(tmp_path, unit):
    trace = play(tmp_path, [{"t": 0, "head": HEAD}, {"t": 1}], swinging_arm(tmp_path, unit))
    travel = column(trace, "targets", 0, "position")[-1] - column(trace, "targets", 0, "position")[0]
    assert -0.4 < travel[0] < -0.15
    assert travel == approx([travel[0], travel[0], 0], abs=0.01)
    assert distance(trace[0]["targets"][0]["position"], HEAD["position"]) < 0.8


def test_a_limb_that_is_grabbed_leaves_the_clip_and_stays_on_its_target(tmp_path):
    path = swinging_arm(tmp_path, 1)
    tip = np.array(play(tmp_path, [{"t": 0, "head": HEAD}], path)[0]["targets"][0]["position"])
    goal = tip + [0.1, -0.15, 0.1]
    trace = play(tmp_path, [hand(0, tip, squeeze=1), hand(0.3, goal), hand(0.4, goal, squeeze=0), {"t": 1.5}], path)
    assert distance(column(trace[-30:], "targets", 0, "effector"), goal).max() < 0.005


@needs_shared
@pytest.mark.parametrize("name", ["gltf/knight.glb", "gltf/cesium_man.gltf", "skel/wasp_walk.anim", "obj/hand.obj",
                                  "mocap/07_01.bvh", "xml/test2.xml"])
@pytest.mark.parametrize("flags", [[], ["--scene", "skinning"]], ids=["own", "skinning"])
def test_real_files_are_drawn_with_no_validation_message(tmp_path, name, flags):
    take = write_take(tmp_path / "take.jsonl", [{"t": 0, "head": HEAD}, {"t": 0.02}])
    marionette(SHARED / "data" / name, *flags, "--headless", "--take", take, "--eye-size", "64x64")


def test_grabbing_a_bone_in_the_skinning_scene_turns_it_toward_the_hand(tmp_path):
    rest = {"t": 0, "head": HEAD, "desk": [{"press": "r"}]}
    handles = play(tmp_path, [rest, {"t": 0.1}], "--scene", "skinning")[-1]["targets"]
    upper = np.array(max((each["position"] for each in handles), key=lambda place: place[1]))
    joint = upper - [0, 0.6 * abs(handles[0]["position"][1] - handles[1]["position"][1]), 0]
    aside = joint + [0.1, 0.1, 0]
    trace = play(tmp_path, [rest, hand(0.1, upper), hand(0.2, upper, squeeze=1), hand(0.3, upper), hand(0.8, aside),
                            {"t": 1}], "--scene", "skinning")
    assert at(trace, 0.15)["values"]["upper"] == [0, 0, 0]
    assert trace[-1]["values"]["upper"] == approx([0, 0, -np.pi / 4], abs=0.01)


def test_the_heat_map_runs_from_blue_to_yellow_across_the_joint(tmp_path):
    def shoot(*keys):
        desk = [{"press": key} for key in keys]
        take = write_take(tmp_path / "take.jsonl", [{"t": 0, "head": HEAD, "desk": desk}, {"t": 0.03}])
        marionette("--scene", "skinning", "--headless", "--take", take, "--eye-size", "200x200", "--screenshot",
                   tmp_path / "eyes.png")
        return np.asarray(Image.open(tmp_path / "eyes.png").convert("RGB"), int)[:, :200]

    heat = shoot("r", "2", "w", "o", "period")
    is_mesh = (heat != shoot("r", "2", "o", "period")).any(axis=2)  # The sky is blue too, and the deck is warm.
    red, green, blue = heat.transpose(2, 0, 1)
    warm_rows = np.nonzero(is_mesh & (green > blue + 60) & (red > 150))[0]
    cold_rows = np.nonzero(is_mesh & (blue > 1.5 * red) & (blue > 1.5 * green))[0]
    assert min(len(warm_rows), len(cold_rows)) > 50
    assert warm_rows.max() < cold_rows.min()
