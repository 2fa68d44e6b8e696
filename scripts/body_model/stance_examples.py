"""What the network for the trunk and legs is shown and asked. ik/body/stance_network.cpp does the same."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor

from .geometry import FOOT_SLOPE, TOE_HEIGHT, X, Y, Z, apply, cross, frame_along, length, unit
from .motion import FRAME_RATE, Motion, Part

TICK_RATE = 30
LEAD_TICKS = 1.5  # The lag of the spline that smooths the answers, which the network looks ahead by.
HEEL = 0.4  # How far the heel is behind the ankle, as a share of the foot's bone.
TRACKERS = ("waist", "chest", "left_foot", "right_foot", "left_knee", "right_knee")


@dataclass
class Stream:
    """For each tick, in the smoothed heading's frame and in eye heights."""

    inputs: Tensor
    trunk: Tensor  # The hips and the chest: each from the neck, then its X and Y axes.
    legs: Tensor  # For each: the ankle's x and z, the foot's lift, its X and Y, the knee's hinge and bend, and contact.


def smoothed(values: Tensor, seconds: float) -> Tensor:
    """An exponential moving average that starts at the first value."""
    ticks = torch.arange(len(values))
    keep = math.exp(-1 / TICK_RATE / seconds)
    weights = ((1 - keep) * keep ** (ticks[:, None] - ticks).clamp(0, int(20 * seconds * TICK_RATE))).tril()
    return values[0] + weights @ (values - values[0])


def change(values: Tensor) -> Tensor:
    """Since the last tick, in a second. Zero at the first."""
    return values.diff(dim=0, prepend=values[:1]) * TICK_RATE


def clearance(foot: Tensor, bone: float) -> Tensor:
    """The height of the ankle of a foot that touches the floor with its ball or its heel."""
    drop, ahead = bone * math.sin(FOOT_SLOPE), bone * math.cos(FOOT_SLOPE)
    down = drop * foot[..., 1, 1]
    return TOE_HEIGHT + torch.maximum(down + ahead * foot[..., 1, 2], down - HEEL * bone * foot[..., 1, 2]).clamp(min=0)


def true_legs(motion: Motion) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """Each foot's rotation and its lift off the floor; each knee's hinge, and its distance from the leg's line."""
    along = unit(motion.toes - motion.feet.position)
    right = motion.feet.rotation[..., 0]
    foot = frame_along(cross(right, along) * math.cos(FOOT_SLOPE) - along * math.sin(FOOT_SLOPE), right)
    lift = motion.feet.position[..., 1] - clearance(foot, float(motion.leg_bones()[2]))
    hips = motion.hip_joints()
    normal = cross(unit(motion.feet.position - hips), motion.knees.position - hips)
    return foot, lift[..., None], unit(normal + 0.03 * motion.knees.rotation[..., 0]), length(normal)


def stream_of(truth: Motion, seen: Motion, frames: Tensor, presence: Tensor) -> Stream:
    """`frames` are those of the ticks, and `presence` is from 0 to 1 for each tick and each of TRACKERS."""
    now = seen.sampled(frames)
    ahead = truth.sampled(frames + LEAD_TICKS * FRAME_RATE / TICK_RATE)
    size = now.eye_height
    head = now.head.rotation
    # The head's twist about the vertical. It fades out as the head nears upside down, where it has none.
    right = unit(smoothed((head[:, 0, :1] + head[:, 2, 2:]) * X + (head[:, 2, :1] - head[:, 0, 2:]) * Z, 0.25))
    into_heading = torch.stack([right, Y.expand_as(right), cross(right, Y)], -2)
    neck = now.head.position

    def local(vectors: Tensor) -> Tensor:
        return apply(into_heading if vectors.dim() == 2 else into_heading[:, None], vectors)

    def from_neck(points: Tensor) -> Tensor:
        return local(points - (neck if points.dim() == 2 else neck[:, None])) / size

    def axes(part: Part, *columns: int) -> list[Tensor]:
        return [local(part.rotation[..., column]) for column in columns]

    velocity = change(neck) / size
    acceleration = change(velocity)
    acceleration[:2] = 0
    wrists = now.hands.position - neck[:, None]
    turning = cross(torch.cat([right[:1], right[:-1]]), right)[:, 1:2]
    crouch = (0.93 - neck[:, 1:2] / size)
    constant = torch.ones_like(crouch)
    body = [4 * crouch, 20 * crouch.clamp(-0.05, 0.1), 20 * (float(now.leg_bones()[:2].sum()) / size - 0.51) * constant,
            float(now.seated) * constant, local(velocity) * torch.tensor([3, 6, 2]), (0.5 * local(acceleration)).tanh(),
            (6 * from_neck(smoothed(neck, 0.7))).tanh(), (5 * from_neck(smoothed(neck, 3))).tanh(),
            *(1.5 * axis for axis in axes(now.head, 1, 2)), 0.4 * local(change(head[..., 1])),
            0.4 * local(change(head[..., 2])), 15 * turning, 4 * local(wrists) / size + Y,
            1.5 * local(change(wrists)) / size, 0.5 * axes(now.hands, 1)[0]]

    def tracker(first: int, *vectors: Tensor) -> Tensor:
        joined = torch.cat(vectors, -1).view(len(neck), -1, 3 * len(vectors))
        there = presence[:, first:first + joined.shape[1], None]
        return torch.cat([there, there * joined], -1)

    trackers = [tracker(0, 8 * from_neck(now.hips.position) + 3 * Y, *(2 * axis for axis in axes(now.hips, 0, 1)),
                        4 * local(change(now.hips.position - neck)) / size, local(change(now.hips.rotation[..., 0]))),
                tracker(1, 10 * from_neck(now.chest.position), *axes(now.chest, 0, 1)),
                tracker(2, 4 * from_neck(now.feet.position) + 3.4 * Y, *axes(now.feet, 0, 1),
                        local(change(now.feet.position)) / size),
                tracker(4, 4 * from_neck(now.knees.position) + 2.4 * Y, *axes(now.knees, 1))]
    inputs = torch.cat([each.flatten(1) for each in body + trackers], -1).clamp(-6, 6)

    trunk = torch.stack([torch.cat([local(part.position - ahead.head.position) / size, *axes(part, 0, 1)], -1)
                         for part in (ahead.hips, ahead.chest)], 1)
    # The neck that is seen is not quite the true one, and the hips hang from the one that is seen.
    trunk[..., :3] += (local(truth.sampled(frames).head.position - neck) / size)[:, None]
    foot, lift, hinge, bend = true_legs(ahead)
    legs = torch.cat([from_neck(ahead.feet.position)[..., ::2], lift / size, local(foot[..., 0]), local(foot[..., 1]),
                      local(hinge), bend / size, ahead.planted[..., None]], -1)
    return Stream(inputs, trunk, legs)
