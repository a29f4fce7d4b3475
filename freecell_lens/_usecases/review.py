"""Reconstructs the games of a recording, and grades their moves."""

from dataclasses import dataclass, replace
from pathlib import Path

from freecell_engine.core.deals import deal_number
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.options import GameOptions
from freecell_engine.core.rules import Rules
from freecell_engine.history.typed_game import TypedGame
from freecell_engine.review.grader import grade_game
from freecell_engine.review.grades import GradedGame
from freecell_lens._usecases import config
from freecell_lens._usecases.board_text import (
    STANDARD_INPUT,
    dealt_game,
    load_text,
    typed_game,
    typed_notices,
)
from freecell_lens._usecases.job import Job
from freecell_lens._usecases.reconstruct import Reconstruction, reconstruct
from freecell_lens._words.remedies import NO_MOVES

_TEXT_SUFFIXES = ".txt", ".csv", ".board", ".kpat"


@dataclass(frozen=True)
class Review:
    """The graded games, and how they were `found`."""

    found: Reconstruction
    games: tuple[GradedGame, ...]

    @property
    def is_sure(self) -> bool:
        return not self.found.notices and all(game.is_sure for game in self.games)


@dataclass(frozen=True)
class ReviewOptions:
    """The game, `moves` to play from a typed board or a deal, and time for proofs of each game."""

    game: GameOptions = GameOptions()
    moves: str = ""
    proving_s: float = 0


def review_recording(source: Path, options: ReviewOptions, job: Job = Job()) -> Review:
    """The review of a video, a folder of screenshots, a saved game or a typed one."""
    if str(source) == STANDARD_INPUT or source.suffix.lower() in _TEXT_SUFFIXES or options.moves:
        return review_text(load_text(str(source)), options, job)
    share = config.PROGRESS.reading_video
    found = reconstruct(source, job.part(0, share), options.game.choice)
    return review_games(found, options.game.rules, job.part(share, 1), options.proving_s)


def review_text(text: str, options: ReviewOptions, job: Job = Job()) -> Review:
    """The review of a board or a deal with moves, or of a game that KPat saved."""
    return _review_typed(typed_game(text, options.game), options, job)


def review_deal(number: int, easy: bool, options: ReviewOptions, job: Job = Job()) -> Review:
    """The review of the options' moves, played from a numbered deal."""
    return _review_typed(dealt_game(number, easy, options.game), options, job)


def _review_typed(typed: TypedGame, options: ReviewOptions, job: Job) -> Review:
    typed = typed.with_moves(options.moves, options.game.rules)
    if not typed.game.steps:
        raise BadInputError(NO_MOVES)
    game = replace(typed.game, deal=typed.game.deal or deal_number(typed.game.start))
    found = Reconstruction([game], None, typed_notices(typed), "moves")
    return review_games(found, options.game.rules, job, options.proving_s)


def review_games(
    found: Reconstruction, rules: Rules, job: Job = Job(), proving_s: float = 0
) -> Review:
    """The review of games whose moves are known. It takes seconds a game."""
    games, count = [], len(found.games)
    for number, game in enumerate(found.games):
        part = job.part(number / count, (number + 1) / count)
        games.append(
            grade_game(game, rules, on_progress=part.report, cancel=job.cancel, proving_s=proving_s)
        )
    job.report(1)
    return Review(found, tuple(games))
