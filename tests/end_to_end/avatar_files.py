"""Small glTF and VRM files with materials, morph targets and springs, and a way to see what the program read."""

import io
import json

import numpy as np
from PIL import Image

from model_files import Gltf
from program import marionette

TRIANGLE = [[0, 0, 0], [1, 0, 0], [0, 1, 0]]
UVS = [[0, 0], [1, 0], [0, 1]]


def image_bytes(colour, kind="PNG"):
    Image.new("RGBA", (2, 2), colour).save(stream := io.BytesIO(), kind, lossless=True)
    return stream.getvalue()


def add_textures(gltf, count):
    """Texture N is of one colour, whose red is N."""
    gltf.document["images"] = [{"bufferView": gltf.view(image_bytes((red, 0, 0, 255))), "mimeType": "image/png"}
                               for red in range(count)]
    gltf.document["textures"] = [{"source": index} for index in range(count)]


def painted(material, textures=1, **attributes):
    """A triangle that faces +Z, with a second set of texture coordinates if the material names a set."""
    gltf = Gltf(nodes=[{"name": "thing", "mesh": 0}], materials=[material],
                extensionsUsed=list(material.get("extensions", {})))
    add_textures(gltf, textures)
    rows = {"POSITION": TRIANGLE, "NORMAL": [[0, 0, 1]] * 3, "TEXCOORD_0": UVS}
    if "texCoord" in json.dumps(material):
        rows["TEXCOORD_1"] = [[0.5, 0.25]] * 3
    gltf.document["meshes"] = [{"primitives": [{"material": 0, "attributes": {
        name: gltf.accessor(values) for name, values in (rows | attributes).items()}}]}]
    return gltf


def fully_painted():
    gltf = painted({
        "name": "brass", "alphaMode": "MASK", "alphaCutoff": 0.75, "doubleSided": True,
        "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.25, 1, 0.875], "baseColorTexture": {"index": 0},
                                 "metallicFactor": 0.25, "roughnessFactor": 0.5,
                                 "metallicRoughnessTexture": {"index": 1}},
        "normalTexture": {"index": 2, "scale": 2}, "occlusionTexture": {"index": 3, "texCoord": 1, "strength": 0.5},
        "emissiveTexture": {"index": 4}, "emissiveFactor": [1, 0.5, 0],
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}},
        textures=5, TANGENT=[[1, 0, 0, -1]] * 3, COLOR_0=[[1, 0, 0], [0, 1, 0], [0, 0, 1]])
    gltf.document["samplers"] = [{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728, "minFilter": 9729}]
    gltf.document["textures"][0]["sampler"] = 0
    return gltf


def sparse_offsets(gltf, count, offsets):
    """An accessor with no buffer view. `offsets` is by vertex."""
    gltf.document["accessors"].append({"componentType": 5126, "type": "VEC3", "count": count, "sparse": {
        "count": len(offsets),
        "indices": {"bufferView": gltf.view(np.array(list(offsets), "u2").tobytes()), "componentType": 5123},
        "values": {"bufferView": gltf.view(np.array(list(offsets.values()), "f4").tobytes())}}})
    return len(gltf.document["accessors"]) - 1


WIDE = np.array([[0, 0, 0], [2, 0, 0], [0, 0, 0]])
TALL = np.array([[0, 0, 0], [0, 0, 0], [0, 4, 0]])


def animate_weights(gltf, node, times, weights, interpolation="LINEAR"):
    gltf.animate(node, "weights", times, np.ravel(weights), interpolation)


def morphing(skinned=True):
    """A triangle with the targets WIDE and TALL, at 0.5 and 0. It follows a bone that is turned a quarter about Z.

    In the clip the weights go from (0, 0) to (1, 0.5) in a second.
    """
    gltf = Gltf(nodes=[{"name": "bone", "rotation": [0, 0, 0.5 ** 0.5, 0.5 ** 0.5]}, {"name": "face", "mesh": 0}],
                skins=[{"joints": [0]}], scenes=[{"nodes": [0, 1] if skinned else [0]}])
    attributes = {"POSITION": gltf.accessor(TRIANGLE), "NORMAL": gltf.accessor([[0, 0, 1]] * 3)}
    if skinned:
        gltf.document["nodes"][1]["skin"] = 0
        attributes |= {"JOINTS_0": gltf.accessor([[0] * 4] * 3, "u1"), "WEIGHTS_0": gltf.accessor([[1, 0, 0, 0]] * 3)}
    else:
        gltf.document["nodes"][0]["children"] = [1]
    targets = [{"POSITION": gltf.accessor(WIDE)}, {"POSITION": sparse_offsets(gltf, 3, {2: TALL[2]})}]
    gltf.document["meshes"] = [{"primitives": [{"attributes": attributes, "targets": targets}], "weights": [0.5, 0],
                                "extras": {"targetNames": ["wide", "tall"]}}]
    animate_weights(gltf, 1, [0, 1], [[0, 0], [1, 0.5]])
    return gltf


