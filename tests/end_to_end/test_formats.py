"""Each reader, on files whose answers follow from geometry or the format's specification."""

import io
import json

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from model_files import BVH, FBX, OBJ, SKEL, SKIN, XML, Gltf, anim, joints, positions, skinned, skinned_gltf
from program import marionette
from skel_files import solve

QUARTER = np.pi / 2
HALF = np.sqrt(0.5)
RAMP = "keys 2 { 0 0 linear linear 1 2 linear linear }"
TEXTS = {"t.bvh": BVH, "t.skel": SKEL, "t.skin": SKIN, "t.anim": anim(RAMP), "t.xml": XML, "t.obj": OBJ}


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        if name.lower().endswith((".skin", ".anim")):
            (tmp_path / "t.skel").write_text(SKEL)
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name
    return save


def test_bvh_turns_multiply_in_the_order_listed_and_positions_replace_offsets(saved):
    path = saved("t.bvh", BVH)
    assert positions(path)["upper arm_end"] == approx([3, 3, 3])
    moved = positions(path, "--time", 0.5)  # Rz Rx takes Y to Z, and the arm's own Rz takes X to Y.
    assert moved["upper arm"] == approx([10, 0, 3], abs=1e-6)
    assert moved["upper arm_end"] == approx([10, 0, 5], abs=1e-6)
    assert positions(path, "--time", 0.25)["hips"] == approx([5, 0, 0])
    assert positions(path, "--time", 0.5, "--set", "upper arm=0,0,0")["upper arm_end"] == approx([10, 2, 3], abs=1e-6)


@pytest.mark.parametrize("text, rows", [(BVH.replace("Frames: 2", "Frames: 1000000000"), 2),
                                        (BVH.replace("Frames: 2", "Frames: 1"), 2), (BVH[:-9], 1)])
def test_a_bvh_with_the_wrong_frame_count_keeps_its_whole_rows_and_warns(saved, text, rows):
    result = marionette("info", saved("t.bvh", text))
    assert f"{rows} frames" in result.stdout
    assert "t.bvh:17: Frames says" in result.stderr


@pytest.mark.parametrize("channel, expected", [
    ("keys 2 { 0 0 flat flat 1 1 flat flat }", {0.25: 0.15625, -1: 0, 2: 1}),
    ("keys 2 { 0 0 0 1 2 0 -1 0 }", {1: 0.5}),
    ("keys 3 { 0 0 smooth smooth 1 2 smooth smooth 2 2 flat flat }", {0.5: 1.125, 1.5: 2.125}),
    ("keys 3 { 0 0 linear linear 1 2 linear linear 2 1 linear linear }", {0.25: 0.5, 1.25: 1.75}),
    ("extrapolate cycle bounce keys 1 { 1 7 smooth linear }", {0: 7, 2: 7}),
    ("extrapolate linear linear " + RAMP, {-1: -2, 3: 6}),
    ("extrapolate cycle cycle " + RAMP, {-0.25: 1.5, 2.25: 0.5}),
    ("extrapolate cycle_offset cycle_offset " + RAMP, {-0.25: -0.5, 2.25: 4.5}),
    ("extrapolate bounce bounce " + RAMP, {-0.25: 0.5, 1.25: 1.5, 2.25: 0.5}),
])
def test_anim_tangents_and_extrapolation(saved, channel, expected):
    path = saved("t_walk.anim", anim(channel))
    assert {time: positions(path, f"--time={time}")["a"][0] for time in expected} == approx(expected)


def test_a_skin_is_bound_by_the_inverse_of_its_matrices(saved, tmp_path):
    vertices = skinned(saved("t.skin", SKIN), tmp_path, "--set", f"b=0,0,{QUARTER}")
    assert vertices == approx(np.array([[0, 5, 0], [1, 6, 0], [1, 6, 0]]), abs=1e-6)


def test_a_skel_finds_its_own_skin_and_clips_and_a_flag_settles_doubt(saved):
    saved("t.skin", SKIN), saved("t_walk.anim", anim(RAMP)), saved("tall.skel", SKEL)
    stray = saved("run.anim", anim(RAMP))
    info = marionette("info", stray.with_name("t.skel")).stdout
    assert "3 vertices" in info and "clips: 1" in info and "t_walk" in info
    assert "clips" not in marionette("info", stray.with_name("tall.skel")).stdout.split("\n", 1)[1]
    assert "--skel" in marionette("info", stray, status=1).stderr
    assert "0  run" in marionette("info", stray, "--skel", stray.with_name("t.skel")).stdout


