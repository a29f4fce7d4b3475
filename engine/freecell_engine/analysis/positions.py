"""The store of solved positions, which the coach, the grader and `analyze` all search through."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from freecell_engine.analysis.ranking import best_first, rank_moves, starting_with
from freecell_engine.core.autoplay import autoplay
from freecell_engine.core.board import Board, Move
from freecell_engine.core.portable_move import PortableMove
from freecell_engine.core.rules import Rules
from freecell_engine.solver.driver import solve
from freecell_engine.solver.solution import Limits, Ranking, Solution, Verdict


class SolvedBoard(NamedTuple):
    """A board and the best answer that is known for it."""

    board: Board
    solution: Solution

    @property
    def verdict(self) -> Verdict:
        return self.solution.verdict


class Positions:
    """What is known of the positions of one variant under one app's rules. For one thread.

    Every move added is an edge of a graph, and each position keeps its shortest way to the win.
    So no position is more than one move further from the win than one that it leads to, however
    differently their searches fared. Lower bounds pass the other way, falling by one with each
    move. On passing `capacity` positions, it forgets them all.
    """

    def __init__(self, rules: Rules, capacity: float = math.inf) -> None:
        self.rules = rules
        self.searches = 0
        """How many searches have run. While it stays the same, none has shortened a win."""
        self._capacity = capacity
        self._forget()

    def verdict(self, board: Board) -> Verdict:
        """The verdict as far as it is known, without a search."""
        key = board.key
        return Verdict.WINNABLE if key in self._length else self._verdicts.get(key, Verdict.UNKNOWN)

    def length(self, board: Board) -> int | None:
        """The number of moves in the shortest known win, or None if no line is known."""
        return self._length.get(board.key)

    def known(self, board: Board) -> Solution:
        """The shortest known win, the proof of a loss, or else "unknown". It runs no search."""
        key = board.key
        if key not in self._length:
            verdict = Verdict.LOST if self._verdicts.get(key) is Verdict.LOST else Verdict.UNKNOWN
            return Solution(
                verdict, (), self._lower_bound(key), 0, key in self._lost_unless_taken_back
            )
        moves = []
        while (step := self._next.get(board.key)) and (move := step.on(board)):
            moves.append(move)
            board = board.play(move)
        return Solution(Verdict.WINNABLE, tuple(moves), self._lower_bound(key))

    def solve(self, board: Board, limits: Limits, to_beat: Sequence[Move] = ()) -> Solution:
        """The best answer after a search, which starts from `to_beat` or else the known win.

        There is no search where it could add nothing: after a proof, or one of as much work.
        """
        known = self.known(board)
        search = board.key, "first" if limits.first else "shortest"
        if (
            known.optimal
            or known.within(limits.within).verdict is Verdict.LOST
            or self._has_run(search, limits)
        ):
            return known
        found = solve(
            board, self.rules, limits, known=to_beat or known.moves, lower_bound=known.lower_bound
        )
        self._add_solution(board, found)
        self._note_run(search, limits)
        return self.known(board) if (self.length(board) or 0) < len(found.moves) else found

    def decide(self, board: Board, limits: Limits) -> Verdict:
        """The verdict, searched for if need be. A first win is long, so its line is not kept."""
        if self.verdict(board) is Verdict.UNKNOWN:
            found = solve(board, self.rules, replace(limits, first=True))
            self.add_verdict(board, found.verdict)
            if found.verdict is Verdict.LOST:
                self._add_solution(board, found)
        return self.verdict(board)

    def decide_moves(self, board: Board, limits: Limits) -> Ranking:
        """Each distinct move with its first win or proof. Only the verdicts are kept."""
        first = replace(limits, first=True)
        ranking = rank_moves(board, self.rules, first, known=self.known(board).moves)
        for move, found in ranking:
            self.add_verdict(board.play(move), found.verdict)
        return ranking

    def solve_moves(self, board: Board, limits: Limits) -> None:
        """Search on from each distinct move. The limits cover them all."""
        search = board.key, "moves"
        if self._has_run(search, limits):
            return
        known = self.known(board)
        for move, found in rank_moves(board, self.rules, limits, known.moves, known.lower_bound):
            if _is_cancelled(limits):
                return
            self._add_solution(
                board.play(move),
                replace(found, moves=found.moves[1:], lower_bound=found.lower_bound - 1),
            )
        for move in board.distinct_moves(self.rules):
            if _is_cancelled(limits):
                return
            self.add_line(board, [move])
            self.borrow(board.play(move), board)
        self._note_run(search, limits)

    def ranking(self, board: Board) -> Ranking:
        """Each distinct move with what is known of it, best first. It runs no search."""
        moves = [*self.known(board).moves[:1], *board.distinct_moves(self.rules)]
        # The first move of the shortest win stands in for its equivalent, and leads among equals.
        distinct: dict[Hashable, Move] = {}
        for move in moves:
            distinct.setdefault(board.play(move).key, move)
        return best_first(
            (move, starting_with(move, self.known(board.play(move)))) for move in distinct.values()
        )

    def add_verdict(self, board: Board, verdict: Verdict) -> None:
        """Add a verdict that comes with no line."""
        if verdict is not Verdict.UNKNOWN:
            self._make_room()
            self._verdicts[board.key] = verdict

    def add_bound(self, board: Board, lower_bound: int) -> None:
        """Add a proof that no win of a board is shorter than this."""
        self._bounds[board.key] = max(lower_bound, self._lower_bound(board.key))

    def add_line(self, board: Board, moves: Iterable[Move]) -> None:
        """Add legal moves played one after another. They need not win."""
        self._make_room()
        edges, key = [], board.key
        bound = self._lower_bound(key)
        for move in moves:
            step = PortableMove.of(board, move)
            board = board.play(move)
            edges.append((key, step, key := board.key))
            bound = self._bounds[key] = max(bound - 1, self._bounds.get(key, 0))
        if self.rules.goal.is_met(board.foundations):
            self._length[key] = 0
        # From the end, so that each position's length is settled in one go.
        for before, step, after in reversed(edges):
            self._ways_in[after][before] = step
            self._spread(after)

    def borrow(self, board: Board, neighbour: Board) -> None:
        """Try a neighbour's win on `board`, leaving out the moves that do not apply there.

        Most moves commute, so this finds the same plan in another order, which a search of
        `board` alone may miss.
        """
        reached, moves = autoplay(board, self.rules.autoplay)
        for move in self.known(neighbour).moves:
            same = PortableMove.of(neighbour, move).on(reached)
            neighbour = neighbour.play(move)
            if same and reached.allows(same, self.rules):
                reached, forced = autoplay(reached.play(same), self.rules.autoplay)
                moves += [same, *forced]
            if reached.key == neighbour.key:
                break
        self.add_line(board, moves)

    def _forget(self) -> None:
        self._ways_in: defaultdict[Hashable, dict[Hashable, PortableMove]] = defaultdict(dict)
        self._length: dict[Hashable, int] = {}
        self._next: dict[Hashable, PortableMove] = {}
        self._verdicts: dict[Hashable, Verdict] = {}
        self._bounds: dict[Hashable, int] = {}
        self._lost_unless_taken_back: set[Hashable] = set()
        self._work_spent: dict[Hashable, int] = {}

    def _make_room(self) -> None:
        if max(len(self._ways_in), len(self._bounds)) + len(self._verdicts) > self._capacity:
            self._forget()

    def _add_solution(self, board: Board, found: Solution) -> None:
        self.add_bound(board, found.lower_bound)
        if found.verdict is Verdict.WINNABLE:
            self.add_line(board, found.moves)
        elif found.verdict is Verdict.LOST:
            self.add_verdict(board, Verdict.LOST)
            self._lost_unless_taken_back.update([board.key] * found.rests_on_no_take_back)

    def _lower_bound(self, key: Hashable) -> int:
        inherited = (self._bounds.get(before, 0) - 1 for before in self._ways_in.get(key, ()))
        return max([self._bounds.get(key, 0), *inherited])

    def _has_run(self, search: Hashable, limits: Limits) -> bool:
        """Whether a search would only repeat one that has run, as one limited by work does."""
        return limits.work is not None and self._work_spent.get(search, -1) >= limits.work

    def _note_run(self, search: Hashable, limits: Limits) -> None:
        self.searches += 1
        is_whole = limits.seconds is None and not _is_cancelled(limits)
        if is_whole and limits.work is not None:
            self._work_spent[search] = limits.work

    def _spread(self, key: Hashable) -> None:
        """Pass a position's length on to all those that lead to it."""
        queue = [key] if key in self._length else []
        for after in queue:
            length = self._length[after] + 1
            for before, step in self._ways_in[after].items():
                if length < self._length.get(before, length + 1):
                    self._length[before], self._next[before] = length, step
                    queue.append(before)


def _is_cancelled(limits: Limits) -> bool:
    return bool(limits.cancel and limits.cancel.is_set())
