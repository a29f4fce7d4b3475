"""Tells the columns of a table from the row above them. Nothing on a table marks its places."""

from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

import numpy as np

from freecell_engine.core.board import Board
from freecell_engine.core.cards import SUITS, rank_of, suit_of
from freecell_vision.geometry import Rect
from freecell_vision.obstacle import NoBoardError, Obstacle
from freecell_vision.reader.paper import config
from freecell_vision.reader.paper.cards import CardShape, SeenCard
from freecell_vision.reader.paper.fans import Fan
from freecell_vision.reader.plane import Points
from freecell_vision.reading import Layout


class CardTable(NamedTuple):
    """Each column's fan, the top cards `above` them from left to right, and each column's `heads`.

    Unless it `is_anchored`, the empty columns at its ends could lie at the other end.
    """

    columns: list[Fan]
    above: list[SeenCard]
    heads: list[complex]
    shape: CardShape
    is_anchored: bool

    def layout(self, cells: Sequence[SeenCard], homes: dict[int, SeenCard], count: int) -> Layout:
        """The places, with `count` cells. An empty one is put where the row has room."""
        rect, size = self.shape.rect, self.shape.size
        rises = [card.at.imag - self._head_near(card.at).imag for card in self.above]
        rise = float(np.median(rises)) if rises else -1.25 * size.imag
        pitch, beyond = self.heads[1] - self.heads[0], range(1, len(SUITS) + count)
        inner = [head + rise * 1j for head in self.heads]
        spots = [*inner, *(inner[-1] + n * pitch for n in beyond)]
        free = [rect(s) for s in spots if all(abs(s - c.at) > 0.8 * size.real for c in self.above)]
        middle = np.mean(np.real(self.heads))
        sides = [c.at.real - middle for c in cells] + [middle - c.at.real for c in homes.values()]
        wanted = count - len(cells) + len(SUITS) - len(homes)
        free = free[:wanted][:: -1 if sum(sides) > 0 else 1]
        in_cells = [rect(card.at, card.lean) for card in cells] + free[: count - len(cells)]
        spare = iter(sorted(free[count - len(cells) :]))
        foundations: list[Rect] = [
            rect(homes[suit].at, homes[suit].lean) if suit in homes else next(spare)
            for suit in range(len(SUITS))
        ]
        columns = [
            rect(fan[0].at, fan[0].lean) if fan else rect(head)
            for fan, head in zip(self.columns, self.heads, strict=True)
        ]
        return Layout(tuple(columns), tuple(sorted(in_cells)), tuple(foundations))

    def _head_near(self, at: complex) -> complex:
        return min(self.heads, key=lambda head: abs(head.real - at.real))


def card_table(
    fans: Sequence[Fan], shape: CardShape, count: int, before: Board | None
) -> CardTable:
    """The table with `count` columns. `before` is its last board. Raises NoBoardError."""
    heads = np.array([fan[0].at for fan in fans])
    slope = _slope(heads)
    levels = heads.imag - slope * heads.real
    long = levels[[len(fan) > 2 for fan in fans]]
    sure = levels[[any(card.is_sure for card in fan) for fan in fans]]
    level = np.median(long) if len(long) else max(sure, default=levels.max())
    reach = config.TABLE.above * shape.size.imag
    is_above = levels < level - reach
    if not (is_above.any() or len(long)):
        is_above[:], level = True, level + 1.25 * shape.size.imag
    above = [_top_card(fan) for fan, high in zip(fans, is_above, strict=True) if high]
    lower = _joined([fan for fan, high in zip(fans, is_above, strict=True) if not high], shape)
    if len(lower) > count:
        # A pattern beside the cards can pass for a fan, though hardly for a legible one.
        lower = [fan for fan in lower if 2 * sum(card.is_sure for card in fan) > len(fan)] or lower
    lower = _without_faint_ends(lower, above, shape.size.real, count, before)
    if len(lower) > count:
        raise NoBoardError(Obstacle.TOO_MANY_COLUMNS)
    numbers, pitch = _numbered([fan[0].at.real for fan in lower], above, shape.size.real, count)
    origins = [fan[0].at.real - pitch * number for fan, number in zip(lower, numbers, strict=True)]
    origin = float(np.median(origins)) if lower else above[0].at.real
    homes = plausible_homes(lower, above)
    spots = [((card.at.real - origin) / pitch, card in homes) for card in above]
    shift, is_anchored = _shift(numbers, spots, count)
    if before:
        numbers, shift = _as_numbered_before(lower, numbers, shift, before)
    by_number = {number + shift: fan for number, fan in zip(numbers, lower, strict=True)}
    is_anchored |= before is not None
    across = (origin + pitch * (number - shift) for number in range(count))
    places = [complex(x, level + slope * x) for x in across]
    return CardTable(
        [by_number.get(n, []) for n in range(count)], above, places, shape, is_anchored
    )


def _slope(heads: Points) -> float:
    """The slope along which most piles begin level with each other, in either row."""
    tuned, steps = config.TABLE, (heads[:, None] - heads).ravel()
    slopes = np.linspace(-tuned.most_slope, tuned.most_slope, 61)
    misses = (steps.imag - slopes[:, None] * steps.real) / tuned.level_slack
    return float(slopes[(np.exp(-(misses**2)).sum(axis=1) - abs(slopes)).argmax()])


