"""`marionette rig`, and `pose --skinning`."""

import numpy as np
import pytest

from model_files import obj_vertices, positions, skinned
from program import ROOT, SHARED, marionette, needs_shared

MESHES = ROOT / "assets/meshes"


def tube_and_bones(folder, bone=1.0, aside=0.0):
    """A tube of radius 0.2 from y = 0 to 2, and two bones."""
    rings = [f"v {0.2 * np.sin(a)} {y} {0.2 * np.cos(a)}\n" for y in np.linspace(0, 2, 21)
             for a in np.arange(12) * np.pi / 6]
    faces = [f"f {i + 1} {i - i % 12 + (i + 1) % 12 + 1} {i - i % 12 + (i + 1) % 12 + 13} {i + 13}\n"
             for i in range(240)]
    (folder / "tube.obj").write_text("".join(rings + faces))
    (folder / "tube.skel").write_text(f"balljoint lower {{ offset {aside} 0 0 balljoint upper {{ offset 0 {bone} 0 "
                                      f"boxmin -0.1 0 -0.1 boxmax 0.1 {bone} 0.1 }} }}")
    return folder / "tube.obj", folder / "tube.skel", "-o", folder / "out.glb"


@pytest.mark.parametrize("weights", ["rigid", "distance", "smooth"])
def test_a_rigged_tube_rests_as_it_was_and_bends_at_its_joint(tmp_path, weights):
    assert marionette("rig", *tube_and_bones(tmp_path), "--weights", weights).stderr == ""
    rest = skinned(tmp_path / "out.glb", tmp_path)
    original = obj_vertices(tmp_path / "tube.obj")
    assert np.linalg.norm(rest[:, None] - original, axis=2).min(axis=0).max() < 1e-6
    bent = skinned(tmp_path / "out.glb", tmp_path, "--set", f"upper=0,0,{np.pi / 2}")
    turned = np.stack([1 - rest[:, 1], 1 + rest[:, 0], rest[:, 2]], 1)
    assert np.abs(bent - rest)[rest[:, 1] < 0.15].max() < 0.01
    assert np.abs(bent - turned)[rest[:, 1] > 1.85].max() < 0.01


def test_a_twisted_tube_keeps_its_radius_only_under_dual_quaternions(tmp_path):
    marionette("rig", *tube_and_bones(tmp_path), "--weights", "distance")

    def least_radius(method):
        twisted = skinned(tmp_path / "out.glb", tmp_path, "--set", f"upper=0,{np.pi},0", "--skinning", method)
        return np.hypot(twisted[:, 0], twisted[:, 2]).min()
    assert least_radius("dual-quaternion") == pytest.approx(0.2, abs=1e-5)
    assert least_radius("linear") < 0.01


def test_an_empty_mesh_is_refused_and_a_skeleton_that_does_not_fit_is_warned_of(tmp_path):
    assert "outside the mesh" in marionette("rig", *tube_and_bones(tmp_path, aside=1)).stderr
    assert "times the size of the mesh" in marionette("rig", *tube_and_bones(tmp_path, bone=100)).stderr
    arguments = tube_and_bones(tmp_path)
    (tmp_path / "out.glb").write_text("kept")
    (tmp_path / "tube.obj").write_text("# nothing\n")
    assert "tube.obj" in marionette("rig", *arguments, status=1).stderr
    assert (tmp_path / "out.glb").read_text() == "kept"


def distance_to_line(points, joints):
    starts, lines = np.array(joints[:-1]), np.diff(joints, axis=0)
    along = np.clip(np.einsum("pjk,jk->pj", points[:, None] - starts, lines) / (lines**2).sum(1), 0, 1)
    return np.linalg.norm(points[:, None] - starts - along[..., None] * lines, axis=2).min(axis=1)


def assert_fingers_are_independent(folder, mesh, skeleton, fingers, curl):
    """A finger's skin is what is nearest to its bones, past the web, which reaches 0.6 along the first."""
    assert marionette("rig", mesh, skeleton, "-o", folder / "hand.glb").stderr == ""
    rest, at = skinned(folder / "hand.glb", folder), positions(skeleton)
    lines = [[at[name] for name in finger] for finger in fingers]
    nearest = np.argmin([distance_to_line(rest, line) for line in lines], axis=0)
    own = [(nearest == index) & (distance_to_line(rest, line) < 0.015)
           & ((rest - 0.4 * line[0] - 0.6 * line[1]) @ (line[1] - line[0]) > 0) for index, line in enumerate(lines)]
    for index, finger in enumerate(fingers):
        flags = [flag for name in finger[:3] for flag in ("--set", f"{name}={curl}")]
        moved = np.linalg.norm(skinned(folder / "hand.glb", folder, *flags) - rest, axis=1)
        assert moved[own[index]].max() > 0.05
        assert max(moved[skin].max() for other, skin in enumerate(own) if other != index) <= 0.001, finger[0]


def test_curling_one_of_our_fingers_leaves_the_others_alone(tmp_path):
    bones = ("1", "2", "3", "3_end")
    fingers = [[f"{name}_{bone}" for bone in bones] for name in ("index", "middle", "ring", "little")]
    assert_fingers_are_independent(tmp_path, MESHES / "arm.obj", MESHES / "arm.skel", fingers, "0,0,-1.39")


@needs_shared
def test_curling_a_finger_of_a_hand_whose_fingers_lie_close_leaves_the_others_alone(tmp_path):
    bones = ("phalanx-proximal", "phalanx-intermediate", "phalanx-distal", "tip")
    fingers = [[f"{name}-finger-{bone}" for bone in bones] for name in ("index", "middle", "ring", "pinky")]
    assert_fingers_are_independent(tmp_path, SHARED / "data/obj/hand.obj", SHARED / "data/obj/hand.skel", fingers,
                                   "0,0,-1.5")


@needs_shared
def test_cesium_man_bound_afresh_walks_as_his_artist_bound_him(tmp_path):
    source = SHARED / "data/gltf/cesium_man.gltf"
    assert marionette("rig", SHARED / "data/obj/cesium_man.obj", source, "-o", tmp_path / "man.glb").stderr == ""
    ours, theirs = skinned(tmp_path / "man.glb", tmp_path), skinned(source, tmp_path)
    twin = [np.linalg.norm(theirs - vertex, axis=1).argmin() for vertex in ours]
    for time in (0.3, 0.9):
        ours, theirs = (skinned(path, tmp_path, "--time", time) for path in (tmp_path / "man.glb", source))
        assert np.linalg.norm(ours - theirs[twin], axis=1).mean() < 0.01  # He is 1.5 tall.
