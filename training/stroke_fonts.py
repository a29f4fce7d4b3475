"""Pixel fonts designed at random from strokes, with the squared signs of retro games."""

from functools import cache

import cv2
import numpy as np

from training.fonts import Sign
from training.paint import Dice, Mask, trimmed

STOCK = 3000
"""How many such fonts there are. They are kept, since drawing one is slow."""

# Each way to draw a sign, as strokes parted by "|". A point is an x of 0 to 4 and a y of 0 to 8.
# An "r" marks a corner that the font may cut off.
_RING = "20 40r 48r 08r 00r 20"
_STROKES = {
    "0": (_RING, _RING, f"{_RING}|06 42"),
    "1": ("20 28", "11 20 28", "11 20 28|18 38"),
    "2": ("00 40r 44r 04r 08 48", "02 00r 40r 43 07 08 48", "01 00r 40r 44r 04r 08 48"),
    "3": ("00 40r 44r 14|24 44r 48r 08", "00 40 23 43r 48r 08r 07", "01 00r 40r 48r 08r 07|24 44"),
    "4": (
        "00 04 44|40 48",
        "00 05 45|31 38",
        "38 30 05 06 46",
        "48 40 20 03 05 45",
        "20 05 45|33 38",
    ),
    "5": ("40 00 04 44r 48r 08", "40 00 03 43r 48r 08r 07"),
    "6": ("40 00r 08r 48r 44r 04", "41 40r 00r 08r 48r 44r 04", "30 20 03 08r 48r 44r 04"),
    "7": ("00 40 48", "01 00 40 42 25 28", "00 40 18", "00 40 42 15 18"),
    "8": ("24 04r 00r 40r 44r 24 04r 08r 48r 44r 24", f"{_RING}|04 44"),
    "9": ("08 48r 40r 00r 04r 44", "48 40r 00r 04r 44", "07 08r 48r 40r 00r 04r 44"),
    "A": (
        "08 00r 40r 48|04 44",
        "08 00r 40r 48|05 45",
        "08 03 20 43 48|05 45",
        "08 02 20 42 48|04 44",
    ),
    "J": ("40 48r 08r 06", "10 40|30 38r 08r 06", "20 40 48r 08r 05"),
    "Q": (f"{_RING}|26 48", "20 40r 47r 07r 00r 20|25 48", "20 40r 46r 06r 00r 20|26 28 48"),
    "K": ("00 08|40 04 48", "00 08|04 24|40 42 24 46 48", "00 08|04 14|40 14 48"),
    "T": ("00 40|20 28",),
}
SIGNS = frozenset(_STROKES)


def _points(stroke: str, scale: np.ndarray, cut: float) -> np.ndarray:
    """A stroke's points on a grid, with its marked corners cut off by so many of its squares."""
    words = stroke.split()
    points = np.array([(int(word[0]), int(word[1])) for word in words]) * scale
    line = []
    for at, (word, point) in enumerate(zip(words, points, strict=True)):
        for other in points[[at - 1, at + 1]] if word.endswith("r") else [point]:
            length = max(float(np.linalg.norm(other - point)), 1)
            line.append(point + (other - point) * min(cut / length, 0.5))
    return np.asarray(np.round(line), np.int32)


@cache
def stroke_font(number: int, capital_px: int) -> dict[str, Sign]:
    """The signs of one font of the stock, with capitals about `capital_px` high."""
    dice = Dice(number)
    height = dice.randint(5, 13)
    width = max(3, round(height * dice.uniform(0.4, 0.85)))
    cut = dice.pick({0: 2, 1: 5, 2: height > 8})
    pen = dice.pick({(1, 1): 5, (1, 2): 3 * (width > 4), (2, 2): 2 * (width > 5 and height > 7)})
    scale = np.array([(width - 1) / 4, (height - 1) / 8])

    def drawn(way: str) -> Mask:
        grid = np.zeros((height + 1, width + 1), np.uint8)
        cv2.polylines(grid, [_points(each, scale, cut) for each in way.split("|")], False, 255)
        inked = trimmed(np.asarray(cv2.dilate(grid, np.ones(pen))))
        zoom = capital_px / len(inked)
        return np.asarray(
            cv2.resize(inked, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_NEAREST)
        )

    return {sign: Sign(drawn(dice.choice(ways)), 0) for sign, ways in _STROKES.items()}
