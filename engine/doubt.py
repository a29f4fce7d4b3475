"""Finds a move that wins in every board that a doubtful reading allows."""

from collections.abc import Sequence

from engine.board import FOUNDATION, Board, Move
from engine.cards import builds_on
from engine.plan import Line, Plan
from engine.planner import Planner
from engine.solution import Limits, Verdict


def common_plan(plans: Sequence[Plan], planner: Planner, limits: Limits) -> Plan | None:
    """A plan for one of the boards, whose first move keeps the win in all of them.

    `plans` has one for each board. Best is a plan that is safe all the way to the card that
    settles the doubt. Failing that, a move must be one that cannot be taken back, or play
    could shuffle harmless cards for ever.
    """
    boards = [plan.board for plan in plans]
    run_limit = planner.rules.run_limit

    def is_safe(line: Line) -> bool:
        ends = boards
        for move in line:
            if not all(end.allows(twin_move(end, move), run_limit) for end in ends):
                return False
            ends = [end.play(twin_move(end, move)) for end in ends]
            if len({end.pile(move.source)[-1:] for end in ends}) > 1:
                break
        return all(planner.verdict(end, limits) is Verdict.WINNABLE for end in ends)

    for plan in sorted(plans, key=lambda plan: len(plan.line)):
        if is_safe(plan.line):
            return plan
    board = boards[0]
    for move in (plans[0].line[0], *board.distinct_moves(run_limit)):
        if _is_progress(board, move) and is_safe((move,)):
            rest = planner.answer(board.play(move), limits)
            if rest.verdict is Verdict.WINNABLE:
                return Plan(board, (move, *rest.moves))
    return None


def twin_move(board: Board, move: Move) -> Move:
    """The same drag on a board whose cards may have other names. It need not be legal."""
    return move._replace(cards=board.pile(move.source)[-len(move.cards) :])


def _is_progress(board: Board, move: Move) -> bool:
    left = board.pile(move.source)[: -len(move.cards)]
    return move.target == FOUNDATION or (bool(left) and not builds_on(move.cards[0], left[-1]))
