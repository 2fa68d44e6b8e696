"""Morph targets are read, applied before skinning, and kept."""

import json
from pathlib import Path

import numpy as np
import pytest

from avatar_files import TALL, TRIANGLE, WIDE, animate_weights, as_document, converted, morphing
from model_files import SKEL, skinned
from program import marionette

SAMPLE = Path(__file__).with_name("document_version_2.marionette")
QUARTER_TURN = np.array([[0, -1, 0], [1, 0, 0], [0, 0, 1]])


def face(wide, tall):
    return pytest.approx((TRIANGLE + wide * WIDE + tall * TALL) @ QUARTER_TURN.T, abs=1e-5)


@pytest.mark.parametrize("through", [None, "out.glb", "out.marionette"])
@pytest.mark.parametrize("is_skinned", [True, False])
def test_targets_are_added_before_the_joints_move_the_mesh(tmp_path, is_skinned, through):
    path = converted(morphing(is_skinned).write(tmp_path / "t.glb"), through)
    assert skinned(path, tmp_path) == face(0.5, 0)
    assert skinned(path, tmp_path, "--time", 0.75) == face(0.75, 0.375)
    info = marionette("info", path).stdout
    assert "0  move  0 to 1 s" in info and "wide  moves 1 of face  weight 0.5  animated\ntall  moves 1" in info


def test_a_node_has_its_own_weights_and_transform(tmp_path):
    gltf = morphing(skinned=False)
    del gltf.document["meshes"][0]["primitives"][0]["attributes"]["NORMAL"]
    gltf.document["nodes"].append({"mesh": 0, "weights": [0, 1], "scale": [1, 3, 1]})
    gltf.document["scenes"][0]["nodes"].append(2)
    vertices = skinned(gltf.write(tmp_path / "t.glb"), tmp_path)
    assert vertices[:3] == face(0.5, 0) and vertices[3:] == pytest.approx((TRIANGLE + TALL) * [1, 3, 1])


@pytest.mark.parametrize("through", [None, "out.glb"])
@pytest.mark.parametrize("interpolation, keys, wide", [
    ("STEP", [[0.25, 0], [1, 0]], 0.25),
    # Halfway, Hermite's weights are 1/2, 1/8, 1/2 and -1/8, and slopes count for the whole interval of 2 s.
    ("CUBICSPLINE", [[9, 0], [0, 0], [1, 0], [-1, 0], [1, 0], [9, 0]], 0.5 + 2 / 8 + 2 / 8)])
def test_weights_are_interpolated(tmp_path, interpolation, keys, wide, through):
    del (gltf := morphing()).document["animations"]
    animate_weights(gltf, 1, [0, 2], keys, interpolation)
    path = converted(gltf.write(tmp_path / "t.glb"), through)
    assert skinned(path, tmp_path, "--time", 1) == face(wide, 0)


def test_tracks_with_their_own_times_share_a_channel(tmp_path):
    document = as_document(morphing().write(tmp_path / "t.glb"))
    document["clips"][0]["morphs"][1] |= {"times": [0, 0.25, 1], "values": [0, 1, 0]}
    (tmp_path / "t.marionette").write_text(json.dumps(document))
    assert marionette("convert", tmp_path / "t.marionette", tmp_path / "out.glb").stderr == ""
    assert skinned(tmp_path / "out.glb", tmp_path, "--time", 0.625) == face(0.625, 0.5)


def test_a_face_that_is_bound_anew_keeps_its_targets(tmp_path):
    (tmp_path / "t.skel").write_text(SKEL)
    marionette("rig", morphing().write(tmp_path / "t.glb"), tmp_path / "t.skel", "-o", tmp_path / "rigged.marionette")
    document = json.loads((tmp_path / "rigged.marionette").read_text())
    document["morphs"][1]["weight"] = 1
    (tmp_path / "rigged.marionette").write_text(json.dumps(document))
    assert skinned(tmp_path / "rigged.marionette", tmp_path) == face(0.5, 1)


