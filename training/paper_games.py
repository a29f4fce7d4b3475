"""Composes a whole game of real cards as a camera above the table would film it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from freecell_engine.core.board import Board, Move
from freecell_engine.core.cards import Card, card_of
from freecell_vision.frame import Pixels
from training.camera import grain
from training.open_decks import CARD_WIDTH_PX as W
from training.paint import Dice
from training.paper_decks import PaperDeck
from training.paper_tables import PaperTable, table_top

FRAMES_A_SECOND = 15
TABLE_PX = 1700, 1250
SCALE = 0.8


class Shot(NamedTuple):
    """A frame, the moves that have been finished, and whether a hand is in it."""

    bgr: Pixels
    moves_made: int
    has_hand: bool


class HandLaidTable:
    """A board laid by hand: each card keeps its own small error until it is moved or nudged."""

    def __init__(self, dice: Dice, deck: PaperDeck, board: Board) -> None:
        self._dice, self._deck = dice, deck
        self._cloth, self._look = table_top(dice, *TABLE_PX), dice.randrange(10**6)
        self._pitch = W * SCALE * dice.uniform(1.15, 1.35)
        self._step = SCALE * (deck.index.foot + dice.uniform(3, 9))
        self._first = complex((TABLE_PX[0] - self._pitch * (len(board.columns) - 1)) / 2, 290)
        self._rise = deck.height * SCALE * dice.uniform(1.15, 1.3)
        self._homes_first, self._home_order = dice.chance(0.3), dice.sample(range(4), 4)
        self._errors: dict[Card, tuple[complex, float]] = {}

    def nudge(self, cards: Sequence[Card]) -> None:
        for card in cards:
            self._errors.pop(card, None)

    def places(self, board: Board) -> dict[Card, complex]:
        """The middle of each card's upper edge, lowest card first."""
        homes = [
            (card_of(board.foundations[s], s) if board.foundations[s] else None)
            for s in self._home_order
        ]
        row = [*homes, *board.cells] if self._homes_first else [*board.cells, *homes]
        places = {
            card: self._first + n * self._pitch - 1j * self._rise
            for n, card in enumerate(row)
            if card
        }
        for number, column in enumerate(board.columns):
            for depth, card in enumerate(column):
                places[card] = self._first + complex(number * self._pitch, depth * self._step)
        return places

    def picture(self, board: Board, without: Sequence[Card] = ()) -> Pixels:
        table, dice = self.over(self._cloth.copy()), self._dice
        for card, place in self.places(board).items():
            error = complex(dice.gauss(0, 3), dice.gauss(0, 1.5)), dice.gauss(0, 0.025)
            shift, lean = self._errors.setdefault(card, error)
            if card not in without:
                table.lay(self._deck.face(card), card, place + shift, lean)
        return table.bgr

    def over(self, bgr: Pixels) -> PaperTable:
        return PaperTable(Dice(self._look), bgr, self._deck, SCALE)

    def with_hand(self, bgr: Pixels, at: complex, held: Sequence[Card]) -> Pixels:
        """The picture with an arm that reaches from the player's side, and any held cards."""
        table = self.over(bgr.copy())
        for depth, card in enumerate(held):
            table.lay(self._deck.face(card), card, at + 1j * depth * self._step, 0.15)
        palm, skin = (round(at.real + 50), round(at.imag + 170)), (120, 150, 205)
        cv2.line(table.bgr, palm, (palm[0] + 260, TABLE_PX[1] + 150), (70, 55, 45), 110)
        cv2.ellipse(table.bgr, palm, (70, 95), -15, 0, 360, skin, -1)
        for finger in range(4):
            tip = round(at.real - 25 + 32 * finger), round(at.imag + 35 + 6 * finger)
            cv2.line(table.bgr, palm, tip, skin, 26, cv2.LINE_AA)
        return table.bgr


