"""Tells from the frames between two boards what the player did with the hint."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from freecell_lens._watch.own_pixels import pixels_in
from vision.reading import Frame, Pixels, Rect

_STEP = 3
"""Pixels between samples."""
_CHANGED_BY = 32
"""Grey levels; more than a hover effect or a video codec adds."""
_PILE_SHARE = 0.08
"""One white card on another changes little more than the pips."""
_MOST_OF_FRAME = 0.4
"""No drag changes this much: a window has moved, or covers the game."""


@dataclass(frozen=True)
class Gesture:
    """Whether the hinted cards left their pile, cards reached the target, and any went home."""

    lifted: bool = False
    arrived: bool = False
    sent_home: bool = False

    def after(
        self, rest: Frame, frame: Frame, marks: Sequence[Rect], places: Sequence[Rect]
    ) -> "Gesture":
        """Add what a frame shows. `places` are the hint's source and target and the foundations."""
        before = pixels_in(rest, Rect(*frame.origin, *frame.bgr.shape[1::-1]))
        if before.shape != frame.bgr.shape:
            return self
        difference = cv2.absdiff(_samples(before), _samples(frame.bgr)) > _CHANGED_BY
        if difference.mean() > _MOST_OF_FRAME:
            return self
        x, y = frame.origin
        changed = Frame(difference.view(np.uint8), frame.time_s, (x // _STEP, y // _STEP))
        for mark in marks:
            pixels_in(changed, _sampled(mark))[:] = 0
        source, target, *homes = (_is_stirred(pixels_in(changed, _sampled(p))) for p in places)
        lifted = self.lifted or source
        return Gesture(lifted, self.arrived or (lifted and target), self.sent_home or any(homes))


def _samples(bgr: Pixels) -> Pixels:
    """The green channel stands in for brightness."""
    return np.ascontiguousarray(bgr[::_STEP, ::_STEP, 1])


def _sampled(rect: Rect) -> Rect:
    x, y, width, height = (side // _STEP for side in rect)
    return Rect(x - 1, y - 1, width + 2, height + 2)


def _is_stirred(changed: Pixels) -> bool:
    return bool(np.count_nonzero(changed) > _PILE_SHARE * changed.size)
