"""Cards laid by hand on a table, seen from straight above, with the truth about their indexes."""

import cmath
from typing import NamedTuple

import cv2
import numpy as np

from freecell_engine.core.cards import DECK, Card
from freecell_vision.frame import Pixels
from training.open_decks import CARD_WIDTH_PX as W
from training.paint import Dice, clouds, filled, roughen, rounded
from training.paper_decks import PaperDeck, any_paper_deck, card_back
from training.tables import table, write

SCENE_PX = 560
SCENE_INDEX_PX = 29


class TrueIndex(NamedTuple):
    """An index on the table. `down` runs from its rank's top to its suit's foot."""

    middle: complex
    down: complex
    card: Card
    is_right: bool
    shows_rank: bool
    shows_suit: bool


class PaperTable:
    """A table on which cards are laid one after another, at `scale` times their drawn size."""

    def __init__(self, dice: Dice, cloth: Pixels, deck: PaperDeck, scale: float) -> None:
        self.bgr, self.deck, self.scale = cloth, deck, scale
        self._outline = rounded(W, deck.height, dice.uniform(5, 10))
        self._shade = dice.pick({dice.uniform(0.02, 0.35): 8, 1.6: 1})
        self._owners = np.zeros(cloth.shape[:2], np.int16)
        self._laid: list[tuple[Card | None, complex, complex]] = []

    def lay(self, face: Pixels, card: Card | None, top: complex, angle: float) -> None:
        """Lay a card, or with None a back, with the middle of its upper edge at `top`."""
        unit = cmath.rect(self.scale, angle)
        origin = top - unit * W / 2
        self._laid.append((card, origin, unit))
        corners = origin + unit * np.array([0, W, len(face) * 1j, W + len(face) * 1j])
        left, upper = max(int(corners.real.min()) - 3, 0), max(int(corners.imag.min()) - 3, 0)
        part = np.s_[
            upper : max(int(corners.imag.max()) + 4, 0), left : max(int(corners.real.max()) + 4, 0)
        ]
        if not (below := self.bgr[part]).size:
            return
        to_part = np.array(
            [
                [unit.real, -unit.imag, origin.real - left],
                [unit.imag, unit.real, origin.imag - upper],
            ]
        )
        size = below.shape[1::-1]
        cover = cv2.warpAffine(self._outline, to_part, size).astype(np.float32) / 255
        smooth = cv2.GaussianBlur(face, (3, 3), max(0.35 / self.scale, 0.3))
        art = cv2.warpAffine(smooth, to_part, size, borderMode=cv2.BORDER_REPLICATE)
        light = np.clip(1 - self._shade * cv2.blur(cover, (4, 4)), 0, 1)
        shaded = cv2.multiply(below, cv2.merge([light] * 3), dtype=cv2.CV_8U)
        below[:] = cv2.blendLinear(art, shaded, cover, 1 - cover)
        self._owners[part][cover > 0.5] = len(self._laid)

    def indexes(self) -> list[TrueIndex]:
        """Each index of which any part shows."""
        x, top, foot, has_four = self.deck.index
        length, found = foot - top, []
        # Four points of the rank, then one of the suit.
        probes = np.array([-0.1 + 0.1j, 0.1 + 0.1j, -0.1 + 0.45j, 0.1 + 0.45j, 0.8j]) * length
        for number, (card, origin, unit) in enumerate(self._laid, 1):
            halves = (origin, unit), (origin + unit * complex(W, self.deck.height), -unit)
            for corner, turn in halves if card else ():
                for is_right in (False, True)[: 1 + has_four]:
                    head = corner + turn * complex(W - x if is_right else x, top)
                    shown = [self._owner(head + turn * probe) == number for probe in probes]
                    if card and any(shown):
                        down = turn * length * 1j
                        seen = all(shown[:4]), all(shown)
                        found.append(TrueIndex(head + down / 2, down, card, is_right, *seen))
        return found

    def _owner(self, point: complex) -> int:
        row, column = round(point.imag), round(point.real)
        height, width = self._owners.shape
        return int(self._owners[row, column]) if 0 <= row < height and 0 <= column < width else 0


def table_top(dice: Dice, width: int, height: int) -> Pixels:
    """A bare table: wood, cloth or paint, with cracks and things that bear writing."""
    top = table(dice, width, height)
    if dice.chance(0.5):
        wood = np.array([0.45, 0.72, 1]) ** dice.uniform(0.3, 1.8) * dice.uniform(50, 230)
        top = filled(width, height, (wood[0], wood[1], wood[2]))
        for lines in (12, 150):
            top = roughen(top, clouds(dice, width, height, 5, lines, True), dice.uniform(0.03, 0.3))
    if dice.chance(0.6):
        for across, down in ((5, 2), (dice.spread(2, 20), dice.spread(2, 20))):
            grain = clouds(dice, width, height, round(width / across), round(height / down), True)
            top = roughen(top, grain, dice.spread(0.03, 0.25))
    for _ in range(dice.randint(0, 6) * width // SCENE_PX):
        start, end = (tuple(dice.randrange(side) for side in (width, height)) for _ in range(2))
        if dice.chance(0.5):
            cv2.line(top, start, end, dice.grey(0, 255), dice.randint(1, 4), cv2.LINE_AA)
        else:
            write(dice, top, start[0], start[1], dice.uniform(9, 24), dice.grey(0, 255))
    return top


def crowded_table(dice: Dice) -> PaperTable:
    """A table full of fans, even and crooked, some on cards that lie face down."""
    deck = any_paper_deck(dice)
    length = deck.index.foot - deck.index.top
    scale = SCENE_INDEX_PX / length
    scene = PaperTable(dice, table_top(dice, SCENE_PX, SCENE_PX), deck, scale)
    back, crooked = card_back(dice, deck.height), dice.spread(0.008, 0.09)
    step = deck.index.top + length * dice.uniform(0.62, 1.7)
    x = dice.uniform(0.2, 0.7) * W * scale
    while x < SCENE_PX:
        y = dice.uniform(-40, 50)
        while y < SCENE_PX - 30:
            top, lean = complex(x, y), dice.gauss(0, crooked)
            drift = dice.pick({0: 8, dice.gauss(0, 14): 1})
            cards = [None] * dice.pick({0: 5, 1: 1, 3: 1}) + dice.sample(DECK, dice.randint(1, 8))
            for card in cards:
                if top.imag < SCENE_PX:
                    scene.lay(
                        deck.face(card) if card else back, card, top, lean + dice.gauss(0, crooked)
                    )
                down = step * dice.uniform(0.85, 1.2) if card else dice.uniform(12, 35)
                top += complex(drift + dice.gauss(0, 35 * crooked), down) * scale
            y = top.imag + deck.height * scale * dice.uniform(0.75, 1.05)
        x += W * scale * dice.uniform(1.02, 1.4)
    return scene
