"""A network's layers, and their file. Pictures are batches of rows of pixels of channels."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from freecell_vision.reader.inference.kernels.memory_layout import LANES
from freecell_vision.reader.inference.scratch import aligned_zeros
from freecell_vision.reader.zoom import Floats

Pair = tuple[int, int]
"""Down, then across."""


class Wiring(NamedTuple):
    """How a convolution is applied, and what follows it, in this order."""

    stride: Pair
    padding: Pair
    dilation: Pair
    rectifies: bool = False
    adds_input: bool = False
    pools: bool = False
    """Whether only the strongest response of each channel is kept."""


@dataclass(frozen=True, eq=False)
class Layer:
    """A convolution. `weights` are by output, input, row and column, as PyTorch has them."""

    weights: Floats
    biases: Floats
    wiring: Wiring

    @cached_property
    def packed(self) -> Floats:
        """Its numbers as the kernel takes them, with zeros for the channels that fill a vector."""
        by_tap = self.weights.transpose(0, 2, 3, 1).reshape(len(self.weights), -1)
        rows = np.pad(np.c_[self.biases, by_tap], ((0, -len(by_tap) % LANES), (0, 0)))
        packed = aligned_zeros((len(rows) // LANES, rows.shape[1], LANES))
        packed[:] = rows.reshape(-1, LANES, rows.shape[1]).swapaxes(1, 2)
        return packed


def products_per_pixel(layers: Sequence[Layer]) -> float:
    """About how many multiplications the layers take for each pixel of their input."""
    products, spacing = 0.0, 1
    for layer in layers:
        spacing *= math.prod(layer.wiring.stride)
        products += layer.weights.size / spacing
        if layer.wiring.pools:
            break
    return products


def load_layers(path: Path) -> list[Layer]:
    """The layers in a file."""
    with np.load(path) as file:
        return [
            Layer(
                file[f"weights{at}"].astype(np.float32),
                file[f"biases{at}"].astype(np.float32),
                Wiring(tuple(row[:2]), tuple(row[2:4]), tuple(row[4:6]), *map(bool, row[6:])),
            )
            for at, row in enumerate(file["wiring"].tolist())
        ]


def file_of(layers: Sequence[Layer]) -> bytes:
    """What `load_layers` reads. Numbers are kept in 16 bits, as the installer has little room."""
    arrays: dict[str, Any] = {"wiring": [np.hstack(layer.wiring) for layer in layers]}
    for at, layer in enumerate(layers):
        arrays[f"weights{at}"] = layer.weights.astype(np.float16)
        arrays[f"biases{at}"] = layer.biases.astype(np.float16)
    np.savez(file := io.BytesIO(), **arrays)
    return file.getvalue()
