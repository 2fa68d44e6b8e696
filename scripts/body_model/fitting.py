"""Gradient descent on the clips and the made-up poses together."""

from typing import Sequence

import torch
from torch import Tensor

from .anatomy import made_up_poses
from .examples import Examples, examples_of
from .geometry import length, unit
from .poses import Poses, join

HIDDEN = 64
OUTPUTS = 9
STEPS = 1500
BATCH = 192
MADE_UP_WEIGHT = 0.7
DECAY = 0.25
INPUT_NOISE = 0.05


def loss(layers: list[Tensor], examples: Examples) -> Tensor:
    """Mostly the shoulder's and the elbow's distances from the truth. A layer's last row is its bias."""
    first, second = layers
    sums = (examples.inputs + INPUT_NOISE * torch.randn_like(examples.inputs)) @ first[:-1] + first[-1]
    shoulder, pull, torso = ((sums * (1 + sums / (1 + sums.abs())) / 2) @ second[:-1] + second[-1]).split(3, -1)
    forearm = unit(examples.hanging_forearm + 2 * pull)
    return (length(shoulder - examples.shoulder) + examples.forearm_share * length(forearm - examples.forearm)
            + 0.15 * length(2 * torso - examples.torso)).mean()


def fit(performers: Sequence[Poses]) -> list[Tensor]:
    """Each performer counts alike, however long their clips are."""
    torch.manual_seed(1)
    captured = examples_of(join([poses.pick(torch.randint(len(poses), (6000,))) for poses in performers]).varied())
    made_up = examples_of(made_up_poses(60_000))
    inputs = captured.inputs.shape[1]
    layers = [(torch.randn(inputs + 1, HIDDEN) / inputs**0.5).requires_grad_(),
              torch.zeros(HIDDEN + 1, OUTPUTS, requires_grad=True)]
    optimiser = torch.optim.AdamW(layers, weight_decay=DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.01, total_steps=STEPS, pct_start=0.1)
    for _ in range(STEPS):
        optimiser.zero_grad()
        for examples, weight in ((captured, 1.0), (made_up, MADE_UP_WEIGHT)):
            (weight * loss(layers, examples.pick(torch.randint(len(examples.inputs), (BATCH,))))).backward()
        optimiser.step()
        schedule.step()
    return [layer.detach() for layer in layers]
