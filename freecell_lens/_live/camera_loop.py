"""The threads that follow a table through a camera."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue

from freecell_engine.core.board import Board, Move
from freecell_engine.core.cards import Card
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.places import Place
from freecell_engine.history.log import GameLog
from freecell_lens._live import config
from freecell_lens._live.resources import on_one_core
from freecell_lens._live.state import Observation
from freecell_lens._storage.games import MOST_OPEN_GAMES, GameSaver
from freecell_lens._words.phrases import sentence
from freecell_lens._words.readings import belief_message
from freecell_vision.frame import Frame, Pixels
from freecell_vision.geometry import Rect
from freecell_vision.reading import Reading
from freecell_vision.sources.screen.source import CaptureError
from freecell_vision.tracker.camera import CameraTracker, ReadsTable
from freecell_vision.tracker.updates import Correction, TrackerInput


class CameraLoop:
    """As `CaptureLoop`, for the camera of a number or the video in a file.

    A second thread takes the frames, so that the tracker always gets the newest. `has_ended` is set
    when a video is over.
    """

    def __init__(
        self,
        camera: int | Path,
        read: ReadsTable,
        saver: GameSaver,
        report: Callable[[Observation], None],
    ) -> None:
        self.paused = False
        self.has_ended = threading.Event()
        self._camera, self._saver, self._report = camera, saver, report
        self._tracker, self._game_log = (
            CameraTracker(read, belief_message),
            GameLog(MOST_OPEN_GAMES),
        )
        self._corrections: SimpleQueue[Correction] = SimpleQueue()
        self._newest: Frame | str | None = None
        """The last frame, or why there is none."""
        self._reading: Reading | None = None
        self._observation: Observation | None = None
        self._arrived, self._stopping = threading.Event(), threading.Event()

    def picture(self) -> tuple[Pixels, Reading | None, tuple[float, float]] | None:
        """The newest picture, its last reading, and how far it has moved since that."""
        frame = self._newest
        return (frame.bgr, self._reading, self._tracker.shift) if isinstance(frame, Frame) else None

    def run(self) -> None:
        threading.Thread(target=self._take_frames, name="camera", daemon=True).start()
        with on_one_core():
            while not self._stopping.wait(config.PACE.least_pause_s):
                if self._arrived.wait(config.PACE.slow_s) or self.paused:
                    self._arrived.clear()
                    self._look(self._newest)

    def stop(self) -> None:
        self._stopping.set()

    def correct(self, place: Place, depth: int, card: Card) -> None:
        self._corrections.put(Correction(place, depth, card))

    def expect(self, reading: Reading, board: Board, move: Move) -> None:
        """A table refuses no move, so a hint needs no watching."""

    def see_pointer(self, pixel: Rect) -> None:
        """The pointer is not over the table."""

    def _take_frames(self) -> None:
        # Video is loaded only for a player who uses a camera.
        from freecell_vision.sources.camera import camera_frames, played_frames

        while not (self._stopping.is_set() or self.has_ended.is_set()):
            try:
                self._pass_on(
                    played_frames(self._camera)
                    if isinstance(self._camera, Path)
                    else camera_frames(self._camera)
                )
            except (CaptureError, BadInputError) as error:
                self._newest = sentence(str(error))
                self._arrived.set()
                self._stopping.wait(config.PACE.after_fault_s)
            if isinstance(self._camera, Path):
                self.has_ended.set()

    def _pass_on(self, frames: Iterator[Frame]) -> None:
        for frame in frames:
            if self._stopping.is_set():
                return
            self._newest = None if self.paused else frame
            self._arrived.set()

    def _look(self, frame: Frame | str | None) -> None:
        if isinstance(frame, Frame) and not self.paused:
            observation = self._follow(frame)
        elif isinstance(frame, str) and not self.paused:
            observation = Observation(Reading("no-board"), message=frame)
        else:
            observation = Observation(None, paused=self.paused)
        if self._observation is None or _gist(observation) != _gist(self._observation):
            self._observation = observation
            self._report(observation)

    def _follow(self, frame: Frame) -> Observation:
        corrections = tuple(self._corrections.get() for _ in range(self._corrections.qsize()))
        update = self._tracker.update(frame, TrackerInput(corrections=corrections))
        before = self._game_log.game
        for event in update.events:
            self._game_log.apply(event)
        if (game := self._game_log.game) != before:
            self._saver.keep(self._game_log.games)
        self._reading = update.reading
        return Observation(update.reading, game and self._saver.whole(game))


def _gist(observation: Observation) -> tuple[object, ...]:
    """All of an observation but its rectangles, which differ a little at every look."""
    seen = observation.reading
    facts = seen and (seen.status, seen.board, seen.obstacle, list(map(str, seen.doubts)))
    return facts, replace(observation, reading=None, game=None)
