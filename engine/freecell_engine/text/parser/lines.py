"""What each line of typed text holds: a header, cards, or nothing of the board."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from freecell_engine.core.cards import RANKS, SUITS, Card
from freecell_engine.text.notation import Orientation

RANK_SPELLINGS = (
    {rank: rank for rank in RANKS}
    | {str(number): rank for number, rank in enumerate(RANKS, 1)}
    | {"0": "T"}
)
RANK = "1[0-3]|[0-9ATJQK]"
_RANK_FIRST = re.compile(rf"(?P<rank>{RANK})(?P<suit>[{SUITS}])")
_SUIT_FIRST = re.compile(rf"(?P<suit>[{SUITS}])-?(?P<rank>{RANK})")
_WORD = re.compile(r"\[ *\]|\b[CDHS]-\w+|(?:[^\W_]|\?)+|[-_.*]+")
_GAP = re.compile(r"[-_*]{1,2}|\.\.|\[ *\]|XX|EMPTY|NONE|NULL")
_DELIMITER = re.compile(r"[,;|\t]")
_FRAME = r"""[\s"'`>*|,;\[({]*"""
_FOUNDATIONS = r"FOUNDATIONS?|FOUNDS?|HOME ?CELLS|HOMES?"
_CELLS = r"FREE[ _-]?CELLS?|FC|CELLS?|FREE|RESERVES?"
_HEADER = re.compile(rf"\b(?:(?P<foundations>{_FOUNDATIONS})|{_CELLS})\b[ \"'*]*(?P<colon>[:=])?")
_LABEL = re.compile(
    rf"""{_FRAME}(?:
        (?P<name>COLUMN|COL|CASCADE|STACK|PILE|TABLEAU|ROW)[ .#_]*(?P<named>10|\d)\b[.):]*
      | (?:C|\#)(?P<short>10|\d):
      | \#?(?P<number>\d\d?)(?:\ ?[.):\]]|\ -\ |(?=[\s,;|"]|$))
      | (?P<colon>:)
    )""",
    re.VERBOSE,
)
_LIST = re.compile(r"\[[^\[\]]*\]")  # As in JSON, where it may be spread over lines.
_COLUMN_HEADS = re.compile(r"\W*C1\W+C2\W+C3\W+C4\W+C5\W+C6\W+C7\W+C8\W*")
_HEADING = re.compile(rf"\W*(?!FREECELL\b)({_FOUNDATIONS}|{_CELLS})[^\w:=]*")
_SOLVERS_TOP_ROW = re.compile(rf"(?P<cells>[\w ]*?)(?P<home>(?: [{SUITS}]-(?:{RANK})){{4}}) *")
# Longer than any column, so a line with this many cards holds the whole board.
WHOLE_BOARD = 20


class Slot(NamedTuple):
    """A card or a marked gap, with its place on the line in characters and in table cells."""

    card: Card | None
    start: int
    end: int
    field: int


@dataclass(frozen=True)
class Line:
    """A line of the board, with its `number` in the text and the `strays` that are not cards.

    `label` is the number before the cards, and `role` what the label says that they are.
    """

    number: int
    slots: tuple[Slot, ...] = ()
    strays: tuple[str, ...] = ()
    label: int | None = None
    role: Orientation | None = None

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(slot.card for slot in self.slots if slot.card)


class Header(NamedTuple):
    """A line that gives the foundations or the cells. `text` is what follows its name."""

    number: int
    kind: Literal["foundations", "cells"]
    text: str


@dataclass
class ParsedText:
    """The headers and lines of a text. `read_lines` fills it, and then its caller owns it."""

    headers: list[Header] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)


def read_lines(text: str) -> ParsedText:
    """The headers and board lines of normalised text. Titles and frames are dropped."""
    parsed = ParsedText()
    text = _LIST.sub(lambda cards: " ".join(cards[0].splitlines()), text)
    for number, whole in enumerate(_with_headers_joined(text.splitlines()), 1):
        for part in _parts(re.split(r"(?:^|\s)(?:#(?!\d)|//)", whole)[0], number):
            if header := _header(part, number):
                parsed.headers.append(header)
            elif line := _board_line(part, number):
                parsed.lines.append(line)
    parsed.lines = list(_join_to_labels(parsed.lines))
    return parsed


def _with_headers_joined(lines: list[str]) -> list[str]:
    """The lines, with cells and foundations that are set out in other ways made into headers."""
    heading, slots = None, 0
    for at, line in enumerate(lines):
        words = read_words(line, 0)
        if name := _HEADING.fullmatch(line):
            heading, slots, lines[at] = at, 0, name[1]
        elif (
            heading is not None
            and words.slots
            and not words.strays
            and slots < len(SUITS) >= len(words.cards)
        ):
            lines[heading] += f"{' ' if slots else ': '}{line}"
            slots, lines[at] = slots + len(words.slots), ""
        else:
            heading = None
            # As fc-solve prints it, with no names and no marks for empty cells.
            if (row := _SOLVERS_TOP_ROW.fullmatch(line)) and not read_words(row["cells"], 0).strays:
                cells = re.sub(r"(?<!\S) {4}(?= *\S)", " - ", row["cells"])
                lines[at] = f"FREECELLS: {cells} FOUNDATIONS: {row['home']}"
    return lines


