"""Whether a mouse button is held, over whichever program's window. Imports no Qt."""

import functools
import sys

from freecell_overlay.platforms import macos, x11
from freecell_overlay.platforms.environment import on_wayland

if sys.platform == "win32":
    from freecell_overlay.platforms import win32

_server = functools.cache(x11.Connection)


def is_pressed() -> bool:
    """For any thread. Never on Wayland, which tells a program only of its own windows."""
    if sys.platform == "win32":
        return win32.is_pressed()
    if sys.platform == "darwin":
        return macos.is_pressed()
    return not on_wayland() and _server().is_pressed()
