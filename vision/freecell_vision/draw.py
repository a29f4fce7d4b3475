"""Draws a reading's doubts and the next move on the picture that it came from."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from freecell_engine.core.board import Move
from freecell_vision.frame import Pixels
from freecell_vision.geometry import Rect
from freecell_vision.reading import Reading

Colour = tuple[int, int, int]

# Blue, green, red. Amber and sky blue stay apart for colour-blind players.
SOURCE: Colour = (0, 190, 255)
TARGET: Colour = (255, 200, 70)
DOUBT: Colour = (200, 80, 255)
INK: Colour = (28, 24, 22)
PAPER: Colour = (250, 250, 250)


def annotate(
    bgr: Pixels,
    reading: Reading,
    move: Move | None = None,
    caption: str = "",
    shift: tuple[float, float] = (0, 0),
    with_target: bool = True,
) -> Pixels:
    """A copy of the picture with the doubts and the move drawn, and the caption in a band below.

    `shift` is how far the picture has moved since it was read.
    """
    picture = bgr.copy()
    card_px = min(reading.layout.columns[0][2:]) if reading.layout else bgr.shape[1] // 12
    line_px = max(2, card_px // 24)

    def corners(rect: Rect) -> np.ndarray:
        return np.asarray(np.add(reading.quad(rect), shift), float)

    if move:
        source = np.vstack([corners(reading.rects[card]) for card in move.cards])
        target = corners(reading.move_rects(move)[1])
        _outline(picture, source, SOURCE, line_px)
        if with_target:
            _outline(picture, target, TARGET, line_px)
            _arrow(picture, source.mean(axis=0), target.mean(axis=0), line_px)
    for doubt in reading.doubts:
        shown = corners(doubt.rect)
        pile = (
            reading.board.pile(doubt.place)
            if reading.board and doubt.place.kind == "column"
            else ()
        )
        if covering := pile[doubt.depth + 1 : doubt.depth + 2]:
            shown[2:] = corners(reading.rects[covering[0]])[1::-1]
        _outline(picture, shown, DOUBT, max(1, line_px - 1))
        box = Rect(*cv2.boundingRect(shown.astype(np.int32)))
        label(picture, "/".join(doubt.options[:2]) + "?", box, max(10, card_px // 6), DOUBT)
    return np.concatenate([picture, _band(caption, bgr.shape[1])]) if caption else picture


def label(picture: Pixels, text: str, card: Rect, size_px: int, colour: Colour) -> None:
    """Write in a card's top right corner, away from the usual index."""
    font = ImageFont.load_default(size_px)
    tag = Image.new("RGB", (round(font.getlength(text)) + 4, size_px + 2), colour)
    ImageDraw.Draw(tag).text((2, 0), text, INK, font)
    area = picture[max(0, card.y) :, max(0, card.right - tag.width) :][: tag.height, : tag.width]
    area[:] = np.asarray(tag)[: area.shape[0], : area.shape[1]]


def _outline(picture: Pixels, corners: np.ndarray, colour: Colour, line_px: int) -> None:
    """Draw a line just outside the corners of some cards."""
    outward = corners - corners.mean(axis=0)
    outward *= 1.5 * line_px / (np.linalg.norm(outward, axis=1, keepdims=True) + 1)
    hull = cv2.convexHull(np.round(corners + outward).astype(np.int32))
    for paint, thickness in ((INK, line_px + 3), (colour, line_px)):
        cv2.polylines(picture, [hull], True, paint, thickness, cv2.LINE_AA)


def _arrow(picture: Pixels, start: np.ndarray, end: np.ndarray, line_px: int) -> None:
    length = max(1.0, float(np.linalg.norm(end - start)))
    along = (end - start) / length
    across = along[::-1] * (1, -1) * line_px
    neck = end - along * min(length / 2, 7 * line_px)
    side = [(start, 0.7), (neck, 1.3), (neck, 3.8)]
    points = (
        [at + across * by for at, by in side] + [end] + [at - across * by for at, by in side[::-1]]
    )
    shape = [np.round(points).astype(np.int32)]
    cv2.fillPoly(picture, shape, SOURCE, cv2.LINE_AA)
    cv2.polylines(picture, shape, True, INK, max(1, line_px // 2), cv2.LINE_AA)


def _band(caption: str, width_px: int) -> Pixels:
    """A strip that holds the caption, wrapped to the width."""
    size_px = max(13, width_px // 50)
    font = ImageFont.load_default(size_px)
    lines = []
    for paragraph in caption.splitlines():
        lines.append("")
        for word in paragraph.split():
            if lines[-1] and font.getlength(f"{lines[-1]} {word}") > width_px - 2 * size_px:
                lines.append("")
            lines[-1] = f"{lines[-1]} {word}".strip()
    band = Image.new("RGB", (width_px, round(size_px * (1.35 * len(lines) + 1.1))), INK)
    for number, line in enumerate(lines):
        ImageDraw.Draw(band).text((size_px, size_px * (0.6 + 1.35 * number)), line, PAPER, font)
    return np.asarray(band)
