"""The things drawn over the game, in a window's coordinates.

`unit` is the width of a line, which grows with the cards.
"""

from itertools import pairwise
from typing import Protocol

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPolygonF,
    QRegion,
)

from freecell_overlay import style
from freecell_overlay.hints.route import Points
from freecell_overlay.model import HintView

_CASING = 0.4
"""The dark edge on each side of a line, in units."""
_SHADOW = 1.2
"""How far a soft shadow reaches beyond the casing, in units, where windows can be translucent."""
_SHADE = QColor(style.INK.red(), style.INK.green(), style.INK.blue(), 36)
_STAIR = 3
"""In units: the longest step in the stair of boxes that covers a slanting line."""


class Mark(Protocol):
    """Something that the hint layer draws."""

    def boxes(self, soft: bool) -> list[QRectF]:
        """A few boxes that cover all that `paint` may touch, and little else."""

    def silhouette(self) -> QRegion:
        """The mark without its shadow, for a window that is cut to shape."""

    def paint(self, painter: QPainter, soft: bool) -> None: ...


class Ring:
    """A line just outside a card, so that its own index stays clear.

    It has no upper side if its card `covers` another, and no lower one if that `is_covered`. They
    would hide a neighbour's index.
    """

    def __init__(
        self,
        card: QRectF,
        colour: QColor,
        unit: float,
        *,
        dashed: bool = False,
        covers: bool = False,
        is_covered: bool = False,
    ) -> None:
        self._card, self._colour, self._unit, self._dashed = card, colour, unit, dashed
        self._covers, self._is_covered = covers, is_covered
        gap = card.adjusted(0, -card.width() * covers, 0, card.width() * is_covered)
        self._gap = QRegion(gap.toRect()) if covers or is_covered else QRegion()

    def boxes(self, soft: bool) -> list[QRectF]:
        out = self._unit * (1 + _CASING) + _reach(self._unit, soft)
        whole = _grown(self._card, out)
        sides = [
            *[QRectF(whole.left(), whole.top(), whole.width(), out)] * (not self._covers),
            *[QRectF(whole.left(), self._card.bottom(), whole.width(), out)]
            * (not self._is_covered),
            QRectF(whole.left(), whole.top(), out, whole.height()),
            QRectF(self._card.right(), whole.top(), out, whole.height()),
        ]
        # The ring is rounded, so it cuts the card's corners.
        corner = out + self._unit / 4
        return sides + [
            QRectF(x, y, corner, corner)
            for x in (whole.left(), whole.right() - corner)
            for y in (whole.top(), whole.bottom() - corner)
        ]

    def silhouette(self) -> QRegion:
        return _region(self._line(1 + 2 * _CASING)) - _region(self._line(0)) - self._gap

    def paint(self, painter: QPainter, soft: bool) -> None:
        painter.save()
        painter.setClipRegion(QRegion(_grown(self._card, self._card.width()).toRect()) - self._gap)
        for colour, reach in _casings(soft):
            band = self._line(1 + _CASING + reach)
            band.addPath(self._line(0))
            painter.fillPath(band, colour)
        line = self._line(0.5 + _CASING)
        pen = style.round_pen(self._colour, self._unit)
        if self._dashed:
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)
            # A whole number of dashes, so that the last meets the first.
            length = line.length() / self._unit
            period = length / max(round(length / 4.8), 1)
            pen.setDashPattern([0.72 * period, 0.28 * period])
        painter.strokePath(line, pen)
        painter.restore()

    def _line(self, units_out: float) -> QPainterPath:
        line, radius = QPainterPath(), (0.7 + units_out) * self._unit
        line.addRoundedRect(_grown(self._card, units_out * self._unit), radius, radius)
        return line


class Arrow:
    """An arrow that swells from the source's colour to a head in the target's."""

    def __init__(self, points: Points, unit: float) -> None:
        self._unit = unit
        start, tip, knob, head = points[0], points[-1], 1.3 * unit, 5.2 * unit
        from_start, from_tip = (np.linalg.norm(points - end, axis=1) for end in (start, tip))
        shaft = np.vstack([start, points[(from_start > knob) & (from_tip > head)]])
        back = shaft[-1] - tip
        neck = back * min(0.85 * head / max(float(np.hypot(*back)), 1), 0.9)
        self._shaft = shaft = np.vstack([shaft, tip + neck])
        along = np.diff(np.vstack([shaft, tip]), axis=0)
        along /= np.linalg.norm(along, axis=1, keepdims=True).clip(min=1e-6)
        self._across = across = along[:, ::-1] * (-1, 1)
        sides = across * unit * np.linspace(0.55, 0.95, len(shaft))[:, None]
        base, wing = tip + 1.2 * neck, across[-1] * 0.52 * head
        self._head = np.array([base + wing, tip, base - wing])
        turn = np.linspace(-2.7, 2.7, 12)[:, None]  # A circle, open where the shaft leaves it.
        self._knob = start + knob * (across[0] * np.sin(turn) - along[0] * np.cos(turn))
        rim = [self._knob, (shaft + sides)[1:], self._head, (shaft - sides)[:0:-1]]
        self._shape = QPainterPath()
        self._shape.addPolygon(QPolygonF([QPointF(*xy) for xy in np.vstack(rim).tolist()]))
        self._shape.closeSubpath()
        self._colours = QLinearGradient(*start.tolist(), *tip.tolist())
        # Through white, as amber and blue would mix to the green of the table.
        self._colours.setStops([(0.15, style.SOURCE), (0.5, style.TEXT), (0.85, style.TARGET)])

    def boxes(self, soft: bool) -> list[QRectF]:
        reach = _reach(self._unit, soft)
        sides = self._across * (self._unit + reach)
        ends = [_grown(_around(end.tolist()), reach) for end in (self._knob, self._head)]
        return ends + _stair(self._shaft + sides, self._shaft - sides, _STAIR * self._unit)

    def silhouette(self) -> QRegion:
        casing = QPainterPathStroker(style.round_pen(style.INK, 2 * _reach(self._unit, False)))
        return _region(self._shape) | _region(casing.createStroke(self._shape))

    def paint(self, painter: QPainter, soft: bool) -> None:
        for colour, reach in _casings(soft):
            painter.strokePath(self._shape, style.round_pen(colour, 2 * self._unit * reach))
        painter.fillPath(self._shape, self._colours)


