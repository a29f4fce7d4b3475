"""A deal to lay out, and the check of a photo, as JSON and as text."""

from typing import Any

from freecell_engine.text.notation import card_symbol, format_board
from freecell_lens._present.piles import piles
from freecell_lens._usecases.lay_out import LayingOut
from freecell_lens._words import lay_out as words
from freecell_lens._words.readings import reading_message


def to_json(laying: LayingOut) -> dict[str, Any]:
    """The keys of `lay-out --json`. `right` is null without a photo that was read for sure."""
    mislaid = laying.mislaid
    return {
        "deal": laying.number,
        "board": format_board(laying.board),
        "piles": piles(laying.board),
        "rows": laying.rows,
        "right": None if mislaid is None else not mislaid,
        "mislaid": [each._asdict() | {"place": str(each.place)} for each in mislaid or ()],
        "sentences": sentences(laying),
    }


def to_text(laying: LayingOut) -> str:
    """The check of the photo, or else the rows to lay."""
    rows = ["".join(f"{card_symbol(card):>5}" for card in row) for row in laying.rows]
    return "\n".join(sentences(laying) + ([] if laying.reading else ["", *rows]))


def sentences(laying: LayingOut) -> list[str]:
    """How to lay the deal, or what its photo shows."""
    if laying.reading is None:
        return words.how(laying.number, laying.board)
    if (mislaid := laying.mislaid) is None:
        return [words.not_checked(reading_message(laying.reading))]
    return words.checked(laying.number, mislaid)
