"""The tracks of cards and piles, and the board that they make."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from statistics import median, median_low
from typing import NamedTuple

from freecell_engine.core.board import Board
from freecell_engine.core.cards import DECK, SUITS, Card, card_of, cards_home, rank_of, suit_of
from freecell_engine.core.variant import Variant
from freecell_vision.geometry import Rect
from freecell_vision.reading import Layout, Reading
from freecell_vision.tracker import config


class CardTrack(NamedTuple):
    """Where a card was last seen, and its match score there now: 0 if it does not show.

    After a rough match, which may be false, has moved it, `former_rect` is where it lay before.
    """

    card: Card
    rect: Rect
    score: float = 1.0
    exact: bool = True
    former_rect: Rect | None = None

    @property
    def seen(self) -> bool:
        return self.score > 0

    @property
    def is_stale(self) -> bool:
        """Whether it is hidden, or hardly like its template."""
        return self.score < config.MATCHING.stale

    def unseen(self) -> "CardTrack":
        """The same track, with its card out of sight."""
        return CardTrack(self.card, self.rect, 0.0, False, self.former_rect)


class PileTrack(NamedTuple):
    """The tracks of a column's cards, or of the top card of a slot: a cell or a foundation.

    `base` is where the first card lies. For a slot it is an estimate until a card has stayed on it,
    which makes it `pinned`. An empty foundation may bear the `mark` of a suit.
    """

    base: Rect
    tracks: tuple[CardTrack, ...] = ()
    is_column: bool = False
    pinned: bool = False
    mark: int | None = None

    @property
    def seen_depth(self) -> int:
        """How many cards are known to lie here: down to the last one that shows."""
        seen_depth = len(self.tracks)
        while seen_depth and not self.tracks[seen_depth - 1].score:
            seen_depth -= 1
        return seen_depth

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple([track.card for track in self.tracks])

    def with_tracks(self, tracks: Iterable[CardTrack]) -> "PileTrack":
        """The same pile with other cards."""
        return PileTrack(self.base, tuple(tracks), self.is_column, self.pinned, self.mark)

    def visible_shares(self) -> list[float]:
        """How much of each card's height the next card leaves in sight."""
        steps = [(b.rect.y - a.rect.y) / a.rect.height for a, b in pairwise(self.tracks)]
        return [*steps, 1.0] if self.tracks else []


Piles = list[PileTrack]
"""The columns, the cells and the four foundations."""

FIRST_FOUNDATION = -len(SUITS)


def first_cell(piles: Piles) -> int:
    """The number of the first pile that is no column."""
    return sum(pile.is_column for pile in piles)


def is_foundation(piles: Piles, number: int) -> bool:
    """Whether the pile of this number is a foundation."""
    return number - len(piles) >= FIRST_FOUNDATION


def near(one: Rect, other: Rect, pixels: float | None = None) -> bool:
    """Whether two cards lie at most `pixels` apart, or by default within the slack."""
    return max(abs(one.x - other.x), abs(one.y - other.y)) <= (
        pixels or config.PLACEMENT.slack * one.width
    )


def piles_of(reading: Reading) -> Piles | None:
    """The piles of a reading; None unless it has a board and a place for each card in sight."""
    board, layout = reading.board, reading.layout
    if board is None or layout is None:
        return None
    slots = [(card,) if card else () for card in board.cells + board.foundation_tops]
    contents = [*board.columns, *slots]
    if not all(card in reading.rects for cards in contents for card in cards):
        return None
    width = median_low(rect.width for rect in reading.rects.values())
    height = median_low(rect.height for rect in reading.rects.values())

    def sized(rect: Rect) -> Rect:
        usual = abs(rect.width - width) <= config.PLACEMENT.size_slack * width
        return Rect(rect.x, rect.y, width, height) if usual else rect

    piles = []
    bases = (*layout.columns, *layout.cells, *layout.foundations)
    for number, (base, cards) in enumerate(zip(bases, contents, strict=True)):
        tracks = tuple(CardTrack(card, sized(reading.rects[card])) for card in cards)
        mark = suit if (suit := number - len(bases) + len(SUITS)) in layout.marked else None
        base = tracks[0].rect if tracks else sized(base)
        piles.append(PileTrack(base, tracks, number < len(board.columns), mark=mark))
    return piles


def mostly_unseen(piles: Piles) -> bool:
    """Whether too few cards are in sight for the board to be there."""
    tracks = [track for pile in piles for track in pile.tracks]
    return sum(track.seen for track in tracks) < config.OCCLUSION.least_seen * len(tracks)


def are_in_sight(piles: Piles, rested: Piles) -> bool:
    """Whether the piles' cards match well, but for the few more than in `rested` that are hidden.

    Those add up: a thin strip of a card may stop matching in the shadow of the next.
    """
    tuned, scores = config.OCCLUSION, [track.score for pile in piles for track in pile.tracks]
    few_hidden = len(_unseen(piles) - _unseen(rested)) <= tuned.most_hidden
    return few_hidden and median(scores or [1]) >= tuned.least_median_score


