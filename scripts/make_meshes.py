#!/usr/bin/python3
"""Writes the files in assets/meshes."""
from pathlib import Path

from meshes import primitives
from meshes.mesh import obj_text

FOLDER = Path(__file__).resolve().parent.parent / "assets" / "meshes"

if __name__ == "__main__":
    for name, mesh in {"cube.obj": primitives.cube(), "sphere.obj": primitives.sphere()}.items():
        (FOLDER / name).write_text("# Written by scripts/make_meshes.py.\n" + obj_text(mesh))
