"""Starts Qt. It aborts the process when it cannot start, so this checks first."""

import ctypes
import os
import re
import socket
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from freecell_overlay.model import TITLE
from freecell_overlay.platforms import macos
from freecell_overlay.platforms.environment import has_display, on_wayland

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

DEBIAN_PACKAGES = (
    "libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libwayland-client0 libwayland-cursor0 "
    "libx11-xcb1 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 "
    "libxcb-render-util0 libxcb-shape0 libxcb-shm0 libxcb-sync1 libxcb-xfixes0 libxcb-xkb1 "
    "libxkbcommon-x11-0"
)
"""What Qt's wheels expect of the system. One command for all saves finding them one by one."""


class DisplayError(Exception):
    """No window can be opened. The message gives the cause, and any remedy within this system."""


class NoDesktopError(DisplayError):
    """This process has no desktop to open a window on."""


def start_application() -> "QApplication":
    """The application, made if need be. On Windows Qt makes the process per-monitor DPI aware."""
    asked_for = os.environ.get("QT_QPA_PLATFORM", "")
    headless = asked_for.startswith(("offscreen", "minimal"))
    if not headless and not has_display():
        raise NoDesktopError("There is no display.")
    try:
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise DisplayError(_library_remedy(error)) from error
    if isinstance(running := QApplication.instance(), QApplication):
        return running

    arguments = ["freecell-lens"]
    if sys.platform == "linux" and not headless:
        arguments += ["-platform", _working_platform()]
    application = QApplication(arguments)
    application.setApplicationName(TITLE)
    # The styles of Windows 10 and macOS ignore a palette, and would put our white text on white.
    application.setStyle("Fusion")
    if application.platformName() == "cocoa":
        macos.become_accessory()

    # The trial runs the event loop, which is harmless only while nothing else is in it.
    from freecell_overlay.platforms.surface import best_surface

    best_surface()
    return application


def _working_platform() -> str:
    """The name of a Qt platform whose libraries load and whose display answers."""
    if not on_wayland():
        _check_x11()
        return "xcb"
    try:
        _check_wayland()
    except DisplayError:
        if not os.environ.get("DISPLAY"):
            raise
        _check_x11()
        return "xcb"
    return "wayland"


def _check_x11() -> None:
    _load_plugin("libqxcb.so")
    from freecell_overlay.platforms.x11 import Connection

    try:
        Connection().close()
    except ConnectionError as error:
        raise _no_answer("DISPLAY") from error


def _check_wayland() -> None:
    _load_plugin("libqwayland.so", "libqwayland-generic.so")  # Renamed in Qt 6.10.
    address = Path(os.environ.get("XDG_RUNTIME_DIR", ""), os.environ["WAYLAND_DISPLAY"])
    try:
        # By name, as the types for Windows have no such family.
        with socket.socket(socket.AddressFamily["AF_UNIX"]) as display:
            display.connect(str(address))
    except OSError as error:
        raise _no_answer("WAYLAND_DISPLAY") from error


def _no_answer(variable: str) -> DisplayError:
    return NoDesktopError(f"The display {os.environ[variable]} does not answer.")


def _load_plugin(*names: str) -> None:
    from PySide6.QtCore import QLibraryInfo

    folder = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms")
    name = next((name for name in names if (folder / name).exists()), names[0])
    try:
        ctypes.CDLL(str(folder / name))
    except OSError as error:
        raise DisplayError(_library_remedy(error)) from error


def _library_remedy(error: Exception) -> str:
    if missing := re.search(r"(lib[\w.+-]+\.so[.\d]*): ", str(error)):
        return (
            f"FreeCell Lens needs the system library {missing[1]}. Install the "
            f"package that holds it. On Debian or Ubuntu: sudo apt install {DEBIAN_PACKAGES}"
        )
    return (
        f"Qt, which draws the windows, does not load ({error}). Update your system "
        "(Windows 10 of 2018 or later is needed), then install FreeCell Lens again."
    )
