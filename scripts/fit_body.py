#!/usr/bin/python3
"""Fits the network of ik/body to CMU motion capture, and writes its weights. Needs PyTorch (Debian: python3-torch)."""

import argparse
import textwrap
from pathlib import Path

import torch

from body_model.fitting import fit
from body_model.mocap import read_clip
from body_model.poses import join

WEIGHTS = Path(__file__).resolve().parents[1] / "ik/body/fitted_weights.inc"
CREDIT = """\
// Written by scripts/fit_body.py. Fitted on the CMU Graphics Lab Motion Capture Database (mocap.cs.cmu.edu, created
// with funding from NSF EIA-0196217), in the BVH conversion by B. Hahne.
"""


def performer_of(clip: Path) -> str:
    return clip.name.split("_")[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", nargs="+", type=Path, help="named as CMU does, such as 02_07.bvh for performer 02")
    parser.add_argument("--without", metavar="PERFORMER", help="leave one out, to score the fit on them")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    torch.set_num_threads(1)  # So that the sums, and with them the weights, repeat.
    clips = sorted(clip for clip in arguments.clips if performer_of(clip) != arguments.without)
    layers = fit([join([read_clip(clip) for clip in clips if performer_of(clip) == performer])
                  for performer in sorted(set(map(performer_of, clips)))])
    numbers = " ".join(f"{value:.4f}F," for layer in layers for value in layer.flatten().tolist())
    sources = textwrap.fill("Clips: " + " ".join(clip.stem for clip in clips), 120, initial_indent="// ",
                            subsequent_indent="// ")
    partial = arguments.output.with_suffix(".partial")
    partial.write_text(f"{CREDIT}{sources}\n{textwrap.fill(numbers, 120)}\n")
    partial.replace(arguments.output)


if __name__ == "__main__":
    main()
