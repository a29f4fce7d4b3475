"""Finds the games in a video, a folder of screenshots or a saved file."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from freecell_engine.core.board import Board
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.variant import GameChoice
from freecell_engine.history.events import RecordingEnded
from freecell_engine.history.game import Game
from freecell_engine.history.log import GameLog
from freecell_engine.history.order import goes_back_unseen, likeliest_order
from freecell_engine.history.shown import is_hurried
from freecell_engine.history.storage import MAX_BYTES, load_games
from freecell_lens._storage.decks import taught_decks
from freecell_lens._usecases.job import Job
from freecell_lens._words import games as words
from freecell_lens._words.readings import belief_message, flaw_notice, no_board_found
from freecell_vision.frame import Pixels
from freecell_vision.reader.any_picture import CameraReader
from freecell_vision.reader.pipeline import read_frame
from freecell_vision.reader.screen_photo.screenshots import CaptureSigns, is_drawn_level
from freecell_vision.reading import NO_CARDS
from freecell_vision.sources.animation import Animation, is_animation
from freecell_vision.sources.folder import Screenshots
from freecell_vision.sources.recording import Recording, read_ahead
from freecell_vision.sources.video import Video
from freecell_vision.tracker.camera import CameraTracker
from freecell_vision.tracker.reader_calls import at_once
from freecell_vision.tracker.tracker import Tracker

AnyTracker = Tracker | CameraTracker
_SAMPLE_TIMES = (1, 4, 15)
"""When a recording is looked at to tell a screen's from a camera's: seconds, or pictures."""


@dataclass(frozen=True)
class Reconstruction:
    """The games that were found, with the recording if there is one and what it lacked."""

    games: Sequence[Game]
    recording: Recording | None = None
    recording_notices: Sequence[str] = ()
    unit: words.TimeUnit = "seconds"

    @property
    def notices(self) -> list[str]:
        """What play was missed, and which cards are in doubt."""
        return [*self.recording_notices, *words.game_notices(self.games, self.unit)]

    def frames_at(self, times: Iterable[float]) -> Iterator[tuple[float, Pixels]]:
        return self.recording.frames_at(times) if self.recording else iter(())


def reconstruct(
    source: Path, job: Job = Job(), choice: GameChoice = GameChoice()
) -> Reconstruction:
    """The games in a source. Raises BadInputError if it cannot be read or holds none."""
    if (saved := _saved_text(source)) is not None:
        if not (games := load_games(saved)):
            raise BadInputError("this saved file holds no game")
        return Reconstruction(games)
    decks, is_folder = taught_decks(), source.is_dir()
    read = partial(read_frame, decks=decks, choice=choice)

    def of_screen() -> AnyTracker:
        # Audits are not needed: a misread card gives itself away by the moves made with it.
        return Tracker(at_once(read), belief_message, audit_s=math.inf, of_stills=is_folder)

    def of_camera() -> AnyTracker:
        return CameraTracker(CameraReader(decks, choice), belief_message, of_stills=is_folder)

    def found_by(tracker: Callable[[], AnyTracker]) -> Reconstruction:
        if isinstance(recording, Screenshots):
            return _follow_screenshots(recording, tracker, job)
        return follow(recording, tracker(), job)

    kind = Screenshots if is_folder else Animation if is_animation(source) else Video
    recording: Recording = kind(source)
    samples = [bgr for _, bgr in recording.frames_at(_SAMPLE_TIMES)]
    signs = list(map(CaptureSigns, samples))
    if any(each.rule_out_photo for each in signs) or not signs:
        return found_by(of_screen)
    is_screen = any(each.suggest_screen_recording for each in signs) or any(
        is_drawn_level(bgr)
        for bgr, each in zip(samples, signs, strict=True)
        if not each.rule_out_screenshot
    )
    first, second = (of_screen, of_camera) if is_screen else (of_camera, of_screen)
    try:
        return found_by(first)
    except BadInputError as error:
        with suppress(BadInputError):
            return found_by(second)
        raise error from None


def follow(recording: Recording, tracker: AnyTracker, job: Job = Job()) -> Reconstruction:
    """The games that a tracker finds in a whole recording."""
    return _follow(recording, tracker, job)[0]


def _follow_screenshots(
    folder: Screenshots, tracker: Callable[[], AnyTracker], job: Job
) -> Reconstruction:
    """The games in a folder, taken in the order of its names unless the boards tell another."""
    found, boards = _follow(folder, tracker(), job)
    read = [number for number, board in boards.items() if board]
    by_time = [read.index(number) for number in folder.by_file_time() if number in read]
    order = likeliest_order(list(filter(None, boards.values())), [by_time])
    if order != sorted(order):
        folder.reorder([read[at] for at in order])
        found, boards = _follow(folder, tracker(), job)
    unread = [number for number, board in boards.items() if board is None]
    is_unclear = goes_back_unseen(list(filter(None, boards.values())))
    notices = [*words.unread_pictures(unread), *[words.ORDER_UNCLEAR] * is_unclear]
    return replace(found, recording_notices=[*notices, *found.recording_notices])


def _follow(
    recording: Recording, tracker: AnyTracker, job: Job
) -> tuple[Reconstruction, dict[int, Board | None]]:
    """The games and, for screenshots, the board in each one that could be opened."""
    cause, game_log, end_s = NO_CARDS, GameLog(), 0.0
    is_folder, boards = isinstance(recording, Screenshots), dict[int, Board | None]()
    for frame in read_ahead(recording.frames(job.progress)):
        job.check()
        update, end_s = tracker.update(frame), frame.time_s
        for event in update.events:
            game_log.apply(event)
        if reading := update.reading:
            cause = cause if reading.status == "ok" else reading
        if is_folder:
            boards[int(frame.time_s)] = reading.board if reading else None
    game_log.apply(RecordingEnded(end_s))
    seen = sorted(game_log.games, key=lambda game: game.t)
    # Deals that were only looked at are no games, unless there is nothing else.
    games = [game for game in seen if game.steps] or seen[-1:]
    notices = list(map(flaw_notice, recording.flaws))
    if not games:
        raise BadInputError(no_board_found(cause, notices))
    quick = (number for number, game in enumerate(games, 1) if not is_folder and is_hurried(game))
    notices += map(words.hurried, quick)
    # A video is full of moments with no game, but each screenshot was meant to show one.
    if is_folder and len(seen) > len(games):
        notices.append(words.games_left_out(len(seen) - len(games)))
    return Reconstruction(games, recording, notices, "pictures" if is_folder else "seconds"), boards


def _saved_text(source: Path) -> bytes | None:
    """The contents of a file that is JSON by its name or by its first character."""
    try:
        if not source.is_file():
            return None
        with source.open("rb") as file:
            start = file.read(16)
            if source.suffix.lower() == ".json" or start.lstrip(b"\xef\xbb\xbf \r\n")[:1] == b"{":
                return start + file.read(MAX_BYTES)
    except OSError as error:
        raise BadInputError(f"the file cannot be opened: {error.strerror}") from error
    return None
