"""Boards for the engine's tests."""

from freecell_engine.core.board import Board, Move
from freecell_engine.core.cards import (
    card_of,
)
from freecell_engine.core.places import FOUNDATION
from freecell_engine.core.variant import FREECELL, Variant
from freecell_engine.text.notation import format_board, move_to_json
from freecell_engine.text.parser.board_text import parse_board
from tests.support import referee

COLUMNS, CELLS = FREECELL.column_places, FREECELL.cell_places


def random_board(noise, size, held=None, columns=8, variant=FREECELL):
    """`size` cards in `held` cells and the first `columns` columns; the others are home."""
    foundations = [13] * 4
    cards = []
    while len(cards) < size:
        suit = noise.choice([suit for suit in range(4) if foundations[suit]])
        cards.append(card_of(foundations[suit], suit))
        foundations[suit] -= 1
    noise.shuffle(cards)
    held = min(size, noise.randint(0, variant.cells) if held is None else held)
    cells = cards[:held] + [None] * (variant.cells - held)
    noise.shuffle(cells)
    piles = [
        tuple(cards[held + at :: columns]) if at < columns else () for at in range(variant.columns)
    ]
    return Board(tuple(piles), tuple(cells), tuple(foundations), variant)


def board_of(home, cells, *columns):
    lines = [f"Foundations: {home}", f"Freecells: {cells}", *(f": {cards}" for cards in columns)]
    return parse_board("\n".join(lines + [":"] * (8 - len(columns))))


def wins(board, moves, run_limit="doubling", autoplay="none"):
    return referee.wins(format_board(board), map(move_to_json, moves), run_limit, autoplay)


_PLACES = {str(place): place for place in (*Variant(10, 8).places, FOUNDATION)}


def move_from_json(record):
    return Move(tuple(record["cards"]), _PLACES[record["from"]], _PLACES[record["to"]])
