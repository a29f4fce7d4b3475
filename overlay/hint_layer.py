"""The click-through layer over the game."""

from PySide6.QtCore import QCoreApplication, QEvent, QMarginsF, QRect, QRectF
from PySide6.QtGui import QCursor, QPainter, QPaintEvent, QRegion, QScreen

from overlay import style
from overlay.marks import Arrow, Banner, Mark, Ring
from overlay.platforms.screens import screen_px
from overlay.platforms.window import ClickThroughWindow
from overlay.route import route_arrow
from overlay.view import Box, Tone, View

_LINES_PER_CARD = 23
_THINNEST_LINE = 2.5
_SPARE_AREA = 250
"""How much of a box that covers part of a mark may be empty."""
_ROUNDING = QMarginsF(2, 2, 2, 2)
"""Antialiasing and fractional scaling can reach this far beyond a mark."""


class HintLayer(ClickThroughWindow):
    """Covers one screen. `arrange` comes before `draw`, so that a capture can be warned."""

    def __init__(self, screen: QScreen) -> None:
        self._marks: list[Mark] = []
        self._shape = QRegion()
        super().__init__(screen)

    def arrange(self, view: View | None) -> list[Box]:
        """Lay out a view's marks, and return the boxes that they will cover."""
        self._marks = self._marks_for(view, view.table) if view and view.table else []
        self._shape, boxes = QRegion(), []
        for mark in self._marks:
            region = mark.region(self.translucent)
            self._shape |= region
            boxes += _few_boxes(region)
        return [self.screen_map.to_pixels(QRectF(box) + _ROUNDING) for box in boxes]

    def draw(self) -> None:
        self.show_shape(self._shape)

    def flush(self) -> bool:
        """Put what was drawn on screen now. False if the window is not yet ready for it."""
        if self.isVisible() and not self.windowHandle().isExposed():
            return False
        QCoreApplication.sendPostedEvents(self, QEvent.Type.UpdateRequest)
        QCursor.pos()  # The X server answers this only after the drawing that went before.
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if not self.translucent:
                painter.fillRect(event.rect(), style.INK)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for mark in self._marks:
                mark.paint(painter, self.translucent)

    def _marks_for(self, view: View, table: Box) -> list[Mark]:
        card_width = self.to_window((0, 0, view.card_width_px, 0)).width()
        unit = max(card_width / _LINES_PER_CARD, _THINNEST_LINE)
        screen = QRectF(self.rect())
        marks: list[Mark] = [Banner(view, self.to_window(table), screen, unit)]
        if view.tone is Tone.UNSURE:
            marks += [Ring(self.to_window(q.box), style.DOUBT, unit) for q in view.questions]
        if view.target:
            marks.append(Ring(self.to_window(view.target), style.TARGET, unit, dashed=True))
        if view.source:
            marks.append(Ring(self.to_window(view.source), style.SOURCE, unit))
        if view.source and view.target:
            route = route_arrow(
                view.source, view.target, view.indexes, view.card_width_px, screen_px(self.screen())
            )
            marks.append(Arrow([self.to_window((x, y, 0, 0)).topLeft() for x, y in route], unit))
        return marks


def _few_boxes(region: QRegion) -> list[QRect]:
    """Boxes that cover a region. Qt's own are hundreds, each a pixel high, for any curve."""
    # In plain numbers: so many calls into Qt would take as long as the drawing.
    boxes: list[tuple[int, int, int, int, int]] = []
    for rect in region:  # type: ignore[attr-defined]
        x, y, width, height = rect.getRect()
        # Regions run from top to bottom, and a mark has few parts side by side.
        for index in range(len(boxes) - 1, max(len(boxes) - 5, -1), -1):
            left, top, right, _, covered = boxes[index]
            left, right, covered = min(left, x), max(right, x + width), covered + width * height
            if (right - left) * (y + height - top) - covered <= _SPARE_AREA:
                boxes[index] = left, top, right, y + height, covered
                break
        else:
            boxes.append((x, y, x + width, y + height, width * height))
    return [QRect(left, top, right - left, bottom - top) for left, top, right, bottom, _ in boxes]
