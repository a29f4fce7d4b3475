"""The few things that Qt cannot ask of an X server, through the libxcb that Qt itself needs."""

import ctypes
import functools
import struct
from ctypes import c_char_p, c_int, c_uint8, c_uint16, c_uint32, c_void_p
from typing import Any

CONTROL, ALT = 0x04, 0x08
_CAPS_LOCK, _NUM_LOCK = 0x02, 0x10
_KEY_PRESS, _KEY_RELEASE = 2, 3
_ASYNCHRONOUS = 1
_FIRST_BUTTON = 0x100
_MESSAGE_BYTES = 32


class _ScreenIterator(ctypes.Structure):
    """An iterator over screens; a screen's first field is its root window."""

    _fields_ = (("root", ctypes.POINTER(c_uint32)), ("remaining", c_int), ("index", c_int))


@functools.cache
def _function(library: str | None, name: str, result: Any, *parameters: Any) -> Any:
    return ctypes.CFUNCTYPE(result, *parameters)((name, ctypes.CDLL(library)))


def _xcb(name: str, result: Any, *parameters: Any) -> Any:
    """A function of libxcb whose first parameter is a pointer, as a rule to the connection."""
    return _function("libxcb.so.1", f"xcb_{name}", result, c_void_p, *parameters)


def _keys(name: str, result: Any, *parameters: Any) -> Any:
    return _function(
        "libxcb-keysyms.so.1", f"xcb_key_symbols_{name}", result, c_void_p, *parameters
    )


def _take(address: int | None, size: int = _MESSAGE_BYTES) -> bytes:
    """Copy and free what libxcb has allocated; empty if it gave nothing."""
    if not address:
        return b""
    content = ctypes.string_at(address, size)
    _function(None, "free", None, c_void_p)(address)
    return content


class Connection:
    """A connection to $DISPLAY beside Qt's own. Raises ConnectionError if there is none."""

    def __init__(self) -> None:
        screen = c_int()
        self._xcb = _xcb("connect", c_void_p, c_void_p)(None, ctypes.byref(screen))
        if _xcb("connection_has_error", c_int)(self._xcb):
            self.close()
            raise ConnectionError
        self._screen = screen.value
        self._released_at = -1

    def close(self) -> None:
        """Disconnect, which also gives up the keys that were grabbed."""
        _xcb("disconnect", None)(self._xcb)

    def fileno(self) -> int:
        return int(_xcb("get_file_descriptor", c_int)(self._xcb))

    def has_compositor(self) -> bool:
        """Whether translucent windows are blended; without a compositor they show black."""
        name = f"_NET_WM_CM_S{self._screen}".encode()
        atom = self._ask("intern_atom", (c_uint8, c_uint16, c_char_p), 0, len(name), name)
        return self._ask("get_selection_owner", (c_uint32,), atom) != 0

    def grab_key(self, keysym: int, modifiers: int) -> bool:
        """Have a key sent here from every window. False if another program has it."""
        symbols = _keys("alloc", c_void_p)(self._xcb)
        keycode = _take(_keys("get_keycode", c_void_p, c_uint32)(symbols, keysym), 1)
        _keys("free", None)(symbols)
        if not keycode:
            return False
        root = self._root()
        grab = _xcb("grab_key_checked", c_uint32, c_uint8, c_uint32, c_uint16, *[c_uint8] * 3)
        # X counts the lock keys as modifiers, so each of their states needs a grab.
        requests = [
            grab(self._xcb, 0, root, modifiers | locks, keycode[0], _ASYNCHRONOUS, _ASYNCHRONOUS)
            for locks in (0, _CAPS_LOCK, _NUM_LOCK, _CAPS_LOCK | _NUM_LOCK)
        ]
        check = _xcb("request_check", c_void_p, c_uint32)
        return not any(_take(check(self._xcb, request)) for request in requests)

    def count_presses(self) -> int:
        """How often a grabbed key went down since the last call, repeats aside."""
        presses = 0
        while event := _take(_xcb("poll_for_event", c_void_p)(self._xcb)):
            kind, time_ms = struct.unpack_from("=B3xI", event)
            if kind == _KEY_RELEASE:
                self._released_at = time_ms
            # A held key repeats as a release and a press with the same time.
            elif kind == _KEY_PRESS and time_ms != self._released_at:
                presses += 1
        return presses

    def is_pressed(self) -> bool:
        """Whether the mouse button that drags is down."""
        return bool(
            self._ask("query_pointer", (c_uint32,), self._root(), at="24xH") & _FIRST_BUTTON
        )

    def _root(self) -> int:
        setup = _xcb("get_setup", c_void_p)(self._xcb)
        return int(_xcb("setup_roots_iterator", _ScreenIterator)(setup).root[0])

    def _ask(
        self, request: str, parameters: tuple[Any, ...], *arguments: object, at: str = "8xI"
    ) -> int:
        """The number that the format `at` picks from a request's reply; 0 if the request failed."""
        cookie = _xcb(request, c_uint32, *parameters)(self._xcb, *arguments)
        read_reply = _xcb(f"{request}_reply", c_void_p, c_uint32, c_void_p)
        reply = _take(read_reply(self._xcb, cookie, None))
        return int(struct.unpack_from(f"={at}", reply)[0]) if reply else 0
