"""Run by Blender: blender -b -P inside_blender.py -- JOB.json

The job names a file to `read`, `times` at which to write down joints and vertices in `answer`, and maybe a file to
`export`. Positions are in Blender's axes and metres.
"""

import builtins
import json
import sys
from pathlib import Path

import bpy
import io_anim_bvh.import_bvh
import numpy
from mathutils import Matrix, Quaternion

# Blender 3.4's importers are older than Debian 12's NumPy and Python.
numpy.bool = bool
io_anim_bvh.import_bvh.open = lambda path, mode: builtins.open(path, mode.replace("U", ""))

RATE = 120
job = json.loads(Path(sys.argv[-1]).read_text())
path = job["read"]
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps = job.get("rate", RATE)
{".bvh": lambda: bpy.ops.import_anim.bvh(filepath=path, update_scene_fps=True),
 ".fbx": lambda: bpy.ops.import_scene.fbx(filepath=path, anim_offset=0),
 ".dae": lambda: bpy.ops.wm.collada_import(filepath=path),
 ".obj": lambda: bpy.ops.wm.obj_import(filepath=path),
 }.get(Path(path).suffix.lower(), lambda: bpy.ops.import_scene.gltf(filepath=path))()

for export in job.get("export", []):
    scene.frame_start, scene.frame_end = 0, scene.render.fps
    if export.endswith(".fbx"):
        bpy.ops.export_scene.fbx(filepath=export, bake_anim_use_all_actions=False, bake_anim_use_nla_strips=False,
                                 bake_anim_simplify_factor=0, path_mode="COPY", embed_textures=True)
    else:
        bpy.ops.wm.collada_export(filepath=export)

if "bend" in job:  # A bone's name, and a turn about its head, as a vector in the file's axes.
    name, (x, y, z) = job["bend"]
    bone = next(thing for thing in scene.objects if thing.type == "ARMATURE").pose.bones[name]
    turn = Quaternion((x, -z, y)).to_matrix().to_4x4()
    bone.matrix = Matrix.Translation(bone.head) @ turn @ Matrix.Translation(-bone.head) @ bone.matrix

answers = []
for time in job["times"]:
    frame = time * scene.render.fps / scene.render.fps_base + (1 if path.endswith(".bvh") else 0)
    scene.frame_set(int(frame), subframe=frame % 1)
    graph = bpy.context.evaluated_depsgraph_get()
    objects, bones, vertices = {}, {}, []
    for thing in (each.evaluated_get(graph) for each in scene.objects):
        objects[thing.name] = [list(row) for row in thing.matrix_world]
        if thing.type == "ARMATURE":
            bones |= {bone.name: list(thing.matrix_world @ bone.head) for bone in thing.pose.bones}
        if thing.type == "MESH":
            vertices += [list(thing.matrix_world @ vertex.co) for vertex in thing.to_mesh().vertices]
    answers.append({"objects": objects, "bones": bones, "vertices": vertices})
Path(job["answer"]).write_text(json.dumps(answers))
