"""Arranges one table's detections as columns and the places beside them."""

from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median

import numpy as np

from freecell_engine.core.variant import FREECELL
from freecell_vision.frame import Pixels
from freecell_vision.obstacle import NoBoardError, Obstacle
from freecell_vision.reader import config
from freecell_vision.reader.locate.apart import columns_apart
from freecell_vision.reader.locate.card_edges import (
    SplitPile,
    split_piles,
    with_first_edge_mended,
    with_half_steps_penalised,
    with_last_edge_mended,
)
from freecell_vision.reader.locate.columns import column_row, fit_columns, with_missed_ends
from freecell_vision.reader.locate.piles import PileDetection, smaller_places
from freecell_vision.reader.locate.places import (
    Halves,
    group_places,
    missed_places,
    places_beside,
    stack_ends,
    with_second_rows,
)
from freecell_vision.reader.zoom import Zoom


@dataclass(frozen=True)
class TableGrid:
    """A table's piles, arranged as columns and two groups of places.

    `halves` holds those groups; only their cards tell which are the cells. An empty column or place
    is a pile with no edges. `caveat` is a doubt about the arrangement. `place_width` is given where
    the places are smaller than the columns' cards.
    """

    bgr: Pixels
    zoom: Zoom
    card_width: float
    card_height: float
    columns: list[SplitPile]
    halves: Halves
    caveat: Obstacle | None = None
    place_width: float | None = None

    @property
    def is_too_large(self) -> bool:
        """Whether it has more columns or places than were expected, which the caveat then says."""
        return self.caveat in (Obstacle.TOO_MANY_COLUMNS, Obstacle.TOO_MANY_PLACES)

    @property
    def middle(self) -> float:
        """The x halfway between the outer columns."""
        return (self.columns[0].x + self.columns[-1].x) / 2

    @property
    def unevenness(self) -> float:
        """The usual change from one step of a fan to the next, in card widths, if any shows."""
        changes = np.concatenate([np.diff(pile.steps) for pile in self.columns])
        return float(np.median(abs(changes))) / self.card_width if len(changes) else np.inf

    @property
    def of_places(self) -> "TableGrid":
        """The same table at the scale of its places."""
        # A grid that cached itself would hold its picture until the next garbage collection.
        return self._at_smaller_scale or self

    @cached_property
    def _at_smaller_scale(self) -> "TableGrid | None":
        piles, width = self.halves[0] + self.halves[1], self.place_width
        if width is None or not piles:
            return None
        heights = [pile.height for pile in piles if pile.height]
        height = median(heights or [pile.detection.height for pile in piles])
        zoom = _zoom_on(self.bgr, piles, width)
        return replace(self, zoom=zoom, card_width=width, card_height=height, place_width=None)

    def with_columns(self, columns: list[SplitPile]) -> "TableGrid":
        """The same table with its columns cut in another way.

        If most now have a later last card, the cards are squatter than the networks expect.
        """
        zoom = _zoom_on(self.bgr, [*columns, *self.halves[0], *self.halves[1]], self.card_width)
        heights = [
            old.height + old.edges[-1].y - new.edges[-1].y
            for old, new in zip(self.columns, columns, strict=False)
            if old.height and new.edges
        ]
        height = min(median(heights or [self.card_height]), self.card_height)
        return replace(self, zoom=zoom, card_height=height, columns=columns)


