"""A whole person over time: what a headset and trackers see of them, and the truth."""

from dataclasses import dataclass, fields, replace
from typing import Callable, Iterator

import torch
from torch import Tensor

from .geometry import FLIP, apply, length, mirrored

FRAME_RATE = 60


@dataclass
class Part:
    """The first axis is the frame. The second axis of a pair is left, then right."""

    position: Tensor
    rotation: Tensor  # The identity in a T-pose that faces -Z; a hand's is that of its grip.

    def is_pair(self) -> bool:
        return bool(self.position.dim() == 3)


@dataclass
class Motion:
    """In metres, with the floor at y = 0."""

    head: Part  # At the neck's pivot.
    chest: Part  # Between the shoulder joints.
    hips: Part  # Between the hip joints.
    hands: Part  # At the wrists.
    knees: Part  # Turned as the thighs are.
    feet: Part  # At the ankles.
    shoulders: Tensor
    elbows: Tensor
    toes: Tensor
    planted: Tensor  # For each foot, 1 while it bears on the floor.
    eye_height: float
    shoulder_width: float
    hip_width: float
    seated: bool = False

    def __len__(self) -> int:
        return len(self.planted)

    def parts(self) -> Iterator[tuple[str, Part]]:
        return ((field.name, part) for field in fields(self) if isinstance(part := getattr(self, field.name), Part))

    def mapped(self, points: Callable[[Tensor], Tensor], rotations: Callable[[Tensor], Tensor],
               numbers: Callable[[Tensor], Tensor]) -> "Motion":
        parts = {name: Part(points(part.position), rotations(part.rotation)) for name, part in self.parts()}
        return replace(self, **parts, shoulders=points(self.shoulders), elbows=points(self.elbows),
                       toes=points(self.toes), planted=numbers(self.planted))

    def sampled(self, frames: Tensor) -> "Motion":
        """At frames that need not be whole."""
        before = frames.floor().long().clamp(0, len(self) - 2)
        share = (frames - before).clamp(0, 1)

        def between(values: Tensor) -> Tensor:
            return torch.lerp(values[before], values[before + 1], share.view(-1, *[1] * (values.dim() - 1)))

        return self.mapped(between, between, between)

    def mirrored(self) -> "Motion":
        return self.mapped(lambda points: (points.flip(1) if points.dim() == 3 else points) * FLIP,
                           lambda turns: mirrored(turns.flip(1) if turns.dim() == 4 else turns),
                           lambda numbers: numbers.flip(1))

    def hip_joints(self) -> Tensor:
        sides = torch.tensor([[-0.5, 0, 0], [0.5, 0, 0]]) * self.hip_width
        return self.hips.position[:, None] + apply(self.hips.rotation[:, None], sides)

    def leg_bones(self) -> Tensor:
        """The lengths of the thigh, the shin and the foot."""
        joints = torch.stack([self.hip_joints(), self.knees.position, self.feet.position, self.toes])
        return length(joints.diff(dim=0)).mean((1, 2, 3))


def planted_feet(ankles: Tensor, toes: Tensor) -> Tensor:
    """A foot is planted while its heel or its ball is low and still."""
    points = torch.stack([ankles, toes])
    speed = length(torch.gradient(points, dim=1)[0])[..., 0] * FRAME_RATE
    return ((speed < 0.3) & (points[..., 1] < 0.14)).any(0).float()
