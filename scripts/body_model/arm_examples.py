"""What the network is shown and asked, for each arm as a right one. ik/body/estimate.cpp does the same."""

from dataclasses import dataclass, fields

import torch
from torch import Tensor

from .geometry import (FLIP, MIDDLE_OF_RANGE, X, Y, Z, apply, cross, dot, elbow_from_shoulder, hanging_pole, heading,
                       length, mirrored, resting_shoulder, smoothstep, swivel_outward, turn, unit)
from .poses import Poses

SIDES = torch.stack([FLIP, FLIP.abs()])
FARTHEST_REACH = 1.4


@dataclass
class Examples:
    """In the rough heading's frame, and in arm lengths."""

    inputs: Tensor
    hanging_forearm: Tensor  # From the wrist to the elbow, for an arm that hangs by rule.
    forearm_share: Tensor
    reach: Tensor  # The wrist. It and the next two are from the shoulder's resting place.
    shoulder: Tensor
    elbow: Tensor
    torso: Tensor  # Its turn about Y, then its turns about X and Z.

    def pick(self, rows: Tensor) -> "Examples":
        return Examples(*(getattr(self, field.name)[rows] for field in fields(self)))


def rough_heading(poses: Poses, arm: Tensor) -> Tensor:
    right = heading(poses.head)[..., 0]
    wrists = poses.wrists / arm[:, None]
    wrists = wrists * (2 / length(wrists)).clamp(max=1) * (X + Z)
    apart, ahead = wrists[:, 1] - wrists[:, 0], cross(wrists.mean(1), Y)
    right = unit(right + 2 * smoothstep(-0.1, 0.3, dot(apart, right)) * apart
                 + 1.5 * smoothstep(0.0, 0.3, dot(ahead, right)) * ahead)
    return torch.stack([right, Y.expand_as(right), cross(right, Y)], -1)


def usual_roll(hand_in_forearm: Tensor) -> tuple[Tensor, Tensor]:
    """What turns the hand back into its usual range of roll, and the swivel that answers for the rest."""
    m = hand_in_forearm
    roll = torch.atan2(m[..., 0, 2] - m[..., 2, 0], m[..., 0, 0] + m[..., 2, 2])[..., None].rad2deg()
    roll = torch.where(roll < -120, roll + 360, roll)
    wrapping = smoothstep(165, 240, roll)

    def swivel_at(at: Tensor) -> Tensor:
        return 0.35 * (at - 100).clamp(min=0) + 0.06 * (at + 15).clamp(max=0)

    usual = roll.clamp(-15, 100) * (1 - wrapping) - 15 * wrapping
    swivel = swivel_at(roll) * (1 - wrapping) + swivel_at(roll - 360) * wrapping
    straight = smoothstep(-0.9, -0.3, m[..., 1, 1:2])
    back = torch.eye(3) + straight[..., None] * (turn((usual - roll).deg2rad() * Y) - torch.eye(3))
    return back, straight * swivel.deg2rad()


def examples_of(poses: Poses) -> Examples:
    width, upper_arm, forearm = poses.sizes[:, None].expand(-1, 2, 3).split(1, -1)
    arm = upper_arm + forearm
    into_heading = rough_heading(poses, arm[:, 0]).mT[:, None]

    def as_right(vectors: Tensor) -> Tensor:
        return apply(into_heading, vectors) * SIDES

    def as_right_turns(rotations: Tensor) -> Tensor:
        turned = (into_heading @ rotations).expand(-1, 2, 3, 3)
        return torch.stack([mirrored(turned[:, 0]), turned[:, 1]], 1)

    hand, head, torso = (as_right_turns(each) for each in (poses.hands, poses.head[:, None], poses.torso[:, None]))
    reach = (as_right(poses.wrists) - resting_shoulder(width)) / arm
    reach = reach * (FARTHEST_REACH / length(reach)).clamp(max=1)
    line, distance = unit(reach), length(reach)
    pole = hanging_pole(line)
    span = (distance / 1.04).clamp(0.3, 0.99)

    def forearm_toward(elbow_way: Tensor) -> Tensor:
        return unit(elbow_from_shoulder(line, elbow_way, span, upper_arm / arm, forearm / arm) - line * span)

    hinge = cross(pole, line)
    into_forearm = torch.stack([hinge, forearm_toward(pole), cross(hinge, forearm_toward(pole))], -2)
    sound = smoothstep(0.1, 0.3, distance) * smoothstep(-0.97, -0.8, dot(line, MIDDLE_OF_RANGE))
    back, swivel = usual_roll(into_forearm @ hand)
    hand = hand + sound[..., None] * (hand @ back - hand)
    hand_in_forearm = into_forearm @ hand
    hanging = forearm_toward(swivel_outward(pole, line, swivel))
    inputs = [2 * reach, reach.flip(1), head[..., 1], head[..., 2], 1.5 * hand.mT.flatten(-2),
              1.5 * sound * hand_in_forearm.mT.flatten(-2), sound * into_forearm[..., 1, :], 0.5 * hand.flip(1)[..., 1],
              0.5 * hand.flip(1)[..., 2], 2 * distance - 1.5,
              6 * (poses.drop[:, None].expand(-1, 2, 1) - 0.02).clamp(0, 0.45),
              3 * (width / arm - 0.78).clamp(-0.2, 0.1), 3 * (forearm / arm - 0.4).clamp(-0.1, 0.1)]
    angles = torch.stack([(-torso[..., 1, 2]).asin(), torch.atan2(torso[..., 0, 2], torso[..., 2, 2]),
                          torch.atan2(torso[..., 1, 0], torso[..., 1, 1])], -1)
    return Examples(*(each.flatten(0, 1) for each in (
        torch.cat(inputs, -1), hanging, forearm / arm, reach,
        *((as_right(joints) - resting_shoulder(width)) / arm for joints in (poses.shoulders, poses.elbows)), angles)))
