"""Poses made up from the ranges of a human arm.

The clips hold few of the poses that people make in VR, and their forearms are short. These fill the rest of the
space with the plain answer, so that what is fitted on the clips stays sane away from them.
"""

import math

import torch
from torch import Tensor

from .geometry import (FLIP, X, Y, Z, apply, cross, elbow_from_shoulder, hanging_pole, mirrored, resting_shoulder,
                       smoothstep, swivel_outward, turn, unit)
from .poses import Poses, neck_errors


def between(count: int, low: float, high: float) -> Tensor:
    return low + (high - low) * torch.rand(count, 1)


def degrees(count: int, mean: float, spread: float) -> Tensor:
    return (mean + spread * torch.randn(count, 1)).deg2rad()


def sometimes(count: int, share: float) -> Tensor:
    return torch.rand(count, 1) < share


def right_arms(sizes: Tensor) -> tuple[Tensor, Tensor]:
    """The shoulder, elbow and wrist, and the hand's rotation, in the torso's frame."""
    count = len(sizes)
    width, upper_arm, forearm = sizes.split(1, -1)
    anywhere = unit(torch.randn(count, 3) + torch.tensor([0.6, -0.3, -0.8]))
    in_front = unit(torch.randn(count, 3) * 0.45 + torch.tensor([0.0, -0.45, -0.9]))
    hanging = unit(torch.randn(count, 3) * 0.15 + torch.tensor([0.1, -1.0, -0.1]))
    line = torch.where(sometimes(count, 0.4), anywhere, torch.where(sometimes(count, 0.8), in_front, hanging))
    bend = torch.where(line[:, 1:2] < -0.9, between(count, 0, 1.0), between(count, -0.2, 2.5).clamp(min=0.05))
    span = (upper_arm**2 + forearm**2 + 2 * upper_arm * forearm * bend.cos()).sqrt()

    pronation = torch.where(sometimes(count, 0.5), degrees(count, 30, 45), between(count, -2.4, 2.7))
    rise = smoothstep(-2.2, 3.0, pronation)**2 * math.radians(52) + 0.08 * pronation - math.radians(8)
    pole = swivel_outward(hanging_pole(line), line, rise + degrees(count, 0, 11))
    elbow = elbow_from_shoulder(line, pole, span, upper_arm, forearm)

    # A shoulder rises with its upper arm, and comes forward with it.
    upper = unit(elbow)
    shrug = smoothstep(-0.4, 1.0, upper[:, 1:2]) * torch.tensor([-0.02, 0.06, 0.0])
    shoulder = resting_shoulder(width) + shrug + 0.03 * upper[:, 2:] * Z + 0.01 * torch.randn(count, 3)

    to_elbow = unit(elbow - line * span)
    hinge = cross(pole, line)
    # A working hand is bent back by about 20 degrees.
    wrist_bend = turn(degrees(count, 0, 28) * X + degrees(count, 20, 12) * Z)
    hand = torch.stack([hinge, to_elbow, cross(hinge, to_elbow)], -1) @ turn(pronation * Y) @ wrist_bend
    # A controller can be turned any way, as when it is held loosely. That says nothing about the elbow.
    hand = torch.where(sometimes(count, 0.16)[..., None], hand @ turn(torch.randn(count, 3) * (X + Z + 0.5 * Y)), hand)
    return torch.stack([shoulder, shoulder + elbow, shoulder + line * span], 1), hand


def made_up_poses(count: int) -> Poses:
    arm = between(count, 0.47, 0.62)
    upper_arm = arm * between(count, 0.52, 0.58)
    sizes = torch.cat([arm * between(count, 0.6, 0.76), upper_arm, arm - upper_arm], -1)
    right, right_hand = right_arms(sizes)
    left, left_hand = right_arms(sizes)
    alike = sometimes(count, 0.35)[..., None]
    joints = torch.stack([torch.where(alike, right, left) * FLIP, right], 2)
    hands = torch.stack([mirrored(torch.where(alike, right_hand, left_hand)), right_hand], 1)

    drop = torch.where(sometimes(count, 0.75), between(count, -0.03, 0.03), between(count, 0, 0.5))
    lean = drop.clamp(0, 0.3) * between(count, 0.6, 2.6) + degrees(count, 0, 3)
    torso = turn(-lean * X) @ turn(degrees(count, 0, 3) * Z)
    looking = torch.where(sometimes(count, 0.3), degrees(count, 0, 15), between(count, -1.4, 1.4))
    head = turn(looking * Y) @ turn((degrees(count, -10, 25) - lean / 2) * X) @ turn(degrees(count, 0, 10) * Z)
    shoulders, elbows, wrists = apply(torso[:, None, None], joints + neck_errors(count)[:, None]).unbind(1)
    return Poses(head, drop, wrists, torso[:, None] @ hands, sizes, torso, shoulders, elbows)
