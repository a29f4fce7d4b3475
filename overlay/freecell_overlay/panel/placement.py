"""Finds the side window a place that is off the board."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QPointF, QRectF, QSizeF, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from freecell_overlay import config
from freecell_overlay.panel.control_bar import BAR_HEIGHT
from freecell_overlay.platforms.environment import allows_overlay
from freecell_overlay.platforms.screens import to_desktop
from freecell_vision.geometry import Rect

_GAP = 12


class Placement(QObject):
    """Opens the side window, and moves it when the board comes under it. For the UI thread."""

    def __init__(self, window: QWidget) -> None:
        super().__init__()
        self._window = window
        self._kept_off: Rect | None = None
        self._opening = QTimer(self, singleShot=True, interval=config.WINDOWS.open_after_ms)
        self._opening.timeout.connect(self._open_without_board)

    def open(self) -> None:
        """Show the window soon, even with no board, where there is no control bar to stand in.

        Elsewhere it waits, as it could hide a game that is yet to be read.
        """
        if not allows_overlay():
            self._opening.start()

    def close(self) -> None:
        self._opening.stop()
        self._window.hide()

    def keep_off(self, table: Rect, card_width_px: int) -> None:
        """Make way for the board if it has moved; otherwise the player's own placing stands."""
        before, near_px = self._kept_off, card_width_px / 2
        if before and max(abs(table.x - before.x), abs(table.width - before.width)) < near_px:
            return
        self._kept_off = table
        lane = board_lane(to_desktop(table), _screens())
        if not self._window.isVisible() or lane.intersects(QRectF(self._window.frameGeometry())):
            self._open_beside(lane)

    def _open_without_board(self) -> None:
        if not self._window.isVisible():
            self._open_beside(QRectF())

    def _open_beside(self, lane: QRectF) -> None:
        window = self._window
        window.adjustSize()
        corner = free_corner(QSizeF(window.frameSize()), lane, _screens())
        if corner is not None:
            window.move(corner.toPoint())
        if corner is None and allows_overlay():
            window.showMinimized()
        elif not window.isVisible():
            window.show()


def board_lane(table: QRectF, screens: Sequence[QRectF]) -> QRectF:
    """The board and the room below it, into which its columns may grow."""
    lane = QRectF(table)
    lane.setBottom(max((s.bottom() for s in screens if s.intersects(table)), default=lane.bottom()))
    return lane


def free_corner(size: QSizeF, lane: QRectF, screens: Sequence[QRectF]) -> QPointF | None:
    """Where a window of this size stays clear of `lane`, on the board's screen if possible."""
    for screen in sorted(screens, key=lambda screen: not screen.intersects(lane)):
        for left in (screen.right() - size.width() - _GAP, screen.left() + _GAP):
            corner = QPointF(left, screen.top() + BAR_HEIGHT + _GAP)
            if not QRectF(corner, size).intersects(lane):
                return corner
    return None


def _screens() -> list[QRectF]:
    return [QRectF(screen.availableGeometry()) for screen in QApplication.screens()]
