"""Sentences about this computer: what `doctor` finds, and the files that commands write.

A message of a failed check ends with its remedy.
"""

from pathlib import Path

from freecell_overlay.platforms.startup import DisplayError, NoDesktopError
from freecell_vision.geometry import Rect

READY = "Ready for live hints."
NOT_READY = "Mend what failed, then check again."
LIBRARIES_LOAD = "The libraries for pictures, video and search load."
OVERLAY_WORKS = "Marks show above other windows, with the rest left clear."
NO_OVERLAY = "Wayland allows no overlay, so hints show in the side window. Keep it off the game."
EXCLUDED = "Hints are left out of captures."
NOT_EXCLUDED = "Captures may include the hints, and the reader ignores them."
HDR = "HDR is on, which can wash out the captured cards. Win+Alt+B turns it off."
FULL_SCREEN_STORE_APP = (
    "A Store app in full screen covers the hints. Win+Shift+Enter puts it in a window."
)
MONITOR_CHANGED = "A monitor changed during the check. Check again."
WINDOW_NOT_CAPTURED = (
    "A test window was missing from the capture, which may hold only the wallpaper. Leave any "
    "full-screen program, and allow screen recording in the system's privacy settings."
)
BLACK_CAPTURE = (
    "The capture is all black. Wake and unlock the screen. If the game fills the screen, "
    "switch it to a window: some games hide from captures in full screen."
)
NO_BROWSER = "No browser was found; open the report yourself."

_FROM_THE_DESKTOP = (
    "Start FreeCell Lens from the desktop that shows the game, "
    "or run `freecell-lens analyze` on a screenshot."
)
_RESCALE = (
    "Remove any QT_SCALE_FACTOR, QT_SCREEN_SCALE_FACTORS or high DPI override that is set for "
    "FreeCell Lens, and log in again if you have just changed a monitor's scaling."
)


def folder(home: Path, variable: str, is_writable: bool) -> str:
    """Where the player's files go, or the `variable` that moves them."""
    if is_writable:
        return f"Settings, decks and games are kept in {home}"
    return f"Nothing can be saved in {home}. Set {variable} to a folder of your own."


def library_fault(name: str, error: Exception) -> str:
    """Why a compiled library does not load."""
    return (
        f"{name} does not load ({error}). Install FreeCell Lens again, and see whether a virus "
        "scanner or Smart App Control has blocked one of its files."
    )


def display_works(platform: str) -> str:
    """Which of Qt's platforms opens the windows."""
    return f"Windows open ({platform})."


def display_fault(error: DisplayError) -> str:
    """Why no window can open."""
    return f"{error} {_FROM_THE_DESKTOP}" if isinstance(error, NoDesktopError) else str(error)


def scaling(monitor: Rect, scale: float | None) -> str:
    """A monitor's scale, which is None if captures and windows disagree about it."""
    name = f"{monitor.width} x {monitor.height} at {monitor.x}, {monitor.y}"
    if scale is None:
        return f"Captures and windows disagree on {name}. {_RESCALE}"
    return f"The monitor {name} is at {scale:.0%}."


def capture_speed(took_ms: float, method: str) -> str:
    """How long a capture takes."""
    return f"A frame takes {took_ms:.0f} ms through {method}."


def marks_missing(seen: int, drawn: int) -> str:
    """How many test marks were captured."""
    return (
        f"Only {seen} of {drawn} test marks showed. Leave any full-screen program and check again; "
        "on Linux, turn the compositor off or on. The side window shows the hints meanwhile."
    )


def alignment(error_px: int, is_close: bool) -> str:
    """How far marks land from their place."""
    if is_close:
        return f"Marks land within {error_px} pixels of their place."
    return f"Marks land {error_px} pixels off. {_RESCALE}"


def hide_key(key: str, active: bool, supported: bool) -> str:
    """Whether the global key works."""
    if active:
        return f"{key} hides and shows the hints."
    cause = "This desktop has no global keys."
    if supported:
        cause = f"Another program, perhaps FreeCell Lens itself, has {key}."
    return f"{cause} Hide the hints from the side window."


def checks_ended(status: int, cause: str) -> str:
    """The finding when the checks themselves crash or hang."""
    return f"The checks did not finish ({cause or f'status {status}'}). Please save a report."


def bug_report_saved(path: Path) -> str:
    """Where a report for a bug was put."""
    return f"Report: {path}"


def shortcut_made(path: Path) -> str:
    """Where a shortcut was put."""
    return f"Made {path}"


def deck_saved(path: Path, cards: int) -> str:
    """Where a taught deck was put."""
    return f"Learned {cards} cards. To forget this deck, delete {path}"
