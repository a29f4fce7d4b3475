"""Divides a line into aims, each a fact of the boards before and after it."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from freecell_engine.core.board import Board, Move
from freecell_engine.core.cards import Card
from freecell_engine.core.places import FOUNDATION, Place


class Purpose(Enum):
    """What some moves are for. `freecell_lens._words.moves` has a phrase for each."""

    REACH_CARD = auto()
    EMPTY_COLUMN = auto()
    MAKE_ROOM = auto()
    SEND_HOME = auto()


class Aim(NamedTuple):
    """Some moves that serve one purpose, and the moves `homeward` that follow them.

    `cells` is the most further cells that the moves hold at once. `card` is the one that they let
    go home, and `place` the column in which it was covered, or the one that they empty.
    """

    purpose: Purpose
    moves: tuple[Move, ...]
    homeward: tuple[Move, ...]
    cells: int = 0
    card: Card | None = None
    place: Place | None = None


def aims(board: Board, line: Sequence[Move]) -> Iterator[Aim]:
    """The aims of a line, in order. Between them they hold each of its moves once."""
    at = 0
    while at < len(line):
        start, began, cells, emptied = board, at, 0, None
        while at < len(line) and line[at].target != FOUNDATION and not emptied:
            source, board, at = line[at].source, board.play(line[at]), at + 1
            cells = max(cells, start.cells.count(None) - board.cells.count(None))
            if source.kind == "column" and start.pile(source) and not board.pile(source):
                emptied = source
        worked = at
        while at < len(line) and line[at].target == FOUNDATION:
            board, at = board.play(line[at]), at + 1
        aim = Aim(Purpose.MAKE_ROOM, tuple(line[began:worked]), tuple(line[worked:at]), cells)
        yield (
            aim._replace(purpose=Purpose.EMPTY_COLUMN, place=emptied)
            if emptied
            else _named(start, aim)
        )


def _named(start: Board, aim: Aim) -> Aim:
    if not aim.moves:
        return aim._replace(purpose=Purpose.SEND_HOME)
    if not aim.homeward:
        return aim
    (card,), source, _ = aim.homeward[0]
    if source.kind == "column" and card in start.pile(source)[:-1]:
        return aim._replace(purpose=Purpose.REACH_CARD, card=card, place=source)
    return aim._replace(card=card)
