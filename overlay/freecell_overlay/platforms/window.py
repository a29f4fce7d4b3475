"""A window above all others that takes neither clicks nor focus."""

import functools
import sys
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEventLoop, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPaintEvent, QRegion, QScreen
from PySide6.QtWidgets import QWidget

from freecell_overlay.platforms import macos, x11
from freecell_overlay.platforms.screens import ScreenMap
from freecell_vision.geometry import Rect

if sys.platform == "win32":
    from freecell_overlay.platforms import win32

_FLAGS = (
    Qt.WindowType.Tool
    | Qt.WindowType.FramelessWindowHint
    | Qt.WindowType.NoDropShadowWindowHint
    | Qt.WindowType.WindowStaysOnTopHint
    | Qt.WindowType.WindowTransparentForInput
    | Qt.WindowType.WindowDoesNotAcceptFocus
)
_MASKED_OPACITY = 0.92
_COMPOSITOR_CHECK_MS = 1000


class Surface(NamedTuple):
    """Whether a window has an alpha channel, and whether it asks to be left out of captures."""

    alpha: bool
    excluded: bool


CAPTURED = Surface(alpha=True, excluded=False)


class ClickThroughWindow(QWidget):
    """A window that covers one screen. A subclass paints, and tells in `boxes` where."""

    def __init__(self, screen: QScreen, surface: Surface) -> None:
        super().__init__(None, _FLAGS)
        self._surface = surface
        self._covered_screen = screen
        self._painted = QRegion()
        self.translucent = self._surface.alpha
        """When false, the window is cut to its shape, and colours should be opaque."""
        # Only on Windows has a trial shown that the wish to be left out is granted.
        self.is_captured = not (sys.platform == "win32" and self._surface.excluded)

        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_MacAlwaysShowToolWindow)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground, self._surface.alpha)
        self.setWindowOpacity(1.0 if self._surface.alpha else _MASKED_OPACITY)
        self.setScreen(screen)
        self._cover_screen()
        screen.geometryChanged.connect(self._cover_screen)
        screen.logicalDotsPerInchChanged.connect(self._cover_screen)
        self._set_up_for_system()

    def to_window(self, rect_px: Rect) -> QRectF:
        return self.screen_map.to_window(rect_px)

    def boxes(self) -> list[QRectF]:
        """Boxes that cover all that is painted."""
        raise NotImplementedError

    def silhouette(self) -> QRegion:
        """What the window is cut to, if it cannot be translucent."""
        return _union(self.boxes())

    def draw(self) -> None:
        """Repaint, and show the window above all others. With no boxes, hide it."""
        stale, self._painted = self._painted, _union(self.boxes())
        if self._painted.isEmpty():
            self.hide()
            return
        # To Qt an empty mask is no mask. A compositor would put a shadow round a masked window.
        self.setMask(QRegion() if self.translucent else self.silhouette())
        self.update(stale.united(self._painted))
        self.show()
        if sys.platform == "win32" and self._surface.excluded:
            win32.exclude_from_capture(self.winId())  # Some builds forget it when a window hides.
        if sys.platform != "darwin":  # There, raising a window gives its program the focus.
            self.raise_()

    def _cover_screen(self) -> None:
        self.screen_map = ScreenMap.of(self._covered_screen)
        # One row short, or the desktop takes us for a full-screen game and hides its task bar.
        self.setGeometry(self._covered_screen.geometry().adjusted(0, 0, 0, -1))

    def _set_up_for_system(self) -> None:
        system = QGuiApplication.platformName()
        if system == "xcb":
            # A window manager's frame would swallow clicks, and sit below full-screen games.
            self.setWindowFlag(Qt.WindowType.X11BypassWindowManagerHint)
            self._follow_compositor()
            timer = QTimer(self)
            timer.timeout.connect(self._follow_compositor)
            timer.start(_COMPOSITOR_CHECK_MS)
        elif system == "cocoa":
            macos.float_everywhere(self.winId(), excluded=self._surface.excluded)
            self._cover_screen()  # At its first level it may have been pushed down.

    def _follow_compositor(self) -> None:
        """Some desktops stop compositing for a game, which would turn our clear parts black."""
        if (composited := _x_server().has_compositor()) != self.translucent:
            self.translucent = composited
            if self.isVisible():
                self.draw()


class Patches(ClickThroughWindow):
    """Plain rectangles, for finding out what a capture makes of an overlay."""

    def __init__(
        self, screen: QScreen, rects_px: Sequence[Rect], colour: QColor, surface: Surface
    ) -> None:
        super().__init__(screen, surface)
        self._rects = [self.to_window(rect) for rect in rects_px]
        self._colour = colour
        self.draw()

    def boxes(self) -> list[QRectF]:
        return self._rects

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for rect in self._rects:
                painter.fillRect(rect, self._colour)


def _union(boxes: list[QRectF]) -> QRegion:
    return functools.reduce(QRegion.united, map(QRectF.toAlignedRect, boxes), QRegion())


def run_events(duration_ms: int) -> None:
    """Run Qt's events for a while, so that windows can appear."""
    loop = QEventLoop()
    QTimer.singleShot(duration_ms, loop.quit)
    loop.exec()


@functools.cache
def _x_server() -> x11.Connection:
    return x11.Connection()
