"""Cuts columns at the period of their printing, for decks whose edges the splitter cannot see."""

from collections.abc import Iterator

import cv2
import numpy as np

from freecell_vision.reader import config
from freecell_vision.reader.locate.card_edges import Edge, SplitPile
from freecell_vision.reader.locate.grid import TableGrid
from freecell_vision.reader.locate.sides import side_strength
from freecell_vision.reader.zoom import Floats

_INK_PX = 64
"""The width to which a card is scaled to measure its printing."""
_HARMONICS = np.arange(1, 4)


def periodic_columns(grid: TableGrid) -> Iterator[list[SplitPile]]:
    """The columns as even fans with one step, for each of the likeliest steps."""
    laid = [pile for pile in grid.columns if pile.edges]
    height = float(np.median([pile.detection.height for pile in laid]))
    # Square cards with no outlines pass for longer ones, unless they lie alone.
    piles = *laid, *grid.halves[0], *grid.halves[1]
    shortest = min((pile.height for pile in piles if pile.height), default=height)
    lengths = {pile.x: _length(grid, pile) for pile in laid}
    inks = [_ink(grid, pile, lengths[pile.x] - height / 2) for pile in laid]
    for step in _periods(inks) * grid.card_width / _INK_PX:
        # The splitter's height is finer than the finder's, unless it missed the last edges too.
        counts = (
            tuple(round((lengths.get(pile.x, 0) - each) / step) for pile in grid.columns)
            for each in (grid.card_height, height, shortest)
        )
        for covered in dict.fromkeys(counts):
            pairs = zip(grid.columns, covered, strict=True)
            yield [_even_fan(pile, step, count) if pile.edges else pile for pile, count in pairs]


def _even_fan(pile: SplitPile, step: float, covered: int) -> SplitPile:
    log_odds = config.CUTS.unseen_edge_log_odds
    later = [Edge(pile.top + step * count, log_odds) for count in range(1, covered + 1)]
    return pile._replace(edges=[pile.edges[0], *later], height=None)


def _length(grid: TableGrid, pile: SplitPile) -> float:
    """How far down from its top a pile has both its sides."""
    tuned, width = config.PERIOD, grid.card_width
    band = tuned.band * width

    def strength(top: float) -> float:
        sides = (pile.x + way * width / 2 for way in (-1, 1))
        return min(side_strength(grid.bgr, x, top, top + band, width) for x in sides)

    def colours(top: float) -> Floats:
        row = grid.bgr[min(max(round(top), 0), len(grid.bgr) - 1)]
        return np.asarray(
            row[max(round(pile.x - 0.45 * width), 0) :][: round(0.9 * width)], np.float32
        )

    def goes_on(top: float) -> bool:
        # A neighbour's side may stand as near as the pile's own, so the table must not show.
        is_bare = abs(colours(top + band / 2) - table).max(initial=0) < least
        return strength(top) > least and not is_bare

    table = np.median(colours(pile.top - band / 2), axis=0)
    least = tuned.lost_side * strength(pile.top + band)
    end = pile.top + band
    # Rounded corners break a side for a short way.
    while end < len(grid.bgr) and (goes_on(end) or goes_on(end + band)):
        end += band / 2
    return end - pile.top + band / 2


def _ink(grid: TableGrid, pile: SplitPile, length: float) -> Floats:
    """How much each row of a pile varies from left to right, about its mean."""
    scale = grid.card_width / _INK_PX
    size = round(0.8 * _INK_PX), max(round(length / scale), 1)
    shift = np.array([[scale, 0, pile.x - 0.4 * grid.card_width], [0, scale, pile.top]])
    strip = cv2.warpAffine(grid.bgr, shift, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    rows = strip[..., 1].std(axis=1)
    return np.asarray(rows - rows.mean(), np.float32)


def _periods(inks: list[Floats]) -> Floats:
    """The lags, in rows, at which the inks best repeat."""
    tuned = config.PERIOD
    shortest, longest = tuned.steps
    steps = np.arange(shortest * _INK_PX, longest * _INK_PX, 0.1)
    lags = steps[:, None] * _HARMONICS
    scores = np.zeros(len(steps))
    for ink in inks:
        repeats = np.correlate(ink, ink, "full")[len(ink) - 1 :]
        scores += np.interp(lags, np.arange(len(ink)), repeats, right=0).sum(axis=1)
    inner = scores[1:-1]
    peaks = 1 + np.flatnonzero((inner > scores[:-2]) & (inner >= scores[2:]) & (inner > 0))
    return np.asarray(steps[peaks[np.argsort(-scores[peaks])][: tuned.most_steps]], np.float32)
