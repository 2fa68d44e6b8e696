"""Small files of each format, and ways to compare what the program makes of them."""

import base64
import json
import struct

import numpy as np

from program import marionette

BVH = """HIERARCHY
ROOT hips
{
  OFFSET 1 2 3
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT upper arm
  {
    OFFSET 0 1 0
    CHANNELS 4 Xrotation Yposition Yrotation Zrotation
    End Site
    {
      OFFSET 2 0 0
    }
  }
}
MOTION
Frames: 2
Frame Time: 0.5
0 0 0 0 0 0 0 1 0 0
10 0 0 90 90 0 0 3 0 90
"""

SKEL = "balljoint a { offset 0 5 0 balljoint b { offset 1 0 0 boxmin 0 -0.1 -0.1 boxmax 1 0.1 0.1 } }\n"

SKIN = """positions 3 { 0 0 0  2 0 0  2 1 0 }
normals 3 { 0 0 1  0 0 1  0 0 1 }
skinweights 3 { 1 0 1  1 1 1  2 0 1 1 1 }
triangles 1 { 0 1 2 }
bindings 2 {
  matrix { 1 0 0  0 1 0  0 0 1  0 0 0 }
  matrix { 1 0 0  0 1 0  0 0 1  1 0 0 }
}
"""

XML = """<root x1="0" y1="0" x2="0" y2="0.5">
  <joint name="arm" x="0.3" y="0.5" min="-1" max="0.5"> <joint name="forearm" x="0.3" y="0.5" z="1" axis="0 2 0"/>
  </joint>
  <joint name="neck" x="0" y="0.7"/>
</root>
"""

URDF = """<robot name="r">
  <link name="a"><visual><geometry><box size="1 2 3"/></geometry></visual></link>
  <link name="b"/>
  <joint name="j" type="revolute">
    <parent link="a"/>
    <child link="b"/>
    <axis xyz="0 0 1"/>
    <origin xyz="0 0 1" rpy="0 1 0"/>
    <limit lower="-1" upper="1" effort="1" velocity="1"/>
  </joint>
</robot>
"""

OBJ = """mtllib t.mtl
v 0 0 0
v 1 0 0
v 1 1 0
v 0 1 0
vt 0 0
vt 1 1
o square
usemtl red
f -4/1 -3/1 -2/2 -1/2
o triangle
f 1 2 3
"""

# An arm whose joint orient is a quarter turn about Z, as Maya writes it. It turns another quarter in one second.
FBX = """; FBX 7.4.0 project file
FBXHeaderExtension:  {
  FBXVersion: 7400
}
GlobalSettings:  {
  Properties70:  {
    P: "UpAxis", "int", "Integer", "",2
    P: "UnitScaleFactor", "double", "Number", "",2.54
  }
}
Objects:  {
  Model: 1, "Model::arm", "LimbNode" {
    Properties70:  {
      P: "PreRotation", "Vector3D", "Vector", "",0,0,90
      P: "Lcl Translation", "Lcl Translation", "", "A",5,0,0
    }
  }
  Model: 2, "Model::hand", "LimbNode" {
    Properties70:  {
      P: "Lcl Translation", "Lcl Translation", "", "A",1,0,0
    }
  }
  AnimationStack: 3, "AnimStack::wave", "" {
  }
  AnimationLayer: 4, "AnimLayer::base", "" {
  }
  AnimationCurveNode: 5, "AnimCurveNode::R", "" {
  }
  AnimationCurve: 6, "AnimCurve::", "" {
    KeyTime: *2 {
      a: 0,46186158000
    }
    KeyValueFloat: *2 {
      a: 0,90
    }
  }
}
Connections:  {
  C: "OO",1,0
  C: "OO",2,1
  C: "OO",4,3
  C: "OO",5,4
  C: "OP",5,1, "Lcl Rotation"
  C: "OP",6,5, "d|Z"
}
"""


def anim(first_channel):
    """For SKEL. Only the root's X moves."""
    rest = "channel { extrapolate constant constant keys 1 { 0 0 flat flat } }\n"
    return f"animation {{\nrange 0 2\nnumchannels 9\nchannel 0 {{ {first_channel} }}\n{rest * 8}}}\n"


