"""The cards of a table as cut-out faces, and what the naming network says of each."""

from dataclasses import dataclass

import numpy as np

from engine.board import COLUMN_COUNT
from vision import networks
from vision.glyphs import ALPHABETS, GLYPHS, NO_CARD
from vision.reading import Pixels, Rect
from vision.splitter import Pile
from vision.table import Table, top_of
from vision.zoom import FACE_HEIGHTS_PX, Floats, face_height, face_input

LEAST_CHANCE = 2e-4
"""No single look at a card is trusted further than this."""

UNUSUAL_ALPHABET_COST = 3.0
RANK_GLYPHS = np.array([[GLYPHS.index(glyph) for glyph in alphabet] for alphabet in ALPHABETS])


@dataclass(frozen=True, eq=False)
class Spot:
    """Where a card seems to lie. Piles 0 to 7 are the columns; 8 and 9 are the table's halves,
    in which `depth` is the place's number. `odds` are the log odds that it is a card."""

    pile: int
    depth: int
    rect: Rect
    face: Pixels
    shown_px: float
    odds: float

    @property
    def in_column(self) -> bool:
        return self.pile < COLUMN_COUNT


@dataclass(frozen=True)
class Evidence:
    """For each spot, the log chances of the thirteen ranks and the four suits."""

    ranks: Floats
    suits: Floats

    def __add__(self, other: "Evidence") -> "Evidence":
        return Evidence(self.ranks + other.ranks, self.suits + other.suits)

    def costs(self) -> Floats:
        """For each spot and card, how much less likely it is than the spot's likeliest."""
        chances = (self.ranks[:, :, None] + self.suits[:, None, :]).reshape(len(self.ranks), -1)
        return np.asarray(chances.max(axis=1, keepdims=True) - chances, np.float32)


def card_rect(table: Table, x: float, y: float) -> Rect:
    width, height = round(table.card_width), round(table.card_height)
    return Rect(round(x - table.card_width / 2), round(y), width, height)


def cut_spots(table: Table) -> list[Spot]:
    def spot(number: int, depth: int, pile: Pile, y: float, shown: float, odds: float) -> Spot:
        face = table.view.face(pile.x, y, FACE_HEIGHTS_PX[-1])
        shown_px = min(shown, table.card_height) * table.view.scale
        return Spot(number, depth, card_rect(table, pile.x, y), face, shown_px, odds)

    spots = []
    for number, pile in enumerate(table.columns):
        ends = [edge.y for edge in pile.edges[1:]] + [np.inf]
        for depth, (edge, end) in enumerate(zip(pile.edges, ends, strict=False)):
            spots.append(spot(number, depth, pile, edge.y, end - edge.y, edge.odds))
    for number, half in enumerate(table.halves, COLUMN_COUNT):
        for depth, pile in enumerate(half):
            chance = np.clip(pile.head.card, 0.001, 0.999)
            odds = np.log(chance / (1 - chance)) + (pile.edges[0].odds / 2 if pile.edges else -2)
            spots.append(spot(number, depth, pile, top_of(pile), np.inf, float(odds)))
    return spots


def name_spots(spots: list[Spot]) -> tuple[Evidence, Floats]:
    """The network's opinion of each card, and the log odds that it is a card at all."""
    answers = np.zeros((len(spots), NO_CARD + 5), np.float32)
    heights = np.array([face_height(spot.shown_px) for spot in spots])
    for height in np.unique(heights):
        batch = np.flatnonzero(heights == height)
        faces = np.stack([spots[at].face[:height] for at in batch])
        shown_px = np.array([spots[at].shown_px for at in batch], np.float32)
        answers[batch] = networks.run("namer", face_input(faces, shown_px))[..., 0, 0]
    odds = np.logaddexp.reduce(answers[:, :NO_CARD], axis=1) - answers[:, NO_CARD]
    glyphs = _tempered(answers[:, :NO_CARD])
    fits = np.logaddexp.reduce(glyphs[odds > 0][:, RANK_GLYPHS], axis=2).sum(axis=0)
    fits[1:] -= UNUSUAL_ALPHABET_COST
    ranks = answers[:, RANK_GLYPHS[fits.argmax()]]
    return Evidence(_tempered(ranks), _tempered(answers[:, NO_CARD + 1 :])), odds


def _tempered(logits: Floats) -> Floats:
    return np.asarray(np.logaddexp(networks.log_shares(logits), np.log(LEAST_CHANCE)), np.float32)
