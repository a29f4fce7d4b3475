"""A solution as the API's value. It stands apart since commands never need those types."""

from dataclasses import replace

from freecell_engine.core.board import Move
from freecell_engine.solver.solution import Solution
from freecell_engine.text.notation import format_board, variant_to_json
from freecell_lens import _results
from freecell_lens._usecases.solve import BoardAnswer


def answer_to_result(answer: BoardAnswer) -> _results.Solution:
    """What the API's `solve` returns."""
    return replace(
        to_result(answer.solution),
        board=format_board(answer.board),
        game=variant_to_json(answer.board.variant),
        deal=answer.deal,
        notices=tuple(answer.notices),
    )


def to_result(solution: Solution) -> _results.Solution:
    """A solution as the API gives it."""
    return _results.Solution(
        verdict=solution.verdict.value,
        moves=tuple(map(move_to_result, solution.moves)),
        optimal=solution.optimal,
        lower_bound=solution.lower_bound,
    )


def move_to_result(move: Move) -> _results.Move:
    """A move as the API gives it."""
    return _results.Move(cards=move.cards, source=str(move.source), target=str(move.target))
