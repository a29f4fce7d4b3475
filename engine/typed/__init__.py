"""Boards as people type them."""

from engine.board import Board
from engine.cards import DECK, RANKS, SUITS, card_of
from engine.errors import BadInputError


def parse_board(text: str) -> Board:
    """Raises BadInputError."""
    try:
        home, cells, *columns = (line.split(":")[1].split() for line in text.strip().splitlines())
        ranks = {word[0]: ("0" + RANKS).index(word[2]) for word in home}
        foundations = tuple(ranks[suit] for suit in SUITS)
    except (ValueError, IndexError, KeyError):
        raise BadInputError("this is not board text") from None
    held = tuple(None if word == "-" else word for word in cells)
    cards = [card_of(r + 1, suit) for suit, top in enumerate(foundations) for r in range(top)]
    cards += [card for pile in (held, *columns) for card in pile if card]
    if sorted(cards) != sorted(DECK) or len(columns) != 8:
        raise BadInputError("a board has eight columns and each card once")
    return Board(tuple(map(tuple, columns)), held, foundations)
