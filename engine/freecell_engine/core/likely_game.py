"""The likeliest rules of a table, by its shape and the runs that lie on it."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from freecell_engine.core.cards import DECK, Card
from freecell_engine.core.variant import EIGHT_OFF, SEAHAVEN, Build, GameChoice, Spaces, Variant

_CHANCES = {Build.COLOURS: 2 / 55, Build.SUIT: 1 / 55}
"""How often a dealt card happens to lie on one that it builds on."""
_MORE_BUILT = 0.8
"""Each further pair that play has built is this much as likely as the number before. Guess."""
_DEEP_PAIR = 7.0
"""The log odds that a pair below the dealt cards gives its way of building. Guess."""
_CLEAR = 8.0
"""The log odds from which the way of building is no longer assumed. Guess."""


class LikelyGame(NamedTuple):
    """A game, and the names of those of its rules that are only `assumed`."""

    variant: Variant
    assumed: frozenset[str]


def likely_game(
    columns: Sequence[Sequence[Card | None]], cells: int, choice: GameChoice = GameChoice()
) -> LikelyGame:
    """The game that these columns are likeliest to be of. None stands for an unclear card.

    Eight cells or ten columns are taken for Eight Off or Seahaven, unless every card was just dealt
    to the columns. No table shows what may fill an empty column.
    """
    shape = Variant(len(columns), cells)
    is_relative = any((shape.columns, cells) == (g.columns, g.cells) for g in (EIGHT_OFF, SEAHAVEN))
    lengths = list(map(len, columns))
    is_level = max(lengths) - min(lengths) <= 1 and lengths == sorted(lengths, reverse=True)
    is_fresh = is_level and sum(lengths) == len(DECK)
    odds = 0 if is_fresh else _evidence(columns, Build.SUIT) - _evidence(columns, Build.COLOURS)
    by_suit = odds > -_CLEAR if is_relative and not is_fresh else odds > _CLEAR
    build = choice.build or (Build.SUIT if by_suit else Build.COLOURS)
    spaces = Spaces.KINGS if is_relative and build is Build.SUIT else Spaces.ANY
    assumed = {"spaces"} if abs(odds) > _CLEAR else {"build", "spaces"}
    variant = Variant(shape.columns, cells, build, choice.spaces or spaces)
    return LikelyGame(variant, frozenset(assumed - choice.named.keys()))


def _evidence(columns: Sequence[Sequence[Card | None]], build: Build) -> float:
    """The log odds that the pairs of one kind were played, rather than dealt by chance."""
    variant, dealt = Variant(build=build), math.ceil(len(DECK) / len(columns))
    pairs = [
        (depth >= dealt, variant.can_stack(card, under))
        for column in columns
        for depth, (under, card) in enumerate(pairwise(column), 1)
        if under and card
    ]
    count, mean = sum(builds for _, builds in pairs), _CHANCES[build] * len(pairs) + 0.01
    by_chance = count * math.log(mean) - mean - math.lgamma(count + 1)
    by_play = count * math.log(_MORE_BUILT) + math.log(1 - _MORE_BUILT)
    return max(by_play - by_chance, 0) + _DEEP_PAIR * pairs.count((True, True))
