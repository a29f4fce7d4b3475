"""A drawn FreeCell app, with a reader that is told the truth, for the tracker's tests."""

from dataclasses import dataclass, field, replace
from functools import cache

import cv2
import numpy as np

from freecell_engine.core.cards import card_of, is_red
from freecell_engine.core.compare import renamed
from freecell_engine.core.deals import deal
from freecell_engine.history.log import GameLog
from freecell_lens._words.readings import belief_message
from freecell_vision.doubt import Doubt
from freecell_vision.frame import Frame
from freecell_vision.geometry import Rect
from freecell_vision.obstacle import Obstacle
from freecell_vision.reading import Layout, Reading
from freecell_vision.tracker.reader_calls import at_once
from freecell_vision.tracker.tracker import Tracker
from freecell_vision.tracker.updates import ExpectedMove, TrackerInput
from tests.support.boards import COLUMNS

SCREEN = 760, 900
FELT = np.full((*SCREEN, 3), (40, 110, 20), np.uint8)
FRAME_S = 0.04


@cache
def face(card, width, shows_suit=True):
    """The index is at the top; without `shows_suit`, an ace tells its suit only lower down."""
    ink = (30, 30, 200) if is_red(card) else (20, 20, 20)
    pixels = np.full((84, 60, 3), 245, np.uint8)
    index = card if shows_suit or card[0] != "A" else card[0]
    cv2.putText(pixels, index, (4, 16), cv2.FONT_HERSHEY_SIMPLEX, 0.55, ink, 2)
    cv2.putText(pixels, card[::-1], (6, 62), cv2.FONT_HERSHEY_SIMPLEX, 1.0, ink, 2)
    cv2.rectangle(pixels, (0, 0), (59, 83), (90, 90, 90))
    return cv2.resize(pixels, (width, width * 84 // 60))


@dataclass
class DrawnApp:
    """Long columns are squeezed. `slot_error` and `mirrored` make the reader guess wrongly."""

    board: object
    corner: tuple = (20, 20)
    width: int = 60
    shows_suit: bool = True
    inverted_deck: bool = False
    mirrored: bool = False
    slot_error: int = 0
    misread: dict = field(default_factory=dict)
    vague: bool = False
    cocksure: bool = False
    two_faces: bool = False

    def layout(self):
        (x, y), width, height = self.corner, self.width, self.width * 84 // 60
        row = [Rect(x + at * (width + 8), y, width, height) for at in range(8)]
        columns = tuple(rect.moved(0, height + 16) for rect in row)
        cells, foundations = (row[4:], row[:4]) if self.mirrored else (row[:4], row[4:])
        return Layout(columns, tuple(cells), tuple(foundations))

    def rects(self):
        layout, board = self.layout(), self.board
        rects = {card: rect for card, rect in zip(board.cells, layout.cells, strict=True) if card}
        for suit, rank in enumerate(board.foundations):
            if rank:
                rects[card_of(rank, suit)] = layout.foundations[suit]
        for column, base in zip(board.columns, layout.columns, strict=True):
            step = min(0.27, 1.9 / max(len(column) - 1, 1)) * base.height
            rects |= {card: base.moved(0, round(at * step)) for at, card in enumerate(column)}
        return rects

    def draw(self, bgr, held=None):
        """`held` gives the places of cards that are in the air."""
        held = held or {}
        covered = {card for column in self.board.columns for card in column[:-1]}
        lying = {card: rect for card, rect in self.rects().items() if card not in held}
        for card, (x, y, width, height) in [*lying.items(), *held.items()]:
            pixels = face(card, width, self.shows_suit)
            is_turned = self.inverted_deck or (self.two_faces and card not in covered)
            bgr[y : y + height, x : x + width] = pixels[::-1] if is_turned else pixels

    def reading(self):
        """Pairs of cards in `misread` are confused for as long as both are covered."""
        layout, rects = self.layout(), self.rects()
        if not any(self.board.cells) and not any(self.board.foundations):
            slots = sorted(r.moved(self.slot_error, 0) for r in layout.cells + layout.foundations)
            layout = replace(layout, cells=tuple(slots[:4]), foundations=tuple(slots[4:]))
        covered = {
            card: (place, depth)
            for place in COLUMNS
            for depth, card in enumerate(self.board.pile(place)[:-1])
        }
        misread = {c: n for c, n in self.misread.items() if c in covered and n in covered}
        guess = renamed(self.board, misread)
        named = {misread.get(card, card): rect for card, rect in rects.items()}
        if self.vague:
            return Reading("uncertain", guess, Obstacle.HARD_TO_READ, layout, named)
        if self.cocksure or not misread:
            return Reading("ok", guess, None, layout, named)
        doubts = tuple(Doubt(*covered[c], (n, c), rects[c]) for c, n in misread.items())
        return Reading("uncertain", guess, None, layout, named, doubts, (guess, self.board))


class Screen:
    """Shows apps to a tracker, frame by frame, and counts the calls of the reader."""

    def __init__(self, *apps, origin=(0, 0), reader=None):
        self.apps, self.origin = list(apps), origin
        self.game_log = GameLog()
        self.tracker = Tracker(reader or at_once(self._read), belief_message)
        self.expected, self.corrections, self.pointer, self.updates = None, [], [], []
        self.time_s, self.reads, self.is_pressed = 0.0, 0, False
        self._readable = True

    @property
    def app(self):
        return self.apps[0]

    def picture(self, held=None):
        bgr = FELT.copy()
        for app in self.apps:
            app.draw(bgr, held if app is self.app else None)
        return bgr

    def show(self, seconds=0.6, held=None, paint=None, ignore=(), readable=None):
        """Show one picture for a while, and return what the tracker said of each frame."""
        self.bgr = self.picture(held)
        if paint:
            paint(self.bgr)
        self._readable = not (held or paint) if readable is None else readable
        said = []
        for _ in range(max(round(seconds / FRAME_S), 1)):
            self.time_s += FRAME_S
            said.append(self.feed(Frame(self.bgr, self.time_s, self.origin), ignore))
        return said

    def feed(self, frame, ignore=()):
        corrections, pointer = tuple(self.corrections), tuple(self.pointer)
        given = TrackerInput(ignore, self.expected, corrections, pointer, self.is_pressed)
        self.corrections, self.pointer = [], []
        self.updates.append(self.tracker.update(frame, given))
        for event in self.updates[-1].events:
            self.game_log.apply(event)
        return self.updates[-1].reading

    def expect(self, board, move):
        self.expected = ExpectedMove(board, move)

    def rest(self, seconds=0.6, **options):
        return self.show(seconds, **options)[-1]

    def drag(self, move, frames=3):
        """Carry cards towards their target and drop them, with no rest afterwards."""
        before, after = self.app.rects(), replace(self.app, board=self.app.board.play(move)).rects()
        for frame in range(1, frames + 1):
            part = frame / (frames + 1)
            held = {
                card: before[card].moved(
                    round((after[card].x - before[card].x) * part) + 7,
                    round((after[card].y - before[card].y) * part),
                )
                for card in move.cards
            }
            self.show(FRAME_S, held)
        self.app.board = self.app.board.play(move)

    def _read(self, bgr):
        """The first app that the tracker's crop holds whole, in the crop's coordinates."""
        self.reads += 1
        self.last_read = bgr
        y, x = divmod((bgr.ctypes.data - bgr.base.ctypes.data) // 3, SCREEN[1])
        crop = Rect(x, y, bgr.shape[1], bgr.shape[0])
        for app in reversed(self.apps) if self._readable else ():
            if crop.union(*app.rects().values()) == crop:
                return replace(app, corner=(app.corner[0] - x, app.corner[1] - y)).reading()
        return Reading("no-board", obstacle=Obstacle.NO_CARDS)


def opened(**options):
    screen = Screen(DrawnApp(deal(1), **options))
    screen.rest()
    return screen


def box(rect, colour=(200, 200, 200)):
    return lambda bgr: cv2.rectangle(bgr, rect, colour, cv2.FILLED)
