"""The right hand's surface and nails, in millimetres. In each joint's frame, +X is the back and -Y leads outward."""
import numpy as np

from .mesh import Mesh, floats
from .shapes import Shape, blend, capsule, carve, ellipsoid, loft, normals_of, onto_surface
from .skeleton import FINGERS, HAND, THUMB, Digit, Joint


def _phalanx(joint: Joint, start: float, end: float) -> Shape:
    """Wide at the joints and waisted between them, with a pad on the palm's side. The radii are half widths."""
    bone, middle = joint.length, (start + end) / 2
    shaft = loft([(0, 0.96 * start, start, 0, 0), (0.55 * bone, 0.9 * middle, 0.97 * middle, -0.3, 0),
                  (bone, 0.9 * end, end, 0, 0)], cap=0.9 * end)
    pad = ellipsoid((-0.3 * middle, -0.54 * bone, 0), (0.76 * middle, 0.42 * bone, 0.88 * middle))
    return joint.carry(blend(1.5, shaft, pad))


def _fingertip(joint: Joint, width: float) -> Shape:
    """Flat under the nail, with the pulp rising to meet it."""
    bone = joint.length
    sections = [(0, 0.86 * width, 0.97 * width, 0, 0), (0.35 * bone, 0.86 * width, 0.99 * width, -0.9, 0),
                (bone - width, 0.76 * width, 0.93 * width, -0.7, 0)]
    return joint.carry(loft(sections, cap=width))


def _finger(digit: Digit) -> Shape:
    first, second, third = digit.joints
    base, middle, last = floats([10.9, 9.7, 8.5]) * digit.girth
    middle_knuckle = second.carry(ellipsoid((0.25 * middle, 0.5, 0), floats([0.68, 0.9, 0.8]) * middle))
    return blend(0.4, _phalanx(first, base, middle), _phalanx(second, 0.97 * middle, last), _fingertip(third, last),
                 middle_knuckle)


def _thumb() -> Shape:
    _, second, third = THUMB.joints
    return blend(1, _phalanx(second, 11.6, 10.6), _fingertip(third, 10.4))


def _palm() -> Shape:
    block = loft([(6, 16.5, 26, 0, 0), (24, 16.5, 30, -0.5, 1), (48, 15, 36.5, 0, 3), (70, 13.5, 39, -0.5, 3)], cap=14)
    hypothenar = blend(8, ellipsoid((-8, -42, 24), (13, 33, 14.5)), ellipsoid((-10, -20, 14), (11, 15, 13)))
    body = HAND.carry(carve(10, blend(6, block, hypothenar), ellipsoid((-27, -56, 0), (15, 26, 19))))
    knuckles = [finger.joints[0] for finger in FINGERS]
    rays = [capsule(HAND.point((0, -40, 0.6 * HAND.local(knuckle.point())[2])), knuckle.point(), 10, 10 * finger.girth)
            for knuckle, finger in zip(knuckles, FINGERS)]
    # The palm reaches well past the knuckles, and its edge forms the webs.
    pairs = list(zip(knuckles, knuckles[1:]))
    pads = [capsule(a.point((-5, -3, 0)), b.point((-5, -3, 0)), 8, 7.5) for a, b in pairs]
    webs = [capsule(a.point((-3.5, -11, 0)), b.point((-3.5, -10, 0)), 4.5, 4.5) for a, b in pairs]
    return blend(7, blend(4, body, blend(2, *rays)), blend(3, blend(0.1, *pads), blend(0.1, *webs)))


def _thumb_base() -> Shape:
    first, second, _ = THUMB.joints
    metacarpal = capsule(first.point(), second.point(), 13.5, 10)
    thenar = capsule(HAND.point((-10, -24, -8)), first.point((-7, -28, 1)), 14, 12.5)
    muscle = capsule(first.point((-2, -22, 0)), HAND.point((-1.5, -68, -25)), 11, 10.5)
    web = capsule(second.point((-3, -1, 0)), HAND.point((-5, -74, -29)), 6, 5.5)
    return blend(7, metacarpal, thenar, muscle, web)


def _knuckles() -> Shape:
    """The heads of the metacarpals, and the tendons that run to them over the back of the hand."""
    parts = []
    for finger in FINGERS:
        x, y, z = HAND.local(finger.joints[0].point())
        parts += [ellipsoid((x + 3.4, y + 2.5, z), floats([8.6, 11, 8.6]) * finger.girth),
                  capsule((7, -28, 0.4 * z), (x + 6.8 * finger.girth, y + 8, z), 4, 4.8)]
    return HAND.carry(blend(1, *parts))


def hand() -> Shape:
    palm = blend(2.5, blend(6, _palm(), _thumb_base()), _knuckles())
    digits = blend(0.1, _thumb(), *map(_finger, FINGERS))
    return blend(2, palm, digits)


def nails(skin: Shape) -> Mesh:
    """A patch that floats just above the skin of each fingertip."""
    spokes, lift = 12, 0.25
    around = np.linspace(0, 2 * np.pi, spokes, endpoint=False)
    circle = np.column_stack([np.cos(around), np.sin(around)])
    outline = np.sign(circle) * np.abs(circle) ** 0.7
    patch = np.vstack([outline, 0.55 * outline, [(0, 0)]])
    fan = []
    for spoke in range(spokes):
        after = (spoke + 1) % spokes
        fan += [(spoke, after, spokes + after), (spoke, spokes + after, spokes + spoke),
                (spokes + spoke, spokes + after, 2 * spokes)]
    points, triangles = [], []
    for number, digit in enumerate([THUMB, *FINGERS]):
        joint = digit.joints[-1]
        local = floats([7 * digit.girth, -0.66 * joint.length, 0])
        points.append(joint.point(local + patch @ floats([[0, 0.28 * joint.length, 0], [0, 0, 5.6 * digit.girth]])))
        triangles.append(np.array(fan) + number * len(patch))
    positions = onto_surface(skin, np.vstack(points), 0.5)
    normals = normals_of(skin, positions, 1)
    return Mesh(positions + lift * normals, normals, np.vstack(triangles))
