"""What a drawn deck prints below its index: pips, court pictures, or one large sign."""

import numpy as np

from freecell_vision.frame import Pixels
from training.artwork import PIP_PLACES, court_art
from training.fonts import emblems
from training.indexes import Index
from training.open_decks import CARD_WIDTH_PX as W
from training.paint import Dice, rounded, sized, stamp
from training.printing import Printer


class Body:
    """One deck's middles, designed at random. Sizes are in pixels of a card that is W wide."""

    def __init__(self, dice: Dice, printer: Printer, index: Index, two_headed: bool) -> None:
        self._dice, self._printer = dice, printer
        pips = {"over": 70, "alone": 400}.get(index.layout, 20)
        kinds = {"pips": pips, "suit": 25, "rank": 5, "pair": 5, "blank": 7, "art": 4}
        if printer.suits_as == "words":
            kinds = {"blank": 6, "rank": 1, "suit": 1, "art": 1}
        self._kind = dice.pick(kinds)
        pictured = 14 if self._kind == "pips" else 2.5
        self._courts = dice.pick({"art": pictured, "emblem": 1, "letter": 1, "plain": 1.5})
        self._one_ink = dice.chance(0.14)
        self._emblems = dice.choice(emblems())
        self._pip_px = W * dice.pick({dice.uniform(0.17, 0.3): 5, dice.uniform(0.1, 0.2): 1})
        reach = index.left + index.rank_px * 0.8
        self._pip_x = min(0.38 * W, max(reach + self._pip_px * 0.42, dice.uniform(0.24, 0.32) * W))
        below = not index.is_narrow or reach > 0.27 * W
        self._top = index.legible_px + dice.uniform(2, 12) if below else dice.uniform(6, 28)
        if not below and dice.chance(0.3):
            # A tight fan then shows only the tips of the pips.
            self._top = max(6, index.legible_px - dice.uniform(0, 0.4) * self._pip_px)
        elif dice.chance(0.12):
            self._top = max(self._top, dice.uniform(25, 50))
        self._foot = self._top if two_headed else 6
        self._frame_x = dice.uniform(4, 24) if below else reach + dice.uniform(0, 5)
        self._frame = dice.pick({None: 4, printer.colours.inks[3]: 3, dice.colour(): 2})
        self._framed_numbers = dice.chance(0.1)
        self._court_pip = dice.pick({"none": 2, "left": 4, "right": 1, "either": 2})
        self._court_pip_px = self._pip_px * dice.uniform(0.65, 1)
        self._clear_of_art = dice.chance(0.6)
        self._big_px = W * dice.uniform(0.3, 0.85)
        self._big_place = dice.pick({(0.5, 0.5): 4, (dice.uniform(0.5, 0.95), dice.random()): 1})
        self._big_opacity = dice.pick({1.0: 6, dice.uniform(0.15, 0.6): 1})
        self._pair = dice.pick({"rank over": 6, "suit over": 1, "beside": 2})
        self._pair_px = W * dice.pick({dice.uniform(0.24, 0.48): 3, dice.uniform(0.18, 0.28): 1})
        self._pair_suit_px = self._pair_px * dice.uniform(0.7, 1.2)
        self._pair_gap = dice.uniform(3, 26)
        self._pair_level = dice.pick({0.5: 2, dice.uniform(0.15, 0.6): 1})

    def draw(self, face: Pixels, rank: int, suit: int) -> None:
        """Prints the middle of a card."""
        printer, x, top = self._printer, self._frame_x, self._top
        height = max(20, len(face) - self._foot - top)
        kind = self._courts if rank > 10 and self._courts != "plain" else self._kind
        if kind == "art":
            art, cover = court_art(self._dice, round(W - 2 * x), round(height))
            if self._one_ink:
                lines = np.minimum(255 - art[..., 1], cover)
                printer.stamp_suit(face, lines, x, top, suit)
            else:
                stamp(face, cover, x, top, art)
        if self._frame and (kind == "art" or self._framed_numbers):
            stamp(face, rounded(W - 2 * x, height, 0, 1), x, top, self._frame)
        if kind == "art":
            self._draw_court_pip(face, suit)
        elif kind == "pair":
            self.draw_pair(face, rank, suit, top)
        elif kind == "pips" and 1 < rank <= 10:
            pip = printer.suit(suit, self._pip_px)
            for across, down in PIP_PLACES[rank]:
                x = self._pip_x + across * (W - 2 * self._pip_x) - pip.shape[1] / 2
                y = top + down * (height - len(pip))
                printer.stamp_suit(face, pip[::-1] if down > 0.5 else pip, x, y, suit)
        elif kind != "blank":
            size = min(self._big_px, max(30, height))
            if kind in ("rank", "letter"):
                mask = printer.rank(rank, size * 0.7).mask
            elif kind == "emblem":
                mask = self._emblems[rank - 11]
                mask = sized(mask, mask.shape[1] * size / len(mask), size)
            else:
                mask = printer.suit(
                    suit, size * (self._dice.uniform(0.4, 1) if kind == "pips" else 1)
                )
            across, down = self._big_place
            corner = (W - mask.shape[1]) * across, top + (height - len(mask)) * down
            printer.stamp_suit(face, mask, *corner, suit, self._big_opacity)

    def draw_pair(self, face: Pixels, rank: int, suit: int, top: float = 4) -> None:
        """Prints a large rank and suit together, in the middle of what lies below `top`."""
        printer, gap = self._printer, self._pair_gap
        scale = 0.75 if self._pair == "beside" else 1
        sign = printer.rank(rank, self._pair_px * scale).mask
        pip = printer.suit(suit, self._pair_suit_px * scale)
        free = len(face) - top - 4
        if self._pair == "beside":
            gap = min(gap, 6)
            sign = sized(sign, min(sign.shape[1], W - 10 - gap - pip.shape[1]), len(sign))
            x, y = (W - sign.shape[1] - gap - pip.shape[1]) / 2, top + free * 0.45
            printer.stamp_rank(face, sign, x, y - len(sign) / 2, suit)
            printer.stamp_suit(face, pip, x + sign.shape[1] + gap, y - len(pip) / 2, suit)
            return
        y = top + max(0, free - len(sign) - gap - len(pip)) * self._pair_level
        rank_y, pip_y = (y, y + len(sign) + gap)
        if self._pair == "suit over":
            rank_y, pip_y = y + len(pip) + gap, y
        printer.stamp_rank(face, sign, (W - sign.shape[1]) / 2, rank_y, suit)
        printer.stamp_suit(face, pip, (W - pip.shape[1]) / 2, pip_y, suit)

    def draw_lone_pip(self, face: Pixels, suit: int) -> None:
        """Prints an ace that is only a large pip."""
        pip = self._printer.suit(suit, max(self._big_px, 0.45 * W))
        self._printer.stamp_suit(
            face, pip, (W - pip.shape[1]) / 2, (len(face) - len(pip)) / 2, suit
        )

    def _draw_court_pip(self, face: Pixels, suit: int) -> None:
        if self._court_pip == "none":
            return
        printer, pip = self._printer, self._printer.suit(suit, self._court_pip_px)
        right = self._dice.chance({"left": 0, "right": 1, "either": 0.4}[self._court_pip])
        x = W - self._frame_x - 3 - pip.shape[1] if right else self._frame_x + 3
        patch = np.full_like(pip, 255)
        if not self._clear_of_art:
            patch = rounded(pip.shape[1], len(pip), len(pip) / 2)
        stamp(face, patch, x, self._top + 3, printer.colours.papers[suit])
        printer.stamp_suit(face, pip, x, self._top + 3, suit)
