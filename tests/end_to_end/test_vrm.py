"""VRM 0.x and 1.0 are read with the meanings of 1.0, and kept; `.vrma` clips play."""

import json

import numpy as np
import pytest

from avatar_files import META, TALL, TOON, TRIANGLE, WIDE, as_document, converted, vrm_0, vrm_1, vrma
from model_files import SKEL, positions, skinned
from program import marionette
from sandbox import HEAD, play


def read(gltf, folder, through=None):
    path = gltf.write(folder / "t.glb")
    if through:
        marionette("convert", path, path := folder / through)
    return as_document(path)


def by_name(items):
    return {item["name"]: item for item in items}


@pytest.mark.parametrize("through", [None, "out.glb", "out.marionette"])
def test_vrm_1(tmp_path, through):
    gltf = vrm_1()
    document = read(gltf, tmp_path, through)
    name = {bone: f"n{node}" for bone, node in gltf.humanoid.items()}
    assert document["humanoid"] == name and json.loads(document["vrm"].pop("meta")) == META
    assert document["vrm"] == {
        "expressions": [
            {"name": "happy", "binary": False, "binds": [{"morph": 0, "weight": 0.5}, {"morph": 1, "weight": 0.25}]},
            {"name": "wink", "binary": True, "binds": [{"morph": 0, "weight": 1}]}],
        "colliders": [{"joint": "strand", "offset": [0, 0, 0], "radius": 0},
                      {"joint": name["head"], "offset": [0, 0, 1], "radius": 0.25, "tail": [0, 1, 0]}],
        "springs": [{"name": "plait", "colliders": [1], "centre": name["hips"], "joints": [
            {"joint": "hair", "tail": [0, -0.25, 0.125], "stiffness": 2, "drag": 0.25, "gravity": [0, -3, 0],
             "hit_radius": 0.125}]}],
        "constraints": [{"kind": "aim", "joint": "sleeve", "source": name["leftLowerArm"], "axis": [0, -1, 0],
                         "weight": 0.5}]}
    assert [mesh.get("first_person") for mesh in document["meshes"]] == ["third_person_only"] * 2 + [None]
    assert [morph["name"] for morph in document["morphs"]] == ["wide", "tall"]
    assert document["meshes"][0]["material"]["mtoon"].items() >= {
        "shade_colour": [0.5, 0.25, 0], "shade_map": {"texture": 0}, "shading_shift": -0.25,
        "shading_shift_map": {"texture": 1}, "shading_shift_scale": 0.5, "shading_toony": 0.75,
        "matcap_map": {"texture": 2}, "outline": "screen", "outline_width": 0.125, "v_scroll": 2, "writes_depth": True,
        "queue_offset": 3, "gi_equalisation": 0.9, "rim_fresnel_power": 5}.items()


def test_vrm_1_is_written_as_its_extensions(tmp_path):
    source = vrm_1()
    assert marionette("convert", source.write(tmp_path / "t.glb"), tmp_path / "out.gltf").stderr == ""
    out = json.loads((tmp_path / "out.gltf").read_text())
    assert set(out["extensionsUsed"]) == set(source.document["extensionsUsed"])
    assert out["extensions"]["VRMC_vrm"]["meta"] == META
    (bind,) = out["extensions"]["VRMC_vrm"]["expressions"]["custom"]["wink"]["morphTargetBinds"]
    assert out["meshes"][out["nodes"][bind["node"]]["mesh"]]["extras"]["targetNames"][bind["index"]] == "wide"
    toon = out["materials"][0]["extensions"]["VRMC_materials_mtoon"]
    assert all(toon[name] == value for name, value in TOON.items() if "Texture" not in name)


