"""Cuts each network's samples from labelled pictures, with the errors of earlier stages."""

from collections.abc import Iterator

import numpy as np

from freecell_vision.frame import Pixels
from freecell_vision.reader import config, zoom
from freecell_vision.reader.classify.glyphs import GLYPHS, NO_CARD
from freecell_vision.reader.locate.card_edges import ROW_PX
from freecell_vision.reader.locate.piles import CELL_PX, FOUND_WIDTHS_PX, USUAL_WIDTH_PX
from training.paint import Dice
from training.piles import NO_SUIT, CloseUp
from training.scenes import Scene

OVERVIEW_PX = 256, 176
STRIP_HEIGHT_PX = 224
CORNER_SHARE = 0.07
WHOLE_SHARE = 0.45

Sample = tuple[Pixels, zoom.Floats]


def _zoomed(dice: Dice, drawn: CloseUp, error: float, factor: float = 1) -> tuple[zoom.Zoom, float]:
    """A zoom and the pile's middle, each with an error such as the earlier stages make."""
    width = drawn.card_width * (1 + dice.gauss(0, error))
    whole = 0, 0, drawn.bgr.shape[1], len(drawn.bgr)
    return zoom.Zoom(drawn.bgr, width / factor, whole), drawn.x + dice.gauss(0, error * 0.6) * width


def finder_width(dice: Dice) -> float:
    """A width at which the finder meets cards."""
    low, high = FOUND_WIDTHS_PX
    return dice.pick(
        {dice.spread(low * 0.9, high * 1.1): 2, USUAL_WIDTH_PX * dice.spread(0.9, 1.1): 1}
    )


def finder_samples(scene: Scene) -> Iterator[Sample]:
    """A scene of the size OVERVIEW_PX, with the piles that begin in each of its cells."""
    ys, xs = (np.mgrid[: OVERVIEW_PX[1] // CELL_PX, : OVERVIEW_PX[0] // CELL_PX] + 0.5) * CELL_PX
    target = np.zeros((8, *xs.shape), np.float32)
    target[7] = 1
    for label in scene.labels:
        dx, dy = (label.x - xs) / CELL_PX, (label.y - ys) / CELL_PX
        reach = np.maximum(abs(dx), abs(dy))
        cut = label.y < -1 or not 0.35 * label.width < label.x < OVERVIEW_PX[0] - 0.35 * label.width
        target[7][reach < 1.25] = 0
        if not cut:
            sizes = np.log(label.width / USUAL_WIDTH_PX), np.log(label.height / label.width)
            values = [
                label.kind != "empty",
                label.kind == "empty",
                label.kind == "fan",
                dx,
                dy,
                *sizes,
                1,
            ]
            for plane, value in zip(target, values, strict=True):
                np.copyto(plane, value, "unsafe", where=reach < 0.8)
    yield scene.bgr, target


def splitter_samples(dice: Dice, drawn: CloseUp) -> Iterator[Sample]:
    """Two strips of a pile, with the edges in each of their rows."""
    for _ in range(2):
        zoomed, x = _zoomed(dice, drawn, 0.04)
        scale = zoomed.scale * zoom.STRIP_Y_SCALE
        start = dice.uniform(-8 / scale, max(0, len(drawn.bgr) - 0.8 * STRIP_HEIGHT_PX / scale))
        rows = np.arange(STRIP_HEIGHT_PX // ROW_PX) + 0.5
        target = np.zeros((5, len(rows), 1), np.float32)
        tops = [card.top for card in drawn.cards if card.glyphs]
        for plane, edges in enumerate((tops, drawn.bottoms)):
            for edge in edges:
                offset = (edge - start) * scale / ROW_PX - rows
                target[plane, :, 0] += np.clip(1.5 - abs(offset) * 1.25, 0, 1)
                target[2, abs(offset) < 1.2, 0] = offset[abs(offset) < 1.2]
        target[3] = 10 * (drawn.x - x) * zoomed.scale / zoom.CARD_PX
        target[4] = 10 * np.log(drawn.card_width * zoomed.scale / zoom.CARD_PX)
        target[:2] = np.minimum(target[:2], 1)
        yield zoomed.strip(x, start, STRIP_HEIGHT_PX), target


def namer_samples(dice: Dice, drawn: CloseUp) -> Iterator[Sample]:
    """Each card of a pile, or its magnified corner, with its signs, its suits and its height."""
    corner = bool(drawn.cards[0].glyphs) and dice.chance(CORNER_SHARE)
    factor = config.CROPS.magnification if corner else 1
    zoomed, x = _zoomed(dice, drawn, 0.025, factor)
    x -= drawn.card_width * (1 - 1 / factor) / 2
    for laid in drawn.cards:
        slip = dice.gauss(0, 0.008) * drawn.card_width
        shown = (laid.shown - slip) * zoomed.scale + dice.gauss(0, 0.5)
        if corner:
            shown = min(shown, zoom.FACE_HEIGHTS_PX[-2] - zoom.FACE_MARGIN_PX)
        target = np.zeros(NO_CARD + 6, np.float32)
        target[[GLYPHS.index(glyph) for glyph in laid.glyphs] or NO_CARD] = 1
        # Where no suit is printed, the network is to have no opinion.
        target[-5:-1] = 0.25 if laid.suit == NO_SUIT else np.arange(4) == laid.suit
        target[-1] = shown
        is_whole = laid.glyphs and shown > zoom.FACE_HEIGHTS_PX[-1] and dice.chance(WHOLE_SHARE)
        height = zoom.WHOLE_HEIGHT_PX if is_whole else zoom.face_height(shown)
        yield zoomed.face(x, laid.top + slip, height), target
