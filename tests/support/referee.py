"""The rules written a second time, plainly, with no code from the product.

Boards come as board text and moves as JSON, so any test can check any command's output.
"""

import math
import re
from functools import cache
from typing import NamedTuple

ORDER = "0A23456789TJQK"
DECK = frozenset(rank + suit for rank in ORDER[1:] for suit in "CDHS")
LONGEST_RUN = {
    "none": lambda cells, columns: 52,
    "doubling": lambda cells, columns: (cells + 1) * 2**columns,
    "linear": lambda cells, columns: (cells + 1) * (columns + 1),
    "cells": lambda cells, columns: cells + 1,
    "single": lambda cells, columns: 1,
}


class Table(NamedTuple):
    """So many `columns` and then the cells, each a tuple of cards. Every other card is home."""

    piles: tuple
    columns: int = 8
    by_suit: bool = False
    kings_only: bool = False

    @classmethod
    def from_text(cls, text):
        cells = re.search("Freecells:(.*)", text)[1].split()
        columns = [tuple(line.split()) for line in re.findall("^:(.*)", text, re.MULTILINE)]
        piles = (*columns, *(() if card == "-" else (card,) for card in cells))
        return cls(piles, len(columns), "build=suit" in text, "spaces=kings" in text)

    @property
    def shape(self):
        return tuple(sorted(self.piles[: self.columns])), tuple(sorted(self.piles[self.columns :]))

    @property
    def cards(self):
        return {card for pile in self.piles for card in pile}

    def number(self, name):
        """The pile that a place's name stands for; None for the foundation."""
        kind, _, number = name.partition(" ")
        return int(number) - 1 + self.columns * (kind == "cell") if number else None

    def homeward(self):
        """The piles whose top card is the lowest of its suit on the table."""
        cards, tops = self.cards, ((at, pile[-1]) for at, pile in enumerate(self.piles) if pile)
        return [at for at, top in tops if ORDER[ORDER.index(top[0]) - 1] + top[1] not in cards]

    def moves(self, run_limit="doubling", autoplay="none", take_back=False):
        """Each legal (source, cards, target); None is the foundation."""
        found = [(at, self.piles[at][-1:], None) for at in self.homeward()]
        if found and autoplay == "all":
            return found
        cells, columns = self.piles[self.columns :].count(()), self.piles[: self.columns].count(())
        for source, cards in self._runs(take_back):
            for target, onto in enumerate(self.piles):
                spare = 0 if self.kings_only else columns - (not onto)
                if target >= self.columns:
                    legal = len(cards) == 1 and not onto
                elif onto:
                    legal = fits(cards[0], onto[-1], self.by_suit)
                else:
                    legal = cards[0][0] == "K" or not self.kings_only
                if (
                    legal
                    and target != source
                    and (not cards[1:] or len(cards) <= LONGEST_RUN[run_limit](cells, spare))
                ):
                    found.append((source, cards, target))
        return found

    def after(self, source, cards, target):
        piles = list(self.piles)
        if target is not None:
            piles[target] += cards
        if source is not None:
            piles[source] = piles[source][: -len(cards)]
        return self._replace(piles=tuple(piles))

    def _runs(self, take_back):
        for source, pile in enumerate(self.piles):
            for count in range(1, len(pile) + 1):
                if count > 1 and not fits(pile[1 - count], pile[-count], self.by_suit):
                    break
                yield source, pile[-count:]
        home = DECK - self.cards if take_back else ()
        for card in home:
            if card[0] == "K" or ORDER[ORDER.index(card[0]) + 1] + card[1] not in home:
                yield None, (card,)


@cache
def fits(card, under, by_suit=False):
    follows = ORDER.index(card[0]) + 1 == ORDER.index(under[0])
    return follows and (card[1] == under[1] if by_suit else (card[1] in "CS") != (under[1] in "CS"))


def wins(board_text, moves, run_limit="doubling", autoplay="none", take_back=False, goals=(DECK,)):
    """Whether the moves are legal and send home every card of one of the `goals`."""
    table = Table.from_text(board_text)
    for move in moves:
        step = table.number(move["from"]), tuple(move["cards"]), table.number(move["to"])
        if step not in table.moves(run_limit, autoplay, take_back):
            return False
        table = table.after(*step)
    return any(table.cards.isdisjoint(goal) for goal in goals)


def explore(
    board_text,
    run_limit="doubling",
    autoplay="none",
    most_moves=None,
    take_back=False,
    goals=(DECK,),
    most_positions=math.inf,
):
    """The length of the shortest win or None, and the number of positions seen.

    It tries everything, except lines that must take more than `most_moves`. Raises
    OverflowError on passing `most_positions`.
    """

    def short(table):
        return min(len(table.cards & goal) for goal in goals)

    start = Table.from_text(board_text)
    seen, layer, length = {start.shape}, [start], 0
    while layer:
        if any(short(table) == 0 for table in layer):
            return length, len(seen)
        length += 1
        earlier, layer = layer, []
        for table in earlier:
            if len(seen) > most_positions:
                raise OverflowError
            for step in table.moves(run_limit, autoplay, take_back):
                child = table.after(*step)
                if child.shape not in seen and (
                    most_moves is None or length + short(child) <= most_moves
                ):
                    seen.add(child.shape)
                    layer.append(child)
    return None, len(seen)
