"""Where the cells and foundations are, including the empty ones that an app does not draw."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from engine.board import CELL_COUNT, COLUMN_COUNT
from vision.assign import Assignment
from vision.reading import Layout, Rect
from vision.spots import Evidence, Spot, card_rect
from vision.table import Table, top_of

MARKED_PLACE = 1.6
"""Empty foundations often bear an A or a suit: this many times the contrast inside a cell."""

SURE_MARK = 0.9


def lay_out(table: Table, spots: list[Spot], evidence: Evidence, assignment: Assignment) -> Layout:
    cards = assignment.cards
    halves = [
        [at for at, s in enumerate(spots) if s.pile == COLUMN_COUNT + half] for half in (0, 1)
    ]
    home_half = _home_half(spots, halves, assignment)
    cells = [at for at in assignment.loose if not spots[at].in_column]
    empty = [
        [at for at in half if at not in cards and _is_drawn(table, spots[at])] for half in halves
    ]
    foundations = [spots[at].rect for at in assignment.homes]

    def group(half: int, held: list[Rect]) -> list[Rect]:
        own = [spots[at].rect for at in empty[half]]
        own.sort(key=lambda rect: -abs(rect.x + rect.width / 2 - table.middle))
        others = [spots[at].rect for at in halves[1 - half]]
        return _four(held, own, others, table, half)

    marks = {spots[at].rect: np.exp(evidence.suits[at]) for at in empty[home_half]}
    by_suit = {card % 4: spots[at].rect for at, card in assignment.homes.items()}
    return Layout(
        tuple(card_rect(table, pile.x, top_of(pile)) for pile in table.columns),
        tuple(group(1 - home_half, [spots[at].rect for at in cells])),
        _by_suit(group(home_half, foundations), by_suit, marks),
    )


def _is_drawn(table: Table, spot: Spot) -> bool:
    return table.halves[spot.pile - COLUMN_COUNT][spot.depth].head.chance > 0.4


def _home_half(spots: list[Spot], halves: list[list[int]], assignment: Assignment) -> int:
    """With no card beside the columns, only the marks in empty places tell the halves apart."""
    if any(not spots[at].in_column for at in assignment.cards):
        return assignment.home_half
    if not all(halves):
        return 1
    first, second = (
        np.median([spots[at].face[24:, 18:-18].std(axis=(0, 1)).max() for at in half])
        for half in halves
    )
    return 0 if first > MARKED_PLACE * (second + 2) else 1


def _four(
    held: list[Rect], drawn: list[Rect], others: list[Rect], table: Table, half: int
) -> list[Rect]:
    """Four places: those seen, then mirror images of the other group, then in step with them."""
    seen = held + drawn
    y = (
        (seen + others)[0].y
        if seen or others
        else top_of(table.columns[0]) - 1.15 * table.card_height
    )
    xs = sorted(rect.x + rect.width / 2 for rect in seen)
    xs += [2 * table.middle - rect.x - rect.width / 2 for rect in others]
    steps = [b - a for a, b in pairwise(sorted(xs)) if 0.9 < (b - a) / table.card_width < 1.8]
    step = min(steps, default=table.columns[1].x - table.columns[0].x)
    column_xs = [pile.x for pile in table.columns[4 * half : 4 * half + 4]]
    in_step = [x + n * step for x in xs[:1] for n in range(-3, 4)]
    xs += sorted(in_step, key=lambda x: abs(x - np.mean(column_xs))) + column_xs
    places = list(held)
    for rect in drawn + [card_rect(table, x, y) for x in xs]:
        if len(places) < CELL_COUNT and not any(_overlap(rect, place) for place in places):
            places.append(rect)
    return sorted(places, key=lambda rect: (round(rect.x / rect.width * 2), rect.y))


def _overlap(one: Rect, other: Rect) -> bool:
    return abs(one.x - other.x) < 0.8 * one.width and abs(one.y - other.y) < 0.6 * one.height


def _by_suit(
    places: list[Rect], started: dict[int, Rect], marks: Mapping[Rect, np.ndarray]
) -> tuple[Rect, ...]:
    """A suit that has not started takes the place that bears its sign, or else the first free."""
    taken = dict(started)
    for place in places:
        if place in marks and marks[place].max() > SURE_MARK:
            taken.setdefault(int(marks[place].argmax()), place)
    free = iter([place for place in places if place not in taken.values()] + places)
    return tuple(taken[suit] if suit in taken else next(free) for suit in range(4))
