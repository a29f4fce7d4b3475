"""Tells a screenshot from a photo, for a small part of the cost of reading either."""

from contextlib import suppress
from functools import cached_property
from itertools import islice

import cv2
import numpy as np

from freecell_vision.frame import Pixels
from freecell_vision.obstacle import NoBoardError
from freecell_vision.reader.locate.grid import fit_grid
from freecell_vision.reader.locate.piles import find_tables
from freecell_vision.reader.screen_photo import config

_SAMPLED_ROWS = 100


class CaptureSigns:
    """What a camera spoils in a picture.

    `even` is the share of the brightest pixels that have exactly one level, and `plain` the share
    of all pixels that have one level, other than black or white.
    """

    def __init__(self, bgr: Pixels) -> None:
        tuned = config.SCREENSHOTS
        step = max(max(bgr.shape[:2]) // tuned.side_px, 1)
        self._grey = grey = bgr[::step, ::step, 1]
        levels = np.bincount(grey[:: len(grey) // _SAMPLED_ROWS + 1].ravel())
        paper = int(levels.cumsum().searchsorted((1 - tuned.bright_share) * levels.sum()))
        bright = levels[max(paper - tuned.paper_levels, 0) :]
        middling = levels[tuned.paper_levels : 256 - tuned.paper_levels]
        self.even = float(bright.max() / bright.sum())
        self.plain = float(middling.max(initial=0) / levels.sum())

    @cached_property
    def straight(self) -> float:
        """The share of upright edges that keep to one column of pixels for a long way."""
        tuned, grey = config.SCREENSHOTS, np.ascontiguousarray(self._grey)
        if min(grey.shape) < 2:
            return 1
        steps = cv2.absdiff(grey[:, 1:], grey[:, :-1])
        edges = cv2.threshold(steps, tuned.edge, 1, cv2.THRESH_BINARY)[1]
        run = np.ones((max(round(tuned.run * min(grey.shape)), 1), 1), np.uint8)
        straight = cv2.countNonZero(cv2.morphologyEx(edges, cv2.MORPH_OPEN, run))
        return straight / (cv2.countNonZero(edges) + 1)

    @property
    def suggest_screenshot(self) -> bool:
        lacking = config.SCREENSHOTS.likely - self.even
        return lacking <= 0 or self.straight >= lacking

    @property
    def suggest_screen_recording(self) -> bool:
        """A video's compression evens out paper too."""
        tuned = config.SCREENSHOTS
        return self.straight + self.even * tuned.even_in_video >= tuned.likely

    @property
    def rule_out_screenshot(self) -> bool:
        return self.straight + self.even < config.SCREENSHOTS.unlikely

    @property
    def rule_out_photo(self) -> bool:
        """It takes both: overexposed paper is even, and a level camera keeps uprights straight."""
        tuned = config.SCREENSHOTS
        return self.even >= tuned.least_even and self.straight >= tuned.surely_straight

    @property
    def show_plain_ground(self) -> bool:
        """As a desktop or an app's table has, and no sensor gives."""
        return self.plain >= config.SCREENSHOTS.surely_plain


def is_drawn_level(bgr: Pixels) -> bool:
    """Whether a table's columns begin on one row of pixels, as neither a hand nor a lens has them.

    This tells where the signs do not, as of a table with a photograph behind it.
    """
    for detections in islice(find_tables(bgr), 1):
        with suppress(NoBoardError):
            columns = fit_grid(bgr, detections).columns
            tops = np.array([pile.top for pile in columns if pile.edges])
            level = np.sum(abs(tops - np.median(tops)) <= config.SCREENSHOTS.level_px)
            # The pointer may raise one column.
            return bool(level >= len(tops) - 1 and level > len(columns) / 2)
    return False
