"""Searches every move of a position within one budget."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace

from freecell_engine.core.board import Board, Move
from freecell_engine.core.rules import Rules
from freecell_engine.solver.driver import prepare, solve
from freecell_engine.solver.solution import Limits, Ranking, Solution, Verdict

_ORDER = (Verdict.WINNABLE, Verdict.UNKNOWN, Verdict.LOST)


def rank_moves(
    board: Board,
    rules: Rules = Rules(),
    limits: Limits = Limits(),
    known: Sequence[Move] = (),
    lower_bound: int = 0,
) -> Ranking:
    """Each of `board.distinct_moves`, best first.

    The limits cover all the moves together. Verdicts come first, and what is left goes to
    shortening. `known` is a win from `board`: its first move stands in for any that is
    equivalent, gets a line at least as short, and comes first among equals. `lower_bound` is the
    board's.
    """
    prepare()
    began = time.perf_counter()
    starts = _starting_points(board, rules, known).items()
    after = {
        move: replace(it, lower_bound=max(it.lower_bound, lower_bound - 1)) for move, it in starts
    }
    work, within = 0, None if limits.within is None else limits.within - 1

    def share(among: int, first: bool) -> Limits:
        seconds = limits.seconds and max(0, limits.seconds - (time.perf_counter() - began)) / among
        left = limits.work and max(0, limits.work - work) // among
        return replace(
            limits, seconds=seconds, work=left, first=first, progress=None, within=within
        )

    # Easy verdicts leave most of their share, so a second round can settle harder ones.
    for first in (True, True) if limits.first else (True, True, False):
        wanted = Verdict.UNKNOWN if first else Verdict.WINNABLE
        due = [move for move, old in after.items() if old.verdict is wanted and not old.optimal]
        for done, move in enumerate(due):
            if limits.cancel and limits.cancel.is_set():
                break
            played = board.play(move)
            found = solve(
                played,
                rules,
                share(len(due) - done, first),
                known=after[move].moves,
                lower_bound=after[move].lower_bound,
            )
            after[move] = found
            work += found.work
            if limits.progress and not first:
                limits.progress((done + 1) / len(due))
    return best_first((move, starting_with(move, found)) for move, found in after.items())


def starting_with(move: Move, after: Solution) -> Solution:
    """The answer for the board after a move, as a line from the board before it."""
    moves = (move, *after.moves) if after.verdict is Verdict.WINNABLE else ()
    return replace(after, moves=moves, lower_bound=after.lower_bound + 1)


def best_first(ranking: Iterable[tuple[Move, Solution]]) -> Ranking:
    """The moves that win, shortest first; then the unknown; then those that lose."""
    return sorted(ranking, key=lambda pair: (_ORDER.index(pair[1].verdict), len(pair[1].moves)))


def _starting_points(board: Board, rules: Rules, known: Sequence[Move]) -> dict[Move, Solution]:
    """Each move, with what is known of the board after it."""
    moves, unknown = board.distinct_moves(rules), Solution(Verdict.UNKNOWN)
    if not known or not board.allows(known[0], rules):
        return dict.fromkeys(moves, unknown)
    after = board.play(known[0])
    checked = solve(after, rules, Limits(seconds=0), known=known[1:])
    others = (move for move in moves if board.play(move).key != after.key)
    return {known[0]: checked} | dict.fromkeys(others, unknown)
