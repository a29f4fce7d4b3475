"""Lines of play: whether one reaches its goal, and how it carries over to another board."""

from collections.abc import Iterable, Sequence

from freecell_engine.core.autoplay import autoplay
from freecell_engine.core.board import Board, Move
from freecell_engine.core.cards import rank_of, suit_of
from freecell_engine.core.places import FOUNDATION
from freecell_engine.core.portable_move import PortableMove
from freecell_engine.core.rules import Rules

Line = tuple[Move, ...]


def reaches_goal(board: Board, line: Sequence[Move], rules: Rules) -> bool:
    """Whether the line is legal, meets the goal, and leaves no card that the app would send."""
    for move in line:
        overtaken = move.target != FOUNDATION and autoplay(board, rules.autoplay)[1]
        if overtaken or not board.allows(move, rules):
            return False
        board = board.play(move)
    return rules.goal.is_met(board.foundations)


def portable_moves(board: Board, line: Iterable[Move]) -> list[PortableMove]:
    """A line, as moves that can be tried on other boards."""
    steps = []
    for move in line:
        steps.append(PortableMove.of(board, move))
        board = board.play(move)
    return steps


def follow(steps: Iterable[PortableMove], board: Board, rules: Rules) -> Line | None:
    """The line to the goal that these moves make on a board, with the app's own; None if none.

    Moves that are done already are passed over, as are cards that have gone home.
    """
    line: list[Move] = []

    def play(moves: Iterable[Move]) -> None:
        nonlocal board
        for move in moves:
            if not rules.goal.is_met(board.foundations):
                board = board.play(move)
                line.append(move)

    play(autoplay(board, rules.autoplay)[1])
    for step in steps:
        out = (c for c in step.cards if rank_of(c) > board.foundations[suit_of(c)])
        rest = step if step.is_take_back else step._replace(cards=tuple(out))
        if rules.goal.is_met(board.foundations) or not rest.cards or rest.is_done(board):
            continue
        move = rest.on(board)
        if move is None or not board.allows(move, rules):
            return None
        play([move])
        play(autoplay(board, rules.autoplay)[1])
    return tuple(line) if rules.goal.is_met(board.foundations) else None
