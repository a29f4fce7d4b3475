"""Keeps the hints of one game to one plan."""

import math
from collections.abc import Sequence

from freecell_engine.analysis.positions import Positions
from freecell_engine.coach import config
from freecell_engine.coach.plan import Plan
from freecell_engine.core.board import Board
from freecell_engine.core.compare import distance
from freecell_engine.core.rules import Rules
from freecell_engine.solver.solution import Limits, Solution, Verdict


class Planner:
    """Solves boards in play, keeping to the `followed` plan where it can. The coach owns it.

    The line for the board after a plan's first move is always shorter than that plan, so
    following the first move of each answer wins and never repeats a position.
    """

    def __init__(self, rules: Rules) -> None:
        self.positions = Positions(rules, config.SEARCH.most_positions)
        self.followed: Plan | None = None
        self._free_from = math.inf

    def use_rules(self, rules: Rules) -> None:
        """Search under other rules from now on. The plan is kept as far as they allow it."""
        if rules != self.positions.rules:
            self.positions = Positions(rules, config.SEARCH.most_positions)

    def commit(self, plan: Plan, moves: int) -> None:
        """Follow a plan, and its first `moves` even if a shorter win is known.

        Steps round a move that the app refuses are a detour, and the short way leads back to it.
        """
        self.followed, self._free_from = plan, len(plan.line) - moves

    def answer(self, board: Board, limits: Limits) -> Solution:
        """The answer for a board in play. It searches only for one that no earlier plan reaches."""
        positions = self.positions
        is_standing = self.followed is not None and self.followed.board == board
        carried = self.followed and self.followed.carried_to(board, positions.rules)
        if carried and not is_standing and self._free_from < math.inf:
            # The app may have taken the whole run after all, and its steps would then go round.
            carried = carried.without_loops(positions.rules)
        # A hint that stands must not change, though a shorter win has since been found.
        if (
            carried
            and (is_standing or len(carried.line) > self._free_from)
            and self._is_on_plan(carried)
        ):
            return Solution(Verdict.WINNABLE, carried.line)
        self._free_from = math.inf
        length = positions.length(board)
        if length is None and not (carried and self._is_on_plan(carried)):
            # A plan that survives a move of the player's own may no longer be a short one.
            return positions.solve(board, limits, carried.line if carried else ())
        if not carried or (length is not None and length < len(carried.line)):
            return positions.known(board)
        if length != len(carried.line):
            positions.add_line(*carried)
        return Solution(Verdict.WINNABLE, carried.line)

    def nearest_first(self, boards: Sequence[Board]) -> list[Board]:
        """The boards, beginning with the likeliest to carry on the plan being followed."""
        plan = self.followed
        return sorted(boards, key=lambda board: distance(plan.board, board) if plan else 0)

    def _is_on_plan(self, carried: Plan) -> bool:
        plan = self.followed
        return bool(plan and (carried.board == plan.board or len(carried.line) < len(plan.line)))
