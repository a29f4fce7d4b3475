"""Learns how a game builds, and what fills its empty columns, from the cards that were laid."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import pairwise

from freecell_engine.core.board import Board
from freecell_engine.core.cards import KING, Card, rank_of
from freecell_engine.core.variant import FREECELL, Build, Spaces, Variant

_VARIANTS = {build: replace(FREECELL, build=build) for build in Build}


@dataclass(frozen=True)
class ShownRules:
    """A game as far as it is known, with the names of the rules that are still `assumed`.

    A card that lies against an assumed rule may only be held there. So it changes the rule of its
    own board, and the game's once it has stayed through another move: until then it is `on_trial`.
    """

    variant: Variant
    assumed: frozenset[str]
    on_trial: frozenset[tuple[Card | None, Card]] = frozenset()

    def may_stack(self, card: Card, under: Card) -> bool:
        """Whether the app might let a card lie on another."""
        variants = _VARIANTS.values() if "build" in self.assumed else (self.variant,)
        return any(variant.can_stack(card, under) for variant in variants)

    def after(
        self, board: Board, dealt: Collection[tuple[Card, ...]]
    ) -> tuple["ShownRules", Board]:
        """The rules once a new board is seen, and that board in its likeliest game.

        `dealt` holds the starts of columns that no move need have made.
        """
        laid = {
            pair
            for column in board.columns
            for depth, pair in enumerate(pairwise((None, *column)), 1)
            if column[:depth] not in dealt and pair[1]
        }
        known, assumed, likeliest = self.variant, set(self.assumed), self.variant
        for under, card in laid:
            if card and under and "build" in self.assumed:
                builds = (b for b, variant in _VARIANTS.items() if variant.can_stack(card, under))
                rule, shown = "build", replace(likeliest, build=next(builds, likeliest.build))
            elif card and not under and "spaces" in self.assumed and rank_of(card) < KING:
                rule, shown = "spaces", replace(likeliest, spaces=Spaces.ANY)
            else:
                continue
            if rule in assumed:
                likeliest = shown
                if (under, card) in self.on_trial:
                    known = replace(known, **{rule: getattr(shown, rule)})
                    assumed.remove(rule)
        trials = frozenset((under, card) for under, card in laid if card and assumed)
        return ShownRules(known, frozenset(assumed), trials), board.as_game(likeliest)
