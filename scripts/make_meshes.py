#!/usr/bin/python3
"""Writes the files in assets/meshes. Needs NumPy, SciPy and scikit-image (Debian: python3-skimage)."""
from dataclasses import replace
from pathlib import Path

from meshes import mannequin, primitives
from meshes.arm import arm_and_nails
from meshes.mesh import obj_text
from meshes.skeleton import skel_text

FOLDER = Path(__file__).resolve().parent.parent / "assets" / "meshes"


def write(name: str, text: str) -> None:
    partial = FOLDER / f"{name}.partial"
    partial.write_text("# Written by scripts/make_meshes.py.\n" + text)
    partial.replace(FOLDER / name)


def main() -> None:
    write("cube.obj", obj_text(primitives.cube()))
    write("sphere.obj", obj_text(primitives.sphere()))
    write("arm.skel", skel_text())
    arm, nails = arm_and_nails()
    in_millimetres = {"arm": arm, "nails": nails, "head": mannequin.head(), "visor": mannequin.visor(),
                      "torso": mannequin.torso()}
    for name, mesh in in_millimetres.items():
        write(f"{name}.obj", obj_text(replace(mesh, positions=mesh.positions / 1000)))


if __name__ == "__main__":
    main()
