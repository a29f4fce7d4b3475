"""Follows the pointer while a move is hinted: some apps refuse one with no sign on the screen."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QRectF, QSizeF, QTimer
from PySide6.QtGui import QCursor, QGuiApplication

from freecell_overlay.model import HintView
from freecell_overlay.platforms.environment import allows_overlay
from freecell_overlay.platforms.screens import ScreenMap
from freecell_vision.geometry import Rect

_LOOK_MS = 50
"""A quick drag rests on its cards for about twice as long."""


class PointerFollower(QObject):
    """Calls `report` with the captured pixel under the pointer, whenever that is another."""

    def __init__(self, report: Callable[[Rect], None]) -> None:
        super().__init__()
        self._report, self._last = report, QCursor.pos()
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self._look)

    def present(self, view: HintView) -> None:
        # Wayland tells a program of the pointer only over its own windows.
        if not (view.moving and allows_overlay()):
            self.stop()
        elif not self._timer.isActive():
            self._timer.start()

    def stop(self) -> None:
        self._timer.stop()

    def _look(self) -> None:
        place = QCursor.pos()
        if place != self._last and (screen := QGuiApplication.screenAt(place)):
            inside = (place - screen.geometry().topLeft()).toPointF()
            self._report(ScreenMap.of(screen).to_pixels(QRectF(inside, QSizeF(1, 1))))
        self._last = place
