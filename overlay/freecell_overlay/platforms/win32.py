"""The few things that Qt cannot ask of Windows."""

import ctypes
import sys
from ctypes import wintypes

assert sys.platform == "win32"

CONTROL, ALT = 0x0002, 0x0001
_NO_REPEAT = 0x4000
_WM_HOTKEY = 0x0312
_HOTKEY_ID = 1
_WDA_EXCLUDEFROMCAPTURE = 0x11
_PER_MONITOR_AWARE = 2
_VK_LBUTTON, _VK_RBUTTON, _IS_DOWN = 0x01, 0x02, 0x8000
_MB_ICONINFORMATION, _MB_SETFOREGROUND = 0x40, 0x10000

_user32 = ctypes.WinDLL("user32")


def exclude_from_capture(window: int) -> bool:
    """Ask for a window to be left out of captures; False if that is refused.

    Before Windows 10 version 2004 this succeeds but makes the window black in captures.
    """
    return bool(_user32.SetWindowDisplayAffinity(wintypes.HWND(window), _WDA_EXCLUDEFROMCAPTURE))


def register_hotkey(window: int, key: int, modifiers: int) -> bool:
    """Have a key sent to `window` from every window. False if another program has it."""
    handle = wintypes.HWND(window)
    return bool(_user32.RegisterHotKey(handle, _HOTKEY_ID, modifiers | _NO_REPEAT, key))


def unregister_hotkey(window: int) -> None:
    """Give the key back."""
    _user32.UnregisterHotKey(wintypes.HWND(window), _HOTKEY_ID)


def is_hotkey(message_address: int) -> bool:
    """Whether the message at this address says that the key was pressed."""
    return wintypes.MSG.from_address(message_address).message == _WM_HOTKEY


def is_pressed() -> bool:
    """Whether either mouse button is down: Windows tells of them as they lie, even if swapped."""
    return any(_user32.GetAsyncKeyState(key) & _IS_DOWN for key in (_VK_LBUTTON, _VK_RBUTTON))


def sees_physical_pixels() -> bool:
    """Whether this process sees unscaled pixels, which a compatibility setting can prevent."""
    _user32.GetThreadDpiAwarenessContext.restype = wintypes.HANDLE
    context = wintypes.HANDLE(_user32.GetThreadDpiAwarenessContext())
    return bool(_user32.GetAwarenessFromDpiAwarenessContext(context) == _PER_MONITOR_AWARE)


def show_message(title: str, text: str) -> None:
    """Show a message box, and wait until it is closed."""
    _user32.MessageBoxW(None, text, title, _MB_ICONINFORMATION | _MB_SETFOREGROUND)
