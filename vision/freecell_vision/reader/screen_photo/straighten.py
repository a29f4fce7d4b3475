"""Finds a screen's plane by two vanishing points, so that no bezel need be in sight."""

from typing import NamedTuple

import cv2
import numpy as np

from freecell_vision.frame import Pixels
from freecell_vision.reader.plane import Matrix, Plane, Points, from_pixels, mapped
from freecell_vision.reader.screen_photo import config
from freecell_vision.reader.zoom import rescale

_FEWEST_LINES = 20


class FlatScreen(NamedTuple):
    """A screen as if seen from straight ahead, with its light levelled and as it was."""

    bgr: Pixels
    unlevelled: Pixels
    plane: Plane

    def turned(self, quarters: int) -> "FlatScreen":
        """The same, turned anticlockwise."""
        bgr, unlevelled, to_flat = self.bgr, self.unlevelled, self.plane.to_flat
        for _ in range(quarters % 4):
            to_flat = np.array([[0, 1, 0], [-1, 0, bgr.shape[1]], [0, 0, 1]]) @ to_flat
            # Several times quicker than a copy of NumPy's turned view, which is seldom needed.
            bgr = np.asarray(cv2.rotate(bgr, cv2.ROTATE_90_COUNTERCLOCKWISE), np.uint8)
            unlevelled = np.rot90(unlevelled)
        return FlatScreen(bgr, unlevelled, Plane(to_flat))


def straightened(bgr: Pixels) -> FlatScreen | None:
    """The screen in a photo, with its light levelled; None if there are too few straight lines."""
    starts, ends, weights = _lines(bgr)
    if len(starts) < _FEWEST_LINES:
        return None
    rays = from_pixels(bgr.shape)
    axes, on_screen = _directions(mapped(rays, starts), mapped(rays, ends), weights)
    if on_screen.sum() < _FEWEST_LINES:
        return None
    points = np.append(starts[on_screen], ends[on_screen])
    middle = np.median(points.real) + 1j * np.median(points.imag)
    upright = np.linalg.pinv(np.c_[axes.T, rays @ (middle.real, middle.imag, 1)]) @ rays
    to_flat, size = _framed(upright, points, middle)
    # Warping averages nothing, so a larger photo is first shrunk to the flat picture's scale.
    scale = min(1.0, _scale_at(to_flat, middle))
    from_small = to_flat @ np.diag([1 / scale, 1 / scale, 1])
    flat = cv2.warpPerspective(
        rescale(bgr, scale, rough=True), from_small, size, borderMode=cv2.BORDER_REPLICATE
    )
    return FlatScreen(_levelled(np.asarray(flat)), np.asarray(flat), Plane(to_flat))


def _lines(bgr: Pixels) -> tuple[Points, Points, Matrix]:
    """The ends of straight edges, in the photo's pixels, and how much each counts."""
    tuned = config.STRAIGHTEN
    scale = min(tuned.lines_side_px / max(bgr.shape[:2]), 1.5)
    grey = cv2.cvtColor(rescale(bgr, scale, rough=True), cv2.COLOR_BGR2GRAY)
    found = cv2.createLineSegmentDetector(cv2.LSD_REFINE_NONE).detect(grey)[0]
    x0, y0, x1, y1 = np.reshape([] if found is None else found, (-1, 4)).astype(float).T
    lengths = np.hypot(x1 - x0, y1 - y0)
    long = lengths > tuned.shortest_line_px
    starts, ends = (x0 + 1j * y0)[long] / scale, (x1 + 1j * y1)[long] / scale
    return starts, ends, np.minimum(lengths[long], tuned.longest_line_px)


def _directions(starts: Points, ends: Points, weights: Matrix) -> tuple[Matrix, np.ndarray]:
    """The screen's right and down as the camera sees them, and which lines run along either."""
    tuned, middles, along = (
        config.STRAIGHTEN,
        (starts + ends) / 2,
        (ends - starts) / abs(ends - starts),
    )
    normals = np.c_[-along.imag, along.real, (along * middles.conj()).imag]

    def misses(points: Matrix) -> Matrix:
        towards = (points[:, :1] + 1j * points[:, 1:2]) - points[:, 2:] * middles
        return np.asarray(abs(points @ normals.T) / (abs(towards) + 1e-9))

    pairs = np.random.default_rng(0).choice(
        len(normals), (2, tuned.tries), p=weights / weights.sum()
    )
    points = np.cross(normals[pairs[0]], normals[pairs[1]]) + 1e-12
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    support = (1 - (misses(points) / tuned.slack) ** 2).clip(0) @ weights
    support *= abs(points[:, 2]) < tuned.most_lean
    first = points[support.argmax()]
    axes = [first, points[(support * (abs(points @ first) < tuned.most_skew)).argmax()]]
    used = np.zeros(len(normals), bool)
    for number, axis in enumerate(axes):
        for share in (1.2, 1, 0.6, 0.6):
            near = misses(axis[None])[0] < share * tuned.slack
            weighted = normals[near] * weights[near, None]
            axis = np.linalg.eigh(weighted.T @ weighted)[1][:, 0]
        axes[number], used = axis, used | near
    right, down = sorted(axes, key=lambda axis: -abs(axis[0]))
    return np.array([right * np.copysign(1, right[0]), down * np.copysign(1, down[1])]), used


def _scale_at(matrix: Matrix, point: complex) -> float:
    origin, right, down = mapped(matrix, point + np.array([0, 1, 1j]))
    return float(np.sqrt(abs(((right - origin).conjugate() * (down - origin)).imag)) + 1e-12)


def _framed(to_flat: Matrix, points: Points, middle: complex) -> tuple[Matrix, tuple[int, int]]:
    """The homography, scaled and shifted so that the points fit a picture, and that one's size."""
    most, scale = config.STRAIGHTEN.flat_side_px, 1 / _scale_at(to_flat, middle)
    flat = mapped(to_flat, points) * scale
    low, high = np.percentile(np.nan_to_num([flat.real, flat.imag]), [0.3, 99.7], axis=1)
    margin = 0.06 * (high - low).max() + 8
    low, sides = low - margin, high - low + 2 * margin
    shrink = min(1.0, most / sides.max())
    width, height = np.maximum(sides * shrink, 16).astype(int).tolist()
    frame = np.array([[scale, 0, -low[0]], [0, scale, -low[1]], [0, 0, 1 / shrink]])
    return frame @ to_flat, (width, height)


def _levelled(bgr: Pixels) -> Pixels:
    """The picture with its nearby paper white and its nearby ink black, which undoes glare."""
    tuned, (height, width) = config.STRAIGHTEN, bgr.shape[:2]
    small = rescale(bgr, 0.25)
    reach = (max(round(tuned.light_reach * max(small.shape)), 3),) * 2
    window = np.ones(reach, np.uint8)
    paper = cv2.blur(cv2.dilate(small, window), reach).astype(np.float32)
    paper = np.maximum(paper, tuned.dimmest_paper * np.percentile(paper[::4, ::4], 95, axis=(0, 1)))
    ink = np.minimum(
        0.8 * cv2.blur(cv2.erode(small.min(axis=2), window), reach)[..., None], paper / 2
    )
    floor, span = (
        cv2.resize(each.astype(np.uint8), (width, height)) for each in (ink, paper - ink)
    )
    return np.asarray(cv2.divide(cv2.subtract(bgr, floor), span, scale=255), np.uint8)
