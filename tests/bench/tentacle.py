"""A wavy tube round a chain of bones, at any resolution, for the benchmarks to bind."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

BONES = 30
Floats = NDArray[np.float64]


def spine(along: Floats) -> Floats:
    return np.stack([0.3 * np.sin(6 * along), 6 * along, 0.2 * np.cos(4 * along)], -1)


def tentacle(rings: int, sides: int) -> tuple[Floats, NDArray[np.int64], Floats]:
    """Its points, its triangles and the places of its joints."""
    along, around = np.meshgrid(np.linspace(0, 1, rings), np.arange(sides) * 2 * np.pi / sides, indexing="ij")
    radius = 0.2 + 0.04 * np.sin(40 * along) + 0.02 * np.sin(5 * around)
    points = spine(along) + radius[..., None] * np.stack([np.sin(around), 0 * around, np.cos(around)], -1)
    here = np.arange((rings - 1) * sides)
    beside = here - here % sides + (here + 1) % sides
    triangles = np.concatenate([np.stack([here, beside, beside + sides], -1),
                                np.stack([here, beside + sides, here + sides], -1)])
    return points.reshape(-1, 3), triangles, spine(np.linspace(0, 1, BONES + 1))


def write_tentacle(folder: Path, rings: int, sides: int) -> tuple[Path, Path]:
    """Returns the paths of its mesh and its skeleton."""
    points, triangles, joints = tentacle(rings, sides)
    mesh, skeleton = folder / f"{rings}x{sides}.obj", folder / "bones.skel"
    with mesh.open("w") as file:
        np.savetxt(file, points, "v %.6f %.6f %.6f")
        np.savetxt(file, triangles + 1, "f %d %d %d")
    offsets = np.diff(joints, axis=0, prepend=[[0, 0, 0]])
    skeleton.write_text("".join(
        f"balljoint bone_{index} {{ offset {x} {y} {z}\n" for index, (x, y, z) in enumerate(offsets)
    ) + "}" * len(offsets))
    return mesh, skeleton
