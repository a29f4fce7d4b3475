"""What each operating system's way of capturing provides."""

from typing import Protocol

from freecell_vision.frame import Pixels
from freecell_vision.geometry import Rect

RESIZED = "The monitor's resolution has changed. Wait a moment."


class CaptureError(Exception):
    """The screen cannot be captured. The message gives the cause and the remedy.

    It is `final` when trying again cannot help until the player has done something.
    """

    def __init__(self, message: str, *, final: bool = False) -> None:
        super().__init__(message)
        self.final = final


class Source(Protocol):
    """One system's way of capturing the screen.

    Rectangles are in the desktop's physical pixels. Failures raise `CaptureError`.
    """

    name: str
    min_interval_s: float
    """The time between grabs below which they give nothing new."""

    def monitors(self) -> tuple[Rect, ...]:
        """The monitors as they are now."""

    def grab(self, region: Rect) -> Pixels:
        """Exactly the pixels of a region that lies on one monitor."""

    def close(self) -> None:
        """Release whatever the source holds."""


class Consent(Protocol):
    """Keeps the token with which a Wayland desktop shares a monitor again without asking."""

    def load(self) -> str:
        """The token; empty if there is none."""

    def save(self, token: str) -> None:
        """Replace the token, as each serves once. An empty one makes the desktop ask."""


def crop(pixels: Pixels, region: Rect) -> Pixels:
    """A copy of a region. Raises CaptureError if the picture has become too small for it."""
    if region.right > pixels.shape[1] or region.bottom > pixels.shape[0]:
        raise CaptureError(RESIZED)
    return pixels[region.y : region.bottom, region.x : region.right].copy()
