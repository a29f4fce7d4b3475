"""The signs that decks print for ranks, and the alphabets that they form."""

NUMBERS = ("2", "3", "4", "5", "6", "7", "8", "9")

# Ace, ten, jack, queen and king. Cyrillic Т, В and К look like their Latin twins.
_ALPHABETS = (
    ("A", "10", "J", "Q", "K"),
    ("A", "T", "J", "Q", "K"),
    ("1", "10", "J", "Q", "K"),
    ("1", "10", "V", "D", "R"),
    ("A", "10", "V", "D", "R"),
    ("A", "10", "B", "D", "K"),
    ("1", "10", "B", "D", "K"),
    ("1", "10", "11", "12", "13"),
    ("A", "10", "11", "12", "13"),
    ("T", "10", "B", "Д", "K"),
)
ALPHABETS = tuple((ace, *NUMBERS, *rest) for ace, *rest in _ALPHABETS)

GLYPHS = tuple(dict.fromkeys(glyph for alphabet in ALPHABETS for glyph in alphabet))
NO_CARD = len(GLYPHS)
"""The network's extra class, for an empty place or anything else that is not a card."""
