"""Decks to train on: drawn at random from fonts and shapes, or taken from the open ones."""

from typing import Protocol

import cv2
import numpy as np

from freecell_engine.core.cards import CARD_INDEX, Card, rank_of, suit_of
from freecell_vision.frame import Pixels
from freecell_vision.reader.classify.glyphs import ALPHABETS
from training.bodies import Body
from training.indexes import Index
from training.open_decks import CARD_WIDTH_PX, OPEN_DECKS, open_deck
from training.paint import Dice, Mask, clouds, filled, mix, roughen, rounded, sized, stamp
from training.printing import Printer

W = CARD_WIDTH_PX
RIM_PX = 2


class DeckArt(Protocol):
    """The pictures of one deck's cards. `outline` is a card's shape."""

    outline: Mask
    legible_px: float
    """How much of a card must show for its rank to be whole."""
    rank_px: float
    """The height of the rank in its index."""
    most_gain: float
    """The overexposure that its palest ink survives."""

    def face(self, card: Card, covered: bool) -> Pixels:
        """The picture of a card, CARD_WIDTH_PX wide."""
        ...

    def glyphs(self, card: Card) -> set[str]:
        """The signs that the card's rank may be printed with."""
        ...


class OpenDeck:
    """The `DeckArt` of one of OPEN_DECKS."""

    def __init__(self, dice: Dice) -> None:
        self._cards = open_deck(dice.choice(OPEN_DECKS))
        # Other margins make the few decks harder to learn by heart.
        self._paper = np.median(self._cards[4][::8, ::8, :3], axis=(0, 1))
        self._margin = dice.pick({0: 3, dice.randint(2, 8): 1})
        self.outline = np.ascontiguousarray(self._cards[4][..., 3])
        self.legible_px, self.rank_px, self.most_gain = 0.2 * W, 0.13 * W, 3.0

    def face(self, card: Card, covered: bool) -> Pixels:
        """The card as its artist drew it, perhaps with a wider margin."""
        face = np.asarray(cv2.cvtColor(self._cards[CARD_INDEX[card]], cv2.COLOR_BGRA2BGR))
        if margin := self._margin:
            inner = face[RIM_PX:-RIM_PX, RIM_PX:-RIM_PX]
            art = sized(inner, inner.shape[1] - 2 * margin, len(inner) - 2 * margin)
            inner[:] = self._paper
            stamp(inner, rounded(art.shape[1], len(art), 6), margin, margin, art)
        return face

    def glyphs(self, card: Card) -> set[str]:
        """The rank's sign in nearly every alphabet, since the deck's own is not recorded."""
        return {alphabet[rank_of(card) - 1] for alphabet in ALPHABETS} - {"T"}


class DrawnDeck:
    """A `DeckArt` designed at random. Sizes are in pixels of a card that is CARD_WIDTH_PX wide."""

    def __init__(self, dice: Dice) -> None:
        aspect = dice.pick({(1.3, 1.55): 82, (1.05, 1.85): 15, (0.35, 1.0): 6})
        self._height = round(W * dice.uniform(*aspect))
        self._radius = dice.pick({0: 1, dice.uniform(3, 10): 6, dice.uniform(10, 20): 1.5})
        self.outline = rounded(W, self._height, self._radius)
        self._printer = printer = Printer(dice)
        self._index = Index(dice, printer, self._height)
        self.legible_px, self.rank_px = self._index.legible_px, self._index.rank_px
        self.most_gain = printer.colours.most_gain
        self._two_headed = self._height > 1.05 * W and dice.chance(0.7)
        self._body = Body(dice, printer, self._index, self._two_headed)
        # Some decks print no index on a card that is in full view, or none on such an ace.
        self._unindexed = dice.pick({"none": 82, "all": 12, "aces": 6})
        if self._height <= W or printer.suits_as != "shapes":
            self._unindexed = "none"
        self._edges = self._choose_edges(dice)
        self._grain = None
        if dice.chance(0.3):
            blobs = dice.pick({(1, 2): 3, (2, 2): 2, (2, 1): 1, (6, 8): 1, (30, 40): 1})
            self._grain = clouds(dice, W, self._height, *blobs, grey=True), dice.uniform(0.05, 0.3)

    def _choose_edges(self, dice: Dice) -> list[tuple[Mask, float]]:
        """The lines round a card, each with its distance from the edge. Sets their colours."""
        colours = self._printer.colours
        colour = dice.pick({dice.grey(0, 60): 4, dice.grey(90, 215): 5, dice.colour(): 1})
        inks = colours.inks if dice.chance(0.07) else [colour] * 4
        strength = dice.spread(0.06, 0.4) if dice.chance(0.6 if colours.is_pale else 0.27) else 1
        self._edge_colours = [mix(*two, strength) for two in zip(colours.papers, inks, strict=True)]
        edges = []
        if line := dice.pick({0: 2, 1: 5, 2: 4, dice.uniform(3, 7): 1}):
            edges.append((rounded(W, self._height, self._radius, line), 0.0))
        if dice.chance(0.1):
            inset = dice.uniform(3, 8)
            inner = rounded(W - 2 * inset, self._height - 2 * inset, self._radius / 2, 1)
            edges.append((inner, inset))
        return edges

    def glyphs(self, card: Card) -> set[str]:
        """The one sign of the card's rank in this deck's alphabet."""
        return {self._printer.alphabet[rank_of(card) - 1]}

    def face(self, card: Card, covered: bool) -> Pixels:
        """A new drawing of the card."""
        rank, suit = rank_of(card), suit_of(card)
        face = filled(W, self._height, self._printer.colours.papers[suit])
        if self._grain:
            face = roughen(face, *self._grain)
        if not covered and self._unindexed == "all":
            self._body.draw_pair(face, rank, suit)
        elif not covered and self._unindexed == "aces" and rank == 1:
            self._body.draw_lone_pip(face, suit)
        else:
            if self._height > W and self._unindexed != "all":
                self._body.draw(face, rank, suit)
            sign = self._printer.rank(rank, self.rank_px)
            self._index.draw(face, sign, suit)
            if self._two_headed and not covered:
                face = np.asarray(cv2.flip(face, -1))
                self._index.draw(face, sign, suit)
                face = np.asarray(cv2.flip(face, -1))
        for line, inset in self._edges:
            stamp(face, line, inset, inset, self._edge_colours[suit])
        return face


def any_deck(dice: Dice, open_share: float) -> DeckArt:
    """An open deck with probability `open_share`, or else a drawn one."""
    return OpenDeck(dice) if dice.chance(open_share) else DrawnDeck(dice)
