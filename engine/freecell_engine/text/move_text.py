"""Moves as players and solvers write them: finding them in a text, and splitting them up."""

import re
from typing import NamedTuple

from freecell_engine.core.errors import BadInputError
from freecell_engine.core.places import FOUNDATION, Place
from freecell_engine.text.notation import CELL_LETTERS
from freecell_engine.text.parser.lines import read_words
from freecell_engine.text.parser.spelling import normalise

MOST_MOVES = 2000
_PLACE = f"10|[1-9h{CELL_LETTERS}]"
_MOVE = re.compile(rf"({_PLACE})({_PLACE})(?:v([1-9a-d])|=([cdhs]))?", re.IGNORECASE)
_SPELT_PLACE = r"(?:(stack|freecell) (\d)|the foundations)"
_SPELT_MOVE = re.compile(rf"Move (a|\d\d?) cards? from {_SPELT_PLACE} to {_SPELT_PLACE}")
_SOLVERS_REMARKS = re.compile(
    r"""^[ ]*(?: [-=]{6,} | This[ ](?:game|scan)[ ].* | Total[ ]number[ ]of[ ].*
    | \#?\d+[ ]+Attempt:.* | (?:Winnable[ ]in|Deal[ ]\d+\.) .*
    | \d+\.[ ]\S+[ ].*[ ]from[ ].* )[ \r]*$""",
    re.VERBOSE | re.MULTILINE,
)
"""What fc-solve, FreeCell Pro and our own `solve` print around a line."""
_LABEL = re.compile(
    r"^\W*(?:my )?(?:moves|solution|line)\b[^:\n]{0,20}:", re.IGNORECASE | re.MULTILINE
)
_NUMBER = re.compile(r"(?<!\S)\d{1,4}[.)](?=\s+\w)")


class IllegalLineError(BadInputError):
    """The error for moves that cannot be read or played."""


class WrittenMove(NamedTuple):
    """A move as it was written. `length` and `suit` are None where the writer left them out."""

    word: str
    source: Place
    target: Place
    length: int | None
    suit: str | None


def parse_moves(text: str) -> list[WrittenMove]:
    """The moves of a text that holds nothing else. Raises BadInputError."""
    words = _words(_bare(text))
    if len(words) > MOST_MOVES:
        raise IllegalLineError(f"this line is too long: the limit is {MOST_MOVES} moves")
    moves = []
    for number, word in enumerate(words, 1):
        if not (found := _MOVE.fullmatch(word)):
            raise IllegalLineError(
                f'move {number}, "{word:.20}", is not in standard notation: give its source and '
                "its target, as in 3a, a7 or 5h"
            )
        source, target, length, suit = found.groups()
        places = _place(source), _place(target)
        moves.append(
            WrittenMove(word, *places, int(length, 16) if length else None, suit and suit.upper())
        )
    return moves


def ways_to_split(text: str) -> list[tuple[str, str]]:
    """Each way to see a text as something and then moves, the likeliest first.

    "5h" is both a card and a move. So moves must have one among them that is no card, or else be in
    small letters after a board in capitals.
    """
    spelt = _SPELT_MOVE.search(text)
    if spelt:
        return [(_bare(text[: spelt.start()]), text[spelt.start() :])]
    lines = _bare(text).splitlines()
    start = len(lines)
    while start and all(map(_MOVE.fullmatch, _words(lines[start - 1]))):
        start -= 1
    firsts = [at for at in range(start, len(lines)) if lines[at].strip()]
    plain = next((at for at in firsts if read_words(normalise(lines[at]), 0).strays), None)
    if plain is not None:
        firsts = [at for at in reversed(firsts) if at <= plain]
    elif not (
        "".join(lines[start:]).islower()
        and re.search(r"\b[\dATJQK][CDHS]\b|\d\d", "".join(lines[:start]))
    ):
        firsts = []
    return [("\n".join(lines[:at]), "\n".join(lines[at:])) for at in firsts[:12]]


def _bare(text: str) -> str:
    """The text without labels and remarks, and with fc-solve's spelt-out moves in notation."""
    if spelt := _SPELT_MOVE.findall(text):
        return " ".join(_in_notation(*move) for move in spelt)
    attempt = re.search(r"^ *(#?\d+) +Attempt:", text, re.MULTILINE)
    title = (
        f"Game {attempt[1]}\n"
        if attempt and attempt.start() == len(text) - len(text.lstrip())
        else ""
    )
    return title + _LABEL.sub("\n", _SOLVERS_REMARKS.sub("", text))


def _in_notation(count: str, *places: str) -> str:
    def letter(kind: str, number: str) -> str:
        if kind == "stack":
            return str(int(number) + 1)
        return CELL_LETTERS[int(number) % len(CELL_LETTERS)] if kind else "h"

    return f"{letter(*places[:2])}{letter(*places[2:])}v{1 if count == 'a' else int(count):x}"


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;.\ufeff]+", _NUMBER.sub("", text))


def _place(letter: str) -> Place:
    if letter.isdecimal():
        return Place("column", int(letter) - 1)
    letter = letter.lower()
    return FOUNDATION if letter == "h" else Place("cell", CELL_LETTERS.index(letter))
