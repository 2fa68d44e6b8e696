"""A recurrent network for the trunk and legs, fitted by backpropagation through time."""

import math
from dataclasses import fields
from typing import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from .chance import happens, one_of, uniform
from .geometry import length, smooth_relu
from .motion import FRAME_RATE, Motion
from .postures import made_up_motion
from .stance_examples import TICK_RATE, Stream, stream_of
from .variations import as_seen, facing_aside, tracker_presence, with_longer_legs, with_other_hands

ENCODED = 96
MEMORY = 112
DECODED = 128
TRUNK_OUTPUTS = 9
LEG_OUTPUTS = 14

STEPS = 4500
LANES = 96
CHUNK = 40  # Ticks that one gradient reaches back through. The memory itself is carried on.
POOL_TICKS = 900_000
MADE_UP = ["play"] * 9 + ["glide"] * 2 + ["seated"] + ["scripted"] * 4 + ["anything"] * 6
MADE_UP_SHARE = 0.15  # Of the pieces, which are longer than most clips.
DROPOUT = 0.1
DECAY = 0.1
RATE = 0.005


def new_layers(inputs: int) -> list[Tensor]:
    """The encoder, the GRU's gates from its input and from its memory, the decoder, and the output. The last row of
    each is its bias."""
    shapes = [(inputs, ENCODED), (ENCODED, 3 * MEMORY), (MEMORY, 3 * MEMORY), (MEMORY + ENCODED, DECODED),
              (DECODED + inputs, 2 * (TRUNK_OUTPUTS + LEG_OUTPUTS))]
    layers = [torch.randn(rows + 1, columns) * 0.7 / rows**0.5 for rows, columns in shapes]
    layers[-1].zero_()
    return [layer.requires_grad_() for layer in layers]


def run(layers: Sequence[Tensor], inputs: Tensor, memory: Tensor, starts: Tensor, dropout: float) -> tuple[Tensor, ...]:
    """`inputs` is by tick and then by lane. Gives the trunk, the legs, and the memory after the last tick."""
    def through(index: int, values: Tensor) -> Tensor:
        return functional.linear(values, layers[index][:-1].T, layers[index][-1])

    def dropped(values: Tensor) -> Tensor:  # The same units throughout a chunk, so that the answers stay smooth.
        return values * functional.dropout(torch.ones(values.shape[1:]), dropout)

    encoded = dropped(smooth_relu(through(0, inputs)))
    recurrent, bias = layers[2][:-1], layers[2][-1]
    memories = []
    for given, start in zip(through(1, encoded).unbind(), starts):
        memory = memory * ~start[:, None]
        gates, candidate = given.split(2 * MEMORY, -1)
        own_gates, own_candidate = torch.addmm(bias, memory, recurrent).split(2 * MEMORY, -1)
        reset, update = (gates + own_gates).sigmoid().chunk(2, -1)
        memory = torch.lerp(torch.addcmul(candidate, reset, own_candidate).tanh(), memory, update)
        memories.append(memory)
    decoded = smooth_relu(through(3, torch.cat([dropped(torch.stack(memories)), encoded], -1)))
    trunk, legs = through(4, torch.cat([decoded, inputs], -1)).split([2 * TRUNK_OUTPUTS, 2 * LEG_OUTPUTS], -1)
    return (trunk.unflatten(-1, (2, -1)) * TRUNK_SCALE + TRUNK_AT_REST,
            legs.unflatten(-1, (2, -1)) * LEG_SCALE + LEG_AT_REST, memory)


TRUNK_SCALE = torch.tensor([0.05] * 3 + [0.25] * 6)
TRUNK_AT_REST = torch.tensor([[0, -0.38, 0, 1, 0, 0, 0, 1, 0], [0, -0.08, 0, 1, 0, 0, 0, 1, 0]])
LEG_SCALE = torch.tensor([0.1, 0.1, 0.03] + [0.25] * 9 + [0.03, 2])
LEG_AT_REST = torch.tensor([0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0.04, 0])


