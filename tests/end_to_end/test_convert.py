"""Seeded round trips: what a writer's format can hold comes back, and what it cannot is warned of."""

import re

import numpy as np
import pytest
from pytest import approx

from model_files import BVH, XML, Gltf, assert_same_places, joints, positions, skinned, skinned_gltf
from program import ROOT, marionette

SEEDS = range(5)
SKELETON_FORMATS = [".skel", ".xml", ".bvh", ".gltf", ".glb"]


def random_gltf(seed, path):
    """A tree of turned, unevenly scaled nodes, with keys on frames of 30 a second."""
    random = np.random.default_rng(seed)

    def turn():
        numbers = random.normal(size=4)
        return list(numbers / np.linalg.norm(numbers))

    nodes = [{"name": f"os é {i}", "translation": list(random.normal(size=3)), "rotation": turn(),
              "scale": list(random.uniform(0.5, 2, 3))} for i in range(12)]
    for child in range(1, len(nodes)):
        nodes[random.integers(child)].setdefault("children", []).append(child)
    gltf = Gltf(nodes=nodes)
    for node in range(0, len(nodes), 2):
        gltf.animate(node, "rotation", [0, 0.5, 1], [turn() for _ in range(3)])
        gltf.animate(node, "translation", [0, 1], random.normal(size=(6, 3)), "CUBICSPLINE")
        gltf.animate(node, "scale", [0, 0.25], random.uniform(0.5, 2, (2, 3)), "STEP")
    return gltf.write(path)


def random_skel(seed, path, pose):
    random = np.random.default_rng(seed)

    def numbers(values):
        return " ".join(map(str, values))

    def joint(name, depth):
        limits = "".join(f"rot{axis}limit {numbers(random.uniform([-2, 0], [0, 2]))}\n" for axis in "xz")
        children = "".join(joint(f"{name}{i}", depth - 1) for i in range(random.integers(1, 3) if depth else 0))
        return (f"balljoint {name} {{ offset {numbers(random.normal(size=3))} boxmax 0.1 1 0.1\n{limits}"
                f"pose {numbers(pose * random.normal(size=3))}\n{children}}}\n")

    path.write_text(joint("j", 3))
    return path


def convert(source, extension, *flags):
    out = source.with_name("out" + extension)
    return out, marionette("convert", source, out, *flags).stderr


def limits(path):
    return {line.split()[0]: re.findall(r"\[.*?\]", line) for line in marionette("info", path).stdout.splitlines()[3:]}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("extension", SKELETON_FORMATS)
def test_the_tree_names_places_and_motion_come_back(tmp_path, seed, extension):
    source = random_gltf(seed, tmp_path / "in.glb")
    out, warnings = convert(source, extension)
    assert {j["name"]: j["parent"] for j in joints(out)} == {j["name"]: j["parent"] for j in joints(source)}
    assert_same_places(positions(out), positions(source), 1e-9)
    if extension in (".skel", ".xml"):
        assert "holds no motion" in warnings
        return
    assert (warnings == "") == (extension != ".bvh")
    for time in (0, 0.1, 0.7, 1):
        assert_same_places(positions(out, "--time", time), positions(source, "--time", time), 1e-5)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("extension, pose", [(".skel", 1), (".glb", 1), (".xml", 0)])
def test_limits_come_back(tmp_path, seed, extension, pose):
    source = random_skel(seed, tmp_path / "in.skel", pose)
    out, warnings = convert(source, extension)
    assert warnings == ""
    assert limits(out) == limits(source)
    assert_same_places(positions(out, "--set", "j0=9,1,-9"), positions(source, "--set", "j0=9,1,-9"), 1e-9)


@pytest.mark.parametrize("extension", [".bvh", ".xml"])
def test_limits_that_are_lost_are_warned_of(tmp_path, extension):
    assert "limits" in convert(random_skel(0, tmp_path / "in.skel", 1), extension)[1]


@pytest.mark.parametrize("extension", [".xml", ".glb"])
def test_hinges_keep_their_axes_and_ranges(tmp_path, extension):
    (source := tmp_path / "in.xml").write_text(XML)
    flags = ["--set", "arm=3", "--set", "forearm=1"]
    assert_same_places(positions(convert(source, extension)[0], *flags), positions(source, *flags), 1e-12)


def test_a_robot_keeps_its_sliders_and_mimics_in_glb(tmp_path):
    source = ROOT / "assets/robots/arm7.urdf"
    assert "Y is not up" in marionette("convert", source, tmp_path / "out.glb").stderr
    flags = ["--set", "joint4=9", "--set", "left_finger_joint=0.02"]
    assert_same_places(positions(tmp_path / "out.glb", *flags), positions(source, *flags), 1e-12)


@pytest.mark.parametrize("extension", [".bvh", ".gltf"])
def test_mocap_comes_back(tmp_path, extension):
    (source := tmp_path / "in.bvh").write_text(BVH)
    out, warnings = convert(source, extension)
    assert warnings == ""
    assert_same_places(positions(out, "--time", 0.3), positions(source, "--time", 0.3), 1e-6)


def test_weights_come_back_or_are_warned_of(tmp_path):
    source = skinned_gltf().write(tmp_path / "in.glb")
    expected = skinned(source, tmp_path, "--time", 0.5)
    assert skinned(convert(source, ".gltf")[0], tmp_path, "--time", 0.5) == approx(expected, abs=1e-6)
    assert all("skin weights" in convert(source, extension)[1] for extension in (".obj", ".bvh", ".skel", ".xml"))


@pytest.mark.parametrize("extension, name", [(".bvh", "a___<b>"), (".skel", "a___<b>"), (".xml", 'a {"<b>')])
def test_a_name_that_a_format_cannot_spell_is_changed_with_a_warning(tmp_path, extension, name):
    out, warnings = convert(Gltf(nodes=[{"name": 'a {"<b>'}]).write(tmp_path / "in.gltf"), extension)
    assert list(positions(out)) == [name]
    assert ("underscores" in warnings) == ("_" in name)


def test_a_failed_conversion_leaves_the_old_file(tmp_path):
    (source := tmp_path / "in.bvh").write_text(BVH)
    (out := tmp_path / "out.obj").write_text("old")
    assert "no mesh" in marionette("convert", source, out, status=1).stderr
    assert "must end in" in marionette("convert", source, tmp_path / "out.fbx", status=1).stderr
    assert out.read_text() == "old" and sorted(tmp_path.iterdir()) == [source, out]
