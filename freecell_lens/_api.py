"""The public functions. Each imports what it needs, so that the package loads at once."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from freecell_engine.core.errors import BadInputError
from freecell_engine.solver.solution import DEFAULT_SECONDS, Limits
from freecell_lens._results import Analysis, Reading, Review, Solution

if TYPE_CHECKING:
    from freecell_engine.core.variant import GameChoice
    from freecell_lens._usecases.read import ReadOptions

Picture = str | PathLike[str] | bytes
RunLimitName = Literal["none", "doubling", "linear", "cells", "single"]
AutoplayName = Literal["none", "safe", "all"]
GameName = Literal["freecell", "bakers", "eight-off", "seahaven"]
BuildName = Literal["colours", "suit"]
SpacesName = Literal["any", "kings"]


def read(
    picture: Picture,
    *,
    fixes: Sequence[str] = (),
    deal: int | None = None,
    run_limit: RunLimitName = "doubling",
    game: GameName | None = None,
    cells: int | None = None,
    columns: int | None = None,
    build: BuildName | None = None,
    spaces: SpacesName | None = None,
    take_back: bool = False,
) -> Reading:
    """Read the board in a picture, given as a path or as the bytes of its file.

    `fixes` and `deal` settle doubts as `--fix` and `--deal` do. A picture with no board is
    an answer; a file that is no picture raises BadInputError. `run_limit` and `take_back` change
    nothing here: they are taken so that one set of rules serves every function.
    """
    from freecell_lens._present.reading import to_result
    from freecell_lens._usecases.options import game_choice
    from freecell_lens._usecases.pictures import picture_source
    from freecell_lens._usecases.read import read_picture

    options = _read_options(fixes, deal, game_choice(game, cells, columns, build, spaces))
    return to_result(read_picture(picture_source(picture), options).reading)


def solve(
    board: str | None = None,
    *,
    deal: int | None = None,
    easy: bool = False,
    moves: str = "",
    first: bool = False,
    seconds: float = DEFAULT_SECONDS,
    run_limit: RunLimitName = "doubling",
    autoplay: AutoplayName = "none",
    game: GameName | None = None,
    cells: int | None = None,
    columns: int | None = None,
    build: BuildName | None = None,
    spaces: SpacesName | None = None,
    take_back: bool = False,
    goal: str | None = None,
    within: int | None = None,
) -> Solution:
    """Solve a board given as text, or a numbered deal (as Easy FreeCell if `easy`), after `moves`.

    The search shortens the win until `seconds` are up, or stops at the `first` win or proof.
    Raises BadInputError for a board that is not valid, naming every fault, or an illegal move.
    """
    from freecell_lens._present.solution_value import answer_to_result
    from freecell_lens._usecases.options import game_choice, game_options
    from freecell_lens._usecases.solve import SolveOptions, solve_deal, solve_text

    if board is not None and deal is None and not easy:
        solver = partial(solve_text, board, None)
    elif board is None and deal is not None:
        solver = partial(solve_deal, deal, easy)
    else:
        raise TypeError("give either a board or a deal; easy goes with a deal")
    choice = game_choice(game, cells, columns, build, spaces)
    options = game_options(choice, run_limit, autoplay, take_back, goal, within)
    return answer_to_result(solver(SolveOptions(options, _seconds(seconds), first, moves=moves)))


def analyze(
    picture: Picture,
    *,
    fixes: Sequence[str] = (),
    deal: int | None = None,
    first: bool = False,
    seconds: float = DEFAULT_SECONDS,
    run_limit: RunLimitName = "doubling",
    autoplay: AutoplayName = "none",
    game: GameName | None = None,
    cells: int | None = None,
    columns: int | None = None,
    build: BuildName | None = None,
    spaces: SpacesName | None = None,
    take_back: bool = False,
    goal: str | None = None,
    within: int | None = None,
) -> Analysis:
    """`read` a picture, `solve` its board and rank every legal move.

    Check `reading.status`: for an uncertain reading, the rest is about the best guess.
    """
    from freecell_lens._present.analysis import to_result
    from freecell_lens._usecases.analyze import analyze_picture
    from freecell_lens._usecases.options import game_choice, game_options
    from freecell_lens._usecases.pictures import picture_source

    choice = game_choice(game, cells, columns, build, spaces)
    options = game_options(choice, run_limit, autoplay, take_back, goal, within)
    source, limits = picture_source(picture), Limits(_seconds(seconds), first)
    return to_result(analyze_picture(source, _read_options(fixes, deal, choice), options, limits))


def review(
    recording: str | PathLike[str] | int,
    *,
    easy: bool = False,
    moves: str = "",
    seconds: float = 0,
    run_limit: RunLimitName = "doubling",
    autoplay: AutoplayName = "none",
    game: GameName | None = None,
    cells: int | None = None,
    columns: int | None = None,
    build: BuildName | None = None,
    spaces: SpacesName | None = None,
    take_back: bool = False,
) -> Review:
    """Grade the games in a video, a folder of screenshots, or a saved or typed game.

    `recording` may also be a deal's number or text of several lines, to play `moves` from. Up to
    `seconds` more go to proving each game's grades. Raises BadInputError if there is no game.
    """
    from freecell_lens._present.review import to_result
    from freecell_lens._usecases.options import game_choice, game_options
    from freecell_lens._usecases.review import (
        ReviewOptions,
        review_deal,
        review_recording,
        review_text,
    )

    if isinstance(recording, int):
        reviewer = partial(review_deal, recording, easy)
    elif isinstance(recording, str) and "\n" in recording:
        reviewer = partial(review_text, recording)
    else:
        reviewer = partial(review_recording, Path(recording))
    choice = game_choice(game, cells, columns, build, spaces)
    options = game_options(choice, run_limit, autoplay, take_back)
    return to_result(reviewer(ReviewOptions(options, moves, _seconds(seconds))))


def _read_options(fixes: Sequence[str], deal: int | None, choice: GameChoice) -> ReadOptions:
    from freecell_lens._usecases.read import ReadOptions

    return ReadOptions([fixes] if isinstance(fixes, str) else fixes, deal, choice)


def _seconds(seconds: float) -> float:
    if not 0 <= seconds < math.inf:
        raise BadInputError(f"seconds must be 0 or more, and finite, not {seconds}")
    return seconds
