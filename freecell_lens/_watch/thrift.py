"""The watch runs for hours, so it holds cores and memory only while the reader needs them."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import cv2

_ALL = -1


def keep_to_one_core() -> None:
    """OpenCV's threads spin after each call, which doubles the cost of small ones."""
    cv2.setNumThreads(1)


@contextmanager
def at_full_power() -> Iterator[None]:
    cv2.setNumThreads(_ALL)
    try:
        yield
    finally:
        keep_to_one_core()
        if sys.platform == "linux":
            # glibc keeps the pages that the networks have freed. Other C libraries lack this.
            with suppress(AttributeError):
                ctypes.CDLL(None).malloc_trim(0)
