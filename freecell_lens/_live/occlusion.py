"""Keeps our own windows from being read as the game."""

import math
import threading

import cv2
import numpy as np

from freecell_lens._live import config
from freecell_overlay.model import PANEL_RGB
from freecell_vision.frame import Frame
from freecell_vision.geometry import Rect

_PANEL_BGR = np.array(PANEL_RGB[::-1])


class OwnWindows:
    """Where our windows may be in a capture. The UI thread writes it; the capture loop reads it."""

    def __init__(self) -> None:
        self.side_window: Rect | None = None
        self.control_bar: Rect | None = None
        self._lock = threading.Lock()
        self._drawn: set[Rect] = set()
        self._gone_s: dict[Rect, float] = {}

    def about_to_draw(self, boxes: list[Rect]) -> None:
        drawn = set(boxes)
        with self._lock:
            self._gone_s |= dict.fromkeys(self._drawn - drawn, math.inf)
            self._drawn = drawn

    def has_drawn(self, time_s: float) -> None:
        with self._lock:
            gone_s = time_s + (
                config.OWN_WINDOWS.linger_s if self._drawn else config.OWN_WINDOWS.fade_s
            )
            self._gone_s = {
                rect: gone_s if s == math.inf else s
                for rect, s in self._gone_s.items()
                if s > time_s
            }

    def marks(self, time_s: float) -> list[Rect]:
        """Where a frame taken at this time may show the hint layer."""
        with self._lock:
            return sorted(self._drawn.union(r for r, s in self._gone_s.items() if s > time_s))

    def blank_panels(self, frame: Frame) -> None:
        """Paint over the side window and the bar, as far as they show: the game may be in front."""
        slack = config.OWN_WINDOWS.colour_slack
        for box in filter(None, (self.side_window, self.control_bar)):
            if (part := frame.within(box)).size:
                panel = cv2.inRange(part, _PANEL_BGR - slack, _PANEL_BGR + slack)
                x, y, width, height = cv2.boundingRect(panel)
                least = 0 if box is self.control_bar else config.OWN_WINDOWS.least_panel_share
                if cv2.countNonZero(panel) > least * width * height:
                    part[y : y + height, x : x + width] = _PANEL_BGR
