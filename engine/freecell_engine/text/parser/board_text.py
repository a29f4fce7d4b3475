"""Boards as people type them. docs/use/boards.md lists the forms."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from freecell_engine.core.board import Board
from freecell_engine.core.cards import SUITS
from freecell_engine.core.deals import EASY_FOUNDATIONS
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.variant import COLUMN_COUNTS, GameChoice, Variant
from freecell_engine.text.notation import Orientation
from freecell_engine.text.parser.columns import Columns, as_columns, as_rows, is_fresh_deal
from freecell_engine.text.parser.deck_check import deck_faults, implied_foundations
from freecell_engine.text.parser.game_line import split_game
from freecell_engine.text.parser.headers import (
    listed_cells,
    read_cells,
    read_foundations,
    stray_faults,
)
from freecell_engine.text.parser.lines import (
    RANK,
    WHOLE_BOARD,
    Header,
    Line,
    ParsedText,
    read_lines,
)
from freecell_engine.text.parser.spelling import normalise

MOST_FAULTS = 20
_ROWS_OR_COLUMNS = "the lines could be rows or columns"
_OR_ROWS = ", but they could also be rows"


class OrientationError(BadInputError):
    """The error for text that is a board both as rows and as columns, which is its last fault."""


class OtherGameError(BadInputError):
    """The error for text whose last fault is that it has another number of columns or cells."""


_ERRORS = {
    _ROWS_OR_COLUMNS: OrientationError,
    "columns, where this game has": OtherGameError,
    "free cells; ": OtherGameError,
}


class TypedBoard(NamedTuple):
    """A board, and the number of cells that its text seems to list if that is not its game's."""

    board: Board
    cells_listed: int | None = None


def parse_board(
    text: str, orientation: Orientation | None = None, choice: GameChoice = GameChoice()
) -> Board:
    """The board in text of any usual form. Raises BadInputError, which names every fault.

    `orientation` is needed only for text that is a board both as rows and as columns. `choice`
    outweighs the rules that the text names. The rest are FreeCell's.
    """
    return read_board(text, orientation, choice).board


def read_board(text: str, orientation: Orientation | None, choice: GameChoice) -> TypedBoard:
    """The same, with a word on its cells."""
    named, plain = split_game(normalise(text))
    choice = choice.over(named)
    parsed, variant = read_lines(plain), choice.variant()
    if fault := _numbering_fault(plain, parsed):
        raise BadInputError(fault)
    listed = listed_cells([header for header in parsed.headers if header.kind == "cells"], [])
    # A list may stop at its last card, but not short of a gap.
    is_odd = choice.cells is None and listed[-1:] == [None] and 1 < len(listed) != variant.cells
    try:
        return TypedBoard(
            _read_board(parsed, orientation, variant), len(listed) if is_odd else None
        )
    except BadInputError:
        for other in _with_top_row(parsed, variant.cells):
            with suppress(BadInputError):
                return TypedBoard(_read_board(other, orientation, variant))
        raise


def _numbering_fault(text: str, parsed: ParsedText) -> str:
    """What keeps a text from naming cards at all; empty if nothing does."""
    numbers = set(
        re.findall(rf"\b[{SUITS}](\d\d?)\b", text) or re.findall(rf"\b(\d\d?)[{SUITS}]\b", text)
    )
    if {"0", "10", "12"} <= numbers and "13" not in numbers:
        return "the ranks seem to run from 0 to 12; number them from 1 for an ace, or write A J Q K"
    if parsed.headers or any(line.cards for line in parsed.lines):
        return ""
    if len(re.findall(rf"\b(?:{RANK})\b", text)) >= WHOLE_BOARD:
        return "these cards have no suits; write each with its suit, such as 10H or QS"
    return "there are no cards in this text" if text.strip() else "this is empty"


