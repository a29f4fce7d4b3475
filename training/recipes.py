"""The recipe for each network: what it is shown, how much, and how fast it learns."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from torch import Tensor, nn

from freecell_vision.frame import Pixels
from freecell_vision.reader import zoom
from freecell_vision.reader.paper.inputs import cut_input
from training import losses, networks, paper_samples, samples
from training.browser_cuts import browser_close_up, browser_overview
from training.browser_scenes import BrowserScene
from training.paint import Dice
from training.piles import close_up, no_card
from training.samples import Sample
from training.scenes import overview


class Recipe(NamedTuple):
    """How one network is trained. `fresh` is how many drawings join the pool for each batch."""

    network: Callable[[], nn.Module]
    draw: Callable[[Dice, Sequence[BrowserScene]], Iterator[Sample]]
    inputs: Callable[[Pixels, zoom.Floats], zoom.Floats]
    losses: Callable[[Tensor, Tensor], losses.Losses]
    batch: int
    fresh: float
    rate: float


def _overview(dice: Dice, scenes: Sequence[BrowserScene]) -> Iterator[Sample]:
    sizes = samples.finder_width(dice), *samples.OVERVIEW_PX
    if scenes and dice.chance(0.3):
        return samples.finder_samples(browser_overview(dice, scenes, *sizes))
    return samples.finder_samples(overview(dice, *sizes))


def _strips(dice: Dice, scenes: Sequence[BrowserScene]) -> Iterator[Sample]:
    if scenes and dice.chance(0.22):
        drawn = browser_close_up(dice, scenes, surroundings=True)
    else:
        drawn = no_card(dice, whole=True) if dice.chance(0.1) else close_up(dice, surroundings=True)
    return samples.splitter_samples(dice, drawn)


def _faces(dice: Dice, scenes: Sequence[BrowserScene]) -> Iterator[Sample]:
    if scenes and dice.chance(0.2):
        drawn = browser_close_up(dice, scenes, surroundings=False)
    elif dice.chance(0.3):
        drawn = no_card(dice, whole=False)
    else:
        drawn = close_up(dice, surroundings=False)
    return samples.namer_samples(dice, drawn)


def _plain(pictures: Pixels, _: zoom.Floats) -> zoom.Floats:
    return zoom.centred(pictures)


def _blanked(pictures: Pixels, targets: zoom.Floats) -> zoom.Floats:
    return zoom.face_input(pictures, targets[:, -1])


RECIPES = {
    "finder": Recipe(networks.finder, _overview, _plain, losses.finder_losses, 8, 1.6, 0.001),
    "splitter": Recipe(networks.splitter, _strips, _plain, losses.splitter_losses, 16, 2.5, 0.001),
    "namer": Recipe(networks.namer, _faces, _blanked, losses.namer_losses, 64, 4.5, 0.0015),
    "index_finder": Recipe(
        networks.index_finder,
        lambda dice, _: paper_samples.finder_samples(dice),
        _plain,
        losses.index_finder_losses,
        16,
        0.3,
        0.008,
    ),
    "index_namer": Recipe(
        networks.index_namer,
        lambda dice, _: paper_samples.namer_samples(dice),
        lambda cuts, _: cut_input(cuts),
        losses.index_namer_losses,
        64,
        0.15,
        0.008,
    ),
}
