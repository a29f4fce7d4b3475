"""Counts the networks' work. A limit on it, unlike one on time, gives one reading on any PC."""

import math
import threading
from dataclasses import dataclass, field


class _Count(threading.local):
    products = 0.0


_count = _Count()


def count(products: float) -> None:
    """Adds multiplications to this thread's work."""
    _count.products += products


@dataclass(frozen=True)
class WorkLimit:
    """The `most` multiplications, from now and in this thread, that leave room for more."""

    most: float = math.inf
    _start: float = field(default_factory=lambda: _count.products)

    @property
    def is_reached(self) -> bool:
        return _count.products - self._start > self.most
