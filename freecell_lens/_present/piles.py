"""A board in the form that the viewer draws."""

from freecell_engine.core.board import Board
from freecell_engine.core.cards import cards_home, suit_of


def piles(board: Board) -> dict[str, list[str]]:
    """The cards of each place, by its name."""
    home = sorted(cards_home(board.foundations), key=suit_of)
    return {str(place): list(board.pile(place)) for place in board.variant.places} | {
        "foundation": home
    }
