"""Blender as a second reader of what we read, and a reader of what we write. scripts/check-blender runs it."""

import json
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

from avatar_files import morphing, painted
from model_files import assert_same_places, joints, positions, size_of, skinned
from program import SHARED, marionette, needs_shared
from skel_files import rotation

DATA = SHARED / "data"
TEST_MODELS = Path("/usr/share/assimp/models")
BLENDER_FROM_Y_UP = rotation(np.pi / 2, 0, 0)


def blender(folder, path, times, **more):
    job = {"read": str(path), "times": times, "answer": str(folder / "answer.json"), **more}
    (folder / "job.json").write_text(json.dumps(job))
    subprocess.run(["blender", "-b", "--python-exit-code", "1", "-P", Path(__file__).with_name("inside_blender.py"),
                    "--", folder / "job.json"], check=True)
    return json.loads((folder / "answer.json").read_text())


def blender_from_file(path):
    facts = marionette("info", path).stdout.splitlines()[1]
    unit = re.search(r"the unit is (\S+) m", facts)
    return (np.eye(3) if "Z is up" in facts else BLENDER_FROM_Y_UP) * (float(unit[1]) if unit else 1)


def check(folder, path, time, answer, ours=None):
    """Blender's bones, and some hundreds of its vertices, against what we make of `ours` (by default `path`)."""
    ours, turn = ours or path, blender_from_file(ours or path)
    assert answer["bones"] or answer["vertices"]
    if answer["bones"]:
        assert_same_places({name: turn @ at for name, at in positions(ours, "--time", time).items()}, answer["bones"])
    if theirs := answer["vertices"]:
        vertices = skinned(ours, folder, "--time", time) @ turn.T
        gaps = [np.linalg.norm(vertices - vertex, axis=1).min() for vertex in theirs[::len(theirs) // 300 + 1]]
        assert max(gaps) < 1e-3 * size_of(theirs)


@needs_shared
def test_step_linear_and_cubic_clips(tmp_path):
    path = DATA / "gltf/interpolation_test.gltf"
    document = json.loads(path.read_text())
    # Blender plays only the first clip, so all go into it.
    channels, samplers = [], []
    for clip in document["animations"]:
        channels += [{**channel, "sampler": channel["sampler"] + len(samplers)} for channel in clip["channels"]]
        samplers += clip["samplers"]
    document["animations"] = [{"channels": channels, "samplers": samplers}]
    del document["images"], document["textures"], document["materials"]
    for mesh in document["meshes"]:
        mesh["primitives"][0].pop("material", None)
    (tmp_path / "interpolation_test.bin").write_bytes(path.with_suffix(".bin").read_bytes())
    (merged := tmp_path / "merged.gltf").write_text(json.dumps(document))
    times = [0.1, 0.3, 0.6, 1.1]
    for time, answer in zip(times, blender(tmp_path, merged, times)):
        theirs = {name: np.array(matrix)[:3, 3] for name, matrix in answer["objects"].items()}
        ours = {joint["name"]: BLENDER_FROM_Y_UP @ joint["position"] for joint in joints(merged, "--time", time)}
        assert_same_places(ours, {name: at for name, at in theirs.items() if name in ours})


@pytest.mark.parametrize("is_skinned", [True, False])
@pytest.mark.parametrize("is_ours", [False, True])
def test_morphed_vertices(tmp_path, is_skinned, is_ours):
    source = path = morphing(is_skinned).write(tmp_path / "face.glb")
    if is_ours:
        marionette("convert", source, path := tmp_path / "ours.glb")
    times = [0.25, 1]
    for time, answer in zip(times, blender(tmp_path, path, times)):
        check(tmp_path, source, time, {"bones": {}, "vertices": answer["vertices"]})


def test_blend_shapes_in_blenders_fbx(tmp_path):
    blender(tmp_path, morphing().write(tmp_path / "face.glb"), [], rate=30, export=[str(out := tmp_path / "out.fbx")])
    assert "\nwide  moves 1 of" in marionette("info", out).stdout
    check(tmp_path, out, 0.5, {"bones": {}, "vertices": blender(tmp_path, out, [0.5], rate=30)[0]["vertices"]})


def test_opacity_and_normal_maps_in_blenders_fbx(tmp_path):
    glass = painted({"name": "glass", "alphaMode": "BLEND", "normalTexture": {"index": 0},
                     "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.25]}})
    blender(tmp_path, glass.write(tmp_path / "glass.glb"), [], export=[str(tmp_path / "out.fbx")])
    marionette("convert", tmp_path / "out.fbx", tmp_path / "out.gltf")
    (material,) = json.loads((tmp_path / "out.gltf").read_text())["materials"]
    assert material["alphaMode"] == "BLEND" and material["pbrMetallicRoughness"]["baseColorFactor"][3] == 0.25
    assert "normalTexture" in material


def exported_knight(folder, extension):
    """The file that Blender exports, and what Blender reads in it half a second on."""
    marionette("convert", DATA / "gltf/knight.glb", folder / "one_clip.glb", "--clip", 0)
    out = folder / f"out{extension}"
    blender(folder, folder / "one_clip.glb", [], rate=30, export=[str(out)])
    return out, blender(folder, out, [0.5], rate=30)[0]


@needs_shared
def test_blenders_fbx(tmp_path):
    out, answer = exported_knight(tmp_path, ".fbx")
    check(tmp_path, out, 0.5, answer)


@needs_shared
def test_blenders_collada(tmp_path):
    out, answer = exported_knight(tmp_path, ".dae")
    # Blender reads the props that hang from bones back as more bones, and misplaces them.
    bones = positions(tmp_path / "one_clip.glb")
    check(tmp_path, out, 0.5, {"bones": {name: at for name, at in answer["bones"].items() if name in bones},
                               "vertices": []})


@pytest.mark.parametrize("name", ["FBX/huesitos.fbx", "FBX/animation_with_skeleton.fbx"])
def test_assimps_skinned_models(tmp_path, name):
    check(tmp_path, TEST_MODELS / name, 0.5, blender(tmp_path, TEST_MODELS / name, [0.5])[0])


@needs_shared
@pytest.mark.parametrize("name, extension", [
    ("mocap/07_01.bvh", ".glb"), ("mocap/07_01.bvh", ".bvh"), ("gltf/knight.glb", ".bvh"), ("gltf/knight.glb", ".obj"),
    ("skel/wasp_walk.anim", ".gltf"), ("gltf/knight.glb", ".glb")])
def test_what_we_export_has_the_same_pose_in_blender(tmp_path, name, extension):
    out = tmp_path / f"out{extension}"
    marionette("convert", DATA / name, out, "--clip", 0)
    check(tmp_path, out, 0.5, blender(tmp_path, out, [0.5])[0], ours=out if extension == ".obj" else DATA / name)


@needs_shared
def test_what_we_rig_bends_the_same_in_blender(tmp_path):
    marionette("rig", DATA / "obj/cesium_man.obj", DATA / "gltf/cesium_man.gltf", "-o", tmp_path / "man.glb")
    check(tmp_path, tmp_path / "man.glb", 0.5, blender(tmp_path, tmp_path / "man.glb", [0.5])[0])
    marionette("rig", DATA / "obj/hand.obj", DATA / "obj/hand.skel", "-o", tmp_path / "hand.glb")
    bend = ["index-finger-phalanx-proximal", [0, 0, -1.2]]
    theirs = blender(tmp_path, tmp_path / "hand.glb", [0], bend=bend)[0]["vertices"]
    ours = skinned(tmp_path / "hand.glb", tmp_path, "--set", f"{bend[0]}=0,0,-1.2") @ BLENDER_FROM_Y_UP.T
    assert max(np.linalg.norm(ours - vertex, axis=1).min() for vertex in theirs) < 1e-3 * size_of(ours)


@needs_shared
@pytest.mark.parametrize("avatar", ["godette.vrm", "mesh2motion_female.glb"])
@pytest.mark.parametrize("extension", [".glb", ".bvh"])
def test_what_we_retarget_plays_the_same_in_blender(tmp_path, avatar, extension):
    out = tmp_path / f"out{extension}"
    marionette("retarget", DATA / "mocap/02_07.bvh", DATA / "avatars" / avatar, "-o", out, "--fps", 24)
    for time, answer in zip([0.5, 3], blender(tmp_path, out, [0.5, 3])):
        check(tmp_path, out, time, answer)
