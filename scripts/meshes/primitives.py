"""The cube and the sphere, each 1 across."""
import itertools

import numpy as np

from .mesh import Mesh, floats


def cube() -> Mesh:
    positions, normals, triangles = [], [], []
    for face, (axis, sign) in enumerate(itertools.product(range(3), (1, -1))):
        normal, right, up = np.roll(np.eye(3), -axis, axis=0) * floats([[sign], [sign], [1]])
        positions += [(normal + x * right + y * up) / 2 for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        normals += [normal] * 4
        triangles += list(4 * face + np.array([[0, 1, 2], [0, 2, 3]]))
    return Mesh(floats(positions), floats(normals), np.array(triangles))


def sphere(rings: int = 7, sectors: int = 14) -> Mesh:
    latitudes = np.linspace(0, np.pi, rings + 2)[1:-1]
    longitudes = np.linspace(0, 2 * np.pi, sectors, endpoint=False)
    belt = [(np.sin(a) * np.sin(b), np.cos(a), np.sin(a) * np.cos(b)) for a in latitudes for b in longitudes]
    normals = floats(belt + [(0, 1, 0), (0, -1, 0)])
    north, south, last_ring = len(belt), len(belt) + 1, len(belt) - sectors
    triangles = []
    for west in range(sectors):
        east = (west + 1) % sectors
        triangles += [(north, west, east), (south, last_ring + east, last_ring + west)]
        for above in range(0, last_ring, sectors):
            below = above + sectors
            triangles += [(above + west, below + west, below + east), (above + west, below + east, above + east)]
    return Mesh(normals / 2, normals, np.array(triangles))
