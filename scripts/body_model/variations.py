"""The same motion as other people might make it, and as real devices might see it."""

import math
from dataclasses import replace

import torch
from torch import Tensor

from .chance import happens, one_of, uniform, wander
from .geometry import X, Y, Z, apply, turn, unit
from .motion import Motion, Part
from .postures import playing_hands
from .stance_examples import TICK_RATE, TRACKERS, smoothed


def with_longer_legs(motion: Motion, scale: float) -> Motion:
    rise = (scale - 1) * motion.hips.position

    def above(part: Part) -> Part:
        return Part(part.position + (rise[:, None] if part.is_pair() else rise), part.rotation)

    def below(part: Part) -> Part:
        return Part(part.position * scale, part.rotation)

    return replace(motion, head=above(motion.head), chest=above(motion.chest), hands=above(motion.hands),
                   hips=below(motion.hips), knees=below(motion.knees), feet=below(motion.feet),
                   toes=motion.toes * scale, hip_width=motion.hip_width * scale,
                   eye_height=motion.eye_height * (1 + 0.55 * (scale - 1)))


def facing_aside(motion: Motion, radians: float) -> Motion:
    """The same steps by someone who faces another way, as the clips hold little walking sideways or backward."""
    aside = turn(radians * Y)
    hips = motion.hips.position

    def about_hips(points: Tensor) -> Tensor:
        centre = hips if points.dim() == 2 else hips[:, None]
        return centre + apply(aside, points - centre)

    turned = motion.mapped(about_hips, lambda turns: aside @ turns, lambda same: same)
    # Each foot keeps to its own side, by a shift that changes slowly, so that a planted one hardly slides.
    right = smoothed(unit(motion.hips.rotation[..., 0] * (X + Z)), 1.0)[:, None]
    shift = (apply(aside, right) - right) * torch.tensor([[-1.0], [1.0]])
    ankles = motion.feet.position + shift * 0.06 + apply(aside, right) * torch.tensor([[-0.08], [0.08]]) * abs(
        math.sin(radians))
    bulge = motion.knees.position - (motion.hip_joints() + motion.feet.position) / 2
    return replace(turned, feet=Part(ankles, turned.feet.rotation),
                   toes=ankles + apply(aside, motion.toes - motion.feet.position),
                   knees=Part((turned.hip_joints() + ankles) / 2 + apply(aside, bulge), turned.knees.rotation))


def with_other_hands(motion: Motion) -> Motion:
    """People in VR hold their hands out as they walk, so the legs must not rely on the swing of the arms."""
    hands, chest = playing_hands(len(motion)), motion.chest.rotation[:, None]
    return replace(motion, hands=Part(motion.chest.position[:, None] + apply(chest, hands.position),
                                      chest @ hands.rotation))


def as_seen(motion: Motion) -> Motion:
    """With the head looking about, the neck's pivot and the eye height misjudged, and devices strapped on askew."""
    def askew(part: Part, metres: float, radians: float) -> Part:
        shape = part.position.shape[1:]
        amount = uniform(0, 1)
        return Part(part.position + apply(part.rotation, amount * metres * torch.randn(shape)),
                    part.rotation @ turn(amount * radians * torch.randn(shape)))

    look = one_of([0, 0, 0.15, 0.45]) * wander(len(motion), 2, uniform(0.6, 4))
    head = turn(look[:, :1] * Y) @ motion.head.rotation @ turn((0.5 * look[:, 1:] + 0.1 * torch.randn(())) * X)
    return replace(motion, head=askew(Part(motion.head.position, head), 0.015, 0.08),
                   hands=askew(motion.hands, 0.05, 0.6), hips=askew(motion.hips, 0.008, 0.15),
                   chest=askew(motion.chest, 0.01, 0.1), knees=askew(motion.knees, 0.01, 0.05),
                   feet=askew(motion.feet, 0.005, 0.08), eye_height=motion.eye_height * uniform(0.975, 1.01))


def tracker_presence(ticks: int) -> Tensor:
    """Usually one of the common sets of trackers, and sometimes one that changes partway."""
    def some() -> Tensor:
        common = [[0, 0, 0, 0, 0, 0]] * 8 + [[1, 0, 0, 0, 0, 0]] * 4 + [[1, 0, 1, 1, 0, 0]] * 2 + [[0, 0, 1, 1, 0, 0]]
        return (torch.rand(len(TRACKERS)) < 0.5 if happens(0.12) else torch.tensor(one_of(common))).float()

    first = some()
    share = ((torch.arange(ticks) - uniform(0, ticks)) / (0.4 * TICK_RATE)).clamp(0, 1)[:, None]
    return torch.lerp(first, some() if happens(0.15) else first, share)
