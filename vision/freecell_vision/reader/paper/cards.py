"""Joins the indexes on a flat table to cards, each of which has two or four."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from freecell_engine.core.cards import DECK, Card
from freecell_vision.geometry import Rect
from freecell_vision.reader.paper import config
from freecell_vision.reader.paper.indexes import CardIndex
from freecell_vision.reader.paper.pose import FLAT_INDEX_PX
from freecell_vision.reader.plane import Plane
from freecell_vision.reader.zoom import Floats


@dataclass(eq=False)
class SeenCard:
    """A card whose upper left index is `at` a place on the flat table, counted in indexes.

    `lean` is in radians. `log_probs` add up its indexes, and `log_odds` are those of its surest.
    It `shows_foot` if a lower index is seen, and `is_hidden` if only a gap in its fan is.
    """

    at: complex
    lean: float
    log_probs: Floats
    log_odds: float
    shows_foot: bool = False
    is_hidden: bool = False

    @property
    def name(self) -> Card:
        return DECK[int(self.log_probs.argmax())]

    @property
    def is_sure(self) -> bool:
        return self.log_odds > config.INDEXES.sure

    @property
    def is_plain(self) -> bool:
        return self.log_odds > config.INDEXES.plain / 2


class CardShape(NamedTuple):
    """A deck's cards. `diagonal` runs from the upper left index to the lower right one."""

    diagonal: complex

    @property
    def size(self) -> complex:
        return self.diagonal + config.FANS.margins

    def rect(self, at: complex, lean: float = 0) -> Rect:
        """The rectangle, in the flat table's pixels, from the corner of a card with this index."""
        corner = (at - config.FANS.margins / 2 * np.exp(1j * lean)) * FLAT_INDEX_PX
        size = self.size * FLAT_INDEX_PX
        return Rect(round(corner.real), round(corner.imag), round(size.real), round(size.imag))


def seen_cards(indexes: Sequence[CardIndex], plane: Plane) -> tuple[list[SeenCard], CardShape]:
    """The cards that lie square to the table, faint ones too, and their shape."""
    tuned, lying = config.FANS, _on_table(indexes, plane)
    upper = [index for index in lying if index.down.imag > 0]
    lower = [index for index in lying if index.down.imag < 0]
    sure = [index for index in upper if index.is_sure]
    has_four = sum(index.right > 0 for index in sure) > tuned.four_index_share * len(sure)
    shape = _shape(sure, [index for index in lower if index.is_sure], has_four)
    cards: list[SeenCard] = []
    if has_four:
        upper = [_sided(index, sure, shape) for index in upper]
    left = [index for index in upper if not (has_four and index.right > 0)]
    for index in [*left, *(index for index in upper if has_four and index.right > 0), *lower]:
        _join(cards, index, shape, has_four)
    return cards, shape


def _on_table(indexes: Sequence[CardIndex], plane: Plane) -> list[CardIndex]:
    """The indexes in the table's terms, without those of stray cards or of another size."""
    middles, downs = np.array([(index.middle, index.down) for index in indexes]).T
    tops, feet = (plane.flat(middles + downs * half) / FLAT_INDEX_PX for half in (-0.5, 0.5))
    flat = (
        index._replace(middle=(top + foot) / 2, down=foot - top)
        for index, top, foot in zip(indexes, tops.tolist(), feet.tolist(), strict=True)
    )
    tuned = config.PLANE
    return [
        index
        for index in flat
        if abs(_lean(index)) < tuned.most_lean
        and 1 / tuned.most_factor < abs(index.down) < tuned.most_factor
    ]


def _lean(index: CardIndex) -> float:
    return float(np.angle(-(index.down**2)) / 2)


def _shape(upper: list[CardIndex], lower: list[CardIndex], has_four: bool) -> CardShape:
    """The shape by the cards that show both ends, or failing those both sides."""
    ends, sides = [], []
    for one in upper:
        for other in (*upper, *lower):
            if one.log_probs.argmax() == other.log_probs.argmax():
                offset = (other.middle - one.middle) / np.exp(0.5j * (_lean(one) + _lean(other)))
                is_lower = other.down.imag < 0
                if is_lower and 0.5 < offset.imag < 7 and abs(offset.real) < 6:
                    ends.append(offset)
                if 0.9 < offset.real < 6 and (
                    0.5 < offset.imag < 7 if is_lower else has_four and abs(offset.imag) < 1
                ):
                    sides.append(offset.real)
    usual = config.FANS.usual_diagonal
    across = np.median(sides) if sides else usual.real
    return CardShape(
        complex(across, np.median(np.imag(ends)) if ends else across * usual.imag / usual.real)
    )


def _sided(index: CardIndex, others: list[CardIndex], shape: CardShape) -> CardIndex:
    """The index with its side as its twin across the card shows it, which the namer can mistake."""
    name, reach = index.log_probs.argmax(), config.FANS.same_place_and_name
    steps = [index.middle - other.middle for other in others if other.log_probs.argmax() == name]
    sides = (
        s for s in (1, -1) if any(abs(step - s * shape.diagonal.real) < reach for step in steps)
    )
    return index._replace(right=next(sides, index.right))


def _join(cards: list[SeenCard], index: CardIndex, shape: CardShape, has_four: bool) -> None:
    """Add an index to the card that it belongs to, or as a new card."""
    tuned, is_lower, lean = config.FANS, index.down.imag < 0, config.FANS.lean_share * _lean(index)
    offsets = [shape.diagonal, shape.diagonal.imag * 1j] if is_lower else [0, shape.diagonal.real]
    offsets = offsets[:: -1 if index.right > 0 else 1] if has_four else offsets[:1]
    name = DECK[int(index.log_probs.argmax())]

    def distance(card: SeenCard) -> float:
        """As a share of what is allowed. Its name outweighs the side that the namer gave it."""
        turn, is_named = np.exp(0.5j * (lean + card.lean)), card.name == name
        errors = (index.middle - each * turn - card.at for each in offsets[: 1 + is_named])
        # Two cards of a fan are never level, however far to the side they lie.
        apart = min(np.hypot(error.real / (2 - is_named), error.imag) for error in errors)
        return float(apart / (tuned.same_place_and_name if is_named else tuned.same_place))

    if cards and distance(card := min(cards, key=distance)) < 1:
        if index.is_sure and not card.is_sure:
            card.log_probs = index.log_probs
        elif index.is_sure or not card.is_sure:
            card.log_probs = card.log_probs + index.log_probs
        card.log_odds = max(card.log_odds, index.log_odds)
        card.shows_foot |= is_lower and index.is_sure
    # A lower index alone may be of a card whose place it misjudges, and that is there already.
    elif not is_lower or (
        index.is_sure and all(card.name != name for card in cards if card.is_sure)
    ):
        at = index.middle - offsets[0] * np.exp(1j * lean)
        cards.append(SeenCard(complex(at), lean, index.log_probs, index.log_odds, is_lower))
