"""Grades the moves of a game.

Verdicts are proofs. Lengths are those of the shortest wins found, so all searches write to one
store, and no move is charged with waste until the position after it has had a deeper search.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from threading import Event
from typing import NamedTuple

from freecell_engine.analysis.positions import Positions, SolvedBoard
from freecell_engine.core.autoplay import autoplay, home_moves, is_safe
from freecell_engine.core.board import Board, Move
from freecell_engine.core.places import FOUNDATION
from freecell_engine.core.rules import Autoplay, Rules
from freecell_engine.core.supermoves import expand_move
from freecell_engine.history.game import Game
from freecell_engine.history.shown import rules_shown
from freecell_engine.review import config
from freecell_engine.review.grades import Grade, GradedGame, GradedStep, Rating
from freecell_engine.solver.solution import Limits, Verdict


class _Turn(NamedTuple):
    before: Board
    move: Move
    after: Board


def grade_game(
    game: Game,
    rules: Rules,
    effort: config.Effort | None = None,
    on_progress: Callable[[float], None] = lambda share: None,
    cancel: Event | None = None,
    proving_s: float = 0,
) -> GradedGame:
    """The game with each move graded. Work is counted, not timed, so any machine grades alike.

    It then spends up to `proving_s` on proofs, from the last board back, so that more grades are
    certain.

    Setting `cancel` cuts every search short, and the grades are then of no use.
    """
    boards = [game.start, *(step.board for step in game.steps)]
    turns = {
        index: _Turn(boards[index], step.move, step.board)
        for index, step in enumerate(game.steps)
        if step.move
    }
    choices = {index: turn for index, turn in turns.items() if game.steps[index].kind == "move"}
    positions = Positions(
        _rules_at_work(
            rules_shown(((turn.before, turn.move) for turn in turns.values()), rules),
            list(choices.values()),
        )
    )
    grader = _Grader(positions, effort or config.EFFORT, cancel)

    for turn in turns.values():
        positions.add_line(turn.before, grader.within_run_limit(turn))
    for index, board in enumerate(boards):
        grader.settle(board, turns.get(index - 1))
    # Backwards, so that each search has a win to beat: the player's move and the win after it.
    for done, board in enumerate(reversed(boards), 1):
        grader.shorten(board, grader.effort.position)
        on_progress(done / len(boards) / 2)
    for done, turn in enumerate(choices.values(), 1):
        grader.examine(turn)
        on_progress(0.5 + done / len(choices) / 2)
    grader.prove(boards[::-1], proving_s)
    # A late search can shorten an earlier win, and so bring an earlier move under suspicion.
    searches = None
    while searches != positions.searches and not (cancel and cancel.is_set()):
        searches = positions.searches
        for turn in choices.values():
            grader.examine(turn)
    solved = [SolvedBoard(board, positions.known(board)) for board in boards]
    return replace(_graded(game, solved, choices, grader), rules=positions.rules)


def _rules_at_work(rules: Rules, choices: list[_Turn]) -> Rules:
    """The rules to grade by. Only autoplay `all` changes a length, and only if the app has it."""
    kept = not any(turn.move.target != FOUNDATION and home_moves(turn.before) for turn in choices)
    forced = rules.autoplay is Autoplay.ALL and kept
    return rules if forced else replace(rules, autoplay=Autoplay.NONE)


def _graded(
    game: Game, solved: list[SolvedBoard], choices: dict[int, _Turn], grader: "_Grader"
) -> GradedGame:
    steps, numbers = [], count(1)
    for index, step in enumerate(game.steps):
        number = next(numbers) if step.kind == "move" else None
        graded = GradedStep(step, number, solved[index], solved[index + 1], Rating())
        if turn := choices.get(index):
            rating = grader.rating(turn)
            options = grader.options(turn.before) if rating.is_mistake else ()
            graded = replace(
                graded,
                rating=rating,
                only_move=grader.is_only(turn),
                options=options,
                is_certain=grader.is_certain(turn),
            )
        steps.append(graded)
    return GradedGame(game, solved[0], tuple(steps))


def _is_safe_card(turn: _Turn) -> bool:
    return turn.move.target == FOUNDATION and is_safe(turn.before, turn.move.cards[0])


class _Grader:
    """Chooses the searches for one game, and rates moves by their results."""

    def __init__(self, positions: Positions, effort: config.Effort, cancel: Event | None) -> None:
        self.effort = effort
        self._positions = positions
        self._limits = Limits(seconds=None, cancel=cancel)

    def settle(self, board: Board, reached_by: _Turn | None = None) -> Verdict:
        """The verdict, searched for if it is not known."""
        positions = self._positions
        if positions.verdict(board) is Verdict.UNKNOWN:
            if reached_by and positions.verdict(reached_by.before) is Verdict.LOST:
                positions.add_verdict(board, Verdict.LOST)
            else:
                positions.solve(board, replace(self._limits, first=True, work=self.effort.verdict))
        return positions.verdict(board)

    def shorten(self, board: Board, work: int) -> None:
        if self._positions.verdict(board) is Verdict.WINNABLE:
            self._solve(board, replace(self._limits, work=work))

    def prove(self, boards: list[Board], seconds: float) -> None:
        """Prove the shortest win of each board in turn, until the time is up."""
        end_s = time.perf_counter() + seconds
        for board in boards:
            left_s = end_s - time.perf_counter()
            if left_s > 0 and self._positions.verdict(board) is Verdict.WINNABLE:
                self._solve(board, replace(self._limits, seconds=left_s))

    def examine(self, turn: _Turn) -> None:
        """Give a move every chance, then find what else could have been played."""
        if self.rating(turn).wasted:
            self._positions.borrow(turn.after, turn.before)
        if self.rating(turn).is_mistake:
            self.shorten(turn.after, self.effort.suspect)
        if self.rating(turn).is_mistake:
            limits = replace(self._limits, work=self.effort.options)
            self._positions.solve_moves(turn.before, limits)
        self.is_only(turn)

    def rating(self, turn: _Turn) -> Rating:
        positions = self._positions
        before, after = positions.length(turn.before), positions.length(turn.after)
        if before is None:
            return Rating()
        if after is None:
            return Rating(Grade.BLUNDER if positions.verdict(turn.after) is Verdict.LOST else None)
        if _is_safe_card(turn):
            return Rating(Grade.BEST)
        return Rating.for_waste(max(0, len(self.within_run_limit(turn)) + after - before))

    def options(self, board: Board) -> tuple[tuple[Move, Rating], ...]:
        return tuple((turn.move, self.rating(turn)) for turn in self._turns(board))

    def is_only(self, turn: _Turn) -> bool:
        """Whether the move keeps the win, there were others, and each of them is proved lost."""
        if self._positions.verdict(turn.after) is not Verdict.WINNABLE:
            return False
        others = [
            each.after for each in self._turns(turn.before) if each.after.key != turn.after.key
        ]
        return bool(others) and all(self.settle(board) is Verdict.LOST for board in others)

    def within_run_limit(self, turn: _Turn) -> list[Move]:
        return expand_move(turn.before, turn.move, self._positions.rules.run_limit)

    def is_certain(self, turn: _Turn) -> bool:
        """Whether no further search could change the move's grade."""
        before, after = self._positions.known(turn.before), self._positions.known(turn.after)
        grade = self.rating(turn).grade
        if grade in (None, Grade.BLUNDER) or _is_safe_card(turn):
            return grade is not None
        length = len(self.within_run_limit(turn))
        least = length + after.lower_bound - len(before.moves)
        most = length + len(after.moves) - before.lower_bound
        return Rating.for_waste(max(least, 0)).grade is Rating.for_waste(max(most, 0)).grade

    def _solve(self, board: Board, limits: Limits) -> None:
        """Search a board. Those that differ only by safe cards going home share one search."""
        positions = self._positions
        cleared, homeward = autoplay(
            board, Autoplay.NONE if positions.rules.take_back else Autoplay.SAFE
        )
        positions.add_line(board, homeward)
        positions.add_bound(board, len(homeward) + positions.solve(cleared, limits).lower_bound)

    def _turns(self, board: Board) -> list[_Turn]:
        moves = board.distinct_moves(self._positions.rules)
        return [_Turn(board, move, board.play(move)) for move in moves]