def test_each_xml_link_has_a_limited_hinge_of_its_own(saved):
    moved = positions(saved("t.xml", XML), "--set", "arm=-3", "--set", f"forearm={QUARTER}")
    assert moved["neck_end"] == approx([0, 0.7, 0])
    assert moved["forearm_end"] == approx([1.3 * np.cos(1), 0.5 - 1.3 * np.sin(1), 0])


def test_xml_angles_count_from_the_parent_link(saved):
    text = f'<root x="1" y="2"><joint length="2" angle="{QUARTER}"><joint name="b" length="1" angle="{QUARTER}"/>'
    assert positions(saved("t.xml", text + "</joint></root>"))["b_end"] == approx([0, 4, 0])


@pytest.mark.parametrize("name", ["t.gltf", "t.glb"])
def test_gltf_skins_take_many_normalised_weights_and_ignore_their_node(tmp_path, name):
    path = skinned_gltf().write(tmp_path / name)
    assert list(positions(path)) == [f"b{i}" for i in range(6)]
    assert skinned(path, tmp_path, "--time", 0.5) == approx(np.array([[3, 1, 0], [4, 1, 0], [3, 2, 0]]), abs=1e-6)


def test_a_sparse_accessor_changes_some_elements(tmp_path):
    gltf = skinned_gltf()
    gltf.document["accessors"][0]["sparse"] = {
        "count": 1, "indices": {"bufferView": gltf.view(b"\2"), "componentType": 5121},
        "values": {"bufferView": gltf.view(np.array([0, 7, 0], "f4").tobytes())}}
    assert skinned(gltf.write(tmp_path / "t.glb"), tmp_path)[:, 1] == approx([0, 0, 7])


def test_step_linear_and_cubic_clips(tmp_path):
    gltf = Gltf(nodes=[{"name": name} for name in ("step", "cubic", "turn")])
    gltf.animate(0, "translation", [0, 2], [[1, 0, 0], [2, 0, 0]], "STEP")
    gltf.animate(1, "translation", [0, 2], [[x, 0, 0] for x in (9, 0, 1, -1, 0, 9)], "CUBICSPLINE")
    gltf.animate(2, "rotation", [0, 2], [[0, 0, 0, 1], [0, 0, -np.sin(np.radians(10.5)), -np.cos(np.radians(10.5))]])
    path = gltf.write(tmp_path / "t.gltf")
    step, cubic, turn = joints(path, "--time", 1, "--clip", "move")
    assert (step["position"][0], cubic["position"][0]) == approx((1, 0.5))
    assert np.degrees(2 * np.arctan(turn["orientation"][2] / turn["orientation"][3])) == approx(10.5, abs=1e-4)
    assert 'did you mean "move"' in marionette("pose", path, "--clip", "mvoe", status=1).stderr


@pytest.mark.parametrize("scale", [[2, 1, 1], [0.01] * 3, [-1, 1, 1]])
def test_scaled_nodes_pose_and_solve_with_their_shear(tmp_path, scale):
    path = Gltf(nodes=[{"name": "top", "scale": scale, "children": [1]},
                       {"name": "a", "rotation": [0, 0, HALF, HALF], "children": [2]},
                       {"name": "b", "translation": [1, 0, 0], "children": [3]},
                       {"name": "c", "translation": [1, 0, 0]}]).write(tmp_path / "t.gltf")
    assert positions(path, "--set", f"b=0,0,{QUARTER}")["c"] == approx(np.multiply(scale, [-1, 1, 0]))
    target = np.multiply(scale, [0.6, 1.2, 0.5])
    [answer] = solve(path, [{"c": {"position": list(target)}}], "--base", "a")
    settings = [f"--set={name}={','.join(map(repr, values))}" for name, values in answer["values"].items()]
    assert answer["status"] == "reached"
    assert positions(path, *settings)["c"] == approx(target, abs=1e-4 * max(scale))


@pytest.mark.parametrize("extension", [
    {"VRM": {"humanoid": {"humanBones": [{"bone": "leftThumbProximal", "node": 2}]}}},
    {"VRMC_vrm": {"humanoid": {"humanBones": {"leftThumbMetacarpal": {"node": 2}}}}}])
def test_both_vrm_tables_give_the_names_of_the_later(tmp_path, extension):
    gltf = skinned_gltf()
    gltf.document["extensions"] = extension
    assert "leftThumbMetacarpal  is b2" in marionette("info", gltf.write(tmp_path / "t.vrm")).stdout