def read_words(text: str, number: int, start: int = 0) -> Line:
    """The cards, gaps and stray words of a line."""
    slots, strays, fields, passed = [], [], 0, 0
    for word in _WORD.finditer(text, start):
        fields += len(_DELIMITER.findall(text, passed, word.start()))
        passed = word.start()
        joins_cards = word[0] == "-" and text[word.start() - 1 : word.start()].isalnum()
        if cards := _cards(word, fields):
            slots += cards
        elif _GAP.fullmatch(word[0]) and not joins_cards:
            slots.append(Slot(None, *word.span(), fields))
        elif word[0].strip("-_.*"):
            strays.append(word[0])
    return Line(number, tuple(slots), tuple(strays))


def _cards(word: re.Match[str], field: int) -> list[Slot]:
    """One card, or several written without spaces."""
    for spelling in (_RANK_FIRST, _SUIT_FIRST):
        if not spelling.sub("", word[0]):
            cards = spelling.finditer(word.string, *word.span())
            return [Slot(RANK_SPELLINGS[c["rank"]] + c["suit"], *c.span(), field) for c in cards]
    return []


def _parts(text: str, number: int) -> Iterator[str]:
    """Cut a line that holds two headers, or a whole board with marks between its columns."""
    if len(read_words(text, number).cards) >= WHOLE_BOARD:
        for mark in (r"\]\s*,?\s*\[", "/", r"\|", ";"):
            if 5 <= len(re.findall(mark, text)) <= 10:
                yield from (
                    part if part.strip() else "-" for part in re.split(mark, text.strip("/|; "))
                )
                return
    cuts = [header.start() for header in _HEADER.finditer(text) if header["colon"]][1:]
    yield from (text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True))


def _header(text: str, number: int) -> Header | None:
    name = _HEADER.search(text)
    if not name or re.search(r"\w", text[: name.start()]):
        return None
    rest = text[name.end() :]
    # "FreeCell: game 42" and "Free cells    Foundations" are titles.
    certain = name["colon"] and name[0].rstrip(":= ") != "FREECELL"
    words = read_words(rest, number)
    if certain or (words.slots and not words.strays and len(words.cards) < WHOLE_BOARD):
        return Header(number, "foundations" if name["foundations"] else "cells", rest)
    return None


def _board_line(text: str, number: int) -> Line | None:
    """The line of the board that this text is; None for a title or a frame."""
    if _COLUMN_HEADS.fullmatch(text):
        return None
    text = _close_up(text)
    label = _LABEL.match(text)
    line = read_words(text, number, label.end() if label else 0)
    if label:
        digits = label["named"] or label["short"] or label["number"]
        line = replace(line, label=int(digits) if digits else None)
        if not label["number"]:
            line = replace(
                line, role=Orientation.ROWS if label["name"] == "ROW" else Orientation.COLUMNS
            )
    elif ":" in text and len(line.cards) > 2:
        # Such as "Deal 42: 5S JS ...".
        after = read_words(text, number, text.rindex(":"))
        line = after if after.cards == line.cards else line
    wordy = any(len(word) > 2 for word in line.strays) and len(line.strays) >= len(line.cards)
    if line.cards:
        return None if wordy and line.role is None else line
    if label and label["colon"]:
        return line if not wordy else None
    is_empty_column = len(line.slots) == 1 or (label and not line.slots)
    return line if is_empty_column and not line.strays else None


def _close_up(text: str) -> str:
    """Join ranks to their suits, on a line that sets them all apart: "5 S  4 D"."""
    if read_words(text, 0).cards:
        return text
    suit_last = re.search(rf"[{SUITS}]\W*$", text)
    pair = rf"\b({RANK}) ([{SUITS}])\b" if suit_last else rf"\b([{SUITS}]) ({RANK})\b"
    return re.sub(pair, r"\1\2 ", text)


def _join_to_labels(lines: list[Line]) -> Iterator[Line]:
    """Give "Column 3:" the cards on the lines below it, and drop numbers that label nothing."""
    numbered = any(line.cards and line.label is not None for line in lines)
    heading = None
    for line in lines:
        if heading and line.label is None and line.role is None:
            slots, strays = heading.slots + line.slots, heading.strays + line.strays
            heading = replace(heading, slots=slots, strays=strays)
            continue
        if heading:
            yield heading
        heading = line if line.role and line.label is not None and not line.slots else None
        if not heading and (line.cards or line.role or line.label is None or numbered):
            yield line
    if heading:
        yield heading
