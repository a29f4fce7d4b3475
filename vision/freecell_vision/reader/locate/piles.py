"""Finds where piles and empty places begin, anywhere in a picture and at any size."""

from collections.abc import Iterator, Sequence
from itertools import islice, permutations
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from freecell_engine.core.cards import SUITS
from freecell_vision.frame import Pixels
from freecell_vision.reader import config, networks
from freecell_vision.reader.zoom import Bounds, rescale

CELL_PX = 8
"""The side of the squares for which the finder network has an output: whether a pile or an empty
place begins there, whether the pile is fanned, the exact point, and the card's width and height."""

FOUND_WIDTHS_PX = 19, 48
"""The narrowest and widest cards that the finder is trained on."""
USUAL_WIDTH_PX = 30
"""The width that it is trained on most."""

_REACH_PX = 11 * CELL_PX
"""How far from its square an output of the finder sees."""
MOST_PIXELS = 8_000_000
"""The most that are searched at one scale: enough for the smallest cards on two 4K screens."""


class PileDetection(NamedTuple):
    """A pile or empty place that the finder network saw, in the picture's pixels.

    (x, y) is the middle of its upper edge, and `width` and `height` are one card's. The rest are
    the probabilities that it holds cards, that it is an empty place, and that its cards are fanned.
    """

    x: float
    y: float
    width: float
    height: float
    p_card: float
    p_empty: float
    p_fan: float

    @property
    def p_any(self) -> float:
        """The probability that it is a pile or an empty place."""
        return min(1, self.p_card + self.p_empty)

    @property
    def p_fanned_cards(self) -> float:
        """The probability that it holds cards and that they are fanned."""
        return self.p_card * self.p_fan


def find_tables(bgr: Pixels, most_pixels: int = MOST_PIXELS) -> Iterator[list[PileDetection]]:
    """The detections around each row of piles, large cards first.

    Each table costs a run of the network, so stop early.
    """
    return islice(_tables(bgr, most_pixels), config.PILES.most_tables)


def _tables(bgr: Pixels, most_pixels: int) -> Iterator[list[PileDetection]]:
    height, width = bgr.shape[:2]
    low, high = FOUND_WIDTHS_PX
    seen: list[PileDetection] = []
    largest = min(width / 8, height / 1.5)
    # A thumbnail has room for no larger cards.
    smallest = min(config.PILES.smallest_card_px, max(width / config.PILES.phone_width, low))
    smallest = max(smallest, low * (width * height / most_pixels) ** 0.5)
    while largest >= smallest:
        scale = min(high / largest, low / smallest)
        detections = _detect(bgr, (0, 0, width, height), scale)
        while row := _best_row([d for d in detections if not _among(d, seen)]):
            card_width = float(np.median([d.width for d in row]))
            nearby = _detect_around(bgr, row, card_width, detections)
            seen += row + [d for d in nearby if _beside(d, row)]
            if sum(d.p_card > 0.5 for d in nearby) >= 2:
                yield nearby
        largest = low / scale - 1


def _best_row(detections: list[PileDetection]) -> list[PileDetection]:
    """The row that looks most like columns, if any does."""
    tuned = config.PILES

    def weight(row: list[PileDetection]) -> float:
        fan, empty = tuned.fan_weight, tuned.empty_weight
        return sum(d.p_card * (1 + fan * d.p_fan) + d.p_empty * empty for d in row)

    rows = [
        [other for other in detections if _in_line(d, other)] for d in detections if d.p_card > 0.5
    ]
    return max((row for row in rows if weight(row) > tuned.least_row_score), key=weight, default=[])


def _in_line(one: PileDetection, other: PileDetection) -> bool:
    near = (
        abs(one.y - other.y) < config.PILES.same_row * one.width
        and abs(one.x - other.x) < config.PILES.row_length * one.width
    )
    return near and _same_size(one.width, other.width)


def _same_size(one: float, other: float, roughly: bool = False) -> bool:
    ratio = config.PILES.roughly_same_size if roughly else config.PILES.same_size
    return 1 / ratio < one / other < ratio


def _beside(detection: PileDetection, row: list[PileDetection]) -> bool:
    """Whether a detection is near enough to a row to be of its table."""
    reach = config.PILES.same_table * detection.width
    return any(np.hypot(detection.x - o.x, detection.y - o.y) < reach for o in row)