@pytest.mark.parametrize("extension", [".bvh", ".skel", ".xml", ".obj"])
def test_other_formats_say_that_they_lose_them(tmp_path, extension):
    warnings = marionette("convert", morphing().write(tmp_path / "t.glb"), tmp_path / f"out{extension}").stderr
    assert "morph targets, morph tracks" in warnings


@pytest.mark.parametrize("spoil, cause", [
    (lambda g: g.document["meshes"][0]["primitives"][0]["targets"][0].update(POSITION=g.accessor([[0, 0, 1]] * 4)),
     "meshes[0]: a morph target's POSITION has 4 elements"),
    (lambda g: g.document["meshes"][0]["primitives"][0]["targets"][0].update(NORMAL=99), "there is no accessor 99"),
    (lambda g: animate_weights(g, 1, [0, 1], [0, 0, 1]), "animations[0]: a clip has 2 key times")])
def test_a_faulty_target_is_named(tmp_path, spoil, cause):
    spoil(gltf := morphing())
    assert cause in marionette("info", gltf.write(tmp_path / "t.glb"), status=1).stderr


def test_a_version_2_document_plays_its_morph_past_its_last_key(tmp_path):
    assert "grin  0 to 2 s" in marionette("info", SAMPLE).stdout
    assert skinned(SAMPLE, tmp_path, "--time", 1).tolist() == [[0, 1, 0], [3, 1, 0], [0, 2, 4]]


@pytest.mark.parametrize("old, new, cause", [
    ('"morph": 0, "vertices"', '"morph": 1, "vertices"', "targets[0].morph"),
    ('"vertices": [1,2]', '"vertices": [1,3]', "targets[0].vertices"),
    ('"vertices": [1,2]', '"vertices": [2,1]', "targets[0].vertices must be in ascending order"),
    ("[4,0,0, 0,0,8]", "[4,0,0]", "targets[0].positions"),
    ("[0,0,0, 0,-1,0]", "[0,0,0]", "targets[0].normals"),
    ("1,1,1,1, 1,0,0,1]", "1,0,0,1]", "meshes[0].colours"),
    ('"tangents": [1,0,0,1, ', '"tangents": [', "meshes[0].tangents"),
    ('"second_uvs": [0,0, 2,0, 0,2], ', "", "material has a map that follows"),
    ('"texture": 0', '"texture": 1', "normal_map.texture"),
    ('"alpha_mode": "blend"', '"alpha_mode": "glass"', "alpha_mode must be one of"),
    ('"outline_width"', '"outline_widht"', 'did you mean "outline_width"'),
    ('"queue_offset": -2', '"queue_offset": -20', "queue_offset"),
    ('"morph": 0, "interpolation"', '"morph": 1, "interpolation"', "clips[0].morphs[0].morph"),
    ('"values": [0, 1]', '"values": [0]', "clips[0].morphs[0].values"),
    ('"morph": 0, "weight"', '"morph": 1, "weight"', "binds[0].morph"),
    ('"colliders": [0]', '"colliders": [1]', "springs[0].colliders[0]"),
    ('"tail": [0, -0.1, 0]', '"tail": [0, 0, 0]', "tail has no length"),
    ('"source": "head"', '"source": "foot"', 'constraints[0].source names "foot"'),
    ('"axis": [0, 1, 0]', '"axis": [0, 1, 1]', "constraints[0].axis")])
def test_a_faulty_version_2_document_is_refused_by_name(tmp_path, old, new, cause):
    (tmp_path / "bad.marionette").write_text(SAMPLE.read_text().replace(old, new))
    assert cause in marionette("info", tmp_path / "bad.marionette", status=1).stderr


@pytest.mark.parametrize("attribute, rows, kind", [("TEXCOORD_0", [[1, 0]] * 3, "texture coordinates"),
                                                   ("COLOR_0", [[1, 0, 0]] * 3, "vertex colours")])
def test_targets_that_change_other_attributes_are_told(tmp_path, attribute, rows, kind):
    [primitive] = (gltf := morphing()).document["meshes"][0]["primitives"]
    primitive["attributes"][attribute] = primitive["targets"][0][attribute] = gltf.accessor(rows)
    assert f"left out: morphs of {kind}\n" in marionette("info", gltf.write(tmp_path / "t.glb")).stderr
