"""Cuts the samples for the index finder and the index namer from crowded tables."""

import cmath
import math
from collections.abc import Iterator

import cv2
import numpy as np

from freecell_engine.core.cards import KING, rank_of, suit_of
from freecell_vision.frame import Pixels
from freecell_vision.reader.paper import inputs
from freecell_vision.reader.paper.indexes import candidates
from freecell_vision.reader.paper.inputs import FINDER_STEP_PX, USUAL_INDEX_PX
from freecell_vision.reader.zoom import Floats
from training.camera import photographed
from training.paint import Dice, sized
from training.paper_tables import SCENE_INDEX_PX, SCENE_PX, TrueIndex, crowded_table, table_top
from training.samples import Sample

TILE_PX = 96
TILES_A_SCENE = 14
TOO_LARGE_PX = 36, 70
MOST_MISTAKES = 25
UNKNOWN = -1
"""A target that the picture does not show, and that costs nothing."""
NO_INDEX = np.array([KING, UNKNOWN, UNKNOWN], np.float32)


def finder_samples(dice: Dice) -> Iterator[Sample]:
    """Tiles at any angle and slant. A target's planes: index, offset, direction, length, weight."""
    scene = crowded_table(dice)
    indexes = scene.indexes()
    for _ in range(TILES_A_SCENE):
        # Of an index that is too large, the rank alone can look like a whole one.
        is_too_large = dice.chance(0.15)
        scale = dice.spread(*(TOO_LARGE_PX if is_too_large else inputs.FOUND_INDEXES_PX))
        scale /= SCENE_INDEX_PX
        slant = np.diag([dice.uniform(0.72, 1.15), dice.uniform(0.9, 1.1)])
        turned = _turn(dice) @ slant @ _turn(dice) * scale
        middle = dice.arrays.uniform(50, SCENE_PX - 50, 2)
        to_tile = np.c_[turned, TILE_PX / 2 - turned @ middle]
        # At twice the size, as one step would alias.
        twice = 2 * to_tile + np.array([[0, 0, 0.5]] * 2)
        large = cv2.warpAffine(scene.bgr, twice, (2 * TILE_PX,) * 2, borderValue=dice.grey(0, 255))
        tile = photographed(dice, sized(np.asarray(large), TILE_PX, TILE_PX), 0.9)
        yield inputs.on_white(tile), _finder_target([] if is_too_large else indexes, to_tile)
    bare = photographed(dice, table_top(dice, TILE_PX, TILE_PX), 0.6)
    yield inputs.on_white(bare), _finder_target([], to_tile)


def _turn(dice: Dice) -> np.ndarray:
    unit = cmath.rect(1, dice.uniform(0, math.tau))
    return np.array([[unit.real, -unit.imag], [unit.imag, unit.real]])


def _finder_target(indexes: list[TrueIndex], to_tile: np.ndarray) -> Floats:
    steps = (np.arange(TILE_PX // FINDER_STEP_PX) + 0.5) * FINDER_STEP_PX - 0.5
    cells = steps + 1j * steps[:, None]
    target = np.zeros((7, *cells.shape), np.float32)
    target[-1] = 1
    for index in indexes:
        middle = complex(*to_tile @ (index.middle.real, index.middle.imag, 1))
        from_edge = min(middle.real, middle.imag, TILE_PX - middle.real, TILE_PX - middle.imag)
        if from_edge < -5:
            continue
        down, offsets = complex(*to_tile @ (index.down.real, index.down.imag, 0)), middle - cells
        target[-1][(abs(offsets) < 6) & (target[0] == 0)] = 0
        if index.shows_rank and from_edge > 3:
            near, unit = abs(offsets) < 3.5, down / abs(down)
            shift, length = offsets[near] / FINDER_STEP_PX, math.log(abs(down) / USUAL_INDEX_PX)
            for plane, value in enumerate(
                (1, shift.real, shift.imag, unit.real, unit.imag, length, 1)
            ):
                target[plane][near] = value
    return target


def namer_samples(dice: Dice) -> Iterator[Sample]:
    """Cuts with the finder's errors. A target is the rank (KING for no index), suit and side."""
    scene = crowded_table(dice)
    indexes = scene.indexes()
    middles = np.array([index.middle for index in indexes])
    for index in (index for index in indexes if index.shows_rank):
        suit = suit_of(index.card) if index.shows_suit else UNKNOWN
        target = np.array([rank_of(index.card) - 1, suit, index.is_right], np.float32)
        for _ in range(2):
            yield _cut(dice, scene.bgr, index.middle, index.down), target
        middle, down = index.middle, index.down * dice.choice([-1, -1, 1j, -1j])
        if dice.chance(0.75):
            middle += complex(dice.uniform(-80, 80), dice.uniform(-80, 80))
            down = index.down * dice.choice([1, 1, -1, cmath.rect(1, dice.uniform(0, math.tau))])
            down *= dice.spread(0.6, 2)
            if abs(middles - middle).min() < 0.45 * abs(index.down):
                continue
        cut = _cut(dice, scene.bgr, middle, down)
        if cut[8:40, 8:24, 1].std() > dice.uniform(-8, 22):
            yield cut, NO_INDEX
    for cut in _mistakes(dice, scene.bgr, indexes):
        yield cut, NO_INDEX


def _mistakes(dice: Dice, bgr: Pixels, indexes: list[TrueIndex]) -> Iterator[Pixels]:
    """Cuts of what the shipped finder wrongly finds, on part of a scene or on a bare table."""
    if dice.chance(0.2):
        bgr, indexes = table_top(dice, SCENE_PX, SCENE_PX), []
    scale = dice.spread(0.45, 2.2)
    side = min(round(260 / scale), SCENE_PX)
    middles, downs, _ = candidates(photographed(dice, bgr[:side, :side], 0.7), scale)
    true = np.array([(index.middle, index.down) for index in indexes]).reshape(-1, 2).T
    wrong = [
        (middle, down)
        for middle, down in zip(middles.tolist(), downs.tolist(), strict=True)
        if not (
            (abs((middle - true[0]) / true[1]) < 0.4) & (abs(np.log(down / true[1])) < 0.42)
        ).any()
    ]
    for middle, down in wrong[:MOST_MISTAKES]:
        yield photographed(dice, inputs.index_cut(bgr, middle, down), 0.8)


def _cut(dice: Dice, bgr: Pixels, middle: complex, down: complex) -> Pixels:
    middle += down * complex(dice.gauss(0, 0.055), dice.gauss(0, 0.045))
    down *= cmath.exp(complex(dice.gauss(0, 0.09), dice.gauss(0, 0.11)))
    cut, (width, height) = inputs.index_cut(bgr, middle, down), inputs.CUT_PX
    stretch, shear = dice.spread(0.68, 1.3), dice.gauss(0, 0.08)
    slant = np.array([[stretch, shear, (width * (1 - stretch) - height * shear) / 2], [0, 1, 0]])
    slanted = cv2.warpAffine(cut, slant, inputs.CUT_PX, borderMode=cv2.BORDER_REPLICATE)
    return photographed(dice, np.asarray(slanted), dice.pick({0.7: 3, 1.2: 3, 1.8: 2}))
