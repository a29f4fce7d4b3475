"""The search: a verdict at once, then shorter wins for as long as the limits allow."""

import random
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from engine import weights
from engine.autoplay import autoplay
from engine.board import FOUNDATION, Board, Move
from engine.budget import Budget
from engine.kernels.workspace import EXHAUSTED, LONGEST_LINE, RUNNING, WON
from engine.passes import Pass, Workspace, encode
from engine.rules import Autoplay, Rules
from engine.solution import Limits, Solution, Verdict

__all__ = ["prepare", "solve"]

# A best-first pass that has not won soon tends to be stuck, and a fresh start is cheaper.
QUICK_WORK = (3000, 5000, 8000)
FIRST_WIDTH = 48
WIDTH_GROWTH = 5
# Beams of one width differ in cost, and one that is cut off is wasted.
FIT_MARGIN = 0.8
# What a beam keeps for each unit of its width, over all its layers.
BEAM_BYTES = 3000
KEPT_BYTES = 4 << 20

_kept = threading.local()


def prepare() -> None:
    """Load the search, compiling it on the first run. `solve` does so too, outside its limits."""
    _kept_workspace()


def solve(
    board: Board,
    rules: Rules = Rules(),
    limits: Limits = Limits(),
    *,
    known: Sequence[Move] = (),
    on_better: Callable[[Solution], None] | None = None,
) -> Solution:
    """The shortest win found within the limits, a proof that there is none, or "unknown".

    `known` is a win to beat; it is ignored unless it wins from this board under these rules.
    `on_better` gets the first win and each shorter one, in order, from any of the search's
    threads. Any number of threads may call `solve` at once; it releases the GIL.
    """
    prepare()
    search = _Search(board, rules, Budget(limits), on_better)
    if _wins(board, known, rules):
        search.offer(tuple(known))
    else:
        search.find_verdict()
    if search.best.verdict is not Verdict.LOST and not search.is_settled:
        search.shorten()
    return Solution(search.best.verdict, search.best.moves, search.best.optimal, search.budget.work)


class _Search:
    def __init__(
        self,
        board: Board,
        rules: Rules,
        budget: Budget,
        on_better: Callable[[Solution], None] | None,
    ) -> None:
        self.best = Solution(Verdict.UNKNOWN)
        self.budget = budget
        self._board = encode(board)
        self._cards_left = 52 - sum(board.foundations)
        self._run_limit = rules.run_limit
        # Safe cards never cost a win or a move, so they go home even if the app leaves them.
        self._automatic = Autoplay.ALL if rules.autoplay is Autoplay.ALL else Autoplay.SAFE
        self._on_better = on_better
        self._lock = threading.Lock()

    @property
    def is_settled(self) -> bool:
        return self.best.optimal or (self.budget.limits.first and bool(self.best.moves))

    def offer(self, line: tuple[Move, ...]) -> None:
        with self._lock:
            if self.best.verdict is Verdict.UNKNOWN or len(line) < len(self.best.moves):
                only_home = len(line) == self._cards_left
                self.best = Solution(Verdict.WINNABLE, line, only_home, self.budget.work)
                if self._on_better:
                    self._on_better(self.best)

    def find_verdict(self) -> None:
        """Quick passes that send every card home, and so prove no loss; then a complete one."""
        for quick, work in zip(weights.QUICK, QUICK_WORK, strict=True):
            if (
                self._run(_kept_workspace(), Pass(quick, self._run_limit, Autoplay.ALL), work)
                != RUNNING
            ):
                break
        if self.best.verdict is Verdict.UNKNOWN:
            space = Workspace(self.budget.limits.memory_mb << 20)
            complete = Pass(weights.COMPLETE, self._run_limit, self._automatic)
            if self._run(space, complete) == EXHAUSTED:
                self.best = Solution(Verdict.LOST)

    def shorten(self) -> None:
        limits = self.budget.limits
        lanes = 1 if limits.work is not None else max(1, limits.threads)
        with ThreadPoolExecutor(lanes, "search") as pool:
            try:
                others = [pool.submit(self._widen, lane, lanes) for lane in range(1, lanes)]
                self._widen(0, lanes)
                for other in others:
                    other.result()
            finally:
                self.budget.stop()

    def _widen(self, lane: int, lanes: int) -> None:
        """Run ever wider beams, the last one sized to what is left of the budget."""
        memory = (self.budget.limits.memory_mb << 20) // lanes
        noise = random.Random(lane)
        width, widest, large = FIRST_WIDTH, 0, None
        while self.budget.next_slice():
            if width * BEAM_BYTES > KEPT_BYTES and not large:
                large = Workspace(memory)
            # A beam with the same weights would repeat the work of a wider one.
            guide = (
                weights.BEAM if width > widest and not lane else weights.varied(weights.BEAM, noise)
            )
            space, began = large or _kept_workspace(), self.budget.share_used
            status = self._run(space, Pass(guide, self._run_limit, self._automatic, width))
            if status in (WON, EXHAUSTED) and not space.narrowed:
                with self._lock:
                    won = self.best.verdict is Verdict.WINNABLE
                    self.best = replace(self.best, optimal=True) if won else Solution(Verdict.LOST)
                self.budget.stop()
            elif self.is_settled:
                self.budget.stop()
            widest, used = max(widest, width), self.budget.share_used
            growth = FIT_MARGIN * (1 - used) / max(used - began, 1e-9)
            if growth > 2 * WIDTH_GROWTH:
                growth = WIDTH_GROWTH
            width = max(FIRST_WIDTH, min(int(width * max(growth, 0)), memory // BEAM_BYTES))

    def _run(self, space: Workspace, plan: Pass, most_work: int | None = None) -> int:
        """Run a pass in slices and offer its win. RUNNING means that it was cut off."""
        space.begin(self._board, plan)
        status = RUNNING
        while status == RUNNING and (work := self.budget.next_slice()):
            before = space.work
            if most_work is not None and (work := min(work, most_work - before)) <= 0:
                break
            moves = len(self.best.moves)
            status = space.advance(work, moves - self._cards_left if moves else LONGEST_LINE)
            self.budget.work += space.work - before
        if status == WON:
            self.offer(space.line())
        return status


def _wins(board: Board, line: Sequence[Move], rules: Rules) -> bool:
    """Whether the line is legal, wins, and leaves no card that the app would send home."""
    for move in line:
        overtaken = move.target != FOUNDATION and autoplay(board, rules.autoplay)[1]
        if overtaken or not board.allows(move, rules.run_limit):
            return False
        board = board.play(move)
    return board.is_won


def _kept_workspace() -> Workspace:
    """Each thread keeps a small workspace, since most passes take less time than a new one."""
    if not hasattr(_kept, "space"):
        _kept.space = Workspace(KEPT_BYTES)
    space: Workspace = _kept.space
    return space
