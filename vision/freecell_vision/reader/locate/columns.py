"""Picks the columns among the piles, by fitting an even lattice to their row."""

from itertools import combinations
from statistics import median

import numpy as np

from freecell_engine.core.cards import SUITS
from freecell_vision.obstacle import NoBoardError, Obstacle
from freecell_vision.reader import config
from freecell_vision.reader.locate.card_edges import SplitPile, row_of, split_piles
from freecell_vision.reader.zoom import Zoom


def column_row(piles: list[SplitPile]) -> list[SplitPile]:
    """The row of piles that holds the columns. Raises NoBoardError."""
    row = max((row_of(pile, piles) for pile in piles), key=_column_score, default=[])
    if not any(pile.confidence > 0.5 and pile.edges for pile in row):
        raise NoBoardError(Obstacle.NO_COLUMNS)
    columns = [pile for pile in row if not _is_in_a_stack(pile, piles)]
    return columns if any(pile.confidence > 0.5 and pile.edges for pile in columns) else row


def _is_in_a_stack(pile: SplitPile, piles: list[SplitPile]) -> bool:
    """Whether a pile is one of the places that stand one below another, and not the last.

    The first must have all three below it. Of a later one, the fourth may be off the screen.
    """
    reach, sure = config.PILES.same_row * pile.width, config.GRID.sure_pile
    in_line = [o for o in piles if abs(o.x - pile.x) < reach and abs(o.top - pile.top) > pile.width]
    below = [o for o in in_line if o.top > pile.top]
    is_single = all(len(o.edges) <= 1 or o.detection.p_fan < 0.5 for o in (pile, *below))
    steps = np.diff(sorted(o.top for o in (pile, *in_line) if o.confidence > sure))
    is_even = len(steps) >= 2 and np.ptp(steps) < config.COLUMNS.on_lattice * pile.width
    firm = sum(o.confidence > sure for o in below)
    is_whole = firm == len(SUITS) - 1 or (len(steps) == len(SUITS) - 1 and firm > 1)
    return is_single and (is_whole or (is_even and 0 < firm < len(steps)))


def with_missed_ends(zoom: Zoom, row: list[SplitPile]) -> list[SplitPile]:
    """The row, with any plain fan just past its outer fans that the finder did not see."""
    fans = [pile for pile in row if pile.clear_edges > 1]
    if len(fans) < 2:
        return row
    pitch = float(np.diff([pile.x for pile in fans]).min())
    guesses = [
        fan.detection._replace(x=x, y=fan.top)
        for fan, x in ((fans[0], fans[0].x - pitch), (fans[-1], fans[-1].x + pitch))
        if all(abs(x - pile.x) > fan.width / 2 for pile in row)
    ]
    plain = [pile for pile in split_piles(zoom, guesses, careful=True) if pile.clear_edges > 2]
    return sorted(row + row_of(fans[0], plain), key=lambda pile: pile.x)


def fit_columns(
    zoom: Zoom, row: list[SplitPile], others: list[SplitPile], width: float, span: int, count: int
) -> tuple[list[SplitPile], Obstacle | None]:
    """So many columns, empty ones included, and any doubt about where they stand.

    If there are plainly more, it gives all those that were seen and TOO_MANY_COLUMNS.
    `others` are the piles outside `row`. `width` is a card's and `span` the picture's.
    Raises NoBoardError.
    """
    lattice, caveat = _best_lattice(row, others, width, span, count)
    columns = _piles_on(zoom, lattice, row, width)
    strays = [pile for pile in row if pile not in columns]
    reach = config.COLUMNS.stray_reach * width
    firm = [pile for pile in row if pile.confidence > 0.5]
    if any(pile.clear_edges > 2 and pile.is_near(columns, reach) for pile in strays) or (
        len(firm) > count and _are_all_columns(firm, others)
    ):
        return firm, Obstacle.TOO_MANY_COLUMNS
    return columns, None if all(pile.clear_edges > 1 for pile in columns) else caveat


def _are_all_columns(row: list[SplitPile], others: list[SplitPile]) -> bool:
    """Whether a row is even and the places stand in another, so that its ends are none of them."""
    gaps, sure = np.diff([pile.x for pile in row]), config.GRID.sure_pile
    places = [pile for pile in others if pile.confidence > sure]
    in_a_row = max((len(row_of(pile, places)) for pile in places), default=0)
    is_even = np.ptp(gaps) < config.COLUMNS.on_lattice * row[0].width
    return bool(is_even and in_a_row > len(SUITS) + 2 and all(p.confidence > sure for p in row))


def _column_score(row: list[SplitPile]) -> tuple[int, bool, float]:
    """A key that is highest for the columns: the most covered cards, or else the lower row."""
    covered = sum(edge.log_odds > 0 for pile in row for edge in pile.edges[1:])
    return covered, any(pile.detection.p_card > config.GRID.sure_pile for pile in row), row[0].top


