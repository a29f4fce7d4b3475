"""The foundations and the free cells. Each function adds what is wrong to `faults`."""

import re
from collections.abc import Sequence

from freecell_engine.core.cards import RANKS, SUIT_NAMES, SUITS, Card
from freecell_engine.core.variant import FREECELL
from freecell_engine.text.parser.lines import RANK, RANK_SPELLINGS, Header, Line, read_words

_SUIT = rf"{'|'.join(SUIT_NAMES).upper()}|[{SUITS}]"
_SUIT_FIRST = re.compile(rf"\b(?P<suit>{_SUIT})[ \"]?[-:=]? ?(?P<rank>{RANK})\b")
_RANK_FIRST = re.compile(rf"\b(?P<rank>{RANK}) ?(?P<suit>{_SUIT})\b")
_NOTHING = re.compile(rf"\b(?:{_SUIT}|0|XX|EMPTY|NONE|NULL)\b|[\W_]")


def read_foundations(headers: Sequence[Header], faults: list[str]) -> tuple[int, ...]:
    """The rank of each suit's foundation, from "H-6 C-A" or "6H AC".

    Here 0 is an empty foundation, as in fc-solve, and not a ten.
    """
    tops = dict.fromkeys(SUITS, 0)
    for header in headers:
        spelling = max((_SUIT_FIRST, _RANK_FIRST), key=lambda each: len(each.findall(header.text)))
        for top in spelling.finditer(header.text):
            rank = 0 if top["rank"] == "0" else RANKS.index(RANK_SPELLINGS[top["rank"]]) + 1
            tops[top["suit"][0]] = max(rank, tops[top["suit"][0]])
        for word in _NOTHING.sub(" ", spelling.sub(" ", header.text)).split():
            faults.append(f'line {header.number}: "{word:.20}" is not a foundation, such as H-5')
    return tuple(tops.values())


def listed_cells(headers: Sequence[Header], faults: list[str]) -> list[Card | None]:
    """The cards and gaps that the headers list. As in fc-solve, a whole list replaces another."""
    lines = [read_words(header.text, header.number) for header in headers]
    faults += [fault for line in lines for fault in stray_faults(line)]
    is_repeated = sum(len(line.slots) >= FREECELL.cells for line in lines) > 1
    return [slot.card for line in (lines[-1:] if is_repeated else lines) for slot in line.slots]


def read_cells(headers: Sequence[Header], count: int, faults: list[str]) -> tuple[Card | None, ...]:
    """The card in each of `count` cells, or in more if there is a fault."""
    cells = listed_cells(headers, faults)
    if any(cells[count:]):
        game = "FreeCell" if count == FREECELL.cells else "this game"
        faults.append(f"there are {len(cells)} free cells; {game} has {count}")
        return tuple(cells)
    return (*cells, *[None] * count)[:count]


def stray_faults(line: Line) -> list[str]:
    """A fault for each word of a line that is not a card."""
    return [f'line {line.number}: "{word:.20}" is not a card' for word in line.strays]
