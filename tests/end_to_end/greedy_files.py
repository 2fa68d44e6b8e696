"""Files that ask for far more memory than their size suggests. Each function writes one, and gives its path."""

import functools
import json
import struct
import zlib

from model_files import Gltf

SIDE = 16_384


@functools.cache
def blank_png(side):
    """One bit for each pixel, so that it is a few kilobytes."""
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(bytes((side // 8 + 1) * side), 9)) + chunk(b"IEND", b""))


def textured_obj(folder, count=1, side=SIDE):
    for index in range(count):
        (folder / f"{index}.png").write_bytes(blank_png(side))
    (folder / "t.mtl").write_text("".join(f"newmtl m{index}\nmap_Kd {index}.png\n" for index in range(count)))
    (folder / "t.obj").write_text("mtllib t.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
                                  + "".join(f"usemtl m{index}\nf 1/1 2/1 3/1\n" for index in range(count)))
    return folder / "t.obj"


def many_middling_textures(folder):
    return textured_obj(folder, 40, 4096)


def textured_glb(folder):
    gltf = Gltf(nodes=[{"mesh": 0}], textures=[{"source": index} for index in range(4)],
                materials=[{"pbrMetallicRoughness": {"baseColorTexture": {"index": index}}} for index in range(4)])
    gltf.document["images"] = [{"bufferView": gltf.view(blank_png(SIDE)), "mimeType": "image/png"} for _ in range(4)]
    attributes = {"POSITION": gltf.accessor([[0, 0, 0], [1, 0, 0], [0, 1, 0]]),
                  "TEXCOORD_0": gltf.accessor([[0, 0]] * 3)}
    gltf.document["meshes"] = [{"primitives": [{"attributes": attributes, "material": index} for index in range(4)]}]
    return gltf.write(folder / "textured.glb")


def instanced_glb(folder):
    gltf = Gltf(nodes=[{"mesh": 0}] * 20_000)
    corners = [[0, 0, 0], [1, 0, 0], [0, 1, 0]] * 10_000
    gltf.document["meshes"] = [{"primitives": [{"attributes": {"POSITION": gltf.accessor(corners)}}]}]
    return gltf.write(folder / "instanced.glb")


def implied_zeros_gltf(folder):
    (folder / "zeros.gltf").write_text(json.dumps({
        "asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
        "accessors": [{"componentType": 5126, "type": "VEC3", "count": 3_999_999}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}] * 100}]}))
    return folder / "zeros.gltf"


def draco_gltf(data, **ids):
    """One primitive, whose attributes have these ids in Draco's `data`."""
    gltf = Gltf(nodes=[{"mesh": 0}], extensionsRequired=["KHR_draco_mesh_compression"])
    gltf.document["accessors"] = [{"componentType": 5123, "type": "SCALAR", "count": 6}] + [
        {"componentType": 5126, "type": "VEC3" if name == "POSITION" else "VEC2", "count": 4} for name in ids]
    gltf.document["meshes"] = [{"primitives": [{
        "indices": 0, "attributes": {name: index + 1 for index, name in enumerate(ids)},
        "extensions": {"KHR_draco_mesh_compression": {"bufferView": gltf.view(data), "attributes": ids}}}]}]
    return gltf


def draco_with_a_false_count(folder):
    """Version 2.2 of an Edgebreaker mesh, with 500 million each of vertices, faces and symbols."""
    many = b"\x80\xca\xb5\xee\1"
    data = b"DRACO\2\2\1\1\0\0\0" + many + many + b"\0" + many + b"\0"
    return draco_gltf(data + bytes(64), POSITION=0).write(folder / "draco.glb")


def many_morph_targets(folder):
    gltf = Gltf(nodes=[{"mesh": 0}])
    corners = gltf.accessor([[0, 0, 1], [1, 0, 1], [0, 1, 1]] * 10_000)
    gltf.document["meshes"] = [{"primitives": [{"attributes": {"POSITION": corners},
                                                "targets": [{"POSITION": corners}] * 10_000}]}]
    return gltf.write(folder / "morphs.glb")


def robot_of(mesh, links=1):
    visual = f'<visual><geometry><mesh filename="{mesh.name}"/></geometry></visual>'
    mesh.with_name("r.urdf").write_text(f'<robot name="r"><link name="a">{visual * links}</link></robot>')
    return mesh.with_name("r.urdf")


def textured_robot(folder):
    return robot_of(textured_obj(folder))


def instanced_robot(folder):
    count = 10_000
    (folder / "m.obj").write_text("".join(f"v {i} 0 0\nv {i} 1 0\nv {i} 0 1\nf -3 -2 -1\n" for i in range(count)))
    return robot_of(folder / "m.obj", 10_000)


def collada_with_a_false_count(folder):
    (folder / "count.dae").write_text(
        '<COLLADA version="1.4.1"><library_geometries><geometry id="g"><mesh><source id="s">'
        '<float_array id="a" count="2000000000">0</float_array></source></mesh></geometry></library_geometries>'
        '</COLLADA>')
    return folder / "count.dae"


def collada_with_nested_instances(folder):
    """Each node holds the next one twice, which makes a billion."""
    nodes = "".join(f'<node id="n{i}">' + f'<instance_node url="#n{i + 1}"/>' * 2 + "</node>" for i in range(30))
    (folder / "nested.dae").write_text(
        f'<COLLADA version="1.4.1"><library_nodes>{nodes}<node id="n30"/></library_nodes><library_visual_scenes>'
        '<visual_scene id="s"><node><instance_node url="#n0"/></node></visual_scene></library_visual_scenes>'
        '<scene><instance_visual_scene url="#s"/></scene></COLLADA>')
    return folder / "nested.dae"


def zeros(folder, extension):
    with open(path := folder / f"zeros{extension}", "wb") as file:
        file.truncate(1 << 30)  # A hole, which takes no room on the disk.
    return path


OVER_BUDGET = [textured_obj, many_middling_textures, textured_glb, instanced_glb, implied_zeros_gltf, textured_robot,
               instanced_robot, collada_with_a_false_count, draco_with_a_false_count, many_morph_targets]
EXTENSIONS = ".skel .skin .anim .xml .urdf .bvh .gltf .glb .vrm .vrma .obj .fbx .dae .stl .marionette".split()