class ShakyCamera:
    """A camera over the player's side of the table. It shakes, and the light comes and goes."""

    def __init__(self, dice: Dice, size: tuple[int, int], depth_px: float) -> None:
        """`depth_px` is how far down the table the cards reach."""
        self._dice, self._size = dice, size
        half, slant = (depth_px - 60) / 2 * size[0] / size[1], dice.uniform(0, 0.16)
        half, middle = max(half, 640), TABLE_PX[0] / 2 + dice.uniform(-30, 30)
        foot = 60 + 2 * half * size[1] / size[0]
        far, near = half * (1 + slant), half * (1 - slant)
        corners = [
            (middle - far, 60),
            (middle + far, 60),
            (middle + near, foot),
            (middle - near, foot),
        ]
        frame = np.array([(0, 0), (size[0], 0), size, (0, size[1])], np.float32)
        self._view = cv2.getPerspectiveTransform(np.array(corners, np.float32), frame)
        self._pose, self._roll = np.zeros(3), dice.uniform(-2, 2)
        self._light, self._lamp = np.ones(3), np.ones(3)
        shade = dice.arrays.uniform(0.65, 1, (3, 4, 1)).astype(np.float32).repeat(3, axis=2)
        self._shade = cv2.convertScaleAbs(cv2.resize(shade, size), alpha=dice.uniform(180, 240))
        self._noises = [(2.5 * grain(dice, *size[::-1])).round().astype(np.int8) for _ in range(7)]

    def film(self, table: Pixels) -> Pixels:
        """The next frame."""
        dice, (width, height) = self._dice, self._size
        knock = 8 if dice.chance(0.01) else 1
        self._pose = 0.92 * self._pose + dice.arrays.normal(0, [0.7, 0.7, 0.04]) * knock
        if dice.chance(0.01):
            self._lamp = dice.uniform(0.55, 1.1) * dice.arrays.uniform(0.85, 1, 3)
        self._light += 0.25 * (self._lamp - self._light)
        shake = cv2.getRotationMatrix2D((width / 2, height / 2), self._roll + self._pose[2], 1)
        shake[:, 2] += self._pose[:2]
        view = np.vstack([shake, (0, 0, 1)]) @ self._view
        seen = cv2.warpPerspective(table, view, self._size, borderMode=cv2.BORDER_REPLICATE)
        lit = cv2.transform(cv2.GaussianBlur(seen, (3, 3), 0.6), np.diag(self._light))
        shaded, noise = cv2.multiply(lit, self._shade, scale=1 / 255), dice.choice(self._noises)
        return np.asarray(cv2.add(shaded, noise, dtype=cv2.CV_8U))


def filmed(
    dice: Dice,
    deck: PaperDeck,
    board: Board,
    moves: Sequence[Move],
    size: tuple[int, int] = (1280, 720),
) -> Iterator[Shot]:
    """The frames of a game. A hand makes each move, and nudges some cards on its way."""
    table, boards = HandLaidTable(dice, deck, board), [board]
    for move in moves:
        boards.append(boards[-1].play(move))
    lowest = max(place.imag for each in boards for place in table.places(each).values())
    camera, away = (
        ShakyCamera(dice, size, lowest + deck.height * SCALE + 20),
        complex(1000, TABLE_PX[1]),
    )
    for made, board in enumerate(boards):
        still = table.picture(board)
        for _ in range(dice.randint(7, 11)):
            yield Shot(camera.film(still), made, False)
        if made == len(moves):
            return
        cards, after = moves[made].cards, boards[made + 1]
        source, target = (table.places(each)[cards[0]] for each in (board, after))
        lifted = table.picture(board, without=cards)
        table.nudge([*cards, *(card for card in table.places(after) if dice.chance(0.04))])
        legs = (
            (still, away, source, ()),
            (lifted, source, target, cards),
            (table.picture(after), target, away, ()),
        )
        for below, start, end, held in legs:
            shares = [*np.linspace(0.3, 1, 3), *[1] * dice.pick({0: 12, 6: 1})]
            for share in shares[:2] if end == away else shares:
                yield Shot(
                    camera.film(table.with_hand(below, start + (end - start) * share, held)),
                    made,
                    True,
                )
