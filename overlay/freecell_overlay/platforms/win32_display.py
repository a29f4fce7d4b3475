"""Asks Windows about HDR and about the window in front, for `hindrances`."""

import ctypes
import struct
import sys
from ctypes import byref, wintypes

assert sys.platform == "win32"

_QDC_ONLY_ACTIVE_PATHS = 2
_PATH_BYTES, _MODE_BYTES = 72, 64
_TARGET_IN_PATH = slice(20, 32)
"""The adapter and the id of DISPLAYCONFIG_PATH_INFO's `targetInfo`."""
_GET_ADVANCED_COLOR_INFO, _COLOR_INFO_BYTES = 9, 32
_ADVANCED_COLOR_ENABLED, _WIDE_COLOR_ENFORCED = 2, 4
_MONITOR_DEFAULTTONEAREST = 2
_STORE_CLASSES = ("ApplicationFrameWindow", "Windows.UI.Core.CoreWindow")

_user32 = ctypes.WinDLL("user32")
_user32.GetForegroundWindow.restype = wintypes.HWND
_user32.MonitorFromWindow.restype = wintypes.HMONITOR


class _MonitorInfo(ctypes.Structure):
    _fields_ = (
        ("size", wintypes.DWORD),
        ("monitor", wintypes.RECT),
        ("work", wintypes.RECT),
        ("flags", wintypes.DWORD),
    )


def hdr_is_on() -> bool:
    """Whether a monitor is in HDR. False if Windows does not say."""
    paths, modes = wintypes.UINT(), wintypes.UINT()
    if _user32.GetDisplayConfigBufferSizes(_QDC_ONLY_ACTIVE_PATHS, byref(paths), byref(modes)):
        return False
    path_list = ctypes.create_string_buffer(paths.value * _PATH_BYTES)
    mode_list = ctypes.create_string_buffer(modes.value * _MODE_BYTES)
    lists = byref(paths), path_list, byref(modes), mode_list
    if _user32.QueryDisplayConfig(_QDC_ONLY_ACTIVE_PATHS, *lists, None):
        return False
    starts = range(0, paths.value * _PATH_BYTES, _PATH_BYTES)
    return any(_is_hdr(path_list.raw[start:][_TARGET_IN_PATH]) for start in starts)


def _is_hdr(target: bytes) -> bool:
    header = struct.pack("II", _GET_ADVANCED_COLOR_INFO, _COLOR_INFO_BYTES) + target
    packet = ctypes.create_string_buffer(header, _COLOR_INFO_BYTES)
    if _user32.DisplayConfigGetDeviceInfo(packet):
        return False
    # Windows 11 also enables advanced colour to manage an ordinary monitor, and then enforces it.
    flags = packet.raw[len(header)] & (_ADVANCED_COLOR_ENABLED | _WIDE_COLOR_ENFORCED)
    return flags == _ADVANCED_COLOR_ENABLED


def store_app_fills_screen() -> bool:
    """Whether the window in front is a Store app's and has its monitor's very bounds.

    A maximised window's frame reaches past the monitor, or stops at the task bar.
    """
    window, name = wintypes.HWND(_user32.GetForegroundWindow()), ctypes.create_unicode_buffer(64)
    if not _user32.GetClassNameW(window, name, len(name)) or name.value not in _STORE_CLASSES:
        return False
    monitor = wintypes.HMONITOR(_user32.MonitorFromWindow(window, _MONITOR_DEFAULTTONEAREST))
    frame, info = wintypes.RECT(), _MonitorInfo(ctypes.sizeof(_MonitorInfo))
    return bool(
        _user32.GetWindowRect(window, byref(frame))
        and _user32.GetMonitorInfoW(monitor, byref(info))
        and bytes(frame) == bytes(info.monitor)
    )
