"""Finds the table's plane from its indexes, which on the table are all alike and parallel."""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from freecell_vision.reader.paper import config
from freecell_vision.reader.paper.indexes import CardIndex
from freecell_vision.reader.plane import Matrix, Plane, from_pixels, mapped

FLAT_INDEX_PX = 40
"""The length of an index on the flat table."""


@cache
def _tilts() -> tuple[Matrix, Matrix]:
    """Each tilt of the camera that is tried, as a rotation, and its cost."""
    tuned = config.PLANE
    steps = range(-tuned.most_tilt_degrees, tuned.most_tilt_degrees + 1, tuned.tilt_step_degrees)
    tilts = np.array([(a, b, 0) for a in steps for b in steps if abs(a + b * 1j) <= steps[-1]])
    turns = np.array([cv2.Rodrigues(np.radians(tilt))[0] for tilt in tilts], float)
    return turns, (tilts**2).sum(axis=1) / (2 * tuned.usual_tilt_degrees**2)


def table_plane(indexes: Sequence[CardIndex], shape: tuple[int, ...], down: complex = 1j) -> Plane:
    """The plane on which the sure indexes are most alike, and most of them upright.

    `down` is the direction in the photo that decides, where as many are upside down.
    """
    sure = [index for index in indexes if index.is_sure]
    middles, downs = np.array([(index.middle, index.down) for index in sure]).T
    turns, costs = _tilts()
    views = turns @ from_pixels(shape)
    flat = mapped(views, middles + downs / 2) - mapped(views, middles - downs / 2)
    units = flat / abs(flat)
    axes = np.exp(0.5j * np.angle((units**2).sum(axis=1, keepdims=True)))
    lengths = np.median(abs(flat), axis=1, keepdims=True)
    errors = np.log(abs(flat) / lengths), np.angle((units / axes) ** 2) / 2
    misfit = sum(np.log1p((error / config.PLANE.noise) ** 2).sum(axis=1) for error in errors)
    best = int(np.argmin(misfit + costs))
    upright = (units[best] / axes[best]).real
    # A covered card shows only its upper indexes.
    votes = (np.sign(upright) * (abs(upright) > np.cos(config.PLANE.most_lean))).sum()
    leaning = (np.sign(upright) * (downs / abs(downs) / down).real).mean()
    turn = (
        1j / axes[best, 0] * np.sign(votes + 2.5 * leaning or 1) * FLAT_INDEX_PX / lengths[best, 0]
    )
    similarity = np.array([[turn.real, -turn.imag, 0], [turn.imag, turn.real, 0], [0, 0, 1]])
    return Plane(similarity @ views[best])
