"""The few things that Qt cannot ask of macOS."""

import ctypes
import functools
from ctypes import c_bool, c_char_p, c_int32, c_long, c_uint32, c_void_p

_SHARING_NONE, _SHARING_READ_ONLY = 0, 1
_JOINS_ALL_SPACES, _IGNORES_CYCLE, _BESIDE_FULL_SCREEN = 1 << 0, 1 << 6, 1 << 8
_STATUS_LEVEL = 25
"""AppKit pushes a window of a lower level, such as Qt's 8, from under the menu bar."""
_ACCESSORY_POLICY = 1
_WHOLE_SESSION, _LEFT_BUTTON = 0, 0


def become_accessory() -> None:
    """Give up the icon in the Dock: only then may windows join another app's full-screen Space."""
    application = _send(_look_up("objc_getClass", "NSApplication"), "sharedApplication")
    _send(application, "setActivationPolicy:", _ACCESSORY_POLICY)


def float_everywhere(view: int, *, excluded: bool) -> None:
    """Show the window of an NSView in every Space, and perhaps keep it out of our captures."""
    window = _send(view, "window")
    _send(window, "setSharingType:", _SHARING_NONE if excluded else _SHARING_READ_ONLY)
    _send(
        window, "setCollectionBehavior:", _JOINS_ALL_SPACES | _IGNORES_CYCLE | _BESIDE_FULL_SCREEN
    )
    _send(window, "setLevel:", _STATUS_LEVEL)


def is_pressed() -> bool:
    """Whether the mouse button that drags is down."""
    ask = ctypes.CFUNCTYPE(c_bool, c_int32, c_uint32)(("CGEventSourceButtonState", _graphics()))
    return bool(ask(_WHOLE_SESSION, _LEFT_BUTTON))


@functools.cache
def _graphics() -> ctypes.CDLL:
    return ctypes.CDLL("/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics")


def _send(receiver: int, selector: str, *numbers: int) -> int:
    # On Apple's processors objc_msgSend must be called with each method's exact arguments.
    kind = ctypes.CFUNCTYPE(c_void_p, c_void_p, c_void_p, *[c_long] * len(numbers))
    send = kind(("objc_msgSend", _runtime()))
    return int(send(receiver, _look_up("sel_registerName", selector), *numbers) or 0)


def _look_up(function: str, name: str) -> int:
    return int(ctypes.CFUNCTYPE(c_void_p, c_char_p)((function, _runtime()))(name.encode()))


def _runtime() -> ctypes.CDLL:
    return ctypes.CDLL("/usr/lib/libobjc.A.dylib")
