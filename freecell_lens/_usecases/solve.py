"""Solves a typed board or a numbered deal."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from freecell_engine.analysis.difficulty import Difficulty, difficulty
from freecell_engine.analysis.ranking import rank_moves
from freecell_engine.core.board import Board
from freecell_engine.core.deals import deal_number
from freecell_engine.core.options import GameOptions
from freecell_engine.core.rules import Autoplay, Rules, RunLimit
from freecell_engine.core.supermoves import expand_line
from freecell_engine.history.typed_game import TypedGame
from freecell_engine.solver import driver
from freecell_engine.solver.solution import DEFAULT_SECONDS, Limits, Ranking, Solution, Verdict
from freecell_engine.text.notation import GUESS_MARK, Orientation
from freecell_lens._usecases import config
from freecell_lens._usecases.board_text import dealt_game, typed_game, typed_notices
from freecell_lens._usecases.job import Job
from freecell_lens._words.rules import NO_TAKE_BACK_WITH_REMEDY

_NOTHING_FOUND = Solution(Verdict.UNKNOWN)


@dataclass(frozen=True)
class SolveOptions:
    """How to search. With no `seconds`, a hard verdict gets longer than a win gets to shorten.

    `moves` are played first. With `single_steps`, each run move is spelt out card by card.
    """

    game: GameOptions = GameOptions()
    seconds: float | None = None
    first: bool = False
    memory_mb: int = Limits.memory_mb
    single_steps: bool = False
    moves: str = ""

    @cached_property
    def rules(self) -> Rules:
        """The rules to search under."""
        rules = self.game.rules
        # The app would take cards that a run uncovers half-way, so the search has to know.
        is_slow = self.single_steps and rules.autoplay is Autoplay.ALL
        return replace(rules, run_limit=RunLimit.SINGLE) if is_slow else rules

    @cached_property
    def takes_any_win(self) -> bool:
        return self.first and self.seconds is None and not self.game.is_challenge

    @cached_property
    def searches(self) -> list[Limits]:
        """The searches to run until one gives a verdict."""
        limits = Limits(self.seconds, self.first, memory_mb=self.memory_mb, within=self.game.within)
        if self.seconds is not None:
            return [limits]
        patient = replace(limits, seconds=config.SOLVE.verdict_s, first=True)
        return [patient] if self.first else [replace(limits, seconds=DEFAULT_SECONDS), patient]


class BoardAnswer(NamedTuple):
    """A game and the solution of its last board. It `is_guess` if its text is an unsure reading."""

    typed: TypedGame
    solution: Solution
    options: GameOptions
    is_guess: bool = False

    @property
    def board(self) -> Board:
        return self.typed.game.board

    @property
    def deal(self) -> int | None:
        """The number of the deal that the game began with, if it is one."""
        return self.typed.game.deal or deal_number(self.typed.game.start)

    @property
    def notices(self) -> list[str]:
        """What the answer assumes."""
        return (
            typed_notices(self.typed)
            + [NO_TAKE_BACK_WITH_REMEDY] * self.solution.rests_on_no_take_back
        )

    @property
    def is_sure(self) -> bool:
        return self.solution.verdict is not Verdict.UNKNOWN and not self.is_guess


class BoardStudy(NamedTuple):
    """What a report adds to an answer: every move, and the difficulty of a winnable board."""

    ranking: Ranking
    difficulty: Difficulty | None


def warm_up() -> None:
    """Load the solver now, so that the first answer takes no longer than the others."""
    driver.prepare()


def solve_deal(number: int, easy: bool, options: SolveOptions, job: Job = Job()) -> BoardAnswer:
    """The answer for a numbered deal, or for its Easy form."""
    return _answer(dealt_game(number, easy, options.game), options, job)


def solve_text(
    text: str, orientation: Orientation | None, options: SolveOptions, job: Job = Job()
) -> BoardAnswer:
    """The answer for a typed board or game."""
    answer = _answer(typed_game(text, options.game, orientation), options, job)
    return answer._replace(is_guess=GUESS_MARK in text)


def study(answer: BoardAnswer, job: Job = Job()) -> BoardStudy:
    """The ranked moves and the difficulty of an answer's board. It takes a second or two."""
    board, solution = answer.board, answer.solution
    rules, within = answer.options.rules, answer.options.within
    if not solution.moves:
        return BoardStudy((), None)
    limits = job.limiting(Limits(config.SOLVE.study_s, within=within))
    ranking = rank_moves(board, rules, limits, solution.moves, solution.lower_bound)
    measured = (
        difficulty(board, rules, replace(limits, within=None))
        if not answer.options.is_challenge
        else None
    )
    return BoardStudy([(move, found.within(within)) for move, found in ranking], measured)


def _answer(typed: TypedGame, options: SolveOptions, job: Job) -> BoardAnswer:
    if options.moves:
        typed = typed.with_moves(options.moves, options.game.rules)
    board = typed.game.board
    solution = driver.quick_win(board, options.rules) if options.takes_any_win else None
    solution = solution or _searched(board, options, job)
    job.report(1)
    if options.single_steps:
        solution = replace(solution, moves=tuple(expand_line(board, solution.moves)))
    return BoardAnswer(typed, solution, options.game)


def _searched(board: Board, options: SolveOptions, job: Job) -> Solution:
    searches, found = options.searches, _NOTHING_FOUND
    for number, limits in enumerate(searches):
        part = job.part(number / len(searches), (number + 1) / len(searches))
        found = driver.solve(
            board,
            options.rules,
            part.limiting(limits),
            known=found.moves,
            lower_bound=found.lower_bound,
        )
        if (solution := found.within(limits.within)).verdict is not Verdict.UNKNOWN:
            break
    return solution
