"""The right arm's joints in the bind pose, in millimetres and degrees.

With every angle zero the arm hangs down -Y, the thumb points along -Z and the palm faces -X, as in an OpenXR grip.
The bind pose is part way through each joint's range, which shares out the volume that skinning loses, and spreads
the fingers, so that each is far from its neighbours' bones.
"""
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from .mesh import Floats, floats, numbers
from .shapes import Shape

Triple = tuple[float, float, float]

UPPER_ARM = 300
FOREARM = 250
FOREARM_SEGMENTS = 5


@dataclass
class Joint:
    name: str
    parent: "Joint | None"
    offset: Floats
    angles: Triple  # About X, then Y, then Z.
    radius: float  # Of the box that stands for it in the .skel file.
    tip: float = 0  # The length of a last bone.
    children: "list[Joint]" = field(default_factory=list)

    def add(self, name: str, offset: ArrayLike, radius: float, angles: Triple = (0, 0, 0)) -> "Joint":
        self.children.append(Joint(name, self, floats(offset), angles, radius))
        return self.children[-1]

    @property
    def length(self) -> float:
        return self.tip or float(-self.children[0].offset[1])

    @property
    def axes(self) -> Floats:
        own = floats(Rotation.from_euler("xyz", self.angles, degrees=True).as_matrix())
        return self.parent.axes @ own if self.parent else own

    def point(self, local: ArrayLike = (0, 0, 0)) -> Floats:
        """In the mesh's space."""
        origin = self.parent.point(self.offset) if self.parent else self.offset
        return floats(origin + floats(local) @ self.axes.T)

    def local(self, points: Floats) -> Floats:
        """From the mesh's space to this joint's frame."""
        return floats((points - self.point()) @ self.axes)

    def carry(self, shape: Shape) -> Shape:
        """A shape given in this joint's frame, in the mesh's space."""
        return lambda points: shape(self.local(points))


@dataclass
class Digit:
    joints: list[Joint]  # Three, from the hand outward.
    girth: float  # Relative to the index finger.


def _digit(name: str, parent: Joint, offset: ArrayLike, lengths: Triple, angles: list[Triple], girth: float) -> Digit:
    joints = []
    for number, (bone, turn) in enumerate(zip(lengths, angles), start=1):
        parent = parent.add(f"{name}_{number}", offset, 7 * girth, turn)
        joints.append(parent)
        offset = (0, -bone, 0)
    parent.tip = lengths[-1]
    return Digit(joints, girth)


def _finger(name: str, base: Triple, knuckle: Triple, lengths: Triple, spread: float, girth: float) -> Digit:
    metacarpal = HAND.add(f"{name}_metacarpal", base, 7)
    angles: list[Triple] = [(spread, 0, -20), (0, 0, -32), (0, 0, -16)]
    return _digit(name, metacarpal, floats(knuckle) - floats(base), lengths, angles, girth)


def _wrist(elbow: Joint) -> Joint:
    """The forearm is cut into segments, each of which takes a part of the hand's roll."""
    step = (0, -FOREARM / FOREARM_SEGMENTS, 0)
    joint = elbow
    for number in range(1, FOREARM_SEGMENTS):
        joint = joint.add(f"twist_{number}", step, 20)
    return joint.add("wrist", step, 15)


SHOULDER = Joint("shoulder", None, np.zeros(3), (0, 0, 0), 25)
ELBOW = SHOULDER.add("upper_arm", (0, -UPPER_ARM / 2, 0), 25).add("elbow", (0, -UPPER_ARM / 2, 0), 20, (60, 0, 0))
HAND = _wrist(ELBOW)
FINGERS = [
    _finger("index", (2, -20, -13), (1, -86, -26), (42, 25, 22), 24, 1.0),
    _finger("middle", (3, -20, -2), (3, -88, -4), (46, 28, 23), 3, 1.02),
    _finger("ring", (2, -20, 8), (1, -83, 16.5), (43, 27, 23), -16, 0.95),
    _finger("little", (-2, -20, 18), (-3, -75, 34), (34, 21, 20), -36, 0.86),
]
THUMB = _digit("thumb", HAND, (-6, -16, -17), (44, 33, 28), [(98, 48, 68), (0, 0, -18), (0, 0, -18)], 1.15)


def _limits(name: str) -> list[tuple[float, float]]:
    """About X, Y and Z, for the sliders."""
    by_ending: dict[str, list[tuple[float, float]]] = {
        "shoulder": [(-60, 170), (-90, 90), (-30, 150)],
        "upper_arm": [(0, 0), (-45, 45), (0, 0)],
        "elbow": [(0, 150), (0, 0), (0, 0)],
        "wrist": [(-35, 25), (-30, 30), (-75, 70)],
        "metacarpal": [(-4, 4), (0, 0), (-12, 4)],
        "thumb_1": [(50, 120), (15, 75), (25, 85)],
        "_1": [(-40, 30), (-10, 10), (-90, 20)],
        "_2": [(0, 0), (0, 0), (-105, 0)],
        "_3": [(0, 0), (0, 0), (-80, 10)],
    }
    if name.startswith("twist"):
        return [(0, 0), (-45, 45), (0, 0)]
    return next(limits for ending, limits in by_ending.items() if name.endswith(ending))


def skel_text(joint: Joint = SHOULDER, indent: str = "") -> str:
    """The skeleton as a .skel file, in metres. A last joint's box gives its tip."""
    fields = {
        "offset": joint.offset / 1000,
        "boxmin": floats([-joint.radius, -joint.length, -joint.radius]) / 1000,
        "boxmax": floats([joint.radius, 0, joint.radius]) / 1000,
        "pose": np.radians(joint.angles),
    } | {f"rot{axis}limit": np.radians(ends) for axis, ends in zip("xyz", _limits(joint.name))}
    lines = "".join(f"{indent}  {word} {numbers(values, 6)}\n" for word, values in fields.items())
    children = "".join(skel_text(child, indent + "  ") for child in joint.children)
    return f"{indent}balljoint {joint.name} {{\n{lines}{children}{indent}}}\n"
