"""Puts a line in the order in which a person would play it."""

from freecell_engine.core.board import Board, Move
from freecell_engine.core.places import FOUNDATION
from freecell_engine.core.portable_move import PortableMove
from freecell_engine.core.replay import Line, follow, reaches_goal
from freecell_engine.core.rules import Rules


def tidied(board: Board, line: Line, rules: Rules) -> Line:
    """The line with each single card moved only when it is in the way, and no longer than before.

    So fewer cells are in use, the moves of one aim stand together, and a card that was parked only
    to be fetched again goes straight to its place.
    """
    steps, position = [], board
    for move in line:
        after = position.play(move)
        # An emptied column lets longer runs move, so such a move cannot wait.
        can_wait = (
            len(move.cards) == 1 and move.source.kind == "column" and bool(after.pile(move.source))
        )
        steps.append(
            (move, PortableMove.of(position, move), can_wait and move.target != FOUNDATION)
        )
        position = after
    for start in reversed(range(len(steps) - 1)):
        at, (move, _, can_wait) = start, steps[start]
        while can_wait and at + 1 < len(steps) and not _depends(steps[at + 1][0], move):
            steps[at], steps[at + 1] = steps[at + 1], steps[at]
            at += 1
        if can_wait and at + 1 < len(steps) and steps[at + 1][0].cards == move.cards:
            later, step, later_waits = steps.pop(at + 1)
            steps[at] = later._replace(source=move.source), step, later_waits
    tidy = follow([step for _, step, _ in steps], board, rules)
    tidy = tidy and _runs_first(board, tidy, rules)
    is_good = tidy is not None and len(tidy) <= len(line) and reaches_goal(board, tidy, rules)
    return tidy if tidy and is_good else line


def _runs_first(board: Board, line: Line, rules: Rules) -> Line:
    """The line with no card put on a run just before that run moves, where it can follow instead.

    If the app refuses the run, its first single step would take that card straight back.
    """
    moves = list(line)
    for at in range(len(moves) - 1):
        added, run = moves[at : at + 2]
        if run.cards[1:] and run.cards[-1:] == added.cards and added.source != run.target:
            shorter = run._replace(cards=run.cards[:-1])
            if board.allows(shorter, rules):
                moves[at : at + 2] = shorter, added._replace(target=run.target)
        board = board.play(moves[at])
    return tuple(moves)


def _depends(later: Move, move: Move) -> bool:
    """Whether a later move takes the card of an earlier one, or uses one of its columns."""
    columns = [place for place in (move.source, move.target) if place.kind == "column"]
    return move.cards[0] in later.cards or later.source in columns or later.target in columns
