"""What surrounds the cards or lies over them: tables, windows, buttons and pointers."""

import cv2
import numpy as np

from freecell_vision.frame import Pixels
from training.artwork import BLACK, WHITE, figure, scribble
from training.paint import Colour, Dice, clouds, filled, roughen, rounded, stamp

WORDS = "Game Undo New Help Score: Time 0:00 12:47 FreeCell #25904 Moves 7 Hint A K 10 Q 3 Menu"
POINTER = np.array([(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)])


def table(dice: Dice, width: int, height: int) -> Pixels:
    """A random empty background: plain, shaded, felt, wood or like a photograph."""
    colours = {
        dice.near((40, 115, 20), 40): 9,
        dice.colour(): 5,
        dice.near(dice.grey(0, 70), 12): 3,
    }
    cloth = filled(width, height, dice.pick({**colours, WHITE: 1, dice.grey(200, 255): 2}))
    kind = dice.pick({"plain": 8, "shaded": 4, "felt": 3, "wood": 2, "photo": 2})
    if kind == "photo":
        for blobs in (3, 9, 30, 90):
            noise = clouds(dice, width, height, blobs, blobs * height // width, dice.chance(0.5))
            cloth = roughen(cloth, noise, dice.uniform(0.1, 0.6))
    elif kind != "plain":
        across, down = {
            "shaded": (dice.randint(1, 4), dice.randint(2, 4)),
            "felt": (width // 2, height // 2),
            "wood": dice.choice([(3, height // 3), (width // 3, 3)]),
        }[kind]
        cloth = roughen(
            cloth, clouds(dice, width, height, across, down, True), dice.spread(0.05, 0.4)
        )
    return cloth


def write(dice: Dice, canvas: Pixels, x: float, y: float, height: float, colour: Colour) -> None:
    """Draws a few random words of an app's menus."""
    text = " ".join(dice.sample(WORDS.split(), dice.randint(1, 5)))
    font, weight = dice.randrange(5), 1 + (height > 14)
    cv2.putText(canvas, text, (round(x), round(y + height)), font, height / 22, colour, weight)


def caption(dice: Dice, canvas: Pixels, lefts: list[float], top: float, card_width: float) -> None:
    """Draws a small title above each pile, such as "COL 3", which is no card's index."""
    word = dice.choice(["", "COL ", "Col ", "Pile ", "#", "Free ", "T"])
    height, font = card_width * dice.uniform(0.1, 0.22), dice.randrange(5)
    dx, dy = card_width * dice.uniform(-0.1, 0.4), card_width * dice.uniform(0.03, 0.3)
    ink = BLACK if canvas.mean() > 140 else dice.grey(170, 255)
    for number, left in enumerate(lefts, dice.randint(1, 8)):
        corner = round(left + dx), round(top - dy)
        cv2.putText(canvas, f"{word}{number}", corner, font, height / 22, ink, 1 + (height > 14))


def lanes(dice: Dice, canvas: Pixels, lefts: list[float], top: float, card_width: float) -> None:
    """Draws a long frame behind each column."""
    margin = card_width * dice.uniform(0.02, 0.18)
    size = card_width + 2 * margin, card_width * dice.uniform(2.5, 7)
    line = dice.pick({0: 1, max(1, card_width * dice.uniform(0.01, 0.03)): 1})
    lane = rounded(*size, card_width * dice.uniform(0, 0.25), line)
    ink, opacity = dice.choice([BLACK, WHITE]), dice.spread(0.05, 0.35)
    for left in lefts:
        stamp(canvas, lane, left - margin, top - margin, ink, opacity)


def clutter(dice: Dice, canvas: Pixels, card_width: float, count: int) -> None:
    """Draws bars, buttons, windows, text and logos, none of which is a card or a place for one."""
    height, width = canvas.shape[:2]
    for _ in range(count):
        x, y = dice.uniform(-card_width, width), dice.uniform(-card_width / 2, height)
        colour = dice.pick({dice.grey(200, 255): 2, dice.grey(0, 70): 1, dice.colour(): 2})
        ink = BLACK if sum(colour) > 380 else WHITE
        text_px = card_width * dice.spread(0.1, 0.45)
        kind = dice.pick({"bar": 3, "buttons": 3, "window": 2, "text": 3, "logo": 2, "grid": 1})
        if kind == "bar":
            cv2.rectangle(canvas, (0, round(y)), (width, round(y + 2 * text_px)), colour, -1)
            write(dice, canvas, x, y + text_px / 2, text_px, ink)
        elif kind == "buttons":
            w = card_width * dice.uniform(0.3, 1.5)
            h = min(w * dice.uniform(0.3, 1), card_width * 0.9)
            button = rounded(w, h, h * dice.uniform(0, 0.5))
            for at in range(dice.randint(1, 6)):
                stamp(canvas, button, x + at * w * 1.2, y, colour)
                label = dice.choice(WORDS.split())[: max(1, int(2 * w / h) - 1)]
                corner = round(x + (at * 1.2 + 0.2) * w), round(y + h * 0.7)
                cv2.putText(canvas, label, corner, 0, h / 55, ink)
        elif kind == "window":
            w, h = card_width * dice.uniform(2.2, 7), card_width * dice.uniform(1, 5)
            cv2.rectangle(canvas, (round(x), round(y)), (round(x + w), round(y + h)), colour, -1)
            for line in range(min(8, int(h / text_px / 1.6))):
                write(dice, canvas, x + 4, y + 4 + line * text_px * 1.6, text_px, ink)
        elif kind == "grid":
            _grid(dice, canvas, x, y, card_width * dice.uniform(0.6, 1.6), colour, ink)
        elif kind == "text":
            write(dice, canvas, x, y, text_px, colour)
        else:
            side = max(8, round(card_width * dice.uniform(0.3, 0.9)))
            art = dice.choice([figure, scribble])(dice, side, side)
            stamp(canvas, rounded(side, side, side * dice.uniform(0, 0.5)), x, y, art)


def _grid(
    dice: Dice, canvas: Pixels, x: float, y: float, width: float, paper: Colour, ink: Colour
) -> None:
    """A spreadsheet or a keypad, whose columns of boxes look much like fanned cards."""
    height, gap = width * dice.uniform(0.2, 0.55), dice.choice([0, 0, 1, 2, 3])
    box, line = rounded(width, height, gap), rounded(width, height, gap, 1)
    rows = dice.randint(4, 12)
    for column in range(dice.randint(3, 8)):
        for row in range(rows):
            left, top = x + column * (width + gap), y + row * (height + gap)
            stamp(canvas, box, left, top, paper)
            stamp(canvas, line, left, top, ink, 0.6)
            corner = round(left + width * 0.3), round(top + height * 0.75)
            cv2.putText(canvas, dice.choice(WORDS.split())[:3], corner, 0, height / 55, ink)


def deface(dice: Dice, canvas: Pixels, card_width: float) -> None:
    """Draws a pointer or a line over the picture."""
    height, width = canvas.shape[:2]
    start, end = (dice.arrays.uniform((0, 0), (width, height)).astype(int) for _ in range(2))
    if dice.chance(0.5):
        pointer = (POINTER * card_width / dice.uniform(60, 130) + start).astype(int)
        inside, edge = dice.sample([WHITE, BLACK], 2)
        cv2.fillPoly(canvas, [pointer], inside)
        cv2.polylines(canvas, [pointer], True, edge)
    else:
        thickness = max(1, round(card_width * dice.uniform(0.01, 0.05)))
        cv2.line(canvas, start.tolist(), end.tolist(), dice.colour(), thickness)
