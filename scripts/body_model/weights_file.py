"""Layers as C++, for ik/body/network.hpp."""

import textwrap
from pathlib import Path
from typing import Iterable, Mapping

import torch
from torch import Tensor

CREDIT = ("Written by scripts/fit_body.py. Fitted on the CMU Graphics Lab Motion Capture Database (mocap.cs.cmu.edu, "
          "created with funding from NSF EIA-0196217), in the BVH conversion by B. Hahne. Performers: ")
COLUMN_BLOCK = 16


def braced(numbers: Iterable[str]) -> str:
    return textwrap.fill("{" + ", ".join(numbers) + "},", 120, break_on_hyphens=False).replace(", ", ",")


def definition(name: str, layer: Tensor) -> str:
    """The last row is the bias. Each column of the others becomes 8-bit integers and a scale."""
    layer = torch.nn.functional.pad(layer, (0, -layer.shape[1] % COLUMN_BLOCK))
    scales = layer[:-1].abs().amax(0).clamp(min=1e-9) / 127
    weights = (layer[:-1] / scales).round().int()
    return "\n".join([f"constexpr Layer<{weights.shape[0]}, {weights.shape[1]}> {name}{{",
                      *(braced(f"{value:.5e}F" for value in row.tolist()) for row in (scales, layer[-1])),
                      braced(map(str, weights.flatten().tolist())), "};"])


def write_layers(path: Path, layers: Mapping[str, Tensor], performers: Iterable[str]) -> None:
    credit = textwrap.fill(CREDIT + " ".join(performers), 120, initial_indent="// ", subsequent_indent="// ")
    partial = path.with_suffix(".partial")
    partial.write_text("\n".join([credit, *(definition(name, layer) for name, layer in layers.items())]) + "\n")
    partial.replace(path)
