"""The desktop front end of live hints: joins a session to the overlay and the side window."""

import threading
import time
from base64 import b64encode
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from dataclasses import replace
from functools import partial
from pathlib import Path

from freecell_engine.coach.settings import Settings
from freecell_engine.core.cards import Card
from freecell_engine.core.goal import WIN
from freecell_engine.core.rules import Rules
from freecell_lens._live import config
from freecell_lens._live.app_link import AppLink, Message
from freecell_lens._live.camera_loop import CameraLoop
from freecell_lens._live.session import LiveSession
from freecell_lens._live.state import LiveState
from freecell_lens._present import live
from freecell_lens._present.camera import live_jpeg
from freecell_lens._processes import start_command
from freecell_lens._storage.games import SavedGame
from freecell_lens._storage.settings import settings_of
from freecell_lens._usecases.job import Job
from freecell_lens._words import live as words
from freecell_lens._words.system import FULL_SCREEN_STORE_APP, HDR, NO_OVERLAY
from freecell_overlay.platforms import hindrances
from freecell_overlay.platforms.environment import allows_overlay
from freecell_overlay.platforms.startup import start_application
from freecell_overlay.windows import LiveWindows
from freecell_vision.doubt import Doubt
from freecell_vision.geometry import Rect


class DesktopHints:
    """The windows of one session, and their `Listener`. The UI thread makes and closes it.

    `on_shown` gets each state once it is on screen, and `on_quit` the player's wish to quit.
    """

    def __init__(
        self,
        session: LiveSession,
        on_shown: Callable[[LiveState], None],
        on_quit: Callable[[], None],
    ) -> None:
        self._session, self._on_shown, self._on_quit = session, on_shown, on_quit
        self._presenting = threading.Lock()
        self._reviewing = threading.Lock()
        self._closing = threading.Event()
        self._state = LiveState("no-board", settings=session.settings)
        self._review_notice = ""
        self._was_covered = False
        self._notices: list[str] = []
        self._reviewed: Path | None = None
        self.windows = LiveWindows(start_application(), live.STARTING, session.settings, self)
        self._link = AppLink(self._mirror, self._obey)
        self._jpeg = b""
        session.subscribe(self._present)
        if session.camera:
            self.windows.turn_to_camera()
            threading.Thread(target=self._show_camera, args=[session.camera], daemon=True).start()

    def close(self) -> None:
        """Close the windows, and give up a review that is under way."""
        self._closing.set()
        self._link.close()
        self.windows.close()

    def about_to_draw(self, boxes: list[Rect]) -> None:
        self._session.own_windows.about_to_draw(boxes)

    def has_drawn(self) -> None:
        self._session.own_windows.has_drawn(time.perf_counter())

    def side_window_moved(self, box: Rect | None) -> None:
        self._session.own_windows.side_window = box

    def control_bar_moved(self, box: Rect | None) -> None:
        self._session.own_windows.control_bar = box

    def pointer_moved(self, pixel: Rect) -> None:
        self._session.see_pointer(pixel)

    def change_settings(self, settings: Settings) -> None:
        self._session.use_settings(settings)

    def pause(self, paused: bool) -> None:
        self._session.pause(paused)

    def correct(self, doubt: Doubt, card: Card) -> None:
        self._session.correct(doubt, card)

    def hint_now(self) -> None:
        self._session.hint_now()

    def name_deal(self, number: int) -> None:
        self._session.name_deal(number)

    def open_app(self) -> None:
        start_command("app")

    def review(self) -> None:
        if (saved := self._session.latest_game) and self._reviewing.acquire(blocking=False):
            self._reviewed = saved.path
            arguments = saved, replace(self._state.options.rules, goal=WIN)
            threading.Thread(target=self._review, args=arguments, daemon=True).start()

    def quit(self) -> None:
        self._on_quit()

    def _mirror(self) -> Message:
        saved = self._session.latest_path
        mirror = live.to_mirror(self._state, saved.stem if saved else None, self._notices)
        return mirror | {"picture": b64encode(self._jpeg).decode()}

    def _show_camera(self, camera: CameraLoop) -> None:
        while not self._closing.wait(config.PACE.picture_s):
            picture = camera.picture()
            jpeg = live_jpeg(*picture, self._state) if picture else b""
            if jpeg != self._jpeg:
                self._jpeg = jpeg
                self.windows.show_picture(jpeg)
                self._link.changed()
            if camera.has_ended.is_set():
                self.windows.call(self.quit)

    def _obey(self, order: Message) -> None:
        """Carry out what the app's page asks, on the link's thread."""
        match order:
            case {"order": "hint"}:
                self.hint_now()
            case {"order": "pause" | "resume" as word}:
                self.pause(word == "pause")
            case {"order": "settings", "settings": dict(record)}:
                self.change_settings(settings_of(record))
            case {"order": "deal", "deal": int(number)}:
                self.name_deal(number)
            case {"order": "correct", "guess": str(guess), "card": str(card)}:
                doubts = self._state.reading.doubts if self._state.reading else ()
                for doubt in (each for each in doubts if each.options[0] == guess):
                    self.correct(doubt, card)
            case {"order": "quit"}:
                self.windows.call(self.quit)

    def _review(self, saved: SavedGame, rules: Rules) -> None:
        self._tell_of_review(words.REVIEWING)
        try:
            # Video and templates are loaded only for a player who asks for a review.
            from freecell_lens._present.report.document import Report
            from freecell_lens._usecases.reconstruct import Reconstruction
            from freecell_lens._usecases.review import review_games

            review = review_games(Reconstruction([saved.game]), rules, Job(self._closing))
            report, path = Report(), saved.path.with_suffix(".html")
            title = words.review_title(saved.path)
            report.add_review(title, review)
            report.write(path, title)
            self.windows.open_file(path)
            self._tell_of_review(words.review_saved(path))
        except CancelledError:
            pass
        except Exception as error:
            self._tell_of_review(words.review_failed(error))
        finally:
            self._reviewing.release()

    def _tell_of_review(self, notice: str) -> None:
        self._review_notice = notice
        self._present()

    def _is_another_game(self) -> bool:
        """Whether the player has gone on to a game after the one that was reviewed."""
        return self._session.latest_path not in (None, self._reviewed)

    def _system_notices(self, state: LiveState) -> Iterator[str]:
        if self._session.camera:
            return
        if not allows_overlay():
            yield NO_OVERLAY
        if state.kind in ("no-board", "uncertain") and hindrances.hdr_is_on():
            yield HDR
        # It stays, as the player sees none of our windows while it is true.
        self._was_covered = self._was_covered or hindrances.store_app_fills_screen()
        if self._was_covered:
            yield FULL_SCREEN_STORE_APP

    def _present(self, state: LiveState | None = None) -> None:
        with self._presenting:
            if state and self._is_another_game():
                self._review_notice = ""
            self._state = state = state or self._state
            self._notices = list(self._system_notices(state))
            notices = filter(None, [*self._notices, self._review_notice])
            self.windows.present(live.to_view(state, list(notices)), partial(self._on_shown, state))
        self._link.changed()
