"""Frames from the screen, in the desktop's physical pixels, on any system."""

import math
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Self

from freecell_vision.frame import Frame
from freecell_vision.geometry import Rect
from freecell_vision.sources import config
from freecell_vision.sources.screen.source import CaptureError, Consent, Source


def is_black(frame: Frame, *ours: Rect | None) -> bool:
    """Whether a monitor's frame is all black, as when it is locked or a game hides from capture.

    A window of `ours` does not count, nor its title bar.
    """
    step = config.CAPTURE.black_step_px
    samples = frame.bgr[::step, ::step].copy()
    margin = config.CAPTURE.title_bar_px
    for part in filter(
        None, (box and box.grown(margin, margin).overlap(frame.rect) for box in ours)
    ):
        x, y, width, height = part.moved(-frame.rect.x, -frame.rect.y)
        samples[y // step : (y + height) // step + 1, x // step : (x + width) // step + 1] = 0
    return bool(samples.max() <= config.CAPTURE.black_up_to)


def system_source(consent: Consent | None = None) -> Source:
    """This system's way of capturing. Raises CaptureError."""
    if sys.platform == "darwin":
        from freecell_vision.sources.screen.macos import open_macos

        return open_macos()
    # Beside Wayland there is often an X server too, whose captures are black.
    if sys.platform == "linux" and os.environ.get("WAYLAND_DISPLAY"):
        from freecell_vision.sources.screen.wayland import open_wayland

        return open_wayland(consent)
    from freecell_vision.sources.screen.direct import DirectSource

    return DirectSource()


class ScreenCapture:
    """The monitors and their frames, from this system's `Source`. Owned by one thread.

    Use it after starting Qt: on Windows the first to ask sets DPI awareness. It connects at the
    first call, and again at the next call after any `CaptureError`.
    """

    def __init__(self, open_source: Callable[[], Source] = system_source) -> None:
        self._open_source = open_source
        self._source: Source | None = None
        self._refusal: CaptureError | None = None
        self._monitors: tuple[Rect, ...] = ()
        self._listed_s = -math.inf

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._disconnect()

    @property
    def method(self) -> str:
        """How the screen is being captured, in words; empty while it is not."""
        return self._source.name if self._source else ""

    @property
    def min_interval_s(self) -> float:
        """The time between grabs below which they give nothing new."""
        return self._source.min_interval_s if self._source else 0.0

    def monitors(self) -> tuple[Rect, ...]:
        """Every monitor, at most a few seconds out of date. Corners may be negative."""
        if time.perf_counter() - self._listed_s > config.CAPTURE.relist_after_s:
            with self._connected() as source:
                self._monitors = tuple(m for m in source.monitors() if m.width and m.height)
                if not self._monitors:
                    raise CaptureError("No monitor is switched on.")
            self._listed_s = time.perf_counter()
        return self._monitors

    def grab(self, region: Rect) -> Frame:
        """The part of `region` that lies on the monitor holding most of it."""
        parts = filter(None, map(region.overlap, self.monitors()))
        visible = max(parts, key=lambda part: part.width * part.height, default=None)
        if visible is None:
            raise CaptureError("The monitor that showed the game has gone.")
        with self._connected() as source:
            asked_s = time.perf_counter()
            return Frame(source.grab(visible), asked_s, (visible.x, visible.y))

    @contextmanager
    def _connected(self) -> Iterator[Source]:
        # Connecting again would put the question that the player has just answered.
        if self._refusal:
            raise CaptureError(str(self._refusal), final=True)
        try:
            self._source = self._source or self._open_source()
            yield self._source
        except CaptureError as error:
            self._refusal = error if error.final else None
            self._disconnect()
            raise

    def _disconnect(self) -> None:
        source, self._source, self._listed_s = self._source, None, -math.inf
        if source:
            with suppress(CaptureError):
                source.close()
