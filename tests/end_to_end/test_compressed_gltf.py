"""Geometry that gltfpack and draco_encoder compressed reads as it was."""

import json
import shutil
import subprocess

import numpy as np
import pytest

from avatar_files import as_document, morphing
from greedy_files import draco_gltf
from model_files import arm_with_two_clips, skinned
from program import marionette


def run_tool(name, *arguments):
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    subprocess.run([name, *map(str, arguments)], check=True, capture_output=True)


def assert_same_points(ours, theirs, tolerance):
    assert len(ours) == len(theirs)
    assert max(np.linalg.norm(ours - point, axis=1).min() for point in theirs) < tolerance


@pytest.mark.parametrize("flags", [[], ["-c"], ["-cc"], ["-cf"]], ids=str)
@pytest.mark.parametrize("name", ["packed.glb", "packed.gltf"])
@pytest.mark.parametrize("build", [arm_with_two_clips, morphing])
def test_meshopt_and_quantisation(tmp_path, build, name, flags):
    (gltf := build()).animate(0, "translation", [0, 1], [[0, 0, 0], [0.3, 0, 1]])
    gltf.document["scenes"] = [{"nodes": [0, len(gltf.document["nodes"]) - 1]}]
    plain = gltf.write(tmp_path / "plain.gltf")
    run_tool("gltfpack", "-i", plain, "-o", tmp_path / name, *flags)
    if flags == ["-cc"]:
        for name_of_filter in (b"EXPONENTIAL", b"OCTAHEDRAL" if build is morphing else b"QUATERNION"):
            assert name_of_filter in (tmp_path / name).read_bytes()
    for fallback in tmp_path.glob("*.fallback.bin"):
        fallback.unlink()
    assert_same_points(skinned(tmp_path / name, tmp_path, "--time", 0.5), skinned(plain, tmp_path, "--time", 0.5), 5e-3)
    if build is morphing:
        assert as_document(tmp_path / name)["meshes"][0]["normals"] == pytest.approx([0, 0, 1] * 3, abs=0.02)


@pytest.fixture
def packed(tmp_path):
    run_tool("gltfpack", "-i", morphing().write(tmp_path / "plain.glb"), "-o", tmp_path / "packed.gltf", "-cc")
    return tmp_path / "packed.gltf"


def test_the_khronos_name_of_meshopt(packed, tmp_path):
    expected = skinned(packed, tmp_path)
    packed.write_text(packed.read_text().replace("EXT_meshopt", "KHR_meshopt"))
    assert (skinned(packed, tmp_path) == expected).all()


@pytest.mark.parametrize("change, cause", [
    ({"byteStride": 6}, "byteStride or count"), ({"byteLength": 10 ** 6}, "past the end"),
    ({"filter": "COLOR"}, '"COLOR", which this build cannot decode'), ({"mode": "LINES"}, '"LINES" is no mode'),
    ({"byteLength": 3}, "damaged"), ({"count": 2 ** 31 - 1}, "memory budget")])
def test_faulty_meshopt_data_is_named(packed, change, cause):
    document = json.loads(packed.read_text())
    document["bufferViews"][0]["extensions"]["EXT_meshopt_compression"] |= change
    packed.write_text(json.dumps(document))
    assert cause in marionette("info", packed, status=1).stderr


@pytest.fixture
def draco(tmp_path):
    """A square from (0, 0) to (2, 1), whose texture coordinates are half of its X and Y."""
    (tmp_path / "t.obj").write_text("v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 0.5\nvt 0 0.5\n"
                                    "f 1/1 2/2 3/3\nf 1/1 3/3 4/4\n")
    run_tool("draco_encoder", "-i", tmp_path / "t.obj", "-o", tmp_path / "t.drc")
    return (tmp_path / "t.drc").read_bytes()


@pytest.mark.parametrize("name", ["t.glb", "t.gltf"])
def test_draco(tmp_path, draco, name):
    mesh = as_document(draco_gltf(draco, POSITION=0, TEXCOORD_0=1).write(tmp_path / name))["meshes"][0]
    corners = np.reshape(mesh["positions"], (-1, 3))
    assert_same_points(corners, [[0, 0, 0], [2, 0, 0], [2, 1, 0], [0, 1, 0]], 2e-3)
    assert np.reshape(mesh["uvs"], (-1, 2)) == pytest.approx(corners[:, :2] / 2, abs=2e-3)
    assert len(mesh["triangles"]) == 6 and mesh["normals"] == pytest.approx([0, 0, 1] * 4)


def test_faulty_draco_data_is_named(tmp_path, draco):
    for gltf in (draco_gltf(draco[:30], POSITION=0), draco_gltf(draco, POSITION=5)):
        assert "meshes[0]: its Draco data is damaged" in marionette("info", gltf.write(tmp_path / "t.glb"),
                                                                    status=1).stderr
