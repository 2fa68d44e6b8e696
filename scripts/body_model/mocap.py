"""Motion from BVH files of the CMU motion capture database, at 60 Hz, whose first frame is a T-pose."""

import gzip
import math
from pathlib import Path

import torch
from torch import Tensor

from .geometry import TOE_HEIGHT, X, Y, Z, apply, length, turn
from .motion import Motion, Part, planted_feet

METRES = 0.0254 / 0.45
AXES = {"X": X, "Y": Y, "Z": Z}
SIDES = {"Left": -1.0, "Right": 1.0}
ABOUT_TURN = torch.diag(torch.tensor([-1.0, 1.0, -1.0]))  # Performers face +Z.


def world_frames(path: Path) -> tuple[dict[str, Tensor], dict[str, Tensor]]:
    """Each joint's positions and rotations, over all frames."""
    hierarchy, motion = gzip.decompress(path.read_bytes()).decode().split("MOTION")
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


def read_clip(path: Path) -> Motion:
    at, turned = world_frames(path)
    lower_toe = torch.minimum(at["LeftToeBase"], at["RightToeBase"])[:, 1]
    floor = (lower_toe[1:].quantile(0.3) - TOE_HEIGHT) * Y  # Not every clip's is at 0.

    def pair(joint: str) -> Tensor:
        return torch.stack([at[side + joint][1:] - floor for side in SIDES], 1)

    def from_t_pose(joint: str) -> Tensor:
        return turned[joint][1:] @ turned[joint][0].T @ ABOUT_TURN

    def pair_from_t_pose(joint: str) -> Tensor:
        return torch.stack([from_t_pose(side + joint) for side in SIDES], 1)

    # The head's markers can be far from level, where a headset looks a little down.
    head = turned["Head"][1:] @ ABOUT_TURN
    head = head @ turn((math.radians(-10) + head[:, 1, 2].asin().median()) * X)
    hands = torch.stack([turned[side + "FingerBase"][1:] @ torch.stack([sign * Y, sign * X, -Z], 1)
                         for side, sign in SIDES.items()], 1)
    return Motion(head=Part(at["Head"][1:] - floor, head), chest=Part(pair("Arm").mean(1), from_t_pose("Spine1")),
                  hips=Part(pair("UpLeg").mean(1), from_t_pose("Hips")), hands=Part(pair("Hand"), hands),
                  knees=Part(pair("Leg"), pair_from_t_pose("UpLeg")), feet=Part(pair("Foot"), pair_from_t_pose("Foot")),
                  shoulders=pair("Arm"), elbows=pair("ForeArm"), toes=pair("ToeBase"),
                  planted=planted_feet(pair("Foot"), pair("ToeBase")),
                  eye_height=float(at["Head"][0, 1] - lower_toe[0]) + 0.12,
                  shoulder_width=float(length(at["LeftArm"][0] - at["RightArm"][0])),
                  hip_width=float(length(at["LeftUpLeg"][0] - at["RightUpLeg"][0])))