def _unseen(piles: Piles) -> set[Card]:
    return {track.card for pile in piles for track in pile.tracks if not track.seen}


@cache
def cards_below(card: Card) -> list[Card]:
    """The cards under this one on its foundation, from the ace up."""
    return [card_of(rank, suit_of(card)) for rank in range(1, rank_of(card))]


def settle(
    piles: Piles, variant: Variant, unplaced: Sequence[Card] = ()
) -> tuple[Board, Piles] | None:
    """The board in which cards out of sight stay where they were, and its piles.

    A card that shows is struck from the place that it left. Returns None if a card would be
    left with no place, as when another has taken its place while it is still in the air.
    `unplaced` cards that show nowhere go to a foundation that is not clear, or to free cells.
    """
    shown = [track.card for pile in piles for track in pile.tracks if track.seen]
    foundations = [_foundation(pile, shown) for pile in piles[FIRST_FOUNDATION:]]
    ranks = [0] * len(SUITS)
    for track in (track for pile in foundations for track in pile.tracks):
        if ranks[suit_of(track.card)]:
            return None
        ranks[suit_of(track.card)] = rank_of(track.card)
    # The next card of a suit is roughly like the one that it covers.
    tops = (track for pile in foundations for track in pile.tracks)
    in_sight = {suit_of(track.card) for track in tops if track.score >= config.MATCHING.clear}
    for card in sorted(set(unplaced) - set(shown), key=rank_of):
        suit = suit_of(card)
        ranks[suit] += suit not in in_sight and rank_of(card) == ranks[suit] + 1
    home = cards_home(ranks)
    gone = {*shown, *home}
    kept = []
    for pile in piles[:FIRST_FOUNDATION]:
        left = (at for at, track in enumerate(pile.tracks) if not track.seen and track.card in gone)
        kept.append(pile.with_tracks(pile.tracks[: next(left, None)]))
    contents = [pile.cards for pile in kept]
    free = [at for at in range(variant.columns, len(kept)) if not contents[at]]
    for at, card in zip(free, [card for card in unplaced if card not in gone], strict=False):
        contents[at] = (card,)
    laid = [*home, *(card for cards in contents for card in cards)]
    if not len(laid) == len(set(laid)) == len(DECK):
        return None
    cells = tuple(cards[0] if cards else None for cards in contents[variant.columns :])
    return Board(
        tuple(contents[: variant.columns]), cells, tuple(ranks), variant
    ), kept + foundations


def swap_slots(piles: Piles) -> Piles:
    """The piles with the cells taken for the foundations and the other way round, if as many."""
    columns, cells = piles[: first_cell(piles)], piles[first_cell(piles) : FIRST_FOUNDATION]
    return columns + piles[FIRST_FOUNDATION:] + cells if len(cells) == len(SUITS) else piles


def layout_of(piles: Piles) -> Layout:
    """The piles' places, as a reading gives them."""
    places = [pile.tracks[0].rect if pile.tracks else pile.base for pile in piles]
    slots = range(FIRST_FOUNDATION, 0)
    slot_of = {suit_of(track.card): slot for slot in slots for track in piles[slot].tracks}
    # A suit keeps the slot that the reader gave it, which some apps mark, unless that is taken.
    slot_of = {s: slot for s, slot in enumerate(slots) if not piles[slot].tracks} | slot_of
    spare = (slot for slot in slots if slot not in slot_of.values())
    foundations = tuple(places[slot_of.get(suit) or next(spare)] for suit in range(len(SUITS)))
    cells = tuple(places[first_cell(piles) : FIRST_FOUNDATION])
    marked = frozenset(suit for suit, slot in slot_of.items() if piles[slot].mark == suit)
    return Layout(tuple(pile.base for pile in piles if pile.is_column), cells, foundations, marked)


def _foundation(pile: PileTrack, shown: Sequence[Card]) -> PileTrack:
    """The foundation; if its top card is unseen, lowered below its suit's cards that show."""
    if not pile.tracks or pile.tracks[0].seen:
        return pile
    (top,) = pile.tracks
    suit = suit_of(top.card)
    rank = min([rank_of(top.card), *(rank_of(c) - 1 for c in shown if suit_of(c) == suit)])
    return pile.with_tracks([top._replace(card=card_of(rank, suit))] if rank else [])


def is_next_home(card: Card, top: Card) -> bool:
    """Whether a card goes on this top card of a foundation."""
    return cards_below(card)[-1:] == [top]


def foundation_tops(piles: Piles) -> list[CardTrack]:
    """The top card of each foundation that has one."""
    return [track for pile in piles[FIRST_FOUNDATION:] for track in pile.tracks]