def _among(detection: PileDetection, others: list[PileDetection]) -> bool:
    """Whether one of `others` is the same pile."""
    return any(
        np.hypot(detection.x - other.x, detection.y - other.y) < detection.width / 2
        and _same_size(detection.width, other.width)
        for other in others
    )


def far_stack_reach(detections: list[PileDetection], row: list[PileDetection]) -> float:
    """How far beyond a row of columns lie its places, if hardly any lie near it; else 0.

    Some pages pin their cells and foundations to the window's sides, or its upper corners.
    """
    left, right, first = min(d.x for d in row), max(d.x for d in row), row[0]
    places = {
        d: max(left - d.x, d.x - right)
        for d in detections
        if d.p_any > config.GRID.sure_pile and d.p_fanned_cards < 0.5 and d not in row
        if _same_size(d.width, first.width, roughly=True) and -3 < (d.y - first.y) / first.width < 7
    }
    near = sum(beyond < config.PLACES.reach * first.width for beyond in places.values())
    stacked = (
        beyond
        for d, beyond in places.items()
        if sum(abs(d.x - other.x) < d.width / 4 for other in places) >= config.PLACES.least_stack
    )
    above = [d for d in places if d.y < first.y - first.width]
    corners = [d for d in above if d.x < left], [d for d in above if d.x > right]
    in_corners = (places[d] for d in above if min(map(len, corners)) >= config.PLACES.least_stack)
    return 0 if near >= config.PLACES.least_stack else min([*stacked, *in_corners], default=0)


def smaller_places(detections: list[PileDetection]) -> list[PileDetection]:
    """The row of cells and foundations, if the app draws them smaller than the columns' cards."""
    tuned, fans = config.PILES, [d for d in detections if d.p_fanned_cards > 0.5]
    if not fans:
        return []
    width, top = median(d.width for d in fans), min(d.y for d in fans)
    above = [d for d in detections if d.p_any > 0.5 and top - 2 * width < d.y < top - d.width]
    row = max(([d for d in above if _in_line(first, d)] for first in above), key=len, default=[])
    if len(row) < tuned.most_of_the_places:
        return []
    least, most = tuned.smaller_places
    return row if least < median(d.width for d in row) / width < most else []


def step_apart(detections: Sequence[PileDetection]) -> float | None:
    """From one card's top to the next's, if the columns' cards lie apart instead of fanned."""
    cards, (least, most) = [d for d in detections if d.p_card > 0.5], config.APART.steps
    steps = [
        lower.y - upper.y
        for upper, lower in permutations(cards, 2)
        if least < (lower.y - upper.y) / upper.height < most
        and abs(lower.x - upper.x) < config.PILES.same_row * upper.width
    ]
    return float(np.median(steps)) if len(steps) >= config.APART.fewest else None


def _detect_around(
    bgr: Pixels, row: list[PileDetection], card_width: float, coarse: list[PileDetection]
) -> list[PileDetection]:
    """The detections around a row, found again at the scale that the network knows best.

    A fifth away from that scale, it misses faint empty places.
    """
    left, right = min(d.x for d in row), max(d.x for d in row)
    # Empty columns that are not drawn may lie at either end, with places beyond them.
    pitch = min(np.diff(sorted(d.x for d in row)), default=0)
    unseen = max(7 * pitch - (right - left), 0)
    reach = max(3 * card_width + min(unseen, 2 * pitch), 14 * card_width - (right - left))
    reach = max(reach, far_stack_reach(coarse, row) + 2 * card_width)
    box = left - reach, row[0].y - 5 * card_width, right + reach, row[0].y + 9 * card_width
    places = [
        d for d in coarse if d.p_any > 0.5 and d not in row and _same_size(d.width, card_width)
    ]
    near = sum(box[1] < d.y < box[3] - d.height for d in places)
    is_far = near < config.PLACES.least_stack <= len(places)
    if len(places) >= config.PILES.most_of_the_places and all(d.y < row[0].y for d in places):
        box = *box[:3], row[0].y + (_REACH_PX / USUAL_WIDTH_PX + 1) * card_width
    if is_far or bgr.shape[1] < config.PILES.phone_width * card_width:
        # As on a phone, the places may be at the far end of the screen, under the thumb.
        box = box[0], row[0].y - 8 * card_width, box[2], row[0].y + 18 * card_width
    box, scale = _with_whole_groups(box, places), USUAL_WIDTH_PX / card_width
    detections = _detect(bgr, box, scale)
    if step_apart(detections):
        detections = _detect_apart(bgr, box, scale)
    smaller = smaller_places(detections)
    detections = [d for d in detections if d in smaller or _same_size(d.width, card_width)]
    # The columns are this row or the next, so other fans belong to another window.
    kept = {d for d in detections if d.p_fanned_cards < 0.5 or _beside(d, row)}
    # But under a row of buttons, a card in a cell can pass for a fan.
    above = [d for d in detections if d.y < row[0].y - card_width]
    kept |= with_neighbours({d for d in above if d in kept and d.p_any > 0.5}, above)
    return [d for d in detections if d in kept]


