"""Materials are read as glTF's specification has them, and are kept or their loss is told."""

import base64
import io
import json

import numpy as np
import pytest
from PIL import Image

from avatar_files import UVS, as_document, converted, fully_painted, image_bytes, painted
from greedy_files import robot_of
from program import marionette


def first_pixel(document, texture):
    return Image.open(io.BytesIO(base64.b64decode("".join(document["textures"][texture])))).getpixel((0, 0))


def assert_fully_painted(document, mesh):
    material = dict(mesh["material"])
    maps = {name: material.pop(f"{name}_map") for name in ("metallic_roughness", "normal", "occlusion", "emissive")}
    assert material == {
        "name": "brass", "alpha": 0.875, "alpha_mode": "mask", "alpha_cutoff": 0.75, "double_sided": True,
        "unlit": False, "metallic": 0.25, "roughness": 0.5, "normal_scale": 2, "occlusion_strength": 0.5,
        "emissive": [4, 2, 0],
        "base_sampler": {"wrap_u": "clamp", "wrap_v": "mirror", "magnify": "nearest", "minify": "linear",
                         "mipmaps": None}}
    assert [first_pixel(document, use["texture"])[0] for use in [mesh, *maps.values()]] == [0, 1, 2, 3, 4]
    assert [name for name, use in maps.items() if use.get("second_uvs")] == ["occlusion"]
    assert mesh["colour"] == [0.5, 0.25, 1] and mesh["second_uvs"] == [0.5, 0.25] * 3
    assert mesh["colours"] == [1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1] and mesh["tangents"] == [1, 0, 0, -1] * 3


@pytest.mark.parametrize("through", [None, "out.glb", "out.gltf", "out.marionette"])
def test_every_property_is_read_and_kept(tmp_path, through):
    path = converted(fully_painted().write(tmp_path / "t.glb"), through)
    document = as_document(path)
    assert_fully_painted(document, document["meshes"][0])


def test_the_meshes_of_a_robot_keep_their_own_maps(tmp_path):
    painted({"normalTexture": {"index": 0}}).write(tmp_path / "first.glb")
    robot = robot_of(fully_painted().write(tmp_path / "t.glb"))
    first = '<visual><geometry><mesh filename="first.glb"/></geometry></visual>'
    robot.write_text(robot.read_text().replace("<visual>", first + "<visual>"))
    document = as_document(robot)
    assert_fully_painted(document, document["meshes"][1])


def test_an_empty_material_has_the_defaults_of_gltf(tmp_path):
    mesh = as_document(painted({}).write(tmp_path / "t.glb"))["meshes"][0]
    assert mesh["colour"] == [1, 1, 1]
    assert mesh["material"].items() >= {"alpha_mode": "opaque", "double_sided": False, "metallic": 1, "roughness": 1,
                                        "emissive": [0, 0, 0]}.items()


def test_a_mirrored_node_keeps_its_bitangents(tmp_path):
    gltf = painted({}, TANGENT=[[1, 0, 0, 1]] * 3)
    gltf.document["nodes"][0]["scale"] = [-2, 1, 1]
    marionette("pose", gltf.write(tmp_path / "t.glb"), "--skinned", tmp_path / "baked.glb")
    mesh = as_document(tmp_path / "baked.glb")["meshes"][0]
    *tangent, sign = mesh["tangents"][:4]
    assert tangent == [-1, 0, 0] and list(sign * np.cross(mesh["normals"][:3], tangent)) == [0, 1, 0]


def transformed(index, **transform):
    return {"index": index, "extensions": {"KHR_texture_transform": transform}}


def test_texture_transforms_are_baked_into_two_sets_and_a_third_is_told(tmp_path):
    gltf = painted({"pbrMetallicRoughness": {"baseColorTexture": transformed(0, offset=[0, 1], rotation=np.pi / 2,
                                                                             scale=[0.5, 0.25])},
                    "normalTexture": transformed(0, texCoord=1, scale=[2, 2]), "occlusionTexture": {"index": 0}})
    mesh = as_document(gltf.write(tmp_path / "t.glb"), "a third set or transform")["meshes"][0]
    # The specification's example: a quarter turn takes +U to -V.
    assert mesh["uvs"] == pytest.approx([0, 1, 0, 0.5, 0.25, 1], abs=1e-6)
    assert mesh["second_uvs"] == [1, 0.5] * 3 and "occlusion_map" not in mesh["material"]


