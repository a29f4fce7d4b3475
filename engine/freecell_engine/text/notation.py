"""Boards and moves as text: board text, standard notation and JSON."""

from enum import StrEnum
from functools import cache
from typing import Any

from freecell_engine.core.board import Board, Move
from freecell_engine.core.cards import RANK_NAMES, RANKS, SUIT_NAMES, SUITS, Card, rank_of, suit_of
from freecell_engine.core.places import FOUNDATION, Place
from freecell_engine.core.variant import FREECELL, Variant

GUESS_MARK = "# Not sure of this board"
"""The part of the format that follows a best guess. fc-solve ignores what follows a board."""


class Orientation(StrEnum):
    """What a line of cards stands for."""

    COLUMNS = "columns"
    ROWS = "rows"


_SUIT_SYMBOLS = "♣♦♥♠"
CELL_LETTERS = "abcdefgk"
"""As fc-solve names them: h is home, and i and j are passed over."""
_place_name = cache(Place.__str__)


def format_board(board: Board, names_game: bool = True) -> str:
    """The board text that fc-solve reads, with a line break at its end.

    For any game but FreeCell, a comment follows that names its rules, if it `names_game`.
    """
    home = (f"{suit}-{('0' + RANKS)[board.foundations[SUITS.index(suit)]]}" for suit in "HCDS")
    lines = [
        ("Foundations:", *home),
        ("Freecells:", *(card or "-" for card in board.cells)),
        *((":", *column) for column in board.columns),
    ]
    if names_game and board.variant != FREECELL:
        rules = (f"{rule}={value}" for rule, value in variant_to_json(board.variant).items())
        lines.append(("# Game:", *rules))
    return "".join(" ".join(words) + "\n" for words in lines)


def card_name(card: Card) -> str:
    """A card in words, such as "ten of hearts"."""
    return f"{RANK_NAMES[rank_of(card) - 1]} of {SUIT_NAMES[suit_of(card)]}"


def card_symbol(card: Card) -> str:
    """A card with its suit symbol, such as "10♥"."""
    return card[0].replace("T", "10") + _SUIT_SYMBOLS[suit_of(card)]


def standard_notation(board: Board, move: Move) -> str:
    """A move on `board` as its source and target: columns by number, cells from a, home h.

    Only a run to an empty column leaves its length open, so it gets fc-solve's "v" and count. A
    card that leaves its foundation is followed by its suit, as in "h3=S".
    """
    text = _letter(move.source) + _letter(move.target)
    if move.source == FOUNDATION:
        return f"{text}={move.cards[0][1]}"
    if len(move.cards) > 1 and not board.pile(move.target):
        return f"{text}v{len(move.cards):x}"
    return text


def _letter(place: Place) -> str:
    if place.kind == "cell":
        return CELL_LETTERS[place.number]
    return "h" if place == FOUNDATION else str(place.number + 1)


def variant_to_json(variant: Variant) -> dict[str, Any]:
    """A game's shape as it stands in every command's JSON."""
    rules = {"build": variant.build.value, "spaces": variant.spaces.value}
    return {"cells": variant.cells, "columns": variant.columns, **rules}


def move_to_json(move: Move) -> dict[str, Any]:
    """A move as it stands in saved games and in every command's JSON."""
    cards, source, target = move
    return {"cards": list(cards), "from": _place_name(source), "to": _place_name(target)}
