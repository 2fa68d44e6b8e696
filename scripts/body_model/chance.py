"""Random numbers and curves, from PyTorch's generator."""

from typing import Sequence, TypeVar

import torch
from torch import Tensor

from .motion import FRAME_RATE

Item = TypeVar("Item")


def uniform(low: float, high: float) -> float:
    return low + (high - low) * float(torch.rand(()))


def happens(share: float) -> bool:
    return uniform(0, 1) < share


def one_of(items: Sequence[Item]) -> Item:
    return items[int(torch.randint(len(items), ()))]


def wander(frames: int, channels: int, seconds: float) -> Tensor:
    """Smooth noise of about unit size, which changes course every so many seconds."""
    knots = torch.randn(1, 1, int(frames / FRAME_RATE / seconds) + 4, channels)
    size = (round(knots.shape[2] * seconds * FRAME_RATE), channels)
    return torch.nn.functional.interpolate(knots, size, mode="bicubic", align_corners=True)[0, 0, -frames:]


def eased(keys: Tensor, holds: Sequence[float], moves: Sequence[float]) -> Tensor:
    """Stays at each key for its seconds in `holds`, and eases on to the next in its seconds in `moves`."""
    pieces = []
    for key, following, hold, move in zip(keys, torch.cat([keys[1:], keys[-1:]]), holds, moves):
        share = torch.linspace(0, 1, max(round(move * FRAME_RATE), 2))[:, None]
        pieces += [key.expand(round(hold * FRAME_RATE), -1), torch.lerp(key, following, share**2 * (3 - 2 * share))]
    return torch.cat(pieces)
