"""OpenCV's threads spin after each call, which doubles the cost of the watch's many small ones."""

from collections.abc import Iterator
from contextlib import contextmanager

import cv2

_ALL = -1


def keep_to_one_core() -> None:
    cv2.setNumThreads(1)


@contextmanager
def every_core() -> Iterator[None]:
    """For the reader, whose networks gain by them."""
    cv2.setNumThreads(_ALL)
    try:
        yield
    finally:
        keep_to_one_core()
