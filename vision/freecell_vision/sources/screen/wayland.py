"""Capture on Wayland through the desktop portal: a screen cast, or screenshot after screenshot."""

import math
import os
import time
from pathlib import Path
from urllib.parse import unquote_to_bytes, urlsplit

import numpy as np

from freecell_engine.core.errors import BadInputError
from freecell_vision.frame import Pixels
from freecell_vision.geometry import Rect
from freecell_vision.sources import config
from freecell_vision.sources.pictures import load_picture
from freecell_vision.sources.screen.cast import INSTALL_GSTREAMER, CastSource, has_gstreamer
from freecell_vision.sources.screen.portal import Portal
from freecell_vision.sources.screen.source import CaptureError, Consent, Source, crop


class ScreenshotSource:
    """A `Source` that asks the portal for screenshots. Owned by a `ScreenCapture`.

    A screenshot holds the whole desktop, so all monitors count as one.
    """

    name = "the desktop portal's screenshots"

    def __init__(self, portal: Portal) -> None:
        self._portal, self.min_interval_s = portal, config.CAPTURE.screenshot_interval_s
        self._bgr: Pixels = np.zeros((0, 0, 3), np.uint8)
        self._taken_s = -math.inf

    def monitors(self) -> tuple[Rect, ...]:
        height, width = self._desktop().shape[:2]
        return (Rect(0, 0, width, height),)

    def grab(self, region: Rect) -> Pixels:
        return crop(self._desktop(), region)

    def close(self) -> None:
        self._portal.close()

    def _desktop(self) -> Pixels:
        # Listing the monitors and then grabbing them costs one screenshot.
        if time.perf_counter() - self._taken_s > self.min_interval_s / 2:
            self._bgr = self._screenshot()
            self._taken_s = time.perf_counter()
        return self._bgr

    def _screenshot(self) -> Pixels:
        results = self._portal.request(
            "Screenshot.Screenshot", "s", "", options={"interactive": ("b", False)}
        )
        path = Path(os.fsdecode(unquote_to_bytes(urlsplit(results["uri"]).path)))
        try:
            return load_picture(path)
        except BadInputError as error:
            raise CaptureError(f"The desktop's screenshot cannot be used: {error}.") from error
        finally:
            # Some desktops save each one among the player's pictures.
            path.unlink(missing_ok=True)


def open_wayland(consent: Consent | None) -> Source:
    """The source that suits this Wayland desktop. Raises CaptureError if none does."""
    desktops = os.environ.get("XDG_CURRENT_DESKTOP", "").upper()
    if ("GNOME" in desktops or "KDE" in desktops) and has_gstreamer():
        return CastSource(Portal(), consent)
    # GNOME flashes the screen and plays a camera's click for every screenshot.
    if "GNOME" in desktops:
        raise CaptureError(f"On GNOME, capture needs GStreamer. {INSTALL_GSTREAMER}", final=True)
    return ScreenshotSource(Portal())
