"""Keeps our own windows from being read as the game."""

import threading

import cv2
import numpy as np

from overlay.view import PANEL_RGB, Box
from vision.reading import Frame, Rect

LINGER_S = 0.45
"""A compositor that fades windows shows a mark for 0.35 s after it was removed."""

_PANEL_BGR = np.array(PANEL_RGB[::-1])
_COLOUR_SLACK = 6
"""macOS passes captures through the monitor's colour profile."""
_LEAST_PANEL_SHARE = 0.5


class OwnPixels:
    """Written by the UI thread and read by the lookout."""

    def __init__(self) -> None:
        self.side_window: Box | None = None
        self._lock = threading.Lock()
        self._drawn: set[Rect] = set()
        self._removed_s: dict[Rect, float] = {}

    def draw(self, boxes: list[Box], time_s: float) -> None:
        drawn = {Rect(*box) for box in boxes}
        with self._lock:
            self._forget(time_s)
            self._removed_s |= dict.fromkeys(self._drawn - drawn, time_s)
            self._drawn = drawn

    def marks(self, time_s: float) -> list[Rect]:
        """Where a frame taken at this time may show the hint layer."""
        with self._lock:
            self._forget(time_s)
            return sorted(self._drawn | self._removed_s.keys())

    def blank_side_window(self, frame: Frame) -> None:
        """Paint over the side window, but only as far as it shows: the game may be in front."""
        if self.side_window is None or not (part := frame.within(Rect(*self.side_window))).size:
            return
        panel = cv2.inRange(part, _PANEL_BGR - _COLOUR_SLACK, _PANEL_BGR + _COLOUR_SLACK)
        x, y, width, height = cv2.boundingRect(panel)
        if cv2.countNonZero(panel) > _LEAST_PANEL_SHARE * width * height:
            part[y : y + height, x : x + width] = _PANEL_BGR

    def _forget(self, time_s: float) -> None:
        self._removed_s = {r: s for r, s in self._removed_s.items() if time_s - s < LINGER_S}