def test_specular_glossiness_gives_its_diffuse(tmp_path):
    gltf = painted({"extensions": {"KHR_materials_pbrSpecularGlossiness": {
        "diffuseFactor": [1, 0.5, 0, 0.25], "diffuseTexture": {"index": 0}, "glossinessFactor": 0.25}}})
    mesh = as_document(gltf.write(tmp_path / "t.glb"), "specular colour")["meshes"][0]
    assert mesh["colour"] == [1, 0.5, 0] and mesh["texture"] == 0 and mesh["uvs"] == list(np.ravel(UVS))
    assert [mesh["material"][name] for name in ("alpha", "metallic", "roughness")] == [0.25, 0, 0.75]


def test_glass_is_blended(tmp_path):
    gltf = painted({"pbrMetallicRoughness": {"metallicFactor": 0},
                    "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}})
    material = as_document(gltf.write(tmp_path / "t.glb"), "KHR_materials_transmission")["meshes"][0]["material"]
    assert material["alpha_mode"] == "blend" and 0 < material["alpha"] < 0.5


def test_extensions_that_are_left_out_get_one_warning(tmp_path):
    gltf = painted({"extensions": {"KHR_materials_clearcoat": {}, "KHR_materials_sheen": {}}})
    gltf.document["extensionsUsed"].append("ACME_editor_notes")
    (warning,) = marionette("info", gltf.write(tmp_path / "t.glb")).stderr.splitlines()
    assert warning.endswith("t.glb: KHR_materials_clearcoat, KHR_materials_sheen are left out")


def test_an_unknown_required_extension_is_named(tmp_path):
    gltf = painted({})
    gltf.document["extensionsRequired"] = ["ACME_voxels"]
    assert "requires the extension ACME_voxels" in marionette("info", gltf.write(tmp_path / "t.glb"), status=1).stderr


@pytest.mark.parametrize("material, cause", [
    ({"normalTexture": {"index": 7}}, "materials[0]: there is no texture 7"),
    ({"extensions": {"VRMC_materials_mtoon": {"matcapTexture": {"index": 2}}}}, "materials[0]: there is no texture 2")])
def test_a_missing_map_is_named(tmp_path, material, cause):
    assert cause in marionette("info", painted(material).write(tmp_path / "t.glb"), status=1).stderr


@pytest.mark.parametrize("place", ["file", "uri", "view"])
def test_a_webp_texture_is_read(tmp_path, place):
    gltf = painted({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})
    webp = image_bytes((255, 0, 0, 128), "WEBP")
    (tmp_path / "red.webp").write_bytes(webp)
    gltf.document |= {
        "extensionsRequired": ["EXT_texture_webp"], "textures": [{"extensions": {"EXT_texture_webp": {"source": 0}}}],
        "images": [{"file": {"uri": "red.webp"}, "view": {"bufferView": gltf.view(webp), "mimeType": "image/webp"},
                    "uri": {"uri": "data:image/webp;base64," + base64.b64encode(webp).decode()}}[place]]}
    document = as_document(gltf.write(tmp_path / "t.gltf"))
    assert first_pixel(document, document["meshes"][0]["texture"]) == (255, 0, 0, 128)


def test_obj_names_what_it_loses_and_gets_only_base_textures(tmp_path):
    warnings = marionette("convert", fully_painted().write(tmp_path / "t.glb"), tmp_path / "out.obj").stderr
    for kind in ("metalness", "normal maps", "occlusion maps", "emissive", "samplers", "alpha modes", "vertex colours"):
        assert kind in warnings
    assert len(list(tmp_path.glob("*.png"))) == 1


@pytest.mark.parametrize("line, alpha", [("d 0.25", 0.25), ("Tr 0.25", 0.75), ("d 1\nTr 1", None), ("d 0", None)])
def test_the_opacity_of_an_obj_is_read_and_written(tmp_path, line, alpha):
    (tmp_path / "t.mtl").write_text(f"newmtl glass\nKd 1 0 0\n{line}\n")
    (tmp_path / "t.obj").write_text("mtllib t.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl glass\nf 1 2 3\n")
    assert marionette("convert", tmp_path / "t.obj", tmp_path / "again.obj").stderr == ""
    marionette("convert", tmp_path / "again.obj", tmp_path / "out.gltf")
    (material,) = json.loads((tmp_path / "out.gltf").read_text())["materials"]
    assert material.get("alphaMode") == ("BLEND" if alpha else None) and material["doubleSided"]
    assert material["pbrMetallicRoughness"]["baseColorFactor"][3] == (alpha or 1)


def test_info_lists_materials(tmp_path):
    assert ("materials: 1\n\nbrass  metallic 0.25  roughness 0.5  mask  double-sided  emissive  "
            "maps base, metallic_roughness, normal, occlusion, emissive\n"
            in marionette("info", fully_painted().write(tmp_path / "t.glb")).stdout)


@pytest.mark.parametrize("attribute, rows", [("TEXCOORD_1", UVS), ("COLOR_1", [[1, 0, 0]] * 3)])
def test_an_unused_attribute_is_told_only_to_whoever_saves(tmp_path, attribute, rows):
    path = painted({}, **{attribute: rows}).write(tmp_path / "t.glb")
    as_document(path, f"left out: the unused attribute {attribute}\n")
    assert marionette("info", path).stderr == ""


def collada(folder, effect):
    """A triangle whose corners are red, green and blue. Its effect may use the texture `map`."""
    def source(name, values, axes):
        return (f'<source id="{name}"><float_array id="{name}s" count="{3 * len(axes)}">{values}</float_array>'
                f'<technique_common><accessor source="#{name}s" count="3" stride="{len(axes)}">'
                + "".join(f'<param name="{axis}" type="float"/>' for axis in axes)
                + "</accessor></technique_common></source>")

    (folder / "map.png").write_bytes(image_bytes((7, 0, 0, 255)))
    (folder / "t.dae").write_text(f"""<COLLADA version="1.4.1">
        <library_images><image id="map"><init_from>map.png</init_from></image></library_images>
        <library_effects><effect id="e"><profile_COMMON><technique sid="t"><phong>{effect}</phong></technique>
        </profile_COMMON></effect></library_effects>
        <library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
        <library_geometries><geometry id="g"><mesh>{source("p", "0 0 0 1 0 0 0 1 0", "XYZ")}
        {source("c", "1 0 0 0 1 0 0 0 1", "RGB")}{source("u", "0 0 1 0 0 1", "ST")}
        <vertices id="v"><input semantic="POSITION" source="#p"/></vertices><triangles count="1" material="s">
        <input semantic="VERTEX" source="#v" offset="0"/><input semantic="COLOR" source="#c" offset="0"/>
        <input semantic="TEXCOORD" source="#u" offset="0"/><p>0 1 2</p></triangles></mesh></geometry>
        </library_geometries><library_visual_scenes><visual_scene id="w"><node id="n"><instance_geometry url="#g">
        <bind_material><technique_common><instance_material symbol="s" target="#m"/></technique_common></bind_material>
        </instance_geometry></node></visual_scene></library_visual_scenes>
        <scene><instance_visual_scene url="#w"/></scene></COLLADA>""")
    return folder / "t.dae"


MAP = '<texture texture="map" texcoord="u"/>'


def test_collada_keeps_vertex_colours_and_emission(tmp_path):
    [mesh] = as_document(collada(tmp_path, "<emission><color>0 1 0 1</color></emission>"))["meshes"]
    assert mesh["colours"] == pytest.approx([1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1])
    assert mesh["material"]["emissive"] == pytest.approx([0, 1, 0])
    document = as_document(collada(tmp_path, f"<emission>{MAP}</emission>"))
    material = document["meshes"][0]["material"]
    assert material["emissive"] == [1, 1, 1] and first_pixel(document, material["emissive_map"]["texture"])[0] == 7


@pytest.mark.parametrize("slot, kind", [("transparent", "opacity maps"), ("specular", "specular maps"),
                                        ("diffuse", "vertex colours of textured meshes")])
def test_collada_names_what_it_loses(tmp_path, slot, kind):
    as_document(collada(tmp_path, f"<{slot}>{MAP}</{slot}>"), f"left out: {kind}\n")