def loss(trunk: Tensor, legs: Tensor, truth: Stream, starts: Tensor) -> Tensor:
    """Mostly distances from the truth, in eye heights."""
    trunk_error, leg_error = trunk - truth.trunk, legs - truth.legs
    places = (length(trunk_error[..., 0, :3]).mean() + 0.5 * length(trunk_error[..., 1, :3]).mean()
              + 1.2 * length(leg_error[..., :2]).mean() + 0.7 * leg_error[..., 2].abs().mean()
              + 0.8 * leg_error[..., 12].abs().mean())
    turns = (0.08 * length(trunk_error[..., 3:]).mean() + 0.03 * length(leg_error[..., 3:9]).mean()
             + 0.08 * length(leg_error[..., 9:12]).mean())
    contact = functional.binary_cross_entropy_with_logits(legs[..., 13], truth.legs[..., 13])
    steady = ~starts[1:, :, None, None]
    speeds = (length(leg_error[..., :3].diff(dim=0) * steady).mean()
              + length(trunk_error[..., :3].diff(dim=0) * steady).mean())
    return places + turns + 0.06 * contact + 2 * speeds


def piece_of(motion: Motion) -> Stream:
    step = FRAME_RATE / TICK_RATE * uniform(0.85, 1.2)
    frames = torch.arange(uniform(0, 2), len(motion) - 4, step)
    motion = motion.mirrored() if happens(0.5) else motion
    return stream_of(motion, as_seen(motion), frames, tracker_presence(len(frames)))


def captured_piece(clip: Motion) -> Stream:
    count = min(len(clip), round(uniform(3, 12) * FRAME_RATE))
    count = round(count * uniform(0.7, 1))
    first = round(uniform(0, len(clip) - count))
    motion = with_longer_legs(clip.sampled(torch.arange(first, first + count).float()), uniform(0.94, 1.06))
    speed = float(length(motion.hips.position[::20].diff(dim=0)).mean()) * FRAME_RATE / 20
    if speed > 0.5 and happens(0.3):
        motion = facing_aside(motion, uniform(-math.pi, math.pi))
    return piece_of(with_other_hands(motion) if happens(0.2) else motion)


def pool_of(performers: Sequence[Sequence[Motion]]) -> tuple[Stream, Tensor]:
    """Pieces end to end, and the ticks at which they start. No performer and no long clip outweighs the rest."""
    clips = [clip for own in performers for clip in own]
    weights = [[min(len(clip) / FRAME_RATE, 25) ** 0.6 for clip in own] for own in performers]
    chances = torch.tensor([weight / sum(own) ** 0.45 for own in weights for weight in own])
    pieces: list[Stream] = []
    ticks = 0
    while ticks < POOL_TICKS:
        pieces.append(piece_of(made_up_motion(one_of(MADE_UP), uniform(8, 24))) if happens(MADE_UP_SHARE)
                      else captured_piece(clips[int(torch.multinomial(chances, 1))]))
        ticks += len(pieces[-1].inputs)
    starts = torch.cat([torch.arange(len(piece.inputs)) == 0 for piece in pieces])
    return Stream(*(torch.cat([getattr(piece, field.name) for piece in pieces]) for field in fields(Stream))), starts


def fit_stance(performers: Sequence[Sequence[Motion]]) -> list[Tensor]:
    torch.manual_seed(1)
    pool, starts = pool_of(performers)
    layers = new_layers(pool.inputs.shape[1])
    optimiser = torch.optim.AdamW(layers, betas=(0.9, 0.99), weight_decay=DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=STEPS, pct_start=0.05,
                                                   anneal_strategy="linear", cycle_momentum=False)
    places = starts.nonzero()[torch.randint(int(starts.sum()), (LANES,)), 0]
    memory = torch.zeros(LANES, MEMORY)
    for _ in range(STEPS):
        ticks = (places + torch.arange(CHUNK)[:, None]) % len(starts)
        places = places + CHUNK
        chunk = Stream(*(getattr(pool, field.name)[ticks] for field in fields(Stream)))
        trunk, legs, memory = run(layers, chunk.inputs, memory.detach(), starts[ticks], DROPOUT)
        optimiser.zero_grad()
        loss(trunk, legs, chunk, starts[ticks]).backward()
        torch.nn.utils.clip_grad_norm_(layers, 0.1)
        optimiser.step()
        schedule.step()
    return [layer.detach() for layer in layers]
