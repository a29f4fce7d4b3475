"""Reads the piles that changed: which cards stayed, and where the others went."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from engine.cards import Card, builds_on, card_of, rank_of, suit_of
from vision.reading import Rect
from vision.tracking.looks import HEAD, LEAST_HEAD, Likeness, Looks, Window
from vision.tracking.piles import FIRST_FOUNDATION, SLACK, Pile, Piles, Spot
from vision.tracking.view import View

# Correlations, chosen with benchmarks/tracking.py. A pointer on a card's index costs up to 0.3.
_STAYS = 0.62
_ARRIVES = 0.75
_FACE_AGREES = 0.6
_FACE_SUFFICES = 0.85

_WIDEST_STEP = 0.5
"""The most of a card's height that an app leaves in sight under the next card."""
_ESTIMATE_ERROR = 0.48, 0.35
"""How far an unpinned slot may be from its estimate, in card widths and heights."""
_SQUEEZE = 0.75
"""How much of a card is trusted to stay in sight while its column is squeezed."""


@dataclass(frozen=True)
class Search:
    """`lain_on` holds the pairs of a card and the one under it that this game has shown."""

    looks: Looks
    view: View
    lain_on: Collection[tuple[Card, Card]]

    def stayers(self, pile: Pile, changed: Sequence[bool]) -> Pile:
        """The pile with its own cards looked for again, where their pixels have changed."""
        spots, shares = list(pile.spots), pile.shares()
        for depth, spot in enumerate(spots):
            if changed[depth]:
                spots[depth] = self._in_place(spot, shares[depth])
        # A column that is squeezed or spread shifts every card to its end.
        firm = (depth + 1 for depth, spot in enumerate(spots) if _is_firm(spot, changed[depth]))
        for depth in range(max(firm, default=0), len(spots)):
            if depth and not spots[depth - 1].seen:
                break
            window, share = self._next_place(pile.holding(spots[:depth]), shares[depth] * _SQUEEZE)
            for card, rect, fit in self.looks.find([spots[depth].card], self.view, window, share):
                if fit.score >= max(_STAYS, spots[depth].score):
                    spots[depth] = Spot(card, rect, *fit)
        return pile.holding(spots)

    def arrivals(self, piles: Piles, touched: Collection[int]) -> Piles:
        """The piles with the cards that have come to the `touched` ones.

        Such a card also stays, unseen, in the pile that it left.
        """
        loose = loose_cards(piles)
        found = list(piles)
        for number in touched:
            pile = piles[number]
            if pile.is_column:
                found[number] = self._grow_column(pile, loose)
            else:
                cards = self._suited(pile, loose, number >= FIRST_FOUNDATION)
                found[number] = self._fill_slot(pile, cards, loose)
        return _once_each(found)

    def confirmed(self, pile: Pile) -> Pile:
        """The pile, less last cards that were only the pips of the card below them."""
        spots = list(pile.spots)
        for depth in reversed(range(pile.reach)):
            if spots[depth].seen and self._is_whole(spots[depth]):
                break
            spots[depth] = spots[depth].unseen()
        return pile.holding(spots)

    def _in_place(self, spot: Spot, share: float) -> Spot:
        score, exact = self.looks.likeness(spot.card, self.view, spot.rect, min(share, HEAD))
        # Some apps invert the colours of a selected card.
        score = abs(score)
        if score < _STAYS and share == 1 and self.looks.has_face(spot.card):
            face = abs(self.looks.likeness(spot.card, self.view, spot.rect, share).score)
            score = _STAYS if face >= _FACE_SUFFICES else 0.0
        return Spot(spot.card, spot.rect, score, exact) if score >= _STAYS else spot.unseen()

    def _is_whole(self, spot: Spot) -> bool:
        if spot.exact or not self.looks.has_face(spot.card):
            return True
        return abs(self.looks.likeness(spot.card, self.view, spot.rect, 1).score) >= _FACE_AGREES

    def _next_place(self, pile: Pile, share: float = HEAD) -> tuple[Window, float]:
        """Where the next card of a pile would lie, and how much of it is likely to show."""
        base = pile.base
        slack = max(round(SLACK * base.width), 2)
        if not pile.is_column and not pile.pinned:
            across, down = _ESTIMATE_ERROR
            return Window(base, round(across * base.width), round(down * base.height)), HEAD
        if not pile.spots:
            return Window(base, slack, slack), min(share, HEAD)
        middle = pile.spots[-1].rect.y + round((LEAST_HEAD + _WIDEST_STEP) / 2 * base.height)
        span = round((_WIDEST_STEP - LEAST_HEAD) / 2 * base.height)
        share = pile.shares()[-2] if len(pile.spots) > 1 else share
        return Window(base._replace(y=middle), slack, span), min(share, HEAD)

    def _grow_column(self, pile: Pile, loose: Mapping[Card, float]) -> Pile:
        reach = pile.reach
        # A last card that shows only roughly may be another card that has taken its place.
        depths = [reach - 1, reach] if reach and not pile.spots[reach - 1].exact else [reach]
        for depth in depths:
            grown, own = pile.holding(pile.spots[:depth]), pile.spots[depth : depth + 1]
            while spot := self._follower(grown, loose, own):
                grown, own = grown.holding([*grown.spots, spot]), ()
            if len(grown.spots) > depth and self._is_whole(grown.spots[-1]):
                # After an undo the cards that return may be followed by ones out of sight.
                return grown
        return pile

    def _follower(
        self, pile: Pile, loose: Mapping[Card, float], own: Sequence[Spot]
    ) -> Spot | None:
        held = [spot.card for spot in pile.spots]
        cards = [
            card
            for card in loose
            if card not in held
            and (not held or builds_on(card, held[-1]) or (card, held[-1]) in self.lain_on)
        ]
        window, share = self._next_place(pile, HEAD * _SQUEEZE)
        if not held and not cards:
            return None
        return self._newcomer(cards, window, share, loose, own, alone=False)

    def _suited(self, pile: Pile, loose: Mapping[Card, float], is_foundation: bool) -> list[Card]:
        """The loose cards that a slot could take."""
        if is_foundation and pile.pinned and pile.spots:
            return [card for card in loose if suit_of(card) == suit_of(pile.spots[0].card)]
        return list(loose)

    def _fill_slot(self, pile: Pile, cards: list[Card], loose: Mapping[Card, float]) -> Pile:
        if any(spot.exact for spot in pile.spots):
            return pile
        window, share = self._next_place(pile.holding(()))
        spot = self._newcomer(cards, window, share, loose, pile.spots, alone=True)
        return pile.holding([spot]) if spot and self._is_whole(spot) else pile

    def _newcomer(
        self,
        cards: Collection[Card],
        window: Window,
        share: float,
        loose: Mapping[Card, float],
        own: Sequence[Spot],
        alone: bool,
    ) -> Spot | None:
        """The one of `cards` that has come to a window, ousting the pile's `own` card there."""
        holders = {spot.card for spot in own}
        fits: list[tuple[Likeness, Card, Rect]] = [
            (fit, card, rect)
            for card, rect, fit in self.looks.find(set(cards) - holders, self.view, window, share)
            if fit.score >= _ARRIVES and (fit.exact or fit.score > loose[card])
        ]
        missing = {card for card, score in loose.items() if not score}
        for fit, card, rect in sorted(fits, reverse=True):
            spot = Spot(card, rect, *fit)
            whole = alone or (self.looks.has_face(card) and self._is_exposed(spot))
            verdicts = (
                (rival, self.looks.prefers(card, rival, self.view, rect, 1 if whole else share))
                for rival in (missing | holders) - {card}
            )
            # Of two cards that look alike, neither is chosen while both could be the one.
            if all(
                won or (won is None and rival not in {*cards, *holders}) for rival, won in verdicts
            ):
                return spot
        return None

    def _is_exposed(self, spot: Spot) -> bool:
        return self.looks.likeness(spot.card, self.view, spot.rect, 1).score >= _ARRIVES


def loose_cards(piles: Piles) -> dict[Card, float]:
    """The cards that may have left their places, and how well each still shows there."""
    loose = {}
    for number, pile in enumerate(piles):
        for spot in pile.spots[max(pile.reach - 1, 0) :]:
            if not spot.exact:
                loose[spot.card] = spot.score
                if number >= FIRST_FOUNDATION:
                    loose.update(dict.fromkeys(_below(spot.card), 0.0))
    return loose


def _below(card: Card) -> Iterator[Card]:
    return (card_of(rank, suit_of(card)) for rank in range(1, rank_of(card)))


def _is_firm(spot: Spot, changed: bool) -> bool:
    return spot.exact or (spot.seen and not changed)


def _once_each(piles: Piles) -> Piles:
    """A card that seems to show in several places shows in the best of them."""
    best: dict[Card, Spot] = {}
    spots = (spot for pile in piles for spot in pile.spots)
    for spot in sorted(spots, key=lambda spot: (spot.exact, spot.score)):
        best[spot.card] = spot
    return [
        replace(pile, spots=tuple(s if best[s.card] is s else s.unseen() for s in pile.spots))
        for pile in piles
    ]