def _top_card(pile: Fan) -> SeenCard:
    """An untidy foundation shows the indexes of lower cards too."""
    return max(pile, key=lambda card: (card.is_sure, card.shows_foot, rank_of(card.name)))


def _joined(fans: list[Fan], shape: CardShape) -> list[Fan]:
    """The fans, with one that goes on below another taken for the same column."""
    columns: list[Fan] = []
    for fan in sorted(fans, key=lambda fan: fan[0].at.imag):
        reach = config.FANS.most_drift * shape.size.real
        over = (c for c in columns if abs((c[-1].at - fan[0].at).real) < reach)
        if column := next(over, None):
            column[:] = sorted(column + fan, key=lambda card: card.at.imag)
        else:
            columns.append(list(fan))
    return sorted(columns, key=lambda fan: fan[0].at.real)


def _without_faint_ends(
    fans: list[Fan], above: list[SeenCard], width: float, count: int, before: Board | None
) -> list[Fan]:
    """The fans, less any faint one that makes them span over `count` columns.

    A pattern beside the cards would otherwise take the number of an empty column between them.
    """
    firsts = {column[0] for column in before.columns if column} if before else set()
    kept = list(fans)
    while _steps([fan[0].at.real for fan in kept], above, width)[0].sum() >= count:
        end = min(0, -1, key=lambda end: max(card.log_odds for card in kept[end]))
        if kept[end][0].name in firsts or any(card.is_plain for card in kept[end]):
            break
        del kept[end]
    return kept


def _steps(across: list[float], above: list[SeenCard], width: float) -> tuple[np.ndarray, float]:
    """How many columns each fan lies from the last, and the pitch that this goes by."""
    tuned, gaps = config.TABLE, np.diff(across)
    near = gaps[gaps < tuned.widest_pitch * width]
    if not len(near):
        beside = np.diff([card.at.real for card in above])
        near = beside[beside < tuned.widest_pitch * width]
    pitch = float(np.median(near)) if len(near) else tuned.usual_pitch * width
    return np.maximum(np.round(gaps / pitch), 1).astype(int), pitch


def _numbered(
    across: list[float], above: list[SeenCard], width: float, count: int
) -> tuple[list[int], float]:
    """Each column's number from the first, by the gaps between them, and the pitch."""
    gaps, (steps, pitch) = np.diff(across), _steps(across, above, width)
    while steps.sum() >= count:
        steps[np.where(steps > 1, steps - gaps / pitch, -np.inf).argmax()] -= 1
    numbers = [0, *steps.cumsum().tolist()][: len(across)]
    return numbers, float(gaps.sum() / steps.sum()) if len(gaps) else pitch


def _as_numbered_before(
    fans: list[Fan], numbers: list[int], shift: int, before: Board
) -> tuple[list[int], int]:
    """The numbers and their shift, so that a fan with the same first card keeps its column."""
    firsts = {column[0]: number for number, column in enumerate(before.columns) if column}
    kept = {
        at: firsts[fan[0].name] - numbers[at]
        for at, fan in enumerate(fans)
        if fan[0].name in firsts
    }
    if not kept:
        return numbers, shift
    moved = [n + kept[min(kept, key=lambda other: abs(numbers[other] - n))] for n in numbers]
    if moved == sorted(set(moved)) and moved[0] >= 0 and moved[-1] < len(before.columns):
        return [number - moved[0] for number in moved], moved[0]
    return numbers, min(max(median_low(kept.values()), 0), len(before.columns) - 1 - numbers[-1])


def _shift(numbers: list[int], above: list[tuple[float, bool]], count: int) -> tuple[int, bool]:
    """The number of the first fan's column, and whether anything shows it.

    The row above lies over the columns. Each of `above` is a card's place, counted in columns, and
    whether it is home. Where both kinds show, each keeps to its own end.
    """
    shifts, last = range(count - max(numbers, default=0)), count - 1
    spans = [(0, last)] * len(above)
    if len({is_home for _, is_home in above}) > 1:
        first, split = above[0][1], len(SUITS) if above[0][1] else count - len(SUITS)
        spans = [(0, split - 1) if is_home == first else (split, last) for _, is_home in above]
    limits = [(low - x, high - x) for (x, _), (low, high) in zip(above, spans, strict=True)]
    overhangs = [max([0, *(max(low - s, s - high) for low, high in limits)]) for s in shifts]
    fitting = [shift for shift in shifts if overhangs[shift] < min(overhangs) + 0.4]
    return fitting[0], len(fitting) == 1 or not numbers


def plausible_homes(columns: Sequence[Fan], above: Sequence[SeenCard]) -> list[SeenCard]:
    """The cards above the columns that, by their looks, have no lower card of their suit out."""
    out = {card.name for fan in columns for card in fan if card.is_sure}
    homes: dict[int, SeenCard] = {}
    for card in sorted(above, key=lambda card: rank_of(card.name)):
        lower = (
            c for c in out if suit_of(c) == suit_of(card.name) and rank_of(c) < rank_of(card.name)
        )
        if not any(lower):
            homes.setdefault(suit_of(card.name), card)
    return list(homes.values())