def test_an_fbx_joint_orient_is_folded_into_its_joint(saved):
    path = saved("t.fbx", FBX)
    assert "Z is up; the unit is 0.0254 m" in marionette("info", path).stdout
    assert list(positions(path)) == ["arm", "hand"]
    assert positions(path)["hand"] == approx([5, 1, 0], abs=1e-6)
    assert positions(path, "--time", 0.5)["hand"] == approx([5 - HALF, HALF, 0], abs=1e-6)


def test_an_fbx_pivot_is_folded_into_its_joint(saved):
    pivot = 'P: "RotationPivot", "Vector3D", "Vector", "",0,1,0\n'
    path = saved("t.fbx", FBX.replace('P: "PreRotation', pivot + 'P: "PreRotation'))
    assert positions(path)["hand"] == approx([6, 2, 0], abs=1e-6)
    assert positions(path, "--time", 1)["hand"] == approx([4, 2, 0], abs=1e-6)
    assert positions(path, "--time", 0.5)["hand"] == approx([5, 1 + 2 * HALF, 0], abs=1e-3)


def test_obj_objects_colours_and_textures_survive_a_trip_through_glb(saved, tmp_path):
    image = Image.frombytes("RGBA", (2, 1), bytes(range(8)))
    image.save(png := io.BytesIO(), "png")
    saved("skin.png", png.getvalue()), saved("t.mtl", "newmtl red\nKd 1 0.5 0\nmap_Kd C:\\art\\skin.png\n")
    marionette("convert", saved("t.obj", OBJ), tmp_path / "t.glb")
    marionette("convert", tmp_path / "t.glb", tmp_path / "back.obj")
    info = marionette("info", tmp_path / "back.obj").stdout
    assert "square  4 vertices  2 triangles  texture 2x1" in info and "triangle  3 vertices" in info
    assert "Kd 1 0.5 0\n" in (tmp_path / "back.mtl").read_text()
    assert "vt 0 0\nvt 0 0\nvt 1 1\n" in (tmp_path / "back.obj").read_text()
    assert Image.open(tmp_path / "back_texture0.png").tobytes() == image.tobytes()


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("resave", [
    lambda text: text.replace("\n", "\r\n"), lambda text: text.replace("\n", "\r"), lambda text: "\ufeff" + text,
    lambda text: text.encode("utf-16"), lambda text: text.replace(" ", "\t"), lambda text: text.replace("\n", "\n\n"),
    str.rstrip, str.upper, lambda text: text.replace("0.", "."), lambda text: text.replace(" 1 0 ", " +1 0e-3 "),
    lambda text: text.replace(" {", "{").replace("\n{", "{").replace(" }", "}"),
    lambda text: text.replace("\n", "<!-- é -->\n" if "<" in text else " # é\n"),
])
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved, name, resave):
    def described(path):
        flags = ["--skinned", path.with_name("out.obj")] if path.suffix.lower() in (".obj", ".skin") else []
        output = marionette("pose", path, "--time", 0.25, *flags, env={"LC_ALL": "de_DE.UTF-8"}).stdout
        return output.lower(), flags and flags[1].read_text().lower()

    clean = saved(name, TEXTS[name])
    expected = described(clean)
    clean.unlink()
    assert described(saved(name.upper(), resave(TEXTS[name]))) == expected


