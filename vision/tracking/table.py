"""One board on the screen, kept up to date from frame to frame."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

import cv2

from engine.board import Board
from engine.cards import Card
from vision.reading import Layout, Pixels, Rect
from vision.tracking.looks import Looks
from vision.tracking.piles import FIRST_CELL, Pile, Piles, layout_of, near, settle, swap_slots
from vision.tracking.search import Search, loose_cards
from vision.tracking.view import View, changes, grown, overlap

_SAMPLES_PER_CARD = 32
"""Across a card's width: a changed index must touch several."""
_LONGEST_COLUMN = 5.5
"""In card heights: 19 cards at the widest usual step."""
_MOST_HIDDEN = 3
"""Buried cards cannot move, so a pointer or an arrow may hide a few. More is a dialog."""
_SAME_DECK = 0.8
_SHOWS_ENOUGH = 0.15
"""Of a last card, this share must lie outside our own windows for a move of it to be noticed."""


class Table:
    """A card changes place only when it is seen in its new one.

    So a pointer, a drag or a dialog leaves `board` as it was, and only makes it not `complete`.
    """

    def __init__(self, board: Board, piles: Piles, view: View, looks: Looks) -> None:
        self.board, self.piles, self.looks = board, piles, looks
        self.complete = True
        self._lain_on: set[tuple[Card, Card]] = set()
        self.remember(board)
        # With nothing in the top row, which side holds the cells is only the reader's guess.
        self._sides_known = any(pile.spots for pile in piles[FIRST_CELL:])
        card = piles[0].base
        zone = grown(Rect.union(*map(_extent, piles)), card.width // 4, card.height // 8)
        self.zone = zone
        self._step = max(card.width // _SAMPLES_PER_CARD, 1)
        self._area = overlap(zone, view.rect) or zone
        self._samples = view.samples(self._area, self._step).pixels
        self._touched: set[int] = set()
        self._loose: set[Card] = set()
        for pile in piles:
            for spot, share in zip(pile.spots, pile.shares(), strict=True):
                if looks.likeness(spot.card, view, spot.rect, share).score < _SAME_DECK:
                    looks.forget(spot.card)
        self._learn(view, range(len(piles)))

    @property
    def rects(self) -> dict[Card, Rect]:
        return {spot.card: spot.rect for pile in self.piles for spot in pile.spots}

    @property
    def layout(self) -> Layout:
        return layout_of(self.piles)

    @property
    def share_seen(self) -> float:
        spots = [spot for pile in self.piles for spot in pile.spots]
        return sum(spot.seen for spot in spots) / len(spots)

    @property
    def hovering(self) -> bool:
        """Whether a card lies off a slot's estimate: it may be held there, not yet dropped."""
        slots = (pile for pile in self.piles[FIRST_CELL:] if not pile.pinned)
        return any(not near(spot.rect, pile.base) for pile in slots for spot in pile.spots)

    def remember(self, board: Board) -> None:
        """Note how cards lay on an earlier board, so that an undo to it can be followed."""
        self._lain_on.update((b, a) for column in board.columns for a, b in pairwise(column))

    def update(self, view: View) -> None:
        """Read the piles whose pixels have changed."""
        samples = view.samples(self._area, self._step)
        changed = changes(self._samples, samples)
        if not cv2.countNonZero(changed):
            return
        cv2.copyTo(samples.pixels, changed, self._samples)
        search = Search(self.looks, view, self._lain_on)
        stirred = {n for n, pile in enumerate(self.piles) if self._differs(changed, _extent(pile))}
        for number in stirred:
            pile = self.piles[number]
            shown = (
                _top(s.rect, share) for s, share in zip(pile.spots, pile.shares(), strict=True)
            )
            self.piles[number] = search.stayers(pile, [self._differs(changed, r) for r in shown])
        self._touched |= stirred
        loose = set(loose_cards(self.piles))
        # A pile that is still again may hold a card whose leaving shows only now.
        targets = stirred if loose == self._loose and self.complete else self._touched
        self._loose = loose
        found = search.arrivals(self.piles, targets) if loose else self.piles
        self._accept([search.confirmed(p) if n in targets else p for n, p in enumerate(found)])
        if self.complete:
            self._learn(view, self._touched)
            self._touched = set()

    def _accept(self, found: Piles) -> None:
        orders = [found] if self._sides_known else [found, swap_slots(found)]
        options = [(settled, order) for order in orders if (settled := settle(order))]
        if not options:
            self.complete = False
            return
        (board, piles), order = max(options, key=lambda option: _merit(*option[0]))
        if board != self.board:
            before = self.piles if order is found else swap_slots(self.piles)
            piles = [_pinned(old, new) for old, new in zip(before, piles, strict=True)]
            self._sides_known |= any(pile.pinned for pile in piles)
            self.remember(board)
        self.board, self.piles = board, piles
        hidden = sum(not spot.seen for pile in piles for spot in pile.spots)
        self.complete = hidden <= _MOST_HIDDEN and all(p.reach == len(p.spots) for p in piles)

    def _learn(self, view: View, numbers: Iterable[int]) -> None:
        for pile in (self.piles[number] for number in numbers):
            for spot, share in zip(pile.spots, pile.shares(), strict=True):
                if spot.seen:
                    self.looks.learn(spot.card, view, spot.rect, share)

    def _differs(self, changed: Pixels, rect: Rect) -> bool:
        part = overlap(rect, self._area)
        if part is None:
            return False
        x, y, width, height = part.moved(-self._area.x, -self._area.y)
        across, down = changed.shape[1] / self._area.width, changed.shape[0] / self._area.height
        rows = slice(int(y * down), int((y + height) * down) + 1)
        return bool(changed[rows, int(x * across) : int((x + width) * across) + 1].any())


def _extent(pile: Pile) -> Rect:
    """Everywhere that a card of the pile could lie."""
    base = pile.base
    if pile.is_column:
        return base._replace(height=round(_LONGEST_COLUMN * base.height))
    return base if pile.pinned else grown(base, base.width // 4, base.height // 8)


def _top(rect: Rect, share: float) -> Rect:
    return rect._replace(height=max(round(share * rect.height), 1))


def _merit(board: Board, piles: Piles) -> tuple[int, int]:
    """An ace in the top row is far likelier home than in a cell."""
    return -sum(not spot.seen for pile in piles for spot in pile.spots), sum(board.foundations)


def _pinned(old: Pile, new: Pile) -> Pile:
    """A slot is where its card lay both before and after a move."""
    if new.is_column or new.pinned or not (old.spots and new.reach):
        return new
    rect = new.spots[0].rect
    return replace(new, base=rect, pinned=True) if near(old.spots[0].rect, rect) else new
