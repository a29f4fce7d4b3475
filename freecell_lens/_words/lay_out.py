"""Sentences about laying out a deal with real cards."""

from collections.abc import Sequence

from freecell_engine.core.board import Board
from freecell_engine.core.cards import Card, card_of
from freecell_engine.core.places import Place
from freecell_engine.text.notation import card_symbol
from freecell_lens._words.phrases import counted

_MOST_NAMED = 8


def how(number: int, board: Board) -> list[str]:
    """The steps of laying out a deal."""
    homes = (card_of(rank, suit) for suit, rank in enumerate(board.foundations) if rank)
    above = {"cells": filter(None, board.cells), "foundations, on their lower cards": homes}
    listed = {name: " ".join(map(card_symbol, cards)) for name, cards in above.items()}
    return [
        f"Deal {number}: sort the deck by suit, then lay each row from left to right.",
        "Let each row cover the one before, with every rank and its suit still in sight.",
        "Leave room above the columns for the cells and the foundations.",
        *(f"Put these in the {name}: {cards}." for name, cards in listed.items() if cards),
    ]


def checked(
    number: int, mislaid: Sequence[tuple[Place, int, Card | None, Card | None]]
) -> list[str]:
    """What a photo shows of the layout."""
    if not mislaid:
        return [f"The cards lie as deal {number} has them."]
    lines = [
        f"{str(place).capitalize()}, card {depth + 1}: {_name(seen)} should be {_name(wanted)}."
        for place, depth, seen, wanted in mislaid[:_MOST_NAMED]
    ]
    more = ["Check the number, and lay the rows again."] * (len(mislaid) > _MOST_NAMED)
    return [
        f"The cards differ from deal {number} in {counted(len(mislaid), 'place')}.",
        *lines,
        *more,
    ]


def _name(card: Card | None) -> str:
    return card_symbol(card) if card else "nothing"


def not_checked(cause: str) -> str:
    """The answer for a photo that was not read for sure."""
    return f"The layout could not be checked: {cause}."
