"""The mouse button, which tells a card that is held over a pile from one that lies on it."""

import math

from freecell_vision.tracker import config


class Press:
    """The latest time for which the button was held."""

    def __init__(self) -> None:
        self._is_down = False
        self._began_s = self._ended_s = -math.inf

    def follow(self, is_down: bool, now_s: float) -> None:
        if is_down and not self._is_down:
            self._began_s = now_s
        if is_down or self._is_down:
            self._ended_s = now_s
        self._is_down = is_down

    def let_go_s(self, arrived_s: float) -> float:
        """Until when a card that arrived then may have been held. A later press is for another."""
        if self._began_s > arrived_s:
            return arrived_s
        return max(arrived_s, min(self._ended_s, arrived_s + config.TIMING.longest_hold_s))
