"""The things drawn over the game, in a window's coordinates.

`unit` is the width of a line, which grows with the cards.
"""

import math
from collections.abc import Sequence
from typing import Protocol

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFontMetricsF,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPolygonF,
    QRegion,
)

from overlay import style
from overlay.view import View

_CASING = 0.4
"""The dark edge on each side of a line, in units."""
_SHADOW = 1.2
"""How far a soft shadow reaches beyond the casing, in units, where windows can be translucent."""


class Mark(Protocol):
    def region(self, soft: bool) -> QRegion:
        """Every pixel that `paint` may touch."""

    def paint(self, painter: QPainter, soft: bool) -> None: ...


class _Cased:
    """A filled shape with a dark casing and, if `soft`, a shadow."""

    def __init__(self, shape: QPainterPath, brush: QBrush | QColor, unit: float) -> None:
        self._shape, self._brush, self._unit = shape, brush, unit

    def region(self, soft: bool) -> QRegion:
        reach = self._unit * (_CASING + _SHADOW * soft) + 0.5 + soft
        return _region(self._shape) | _region(_stroke(self._shape, 2 * reach))

    def paint(self, painter: QPainter, soft: bool) -> None:
        shadow = QColor(style.INK)
        shadow.setAlpha(36)
        for part in (1, 0.5) if soft else ():
            width = 2 * self._unit * (_CASING + part * _SHADOW)
            painter.strokePath(self._shape, style.round_pen(shadow, width))
        painter.strokePath(self._shape, style.round_pen(style.INK, 2 * self._unit * _CASING))
        painter.fillPath(self._shape, self._brush)


class Ring(_Cased):
    """A line just outside a card, so that its own index stays clear."""

    def __init__(self, card: QRectF, colour: QColor, unit: float, dashed: bool = False) -> None:
        self._line = QPainterPath()
        out = (0.5 + _CASING) * unit
        self._line.addRoundedRect(card.adjusted(-out, -out, out, out), 1.6 * unit, 1.6 * unit)
        self._face = QPainterPath()
        self._face.addRoundedRect(card, unit, unit)
        self._dashed = dashed
        self._regions: dict[bool, QRegion] = {}
        super().__init__(_stroke(self._line, unit), colour, unit)

    def region(self, soft: bool) -> QRegion:
        if soft not in self._regions:
            self._regions[soft] = super().region(soft) - _region(self._face)
        return self._regions[soft]

    def paint(self, painter: QPainter, soft: bool) -> None:
        painter.save()
        painter.setClipRegion(self.region(soft))
        super().paint(painter, soft)
        if self._dashed:
            gaps = style.round_pen(style.INK, self._unit + 1)
            gaps.setCapStyle(Qt.PenCapStyle.FlatCap)
            # A whole number of dashes, so that the last meets the first.
            length = self._line.length() / gaps.widthF()
            period = length / max(round(length / 4), 1)
            gaps.setDashPattern([0.28 * period, 0.72 * period])
            painter.strokePath(self._line, gaps)
        painter.restore()


class Arrow(_Cased):
    """Swells from the source's colour to a head in the target's."""

    def __init__(self, points: Sequence[QPointF], unit: float) -> None:
        tip = points[-1]
        head = 5.2 * unit
        shaft = [point for point in points if QLineF(point, tip).length() > head] or [points[0]]
        neck = QLineF(tip, shaft[-1])
        neck.setLength(min(0.85 * head, 0.9 * neck.length()))
        shaft.append(neck.p2())
        left, right = [], []
        for index, (point, ahead) in enumerate(zip(shaft, [*shaft[1:], tip], strict=True)):
            side = _across(point, ahead) * unit * (0.55 + 0.4 * index / len(shaft))
            left.append(point + side)
            right.append(point - side)
        wing = _across(shaft[-1], tip) * 0.52 * head
        base = shaft[-1] - (tip - shaft[-1]) * 0.2
        shape = QPainterPath()
        shape.addPolygon(QPolygonF([*left, base + wing, tip, base - wing, *reversed(right)]))
        shape.closeSubpath()
        tail = QPainterPath()
        tail.addEllipse(points[0], 1.3 * unit, 1.3 * unit)
        colours = QLinearGradient(points[0], tip)
        # Through white, as amber and blue would mix to the green of the table.
        colours.setStops([(0.15, style.SOURCE), (0.5, style.TEXT), (0.85, style.TARGET)])
        super().__init__(shape.united(tail), QBrush(colours), unit)


class Banner(_Cased):
    """The verdict, above the board's right end: apps keep their own buttons on the left."""

    def __init__(self, view: View, table: QRectF, screen: QRectF, unit: float) -> None:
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
        self._box = QRectF(left, top, width, height)
        shape = QPainterPath()
        shape.addRoundedRect(self._box, height / 2, height / 2)
        super().__init__(shape, style.PANEL, unit)

    def paint(self, painter: QPainter, soft: bool) -> None:
        super().paint(painter, soft)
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


def _across(start: QPointF, end: QPointF) -> QPointF:
    """One pixel at a right angle to a line."""
    along = end - start
    return QPointF(-along.y(), along.x()) / (math.hypot(along.x(), along.y()) or 1)


def _stroke(path: QPainterPath, width: float) -> QPainterPath:
    return QPainterPathStroker(style.round_pen(style.INK, width)).createStroke(path)


def _region(path: QPainterPath) -> QRegion:
    region = QRegion()
    for polygon in path.toFillPolygons():
        region |= QRegion(polygon.toPolygon(), path.fillRule())
    return region
