"""The weights of the score, one set for each kind of pass.

`python -m benchmarks.tune_solver` chose them and wrote weights.json; kernels/score.py says what
each one counts. They affect speed and length only, never a verdict.
"""

import json
import random
from array import array
from collections.abc import Mapping
from pathlib import Path

from engine.kernels import workspace as ws

PATH = Path(__file__).with_suffix(".json")
NAMES = tuple(name.removeprefix("W_").lower() for name in vars(ws) if name.startswith("W_"))
# How far each weight strays in a beam that is meant to find other wins than the tuned one.
VARIATION = 0.2


def from_names(weights: Mapping[str, float]) -> "array[int]":
    return array("q", [round(weights.get(name, 0)) for name in NAMES])


def varied(weights: "array[int]", noise: random.Random) -> "array[int]":
    return array("q", [round(weight * noise.gauss(1, VARIATION)) for weight in weights])


_SETS = {name: from_names(weights) for name, weights in json.loads(PATH.read_bytes()).items()}
QUICK = (_SETS["quick"], _SETS["second"], _SETS["third"])
COMPLETE = _SETS["complete"]
BEAM = _SETS["beam"]
