"""Binds 50,000 vertices to 30 bones with `marionette rig`, and with Blender's automatic weights."""

import json
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from process_cost import cost
from tentacle import BONES, tentacle, write_tentacle

RINGS, SIDES = 500, 100

# Only the binding is timed there. Ours is the whole command, with reading and writing.
IN_BLENDER = """
import bpy, json, sys, time
job = json.load(open(sys.argv[-1]))
bpy.ops.wm.read_factory_settings(use_empty=True)
mesh = bpy.data.meshes.new("mesh")
mesh.from_pydata(job["points"], [], job["triangles"])
skin, rig = bpy.data.objects.new("skin", mesh), bpy.data.objects.new("rig", bpy.data.armatures.new("rig"))
for thing in (skin, rig):
    bpy.context.scene.collection.objects.link(thing)
bpy.context.view_layer.objects.active = rig
bpy.ops.object.mode_set(mode="EDIT")
for head, tail in zip(job["joints"], job["joints"][1:]):
    bone = rig.data.edit_bones.new("bone")
    bone.head, bone.tail = head, tail
bpy.ops.object.mode_set(mode="OBJECT")
skin.select_set(True)
began = time.perf_counter()
bpy.ops.object.parent_set(type="ARMATURE_AUTO")
print("RESULT", time.perf_counter() - began, sum(len(vertex.groups) > 0 for vertex in mesh.vertices))
"""


def ours(mesh: Path, skeleton: Path) -> tuple[float, float]:
    began = time.perf_counter()
    _, megabytes = cost("rig", mesh, skeleton, "-o", mesh.with_suffix(".glb"))
    return time.perf_counter() - began, megabytes


def blenders(folder: Path) -> float:
    output = subprocess.check_output(["blender", "-b", "--python-expr", IN_BLENDER, "--", folder / "job.json"],
                                     text=True, stderr=subprocess.DEVNULL)
    seconds, weighted = output.split("RESULT")[1].split()[:2]
    assert int(weighted) == RINGS * SIDES, "Blender gave up"
    return float(seconds)


def main() -> None:
    points, triangles, joints = tentacle(RINGS, SIDES)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        files = write_tentacle(folder, RINGS, SIDES)
        (folder / "job.json").write_text(json.dumps({"points": points.tolist(), "triangles": triangles.tolist(),
                                                     "joints": joints.tolist()}))
        rounds = [(*ours(*files), blenders(folder)) for _ in range(3)]
    seconds, megabytes, blender_seconds = np.median(rounds, axis=0)
    print(f"Smooth weights, {len(points)} vertices and {BONES} bones")
    print(f"  Time    {blender_seconds / seconds:.1f}x  goal 3x      {seconds:.2f} s, Blender {blender_seconds:.2f} s")
    print(f"  Memory  {megabytes:.0f} MB  goal 500 MB")


if __name__ == "__main__":
    main()
