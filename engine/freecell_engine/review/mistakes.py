"""The kinds of mistake that players make, each a fact of the move and its board."""

from enum import StrEnum

from freecell_engine.core.board import Board, Move
from freecell_engine.core.cards import rank_of, suit_of
from freecell_engine.core.places import FOUNDATION


class MistakeKind(StrEnum):
    """What a mistaken move did. `freecell_lens._words.library` has words for each."""

    HOME_TOO_SOON = "home-too-soon"
    LAST_CELL = "last-cell"
    CELL = "cell"
    SPACE = "space"
    COVERS_NEEDED_CARD = "covers-needed-card"
    OTHER_BUILD = "other-build"


def mistake_kind(board: Board, move: Move) -> MistakeKind:
    """The kind of a move that was a mistake."""
    if move.target == FOUNDATION:
        return MistakeKind.HOME_TOO_SOON
    if move.target.kind == "cell":
        return MistakeKind.LAST_CELL if board.cells.count(None) == 1 else MistakeKind.CELL
    if not (pile := board.pile(move.target)):
        return MistakeKind.SPACE
    is_needed = any(rank_of(card) == board.foundations[suit_of(card)] + 1 for card in pile)
    return MistakeKind.COVERS_NEEDED_CARD if is_needed else MistakeKind.OTHER_BUILD
