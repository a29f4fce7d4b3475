"""Rectangles of pixels. Imports neither NumPy nor OpenCV, so that any layer may use it."""

from typing import NamedTuple

Quad = tuple[tuple[int, int], ...]
"""Four corners, clockwise from a card's top left."""


class Rect(NamedTuple):
    """An upright rectangle; `right` and `bottom` lie just outside it."""

    x: int
    y: int
    width: int
    height: int

    @classmethod
    def around(cls, corners: Quad) -> "Rect":
        """The bounding box of some corners."""
        across, down = zip(*corners, strict=True)
        return cls(min(across), min(down), max(across) - min(across), max(down) - min(down))

    @property
    def corners(self) -> Quad:
        return (
            (self.x, self.y),
            (self.right, self.y),
            (self.right, self.bottom),
            (self.x, self.bottom),
        )

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def moved(self, dx: int, dy: int) -> "Rect":
        """The rectangle shifted right and down."""
        return Rect(self.x + dx, self.y + dy, self.width, self.height)

    def grown(self, dx: int, dy: int) -> "Rect":
        """The rectangle with a margin on every side."""
        return Rect(self.x - dx, self.y - dy, self.width + 2 * dx, self.height + 2 * dy)

    def overlap(self, other: "Rect") -> "Rect | None":
        """The part that lies in both, or None."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        width, height = min(self.right, other.right) - x, min(self.bottom, other.bottom) - y
        return Rect(x, y, width, height) if width > 0 and height > 0 else None

    def union(self, *others: "Rect") -> "Rect":
        """The smallest rectangle that holds them all."""
        rects = (self, *others)
        x, y = min(rect.x for rect in rects), min(rect.y for rect in rects)
        return Rect(x, y, max(r.right for r in rects) - x, max(r.bottom for r in rects) - y)
