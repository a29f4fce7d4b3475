"""The thread that captures the screen and follows the board on it."""

import logging
import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue

from freecell_engine.core.board import Board, Move
from freecell_engine.core.cards import Card
from freecell_engine.core.places import Place
from freecell_engine.history.log import GameLog
from freecell_lens._live import config
from freecell_lens._live.occlusion import OwnWindows
from freecell_lens._live.resources import on_one_core
from freecell_lens._live.state import Observation
from freecell_lens._live.still_board import StillBoard
from freecell_lens._storage.games import MOST_OPEN_GAMES, GameSaver
from freecell_lens._words import live as words
from freecell_lens._words.readings import belief_message, live_message
from freecell_lens._words.system import BLACK_CAPTURE
from freecell_vision.frame import Frame, Pixels
from freecell_vision.geometry import Rect
from freecell_vision.reading import Reading
from freecell_vision.sources.screen.capture import ScreenCapture, is_black
from freecell_vision.sources.screen.source import CaptureError
from freecell_vision.tracker import config as tracker_config
from freecell_vision.tracker.masked_frame import MaskedFrame
from freecell_vision.tracker.reader_calls import at_once
from freecell_vision.tracker.states import TrackState
from freecell_vision.tracker.tracker import Tracker
from freecell_vision.tracker.updates import Correction, ExpectedMove, TrackerInput, TrackUpdate

_log = logging.getLogger(__name__)