def _best_lattice(
    row: list[SplitPile], others: list[SplitPile], width: float, span: int, count: int
) -> tuple[list[float], Obstacle | None]:
    """The x of each column, and any doubt about it. Many apps draw nothing for an empty one."""
    tuned = config.COLUMNS
    firm = [pile.x for pile in row if pile.confidence > 0.5]
    # Something beside the table may pass for a pile, but seldom for a sure one.
    sure = [pile.x for pile in row if pile.confidence > config.GRID.sure_pile]
    for seen in (firm, sure):
        gaps = np.diff(seen)
        if len(seen) == count and gaps.max() < tuned.even_ratio * gaps.min():
            is_in_step = abs(gaps - np.median(gaps)) < tuned.on_lattice * width
            if all(seen[end] in sure or is_in_step[end] for end in (0, -1)):
                return seen, None
    xs = np.array([pile.x for pile in row])
    weights = np.array([_lattice_weight(pile) for pile in row])
    places = np.array([pile.x for pile in others if pile.confidence > tuned.faintest_place])
    lattices, costs = _candidate_lattices(
        firm if len(firm) > 1 else [*firm, *places], firm, width, count
    )
    if not len(lattices):
        raise NoBoardError(Obstacle.UNEVEN_COLUMNS)
    misses = abs(lattices[:, :, None] - xs).min(axis=1) / width
    scores = (weights * (misses < tuned.on_lattice) * (1 - misses)).sum(axis=1) - costs
    left, right = lattices[:, 0], lattices[:, -1]
    scores -= tuned.off_picture_cost * ((left < 0.3 * width) | (right > span - 0.3 * width))
    # An empty column may be cut by the picture's edge, but seldom lies wholly beyond it.
    scores -= tuned.off_picture_cost * ((left < -width / 2) | (right > span + width / 2))
    cards = np.array([pile.clear_edges * (pile.confidence > config.GRID.sure_pile) for pile in row])
    # A sure fan that is left out is as bad: it would make this another game.
    is_near_fan = (cards > 1) & (misses < tuned.stray_reach)
    # So is a sure card between two columns, or half on one.
    is_among = ((left[:, None] < xs) & (xs < right[:, None])) | (misses < tuned.pitches[0])
    strays = (tuned.on_lattice <= misses) & (is_near_fan | (is_among & (cards > 0)))
    scores -= tuned.off_picture_cost * strays.any(axis=1)
    # Tables are symmetric: about the middle of the columns lie the other places, and the window.
    scores += tuned.centred_bonus * (abs(left + right - span) < 0.5 * width)
    if len(places):
        mirrored = (left + right)[:, None] - places
        paired = abs(mirrored[:, :, None] - places).min(axis=2) < tuned.mirror_error * width
        scores += tuned.mirror_bonus * paired.sum(axis=1)
        reach = tuned.outside_reach * width
        outside = (places < left[:, None] - reach) | (places > right[:, None] + reach)
        scores -= tuned.outside_cost * outside.any(axis=1)
    for place in others:
        if abs(place.top - row[0].top) < width and _is_in_a_stack(place, others):
            scores -= tuned.off_picture_cost * (abs(lattices - place.x) < width / 2).any(axis=1)
    held = np.array([pile.x for pile in row if pile.edges and pile.confidence > 0.5])
    numbers = abs(lattices[:, :, None] - held).argmin(axis=1)
    best = scores.argmax()
    rivals = scores[(numbers != numbers[best]).any(axis=1)]
    clear = not len(rivals) or scores[best] - rivals.max() >= tuned.clear_lead
    return lattices[best].tolist(), None if clear else Obstacle.EMPTY_COLUMNS_UNCLEAR


def _lattice_weight(pile: SplitPile) -> float:
    cards = min(max(pile.clear_edges, 1), config.COLUMNS.most_cards_counted)
    return pile.confidence**2 * (config.COLUMNS.pile_weight + cards if pile.edges else 1)


def _candidate_lattices(
    spaced: list[float], anchors: list[float], width: float, count: int
) -> tuple[np.ndarray, np.ndarray]:
    """Even rows of `count` through an anchor, some with a gap in the middle, and their costs."""
    tuned = config.COLUMNS
    low, high = (pitch * width for pitch in tuned.pitches)
    steps = {abs(a - b) / n for a, b in combinations(spaced, 2) for n in range(1, count)}
    pitches = np.array(sorted({round(step * 2) / 2 for step in steps if low < step < high}))
    numbers = np.arange(count)
    offsets = pitches[:, None, None] * (numbers - numbers[:, None])
    even = (np.array(anchors)[:, None, None, None] + offsets).reshape(-1, count)
    half = count // 2
    ends = anchors[-1] + offsets[:, half:, half:]
    starts = anchors[0] + offsets[:, :half, :half]
    halves = np.repeat(starts, count - half, axis=1), np.tile(ends, (1, half, 1))
    split = np.concatenate(halves, axis=2)
    split = split.reshape(-1, count)
    gaps = (split[:, half] - split[:, half - 1]) / (split[:, 1] - split[:, 0])
    narrowest, widest = tuned.middle_gaps
    # A gap as wide as a column is likelier an empty one, if no pile is beyond an even row's reach.
    overhang = np.ptp(split, axis=1) - (anchors[-1] - anchors[0])
    is_column = (abs(gaps - 2) < tuned.on_lattice) & (overhang > width)
    costs = np.where(is_column, tuned.column_gap_cost, tuned.middle_gap_cost)
    # A page may push its halves to the window's sides, further apart than any even row reaches.
    fits = (gaps > narrowest) & ((gaps < widest) | (overhang < width))
    return np.concatenate([even, split[fits]]), np.concatenate([np.zeros(len(even)), costs[fits]])


def _piles_on(
    zoom: Zoom, lattice: list[float], row: list[SplitPile], width: float
) -> list[SplitPile]:
    """The pile at each point of the lattice; where none was detected, the splitter is asked."""
    model = max(row, key=lambda pile: len(pile.edges))
    y = median(pile.top for pile in row)
    columns = []
    for x in lattice:
        pile = min(row, key=lambda pile: abs(pile.x - x))
        if abs(pile.x - x) > 2 * config.COLUMNS.on_lattice * width:
            guess = model.detection._replace(x=x, y=y, p_card=0, p_empty=0, p_fan=0)
            (pile,) = split_piles(zoom, [guess])
            if pile.edges[0].log_odds < 0:
                pile = SplitPile(pile.detection, x, width, [])
        columns.append(pile)
    return columns
