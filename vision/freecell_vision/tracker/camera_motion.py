"""Tells whether anything moves before a camera, apart from its own shake and the light."""

import math

import cv2
import numpy as np

from freecell_vision.frame import Frame
from freecell_vision.tracker import config

_NEIGHBOURS = np.ones((3, 3), np.uint8)


class CameraMotion:
    """Compares each frame with the last. Owned by a `CameraTracker`, which resets `shift`.

    `shift` adds up the motion of the whole picture, in its pixels.
    """

    def __init__(self) -> None:
        self.shift: tuple[float, float] = 0, 0
        self._last: np.ndarray | None = None
        self._moved_s = -math.inf

    def is_still(self, frame: Frame) -> bool:
        """Whether nothing has moved for a moment."""
        tuned = config.CAMERA
        step = max(max(frame.bgr.shape[:2]) // tuned.motion_side_px, 1)
        height, width = (max(side // step, 2) for side in frame.bgr.shape[:2])
        # Blue sets skin apart from paper best.
        blue = cv2.resize(
            cv2.extractChannel(frame.bgr, 0), (width, height), interpolation=cv2.INTER_AREA
        )
        # Pips are as small as a pixel here, and would flicker with every shake.
        smooth = cv2.GaussianBlur(blue.astype(np.float32), (0, 0), tuned.blur_px)
        # In logarithms less their mean, more or less light changes nothing.
        now = cv2.log(smooth + tuned.dark)
        now = now - now.mean()
        last, self._last = self._last, now
        if last is None or last.shape != now.shape or self._has_changed(last, now, step):
            self._moved_s = frame.time_s
        return frame.time_s - self._moved_s >= tuned.rest_s

    def _has_changed(self, last: np.ndarray, now: np.ndarray, step: int) -> bool:
        tuned = config.CAMERA
        dx, dy = np.nan_to_num(cv2.phaseCorrelate(last, now)[0]).tolist()
        self.shift = self.shift[0] + dx * step, self.shift[1] + dy * step
        back = np.array([[1, 0, dx], [0, 1, dy]])
        moved = cv2.warpAffine(last, back, now.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
        # Against each pixel's neighbours, which forgives a slight turn.
        beyond = np.maximum(
            now - cv2.dilate(moved, _NEIGHBOURS), cv2.erode(moved, _NEIGHBOURS) - now
        )
        return bool((beyond[2:-2, 2:-2] > tuned.least_change).sum() > tuned.moving_share * now.size)
