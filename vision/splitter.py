"""Splits a pile into cards by finding the upper edge of each."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from vision import networks
from vision.finder import Head
from vision.zoom import CARD_PX, STRIP_Y_SCALE, Floats, Zoom, centred

ROW_PX = 2
"""The network answers for each band of so many rows of a strip: whether a card begins or a
pile ends there, exactly where, and how far the card's middle and width are from the strip's."""

ROWS_PER_WIDTH = CARD_PX * STRIP_Y_SCALE / ROW_PX
LEAD_IN = 0.4
STRIP_LENGTHS = 2.5, 5, 12
SHORTEST_STEP = 0.06
LONGEST_STEP = 0.85
FAINTEST_EDGE = -3.5
STRONGEST_EDGE = 5.0
UNEVEN_COST = 3.0
"""Most apps fan a column evenly. This is what a change of step costs, in log odds."""


class Edge(NamedTuple):
    """The upper edge of a card, and the log odds that there is one."""

    y: float
    odds: float


class Pile(NamedTuple):
    """`height` is that of the last card, where its lower edge was seen."""

    head: Head
    x: float
    width: float
    edges: list[Edge]
    height: float | None = None


def split_piles(view: Zoom, heads: Sequence[Head]) -> list[Pile]:
    """A pile for each head. Strips are lengthened only for the piles that need it."""
    width = CARD_PX / view.scale
    piles: dict[Head, Pile] = {}
    waiting: list[Head] = []
    for length in STRIP_LENGTHS:
        waiting += [h for h in heads if length == STRIP_LENGTHS[h.fan > 0.5]]
        if not waiting:
            continue
        height_px = round(length * ROWS_PER_WIDTH) * ROW_PX
        strips = [view.strip(head.x, head.y - LEAD_IN * width, height_px) for head in waiting]
        answers = networks.run("splitter", centred(np.stack(strips)))[..., 0]
        piles |= {h: _pile(h, answer, width) for h, answer in zip(waiting, answers, strict=True)}
        waiting = [h for h in waiting if piles[h].edges[-1].y > h.y + (length - 2) * width]
    return [piles[head] for head in heads]


def _peaks(logits: Floats, least: float) -> list[int]:
    padded = np.pad(logits, 1, constant_values=-np.inf)
    found = (logits > least) & (logits >= padded[:-2]) & (logits > padded[2:])
    return [int(row) for row in np.flatnonzero(found)]


def _pile(head: Head, answer: Floats, width: float) -> Pile:
    begins, ends, shifts, middles, sizes = answer
    row_height, top = width / ROWS_PER_WIDTH, head.y - LEAD_IN * width

    def edge(row: int) -> Edge:
        y = top + (row + 0.5 + np.clip(shifts[row], -1, 1)) * row_height
        return Edge(float(y), float(np.clip(begins[row], -2 * STRONGEST_EDGE, STRONGEST_EDGE)))

    start = round(LEAD_IN * ROWS_PER_WIDTH)
    reach = round(0.16 * ROWS_PER_WIDTH)
    nearness = -0.6 * abs(np.arange(-reach, reach + 1))
    first = start - reach + int(np.argmax(begins[start - reach : start + reach + 1] + nearness))
    rows = [first, *(row for row in _peaks(begins, FAINTEST_EDGE) if row > first + 1)]
    # An edge that was missed lies halfway between two that were seen.
    halfway = {(a + b) // 2 for a, b in pairwise(r for r in rows if begins[r] > 0 or r == first)}
    rows = sorted([*rows, *(row for row in halfway if min(abs(row - r) for r in rows) > 2)])
    tiles = head.height < head.width
    longest = 1.35 * head.height if tiles else LONGEST_STEP * width
    chosen = [rows[at] for at in _even_fan([edge(row) for row in rows], width, longest)]
    edges = [edge(row) for row in chosen]
    weights = networks.probability(begins[chosen])
    bottoms = [top + (row + 0.5) * row_height - edges[-1].y for row in _peaks(ends, 0)]
    return Pile(
        head,
        head.x + float(np.average(middles[chosen], weights=weights)) / 10 * width,
        width * float(np.exp(np.average(sizes[chosen], weights=weights) / 10)),
        edges,
        next((height for height in bottoms if 0.7 < height / head.height < 1.4), None),
    )


def _even_fan(edges: list[Edge], width: float, longest: float) -> list[int]:
    """The likeliest chain of edges that starts with the first."""
    chains: dict[int, list[tuple[float, list[int]]]] = {0: [(0.0, [0])]}
    for at, edge in enumerate(edges):
        for before in [before for before in chains if before < at]:
            step = edge.y - edges[before].y
            if not SHORTEST_STEP * width < step < longest:
                continue
            options = []
            for score, chain in chains[before]:
                change = abs(step - (edges[before].y - edges[chain[-2]].y)) if before else 0
                uneven = np.clip((change - 0.025 * width) / (0.05 * width), 0, 1) * UNEVEN_COST
                options.append((score + edge.odds - uneven, [*chain, at]))
            chains.setdefault(at, []).append(max(options))
    return max(chain for ending in chains.values() for chain in ending)[1]
