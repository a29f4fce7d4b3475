"""Whole drawn tables: samples for the finder, and boards to measure the reader on."""

from typing import Literal, NamedTuple

import numpy as np

from freecell_engine.core.board import Board
from freecell_engine.core.cards import DECK, Card
from freecell_vision.frame import Pixels
from freecell_vision.reader.zoom import rescale
from training.artwork import figure, scribble
from training.decks import DeckArt, any_deck
from training.empty_places import EmptyPlaces
from training.paint import Dice, rounded, stamp
from training.piles import OPEN_DECK_SHARE, Dealer
from training.tables import caption, clutter, deface, lanes, table
from training.wear import wear

APART_SHARE = 0.07


class PileLabel(NamedTuple):
    """The true place of a pile or an empty place. (x, y) is the middle of its upper edge."""

    kind: Literal["card", "fan", "empty"]
    x: float
    y: float
    width: float
    height: float


class Scene(NamedTuple):
    """A drawn picture and the labels of its piles."""

    bgr: Pixels
    labels: list[PileLabel]


def _top_row(dice: Dice, width: float, pitch: float) -> list[float]:
    """The left edges of eight places, counted from the first column's."""
    kind = dice.pick({"aligned": 4, "spread": 4, "touching": 2})
    if kind == "aligned":
        return [at * pitch for at in range(8)]
    own_pitch = width if kind == "touching" else dice.uniform(width * 1.02, pitch * 1.02)
    overhang = max(width * dice.uniform(0, 0.8), 3.5 * (own_pitch - pitch))
    left = [at * own_pitch - overhang for at in range(4)]
    return left + [7 * pitch - x for x in reversed(left)]


def draw_table(
    dice: Dice,
    deck: DeckArt,
    card_width: float,
    columns: list[list[Card]],
    top_row: list[Card | None],
    tidy: bool,
) -> Scene:
    """A table with these cards. A `tidy` one keeps every card whole and in sight."""
    dealer = Dealer(dice, deck, card_width)
    w, h, step = dealer.width, dealer.height, dealer.step()
    # Some pages lay a column's cards apart, and then each is a pile of its own.
    are_apart = h > w and dice.chance(APART_SHARE)
    step = h * dice.uniform(1, 1.12) if are_apart else step
    pitch = w * dice.pick({1.0: 1, dice.uniform(1.02, 1.2): 6, dice.uniform(1.2, 1.7): 3})
    left, top = w * dice.uniform(0.85, 2), w * dice.uniform(0.02, 1.5)
    gap = w * dice.spread(0.04, 0.8)
    longest = max(map(len, columns)) * step + h
    canvas = table(dice, round(2 * left + 7 * pitch + w), round(top + h + gap + longest + w / 2))
    places = EmptyPlaces(dice, w, h, tuple(canvas[0, 0].tolist()))
    clutter(dice, canvas[: round(top) + 1], w, dice.randint(0, 4))
    if not tidy and dice.chance(0.3):
        clutter(dice, canvas, w, dice.randint(1, 5))
    row_y, columns_y = top, top + h + gap
    if dice.chance(0.06):
        row_y, columns_y = top + longest + gap, top
    piles = [
        (left + x, row_y, [card] if card else [], at >= 4)
        for at, (x, card) in enumerate(zip(_top_row(dice, w, pitch), top_row, strict=True))
    ]
    piles += [(left + at * pitch, columns_y, cards, False) for at, cards in enumerate(columns)]
    lefts = [left + at * pitch for at in range(len(columns))]
    if dice.chance(0.1):
        lanes(dice, canvas, lefts, columns_y, w)
    if gap > w / 3 and dice.chance(0.25):
        caption(dice, canvas, lefts, columns_y, w)
    left_end, right_start = piles[3][0] + w, piles[4][0]
    if right_start - left_end > w / 2 and dice.chance(0.6):
        between = canvas[
            round(row_y) : round(row_y + h), round(left_end) + 2 : round(right_start) - 2
        ]
        side = round(min(between.shape[:2]) * dice.uniform(0.5, 1))
        logo = dice.choice([figure, scribble])(dice, side, side)
        stamp(
            between,
            rounded(side, side, dice.choice([0, side])),
            (between.shape[1] - side) / 2,
            (h - side) / 2,
            logo,
        )
    drawn = dice.pick({(True, True): 7, (True, False): 2, (False, False): 0 if tidy else 1})
    labels = []
    for at, (x, y, cards, marked) in enumerate(piles):
        x, y = round(x), round(y)
        own_step = step if tidy or are_apart or dice.chance(0.8) else step * dice.uniform(0.5, 1)
        for depth, card in enumerate(cards):
            dealer.lay(canvas, card, x, y + depth * own_step, own_step * (depth < len(cards) - 1))
        if cards and are_apart:
            labels += [PileLabel("card", x + w / 2, y + n * step, w, h) for n in range(len(cards))]
        elif cards:
            labels.append(PileLabel("fan" if len(cards) > 1 else "card", x + w / 2, y, w, h))
        elif drawn[at >= 8]:
            places.draw(canvas, x, y, marked or dice.chance(0.1))
            labels.append(PileLabel("empty", x + w / 2, y, w, h))
    return Scene(canvas, labels)


def draw_board(dice: Dice, deck: DeckArt, card_width: float, board: Board) -> Pixels:
    """A picture of a board, spoiled as a screenshot may be."""
    columns = [list(column) for column in board.columns]
    scene = draw_table(
        dice, deck, card_width, columns, [*board.cells, *board.foundation_tops], tidy=True
    )
    return wear(dice, scene.bgr, deck.most_gain)


def overview(dice: Dice, card_width: float, width: int, height: int) -> Scene:
    """Part of a desktop, as the finder sees it. Cards may repeat: only their shapes matter."""
    desktop = table(dice, width, height)
    clutter(dice, desktop, card_width, dice.randint(0, 12))
    if dice.chance(0.06):
        return Scene(wear(dice, desktop), [])
    few, most = dice.sample(DECK, 7), dice.choice([2, 7, 7, 10])
    columns = [
        dice.choices(few, k=dice.pick({0: 1, 1: 1, dice.randint(2, most): 6})) for _ in range(8)
    ]
    taken = dice.random()
    top_row = [dice.choice(few) if dice.chance(taken) else None for _ in range(8)]
    scale = dice.uniform(0.5, 0.75)
    deck = any_deck(dice, OPEN_DECK_SHARE)
    drawn = draw_table(dice, deck, card_width / scale, columns, top_row, tidy=False)
    if dice.chance(0.2):
        deface(dice, drawn.bgr, card_width / scale)
    window = rescale(wear(dice, drawn.bgr, deck.most_gain), scale)
    x = round(dice.uniform(*sorted((card_width, width - window.shape[1] - card_width))))
    y = round(dice.uniform(-0.4, 0.7) * card_width)
    stamp(desktop, np.full(window.shape[:2], 255, np.uint8), x, y, window)
    labels = [
        PileLabel(kind, hx * scale + x, hy * scale + y, w * scale, h * scale)
        for kind, hx, hy, w, h in drawn.labels
    ]
    return Scene(desktop, labels)
