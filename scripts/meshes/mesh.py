"""Triangle meshes, and writing them as OBJ."""
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]


@dataclass
class Mesh:
    positions: Floats
    normals: Floats
    triangles: Indices  # Anticlockwise seen from outside.


def floats(values: ArrayLike) -> Floats:
    return np.asarray(values, dtype=np.float64)


def length(vectors: Floats) -> Floats:
    return floats(np.sqrt(np.einsum("...i,...i", vectors, vectors)))


def unit(vectors: ArrayLike) -> Floats:
    return floats(vectors) / length(floats(vectors))[..., None]


def numbers(values: Floats, digits: int) -> str:
    return " ".join(np.format_float_positional(round(value, digits) + 0.0, trim="-") for value in values)


def obj_text(mesh: Mesh) -> str:
    lines = [f"v {numbers(position, 5)}" for position in mesh.positions]
    lines += [f"vn {numbers(normal, 3)}" for normal in mesh.normals]
    lines += ["f " + " ".join(f"{corner}//{corner}" for corner in triangle + 1) for triangle in mesh.triangles]
    return "\n".join(lines) + "\n"