@pytest.mark.parametrize("through", [None, "out.glb"])
def test_vrm_0_gets_the_meanings_of_1(tmp_path, through):
    document = read(vrm_0(), tmp_path, through)
    vrm = document["vrm"]
    assert len(document["joints"]) == 15 + 3 and len(document["humanoid"]) == 15
    assert vrm["expressions"] == [{"name": "blinkLeft", "binary": False, "binds": [{"morph": 1, "weight": 0.25}]},
                                  {"name": "Smirk", "binary": True, "binds": []}]
    assert vrm["colliders"] == [{"joint": "n2", "offset": [1, 2, -3], "radius": 0.25}]
    swinging = {joint.pop("joint"): joint for spring in vrm["springs"] for joint in spring["joints"]}
    assert {name: joint.pop("tail") for name, joint in swinging.items()} == {
        "hair": [0, -0.25, 0], "lock": [0, -0.07, 0], "strand": [0.07, 0, 0]}
    assert list(swinging.values()) == [{"stiffness": 2, "drag": 0.25, "gravity": [0, 0, -2], "hit_radius": 0}] * 3
    assert json.loads(vrm["meta"]).items() >= {
        "name": "Doll", "authors": ["A"], "avatarPermission": "everyone", "commercialUsage": "personalNonProfit",
        "modification": "prohibited", "otherLicenseUrl": "https://creativecommons.org/licenses/by-nd/4.0/"}.items()

    skin, eyes, _ = document["meshes"]
    assert skin["first_person"] == "third_person_only"
    assert skin["colour"] == pytest.approx([((0.5 + 0.055) / 1.055) ** 2.4, 1, 0], abs=1e-5)
    # Unity tiles with V upward: v' = 1 - (0.5 * (1 - v) + 0.125).
    assert skin["uvs"] == [0.25, 0.375, 2.25, 0.375, 0.25, 0.875] and "second_uvs" not in skin
    assert skin["material"].items() >= {"alpha": 0.5, "alpha_mode": "blend", "double_sided": True,
                                        "normal_map": {"texture": 1}}.items()
    # 0.x ramps from N.L = -0.5 to 0.25, and 1.0 from -1 + toony - shift to 1 - toony - shift.
    assert skin["material"]["mtoon"].items() >= {"shading_toony": 0.625, "shading_shift": 0.125, "outline": "world",
                                                 "outline_width": 0.005, "v_scroll": -0.5}.items()
    assert eyes["material"].items() >= {"unlit": True, "alpha_mode": "mask", "alpha_cutoff": 0.75}.items()


def test_vrm_0_keeps_the_order_of_its_render_queue(tmp_path):
    properties = (gltf := vrm_0()).document["extensions"]["VRM"]["materialProperties"]
    properties[1] = properties[0] | {"renderQueue": 2950}
    skin, eyes, _ = read(gltf, tmp_path)["meshes"]
    assert [mesh["material"]["mtoon"]["queue_offset"] for mesh in (eyes, skin)] == [-1, 0]


def test_a_figure_that_faces_backward_is_not_turned_or_called_vrm_1(tmp_path):
    warnings = marionette("convert", path := vrm_0().write(tmp_path / "t.vrm"), tmp_path / "out.gltf").stderr
    assert "no VRM 1.0, since it faces -Z" in warnings and "thumbnail" not in warnings
    assert "VRMC_vrm" not in json.loads((tmp_path / "out.gltf").read_text())["extensions"]
    assert marionette("pose", tmp_path / "out.gltf").stdout == marionette("pose", path).stdout


@pytest.mark.parametrize("extension", [".bvh", ".skel", ".xml", ".obj"])
def test_other_formats_name_what_they_lose(tmp_path, extension):
    warnings = marionette("convert", vrm_1().write(tmp_path / "t.vrm"), tmp_path / f"out{extension}").stderr
    assert "morph targets, expressions, spring bones, node constraints, first-person rules, authors" in warnings


def test_info_lists_it_all(tmp_path):
    info = marionette("info", vrm_1().write(tmp_path / "t.vrm")).stdout
    for line in ("VRM: Doll, by A, B", "happy  wide * 0.5  tall * 0.25", "plait  1 colliders  swings hair",
                 "capsule radius 0.25  on n2", "sleeve  aim  source n4  weight 0.5", "face  third_person_only"):
        assert line in info.splitlines()


def springs(gltf):
    return gltf.document["extensions"]["VRMC_springBone"]


def happy(gltf):
    return gltf.document["extensions"]["VRMC_vrm"]["expressions"]["preset"]["happy"]


@pytest.mark.parametrize("spoil, warning, kind, left", [
    (lambda g: springs(g)["springs"][0]["joints"][1].update(node=0), "joints[1].node must hang from", "springs", 0),
    (lambda g: springs(g)["springs"][0].update(colliderGroups=[2]), "colliderGroups[0] must be", "springs", 0),
    (lambda g: springs(g)["colliders"][0].update(node=99), "colliders[0].node must be", "colliders", 1),
    (lambda g: happy(g)["morphTargetBinds"][0].update(index=2), "morphTargetBinds[0].index must be", "expressions", 2),
    (lambda g: happy(g).update(materialColorBinds=[{}]), "do to colours and textures is left out", "expressions", 2),
    (lambda g: g.document["nodes"][-1]["extensions"]["VRMC_node_constraint"]["constraint"]["aim"].update(aimAxis="Up"),
     '"Up" is no aimAxis', "constraints", 0)])