@pytest.mark.parametrize("name, old, new, line, cause", [
    ("t.bvh", "OFFSET 0 1 0", "OFFSET 0 1,5 0", 8, "not a comma"), ("t.bvh", "10 0 0", "1,5 0 0", 20, "not a comma"),
    ("t.bvh", "10 0 0", "nan 0 0", 20, "not a finite"), ("t.bvh", "}\nMOTION", "MOTION", 15, "a } is missing"),
    ("t.bvh", "}\nMOTION", "}}\nMOTION", 15, "closes no joint"), ("t.bvh", BVH[60:], "", 5, "the file ends"),
    ("t.bvh", "0 1 0 0\n", "0 1 0\n", 19, "9 numbers, but there are 10"), ("t.bvh", "0.5", "0", 18, "above zero"),
    ("t.bvh", "4 Xrotation", "4 Wrotation", 9, "Wrotation"),
    ("t.skin", "{ 0 1 2 }", "{ 0 1 3 }", 4, "no vertex 3"), ("t.skin", "1 1 1  2", "1 2 1  2", 3, "no joint 2"),
    ("t.skin", "positions 3", "positions 2000000000", 1, "ends after 3"), ("t.skin", SKIN[-20:], "", 7, "file ends"),
    ("t.skin", "matrix { 1", "matrix { 0", 6, "inverted"), ("t.skin", "2 1 0", "2 1,5 0", 1, "not a comma"),
    ("t.anim", "numchannels 9", "numchannels 6", 3, "take 9 channels"),
    ("t.anim", "1 2 linear", "-1 2 linear", 4, "order"),
    ("t.anim", "constant constant", "constant loop", 5, "cycle_offset"), ("t.anim", "}\n}\n", "}\n", 12, "is missing"),
    ("t.anim", "range 0 2", "range 0 NaN", 2, "not a finite"),
    ("t.xml", 'y="0.7"', 'y="0,7"', 4, "not a comma"), ("t.xml", ' y="0.7"', "", 4, 'needs y="NUMBER"'),
    ("t.xml", "</root>", "", 5, "left open"), ("t.xml", '"0 2 0"', '"0 0 0"', 2, "no length"),
    ("t.xml", 'min="-1"', 'min="1"', 2, "above max"),
    ("t.obj", "f 1 2 3", "f 1 2 5", 12, "no vertex"), ("t.obj", "-1/2", "-1/3", 10, "no texture coordinate"),
    ("t.obj", "v 1 1 0", "v 1,5 1 0", 4, "not a comma"),
])
def test_a_fault_is_named_with_its_line(saved, name, old, new, line, cause):
    path = saved(name, TEXTS[name].replace(old, new, 1))
    message = marionette("info", path, status=1).stderr
    assert message.startswith(f"{path}:{line}: ") and cause in message


@pytest.mark.parametrize("spoil, cause", [
    (lambda g: g.document["nodes"][0].update(children=[0]), "loop"),
    (lambda g: g.document["nodes"][0].update(children=[9]), "no node 9"),
    (lambda g: g.document["skins"][0].update(joints=[0, 1]), "its skin has 2"),
    (lambda g: g.document["skins"][0].update(inverseBindMatrices=g.accessor([np.eye(4)])), "only 1 inverse bind"),
    (lambda g: g.document["accessors"][0].update(count=10**9), "limit"),
    (lambda g: g.document["bufferViews"][0].update(byteOffset=10**6), "past the end"),
    (lambda g: g.animate(0, "scale", [0], [[np.nan, 1, 1]]), "not finite"),
    (lambda g: g.animate(0, "scale", [1, 0], [[1, 1, 1]] * 2), "backward"),
    (lambda g: g.document.update(extensionsRequired=["ACME_mesh_compression"]), "ACME_mesh_compression"),
    (lambda g: g.document.update(extras=json.loads("[" * 300 + "]" * 300)), "nested deeper"),
])
def test_a_fault_in_a_gltf_file_is_named(tmp_path, spoil, cause):
    spoil(gltf := skinned_gltf())
    assert cause in marionette("info", gltf.write(tmp_path / "t.glb"), status=1).stderr


@pytest.mark.parametrize("kind, index, spoil", [
    ("nodes", 3, lambda node: node.update(children=[9])), ("nodes", 6, lambda node: node.update(mesh=4)),
    ("nodes", 2, lambda node: node.update(scale=[1])), ("skins", 0, lambda skin: skin.update(joints=[8])),
    ("accessors", 1, lambda accessor: accessor.update(count=99)), ("accessors", 2, lambda each: each.pop("count")),
    ("accessors", 1, lambda accessor: accessor.update(type="VEC9")),
    ("bufferViews", 1, lambda view: view.pop("byteLength")),
    ("meshes", 0, lambda mesh: mesh["primitives"][0].update(material=3)),
])
def test_a_fault_in_gltf_names_its_element_and_in_text_its_line(tmp_path, kind, index, spoil):
    gltf = skinned_gltf()
    spoil(gltf.document[kind][index])
    gltf.document[kind][index] = {"extras": 'the "{" at fault', **gltf.document[kind][index]}
    text, binary = gltf.write(tmp_path / "t.gltf"), gltf.write(tmp_path / "t.glb")
    line = text.read_text().split("at fault")[0].count("\n")  # Its brace is on the line before its first member.
    assert marionette("info", text, status=1).stderr.startswith(f"{text}:{line}: {kind}[{index}]: ")
    assert marionette("info", binary, status=1).stderr.startswith(f"{binary}: {kind}[{index}]: ")


