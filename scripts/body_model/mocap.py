"""Poses from the BVH conversion of the CMU motion capture database, whose first frame is a T-pose."""

import math
from pathlib import Path

import torch
from torch import Tensor

from .geometry import X, Y, Z, apply, cross, dot, length, turn, unit
from .poses import Poses

METRES = 0.0254 / 0.45
AXES = {"X": X, "Y": Y, "Z": Z}
SIDES = {"Left": -1.0, "Right": 1.0}


def world_frames(path: Path) -> tuple[dict[str, Tensor], dict[str, Tensor]]:
    """Each joint's positions and rotations, over all frames."""
    hierarchy, motion = path.read_text().split("MOTION")
    rows = [[float(word) for word in line.split()] for line in motion.strip().splitlines()[2:] if line.strip()]
    columns = iter(torch.tensor(rows).T[..., None])
    places, turns = {"": torch.zeros(len(rows), 3)}, {"": torch.eye(3).expand(len(rows), 3, 3)}
    above = [""]
    offset = torch.zeros(3)
    for keyword, *words in (line.split() for line in hierarchy.splitlines() if line.strip()):
        if keyword in ("ROOT", "JOINT", "End"):
            above.append(words[0])
        elif keyword == "}":
            above.pop()
        elif keyword == "OFFSET":
            offset = torch.tensor([float(word) for word in words])
        elif keyword == "CHANNELS":
            rotation = turns[above[-2]]
            for channel in words[1:]:
                if channel.endswith("position"):
                    offset = offset + next(columns) * AXES[channel[0]]
                else:
                    rotation = rotation @ turn(next(columns).deg2rad() * AXES[channel[0]])
            places[above[-1]] = places[above[-2]] + apply(turns[above[-2]], offset * METRES)
            turns[above[-1]] = rotation
    return places, turns


def read_clip(path: Path) -> Poses:
    at, turned = world_frames(path)

    def pair(part: str) -> Tensor:
        return torch.stack([at[side + part] - at["Head"] for side in SIDES], 1)

    shoulders, elbows, wrists = pair("Arm"), pair("ForeArm"), pair("Hand")
    # Performers face +Z. Their head markers can be far from level, where a headset looks a little down.
    head = turned["Head"] * torch.tensor([-1.0, 1.0, -1.0])
    head = head @ turn((math.radians(-10) + head[1:, 1, 2].asin().median()) * X)
    hands = torch.stack([turned[side + "FingerBase"] @ torch.stack([sign * Y, sign * X, -Z], 1)
                         for side, sign in SIDES.items()], 1)
    standing = at["Head"][0, 1] - min(at[side + "ToeBase"][0, 1] for side in SIDES)
    sizes = torch.cat([length(shoulders[0, 0] - shoulders[0, 1]), length(elbows - shoulders)[0].mean(0),
                       length(wrists - elbows)[0].mean(0)])
    up = unit(shoulders.mean(1) + at["Head"] - at["Hips"])
    across = shoulders[:, 1] - shoulders[:, 0]
    right = unit(across - up * dot(across, up))
    poses = Poses(head, (standing + 0.03 - at["Head"][:, 1:2]) / (standing + 0.12), wrists, hands,
                  sizes.expand(len(head), 3), torch.stack([right, up, cross(right, up)], -1), shoulders, elbows)
    return poses.pick(torch.arange(2, len(head), 2))