def fit_grid(
    bgr: Pixels,
    detections: list[PileDetection],
    careful: bool = False,
    count: int = FREECELL.columns,
) -> TableGrid:
    """The grid of `count` columns that a table's detections form. Raises NoBoardError.

    `careful` is slower: it splits piles more exactly, and searches for columns and places that
    the finder missed.
    """
    smaller = smaller_places(detections)
    width = median(d.width for d in detections if d.p_card > 0.5 and d not in smaller)
    xs, ys = [d.x for d in detections], [d.y for d in detections]
    box = min(xs) - 4 * width, min(ys) - width, max(xs) + 4 * width, max(ys) + 11 * width
    zoom = Zoom(bgr, width, box, rough=not careful)
    apart = columns_apart(detections)
    rest = [d for d in detections if not (d in smaller or any(c.holds(d) for c in apart))]
    piles, place_width = apart + _piles(zoom, rest, width, careful), None
    if smaller:
        place_width = median(d.width for d in smaller)
        places = _piles(Zoom(bgr, place_width, box), smaller, place_width, careful)
        place_width = median([pile.width for pile in places if pile.edges] or [place_width])
        piles += places

    row = column_row(piles)
    others = [_cut_above(pile, row) for pile in piles if pile not in row]
    if careful and len(row) < count:
        row = with_missed_ends(zoom, row)
    columns, caveat = fit_columns(zoom, row, others, width, bgr.shape[1], count)

    beside = places_beside(columns, others + [pile for pile in row if pile not in columns], width)
    beside += stack_ends(bgr, beside)
    if careful:
        beside += missed_places(zoom, beside, columns[1].x - columns[0].x)

    if not (laid := [pile for pile in columns if pile.edges]):
        raise NoBoardError(Obstacle.NO_COLUMNS)
    if sum(map(_starts_with_a_gap, laid)) > 1 and not any(pile.edges for pile in beside):
        caveat = Obstacle.TOP_ROW_UNCLEAR
    heights = [p.height for p in laid + beside if p.height and p.detection not in smaller]
    width = float(np.average([p.width for p in laid], weights=[len(p.edges) for p in laid]))
    height = median(heights or [pile.detection.height for pile in laid])
    middle, level = (columns[0].x + columns[-1].x) / 2, median(pile.top for pile in laid)
    columns = [with_first_edge_mended(pile, level) for pile in columns]
    halves, excess = group_places(beside, middle)
    return TableGrid(
        bgr,
        _zoom_on(bgr, columns + beside, width),
        width,
        height,
        with_half_steps_penalised([with_last_edge_mended(pile, height) for pile in columns]),
        with_second_rows(halves, beside),
        caveat if caveat is Obstacle.TOO_MANY_COLUMNS else excess or caveat,
        place_width,
    )


def _zoom_on(bgr: Pixels, piles: list[SplitPile], width: float) -> Zoom:
    """The part of the picture that holds the face of each card and place."""
    xs = [pile.x for pile in piles]
    ys = [pile.top for pile in piles] + [pile.edges[-1].y for pile in piles if pile.edges]
    box = min(xs) - 0.6 * width, min(ys) - 0.1 * width, max(xs) + 0.6 * width, max(ys) + 1.5 * width
    return Zoom(bgr, width, box)


def _piles(
    zoom: Zoom, detections: list[PileDetection], width: float, careful: bool
) -> list[SplitPile]:
    """The detections that the splitter confirms as whole piles, then the empty places."""
    tuned = config.GRID
    split = split_piles(zoom, [d for d in detections if d.p_card > tuned.least_p_card], careful)
    real = [
        pile
        for pile in split
        if pile.edges[0].log_odds > tuned.faintest_first_edge or pile.detection.p_card > 0.5
    ]
    firm = [pile for pile in real if pile.edges[0].log_odds > 0]
    piles = [
        pile
        for pile in real
        if not pile.is_inside(
            [o for o in firm if o.detection.p_card > pile.detection.p_card - tuned.clear_lead]
        )
    ]
    taken = {pile.detection for pile in piles}
    empty = [d for d in detections if d not in taken and d.p_empty > tuned.least_p_empty]
    return piles + [SplitPile(d, d.x, width, []) for d in empty]


def _cut_above(place: SplitPile, row: list[SplitPile]) -> SplitPile:
    """A tile above the columns, without the cards of the one that it seemed to run on into."""
    level = row[0].top - config.PILES.same_row * place.width
    own = [edge for edge in place.edges if edge.y < level]
    return place._replace(edges=own, height=None) if 0 < len(own) < len(place.edges) else place


def _starts_with_a_gap(column: SplitPile) -> bool:
    """Whether the first step is too long, as when a tile in a cell is taken for the first card."""
    steps = column.steps
    return len(steps) > 2 and steps[0] > config.GRID.gap_ratio * max(steps[1:])