class CaptureLoop:
    """Feeds frames to the tracker, and calls `report` with each new observation.

    The thread in `run` owns the tracker and the game log, and has another do the reading. Any
    thread may call `stop`, `correct`, `see_pointer` and `expect`, or set `paused`.
    """

    def __init__(
        self,
        read: Callable[[Pixels], Reading],
        own_windows: OwnWindows,
        saver: GameSaver,
        report: Callable[[Observation], None],
        is_pressed: Callable[[], bool] | None = None,
    ) -> None:
        self.paused = False
        self._is_pressed = is_pressed
        self._read, self._own_windows, self._saver, self._report = read, own_windows, saver, report
        self._reader: ThreadPoolExecutor | None = None
        self._game_log = GameLog(MOST_OPEN_GAMES)
        self._tracker = Tracker(self._start_reading, belief_message)
        self._corrections: SimpleQueue[Correction] = SimpleQueue()
        self._pointer: SimpleQueue[Rect] = SimpleQueue()
        self._hint: tuple[ExpectedMove, Rect] | None = None
        self._wake, self._is_stopping = threading.Event(), False
        self._observation: Observation | None = None
        self._region: Rect | None = None
        self._is_first_look = True
        self._still_board: StillBoard | None = None
        self._idle_looks = 0
        self._looked_s = 0.0
        self._has_unsaved_play = False

    def run(self, screen: ScreenCapture) -> None:
        with screen, on_one_core(), ThreadPoolExecutor(1, "reader") as self._reader:
            while not self._is_stopping:
                self._wake.clear()
                self._looked_s = time.perf_counter()
                pause_s = self.look(screen) - (time.perf_counter() - self._looked_s)
                least_s = max(config.PACE.least_pause_s, screen.min_interval_s)
                time.sleep(least_s)
                if not self._is_stopping:
                    self._wake.wait(max(pause_s - least_s, 0))

    def stop(self) -> None:
        self._is_stopping = True
        self._wake.set()

    def correct(self, place: Place, depth: int, card: Card) -> None:
        self._corrections.put(Correction(place, depth, card))

    def see_pointer(self, pixel: Rect) -> None:
        self._pointer.put(pixel)

    def expect(self, reading: Reading, board: Board, move: Move) -> None:
        """Watch what the player does with a new hint. `board` has the rules that it rests on."""
        if reading.board and reading.layout:
            self._hint = ExpectedMove(board, move), reading.move_rects(move)[0]

    def look(self, screen: ScreenCapture) -> float:
        """Capture once. Returns the seconds from this frame to the next."""
        if self.paused:
            self._still_board = None
            self._post(Observation(None, paused=True))
            return config.PACE.slow_s
        try:
            return self._follow(screen, self._region) if self._region else self._search(screen)
        except CaptureError as error:
            message = str(error)
        except Exception as error:
            # One odd frame must not end hours of watching.
            message = words.capture_failed(error)
            _log.exception("%s; please report this.", message)
        self._tracker.reset()
        self._still_board = self._region = None
        self._post(Observation(Reading("no-board"), message=message))
        return config.PACE.after_fault_s

    def _start_reading(self, bgr: Pixels) -> Future[Reading]:
        if self._reader is None:
            return at_once(self._read)(bgr)
        answer = self._reader.submit(self._read, bgr)
        answer.add_done_callback(lambda _: self._wake.set())
        return answer

    def _grab(self, screen: ScreenCapture, region: Rect) -> Frame:
        frame = screen.grab(region)
        self._looked_s = frame.time_s
        self._own_windows.blank_panels(frame)
        return frame

    def _grab_masked(self, screen: ScreenCapture, region: Rect) -> MaskedFrame:
        frame = self._grab(screen, region)
        return MaskedFrame(frame, self._own_windows.marks(frame.time_s))

    def _track(self, masked: MaskedFrame) -> TrackUpdate:
        """The tracker's update for a frame, whose events are then in the game log."""
        corrections = tuple(self._corrections.get() for _ in range(self._corrections.qsize()))
        pointer = tuple(self._pointer.get() for _ in range(self._pointer.qsize()))
        expected = hint[0] if (hint := self._hint) else None
        is_pressed = bool(self._is_pressed and self._is_pressed())
        given = TrackerInput(masked.ignore, expected, corrections, pointer, is_pressed)
        update = self._tracker.update(masked.frame, given)
        for event in update.events:
            self._game_log.apply(event)
            # The frame that shows the rest after a move may have no event of its own.
            self._has_unsaved_play = True
        self._region = update.next_region
        return update

    def _search(self, screen: ScreenCapture) -> float:
        self._still_board, causes = None, []
        for monitor in screen.monitors():
            masked = self._grab_masked(screen, monitor)
            update = self._track(masked)
            if update.next_region:
                self._observe(update, update.reading)
                return config.PACE.moving_s
            is_blank = is_black(
                masked.frame, self._own_windows.side_window, self._own_windows.control_bar
            )
            reading = update.reading
            causes.append(BLACK_CAPTURE if is_blank else reading and live_message(reading))
        if self._is_first_look:
            # The tracker reads a screen only once it has seen it stand still.
            self._is_first_look = False
            return config.PACE.slow_s
        if None not in causes:
            self._observe(update, Reading("no-board"), causes[0] or "")
        elif update.state is TrackState.VANISHING:
            self._observe(update, None)
        is_recent = update.state is TrackState.VANISHING
        return config.PACE.vanishing_s if is_recent else config.PACE.searching_s

    def _follow(self, screen: ScreenCapture, region: Rect) -> float:
        hint = self._hint
        hinted = hint[1] if hint else None
        still = self._still_board
        same = still and still.look(partial(self._grab, screen), hinted)
        before = self._observation
        # Where a mark has gone, the tracker has yet to see what lay under it.
        if still and same and still.marks == self._own_windows.marks(same.time_s):
            # Time passes for the tracker too, which checks a board that has long stood.
            update = self._track(MaskedFrame(same, still.marks))
            self._observe(update, update.reading)
            self._idle_looks = 0
            if update.reading is (before and before.reading):
                return still.pause_s(hinted)
        masked = self._grab_masked(screen, region)
        update = self._track(masked)
        reading = update.reading
        self._observe(update, reading)
        self._idle_looks = self._idle_looks + 1 if self._observation is before else 0
        if reading and reading.rects:
            self._still_board = StillBoard(masked, Rect.union(*reading.rects.values()))
            is_idle = self._idle_looks >= config.PACE.most_false_alarms
            return config.PACE.slow_s if is_idle else config.PACE.glance_s
        self._still_board = None
        if reading or self._idle_looks * config.PACE.moving_s >= config.PACE.longest_move_s:
            return config.PACE.slow_s
        # A frame before the one that can prove the rest would only make that one late.
        to_rest_s = (update.rest_due_s or -math.inf) - masked.frame.time_s
        return (
            min(to_rest_s, tracker_config.TIMING.rest_s) + config.PACE.clock_slack_s
            if to_rest_s > 0
            else config.PACE.moving_s
        )

    def _observe(self, update: TrackUpdate, reading: Reading | None, message: str = "") -> None:
        """Report an update, if it tells the player anything new, and save the games."""
        game, last = self._game_log.game, self._observation
        game = game and self._saver.whole(game)
        is_won = bool(game and game.board.is_won)
        was_won = bool(last and last.game and last.game.board.is_won)
        facts = reading, update.carrying, update.returned, False, message, is_won
        if not last or facts != (
            last.reading,
            last.carrying,
            last.returned,
            last.paused,
            last.message,
            was_won,
        ):
            self._post(
                Observation(reading, game, update.carrying, update.returned, message=message)
            )
        if self._has_unsaved_play and (reading or is_won):
            self._has_unsaved_play = False
            self._saver.keep(self._game_log.games)

    def _post(self, observation: Observation) -> None:
        if observation != self._observation:
            self._observation = observation
            self._report(observation)
