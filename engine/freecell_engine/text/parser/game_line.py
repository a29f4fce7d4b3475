"""The comment by which board text carries its game, such as "# Game: cells=2 build=suit"."""

import re
from collections.abc import Iterable
from typing import Any

from freecell_engine.core.errors import BadInputError
from freecell_engine.core.variant import CELL_COUNTS, COLUMN_COUNTS, Build, GameChoice, Spaces

_LINE = re.compile(r"^[# ]*GAME:((?: *\w+=\w+)+)", re.MULTILINE)
_RULES: dict[str, Iterable[object]] = {
    "columns": COLUMN_COUNTS,
    "cells": CELL_COUNTS,
    "build": Build,
    "spaces": Spaces,
}


def split_game(text: str) -> tuple[GameChoice, str]:
    """The rules that normalised text names, and the rest of it. Raises BadInputError."""
    if not (line := _LINE.search(text)):
        return GameChoice(), text
    rules: dict[str, Any] = {}
    for name, word in re.findall(r"(\w+)=(\w+)", line[1].lower()):
        rules[name] = next((rule for rule in _RULES.get(name, ()) if str(rule) == word), None)
        if rules[name] is None:
            raise BadInputError(f'"{name:.20}={word:.20}" is no rule of a game that can be played')
    return GameChoice(**rules), text.replace(line[1], "")