def _detect_apart(bgr: Pixels, box: Bounds, scale: float) -> list[PileDetection]:
    """The detections from top to bottom, in two looks: one may miss a whole row of cards."""
    left, _, right, _ = box
    one, other = (
        _detect(bgr, (left, top, right, len(bgr)), scale) for top in (0, CELL_PX / 2 / scale)
    )
    detections: list[PileDetection] = []
    for detection in sorted(one + other, key=lambda d: d.p_any, reverse=True):
        detections += [detection] * (not _among(detection, detections))
    return detections


def _with_whole_groups(box: Bounds, places: list[PileDetection]) -> Bounds:
    """The box, widened where a side would cut through a row of neighbouring places."""
    left, top, right, bottom = box
    level = [d for d in places if top < d.y < bottom]
    kept = with_neighbours({d for d in level if left < d.x < right}, level)
    ends = [d.x + side * d.width for d in kept for side in (-1, 1)]
    return min([left, *ends]), top, max([right, *ends]), bottom


def with_neighbours(kept: set[PileDetection], places: list[PileDetection]) -> set[PileDetection]:
    """Some places, and those others that stand in a group with them."""
    for _ in SUITS[1:]:
        kept = kept | {d for d in places for other in kept if _are_neighbours(d, other)}
    return kept


def _are_neighbours(one: PileDetection, other: PileDetection) -> bool:
    return _in_line(one, other) and abs(one.x - other.x) < config.PILES.neighbours * one.width


def _detect(bgr: Pixels, box: Bounds, scale: float) -> list[PileDetection]:
    """The detections in a box of the picture, with neighbouring votes merged."""
    left, top, right, bottom = (max(0, round(edge)) for edge in box)
    small = rescale(bgr[top:bottom, left:right], scale, rough=True)
    # A margin, so that cards at the picture's very edge still have one.
    below, beyond = (CELL_PX + -size % CELL_PX for size in small.shape[:2])
    background = np.median(small[::8, ::8], axis=(0, 1)).tolist()
    padded = cv2.copyMakeBorder(
        small, CELL_PX, below, CELL_PX, beyond, cv2.BORDER_CONSTANT, value=background
    )
    output = networks.run_in_bands("finder", np.asarray(padded, np.uint8), CELL_PX, _REACH_PX)
    probabilities = networks.sigmoid(output[:3])
    rows, columns = np.nonzero(probabilities[0] + probabilities[1] > config.PILES.faintest)
    dx, dy, size, aspect = output[3:, rows, columns]
    widths = USUAL_WIDTH_PX * np.exp(size) / scale
    xs, ys = (
        (columns - 0.5 + dx) * CELL_PX / scale + left,
        (rows - 0.5 + dy) * CELL_PX / scale + top,
    )
    votes = np.c_[xs, ys, widths, widths * np.exp(aspect), probabilities[:, rows, columns].T]
    strength = votes[:, 4] + votes[:, 5]
    detections = []
    while strength.any():
        best = votes[strength.argmax()]
        same = (abs(votes[:, 0] - best[0]) < best[2] / 2) & (
            abs(votes[:, 1] - best[1]) < best[2] / 3
        )
        weights = strength[same] ** 2
        place = weights @ votes[same, :4] / weights.sum()
        detections.append(PileDetection(*place.tolist(), *best[4:].tolist()))
        strength[same] = 0
    return detections
