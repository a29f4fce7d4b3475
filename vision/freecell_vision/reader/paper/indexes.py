"""Finds the indexes in a photo and names them. Points and directions are complex numbers."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from freecell_engine.core.cards import KING
from freecell_vision.frame import Pixels
from freecell_vision.reader import networks
from freecell_vision.reader.paper import config, inputs
from freecell_vision.reader.plane import Points
from freecell_vision.reader.zoom import Floats, rescale


class CardIndex(NamedTuple):
    """A rank over a suit. `down` runs from the rank's top to the suit's foot.

    `log_probs` follow DECK. `log_odds` are those that it is an index, and `right` those that it is
    in its card's right-hand corner.
    """

    middle: complex
    down: complex
    log_probs: Floats
    log_odds: float
    right: float

    @property
    def is_sure(self) -> bool:
        return self.log_odds > config.INDEXES.sure


class IndexNamer:
    """Names indexes of about one length, anywhere in one picture."""

    def __init__(self, bgr: Pixels, length_px: float) -> None:
        self._scale = min(1.0, 1.1 * inputs.CUT_INDEX_PX / length_px)
        self._bgr = rescale(bgr, self._scale, rough=True) if self._scale < 1 else bgr

    def named(self, places: Sequence[tuple[complex, complex]]) -> list[CardIndex]:
        """What is at each middle, with each `down`."""
        if not places:
            return []
        scale, half = self._scale, 0.5 + 0.5j
        cuts = [
            inputs.index_cut(self._bgr, (m + half) * scale - half, d * scale) for m, d in places
        ]
        scores = networks.run("index_namer", inputs.cut_input(np.array(cuts)))[:, 0, 0]
        floor = np.log(config.INDEXES.least_probability)
        ranks, suits = (
            np.logaddexp(networks.log_softmax(part), floor)
            for part in (scores[:, :KING], scores[:, KING + 1 : -1])
        )
        log_probs = (ranks[:, :, None] + suits[:, None]).reshape(len(cuts), -1).astype(np.float32)
        log_odds = np.logaddexp.reduce(scores[:, :KING], axis=1) - scores[:, KING]
        return [
            CardIndex(*place, log_probs[at], float(log_odds[at]), float(scores[at, -1]))
            for at, place in enumerate(places)
        ]


class IndexSearch:
    """The search for one picture's indexes. `length_px` is their usual length, if that is known.

    `first` are those that one look finds, surest first.
    """

    def __init__(self, bgr: Pixels, length_px: float | None = None) -> None:
        self._bgr, self._is_known = bgr, length_px is not None
        self._scales = [side_px / max(bgr.shape[:2]) for side_px in config.INDEXES.searched_px]
        self.first = _found_at(bgr, _best_scale(bgr, length_px) if length_px else self._scales[0])

    @property
    def has_plenty(self) -> bool:
        """Whether the first look found enough to tell their size."""
        return _merit(self.first) >= config.INDEXES.plenty

    @property
    def is_done(self) -> bool:
        """Whether it was at a good size, too."""
        return self._is_known or (self.has_plenty and _suits(self.first, self._scales[0]))

    def best(self) -> list[CardIndex]:
        """The indexes at the size that shows them best, which can take four more looks."""
        if self.is_done:
            return self.first
        tries = [(self.first, self._scales[0])]
        for scale in self._scales[1:]:
            if _merit(tries[-1][0]) < config.INDEXES.plenty:
                tries.append((_found_at(self._bgr, scale), scale))
        found, scale = max(tries, key=lambda each: _merit(each[0]))
        if _suits(found, scale) or _merit(found) < config.INDEXES.stray:
            return found
        return max(found, IndexSearch(self._bgr, usual_length(found)).first, key=_merit)


def _best_scale(bgr: Pixels, length_px: float) -> float:
    return min(config.INDEXES.best_px / length_px, config.INDEXES.largest_px / max(bgr.shape[:2]))


def _suits(indexes: Sequence[CardIndex], scale: float) -> bool:
    """Whether a scale is near enough to the best one for these indexes, as far as they tell."""
    tuned, length_px = config.INDEXES, usual_length(indexes)
    return (
        not length_px
        or 1 / tuned.near_enough < length_px * scale / tuned.best_px < tuned.near_enough
    )


def usual_length(indexes: Sequence[CardIndex]) -> float | None:
    """The median length of the sure indexes, in pixels."""
    lengths = [abs(index.down) for index in indexes if index.is_sure]
    return float(np.median(lengths)) if lengths else None


def discounted(indexes: Sequence[CardIndex]) -> list[CardIndex]:
    """The indexes with lower odds, the plainer the usual one is: among those, a weak one is odd."""
    usual = float(np.median([index.log_odds for index in indexes if index.is_sure]))
    discount = config.INDEXES.discount * max(usual - config.INDEXES.plain / 2, 0)
    return [index._replace(log_odds=index.log_odds - discount) for index in indexes]


def _merit(indexes: Sequence[CardIndex]) -> float:
    """About how many indexes are beyond doubt. At a wrong size, parts of signs are found."""
    tuned = config.INDEXES
    return sum(
        min(max(index.log_odds / tuned.plain, 0), 1) ** 2 * float(np.exp(index.log_probs.max()))
        for index in indexes
    )


def candidates(bgr: Pixels, scale: float) -> tuple[Points, Points, list[float]]:
    """The middle, `down` and log odds of what the finder takes for indexes, at one scale."""
    tuned, step = config.INDEXES, inputs.FINDER_STEP_PX
    small = rescale(bgr, scale, rough=True)
    planes = np.full((6, 1, 1), -np.inf, np.float32)
    if min(small.shape[:2]) >= 4 * step:
        planes = networks.run_in_bands("index_finder", inputs.on_white(small), step, 6 * step)
    peaks = (planes[0] > tuned.least_found) & (planes[0] == cv2.dilate(planes[0], np.ones((3, 3))))
    rows, columns = np.nonzero(peaks)
    order = np.argsort(-planes[0, rows, columns])[: tuned.most_found]
    rows, columns = rows[order], columns[order]
    odds, across, along, cosine, sine, length = planes[:, rows, columns].astype(float)
    middles = (columns + across + 0.5 + 1j * (rows + along + 0.5)) * step / scale - (0.5 + 0.5j)
    lengths = inputs.USUAL_INDEX_PX * np.exp(length.clip(-1, 1)) / scale
    return middles, np.exp(1j * np.arctan2(sine, cosine)) * lengths, odds.tolist()


def _found_at(bgr: Pixels, scale: float) -> list[CardIndex]:
    tuned, (middles, downs, odds) = config.INDEXES, candidates(bgr, scale)
    if not odds:
        return []
    namer = IndexNamer(bgr, float(np.median(abs(downs[:30]))))
    named = namer.named(list(zip(middles.tolist(), downs.tolist(), strict=True)))
    # The finder can take an index for its own half turn.
    unsure = [at for at, index in enumerate(named) if index.log_odds < 2 * tuned.sure]
    for at, turned in zip(
        unsure, namer.named([(middles[at], -downs[at]) for at in unsure]), strict=True
    ):
        named[at] = turned if turned.log_odds > named[at].log_odds + tuned.sure else named[at]
    both = [index._replace(log_odds=index.log_odds + odds[at]) for at, index in enumerate(named)]
    kept: list[CardIndex] = []
    for index in sorted(both, key=lambda index: -index.log_odds):
        reach = tuned.apart * abs(index.down)
        if index.log_odds > tuned.least_kept and all(
            abs(index.middle - k.middle) > reach for k in kept
        ):
            kept.append(index)
    return kept
