"""What onlookers see besides the arms, in millimetres, facing -Z."""
from .mesh import Mesh
from .shapes import blend, both_sides, capsule, ellipsoid, loft, rounded_box
from .surface import Detail, surface_of


def head() -> Mesh:
    """The origin is between the eyes."""
    skull = ellipsoid((0, 22, 78), (75, 88, 96))
    jaw = blend(25, ellipsoid((0, -38, 48), (59, 66, 60)), ellipsoid((0, -84, 20), (30, 22, 26)))
    nose = capsule((0, -15, -8), (0, -42, -17), 8, 13)
    shape = blend(10, blend(20, skull, jaw), nose)
    return surface_of(shape, (-110, -150, -70), (110, 140, 210), Detail(triangles=400, cell=4, turn_length=30))


def visor() -> Mesh:
    """A headset and its strap, in the head's frame."""
    case = rounded_box((0, 6, -16), (88, 43, 48), 26)
    band = loft([(-38, 82, 103, 0, 78), (-16, 83, 104, 0, 78)], cap=14)
    return surface_of(blend(8, case, band), (-120, -70, -100), (120, 90, 220),
                      Detail(triangles=400, cell=4, turn_length=45))


def torso() -> Mesh:
    """The origin is the neck's pivot, and the shoulder joints are at (180, -150, 0) on either side."""
    trunk = loft([(185, 146, 90, 0, -2), (260, 150, 103, 0, -8), (340, 142, 100, 0, -10), (470, 128, 88, 0, -8),
                  (590, 138, 94, 0, 0)], cap=75)
    neck = capsule((0, 20, 0), (0, -110, 8), 49, 52)
    shoulders = both_sides(capsule((20, -122, 12), (150, -156, 0), 48, 46))
    shape = blend(34, trunk, shoulders, neck)
    return surface_of(shape, (-240, -720, -170), (240, 120, 160), Detail(triangles=700, cell=7, turn_length=50))
