"""The click-through layer over the game."""

from functools import reduce

from PySide6.QtCore import QCoreApplication, QEvent, QMarginsF, QRectF
from PySide6.QtGui import QCursor, QPainter, QPaintEvent, QRegion, QScreen

from freecell_overlay import style
from freecell_overlay.hints.marks import Arrow, Banner, Mark, Ring
from freecell_overlay.hints.route import route_arrow
from freecell_overlay.model import HintView, Tone
from freecell_overlay.platforms.screens import screen_px
from freecell_overlay.platforms.surface import best_surface
from freecell_overlay.platforms.window import ClickThroughWindow
from freecell_vision.doubt import Doubt
from freecell_vision.geometry import Rect

_LINES_PER_CARD = 23
"""A card's width over a mark's line width."""
_THINNEST_LINE = 2.5
_MOST_DOUBT_RINGS = 4
"""More would hide the cards that the player is asked about. The side window lists them all."""
_COVERED_HEIGHT = 0.25
"""How much of a covered card usually shows, in card widths."""
_ROUNDING = QMarginsF(2, 2, 2, 2)
"""Antialiasing and fractional scaling can reach this far beyond a mark."""


class HintLayer(ClickThroughWindow):
    """The marks on one screen. `arrange` comes before `draw`, so that a capture is warned."""

    def __init__(self, screen: QScreen) -> None:
        self._marks: list[Mark] = []
        self._boxes: list[QRectF] = []
        super().__init__(screen, best_surface())

    def arrange(self, view: HintView | None) -> list[Rect]:
        """Lay out a view's marks, and return the boxes that they will cover."""
        self._marks = self._marks_for(view, view.table) if view and view.table else []
        soft = self.translucent
        self._boxes = [box + _ROUNDING for mark in self._marks for box in mark.boxes(soft)]
        return list(map(self.screen_map.to_pixels, self._boxes))

    def boxes(self) -> list[QRectF]:
        return self._boxes

    def silhouette(self) -> QRegion:
        return reduce(QRegion.united, (mark.silhouette() for mark in self._marks))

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

    def _doubt_ring(self, view: HintView, doubt: Doubt, unit: float) -> Ring:
        """A ring round what shows of a doubtful card."""
        pile = view.board.pile(doubt.place) if view.board and doubt.place.kind == "column" else ()
        rect, is_covered = doubt.rect, doubt.depth + 1 < len(pile)
        shown = rect._replace(height=round(_COVERED_HEIGHT * rect.width)) if is_covered else rect
        return Ring(
            self.to_window(shown), style.DOUBT, unit, covers=doubt.depth > 0, is_covered=is_covered
        )

    def _marks_for(self, view: HintView, table: Rect) -> list[Mark]:
        card_width = self.to_window(Rect(0, 0, view.card_width_px, 0)).width()
        unit = max(card_width / _LINES_PER_CARD, _THINNEST_LINE)
        screen = QRectF(self.rect())
        marks: list[Mark] = [Banner(view, self.to_window(table), screen, unit)]
        if view.tone is Tone.UNSURE and len(view.doubts) <= _MOST_DOUBT_RINGS:
            marks += [self._doubt_ring(view, doubt, unit) for doubt in view.doubts]
        if view.target:
            marks.append(Ring(self.to_window(view.target), style.TARGET, unit, dashed=True))
        if view.source:
            source = self.to_window(view.source)
            marks.append(Ring(source, style.SOURCE, unit, covers=view.source_covers_a_card))
        if view.source and view.target:
            route = route_arrow(
                view.source, view.target, view.indexes, view.card_width_px, screen_px(self.screen())
            )
            left_px, top_px, scale = self.screen_map
            marks.append(Arrow((route - (left_px, top_px)) / scale, unit))
        return marks
