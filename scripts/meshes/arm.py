"""The right arm's surface, in millimetres. In each joint's frame, +X is outward and -Z is the front."""
import numpy as np

from .hand import hand, nails
from .mesh import Floats, Mesh, floats, length
from .shapes import Shape, blend, capsule, ellipsoid, loft
from .skeleton import ELBOW, HAND
from .surface import Detail, surface_of


def _upper_arm() -> Shape:
    core = loft([(0, 40, 42, 0, 0), (70, 39, 42, 0, 0), (150, 36, 39, 0, 1), (230, 32, 34, 0, 2),
                 (295, 33, 28, 0, 2)], cap=30)
    deltoid = blend(20, ellipsoid((3, -16, 0), (48, 62, 51)), ellipsoid((14, -62, -2), (33, 74, 36)))
    biceps = ellipsoid((-3, -182, -19), (29, 78, 31))
    triceps = blend(10, ellipsoid((2, -142, 19), (34, 84, 33)), capsule((0, -200, 22), (0, -292, 17), 19, 14))
    return blend(7, core, biceps, triceps, deltoid)


def _forearm() -> Shape:
    core = loft([(4, 33, 29, 0, -1), (35, 36, 35, -1, -1), (72, 36.5, 38.5, -1, -1), (115, 31.5, 36, -0.5, -1),
                 (165, 24.5, 30.5, 0, 0), (208, 19.8, 27, 0, 0), (234, 18, 26.5, 0, 0), (250, 17, 26, 0, 0)], cap=12)
    brachioradialis = ellipsoid((14, -48, -21), (22, 78, 24))
    flexors = ellipsoid((-17, -66, 6), (23, 70, 27))
    wrist_bones = blend(1, ellipsoid((6.5, -236, 15), (10, 15, 10)), ellipsoid((1, -238, -16), (11, 18, 10)))
    return ELBOW.carry(blend(5, blend(8, core, brachioradialis, flexors), wrist_bones))


def _elbow_bones() -> Shape:
    point = ELBOW.carry(capsule((0, 4, 17), (1, -60, 22), 17, 12))
    return blend(6, point, capsule((-21, -297, 4), (19, -299, 3), 14, 13))


def _density(points: Floats) -> Floats:
    past_wrist = -HAND.local(points)[:, 1]
    from_elbow = length(points - ELBOW.point())
    return floats(np.interp(past_wrist, [-260, -70, 0, 60], [0.36, 0.45, 0.8, 1]) +
                  np.interp(from_elbow, [40, 80], [0.14, 0]))


def arms_and_nails() -> tuple[Mesh, Mesh, Mesh]:
    """The arm, a coarse copy for shadows and mirrors, and the nails."""
    shape = blend(2, blend(8, blend(10, _upper_arm(), _forearm()), _elbow_bones()), hand())
    arm, coarse = (surface_of(shape, (-110, -600, -420), (80, 70, 80),
                              Detail(triangles=triangles, cell=1.6, turn_length=turn_length, density=_density))
                   for triangles, turn_length in ((4900, 5), (1100, 12)))
    return arm, coarse, nails(shape)
