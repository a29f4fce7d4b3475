"""Makes a game's options from the words and numbers that a player or a program gave."""

from collections.abc import Collection
from enum import StrEnum
from typing import TypeVar

from freecell_engine.core.errors import BadInputError
from freecell_engine.core.goal import WIN
from freecell_engine.core.options import GameOptions
from freecell_engine.core.rules import Autoplay, Rules, RunLimit
from freecell_engine.core.variant import (
    CELL_COUNTS,
    COLUMN_COUNTS,
    GAMES,
    Build,
    GameChoice,
    Spaces,
)
from freecell_engine.text.goal_text import parse_goal

MOVE_COUNTS = range(1001)

Word = TypeVar("Word", bound=StrEnum)


def game_choice(
    game: str | None, cells: int | None, columns: int | None, build: str | None, spaces: str | None
) -> GameChoice:
    """A named game, with any of its rules changed. Raises BadInputError."""
    _check("game", game, GAMES)
    _check("cells", cells, CELL_COUNTS)
    _check("columns", columns, COLUMN_COUNTS)
    rules = GameChoice(
        columns,
        cells,
        None if build is None else _word("build", build, Build),
        None if spaces is None else _word("spaces", spaces, Spaces),
    )
    return rules.over(GameChoice.of(GAMES[game])) if game else rules


def game_options(
    choice: GameChoice,
    run_limit: str = RunLimit.DOUBLING,
    autoplay: str = Autoplay.NONE,
    take_back: bool = False,
    goal: str | None = None,
    within: int | None = None,
) -> GameOptions:
    """The options of a game. Raises BadInputError."""
    _check("within", within, MOVE_COUNTS)
    rules = Rules(
        _word("run_limit", run_limit, RunLimit),
        _word("autoplay", autoplay, Autoplay),
        take_back,
        WIN if goal is None else parse_goal(goal),
    )
    return GameOptions(rules, choice, within)


def _word(name: str, word: str, kind: type[Word]) -> Word:
    _check(name, str(word), list(kind))
    return kind(word)


def _check(name: str, value: object, allowed: Collection[object]) -> None:
    if value is None or (isinstance(value, int | str) and value in allowed):
        return
    if isinstance(allowed, range):
        raise BadInputError(f"{name} must be from {allowed[0]} to {allowed[-1]}, not {value!r:.40}")
    raise BadInputError(f"{name} must be one of {', '.join(map(str, allowed))}, not {value!r:.40}")
