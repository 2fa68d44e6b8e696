"""Turns a shape into a closed mesh with a given number of triangles.

Marching cubes gives a dense mesh, which is thinned out by collapsing its shortest edges. A change of normal counts
toward an edge's length (Levy and Bonneel's six-dimensional embedding), so triangles gather where the shading needs
them. Unlike quadric decimation this leaves no slivers along a limb, which would crease when it bends or twists.
"""
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage, sparse
from skimage.measure import marching_cubes

from .mesh import Floats, Indices, Mesh, floats, length, unit
from .shapes import Shape, normals_of, onto_surface


@dataclass
class Detail:
    triangles: int
    cell: float  # Of the grid that samples the shape.
    turn_length: float  # The length that a turn of the normal by one radian counts as.
    density: Callable[[Floats], Floats] = lambda points: np.ones(len(points))  # Scales lengths, place by place.


def surface_of(shape: Shape, low: ArrayLike, high: ArrayLike, detail: Detail) -> Mesh:
    """The shape must lie between the corners `low` and `high`."""
    mesh = _dense_surface(shape, floats(low), floats(high), detail.cell)
    for share in (4, 2, 1.4, 1.15, 1.05, 1, 1):
        while len(mesh.triangles) > share * detail.triangles:
            _collapse_edges(mesh, detail)
        for _ in range(3):
            _flip_edges(mesh, detail)
            _relax(mesh, shape, detail)
    _flip_edges(mesh, detail)
    return mesh


def _dense_surface(shape: Shape, low: Floats, high: Floats, cell: float) -> Mesh:
    stride = 4  # A coarser grid first finds the cells that are near the surface.
    counts = np.ceil((high - low) / (stride * cell)).astype(int)
    coarse = shape(low + (np.indices(counts).reshape(3, -1).T + 0.5) * stride * cell).reshape(counts)
    values = ndimage.zoom(coarse, stride, order=0)
    near = np.abs(values) < 1.5 * stride * cell
    values[near] = shape(low + (np.argwhere(near) + 0.5) * cell)
    corners, triangles, _, _ = marching_cubes(values, 0)
    positions = low + (floats(corners) + 0.5) * cell
    return Mesh(positions, normals_of(shape, positions, cell), triangles.astype(np.int64))


def _half_edges(mesh: Mesh) -> Indices:
    """Rows of a start, an end and the triangle's third corner."""
    return np.concatenate([np.roll(mesh.triangles, -turn, axis=1) for turn in range(3)])


def _spans(mesh: Mesh, detail: Detail, starts: Indices, ends: Indices) -> Floats:
    embedded = np.hstack([mesh.positions, detail.turn_length * mesh.normals])
    density = detail.density(mesh.positions)
    return floats(length(embedded[ends] - embedded[starts]) * (density[starts] + density[ends]) / 2)


def _collapse_edges(mesh: Mesh, detail: Detail) -> None:
    """Collapses a batch of short edges, no two of which are neighbours."""
    starts, ends, _ = _half_edges(mesh).T
    adjacent = sparse.csr_matrix((np.ones(len(starts)), (starts, ends)))
    shared_neighbours = np.asarray((adjacent @ adjacent)[starts, ends]).ravel()
    candidates = np.flatnonzero((starts < ends) & (shared_neighbours == 2))  # Any other would pinch the surface.
    order = np.argsort(_spans(mesh, detail, starts[candidates], ends[candidates]), kind="stable")
    vertex_count = len(mesh.positions)
    merged_into = np.arange(vertex_count)
    busy = np.zeros(vertex_count, dtype=bool)
    left = (len(mesh.triangles) - detail.triangles + 1) // 2
    for edge in candidates[order[:len(order) // 8]]:
        kept, gone = starts[edge], ends[edge]
        if left > 0 and not busy[kept] and not busy[gone]:
            left -= 1
            merged_into[gone] = kept
            for vertex in (kept, gone):
                busy[adjacent.indices[adjacent.indptr[vertex]:adjacent.indptr[vertex + 1]]] = True
    moved = np.flatnonzero(merged_into != np.arange(vertex_count))
    for values in (mesh.positions, mesh.normals):
        values[merged_into[moved]] = (values[merged_into[moved]] + values[moved]) / 2
    triangles = merged_into[mesh.triangles]
    used, corners = np.unique(triangles[(triangles != np.roll(triangles, 1, axis=1)).all(axis=1)], return_inverse=True)
    mesh.positions, mesh.normals = mesh.positions[used], unit(mesh.normals[used])
    mesh.triangles = corners.reshape(-1, 3)


def _flip_edges(mesh: Mesh, detail: Detail) -> None:
    """Swaps the diagonal of two triangles where that makes them better shaped and closer to the surface."""
    half_edges = _half_edges(mesh)
    row_of = {(start, end): row for row, (start, end, _) in enumerate(half_edges.tolist())}
    rows, twins = np.array([(row, row_of[end, start]) for (start, end), row in row_of.items() if start < end]).T
    a, b, c = half_edges[rows].T
    d = half_edges[twins, 2]

    def quality(*corners: Indices) -> Floats:
        p, q, r = (mesh.positions[corner] for corner in corners)
        x, y, z = (_spans(mesh, detail, corners[side], corners[side - 1]) for side in range(3))
        roundness = (x + y - z) * (y + z - x) * (z + x - y) / (x * y * z)
        facing = unit(np.cross(q - p, r - p) + 1e-12)
        agreement = np.min([(facing * mesh.normals[corner]).sum(axis=1) for corner in corners], axis=0)
        return floats(roundness + 2 * agreement)

    gain = np.minimum(quality(a, d, c), quality(b, c, d)) - np.minimum(quality(a, b, c), quality(b, a, d))
    flipped: set[int] = set()
    for edge in np.argsort(-gain, kind="stable")[:np.count_nonzero(gain > 0)]:
        first, second = rows[edge] % len(mesh.triangles), twins[edge] % len(mesh.triangles)
        if (c[edge], d[edge]) not in row_of and flipped.isdisjoint((first, second)):
            flipped.update((first, second))
            row_of[c[edge], d[edge]] = row_of[d[edge], c[edge]] = -1
            mesh.triangles[[first, second]] = [(a[edge], d[edge], c[edge]), (b[edge], c[edge], d[edge])]


def _relax(mesh: Mesh, shape: Shape, detail: Detail) -> None:
    """Slides each vertex toward its farther neighbours, and puts it back on the surface."""
    starts, ends, _ = _half_edges(mesh).T
    pull = sparse.csr_matrix((_spans(mesh, detail, starts, ends) ** 2, (starts, ends)))
    shift = pull @ mesh.positions / np.asarray(pull.sum(axis=1)) - mesh.positions
    shift -= mesh.normals * (shift * mesh.normals).sum(axis=1, keepdims=True)
    mesh.positions = onto_surface(shape, mesh.positions + shift / 2, detail.cell / 2)
    mesh.normals = normals_of(shape, mesh.positions, detail.cell)
