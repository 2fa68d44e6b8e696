"""What we write or print can be read: by our own readers, by an XML parser, and on a terminal."""

import unicodedata
from xml.etree import ElementTree

import pytest

from model_files import SKEL, SKIN, XML, Gltf, anim, joints, skinned_gltf
from program import marionette

CONTROLS = "".join(map(chr, [*range(1, 0x20), *range(0x7F, 0xA0), 0x202E]))


def controls_in(text):
    return {letter for letter in text if letter != "\n" and unicodedata.category(letter) in ("Cc", "Cf")}


def named_everywhere(name, path):
    gltf = skinned_gltf()
    for kind in ("nodes", "meshes", "animations"):
        for index, element in enumerate(gltf.document[kind]):
            element["name"] = f"{name}{index}"
    return gltf.write(path)


@pytest.mark.parametrize("name, written", [
    ("a\x01\x1bb", "a__b"), ("a\uffff\ufffeb", "a__b"), ("a\t\r\nb", "a\t\r\nb")])
def test_xml_is_well_formed_whatever_the_names(tmp_path, name, written):
    source = Gltf(nodes=[{"name": name}]).write(tmp_path / "in.gltf")
    result = marionette("convert", source, out := tmp_path / "out.xml")
    assert ElementTree.parse(out).getroot().get("name") == written == joints(out)[0]["name"]
    assert ("underscores" in result.stderr) == (name != written)


@pytest.mark.parametrize("extension", [".skel", ".bvh", ".obj", ".xml"])
def test_control_characters_in_names_are_replaced_with_a_warning(tmp_path, extension):
    source = named_everywhere("a\x1b[2J\nf 1", tmp_path / "in.gltf")
    assert "underscores" in marionette("convert", source, out := tmp_path / ("out" + extension)).stderr
    assert not controls_in(out.read_text())
    assert marionette("info", out).stderr == ""


def test_info_prints_no_control_character_and_keeps_other_scripts(tmp_path):
    plain = marionette("info", named_everywhere("a", tmp_path / "plain.gltf")).stdout
    shown = marionette("info", named_everywhere(CONTROLS + "左\u3000腕 é🦴", tmp_path / "\x1b.gltf")).stdout
    assert not controls_in(shown)
    assert r"\x1b" in shown and r"\u009b" in shown and "左\u3000腕 é🦴" in shown
    assert shown.count("\n") == plain.count("\n")


@pytest.mark.parametrize("name, text, status", [
    ("t.urdf", '<robot><link name="&#27;"><visual><geometry><mesh filename="&#27;"/></geometry></visual></link>'
     "</robot>", 0),
    ("t.urdf", '<robot><link name="&#27;&#10;"/><link name="b"/></robot>', 1),
    ("t.obj", "mtllib a\x1bb.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", 0), ("\x1b\udc9b.skel", "", 1)],
    ids=["a link", "an error", "a warning", "a path"])
def test_no_message_holds_a_control_character(tmp_path, name, text, status):
    (tmp_path / name).write_text(text)
    result = marionette("info", tmp_path / name, status=status)
    assert r"\x1b" in result.stdout + result.stderr and not controls_in(result.stdout + result.stderr)
    assert result.stderr.count("\n") <= 1


@pytest.mark.parametrize("extension", [".skel", ".bvh", ".xml", ".obj"])
@pytest.mark.parametrize("node", [{"scale": [1e25] * 3}, {"name": "a" * (17 << 20)}], ids=["far", "long"])
def test_a_file_that_could_not_be_read_back_is_not_written(tmp_path, extension, node):
    gltf = Gltf(nodes=[{"children": [1], "mesh": 0, **node}, {"translation": [0, 1e25, 0]}])
    corners = gltf.accessor([[0, 0, 0], [1, 0, 0], [0, 1e25, 0]])
    gltf.document["meshes"] = [{"primitives": [{"attributes": {"POSITION": corners}}], "name": node.get("name", "")}]
    result = marionette("convert", gltf.write(tmp_path / "in.glb"), out := tmp_path / ("out" + extension), status=1)
    assert "could not be read back" in result.stderr
    assert not out.exists()


@pytest.mark.parametrize("extension", [".bvh", ".xml"])
def test_joints_that_a_format_adds_count_toward_the_limit(tmp_path, extension):
    """Each has a tip, which BVH counts, and XML needs one root above them all."""
    (source := tmp_path / "in.skel").write_text("".join(f"balljoint j{i} {{ boxmax 1 1 1 }}\n" for i in range(100_000)))
    assert "limit of 100000" in marionette("convert", source, tmp_path / ("out" + extension), status=1).stderr


def test_nodes_that_gltf_adds_for_meshes_count_toward_the_limit(tmp_path):
    (tmp_path / "t.skel").write_text(SKEL + "".join(
        f"balljoint j{i} {{ }}\n" for i in range(100_000 - SKEL.count("balljoint"))))
    (tmp_path / "t.skin").write_text(SKIN)
    assert "limit of 100000" in marionette("convert", tmp_path / "t.skin", tmp_path / "out.glb", status=1).stderr


@pytest.mark.parametrize("name, text", [
    ("t.skel", SKEL), ("t.skin", SKIN), ("t.anim", anim("keys 1 { 0 2 flat flat }")), ("t.xml", XML),
    ("t.urdf", '<robot name="r">\n<link name="a"/>\n</robot>')], ids=["skel", "skin", "anim", "xml", "urdf"])
def test_a_format_with_an_end_mark_is_refused_if_it_is_cut(tmp_path, name, text):
    (tmp_path / "t.skel").write_text(SKEL)
    for length in range(len(text.rstrip()) - 1, 0, -5):
        (tmp_path / name).write_text(text[:length])
        assert name in marionette("info", tmp_path / name, status=1).stderr
