#!/usr/bin/python3
"""Fits a network of ik/body to CMU motion capture, and writes its weights. Needs PyTorch (Debian: python3-torch)."""

import argparse
from pathlib import Path

import torch

from body_model.arm_fitting import fit_arms
from body_model.mocap import read_clip
from body_model.poses import join, poses_of
from body_model.stance_fitting import fit_stance
from body_model.weights_file import write_layers

LAYER_NAMES = {"arm": ["first_layer", "second_layer", "output_layer"],
               "stance": ["encoder", "gates_from_input", "gates_from_memory", "decoder", "output_layer"]}


def performer_of(clip: Path) -> str:
    return clip.name.split("_")[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=LAYER_NAMES)
    parser.add_argument("clips", nargs="+", type=Path, help="named as CMU does, such as 02_07.bvh.gz for performer 02")
    parser.add_argument("--folder", type=Path, default=Path(__file__).resolve().parents[1] / "ik/body")
    arguments = parser.parse_args()
    torch.set_num_threads(1)  # So that the sums, and with them the weights, repeat.
    names = sorted(set(map(performer_of, arguments.clips)))
    performers = [[read_clip(clip) for clip in sorted(arguments.clips) if performer_of(clip) == name] for name in names]
    layers = (fit_stance(performers) if arguments.network == "stance"
              else fit_arms([join([poses_of(clip) for clip in clips]) for clips in performers]))
    write_layers(arguments.folder / f"{arguments.network}_weights.inc",
                 dict(zip(LAYER_NAMES[arguments.network], layers)), names)


if __name__ == "__main__":
    main()
