"""The thread that captures the screen and follows the board on it."""

import logging
import math
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from queue import SimpleQueue

import cv2

from engine.board import Place
from engine.cards import Card
from engine.history import Game, Recorder
from freecell_lens._watch.archive import Archive
from freecell_lens._watch.gesture import Gesture
from freecell_lens._watch.own_pixels import LINGER_S, OwnPixels
from vision.capture import CaptureError, ScreenCapture
from vision.reading import Frame, Pixels, Reading, Rect
from vision.tracker import Tracker

_MOVING_S = 0.02
"""Between frames while cards move, so that their rest is seen at once."""
_STILL_S = 0.1
"""Between frames of a still board: quicker than any drag, and cheap."""
_IDLE_S, _IDLE_AFTER_S = 0.2, 2.0
"""The same, once the board has long been still. The tracker then gets few frames."""
_SEARCHING_S = 0.5
_AFTER_FAULT_S = 1.0
_PEEK_S = LINGER_S + 0.25
"""How long the marks are taken away, so that the tracker sees what lies under them."""
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Sight:
    """`reading` is None while the board changes. `gesture` covers the time since the last hint."""

    reading: Reading | None
    game: Game | None = None
    gesture: Gesture = field(default_factory=Gesture)
    paused: bool = False


class Lookout:
    """Calls `report` from its own thread with each new sight. Its methods suit any thread."""

    def __init__(
        self,
        read: Callable[[Pixels], Reading],
        own_pixels: OwnPixels,
        archive: Archive,
        report: Callable[[Sight], None],
    ) -> None:
        self.paused = False
        self._own_pixels, self._archive, self._report = own_pixels, archive, report
        self._recorder = Recorder()
        self._tracker = Tracker(read, self._recorder)
        self._corrections: SimpleQueue[tuple[Place, int, Card]] = SimpleQueue()
        self._stopping = threading.Event()
        self._sight: Sight | None = None
        self._is_first_look = True
        self._fed: Frame | None = None
        self._rest: tuple[Frame, list[Rect]] | None = None
        self._peek_until_s = -math.inf
        self._hint_places: tuple[Rect, ...] = ()
        self._gesture = Gesture()

    def run(self, screen: ScreenCapture) -> None:
        with screen:
            while not self._stopping.is_set():
                self._stopping.wait(max(self.look(screen), screen.min_interval_s))

    def stop(self) -> None:
        self._stopping.set()

    def correct(self, place: Place, depth: int, card: Card) -> None:
        self._corrections.put((place, depth, card))

    def expect(self, places: tuple[Rect, ...]) -> None:
        """Watch what the player does with a new hint: see `Gesture.after`."""
        self._hint_places, self._gesture = places, Gesture()

    def look(self, screen: ScreenCapture) -> float:
        """Look once, and return how many seconds to wait before the next look."""
        if self.paused:
            self._post(Sight(None, paused=True))
            return _STILL_S
        try:
            while not self._corrections.empty():
                self._tracker.correct(*self._corrections.get())
                self._fed = None
            region = self._tracker.region
            return self._follow(self._grab(screen, region)) if region else self._search(screen)
        except CaptureError as error:
            message = str(error)
        except Exception as error:
            # One odd frame must not end hours of watching.
            _log.exception("Reading the screen failed; please report this.")
            message = f"Reading the screen failed: {error}"
        self._tracker.reset()
        self._post(Sight(Reading("no-board", message=message)))
        return _AFTER_FAULT_S

    def _grab(self, screen: ScreenCapture, region: Rect) -> Frame:
        frame = screen.grab(region)
        self._own_pixels.blank_side_window(frame)
        return frame

    def _search(self, screen: ScreenCapture) -> float:
        causes = []
        for monitor in screen.monitors():
            frame = self._grab(screen, monitor)
            reading = self._feed(frame)
            if self._tracker.region:
                self._note(frame, reading)
                return _MOVING_S
            causes.append(screen.explain(frame) or (reading.message if reading else None))
        if self._is_first_look:
            # The tracker reads a screen only once it has seen it stand still.
            self._is_first_look = False
            return _STILL_S
        if None not in causes:
            self._note(frame, Reading("no-board", message=causes[0] or ""))
        return _SEARCHING_S

    def _follow(self, frame: Frame) -> float:
        if self._is_idle(frame):
            return _IDLE_S
        self._fed = frame
        reading = self._feed(frame)
        self._note(frame, reading)
        return _STILL_S if reading else _MOVING_S

    def _is_idle(self, frame: Frame) -> bool:
        """Comparing two frames costs a fraction of tracking one, and players think for long."""
        fed, reading = self._fed, self._sight and self._sight.reading
        if not (fed and self._rest and reading and reading.board):
            return False
        return (
            frame.time_s - self._rest[0].time_s > _IDLE_AFTER_S
            and frame.time_s - fed.time_s < _IDLE_AFTER_S
            and (frame.origin, frame.bgr.shape) == (fed.origin, fed.bgr.shape)
            and not cv2.norm(frame.bgr, fed.bgr, cv2.NORM_INF)
        )

    def _feed(self, frame: Frame) -> Reading | None:
        marks = self._own_pixels.marks(frame.time_s)
        reading = self._tracker.feed(frame, marks)
        if reading is None:
            self._gesture = self._added_to(self._gesture, frame, marks)
        elif (
            reading.board
            and self._stands(reading)
            and self._added_to(Gesture(), frame, marks).lifted
        ):
            # A move between two frames can go unseen if our marks hide the indexes that changed.
            self._peek_until_s = frame.time_s + _PEEK_S
        return None if frame.time_s < self._peek_until_s else reading

    def _added_to(self, gesture: Gesture, frame: Frame, marks: list[Rect]) -> Gesture:
        if self._rest is None or not self._hint_places:
            return gesture
        rest, marks_at_rest = self._rest
        return gesture.after(rest, frame, marks + marks_at_rest, self._hint_places)

    def _stands(self, reading: Reading) -> bool:
        return self._sight is not None and reading == self._sight.reading

    def _note(self, frame: Frame, reading: Reading | None) -> None:
        if reading is None:
            self._post(Sight(None, gesture=self._gesture))
        elif not self._stands(reading):
            if reading.board:
                self._rest = frame, self._own_pixels.marks(frame.time_s)
            game = self._recorder.game
            self._post(Sight(reading, game, self._gesture))
            self._archive.keep([*self._recorder.take_finished(), *filter(None, [game])])

    def _post(self, sight: Sight) -> None:
        if sight != self._sight:
            self._sight = sight
            self._report(sight)
