"""Batched vectors and rotation matrices, and the parts of an arm that ik/body fixes by rule."""

import math

import torch
from torch import Tensor

X, Y, Z = torch.eye(3)
FLIP = torch.tensor([-1.0, 1.0, 1.0])
MIDDLE_OF_RANGE = torch.nn.functional.normalize(torch.tensor([0.72, 0.1, -0.69]), dim=0)
SHOULDER_DROP = 0.125  # Metres below the neck's pivot.
TOE_HEIGHT = 0.025  # Metres, of the toe joint of a foot that stands.
FOOT_SLOPE = math.radians(17)  # Of the line from that foot's ankle down to its toe joint.


def dot(a: Tensor, b: Tensor) -> Tensor:
    return (a * b).sum(-1, keepdim=True)


def length(vectors: Tensor) -> Tensor:
    return (dot(vectors, vectors) + 1e-12).sqrt()


def unit(vectors: Tensor) -> Tensor:
    return vectors / length(vectors)


def cross(a: Tensor, b: Tensor) -> Tensor:
    return torch.cross(*torch.broadcast_tensors(a, b), dim=-1)


def smoothstep(low: float, high: float, value: Tensor) -> Tensor:
    share = ((value - low) / (high - low)).clamp(0, 1)
    return share * share * (3 - 2 * share)


def smooth_relu(sums: Tensor) -> Tensor:
    return sums * (1 + torch.nn.functional.softsign(sums)) / 2


def turn(vector: Tensor) -> Tensor:
    """The rotation about each vector, by its length."""
    angle = length(vector)[..., None]
    skew = cross(torch.eye(3), unit(vector)[..., None, :])
    return torch.eye(3) + angle.sin() * skew + (1 - angle.cos()) * skew @ skew


def apply(rotation: Tensor, vector: Tensor) -> Tensor:
    return dot(rotation, vector[..., None, :])[..., 0]


def frame_along(up: Tensor, right: Tensor) -> Tensor:
    """The rotation whose Y is along `up`, and whose X is as near to `right` as it can be."""
    up = unit(up)
    right = unit(right - up * dot(right, up))
    return torch.stack([right, up, cross(right, up)], -1)


def mirrored(rotation: Tensor) -> Tensor:
    return rotation * FLIP * FLIP[:, None]


def heading(rotation: Tensor) -> Tensor:
    """Its twist about the vertical, as a rotation."""
    angle = torch.atan2(rotation[..., 0, 2] - rotation[..., 2, 0], rotation[..., 0, 0] + rotation[..., 2, 2])
    return turn(angle[..., None] * Y)


def resting_shoulder(shoulder_width: Tensor) -> Tensor:
    return shoulder_width / 2 * X - SHOULDER_DROP * Y


def swivel_outward(pole: Tensor, line: Tensor, angle: Tensor) -> Tensor:
    return pole * angle.cos() + cross(pole, line) * angle.sin()


def hanging_pole(line: Tensor) -> Tensor:
    """As in ik/body/elbow.cpp."""
    middle = MIDDLE_OF_RANGE
    down = unit(middle * middle[1] - Y)
    carried = down - (middle + line) * dot(down, line) / (1 + dot(middle, line)).clamp(min=1e-3)
    low = (-line[..., 1:2]).clamp(min=0)
    inward = (1 - line[..., :1]) / 2
    return swivel_outward(unit(carried), line, (10 + 30 * low * low + 30 * inward) * math.pi / 180)


def elbow_from_shoulder(line: Tensor, pole: Tensor, span: Tensor, upper_arm: Tensor, forearm: Tensor) -> Tensor:
    ahead = (upper_arm**2 - forearm**2 + span**2) / (2 * span)
    return line * ahead + pole * (upper_arm**2 - ahead**2).clamp(min=1e-6).sqrt()
