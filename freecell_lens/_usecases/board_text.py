"""Gets the game from text that a player has typed or saved. All raise BadInputError.

The parsers load only when there is text, as they would slow the answer for a numbered deal.
"""

import sys
from pathlib import Path

from freecell_engine.core.deals import deal
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.options import GameOptions
from freecell_engine.history.game import Game
from freecell_engine.history.typed_game import TypedGame
from freecell_engine.text.notation import Orientation
from freecell_lens._words import remedies, rules

STANDARD_INPUT = "-"


def typed_game(
    text: str, options: GameOptions, orientation: Orientation | None = None
) -> TypedGame:
    """The board or deal in a text of any form that the parser knows, with any moves after it."""
    from freecell_engine.history.typed import read_game
    from freecell_engine.text.parser.board_text import OrientationError, OtherGameError

    try:
        return read_game(text, options.rules, options.choice, orientation)
    except OrientationError as error:
        raise BadInputError(remedies.with_orientation(error)) from None
    except OtherGameError as error:
        raise BadInputError(remedies.with_game(error)) from None


def dealt_game(number: int, easy: bool, options: GameOptions) -> TypedGame:
    """A numbered deal, or its Easy form, in the chosen game."""
    return TypedGame(Game(deal(number, easy, options.choice.variant()), deal=number))


def typed_notices(typed: TypedGame) -> list[str]:
    """What was assumed where a text left something open."""
    cells = typed.cells_listed and rules.cells_assumed(typed.cells_listed, typed.game.start.variant)
    return list(
        filter(None, (cells or "", rules.runs_guessed(typed.guessed) if typed.guessed else ""))
    )


def load_text(name: str) -> str:
    """The text of a file, or of STANDARD_INPUT."""
    from freecell_engine.text import kpat
    from freecell_engine.text.parser.spelling import MAX_BYTES, TOO_LONG, decode

    try:
        if name == STANDARD_INPUT:
            data = sys.stdin.buffer.read(kpat.MAX_BYTES + 1) if sys.stdin else b""
        elif Path(name).is_dir():
            raise BadInputError("this is a folder; name the files in it")
        else:
            with Path(name).open("rb") as file:
                data = file.read(kpat.MAX_BYTES + 1)
    except OSError as error:
        cause = f"cannot read this file: {error.strerror}"
        raise BadInputError(
            remedies.with_deal(cause, name) if name.isdecimal() else cause
        ) from None
    if len(data) > (kpat.MAX_BYTES if kpat.MARK.encode() in data[:200] else MAX_BYTES):
        raise BadInputError(TOO_LONG)
    return decode(data)