class Person(Gltf):
    """A T-pose whose nodes have meaningless names. `facing` is 1 for +Z, or -1."""

    def __init__(self, facing):
        super().__init__(nodes=[])
        self.bones = {}
        self.add("hips", None, [0, 0.9, 0])
        self.add("spine", "hips", [0, 0.2, 0])
        self.add("head", "spine", [0, 0.4, 0])
        for side, x in (("left", facing), ("right", -facing)):
            arm = [("UpperArm", [0.18 * x, 0.28, 0]), ("LowerArm", [0.28 * x, 0, 0]), ("Hand", [0.25 * x, 0, 0])]
            leg = [("UpperLeg", [0.09 * x, 0, 0]), ("LowerLeg", [0, -0.42, 0]), ("Foot", [0, -0.42, 0])]
            for parent, limb in (("spine", arm), ("hips", leg)):
                for part, offset in limb:
                    self.add(side + part, parent, offset)
                    parent = side + part
        self.humanoid = dict(self.bones)

    def add(self, key, parent, offset, **more):
        nodes = self.document["nodes"]
        self.bones[key] = len(nodes)
        if parent:
            nodes[self.bones[parent]].setdefault("children", []).append(len(nodes))
        nodes.append({"name": f"n{len(nodes)}", "translation": offset, **more})
        return self.bones[key]

    def dress(self):
        """A face of two primitives with the targets WIDE and TALL, and hair: `hair` has `lock`, and then `strand`."""
        self.add("hair", "head", [0, 0.1, 0], name="hair")
        self.add("lock", "hair", [0, -0.25, 0], name="lock")
        self.add("strand", "hair", [0.5, 0, 0], name="strand", mesh=1)
        self.add("face", None, [0, 0, 0], name="face", mesh=0, skin=0)
        self.document["skins"] = [{"joints": [self.bones["head"]], "inverseBindMatrices": self.accessor(
            [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1.5, 0, 1]])}]
        still = {"POSITION": self.accessor(TRIANGLE), "TEXCOORD_0": self.accessor(UVS)}
        skinned = still | {"JOINTS_0": self.accessor([[0] * 4] * 3, "u1"),
                           "WEIGHTS_0": self.accessor([[1, 0, 0, 0]] * 3)}
        targets = [{"POSITION": self.accessor(WIDE)}, {"POSITION": self.accessor(TALL)}]
        self.document["meshes"] = [
            {"primitives": [{"attributes": skinned, "targets": targets, "material": index} for index in range(2)],
             "extras": {"targetNames": ["wide", "tall"]}},
            {"primitives": [{"attributes": still}]}]
        self.document["materials"] = [{"name": "skin"}, {"name": "eyes"}]
        add_textures(self, 3)
        return self

    def table(self):
        return {"humanBones": {bone: {"node": node} for bone, node in self.humanoid.items()}}


META = {"name": "Doll", "authors": ["A", "B"], "licenseUrl": "https://vrm.dev/licenses/1.0/",
        "allowRedistribution": True}

TOON = {"specVersion": "1.0", "shadeColorFactor": [0.5, 0.25, 0], "shadeMultiplyTexture": {"index": 0},
        "shadingShiftFactor": -0.25, "shadingShiftTexture": {"index": 1, "scale": 0.5}, "shadingToonyFactor": 0.75,
        "matcapTexture": {"index": 2}, "outlineWidthMode": "screenCoordinates", "outlineWidthFactor": 0.125,
        "uvAnimationScrollYSpeedFactor": 2, "transparentWithZWrite": True, "renderQueueOffsetNumber": 3}