@pytest.mark.parametrize("file, text", [
    ("t.bvh", "HIERARCHY\nROOT {} # a comment\n{{ OFFSET 1 2 3 CHANNELS 0 }}\nMOTION Frames: 0 Frame Time: 1"),
    ("t.skel", "balljoint {} {{ #1 is a comment here\noffset 1 2 3 }}")])
@pytest.mark.parametrize("name, encoding", [
    ("Bone #1", "utf-8"), ("Épaule’s œil", "utf-8"), ("Épaule’s œil", "cp1252"), ("Fuß", "latin-1"),
    (bytes(range(0x80, 0xA0)).decode("cp1252", "ignore"), "cp1252")])
def test_a_name_is_kept_as_it_was_typed(saved, file, text, name, encoding):
    assert positions(saved(file, text.format(name).encode(encoding)))[name] == approx([1, 2, 3])


@pytest.mark.parametrize("resave", [
    str, str.upper, lambda text: text.encode("utf-16"), lambda text: "\ufeff" + text.replace("\n", "\r"),
    lambda text: text.replace("vertex", "Vertex")])
def test_a_text_stl_file_is_read_in_any_case_and_encoding(saved, tmp_path, resave):
    text = ("solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2e0 0 0\nvertex 0 3 0\nendloop\nendfacet\n"
            "endsolid a\n")
    marionette("convert", saved("t.stl", resave(text)), tmp_path / "t.obj")
    assert "v 0 0 0\nv 2 0 0\nv 0 3 0\n" in (tmp_path / "t.obj").read_text()


def test_a_truncated_gltf_file_is_refused(saved, tmp_path):
    text = skinned_gltf().write(tmp_path / "t.gltf").read_text()
    assert "t.gltf:20: " in marionette("info", saved("t.gltf", "\n".join(text.split("\n")[:20])), status=1).stderr
    binary = skinned_gltf().write(tmp_path / "t.glb").read_bytes()
    assert "cut short" in marionette("info", saved("t.glb", binary[:-4]), status=1).stderr


def test_a_gltf_file_reads_only_inside_its_folder(saved, tmp_path):
    gltf = skinned_gltf()
    outside = saved("outside.bin", gltf.bytes)
    (tmp_path / "in/deep").mkdir(parents=True)
    (tmp_path / "in/link.bin").symlink_to(outside)
    saved("in/deep/a b.bin", gltf.bytes)
    marionette("info", gltf.write(tmp_path / "in/t.gltf", "deep/a%20b.bin"))
    for uri in ("../outside.bin", "%2E%2E/outside.bin", str(outside), "link.bin", "gone.bin"):
        message = marionette("info", gltf.write(tmp_path / "in/t.gltf", uri), status=1).stderr
        assert "missing, or outside" in message


def test_a_format_that_is_not_read_says_how_to_convert_it(saved):
    assert "Export > glTF" in marionette("info", saved("t.blend", "BLENDER"), status=1).stderr


@pytest.mark.parametrize("extension", [".bvh", ".xml", ".glb", ".skel"])
def test_ten_thousand_joints_in_one_chain(saved, tmp_path, extension):
    chain = saved("chain.bvh", "HIERARCHY\n" + "JOINT { OFFSET 0 1 0 CHANNELS 0\n" * 10_000 + "}" * 10_000)
    marionette("convert", chain, tmp_path / f"out{extension}")
    assert positions(tmp_path / f"out{extension}")["joint_9999"] == approx([0, 10_000, 0])


def test_a_long_collada_chain_keeps_its_unit_and_up_axis(saved):
    def collada(count):
        nodes = "".join(f'<node name="n{i}" type="JOINT"><translate> 0 0 1 </translate>' for i in range(count))
        return saved("t.dae", '<COLLADA version="1.4.1"><asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>'
                     f'<library_visual_scenes><visual_scene id="w">{nodes}{"</node>" * count}</visual_scene>'
                     '</library_visual_scenes><scene><instance_visual_scene url="#w"/></scene></COLLADA>')

    assert positions(collada(10_000))["n9999"] == approx([0, 0, 10_000])
    assert "Z is up; the unit is 0.01 m" in marionette("info", collada(1)).stdout
    assert "limit of 12000" in marionette("info", collada(13_000), status=1).stderr


@pytest.mark.parametrize("name, text", [("t.bvh", "JOINT {\n" * 100_001),
                                        ("t.xml", "<root>" + '<joint x="0" y="0"/>' * 100_000 + "</root>")],
                         ids=["bvh", "xml"])
def test_too_many_joints_are_refused(saved, name, text):
    assert "limit of 100000" in marionette("info", saved(name, text), status=1).stderr
