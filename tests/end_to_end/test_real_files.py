"""Other people's files, against the independent reader beside them, and Debian's assimp-testmodels."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from model_files import assert_same_places, obj_vertices, positions, size_of, skinned
from program import PROGRAM, SHARED, marionette, needs_shared

DATA = SHARED / "data"
TEST_MODELS = Path("/usr/share/assimp/models")


def files(*patterns):
    return [pytest.param(path, id=path.name) for pattern in patterns for path in sorted(DATA.glob(pattern))] or [None]


def reference(path, *flags):
    output = subprocess.check_output([sys.executable, SHARED / "tools/reference.py", path, *map(str, flags)])
    return json.loads(output)["joints"]


@needs_shared
@pytest.mark.parametrize("path", files("skel/*", "xml/*", "obj/*", "gltf/*.gl*", "gltf/*.vrm", "urdf/**/*.urdf"))
def test_every_file_opens_and_comes_back_from_glb(path, tmp_path):
    marionette("convert", path, tmp_path / "out.glb")
    if path.suffix == ".obj":
        assert np.array_equal(skinned(tmp_path / "out.glb", tmp_path), skinned(path, tmp_path))
    else:
        assert_same_places(positions(tmp_path / "out.glb", "--time", 0.5), positions(path, "--time", 0.5))


@needs_shared
@pytest.mark.parametrize("path", files("bvh/*", "mocap/*", "gltf/*.gl*", "gltf/*.vrm"))
def test_joints_are_where_the_reference_puts_them(path):
    time = 20 * float(path.read_text().split("Time:")[1].split()[0]) if path.suffix == ".bvh" else 0.4
    for flags in ([], ["--time", time]):
        ours, theirs = positions(path, *flags), reference(path, *flags)
        tolerance = 1e-4 * size_of(joint["position"] for joint in theirs)
        for joint in theirs:
            candidates = [ours[joint["name"]]] if joint["name"] else list(ours.values())
            assert np.linalg.norm(np.array(candidates) - joint["position"], axis=1).min() <= tolerance, joint


@needs_shared
@pytest.mark.parametrize("name", ["cesium_man.gltf", "knight.glb", "rigged_simple.gltf", "webxr_right_hand.glb"])
def test_skins_are_where_the_reference_puts_them(name, tmp_path):
    path = DATA / "gltf" / name
    reference(path, "--time", 0.4, "--skinned", tmp_path / "theirs.obj")
    theirs = obj_vertices(tmp_path / "theirs.obj")
    marionette("convert", path, tmp_path / "out.glb")
    for source in (path, tmp_path / "out.glb"):
        assert np.abs(skinned(source, tmp_path, "--time", 0.4)[:len(theirs)] - theirs).max() < 1e-5 * size_of(theirs)


@pytest.mark.skipif(not TEST_MODELS.is_dir(), reason="assimp-testmodels is not installed")
@pytest.mark.parametrize("folder, extension", [("FBX", ".fbx"), ("Collada", ".dae"), ("STL", ".stl"), ("BVH", ".bvh")])
def test_assimps_own_models_open_without_its_helper_nodes(folder, extension):
    paths = [path for path in (TEST_MODELS / folder).rglob("*") if path.suffix.lower() == extension]
    paths = [path for path in paths if path.name != "transparentTest.fbx"]  # Damaged in Debian 12's package.
    results = {path.name: subprocess.run([PROGRAM, "info", path], capture_output=True) for path in paths}
    assert paths and {name: result.stderr for name, result in results.items() if result.returncode} == {}
    assert not any(b"$Assimp" in result.stdout for result in results.values())
