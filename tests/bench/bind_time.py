"""Binds 50,000 vertices to 30 bones with `marionette rig`, and with Blender's automatic weights."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

PROGRAM = Path(__file__).resolve().parents[2] / "build/bin/marionette"
RINGS, SIDES, BONES = 500, 100, 30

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


def spine(along):
    return np.stack([0.3 * np.sin(6 * along), 6 * along, 0.2 * np.cos(4 * along)], -1)


def tentacle():
    along, around = np.meshgrid(np.linspace(0, 1, RINGS), np.arange(SIDES) * 2 * np.pi / SIDES, indexing="ij")
    radius = 0.2 + 0.04 * np.sin(40 * along) + 0.02 * np.sin(5 * around)
    points = spine(along) + radius[..., None] * np.stack([np.sin(around), 0 * around, np.cos(around)], -1)
    here = np.arange((RINGS - 1) * SIDES)
    beside = here - here % SIDES + (here + 1) % SIDES
    triangles = np.concatenate([np.stack([here, beside, beside + SIDES], -1),
                                np.stack([here, beside + SIDES, here + SIDES], -1)])
    return points.reshape(-1, 3), triangles, spine(np.linspace(0, 1, BONES + 1))


def ours(folder):
    began = time.perf_counter()
    process = subprocess.Popen([PROGRAM, "rig", folder / "mesh.obj", folder / "bones.skel", "-o", folder / "out.glb"],
                               stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def blenders(folder):
    output = subprocess.check_output(["blender", "-b", "--python-expr", IN_BLENDER, "--", folder / "job.json"],
                                     text=True, stderr=subprocess.DEVNULL)
    seconds, weighted = output.split("RESULT")[1].split()[:2]
    assert int(weighted) == RINGS * SIDES, "Blender gave up"
    return float(seconds)


def main():
    points, triangles, joints = tentacle()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with (folder / "mesh.obj").open("w") as mesh:
            np.savetxt(mesh, points, "v %.6f %.6f %.6f")
            np.savetxt(mesh, triangles + 1, "f %d %d %d")
        offsets = np.diff(joints, axis=0, prepend=[[0, 0, 0]])
        (folder / "bones.skel").write_text("".join(
            f"balljoint bone_{index} {{ offset {x} {y} {z}\n" for index, (x, y, z) in enumerate(offsets)
        ) + "}" * len(offsets))
        (folder / "job.json").write_text(json.dumps({"points": points.tolist(), "triangles": triangles.tolist(),
                                                     "joints": joints.tolist()}))
        rounds = [(*ours(folder), blenders(folder)) for _ in range(3)]
    seconds, megabytes, blender_seconds = np.median(rounds, axis=0)
    print(f"Smooth weights, {len(points)} vertices and {BONES} bones")
    print(f"  Time    {blender_seconds / seconds:.1f}x  goal 3x      {seconds:.2f} s, Blender {blender_seconds:.2f} s")
    print(f"  Memory  {megabytes:.0f} MB  goal 500 MB")


if __name__ == "__main__":
    main()
