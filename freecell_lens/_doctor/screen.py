"""Checks that draw on the screen and look for the drawing in a capture."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing
from functools import partial

import cv2
import numpy as np

from freecell_lens._doctor.finding import Finding
from freecell_lens._storage.screen_consent import screen_capture
from freecell_lens._words import system as words
from freecell_overlay.platforms import hindrances, trials
from freecell_overlay.platforms.environment import allows_overlay
from freecell_overlay.platforms.hotkey import HIDE_KEY, GlobalKey
from freecell_overlay.platforms.screens import screen_at, screen_px
from freecell_overlay.platforms.surface import best_surface
from freecell_vision.geometry import Rect
from freecell_vision.sources.screen.capture import ScreenCapture, is_black
from freecell_vision.sources.screen.source import CaptureError

# A wallpaper may hold either colour, but does not turn from the one into the other.
_COLOURS = ((255, 0, 255), (0, 255, 0))
_COLOUR_TOLERANCE = 125
"""Wide, because colour profiles and night light change what is captured."""
_PATCH_PX = 24
_PLACES = ((0.1, 0.1), (0.9, 0.1), (0.1, 0.9), (0.9, 0.9), (0.5, 0.5))
_ROUNDING_PX = 2
_ATTEMPTS = 4


def examine_screen() -> Iterator[Finding]:
    """The findings about capture, scaling, the overlay and the hide key."""
    try:
        with screen_capture() as capture:
            monitors = capture.monitors()
            if not allows_overlay():
                yield _check_capture_of_window(capture, monitors)
                yield Finding("overlay", "limited", words.NO_OVERLAY)
            else:
                for monitor in monitors:
                    yield from _examine_monitor(capture, monitor)
                yield _check_exclusion()
    except CaptureError as error:
        yield Finding("capture", "failed", str(error))
    if hindrances.hdr_is_on():
        yield Finding("hdr", "limited", words.HDR)
    yield _check_hide_key()


def judge_patches(drawn: Sequence[Rect], seen: Sequence[Rect]) -> Iterator[Finding]:
    """The findings from patches as drawn and as captured; the last was on an overlay of its own."""
    if len(seen) < len(drawn):
        yield Finding("overlay", "failed", words.marks_missing(len(seen), len(drawn)))
        return
    yield Finding("overlay", "ok", words.OVERLAY_WORKS)
    error_px = max(min(_distance_px(patch, other) for other in seen) for patch in drawn)
    is_close = error_px <= _ROUNDING_PX
    yield Finding("alignment", "ok" if is_close else "failed", words.alignment(error_px, is_close))


def _examine_monitor(capture: ScreenCapture, monitor: Rect) -> Iterator[Finding]:
    screen = screen_at(monitor.x + monitor.width // 2, monitor.y + monitor.height // 2)
    if (
        screen is None
        or _distance_px(Rect(*screen_px(screen)), monitor) > _ROUNDING_PX
        or not _sees_physical_pixels()
    ):
        yield Finding("scaling", "failed", words.scaling(monitor, None))
        return
    yield Finding("scaling", "ok", words.scaling(monitor, screen.devicePixelRatio()))

    drawn = [
        Rect(int(monitor.width * x), int(monitor.height * y), _PATCH_PX, _PATCH_PX).moved(
            monitor.x, monitor.y
        )
        for x, y in _PLACES
    ]
    seen = _look_for(partial(trials.patches_shown, screen, drawn), len(drawn), capture, monitor)
    yield _capture_finding(capture, monitor, bool(seen))
    if seen:
        yield from judge_patches(drawn, seen)


def _check_capture_of_window(capture: ScreenCapture, monitors: Sequence[Rect]) -> Finding:
    seen = any(_look_for(trials.window_shown, 1, capture, monitor) for monitor in monitors)
    return _capture_finding(capture, monitors[0], seen)


def _capture_finding(capture: ScreenCapture, monitor: Rect, sees_windows: bool) -> Finding:
    time.sleep(capture.min_interval_s)
    start_s = time.perf_counter()
    frame = capture.grab(monitor)
    took_ms = (time.perf_counter() - start_s) * 1000
    if sees_windows:
        return Finding("capture", "ok", words.capture_speed(took_ms, capture.method))
    cause = words.BLACK_CAPTURE if is_black(frame) else words.WINDOW_NOT_CAPTURED
    return Finding("capture", "failed", cause)


def _look_for(
    shown: Callable[[trials.Rgb], AbstractContextManager[None]],
    expected: int,
    capture: ScreenCapture,
    monitor: Rect,
) -> list[Rect]:
    """Show something in each colour in turn, and find the places that took on both."""
    matches = np.full((monitor.height, monitor.width), 255, np.uint8)
    places: list[Rect] = []
    for rgb in _COLOURS:
        bgr = np.array(rgb[::-1], float)
        with shown(rgb):
            for _ in range(_ATTEMPTS):  # A busy desktop is slow to show a window.
                trials.let_appear()
                frame = capture.grab(monitor)
                near = cv2.inRange(frame.bgr, bgr - _COLOUR_TOLERANCE, bgr + _COLOUR_TOLERANCE)
                if near.shape != matches.shape:
                    raise CaptureError(words.MONITOR_CHANGED)
                both = np.minimum(near, matches)
                boxes = cv2.connectedComponentsWithStats(both)[2][1:, :4].tolist()
                places = [Rect(*box) for box in boxes if min(box[2:]) > _PATCH_PX // 4]
                if len(places) >= expected:
                    break
        matches = both
    return [place.moved(monitor.x, monitor.y) for place in places]


def _distance_px(one: Rect, other: Rect) -> int:
    edges = one.x - other.x, one.y - other.y, one.right - other.right, one.bottom - other.bottom
    return max(map(abs, edges))


def _sees_physical_pixels() -> bool:
    if sys.platform == "win32":
        from freecell_overlay.platforms import win32

        return win32.sees_physical_pixels()
    return True


def _check_exclusion() -> Finding:
    # Only on Windows has a trial shown that the wish to be left out is granted.
    is_excluded = sys.platform == "win32" and best_surface().excluded
    message = words.EXCLUDED if is_excluded else words.NOT_EXCLUDED
    return Finding("exclusion", "ok", message)


def _check_hide_key() -> Finding:
    with closing(GlobalKey(HIDE_KEY)) as key:
        message = words.hide_key(HIDE_KEY, key.active, key.supported)
        return Finding("hide-key", "ok" if key.active else "limited", message)
