"""The sources' tuned numbers, by topic.

Read them at call time, as `config.VIDEO.noise`, so that a benchmark can replace a topic.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class VideoConfig:
    """Which frames of a video are decoded and handed on."""

    sample_step_px: int = 4
    """The distance between the samples that tell whether a frame repeats the last. Guess."""
    noise: int = 28
    """Codecs change the brightness of a still picture by up to about this many levels. Guess."""
    least_changed_samples: int = 6
    """A frame with fewer changed samples repeats the last. Guess."""
    dense_s: float = 1 / 45
    """Frames this close together show nothing that their neighbours do not. Guess."""
    motion_s: float = 0.055
    """A card that lands is still there this much later, however quick the play. Guess."""
    brief_s: float = 0.1
    """A frame that lasts longer is never skipped as idle, and is repeated at its end. Guess."""
    pixels_per_idle_byte: int = 8000
    """A packet with less than a byte for this many pixels only says that nothing moved. Guess."""
    missing_s: float = 1.0
    """A file that ends this long before the end that it announces is cut. Guess."""
    frames_ahead: int = 8
    """How many frames are decoded before they are asked for. Guess."""


@dataclass(frozen=True)
class CaptureConfig:
    """How the screen is captured."""

    relist_after_s: float = 4.0
    """How old the list of monitors may grow. Guess."""
    black_up_to: int = 8
    """The highest level, of 255, that counts as black. Guess."""
    black_step_px: int = 16
    """The distance between the samples that tell whether a frame is black. Guess."""
    title_bar_px: int = 80
    """The most that a window's title bar and shadow add on any side. Guess."""
    cast_interval_s: float = 0.05
    """The time between the frames that are taken from a screen cast. Guess."""
    last_frame_s: float = 2.0
    """How long a video that stands in for a camera shows its last frame. Guess."""
    screenshot_interval_s: float = 0.5
    """The time between the desktop portal's screenshots. Guess."""


@dataclass(frozen=True)
class TimeoutConfig:
    """How long other programs are waited for."""

    clipboard_s: float = 10
    """For the program that was copied from, which hands over the data and may have hung. Guess."""
    portal_s: float = 30
    """For the desktop portal, which may have to start first. Guess."""
    player_s: float = 120
    """For a request to the portal, which may wait for the player to click "Allow". Guess."""
    first_frame_s: float = 20
    """For the first frame of a screen cast. Guess."""


@dataclass(frozen=True)
class PictureConfig:
    """Telling a transparent table from a fourth channel that was left unused."""

    samples: int = 64
    """Pixels looked at along each side. Guess."""
    hidden_share: float = 0.5
    """The share of them that must be transparent. Guess."""
    hidden_contrast: float = 20
    """The deviation of their colours, in levels of 255, above which they are a picture. Guess."""


PICTURES = PictureConfig()
VIDEO = VideoConfig()
CAPTURE = CaptureConfig()
TIMEOUT = TimeoutConfig()
