"""The cards that an app sends home by itself."""

from itertools import chain

from freecell_engine.core.board import Board, Move
from freecell_engine.core.cards import KING, SUITS, Card, is_red, rank_of
from freecell_engine.core.places import FOUNDATION
from freecell_engine.core.rules import Autoplay
from freecell_engine.core.variant import Build


def is_safe(board: Board, card: Card) -> bool:
    """Whether sending `card` home can neither lose the game nor lengthen the win.

    A card is of use on the table only to hold others. It is safe when the two cards that it
    could hold are home, or can go there as soon as they are free, as can any that they hold.
    Where columns are built by suit, the one card that it could hold is home already.
    """
    if board.variant.build is Build.SUIT:
        return True
    home = dict(zip(SUITS, board.foundations, strict=True))
    own, other = ("DH", "CS") if is_red(card) else ("CS", "DH")
    lowest_own, lowest_other = (min(home[suit] for suit in suits) for suits in (own, other))
    return rank_of(card) <= max(lowest_other + 1, min(lowest_other + 2, lowest_own + 3))


def home_moves(board: Board) -> list[Move]:
    """Every move to a foundation that is legal now, lowest rank first."""
    tops = ((board.pile(place)[-1:], place) for place in board.variant.places)
    moves = (Move(cards, place, FOUNDATION) for cards, place in tops if cards)
    return sorted(filter(board.allows, moves), key=lambda move: rank_of(move.cards[0]))


def autoplay(board: Board, rule: Autoplay) -> tuple[Board, list[Move]]:
    """The board once the app has sent home all that it will, and the moves that it made."""
    played: list[Move] = []
    while rule is not Autoplay.NONE:
        due = [m for m in home_moves(board) if rule is Autoplay.ALL or is_safe(board, m.cards[0])]
        if not due:
            break
        board = board.play(due[0])
        played.append(due[0])
    return board, played


def is_nearly_won(board: Board) -> bool:
    """Whether every card can go home after at most one other move."""
    boards = chain([board], map(board.play, board.legal_moves()))
    return any(autoplay(each, Autoplay.ALL)[0].is_won for each in boards)


def won_board(board: Board) -> Board:
    """The board of the same game with every card home."""
    columns, cells = ((),) * len(board.columns), (None,) * len(board.cells)
    return Board(columns, cells, (KING,) * len(SUITS), board.variant)


def lead(board: Board, card: Card) -> int:
    """How many ranks a card is above the lower foundation of the suits that build on it."""
    if board.variant.build is Build.SUIT:
        return 1
    other = "CS" if is_red(card) else "DH"
    return rank_of(card) - min(board.foundations[SUITS.index(suit)] for suit in other)