def _read_board(parsed: ParsedText, orientation: Orientation | None, variant: Variant) -> Board:
    faults: list[str] = []
    home_headers = [header for header in parsed.headers if header.kind == "foundations"]
    foundations = read_foundations(home_headers, faults)
    cells = read_cells(
        [header for header in parsed.headers if header.kind == "cells"], variant.cells, faults
    )
    faults += [fault for line in parsed.lines for fault in stray_faults(line)]

    cards = [*filter(None, cells), *(card for line in parsed.lines for card in line.cards)]
    implied = implied_foundations(cards)
    if not home_headers and implied == EASY_FOUNDATIONS:
        foundations = implied
    faults += deck_faults(cards, foundations)
    # A forgotten ace looks just like one that is home, so the player has to say which.
    if faults and not home_headers and not deck_faults(cards, implied) and any(implied):
        tops = " ".join(f"{suit}-{rank}" for suit, rank in zip(SUITS, implied, strict=True))
        faults.append(f'for cards that are home, add the line "Foundations: {tops}"')

    columns = _read_columns(parsed.lines, orientation, variant.columns, faults)
    if len(faults) > MOST_FAULTS:
        faults[MOST_FAULTS:] = [f"and {len(faults) - MOST_FAULTS} more faults"]
    if faults:
        kinds = (kind for words, kind in _ERRORS.items() if words in faults[-1])
        raise next(kinds, BadInputError)("; ".join(faults))
    return Board(columns, cells, foundations, variant)


def _read_columns(
    lines: Sequence[Line], orientation: Orientation | None, count: int, faults: list[str]
) -> Columns:
    if not any(line.cards for line in lines):
        return ((),) * count
    roles = {line.role for line in lines if line.role and (line.cards or len(lines) == count)}
    wanted = {orientation} if orientation else roles or set(Orientation)
    readers = {Orientation.COLUMNS: as_columns, Orientation.ROWS: as_rows}
    readings = [
        found for each in Orientation if each in wanted and (found := readers[each](lines, count))
    ]
    readings = [columns for columns in readings if is_fresh_deal(columns)] or readings
    one_line = len(lines) == 1 and len(lines[0].cards) > count
    if one_line and readings and is_fresh_deal(readings[0]):
        return readings[-1]  # The order of dealing, unless the orientation was given.
    is_dealt = len(lines) in COLUMN_COUNTS and is_fresh_deal(tuple(line.cards for line in lines))
    if is_dealt and len(lines) != count and wanted != {Orientation.ROWS}:
        fault = f"the lines look like {len(lines)} columns, where this game has {count}"
        faults.append(fault + _OR_ROWS * bool(readings))
        return ()
    if len(readings) == 1 and not one_line:
        return readings[0]
    if len(readings) == 2 and not one_line:
        faults.append(_ROWS_OR_COLUMNS)
    else:
        faults.append(_shape_fault(len(lines), wanted, count))
    return ()


def _shape_fault(line_count: int, wanted: set[Orientation], count: int) -> str:
    columns = f"{count} columns (write an empty one as a colon)"
    rows = f"rows across {count} columns (write each gap as --)"
    shapes = [
        shape for each, shape in zip(Orientation, (columns, rows), strict=True) if each in wanted
    ]
    lines = "1 line of cards does" if line_count == 1 else f"{line_count} lines of cards do"
    return f"{lines} not make {' or '.join(shapes)}"


def _with_top_row(parsed: ParsedText, count: int) -> list[ParsedText]:
    """Readings of the text with its first line as cells and foundations, either way round."""
    if parsed.headers or len(parsed.lines) < 2:
        return []
    top, *rest = parsed.lines
    set_apart = len(top.cards) < len(top.slots) or rest[0].number > top.number + 1
    if len(top.slots) != count + len(SUITS) or not set_apart:
        return []
    words = [slot.card or "-" for slot in top.slots]
    orders = (words[:count], words[count:]), (words[len(SUITS) :], words[: len(SUITS)])
    return [
        ParsedText(
            [
                Header(top.number, "cells", " ".join(cells)),
                Header(top.number, "foundations", " ".join(home)),
            ],
            rest,
        )
        for cells, home in orders
    ]
