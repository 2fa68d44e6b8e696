"""Solids as fields: each gives, for many points, about their distance from its surface, negative inside."""
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import PchipInterpolator

from .mesh import Floats, floats, length, unit

Shape = Callable[[Floats], Floats]


def _ellipsoid_distance(offsets: Floats, radii: Floats) -> Floats:
    """The level of the ellipsoid's equation over its slope, which is exact near the surface."""
    scaled = (offsets + 1e-9) / radii
    level = length(scaled)
    return floats(level * (level - 1) / length(scaled / radii))


def ellipsoid(centre: ArrayLike, radii: ArrayLike) -> Shape:
    return lambda points: _ellipsoid_distance(points - floats(centre), floats(radii))


def capsule(start: ArrayLike, end: ArrayLike, start_radius: float, end_radius: float) -> Shape:
    line = floats(end) - floats(start)

    def distance(points: Floats) -> Floats:
        offsets = points - floats(start)
        along = np.clip(offsets @ line / (line @ line), 0, 1)
        return floats(length(offsets - along[:, None] * line) - start_radius - along * (end_radius - start_radius))

    return distance


def rounded_box(centre: ArrayLike, half_size: ArrayLike, radius: float) -> Shape:
    def distance(points: Floats) -> Floats:
        beyond = np.abs(points - floats(centre)) - floats(half_size) + radius
        return floats(length(np.maximum(beyond, 0)) + np.minimum(beyond.max(axis=1), 0) - radius)

    return distance


def loft(sections: Sequence[Sequence[float]], cap: float) -> Shape:
    """Ellipses stacked down the Y axis, each (depth, X radius, Z radius, X centre, Z centre), with domed ends."""
    table = floats(sections)
    section_at = PchipInterpolator(table[:, 0], table[:, 1:])

    def distance(points: Floats) -> Floats:
        depth = np.clip(-points[:, 1], table[0, 0], table[-1, 0])
        x_radius, z_radius, x, z = section_at(depth).T
        radii = np.column_stack([x_radius, np.full_like(depth, cap), z_radius])
        return _ellipsoid_distance(points - np.column_stack([x, -depth, z]), radii)

    return distance


def blend(fillet: float, *shapes: Shape) -> Shape:
    """The union, filled in wherever two surfaces are within `fillet` of each other."""
    def distance(points: Floats) -> Floats:
        joined = shapes[0](points)
        for shape in shapes[1:]:
            other = shape(points)
            overlap = np.maximum(1 - np.abs(joined - other) / fillet, 0)
            joined = np.minimum(joined, other) - overlap**2 * fillet / 4
        return joined

    return distance


def carve(fillet: float, shape: Shape, hollow: Shape) -> Shape:
    outside = blend(fillet, lambda points: -shape(points), hollow)
    return lambda points: -outside(points)


def both_sides(shape: Shape) -> Shape:
    """The part with positive X, and its mirror image."""
    return lambda points: shape(np.column_stack([np.abs(points[:, 0]), points[:, 1:]]))


def normals_of(shape: Shape, points: Floats, step: float) -> Floats:
    """Features smaller than `step` are averaged out."""
    probes = points[:, None, None, :] + step * floats([np.eye(3), -np.eye(3)])
    values = shape(probes.reshape(-1, 3)).reshape(-1, 2, 3)
    return unit(values[:, 0] - values[:, 1])


def onto_surface(shape: Shape, points: Floats, step: float) -> Floats:
    for _ in range(2):
        points = points - shape(points)[:, None] * normals_of(shape, points, step)
    return points
