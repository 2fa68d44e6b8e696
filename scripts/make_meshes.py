#!/usr/bin/python3
"""Writes assets/meshes and assets/robots. Needs NumPy, SciPy and scikit-image (Debian: python3-skimage)."""
from dataclasses import replace
from pathlib import Path

from meshes import cobot, mannequin, primitives
from meshes.arm import arms_and_nails
from meshes.mesh import obj_text
from meshes.skeleton import skel_text

FOLDER = Path(__file__).resolve().parent.parent / "assets"


def write(name: str, text: str) -> None:
    note = "Written by scripts/make_meshes.py."
    partial = FOLDER / f"{name}.partial"
    partial.write_text((f"<!-- {note} -->\n" if name.endswith(".urdf") else f"# {note}\n") + text)
    partial.replace(FOLDER / name)


def main() -> None:
    write("meshes/cube.obj", obj_text(primitives.cube()))
    write("meshes/sphere.obj", obj_text(primitives.sphere()))
    write("meshes/arm.skel", skel_text())
    arm, coarse_arm, nails = arms_and_nails()
    in_millimetres = {"arm": arm, "arm_coarse": coarse_arm, "nails": nails, "head": mannequin.head(),
                      "visor": mannequin.visor(), "torso": mannequin.torso()}
    for name, mesh in in_millimetres.items():
        write(f"meshes/{name}.obj", obj_text(replace(mesh, positions=mesh.positions / 1000)))
    for name, mesh in cobot.meshes().items():
        write(f"robots/arm7/{name}.obj", obj_text(replace(mesh, positions=mesh.positions / 1000)))
    write("robots/arm7.urdf", cobot.urdf_text())


if __name__ == "__main__":
    main()
