"""Runs the reader's small networks, which training/ makes."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from threadpoolctl import ThreadpoolController

from freecell_vision.frame import Pixels
from freecell_vision.reader import work
from freecell_vision.reader.inference.forward import forward
from freecell_vision.reader.inference.layers import Layer, load_layers, products_per_pixel
from freecell_vision.reader.zoom import Floats

MODELS = Path(__file__).with_name("models")

_BAND_PIXELS, _BATCH_PIXELS = 240_000, 150_000
"""A band of a picture, or a part of a batch, with so many fits the memory that is kept."""


@cache
def _network(name: str) -> list[Layer]:
    return load_layers(MODELS / f"{name}.npz")


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


@contextmanager
def cores_to_themselves() -> Iterator[None]:
    """Keep NumPy to one thread meanwhile: its idle ones spin, and slow the networks by a third."""
    with _thread_pools().limit(limits=1, user_api="blas"):
        yield


def run(name: str, inputs: Floats | Pixels) -> Floats:
    """The output of the network in models/NAME.npz for a batch. Channels come last in both."""
    layers, threads = _network(name), cv2.getNumThreads()
    work.count(inputs[..., 0].size * products_per_pixel(layers))
    count = max(_BATCH_PIXELS // inputs[0, ..., 0].size, 1)
    parts = (inputs[first : first + count] for first in range(0, len(inputs), count))
    return np.concatenate([forward(layers, part, threads) for part in parts])


def run_in_bands(name: str, bgr: Pixels, step_px: int, reach_px: int) -> Floats:
    """A finder's output planes for a picture of any size, in bounded memory.

    It has an output every `step_px`, which sees `reach_px` around: a whole number of steps.
    """
    rows = max(_BAND_PIXELS // bgr.shape[1] // step_px * step_px, 8 * reach_px)
    bands = []
    for top in range(0, len(bgr), rows):
        start = max(top - reach_px, 0)
        output = run(name, bgr[None, start : top + rows + reach_px])[0]
        bands.append(output[(top - start) // step_px :][: rows // step_px])
    return np.moveaxis(np.concatenate(bands), 2, 0)


def sigmoid(logits: Floats) -> Floats:
    """Probabilities from log odds."""
    return np.asarray(1 / (1 + np.exp(-np.maximum(logits, -30))), np.float32)


def log_softmax(logits: Floats) -> Floats:
    """The logarithms of probabilities that sum to one along the last axis."""
    return np.asarray(logits - np.logaddexp.reduce(logits, axis=-1, keepdims=True), np.float32)
