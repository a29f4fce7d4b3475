"""One run of live hints, which a longer-lived program can start and stop."""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Self

from freecell_engine.coach.coach import Coach
from freecell_engine.coach.settings import Level, Settings
from freecell_engine.core.board import Board
from freecell_engine.core.cards import Card
from freecell_engine.core.compare import same_deal
from freecell_engine.core.deals import LAST_DEAL, deal
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.options import GameOptions
from freecell_lens._live import config
from freecell_lens._live.advice_loop import AdviceLoop
from freecell_lens._live.camera_loop import CameraLoop
from freecell_lens._live.capture_loop import CaptureLoop
from freecell_lens._live.occlusion import OwnWindows
from freecell_lens._live.resources import returning_memory
from freecell_lens._live.state import LiveState
from freecell_lens._storage.decks import taught_decks
from freecell_lens._storage.games import GameSaver, SavedGame, games_folder
from freecell_lens._storage.screen_consent import screen_capture
from freecell_lens._storage.settings import load_settings, save_settings, settings_path
from freecell_lens._words import live as words
from freecell_vision.doubt import Doubt
from freecell_vision.geometry import Rect
from freecell_vision.reader.any_picture import CameraReader
from freecell_vision.reader.pipeline import read_frame
from freecell_vision.reading import Reading
from freecell_vision.sources.screen.capture import ScreenCapture

_log = logging.getLogger(__name__)


