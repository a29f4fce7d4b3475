"""Capture on macOS, which measures the screen in points and asks the player's permission."""

import ctypes
import functools
import math
from collections.abc import Callable

from freecell_vision.frame import Pixels
from freecell_vision.geometry import Rect
from freecell_vision.sources.screen.source import RESIZED, CaptureError, Source, crop

# macOS has no desktop in pixels. We put each monitor's corner at its corner in points times the
# largest scale, so that monitors never overlap. The overlay's `ScreenMap` does the same.
_RETINA_SCALE = 2
_SAMPLE_POINTS = 8
_GRAPHICS = "/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics"

NO_PERMISSION = (
    "macOS shows FreeCell Lens only the wallpaper. Open System Settings > Privacy & Security > "
    "Screen Recording, allow FreeCell Lens, or Terminal if you started it there, "
    "then quit that program and start it again."
)


class RetinaSource:
    """A `Source` of physical pixels, over one that takes points. Owned by a `ScreenCapture`."""

    name = "mss"
    min_interval_s = 0.0

    def __init__(self, in_points: Source, list_monitors: Callable[[], tuple[Rect, ...]]) -> None:
        self._source, self._list_monitors = in_points, list_monitors
        self._scales: dict[Rect, int] = {}

    def monitors(self) -> tuple[Rect, ...]:
        self._scales = {}
        for x, y, width, height in self._list_monitors():
            sample = self._source.grab(Rect(x, y, _SAMPLE_POINTS, _SAMPLE_POINTS))
            scale = sample.shape[1] // _SAMPLE_POINTS
            monitor = Rect(x * _RETINA_SCALE, y * _RETINA_SCALE, width * scale, height * scale)
            self._scales[monitor] = scale
        return tuple(self._scales)

    def grab(self, region: Rect) -> Pixels:
        monitor = next(m for m in self._scales if m.overlap(region) == region)
        scale = self._scales[monitor]
        inside = region.moved(-monitor.x, -monitor.y)
        left, top = inside.x // scale, inside.y // scale
        right, bottom = math.ceil(inside.right / scale), math.ceil(inside.bottom / scale)
        points = Rect(left, top, right - left, bottom - top)
        bgr = self._source.grab(
            points.moved(monitor.x // _RETINA_SCALE, monitor.y // _RETINA_SCALE)
        )
        if bgr.shape[:2] != (points.height * scale, points.width * scale):
            raise CaptureError(RESIZED)
        return crop(bgr, inside.moved(-left * scale, -top * scale))

    def close(self) -> None:
        self._source.close()


def open_macos() -> Source:
    """The source for macOS. Raises CaptureError without the permission to record the screen."""
    from mss import darwin

    from freecell_vision.sources.screen.direct import DirectSource

    # Without the permission, captures succeed and leave out every other program's windows.
    if not _has_permission():
        raise CaptureError(NO_PERMISSION, final=True)
    darwin.IMAGE_OPTIONS &= ~darwin.kCGWindowImageNominalResolution
    return RetinaSource(DirectSource(), _display_bounds)


def _display_bounds() -> tuple[Rect, ...]:
    """The monitors, in points. mss would turn the bounds of a turned monitor once more."""
    graphics, count, displays = ctypes.CDLL(_GRAPHICS), ctypes.c_uint32(), (ctypes.c_uint32 * 32)()
    graphics.CGGetActiveDisplayList(len(displays), displays, ctypes.byref(count))
    graphics.CGDisplayBounds.restype = _Bounds
    bounds = map(graphics.CGDisplayBounds, displays[: count.value])
    return tuple(
        dict.fromkeys(
            Rect(*(round(getattr(each, side)) for side in Rect._fields)) for each in bounds
        )
    )


class _Bounds(ctypes.Structure):
    _fields_ = tuple((side, ctypes.c_double) for side in Rect._fields)


@functools.cache  # A new permission takes effect only in a new process.
def _has_permission() -> bool:
    """Whether we may record the screen.

    The first time, this also makes macOS ask the player and list us in System Settings.
    """
    graphics = ctypes.CDLL(_GRAPHICS)
    graphics.CGRequestScreenCaptureAccess.restype = ctypes.c_bool
    return bool(graphics.CGRequestScreenCaptureAccess())