def test_a_fault_leaves_out_only_its_own_piece(tmp_path, spoil, warning, kind, left):
    spoil(gltf := vrm_1())
    vrm = as_document(gltf.write(tmp_path / "t.glb"), warning)["vrm"]
    whole = {"expressions": 2, "colliders": 2, "springs": 1, "constraints": 1}
    assert {each: len(vrm[each]) for each in whole} == whole | {kind: left}


@pytest.mark.parametrize("through", [None, "out.glb"])
def test_a_vrma_clip_has_its_bones_and_expressions(tmp_path, through):
    path = converted(vrma().write(tmp_path / "wave.vrma"), through)
    document = as_document(path)
    assert len(document["joints"]) == len(document["humanoid"]) == 15
    assert {document["morphs"][track["morph"]]["name"]: track["values"] for track in document["clips"][0]["morphs"]
            } == dict.fromkeys(["happy", "wink", "sneeze"], [0, 1])


def test_retarget_plays_a_vrma_clip_with_its_expressions(tmp_path):
    avatar, out = vrm_1(), tmp_path / "out.glb"
    warnings = marionette("retarget", vrma().write(tmp_path / "wave.vrma"), avatar.write(tmp_path / "t.vrm"), "-o", out,
                          "--fps", 20).stderr
    assert "sneeze" in warnings and "happy" not in warnings
    shoulder, hand = (positions(out, "--time", 1)[f"n{avatar.bones[bone]}"] for bone in ("leftUpperArm", "leftHand"))
    assert hand - shoulder == pytest.approx([0, 0.53, 0], abs=0.06)
    for time, wink in ((0.25, 0), (0.75, 1)):
        corners = skinned(out, tmp_path, "--time", time)[:3]
        expected = TRIANGLE + (0.5 * time + wink) * WIDE + 0.25 * time * TALL
        assert np.linalg.norm(corners - corners[0], axis=1) == pytest.approx(np.linalg.norm(expected, axis=1), abs=1e-4)


def test_a_vrma_clip_is_a_take(tmp_path):
    last = json.loads(marionette("body", vrma().write(tmp_path / "wave.vrma")).stdout.splitlines()[-1])["joints"]
    assert last["leftHand"]["position"][1] - last["rightHand"]["position"][1] == pytest.approx(0.53, abs=0.06)


@pytest.mark.parametrize("make", [vrm_0, vrm_1])
def test_an_opened_figure_faces_the_user(tmp_path, make):
    line = play(tmp_path, [{"t": 0, "head": HEAD}, {"t": 0.02}], make().write(tmp_path / "t.vrm"))[-1]
    *_, left_foot, right_foot = (target["position"] for target in line["targets"])
    assert left_foot[0] > right_foot[0]


@pytest.mark.parametrize("command", ["convert", "retarget", "rig", "pose", "info"])
def test_whatever_saves_an_avatar_names_what_no_model_holds(tmp_path, command):
    vrm = (gltf := vrm_1()).document["extensions"]["VRMC_vrm"]
    vrm["lookAt"] = {"type": "bone"}
    vrm["meta"]["thumbnailImage"] = 0
    vrm["expressions"]["preset"]["happy"]["overrideBlink"] = "block"
    path, out = gltf.write(tmp_path / "t.glb"), tmp_path / "out.glb"
    arguments = {"convert": [path, out], "retarget": [vrma().write(tmp_path / "t.vrma"), path, "-o", out],
                 "rig": [path, path, "-o", out], "pose": [path, "--skinned", out], "info": [path]}
    warnings = marionette(command, *arguments[command]).stderr
    assert [warnings.count(word) for word in ("lookAt", "thumbnail", "overrides")] == [int(command != "info")] * 3
    assert "spring" not in warnings


def test_only_what_a_vrm_has_is_said_to_be_lost(tmp_path):
    (gltf := vrm_1()).document["extensions"]["VRMC_vrm"]["expressions"]["preset"]["happy"]["overrideBlink"] = "none"
    as_document(gltf.write(tmp_path / "t.vrm"))
    vrm = (gltf := vrm_0()).document["extensions"]["VRM"]
    vrm["meta"]["texture"] = -1
    vrm["firstPerson"]["lookAtTypeName"] = "Bone"
    as_document(gltf.write(tmp_path / "t.vrm"), "left out: eye gaze (lookAt)\n")
    vrm["meta"]["texture"] = 0
    as_document(gltf.write(tmp_path / "t.vrm"), "thumbnail")


def test_rig_names_what_stays_with_the_old_skeleton(tmp_path):
    (skeleton := tmp_path / "t.skel").write_text(SKEL)
    warnings = marionette("rig", vrm_1().write(tmp_path / "t.vrm"), skeleton, "-o", tmp_path / "out.marionette").stderr
    assert "t.vrm: these are left out: colliders, node constraints, spring bones" in warnings
