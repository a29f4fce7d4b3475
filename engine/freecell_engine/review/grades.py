"""A graded game: the grade of each move, the result and the accuracy."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

from freecell_engine.analysis.positions import SolvedBoard
from freecell_engine.core.autoplay import is_safe
from freecell_engine.core.board import Move
from freecell_engine.core.places import FOUNDATION
from freecell_engine.core.rules import Rules
from freecell_engine.history.game import Game, Step
from freecell_engine.review import config
from freecell_engine.solver.solution import Verdict


class Grade(StrEnum):
    """What a move did to the win: nothing, made it longer, or lost it."""

    BEST = "best"
    GOOD = "good"
    DETOUR = "detour"
    BLUNDER = "blunder"


class Rating(NamedTuple):
    """A move's grade, which is None where a verdict is missing or the game was already lost.

    `wasted` is how much longer the move makes the shortest win found.
    """

    grade: Grade | None = None
    wasted: int = 0

    @classmethod
    def for_waste(cls, wasted: int) -> "Rating":
        if wasted >= config.GRADES.detour_from:
            return cls(Grade.DETOUR, wasted)
        return cls(Grade.GOOD if wasted else Grade.BEST, wasted)

    @property
    def is_mistake(self) -> bool:
        return self.grade in (Grade.DETOUR, Grade.BLUNDER)


@dataclass(frozen=True)
class GradedStep:
    """A step with the positions around it and its rating.

    `number` counts the player's moves from 1 and is None for other steps.
    `only_move` means that every other legal move was proved to lose. `options` rates each
    distinct legal move of the position before a mistake, and is empty elsewhere. A grade
    that `is_certain` rests on proofs alone.
    """

    step: Step
    number: int | None
    before: SolvedBoard
    after: SolvedBoard
    rating: Rating
    only_move: bool = False
    options: tuple[tuple[Move, Rating], ...] = ()
    is_certain: bool = False

    @property
    def loses(self) -> bool:
        return (self.before.verdict, self.after.verdict) == (Verdict.WINNABLE, Verdict.LOST)

    @property
    def is_key_moment(self) -> bool:
        """Whether a review should dwell on this step."""
        return self.loses or self.only_move or self.rating.is_mistake

    @property
    def better(self) -> Move | None:
        """The first move of the shortest win, if the player's move fell short of it."""
        return (
            self.before.solution.moves[0] if self.rating.grade not in (None, Grade.BEST) else None
        )


@dataclass(frozen=True)
class GradedGame:
    """A game with its first position solved and each step graded, under these `rules`."""

    game: Game
    start: SolvedBoard
    steps: tuple[GradedStep, ...]
    rules: Rules = Rules()

    @property
    def end(self) -> SolvedBoard:
        return self.steps[-1].after if self.steps else self.start

    @property
    def result(self) -> Literal["won", "lost", "unfinished"]:
        if self.end.board.is_won:
            return "won"
        return "lost" if self.end.verdict is Verdict.LOST else "unfinished"

    @property
    def losing_step(self) -> int | None:
        """The index of the first step from winnable to lost, even if it was undone later."""
        return next((index for index, step in enumerate(self.steps) if step.loses), None)

    @property
    def wasted(self) -> int:
        return sum(step.rating.wasted for step in self.steps)

    @property
    def is_sure(self) -> bool:
        """Whether every step was seen and every position has a verdict."""
        return self.start.verdict is not Verdict.UNKNOWN and not any(
            graded.step.kind == "gap" or graded.after.verdict is Verdict.UNKNOWN
            for graded in self.steps
        )

    @property
    def accuracy(self) -> float | None:
        """The score from 0 to 100; None if the player had no choice to make."""
        choices = sum(map(_is_choice, self.steps))
        cost = self.wasted + config.GRADES.blunder_cost * self.count(Grade.BLUNDER)
        return 100 * choices / (choices + cost) if choices else None

    def count(self, grade: Grade) -> int:
        return sum(step.rating.grade is grade for step in self.steps)


def _is_choice(graded: GradedStep) -> bool:
    """Whether a step counts for accuracy. Safe cards sent home would flatter a player."""
    move = graded.step.move
    if move is None or graded.rating.grade is None:
        return False
    return not (move.target == FOUNDATION and is_safe(graded.before.board, move.cards[0]))
