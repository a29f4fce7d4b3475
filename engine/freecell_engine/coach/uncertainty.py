"""Finds a move that wins in every board that a doubtful reading allows."""

from collections.abc import Sequence

from freecell_engine.coach import config
from freecell_engine.coach.plan import Plan, shows_the_cells
from freecell_engine.coach.planner import Planner
from freecell_engine.core.board import Board, Move
from freecell_engine.core.places import FOUNDATION
from freecell_engine.core.replay import Line
from freecell_engine.solver.solution import Limits, Verdict


def common_plan(
    boards: Sequence[Board], planner: Planner, limits: Limits, seeks_cells: bool = False
) -> Plan | None:
    """A plan for one of the boards, whose first move keeps the win in all of them.

    Best is a plan that is safe all the way to a card that settles some of the doubt. Failing
    that, a move must be one that cannot be taken back, or play could shuffle harmless cards
    for ever. If it `seeks_cells`, the move must instead show which places those are.
    """
    rules = planner.positions.rules

    def is_safe(line: Line) -> bool:
        if seeks_cells and not all(shows_the_cells(twin_move(each, line[0])) for each in boards):
            return False
        ends = boards
        for move in line:
            if move.source == FOUNDATION:
                return False
            if not all(end.allows(twin_move(end, move), rules) for end in ends):
                return False
            ends = [end.play(twin_move(end, move)) for end in ends]
            if len({end.pile(move.source)[-1:] for end in ends}) > 1:
                break
        return all(planner.positions.decide(end, limits) is Verdict.WINNABLE for end in ends)

    plans = []
    for guess in planner.nearest_first(boards)[: config.SEARCH.most_guesses]:
        answer = planner.answer(guess, limits)
        if answer.verdict is not Verdict.WINNABLE:
            return None
        plans.append(Plan(guess, answer.moves))
        if is_safe(answer.moves):
            return plans[-1]
    board, line = plans[-1]
    for move in (line[0], *board.distinct_moves(rules)):
        if (seeks_cells or _is_progress(board, move)) and is_safe((move,)):
            rest = planner.answer(board.play(move), limits)
            if rest.verdict is Verdict.WINNABLE:
                return Plan(board, (move, *rest.moves))
    return None


def twin_move(board: Board, move: Move) -> Move:
    """The same drag on a board whose cards may have other names. It need not be legal."""
    if move.source == FOUNDATION:
        return move
    return move._replace(cards=board.pile(move.source)[-len(move.cards) :])


def _is_progress(board: Board, move: Move) -> bool:
    left = () if move.source == FOUNDATION else board.pile(move.source)[: -len(move.cards)]
    return move.target == FOUNDATION or (
        bool(left) and not board.variant.can_stack(move.cards[0], left[-1])
    )
