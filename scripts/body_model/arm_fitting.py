"""A perceptron for the arms, fitted to the clips and the made-up poses together."""

from typing import Sequence

import torch
from torch import Tensor

from .anatomy import made_up_poses
from .arm_examples import Examples, examples_of
from .geometry import dot, elbow_from_shoulder, length, smooth_relu, unit
from .poses import Poses, join

HIDDEN = [64, 64]
OUTPUTS = 9
STEPS = 4000
VARIED_SHARE = 0.4
COMPLIANCE = 0.7  # As in Arm::place_shoulder.
BATCH = 192
MADE_UP_WEIGHT = 0.3
DECAY = 0.25
INPUT_NOISE = 0.05


def run(layers: list[Tensor], examples: Examples, noise: float) -> tuple[Tensor, Tensor, Tensor]:
    """Gives the shoulder and the elbow from the shoulder's resting place, and the torso's turn. A layer's last row is
    its bias."""
    values = examples.inputs + noise * torch.randn_like(examples.inputs)
    for layer in layers[:-1]:
        values = smooth_relu(values @ layer[:-1] + layer[-1])
    shoulder, pull, torso = (values @ layers[-1][:-1] + layers[-1][-1]).split(3, -1)
    return shoulder, examples.reach + examples.forearm_share * unit(examples.hanging_forearm + 2 * pull), 2 * torso


def with_true_bones(shoulder: Tensor, elbow: Tensor, examples: Examples) -> tuple[Tensor, Tensor]:
    """As Arm::reach in ik/body/arm.cpp, away from its limits."""
    upper_arm = 1 - examples.forearm_share
    shoulder = shoulder - COMPLIANCE * (shoulder - elbow - upper_arm * unit(shoulder - elbow))
    line = unit(examples.reach - shoulder)
    span = length(examples.reach - shoulder)
    span = torch.where(span < 0.978, span, 1 - 0.022 * (-(span - 0.978).clamp(min=0) / 0.022).exp()).clamp(min=0.27)
    shoulder = examples.reach - line * span
    pole = unit(elbow - shoulder - line * dot(elbow - shoulder, line))
    return shoulder, shoulder + elbow_from_shoulder(line, pole, span, upper_arm, examples.forearm_share)


def loss(layers: list[Tensor], examples: Examples) -> Tensor:
    """Mostly the shoulder's and the elbow's distances from the truth, before and after the bones are enforced."""
    def misses(shoulder: Tensor, elbow: Tensor) -> Tensor:
        return length(shoulder - examples.shoulder) + length(elbow - examples.elbow)

    shoulder, elbow, torso = run(layers, examples, INPUT_NOISE)
    return ((misses(shoulder, elbow) + misses(*with_true_bones(shoulder, elbow, examples))) / 2
            + 0.15 * length(torso - examples.torso)).mean()


def fit_arms(performers: Sequence[Poses]) -> list[Tensor]:
    """A performer counts by the square root of their clips' length."""
    torch.manual_seed(1)
    shares = torch.tensor([float(len(poses)) for poses in performers]) ** 0.5
    poses = join([poses.pick(torch.randint(len(poses), (int(120_000 * share / shares.sum()),)))
                  for poses, share in zip(performers, shares)])
    varied = torch.rand(len(poses)) < VARIED_SHARE
    captured = examples_of(join([poses.pick(varied).varied(), poses.pick(~varied)]))
    made_up = examples_of(made_up_poses(60_000))
    sizes = [captured.inputs.shape[1], *HIDDEN]
    layers = [(torch.randn(rows + 1, columns) / rows**0.5).requires_grad_() for rows, columns in zip(sizes, sizes[1:])]
    layers.append(torch.zeros(sizes[-1] + 1, OUTPUTS, requires_grad=True))
    optimiser = torch.optim.AdamW(layers, weight_decay=DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.01, total_steps=STEPS, pct_start=0.1)
    for _ in range(STEPS):
        optimiser.zero_grad()
        for examples, weight in ((captured, 1.0), (made_up, MADE_UP_WEIGHT)):
            (weight * loss(layers, examples.pick(torch.randint(len(examples.inputs), (BATCH,))))).backward()
        optimiser.step()
        schedule.step()
    return [layer.detach() for layer in layers]
