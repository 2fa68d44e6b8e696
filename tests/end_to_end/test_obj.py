"""OBJ files: concave faces, large files, and files that are cut short."""

from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from avatar_files import as_document, image_bytes
from model_files import Gltf, obj_vertices
from program import marionette

ASSIMP_RING = Path("/usr/share/assimp/models/OBJ/concave_polygon.obj")
T = [(1, 0), (2, 0), (2, 2), (3, 2), (3, 3), (0, 3), (0, 2), (1, 2)]
U = [(3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3), (0, 0), (3, 0)]
STAR = [((2 - i % 2) * np.cos(i * np.pi / 150), (2 - i % 2) * np.sin(i * np.pi / 150)) for i in range(300)]


def one_face(corners):
    return "".join(f"v {x} {y} {z}\n" for x, y, z in corners) + "f " + " ".join(
        str(index + 1) for index in range(len(corners))) + "\n"


def converted_areas(source, folder):
    assert marionette("convert", source, folder / "out.obj").stderr == ""
    faces = [[int(word.split("/")[0]) - 1 for word in line.split()[1:]]
             for line in (folder / "out.obj").read_text().splitlines() if line.startswith("f ")]
    a, b, c = obj_vertices(folder / "out.obj")[np.array(faces).T]
    return np.linalg.norm(np.cross(b - a, c - a), axis=1) / 2


@pytest.mark.parametrize("outline, area", [(T, 5), (U, 7), (STAR, 300 * np.sin(np.pi / 150))], ids=["T", "U", "star"])
@pytest.mark.parametrize("axes", [[[1, 0, 0], [0, 1, 0]], [[0, 0, 1], [0, 1, 0]], [[0.6, 0, -0.8], [0.64, 0.6, 0.48]]])
def test_a_concave_face_is_covered_once(tmp_path, outline, area, axes):
    (source := tmp_path / "in.obj").write_text(one_face(np.array(outline) @ axes))
    areas = converted_areas(source, tmp_path)
    assert len(areas) == len(outline) - 2
    assert areas.sum() == approx(area, rel=1e-5)


@pytest.mark.skipif(not ASSIMP_RING.exists(), reason="assimp-testmodels is not installed")
def test_a_ring_that_is_one_face_keeps_its_hole(tmp_path):
    [face] = [line.split()[1:] for line in ASSIMP_RING.read_text().splitlines() if line.startswith("f ")]
    corners = obj_vertices(ASSIMP_RING)[[int(word.split("/")[0]) - 1 for word in face]]
    shoelace = np.linalg.norm(np.cross(corners, np.roll(corners, -1, axis=0)).sum(axis=0)) / 2
    areas = converted_areas(ASSIMP_RING, tmp_path)
    assert len(areas) == len(face) - 2
    assert areas.sum() == approx(shoelace, rel=1e-5)


def test_a_large_obj_file_that_we_wrote_is_read(tmp_path):
    count = 840_000
    gltf = Gltf(nodes=[{"mesh": 0}])
    vectors = np.random.default_rng(1).normal(size=(2, count, 3))
    gltf.document["meshes"] = [{"primitives": [{"attributes": {"POSITION": gltf.accessor(vectors[0]),
                                                               "NORMAL": gltf.accessor(vectors[1])}}]}]
    marionette("convert", gltf.write(tmp_path / "in.glb"), out := tmp_path / "out.obj")
    assert out.stat().st_size > 64 << 20
    result = marionette("info", out)
    out.unlink()
    assert f"{count} vertices  {count // 3} triangles" in result.stdout and result.stderr == ""


def test_an_obj_file_of_ours_that_is_cut_anywhere_never_loads_in_silence(tmp_path):
    (source := tmp_path / "in.obj").write_text(one_face([(x, y, 0) for x, y in STAR[:12]]))
    marionette("convert", source, out := tmp_path / "out.obj")
    text = out.read_text()
    for length in range(text.index("\nf ") + len("\nf 10//10 11//11 12//12"), len(text)):
        out.write_text(text[:length])
        assert marionette("info", out, status=None).stderr, text[:length]