class Gltf:
    """A glTF document with one buffer."""

    def __init__(self, **document):
        self.document = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": [], **document}
        self.bytes = b""

    def view(self, data):
        self.document["bufferViews"].append({"buffer": 0, "byteOffset": len(self.bytes), "byteLength": len(data)})
        self.bytes += data + bytes(-len(data) % 4)
        return len(self.document["bufferViews"]) - 1

    def accessor(self, rows, number="f4", **more):
        rows = np.array(rows, number).reshape(len(rows), -1)
        self.document["accessors"].append({
            "bufferView": self.view(rows.tobytes()), "count": len(rows), **more,
            "type": {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[rows.shape[1]],
            "componentType": {"u1": 5121, "i2": 5122, "u2": 5123, "f4": 5126}[number]})
        return len(self.document["accessors"]) - 1

    def animate(self, node, path, times, values, interpolation="LINEAR"):
        clip = self.document.setdefault("animations", [{"name": "move", "channels": [], "samplers": []}])[0]
        clip["channels"].append({"sampler": len(clip["samplers"]), "target": {"node": node, "path": path}})
        clip["samplers"].append({"input": self.accessor(times), "output": self.accessor(values),
                                 "interpolation": interpolation})

    def write(self, path, uri=None):
        buffer = {"byteLength": len(self.bytes)}
        if path.suffix == ".gltf":
            buffer["uri"] = uri or "data:application/octet-stream;base64," + base64.b64encode(self.bytes).decode()
        text = json.dumps({**self.document, "buffers": [buffer] if self.bytes else []}, indent=1).encode()
        if path.suffix != ".gltf":
            text += b" " * (-len(text) % 4)
            text = (struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(self.bytes), len(text), b"JSON") + text
                    + struct.pack("<I4s", len(self.bytes), b"BIN") + self.bytes)
        path.write_bytes(text)
        return path


def skinned_gltf():
    """Six bones side by side at x = 0 to 5, with no bind matrices, and a triangle that follows five of them evenly."""
    gltf = Gltf(nodes=[{"name": f"b{i}", "translation": [i, 0, 0]} for i in range(6)]
                + [{"name": "body", "mesh": 0, "skin": 0, "translation": [0, 0, 99]}],
                skins=[{"joints": list(range(6))}])
    attributes = {"POSITION": gltf.accessor([[0, 0, 0], [1, 0, 0], [0, 1, 0]]),
                  "JOINTS_0": gltf.accessor([[1, 2, 3, 4]] * 3, "u1"),
                  "JOINTS_1": gltf.accessor([[5, 0, 0, 0]] * 3, "u2"),
                  "WEIGHTS_0": gltf.accessor([[50] * 4] * 3, "u1", normalized=True),
                  "WEIGHTS_1": gltf.accessor([[50, 0, 0, 0]] * 3, "u1", normalized=True)}
    gltf.document["meshes"] = [{"primitives": [{"attributes": attributes}]}]
    gltf.animate(5, "translation", [0, 1], [[5, 0, 0], [5, 10, 0]])
    return gltf


def arm_with_two_clips():
    """Three joints up Y, and a triangle skinned to them. One clip bends the middle joint about Z, the other about X."""
    gltf = Gltf(nodes=[{"name": "base", "children": [1]}, {"name": "middle", "translation": [0, 1, 0], "children": [2]},
                       {"name": "tip", "translation": [0, 1, 0]}, {"name": "body", "mesh": 0, "skin": 0}],
                skins=[{"joints": [0, 1, 2]}])
    gltf.document["meshes"] = [{"primitives": [{"attributes": {
        "POSITION": gltf.accessor([[-0.3, 0, 0], [0.3, 0, 0], [0, 2, 0]]),
        "JOINTS_0": gltf.accessor([[0, 0, 0, 0], [0, 0, 0, 0], [1, 0, 0, 0]], "u1"),
        "WEIGHTS_0": gltf.accessor([[1, 0, 0, 0]] * 3)}}]}]
    clips = []
    for bent in ([0, 0, 0.6, 0.8], [0.6, 0, 0, 0.8]):
        gltf.animate(1, "rotation", [0, 2], [[0, 0, 0, 1], bent])
        clips.append(gltf.document.pop("animations")[0] | {"name": f"bend {len(clips)}"})
    gltf.document["animations"] = clips
    return gltf


def joints(path, *flags):
    return json.loads(marionette("pose", path, *flags).stdout)["joints"]


def positions(path, *flags):
    return {joint["name"]: np.array(joint["position"]) for joint in joints(path, *flags)}


def obj_vertices(path):
    return np.array([line.split()[1:4] for line in path.read_text().splitlines() if line.startswith("v ")], float)


def skinned(path, folder, *flags):
    marionette("pose", path, "--skinned", folder / "skinned.obj", *flags)
    return obj_vertices(folder / "skinned.obj")


def size_of(points):
    return np.linalg.norm(np.ptp(np.array(list(points)), axis=0))


def assert_same_places(ours, theirs, share=1e-4):
    """Every joint of `theirs`, to a share of the skeleton's size."""
    errors = {name: np.linalg.norm(ours[name] - at) for name, at in theirs.items()}
    worst = max(errors, key=errors.get)
    assert errors[worst] <= share * size_of(theirs.values()), worst