def vrm_1():
    gltf = Person(1).dress()
    bones = gltf.bones
    gltf.add("end", "lock", [0, 0, 0.125], name="end")
    gltf.add("sleeve", "spine", [0.18, 0.28, 0], name="sleeve", extensions={"VRMC_node_constraint": {
        "specVersion": "1.0",
        "constraint": {"aim": {"source": bones["leftLowerArm"], "aimAxis": "NegativeY", "weight": 0.5}}}})
    gltf.document["materials"][0]["extensions"] = {"VRMC_materials_mtoon": TOON, "KHR_materials_unlit": {}}

    def binds(*weights):
        return [{"node": bones["face"], "index": index, "weight": weight} for index, weight in enumerate(weights)]

    gltf.document["extensions"] = {
        "VRMC_vrm": {
            "specVersion": "1.0", "meta": dict(META), "humanoid": gltf.table(),
            "firstPerson": {"meshAnnotations": [{"node": bones["face"], "type": "thirdPersonOnly"}]},
            "expressions": {"preset": {"happy": {"morphTargetBinds": binds(0.5, 0.25)}},
                            "custom": {"wink": {"morphTargetBinds": binds(1), "isBinary": True}}}},
        "VRMC_springBone": {
            "specVersion": "1.0",
            "colliders": [{"node": bones["strand"], "shape": {"sphere": {}}}, {
                "node": bones["head"], "shape": {"capsule": {"offset": [0, 0, 1], "radius": 0.25, "tail": [0, 1, 0]}}}],
            "colliderGroups": [{"colliders": []}, {"colliders": [1]}],
            # It skips `lock`.
            "springs": [{"name": "plait", "colliderGroups": [1], "center": bones["hips"], "joints": [
                {"node": bones["hair"], "stiffness": 2, "dragForce": 0.25, "gravityPower": 3, "hitRadius": 0.125},
                {"node": bones["end"]}]}]}}
    gltf.document["extensionsUsed"] = [*gltf.document["extensions"], "VRMC_node_constraint", "VRMC_materials_mtoon",
                                       "KHR_materials_unlit"]
    return gltf


def vrm_0():
    gltf = Person(-1).dress()
    bones = gltf.bones
    gltf.document["extensionsUsed"] = ["VRM"]
    gltf.document["extensions"] = {"VRM": {
        "meta": {"title": "Doll", "author": "A", "allowedUserName": "Everyone", "licenseName": "CC_BY_ND"},
        "humanoid": {"humanBones": [{"bone": bone, "node": node} for bone, node in gltf.humanoid.items()]},
        "firstPerson": {"meshAnnotations": [{"mesh": 0, "firstPersonFlag": "ThirdPersonOnly"}]},
        "blendShapeMaster": {"blendShapeGroups": [
            {"name": "Blink_L", "presetName": "blink_l", "binds": [{"mesh": 0, "index": 1, "weight": 25}]},
            {"name": "Smirk", "presetName": "unknown", "isBinary": True, "binds": []}]},
        "secondaryAnimation": {
            "colliderGroups": [{"node": bones["head"],
                                "colliders": [{"offset": {"x": 1, "y": 2, "z": 3}, "radius": 0.25}]}],
            "boneGroups": [{"bones": [bones["hair"]], "center": -1, "colliderGroups": [0], "stiffiness": 2,
                            "dragForce": 0.25, "gravityPower": 2, "gravityDir": {"x": 0, "y": 0, "z": 1}}]},
        "materialProperties": [
            {"shader": "VRM/MToon", "renderQueue": 3000, "textureProperties": {"_MainTex": 0, "_BumpMap": 1},
             "floatProperties": {"_BlendMode": 2, "_CullMode": 0, "_ShadeShift": -0.5, "_ShadeToony": 0.5,
                                 "_OutlineWidthMode": 1, "_OutlineWidth": 0.5, "_UvAnimScrollY": 1},
             "vectorProperties": {"_Color": [0.5, 1, 0, 0.5], "_MainTex": [0.25, 0.125, 2, 0.5]}},
            {"shader": "VRM/UnlitCutout", "floatProperties": {"_Cutoff": 0.75}}]}}
    return gltf


def vrma():
    """In a second the left arm is raised to point up, and `happy`, `wink` and `sneeze` go from 0 to 1."""
    gltf = Person(1)
    gltf.animate(gltf.bones["leftUpperArm"], "rotation", [0, 1], [[0, 0, 0, 1], [0, 0, 0.5 ** 0.5, 0.5 ** 0.5]])
    nodes = {name: {"node": gltf.add(name, None, [0, 0, 0])} for name in ("happy", "wink", "sneeze")}
    for expression in nodes.values():
        gltf.animate(expression["node"], "translation", [0, 1], [[0, 0, 0], [1, 0, 0]])
    gltf.document["extensionsUsed"] = ["VRMC_vrm_animation"]
    gltf.document["extensions"] = {"VRMC_vrm_animation": {
        "specVersion": "1.0", "humanoid": gltf.table(),
        "expressions": {"preset": {"happy": nodes.pop("happy")}, "custom": nodes}}}
    return gltf


def as_document(path, warning=None):
    """All that the program read, as the JSON of its document. There must be that warning, or none."""
    stderr = marionette("convert", path, out := path.with_name("read.marionette")).stderr
    assert warning in stderr if warning else stderr == "", stderr
    return json.loads(out.read_text())


def converted(path, name):
    """With no warning. Without a name, the file as it is."""
    if not name:
        return path
    stderr = marionette("convert", path, path.with_name(name)).stderr
    assert stderr == "", stderr
    return path.with_name(name)
