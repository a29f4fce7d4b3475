"""What one search has found so far, and the running of its passes."""

import threading
from collections.abc import Callable, Iterator
from functools import lru_cache

from freecell_engine.core.board import Board
from freecell_engine.core.goal import Ranks, cards_short
from freecell_engine.core.replay import Line, follow, portable_moves
from freecell_engine.core.rules import Autoplay, Rules
from freecell_engine.core.variant import Variant
from freecell_engine.solver.backend import SearchPass, Workspace, encode
from freecell_engine.solver.budget import Budget
from freecell_engine.solver.kernels.memory_layout import LONGEST_LINE, RUNNING, WON
from freecell_engine.solver.solution import Solution, Verdict
from freecell_engine.solver.strategy import Task


class Progress:
    """The best answer so far. Owned by one call of `solve`, whose threads change it under a lock.

    `tasks` has one for each target of the goal, the nearest first. It `is_exhausted` once no pass
    can find a shorter line, though the bound falls short of the best.
    """

    def __init__(
        self,
        board: Board,
        rules: Rules,
        budget: Budget,
        on_better: Callable[[Solution], None] | None,
    ) -> None:
        self.board, self.rules, self.budget = board, rules, budget
        self._encoded = encode(board)
        self.lower_bound, self.tasks = tasks_of(board.variant, rules, board.foundations)
        self.line: Line | None = None
        self.is_lost = self.is_exhausted = self.rests_on_no_take_back = False
        self._on_better = on_better
        self._lock = threading.Lock()

    @property
    def best(self) -> Solution:
        work = self.budget.work
        if self.line is not None:
            return Solution(Verdict.WINNABLE, self.line, self.lower_bound, work)
        verdict = Verdict.LOST if self.is_lost else Verdict.UNKNOWN
        return Solution(verdict, (), self.lower_bound, work, self.rests_on_no_take_back)

    @property
    def is_settled(self) -> bool:
        """Whether the answer is all that was asked for, or cannot be bettered."""
        limits = self.budget.limits
        most = LONGEST_LINE if limits.within is None else limits.within
        if self.is_lost or self.is_exhausted or self.lower_bound > most:
            return True
        return self.line is not None and len(self.line) <= (
            most if limits.first else self.lower_bound
        )

    def cards_short(self, task: Task) -> int:
        """The moves of a task's line that send its target home, which passes do not count."""
        return cards_short(self.board.foundations, task.target)

    def offer(self, line: Line) -> None:
        """Keep a win if it is the first or the shortest so far."""
        with self._lock:
            if self.line is None or len(line) < len(self.line):
                self.line = line
                if self._on_better:
                    self._on_better(self.best)

    def run(self, workspace: Workspace, search_pass: SearchPass, most_work: int = 1 << 62) -> int:
        """Run a pass for a shorter win, and return its status: RUNNING if cut short."""
        status = RUNNING
        for status in self.slices(workspace, search_pass, most_work):  # noqa: B007
            pass
        return status

    def slices(
        self,
        workspace: Workspace,
        search_pass: SearchPass,
        most_work: int = 1 << 62,
        to_beat: int | None = None,
    ) -> Iterator[int]:
        """Run a pass, yield its status after each slice of work, and offer its win."""
        workspace.begin(self._encoded, search_pass, self.budget.memory_bytes)
        status, done = RUNNING, 0
        while status == RUNNING and (work := min(self.budget.next_slice(), most_work - done)) > 0:
            bound = to_beat or (self.line and len(self.line))
            homeward = cards_short(self.board.foundations, search_pass.target) if bound else 0
            status = workspace.advance(work, (bound or LONGEST_LINE) - homeward)
            self.budget.spend(workspace.work - done)
            done = workspace.work
            if status == WON:
                self._offer_found(workspace.line())
            yield status
            if status == RUNNING and self.is_settled:
                return

    def _offer_found(self, line: Line | None) -> None:
        """Offer a pass's line. Short of a win, passes know nothing of the app's autoplay."""
        rules = self.rules
        if (
            line
            and not rules.goal.is_win
            and (rules.autoplay is not Autoplay.NONE or self.tasks[1:])
        ):
            line = follow(portable_moves(self.board, line), self.board, rules)
        if line is not None:
            self.offer(line)


@lru_cache(1)
def tasks_of(variant: Variant, rules: Rules, foundations: Ranks) -> tuple[int, tuple[Task, ...]]:
    """The cards that must go home at least, and the tasks. A batch of deals asks for the same."""
    targets = sorted((cards_short(foundations, target), target) for target in rules.goal.targets)
    return targets[0][0], tuple(Task(variant, rules, target) for _, target in targets)
