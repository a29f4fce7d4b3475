"""A move without its column and cell numbers, so that it can be tried on other boards."""

from typing import NamedTuple

from freecell_engine.core.board import Board, Move
from freecell_engine.core.cards import Card
from freecell_engine.core.places import FOUNDATION, Place


class PortableMove(NamedTuple):
    """A move that names its target by what lies there, not by its number.

    `cards` go to a place of this `kind`, `onto` a card or, if that is empty, onto nothing.
    """

    cards: tuple[Card, ...]
    kind: str
    onto: tuple[Card, ...]
    is_take_back: bool = False

    @classmethod
    def of(cls, board: Board, move: Move) -> "PortableMove":
        """The portable form of a move on `board`."""
        onto = board.pile(move.target)[-1:] if move.target != FOUNDATION else ()
        return cls(move.cards, move.target.kind, onto, move.source == FOUNDATION)

    def on(self, board: Board) -> Move | None:
        """The same move on `board`, if the cards are free and their place is. Not checked."""
        source = _ending_in(self.cards[-1:], board.variant.places, board)
        source = FOUNDATION if self.is_take_back else source
        is_home = self.kind == FOUNDATION.kind
        target = FOUNDATION if is_home else _ending_in(self.onto, self._targets(board), board)
        return Move(self.cards, source, target) if source and target else None

    def is_done(self, board: Board) -> bool:
        """Whether the cards already lie in such a column or cell."""
        wanted = (*self.onto, self.cards[0])
        for place in self._targets(board):
            if wanted[-1] in (pile := board.pile(place)):
                return pile[: pile.index(wanted[-1]) + 1][-2:] == wanted
        return False

    def _targets(self, board: Board) -> tuple[Place, ...]:
        if self.kind == "column":
            return board.variant.column_places
        return board.variant.cell_places if self.kind == "cell" else ()


def _ending_in(end: tuple[Card, ...], places: tuple[Place, ...], board: Board) -> Place | None:
    for place in places:
        if board.pile(place)[-1:] == end:
            return place
    return None
