"""Train one network on one core: python -m training.train NETWORK FOLDER."""

import argparse
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from freecell_vision.frame import Pixels
from freecell_vision.reader.networks import MODELS
from freecell_vision.reader.zoom import Floats
from training import weights
from training.browser_cuts import split_scenes
from training.browser_scenes import BrowserScene
from training.optimiser import HAS_BFLOAT16, Muon
from training.paint import Dice
from training.pool import Pool
from training.recipes import RECIPES, Recipe
from training.samples import Sample

FIRST_BATCHES = 120
WARM_UP_STEPS = 60
DECAY_SHARE = 0.8
# What is exported is a running average of the weights, which is steadier than the last step's.
AVERAGE_STEPS = 5
AVERAGE_DECAY = 0.97
REPORT_STEPS = 500
VALIDATION_SEED = 0
VALIDATION_BATCHES = 100


def _tensors(recipe: Recipe, pictures: Pixels, targets: Floats) -> tuple[Tensor, Tensor]:
    inputs = torch.from_numpy(recipe.inputs(pictures, targets))
    return inputs.contiguous(memory_format=torch.channels_last), torch.from_numpy(targets)


def _vary_colours(dice: Dice, pictures: Pixels) -> None:
    gains = dice.arrays.uniform(0.8, 1.05, (len(pictures), 1))
    gains = gains + dice.arrays.uniform(-0.04, 0.04, (len(pictures), 3))
    for picture, (blue, green, red) in zip(pictures, gains.tolist(), strict=True):
        lift = dice.uniform(-8, 16)
        matrix = np.array([[blue, 0, 0, lift], [0, green, 0, lift], [0, 0, red, lift]])
        picture[:] = cv2.transform(picture, matrix)


class Validation:
    """Samples that are never trained on."""

    def __init__(self, recipe: Recipe, samples: list[Sample]) -> None:
        self._recipe, self._count = recipe, len(samples)
        by_shape = defaultdict(list)
        for sample in samples:
            by_shape[sample[0].shape].append(sample)
        self._batches = [
            tuple(map(np.stack, zip(*alike[at : at + recipe.batch], strict=True)))
            for alike in by_shape.values()
            for at in range(0, len(alike), recipe.batch)
        ]

    @torch.no_grad()
    def losses(self, network: nn.Module) -> Floats:
        """The mean of each term of the loss."""
        sums = []
        for pictures, labels in self._batches:
            inputs, targets = _tensors(self._recipe, pictures, labels)
            terms = self._recipe.losses(network(inputs), targets).terms
            sums.append(torch.stack(terms).numpy() * len(inputs))
        return np.asarray(np.sum(sums, axis=0) / self._count).round(4)


def _drawn(recipe: Recipe, dice: Dice, scenes: list[BrowserScene], drawings: int) -> list[Sample]:
    return [sample for _ in range(drawings) for sample in recipe.draw(dice, scenes)]


class Budget(NamedTuple):
    """How long to train: until either runs out. A run that ends by the clock is not repeatable."""

    steps: int
    minutes: float

    def count(self) -> Iterator[tuple[int, float]]:
        """Each step's number, and the share of the budget that is left, which ends at 0."""
        began, step, left = time.monotonic(), 0, 1.0
        while left > 0:
            step += 1
            left = max(
                0, 1 - max(step / self.steps, (time.monotonic() - began) / 60 / self.minutes)
            )
            yield step, left


def train(
    recipe: Recipe, network: nn.Module, budget: Budget, dice: Dice, scenes: Path | None, out: Path
) -> None:
    """Trains a network, and exports it to the file `out` as it goes."""
    optimiser, pool = Muon(network), Pool(dice)
    seen, unseen = split_scenes(scenes) if scenes else ([], [])
    pool.add(_drawn(recipe, dice, seen, round(FIRST_BATCHES * recipe.fresh)))
    kept_back = _drawn(
        recipe, Dice(VALIDATION_SEED), unseen, round(VALIDATION_BATCHES * recipe.fresh)
    )
    validation = Validation(recipe, kept_back)
    print("at first, validation losses", validation.losses(network), flush=True)
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(AVERAGE_DECAY))
    for step, left in budget.count():
        due = int(step * recipe.fresh) - int((step - 1) * recipe.fresh)
        pool.add(_drawn(recipe, dice, seen, due))
        batch = pool.batch(recipe.batch)
        _vary_colours(dice, batch.pictures)
        inputs, targets = _tensors(recipe, batch.pictures, batch.targets)
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            output = network(inputs)
        losses = recipe.losses(output.float(), targets)
        batch.feed_back(losses.surprises.numpy())
        network.zero_grad()
        torch.stack(losses.terms).sum().backward()
        optimiser.step(recipe.rate * min(step / WARM_UP_STEPS, 1, left / DECAY_SHARE + 0.01))
        if step % AVERAGE_STEPS == 0:
            average.update_parameters(network)
        if step % REPORT_STEPS == 0 or not left:
            scores = validation.losses(average.module)
            print(f"step {step}, {time.process_time():.0f} s, losses", scores, flush=True)
            weights.export(average.module, inputs, out)


def main() -> None:
    """Trains the network that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=RECIPES)
    parser.add_argument("out", type=Path, help="the folder for the ONNX file")
    parser.add_argument("--start", type=Path, default=MODELS, help="the folder to start from")
    parser.add_argument("--anew", action="store_true", help="start from random weights instead")
    parser.add_argument("--scenes", type=Path, help="a folder from training.browser_scenes")
    parser.add_argument("--steps", type=int, default=10_000)
    parser.add_argument("--minutes", type=float, default=float("inf"))
    parser.add_argument("--rate", type=float)
    parser.add_argument("--seed", type=int, default=1, help="use a new one for each run")
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(args.seed)
    cv2.setNumThreads(1)
    recipe, file = RECIPES[args.network], f"{args.network}.onnx"
    recipe = recipe._replace(rate=args.rate or recipe.rate)
    network = recipe.network().to(memory_format=torch.channels_last)
    if not args.anew:
        weights.load(network, args.start / file)
    args.out.mkdir(parents=True, exist_ok=True)
    train(
        recipe,
        network,
        Budget(args.steps, args.minutes),
        Dice(args.seed),
        args.scenes,
        args.out / file,
    )


if __name__ == "__main__":
    main()