class Banner:
    """The verdict, above the board's right end: apps keep their own buttons on the left."""

    def __init__(self, view: HintView, table: QRectF, screen: QRectF, unit: float) -> None:
        size = min(max(3.8 * unit, 13), 22)
        self._tone, self._padding = view.tone, 0.55 * size
        self._texts = [(view.headline, style.sized_font(size, bold=True), style.TEXT)]
        height = 2.1 * size
        width = height + self._advance(0) + self._padding
        note_font = style.sized_font(0.93 * size)
        room = min(table.width(), screen.width()) - width - self._padding
        if note := QFontMetricsF(note_font).elidedText(
            view.note, Qt.TextElideMode.ElideRight, room
        ):
            self._texts.append((note, note_font, style.QUIET_TEXT))
            width += self._advance(1)
        top = max(table.top() - height - 2.5 * unit, screen.top())
        if top + height > table.top():
            top = screen.bottom() - height - 2.5 * unit
        left = max(min(table.right(), screen.right()) - width, screen.left())
        self._box, self._unit = QRectF(left, top, width, height), unit

    def boxes(self, soft: bool) -> list[QRectF]:
        return [_grown(self._box, _reach(self._unit, soft))]

    def silhouette(self) -> QRegion:
        return _region(self._pill(_CASING))

    def paint(self, painter: QPainter, soft: bool) -> None:
        for colour, reach in [*_casings(soft), (style.PANEL, 0)]:
            painter.fillPath(self._pill(reach), colour)
        height = self._box.height()
        margin = 0.16 * height
        square = QRectF(self._box.left(), self._box.top(), height, height)
        style.paint_sign(painter, square.adjusted(margin, margin, -margin, -margin), self._tone)
        rest = self._box.adjusted(height + margin / 2, 0, 0, 0)
        for index, (text, font, colour) in enumerate(self._texts):
            painter.setFont(font)
            painter.setPen(colour)
            painter.drawText(rest, Qt.AlignmentFlag.AlignVCenter, text)
            rest.adjust(self._advance(index), 0, 0, 0)

    def _advance(self, index: int) -> float:
        text, font, _ = self._texts[index]
        return QFontMetricsF(font).horizontalAdvance(text) + self._padding

    def _pill(self, units_out: float) -> QPainterPath:
        pill, box = QPainterPath(), _grown(self._box, units_out * self._unit)
        pill.addRoundedRect(box, box.height() / 2, box.height() / 2)
        return pill


def _casings(soft: bool) -> list[tuple[QColor, float]]:
    """The layers under a mark, lowest first, and how many units each reaches beyond it."""
    shadow = [(_SHADE, _CASING + part * _SHADOW) for part in (1, 0.5)]
    return [*shadow * soft, (style.INK, _CASING)]


def _reach(unit: float, soft: bool) -> float:
    return unit * (_CASING + _SHADOW * soft) + 0.5


def _grown(box: QRectF, by: float) -> QRectF:
    return box.adjusted(-by, -by, by, by)


def _stair(left: Points, right: Points, step: float) -> list[QRectF]:
    """Boxes over the band between two lines: more of them where it slants."""
    slants = abs(np.diff(left, axis=0)).min(axis=1)
    cuts = [
        at + part / count
        for at, count in enumerate((1 + slants // step).astype(int).tolist())
        for part in range(count)
    ]
    columns = np.hstack([left, right]).T
    rungs = np.transpose([np.interp([*cuts, len(left)], range(len(left)), c) for c in columns])
    return [_around(a + b) for a, b in pairwise(rungs.reshape(-1, 2, 2).tolist())]


def _around(points: list[list[float]]) -> QRectF:
    xs, ys = zip(*points, strict=True)
    return QRectF(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def _region(path: QPainterPath) -> QRegion:
    region = QRegion()
    for polygon in path.toFillPolygons():
        region |= QRegion(polygon.toPolygon(), path.fillRule())
    return region
