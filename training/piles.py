"""Draws piles of cards, and makes close-up samples of them for the splitter and the namer."""

from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from freecell_engine.core.cards import DECK, Card, suit_of
from freecell_vision.frame import Pixels
from training.artwork import BLACK
from training.decks import DeckArt, W, any_deck
from training.empty_places import EmptyPlaces
from training.paint import Dice, filled, rounded, sized, stamp
from training.tables import caption, clutter, deface, lanes, table
from training.wear import wear

OPEN_DECK_SHARE = 0.22
NO_SUIT = -1
CARD_WIDTHS_PX = 39, 160
LEAST_RANK_PX = 5.5
"""No app shows ranks lower than this, so a deck with a tiny index is never drawn very small."""


class Dealer:
    """Lays one deck's cards on a table, with one app's shadows and highlights."""

    def __init__(self, dice: Dice, deck: DeckArt, width: float) -> None:
        self._dice, self._deck = dice, deck
        self.width = round(width)
        self.height = round(
            len(deck.outline) * width / W * dice.pick({1: 5, dice.spread(0.8, 1.15): 1})
        )
        self._outline = sized(deck.outline, self.width, self.height)
        self._faces: dict[tuple[Card, bool], Pixels] = {}
        self._shadow = None
        if dice.chance(0.45):
            self._reach = reach = max(2, round(width * dice.uniform(0.015, 0.07)))
            padded = cv2.copyMakeBorder(self._outline, *[reach] * 4, cv2.BORDER_CONSTANT)
            self._shadow = np.asarray(cv2.blur(padded, (reach + 1, reach + 1)))
            self._shadow_shift = dice.uniform(0, reach / 2), dice.uniform(-reach / 4, reach / 2)
            self._shadow_opacity = dice.spread(0.08, 0.8)
        self._marked_share = dice.pick({0.0: 5, 0.2: 1.5, 0.6: 0.4})
        self._mark = dice.pick({"tint": 3, "grey": 3, "outline": 5, "invert": 1})
        self._mark_colour = dice.colour()
        self._mark_strength = dice.uniform(0.15, 0.5)
        self._marks_covered = self._mark in ("tint", "grey") and dice.chance(0.12)
        self._tilt = dice.pick({0.0: 20, 2.5: 1})

    def step(self) -> float:
        """How far each card of a column lies below the one before."""
        dice, legible = self._dice, self._deck.legible_px * self.height / len(self._deck.outline)
        if self.height < self.width:
            return self.height * dice.uniform(0.8, 1.35)
        low, high = dice.pick({(0.6, 1): 1.6, (1, 1.5): 4.5, (1.4, 2.6): 4})
        return min(max(legible * dice.uniform(low, high), 0.1 * self.width), 0.75 * self.width)

    def lay(self, canvas: Pixels, card: Card, x: float, y: float, step: float = 0) -> None:
        """Draws a card with its top left corner at (x, y). Any next card will lie `step` lower."""
        covered = 0 < step < 0.8 * self.height
        if (card, covered) not in self._faces:
            face = self._deck.face(card, covered)
            self._faces[card, covered] = sized(face, self.width, self.height)
        face, outline = self._faces[card, covered], self._outline
        if covered and not self._tilt:
            # What the next card will hide need not be drawn.
            canvas = canvas[: max(0, round(y + step + self.width / 6))]
        if covered if self._marks_covered else self._dice.chance(self._marked_share):
            face = self._marked(face)
        if self._tilt:
            middle = self.width / 2, self.height / 4
            turn = cv2.getRotationMatrix2D(middle, self._dice.uniform(-1, 1) * self._tilt, 1)
            size = self.width, self.height
            face = np.asarray(cv2.warpAffine(face, turn, size, borderMode=cv2.BORDER_REPLICATE))
            outline = np.asarray(cv2.warpAffine(outline, turn, size))
        if self._shadow is not None:
            left, top = (
                at - self._reach + by for at, by in zip((x, y), self._shadow_shift, strict=True)
            )
            stamp(canvas, self._shadow, left, top, BLACK, self._shadow_opacity)
        stamp(canvas, outline, x, y, face)

    def _marked(self, face: Pixels) -> Pixels:
        if self._mark == "invert":
            return 255 - face
        if self._mark == "outline":
            face = face.copy()
            line = rounded(self.width, self.height, self.width * 0.06, self.width * 0.035)
            glow = self._dice.choice([1, self.width // 10 + 1])
            stamp(face, np.asarray(cv2.blur(line, (glow, glow))), 0, 0, self._mark_colour)
            return face
        tint = filled(self.width, self.height, self._mark_colour if self._mark == "tint" else BLACK)
        share = self._mark_strength
        return np.asarray(cv2.addWeighted(face, 1 - share, tint, share, 0))


class LaidCard(NamedTuple):
    """The label of one card of a close-up.

    `shown` is the height in sight. What only looks like a card has no `glyphs`, and has NO_SUIT
    unless it is marked with one.
    """

    suit: int
    glyphs: set[str]
    top: float
    shown: float


class CloseUp(NamedTuple):
    """One pile whose middle is at `x`. `bottoms` holds the lower edge of each uncovered card."""

    bgr: Pixels
    x: float
    card_width: float
    cards: list[LaidCard]
    bottoms: list[float]


def close_up(dice: Dice, surroundings: bool) -> CloseUp:
    """One random pile. With `surroundings`, also what lies above, below and beside it."""
    deck = any_deck(dice, OPEN_DECK_SHARE)
    dealer = Dealer(dice, deck, W)
    count = dice.pick({1: 1, 2: 1, 3: 1, 5: 2, 7: 2, 10: 1}) if surroundings else dice.randint(4, 9)
    step, start = dealer.step(), W * (dice.uniform(0.3, 1.1) if surroundings else 0.1)
    tops = [round(start + at * step) for at in range(count)]
    if dice.chance(0.12):
        # Some apps squeeze only the buried part of a column.
        split, other = dice.randrange(count), dealer.step()
        tops[split:] = [round(tops[split] + at * other) for at in range(count - split)]
    elif dice.chance(0.08):
        # Some raise the card under the pointer.
        tops[dice.randrange(count)] -= round(step * dice.uniform(0, 0.3))
    bottom = tops[-1] + dealer.height
    margin = W // 4 if surroundings else W // 10
    height = bottom + round(W * dice.uniform(0.2, 1.5)) if surroundings else bottom + W // 10
    canvas = table(dice, W + 2 * margin, height)
    places = partial(EmptyPlaces, dice, W, dealer.height, tuple(canvas[0, 0].tolist()))
    cards, bottoms = [], [float(bottom)]
    if dice.chance(0.3 if surroundings else 0.05):
        places().draw(canvas, margin, tops[0], marked=True)
    if surroundings:
        clutter(dice, canvas, W, dice.randint(0, 3))
        gap = round(W * dice.spread(0.02, 0.6))
        above, shift = tops[0] - gap - dealer.height, dice.pick({0: 1, dice.uniform(-W, W): 1})
        if dice.chance(0.5):
            dealer.lay(canvas, dice.choice(DECK), margin + shift, above)
            bottoms += [tops[0] - gap] if abs(shift) < W / 5 else []
        elif dice.chance(0.6):
            places().draw(canvas, margin + shift, above, marked=True)
        elif dice.chance(0.6):
            caption(dice, canvas, [margin], tops[0], W)
        if dice.chance(0.12):
            lanes(dice, canvas, [margin], tops[0], W)
    if dice.chance(0.5 if surroundings else 0.15):
        pitch, neighbour = W * dice.uniform(1, 1.12), dice.choice(DECK)
        for side in (-pitch, pitch):
            own_step = dice.pick({step: 3, dealer.step(): 1})
            last = dice.randint(-1, count + 1)
            for at in range(last + 1):
                y = tops[0] + at * own_step
                dealer.lay(canvas, neighbour, margin + side, y, own_step * (at < last))
    if count == 1 and dice.chance(0.3):
        # A foundation can show the edges of the cards under its top one.
        dx, dy = dice.uniform(-2, 2), dice.uniform(-2, 2)
        for depth in (3, 2, 1):
            dealer.lay(canvas, "5C", margin + depth * dx, tops[0] + depth * dy)
    dealt = dice.sample(DECK, count)
    if dice.chance(0.1):
        # An ace in full view is often unlike the deck's other cards.
        dealt[-1] = dice.choice(DECK[:4])
    for card, top, end in zip(dealt, tops, [*tops[1:], bottom], strict=True):
        dealer.lay(canvas, card, margin, top, end - top)
        cards.append(LaidCard(suit_of(card), deck.glyphs(card), top, min(end - top, dealer.height)))
        bottoms += [top + dealer.height] if end - top > dealer.height else []
    if dice.chance(0.15):
        deface(dice, canvas, W)
    return photograph(
        dice, CloseUp(canvas, margin + W / 2, W, cards, bottoms), deck.rank_px, deck.most_gain
    )


def no_card(dice: Dice, whole: bool) -> CloseUp:
    """An empty place, a button, bare table, or, unless `whole`, the lower part of a card."""
    canvas, top = table(dice, W + W // 2, 2 * W), W // 4
    mark = None
    if dice.chance(0.7):
        places = EmptyPlaces(dice, W, W * dice.uniform(1.2, 1.55), tuple(canvas[0, 0].tolist()))
        mark = places.draw(canvas, W // 4, top, marked=True)
    elif dice.chance(0.5) and not whole:
        dealer = Dealer(dice, any_deck(dice, OPEN_DECK_SHARE), W)
        dealer.lay(canvas, dice.choice(DECK), W // 4, top - dealer.height * dice.uniform(0.45, 0.9))
    else:
        clutter(dice, canvas, W, dice.randint(1, 6))
    shown = W * dice.pick({1.0: 3, dice.uniform(0.15, 0.6): mark is None})
    suit = NO_SUIT if mark is None else mark
    return photograph(dice, CloseUp(canvas, W * 0.75, W, [LaidCard(suit, set(), top, shown)], []))


def photograph(
    dice: Dice, drawn: CloseUp, rank_px: float = 0.15 * W, most_gain: float = 1.3
) -> CloseUp:
    """The close-up at a random size, spoiled as a screenshot may be. The rest is `DeckArt`'s."""
    narrowest, widest = CARD_WIDTHS_PX
    width = dice.spread(max(narrowest, LEAST_RANK_PX * W / rank_px), widest)
    scale = min(1, width / drawn.card_width)
    width = drawn.card_width * scale
    method = dice.pick(
        {cv2.INTER_AREA: 7, cv2.INTER_LINEAR: 2, cv2.INTER_NEAREST_EXACT: scale > 0.52}
    )
    bgr = np.asarray(cv2.resize(drawn.bgr, None, fx=scale, fy=scale, interpolation=method))
    cards = [card._replace(top=card.top * scale, shown=card.shown * scale) for card in drawn.cards]
    bottoms = [bottom * scale for bottom in drawn.bottoms]
    worn = wear(dice, bgr, most_gain, most_blur=min(1.6, rank_px * width / W / 9))
    return CloseUp(worn, drawn.x * scale, width, cards, bottoms)
