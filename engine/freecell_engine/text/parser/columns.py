"""Lines of cards, read as `count` columns or as rows across them; None where they do not fit."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from freecell_engine.core.cards import DECK, Card
from freecell_engine.core.deals import deal_in_rows
from freecell_engine.text.notation import Orientation
from freecell_engine.text.parser.lines import WHOLE_BOARD, Line, Slot

Columns = tuple[tuple[Card, ...], ...]


def as_columns(lines: Sequence[Line], count: int) -> Columns | None:
    """The columns, if each line is one, deepest card first."""
    if _is_one_long_line(lines):
        cards = lines[0].cards
        ends = accumulate(map(len, deal_in_rows(cards, count)), initial=0)
        return tuple(cards[start:end] for start, end in pairwise(ends))
    by_label = {line.label: line.cards for line in lines}
    numbers = range(1, count + 1)
    numbered = len(by_label) == len(lines) and all(label in numbers for label in by_label)
    # Only lines that call themselves columns can leave the empty ones out.
    if numbered and (
        len(lines) == count or all(line.role is Orientation.COLUMNS for line in lines)
    ):
        return tuple(by_label.get(number, ()) for number in numbers)
    return tuple(line.cards for line in lines) if len(lines) == count else _spaced(lines, count)


def _spaced(lines: Sequence[Line], count: int) -> Columns | None:
    """The columns of lines in a row, of which the blank ones are empty columns."""
    by_number = {line.number: line.cards for line in lines}
    if not lines or len(by_number) < len(lines):
        return None
    numbers = range(lines[0].number, lines[-1].number + 1)
    fits = len(numbers) == count
    return tuple(by_number.get(number, ()) for number in numbers) if fits else None


def as_rows(lines: Sequence[Line], count: int) -> Columns | None:
    """The columns, if the cards lie as on the table. The first row must span them all."""
    rows = [line for line in lines if line.cards]
    if _is_one_long_line(rows):
        return deal_in_rows(rows[0].cards, count)
    if rows and len(rows[0].cards) == count < len(rows[0].slots):
        # A full row has no gaps, so the dashes are bullets or separators.
        rows = [replace(row, slots=tuple(s for s in row.slots if s.card)) for row in rows]
    columns: list[list[Card]] = [[] for _ in range(count)]
    for depth, row in enumerate(rows):
        places = _places(row.slots, rows[0].slots, count)
        if places is None:
            return None
        for column, slot in zip(places, row.slots, strict=True):
            if not slot.card:
                continue
            if not (0 <= column < count and len(columns[column]) == depth):
                return None
            columns[column].append(slot.card)
    return tuple(map(tuple, columns)) if rows else None


def is_fresh_deal(columns: Columns) -> bool:
    """Whether the columns are as long as those of a deal, ordinary or Easy."""
    dealt = (deal_in_rows(cards, len(columns)) for cards in (DECK, DECK[8:]))
    return list(map(len, columns)) in [list(map(len, each)) for each in dealt]


def _is_one_long_line(lines: Sequence[Line]) -> bool:
    return len(lines) == 1 and len(lines[0].cards) >= WHOLE_BOARD


def _places(row: Sequence[Slot], first: Sequence[Slot], count: int) -> Sequence[int] | None:
    """The column of each slot: by counting, by the cells of a table, or by what stands above."""
    fields = [slot.field - first[0].field for slot in first]
    if fields[-1] == count - 1 and len(set(fields)) == len(fields):
        return [slot.field - first[0].field for slot in row]
    if len(first) != count:
        return None
    if len(row) >= count or not _has_hole(row, first):
        return range(len(row))
    places = [min(range(count), key=lambda at: abs(first[at].end - slot.end)) for slot in row]
    aligned = all(abs(first[at].end - slot.end) <= 1 for at, slot in zip(places, row, strict=True))
    return places if aligned else None


def _has_hole(row: Sequence[Slot], first: Sequence[Slot]) -> bool:
    """Whether spaces leave room for a card before or within the row."""
    usual = min(right.start - left.end for left, right in pairwise(first))
    gaps = (right.start - left.end - usual for left, right in pairwise(row))
    return max([row[0].start - first[0].start, *gaps]) > 2
