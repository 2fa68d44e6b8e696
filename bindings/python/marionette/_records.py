"""The plain data that goes to and from the native module."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True)
class Joint:
    """One joint of a skeleton, for `Model`.

    `origin` is a position (3) or a pose (4, 4) in the parent's frame. `limits` is (lower, upper) for a hinge or a
    slider, and three of those for a ball's X, Y and Z angles. Only a `Controller` obeys `max_speed`.
    """

    name: str
    parent: str | None = None
    kind: Literal["fixed", "hinge", "slider", "ball", "free"] = "fixed"
    origin: ArrayLike = (0, 0, 0)
    axis: ArrayLike = (0, 0, 1)
    limits: ArrayLike | None = None
    max_speed: float | None = None


@dataclass(frozen=True)
class Frame:
    """A take at one moment. A hand that is not tracked is None. Pairs have the left hand first."""

    head: NDArray[np.float64]
    left: NDArray[np.float64] | None
    right: NDArray[np.float64] | None
    trackers: dict[str, NDArray[np.float64]]
    triggers: tuple[float, float]
    squeezes: tuple[float, float]
