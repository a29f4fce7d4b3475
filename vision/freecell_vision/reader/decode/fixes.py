"""Fixes: the player's word for which card lies at a place."""

import re
from typing import NamedTuple

from freecell_engine.core.cards import Card
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.places import FOUNDATION, Place
from freecell_engine.text.parser.lines import read_words
from freecell_engine.text.parser.spelling import normalise

MAX_CHARACTERS = 100
_FIX = re.compile(
    r"(?:(?:column\s*)?(?P<column>10|[1-9])\s*[,.:\s]\s*(?:card\s*)?(?P<depth>[1-9][0-9]?)"
    r"|cell\s*(?P<cell>[1-8])|foundation)\s*[=:]\s*(?P<card>\S+)",
    re.IGNORECASE,
)


class Fix(NamedTuple):
    """A card that the player says lies at a place. `depth` counts from 0."""

    place: Place
    depth: int
    card: Card


def parse_fix(text: str) -> Fix:
    """The fix in a text such as "column 3, card 2=AH". Raises BadInputError."""
    found = _FIX.fullmatch(text.strip()) if len(text) <= MAX_CHARACTERS else None
    if not found:
        forms = '"column 3, card 2=AH", "3.2=AH", "cell 1=KD" or "foundation=5C"'
        raise BadInputError(f"cannot understand the fix {text[:MAX_CHARACTERS]!r}: write {forms}")
    card = _parse_card(found["card"])
    if found["column"]:
        return Fix(Place("column", int(found["column"]) - 1), int(found["depth"]) - 1, card)
    return Fix(Place("cell", int(found["cell"]) - 1) if found["cell"] else FOUNDATION, 0, card)


def _parse_card(word: str) -> Card:
    """The card that a word spells, as in a typed board. Nothing may come before or after it."""
    text = normalise(word)
    for slot in read_words(text, number=1).slots:
        if slot.card and (slot.start, slot.end) == (0, len(text)):
            return slot.card
    raise BadInputError(f"{word!r} is not a card: write its rank and suit, as in AH")
