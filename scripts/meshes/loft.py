"""Surfaces stretched over a row of rings."""
from typing import NamedTuple, Sequence

import numpy as np

from .mesh import Floats, Mesh, floats, unit


class Ring(NamedTuple):
    """A closed curve at height z."""
    z: float
    half_x: float
    half_y: float
    centre_y: float = 0
    squareness: float = 2  # The exponent of a superellipse: 2 is round.


def circles(*outline: tuple[float, float]) -> list[Ring]:
    """From pairs of radius and height."""
    return [Ring(z, radius, radius) for radius, z in outline]


def points_of(ring: Ring, sectors: int) -> Floats:
    angles = (np.arange(sectors) + 0.5) * 2 * np.pi / sectors
    x, y = (np.sign(wave) * np.abs(wave) ** (2 / ring.squareness) for wave in (np.cos(angles), np.sin(angles)))
    return floats(np.column_stack([ring.half_x * x, ring.centre_y + ring.half_y * y, np.full(sectors, ring.z)]))


def loft(rings: Sequence[Ring], sectors: int = 24) -> Mesh:
    """Faces outward where the rings rise. It is smooth, with a crease at a ring that is given twice."""
    positions = np.vstack([points_of(ring, sectors) for ring in rings])
    corners = []
    for row, (lower, upper) in enumerate(zip(rings, rings[1:])):
        for sector in range(sectors if lower != upper else 0):
            here, beside = row * sectors + sector, row * sectors + (sector + 1) % sectors
            corners += [(here, beside, beside + sectors)] if lower.half_x else []
            corners += [(here, beside + sectors, here + sectors)] if upper.half_x else []
    triangles = np.array(corners)
    normals = np.zeros_like(positions)
    for turn in range(3):
        at, ahead, behind = np.roll(triangles, turn, axis=1).T
        first, second = positions[ahead] - positions[at], positions[behind] - positions[at]
        area = np.cross(first, second)
        np.add.at(normals, at, area * np.arccos(np.sum(unit(first) * unit(second), axis=1))[:, None])
    return Mesh(positions, unit(normals), triangles)


def along_y(mesh: Mesh) -> Mesh:
    """Turned so that what ran along Z runs along Y."""
    return Mesh(mesh.positions[:, [1, 2, 0]], mesh.normals[:, [1, 2, 0]], mesh.triangles)


def merged(first: Mesh, second: Mesh) -> Mesh:
    return Mesh(np.vstack([first.positions, second.positions]), np.vstack([first.normals, second.normals]),
                np.vstack([first.triangles, second.triangles + len(first.positions)]))
