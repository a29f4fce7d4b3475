"""From bytes to plain text in which each card has one spelling of its suit."""

import math
import re
import unicodedata

from freecell_engine.core.cards import RANK_NAMES, RANKS, SUIT_NAMES
from freecell_engine.core.errors import BadInputError

MAX_BYTES = 64 * 1024
TOO_LONG = f"this is too long for a board: the limit is {MAX_BYTES // 1024} KB"

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
"""Latin-1 fits any bytes, so that a title in another code page does no harm."""

# The control characters are the suits of DOS.
_SUIT_SYMBOLS = {"C": "♣♧\x05", "D": "♦♢◆\x04", "H": "♥♡❤\x03", "S": "♠♤\x06"}
_INVISIBLE = "\0\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\x1a"
_BINARY = re.compile("[\x01\x02\x0e-\x19]")
_FIRST_PLAYING_CARD = 0x1F0A1
_SPELLINGS = str.maketrans(
    {symbol: suit for suit, symbols in _SUIT_SYMBOLS.items() for symbol in symbols}
    | dict.fromkeys(_INVISIBLE, "")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("│┃║", "|")
    | {
        chr(_FIRST_PLAYING_CARD + 16 * row + place): rank + suit
        for row, suit in enumerate("SHDC")
        for place, rank in enumerate("A23456789TJ QK")  # Unicode has a knight before the queen.
        if rank != " "
    }
)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_RANK_WORDS = dict(zip(map(str.upper, RANK_NAMES), RANKS, strict=True))
_CARD_NAME = re.compile(
    rf"\b({'|'.join(_RANK_WORDS)}|10|[{RANKS}])(?: OF)? ({'|'.join(SUIT_NAMES).upper()})\b"
)
_SUIT_THEN_RANK = re.compile(
    rf"\b(CLUB|DIAMOND|HEART|SPADE)S?_({'|'.join(_RANK_WORDS)}|1[0-3]|[1{RANKS}])\b"
)


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252."""
    from charset_normalizer import from_bytes  # Here, as a numbered deal does not need it.

    # The library's statistics take suit symbols and colour codes for noise, so they get one byte.
    return str(
        from_bytes(data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=_ENCODINGS).best()
    )


def normalise(text: str) -> str:
    """The text in capitals, with letters for suit symbols and for the names of cards."""
    if _BINARY.search(text):
        raise BadInputError("this is not text")
    if len(text) > MAX_BYTES:
        raise BadInputError(TOO_LONG)
    text = unicodedata.normalize("NFKC", text).translate(_SPELLINGS)
    text = _TERMINAL_COLOUR.sub("", text).upper()
    text = _SUIT_THEN_RANK.sub(lambda name: _RANK_WORDS.get(name[2], name[2]) + name[1][0], text)
    return _CARD_NAME.sub(lambda name: _RANK_WORDS.get(name[1], name[1]) + name[2][0], text)
