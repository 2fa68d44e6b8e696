"""A batch of poses: what a headset sees of each, and the truth."""

from dataclasses import dataclass, fields, replace
from typing import Sequence

import torch
from torch import Tensor

from .geometry import Y, apply, frame_along, heading, length, turn
from .motion import Motion


def neck_errors(count: int) -> Tensor:
    """People carry their heads differently, mostly forward or back."""
    return torch.randn(count, 1, 3) * torch.tensor([0.005, 0.006, 0.015])


@dataclass
class Poses:
    """Positions are in metres from the neck's pivot. The second axis of a pair is left, then right."""

    head: Tensor
    drop: Tensor  # Of the neck below its standing height, as a share of eye height.
    wrists: Tensor
    hands: Tensor
    sizes: Tensor  # Shoulder width, upper arm, forearm.
    torso: Tensor
    shoulders: Tensor
    elbows: Tensor

    def __len__(self) -> int:
        return len(self.head)

    def pick(self, rows: Tensor) -> "Poses":
        return Poses(*(getattr(self, field.name)[rows] for field in fields(self)))

    def varied(self) -> "Poses":
        """As other people might do them: with other forearms, the arms turned a little, and looking elsewhere."""
        count = len(self)
        swing = turn(torch.randn(count, 2, 3) * torch.rand(count, 1, 1) * 0.5)
        longer = 0.94 + 0.3 * torch.rand(count, 1) ** 2
        shoulders = self.shoulders + apply(self.torso[:, None], neck_errors(count))
        elbows = shoulders + apply(swing, self.elbows - self.shoulders)
        grip_error = turn(torch.randn(count, 2, 3) * torch.rand(count, 1, 1) * 0.15)
        glance = turn(torch.randn(count, 1) * (torch.rand(count, 1) < 0.35) * 0.6 * Y)
        level = heading(self.head)
        nod = level @ turn(torch.randn(count, 3) * torch.tensor([0.15, 0, 0.06])) @ level.mT
        return replace(self, head=glance @ nod @ self.head, drop=self.drop + 0.015 * torch.randn(count, 1),
                       shoulders=shoulders, elbows=elbows, hands=swing @ self.hands @ grip_error,
                       wrists=elbows + apply(swing, self.wrists - self.elbows) * longer[:, None],
                       sizes=torch.cat([self.sizes[:, :2], self.sizes[:, 2:] * longer], -1))


def poses_of(motion: Motion) -> Poses:
    neck = motion.head.position
    shoulders, elbows, wrists = (at - neck[:, None] for at in (motion.shoulders, motion.elbows, motion.hands.position))
    across = shoulders[:, 1] - shoulders[:, 0]
    sizes = torch.stack([torch.tensor(motion.shoulder_width), length(elbows - shoulders).mean(),
                         length(wrists - elbows).mean()])
    return Poses(motion.head.rotation, 1 - (neck[:, 1:2] + 0.09) / motion.eye_height, wrists, motion.hands.rotation,
                 sizes.expand(len(neck), 3), frame_along(motion.chest.position - motion.hips.position, across),
                 shoulders, elbows)


def join(batches: Sequence[Poses]) -> Poses:
    return Poses(*(torch.cat([getattr(batch, field.name) for batch in batches]) for field in fields(Poses)))