class LiveSession:
    """Joins the capture loop to the advice loop, from `start` to `stop`. For any thread.

    `overrides` are settings for this run only, and `options` has the game and the goal. A front end
    that draws on the screen tells `own_windows` where. With a `camera`, a number or a video, that
    is followed instead of the screen. `is_pressed` asks whether a mouse button is down. A session
    that has stopped is not started again: make another.
    """

    def __init__(
        self,
        overrides: Mapping[str, Any] | None = None,
        screen: ScreenCapture | None = None,
        options: GameOptions = GameOptions(),
        camera: int | Path | None = None,
        is_pressed: Callable[[], bool] | None = None,
    ) -> None:
        self._lock = threading.RLock()
        self._listeners: list[Callable[[LiveState], None]] = []
        self._threads: list[threading.Thread] = []
        self._state: LiveState | None = None
        self._has_failed = False
        self._asked_for: Board | None = None
        self._notices: dict[str, str] = {}
        self._saved_settings, damaged = load_settings(settings_path())
        if damaged:
            self._notices["settings"] = words.settings_unreadable(damaged)
        self.settings = replace(self._saved_settings, **overrides or {})
        self.own_windows = OwnWindows()
        self._saver = GameSaver(games_folder(), self._note_saving, config.ADVICE.saving_s)
        self._advice = AdviceLoop(Coach(options=options), self.settings, self._take_state)
        decks, see = taught_decks(), self._advice.see
        self.camera = None
        self._capture: CaptureLoop | CameraLoop
        self._follow: Callable[[], None]
        if camera is None:
            read = returning_memory()(partial(read_frame, decks=decks, choice=options.choice))
            self._capture = CaptureLoop(read, self.own_windows, self._saver, see, is_pressed)
            self._follow = partial(self._capture.run, screen or screen_capture())
        else:
            reader = CameraReader(decks, options.choice)
            self._capture = self.camera = CameraLoop(camera, reader, self._saver, see)
            self._follow = self.camera.run

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def latest_game(self) -> SavedGame | None:
        """The last game in which a move was played."""
        return self._saver.latest

    @property
    def latest_path(self) -> Path | None:
        """That game's file."""
        return self._saver.latest_path

    def subscribe(self, listener: Callable[[LiveState], None]) -> None:
        """Have each new state sent to `listener`, from any thread.

        A listener must neither take long nor call `stop`.
        """
        with self._lock:
            self._listeners.append(listener)

    def start(self) -> None:
        """Begin to watch the screen, and return at once."""
        self._start("advice", self._advice.run, words.advice_failed)
        self._start("capture", self._follow, words.capture_failed)

    def stop(self, wait_s: float | None = None) -> None:
        """Stop watching and finish saving the game. No listener is called afterwards.

        A thread that is reading or waiting for the desktop's permission cannot be
        interrupted. After `wait_s` it is left to end by itself.
        """
        with self._lock:
            self._listeners.clear()
        self._capture.stop()
        self._advice.stop()
        began_s = time.perf_counter()
        for thread in self._threads:
            thread.join(wait_s and max(wait_s - (time.perf_counter() - began_s), 0))
        self._saver.close()

    def pause(self, paused: bool) -> None:
        """Stop or resume capturing the screen."""
        self._capture.paused = paused

    def correct(self, doubt: Doubt, card: Card) -> None:
        """Take the player's word for a doubtful card."""
        self._capture.correct(doubt.place, doubt.depth, card)

    def see_pointer(self, pixel: Rect) -> None:
        """Note where the pointer is, which tells of tries that the app does not show."""
        self._capture.see_pointer(pixel)

    def hint_now(self) -> None:
        """Show the whole move for this one board, whatever the level of help."""
        with self._lock:
            self._asked_for = (
                self._state.advice.board if self._state and self._state.advice else None
            )
            self._publish()

    def name_deal(self, number: int) -> None:
        """Settle the doubts about cards that still lie as this deal left them."""
        with self._lock:
            reading = self._state.reading if self._state else None
        named = _dealt_cards(reading, number) if reading else []
        for doubt, card in named:
            self.correct(doubt, card)
        self._set_notice("deal", "" if named else words.other_deal(number))

    def use_settings(self, settings: Settings) -> None:
        """Change the settings. Those that changed are saved; overrides that did not are not."""
        with self._lock:
            changes = {k: v for k, v in vars(settings).items() if v != getattr(self.settings, k)}
            self.settings, self._saved_settings = settings, replace(self._saved_settings, **changes)
            try:
                save_settings(settings_path(), self._saved_settings)
                self._set_notice("settings", "")
            except BadInputError as error:
                _log.warning(error)
                self._set_notice("settings", words.settings_not_saved(error))
        self._advice.use(settings)

    def _start(self, name: str, loop: Callable[[], None], word: Callable[[Exception], str]) -> None:
        def run() -> None:
            try:
                loop()
            except Exception as error:
                # With one loop gone, whatever the other went on to say would mislead.
                _log.exception(word(error))
                with self._lock:
                    self._take_state(LiveState("uncertain", message=word(error)))
                    self._has_failed = True
                self._capture.stop()
                self._advice.stop()

        self._threads.append(threading.Thread(target=run, name=name, daemon=True))
        self._threads[-1].start()

    def _take_state(self, state: LiveState) -> None:
        if state.kind == "hint" and state.reading and state.advice and state.advice.move:
            self._capture.expect(state.reading, state.advice.board, state.advice.move)
        with self._lock:
            if not self._has_failed:
                if self._state and state.reading is not self._state.reading:
                    self._notices.pop("deal", None)
                self._state = state
                self._publish()

    def _note_saving(self, error: BadInputError | None) -> None:
        self._set_notice("saving", words.game_not_saved(error) if error else "")

    def _set_notice(self, topic: str, notice: str) -> None:
        with self._lock:
            self._notices[topic] = notice
            self._publish()

    def _publish(self) -> None:
        """Send the state to the listeners. The lock is held, so that they get states in order."""
        if self._state:
            advice = self._state.advice
            is_asked = advice and advice.board == self._asked_for
            level = Level.MOVE if is_asked else self.settings.level
            if advice and advice.move and level in (Level.CARD, Level.MOVE):
                self._saver.note_hint(advice.board, advice.move)
            self._saver.run_limit = self._state.options.rules.run_limit
            state = replace(
                self._state,
                level=level,
                settings=self.settings,
                notices=tuple(filter(None, self._notices.values())),
                has_game=self.latest_path is not None,
            )
            for listener in self._listeners:
                listener(state)


def _dealt_cards(reading: Reading, number: int) -> list[tuple[Doubt, Card]]:
    """The card that a deal put at each doubt, where all above it in its column bear that out."""
    board = reading.board
    if board is None or not 1 <= number <= LAST_DEAL:
        return []
    dealt, named = deal(number, variant=board.variant), []
    doubts = {(doubt.place, doubt.depth): doubt for doubt in reading.doubts}
    for place in board.variant.column_places:
        for depth, (card, seen) in enumerate(
            zip(dealt.pile(place), board.pile(place), strict=False)
        ):
            doubt = doubts.get((place, depth))
            if card not in (doubt.options if doubt else (seen,)):
                break
            named += [(doubt, card)] if doubt else []
    names = {doubt.options[0]: card for doubt, card in named}
    columns = tuple(tuple(names.get(card, card) for card in column) for column in board.columns)
    # In a wrong deal a card or two may fit by chance.
    return named if same_deal(dealt, replace(board, columns=columns)) else []
