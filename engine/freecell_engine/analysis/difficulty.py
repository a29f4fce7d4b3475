"""How hard a board is: the fewest cells with which it can be won."""

from dataclasses import replace
from typing import NamedTuple

from freecell_engine.core.board import Board
from freecell_engine.core.rules import Rules
from freecell_engine.solver.driver import solve
from freecell_engine.solver.solution import Limits, Verdict


class Difficulty(NamedTuple):
    """So many `cells` win. It `is_proved` if one fewer loses, or would not hold their cards."""

    cells: int
    is_proved: bool


def difficulty(board: Board, rules: Rules, limits: Limits) -> Difficulty:
    """The difficulty of a board that can be won. The limits are those of each verdict."""
    held = tuple(filter(None, board.cells))
    for cells in reversed(range(len(held), board.variant.cells)):
        variant = replace(board.variant, cells=cells)
        tighter = replace(board, cells=(*held, *[None] * (cells - len(held))), variant=variant)
        verdict = solve(tighter, rules, replace(limits, first=True)).verdict
        if verdict is not Verdict.WINNABLE:
            return Difficulty(cells + 1, verdict is Verdict.LOST)
    return Difficulty(len(held), True)