@pytest.mark.parametrize("tail, cause", [
    ("f 1 2 3\nv 5 5 5\n", "no face uses 2 of the 5 vertices"), ("f 1 2 3", "no face uses 1 of the 4 vertices"),
    ("v 5 5 5\n" * 8 + "f 1 2 3 4\n", "no face uses 8 of the 12 vertices"),
    ("vn 0 0 1\nf 1//1 2//1 3//1 4", "stops inside a corner"), ("f 1 2 3 4\nsurf 0 1 0 1 1 2 3 4\n", "free-form")])
def test_a_sign_that_faces_are_missing_is_a_warning(tmp_path, tail, cause):
    (path := tmp_path / "t.obj").write_text("v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n" + tail)
    assert cause in marionette("info", path).stderr


@pytest.mark.parametrize("library, cause", [("newmtl red\nKd 1 0 0\n", 'has no material "blue"'),
                                            ("newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0.2", "ends inside a colour")])
def test_a_cut_mtl_file_is_a_warning(tmp_path, library, cause):
    (tmp_path / "t.mtl").write_text(library)
    (path := tmp_path / "t.obj").write_text("mtllib t.mtl\nusemtl blue\n" + one_face(np.eye(3)))
    assert cause in marionette("info", path).stderr


def painted_obj(folder, material, colours=("", "", "")):
    for name, colour in {"normals": (128, 128, 255, 255), "grey": (99, 99, 99, 255), "veil": (9, 9, 9, 99)}.items():
        (folder / f"{name}.png").write_bytes(image_bytes(colour))
    (folder / "t.mtl").write_text(f"newmtl m\n{material}\n")
    (folder / "t.obj").write_text("mtllib t.mtl\nv 0 0 0 {}\nv 1 0 0 {}\nv 0 1 0 {}\n".format(*colours)
                                  + "vt 0 0\nusemtl m\nf 1/1 2/1 3/1\n")
    return folder / "t.obj"


@pytest.mark.parametrize("bump", ["map_Bump", "bump"])
def test_normal_maps_emission_metalness_and_roughness_are_read(tmp_path, bump):
    path = painted_obj(tmp_path, f"{bump} -bm 0.5 normals.png\nKe 2 0 0\nmap_Ke grey.png\nPm 0.25\nPr 0.75")
    material = as_document(path)["meshes"][0]["material"]
    assert material.items() >= {"normal_map": {"texture": 0}, "normal_scale": 0.5, "emissive_map": {"texture": 1},
                                "metallic": 0.25, "roughness": 0.75}.items()
    assert material["emissive"] == approx([2, 0, 0])


@pytest.mark.parametrize("material, warning", [
    ("map_Pr grey.png\nmap_Pm grey.png", "left out: metalness maps, roughness maps\n"),
    ("map_d grey.png", "opacity maps"), ("map_Kd veil.png\nmap_d veil.png", "opacity maps"),
    ("map_Ps grey.png", "other maps"), ("bump grey.png", "it is no normal map"), ("Ke red", "emissive colours"),
    ("Ke 0 0 0\nPc 0\nmap_Kd grey.png\nmap_Ka grey.png\nmap_d grey.png", None)])
def test_what_a_material_loses_is_named(tmp_path, material, warning):
    as_document(painted_obj(tmp_path, material), warning)


@pytest.mark.parametrize("colours", [("1 0 0", "0 0.2 0", ""), ("255 0 0", "0 51 0", "1")])
def test_vertex_colours_are_read_untinted(tmp_path, colours):
    [mesh] = as_document(painted_obj(tmp_path, "", colours))["meshes"]
    green = ((0.2 + 0.055) / 1.055) ** 2.4  # By the definition of sRGB.
    assert mesh["colours"] == approx([1, 0, 0, 1, 0, green, 0, 1, 1, 1, 1, 1], abs=1e-5) and mesh["colour"] == [1, 1, 1]
    as_document(painted_obj(tmp_path, "map_Kd grey.png", colours), "vertex colours of textured meshes")
