"""The games that were watched, one file each, saved as they go."""

import heapq
import logging
import time
from collections.abc import Callable, Collection, Hashable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from freecell_engine.core.board import Board, Move
from freecell_engine.core.cards import Card
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.rules import RunLimit
from freecell_engine.history.game import Game
from freecell_engine.history.resume import resumed
from freecell_engine.history.storage import MAX_BYTES, dump_games, load_games
from freecell_lens._storage.files import home_folder, write_atomically

MOST_OPEN_GAMES = 12
"""How many games can still change: twice as many as the tracker can resume."""

_MOST_HINTS = 5000
_MOST_RESUMED = 3
"""How many of the latest saved games a new run may find on the screen again."""

_log = logging.getLogger(__name__)


class SavedGame(NamedTuple):
    """A game timed from its first board, and its file."""

    game: Game
    path: Path


def games_folder() -> Path:
    """The folder of watched games and their reports."""
    return home_folder() / "games"


def new_game_path(folder: Path, taken: Collection[Path] = (), kind: str = "") -> Path:
    """A free name for a game's file: the date and time, then its `kind` unless it was watched."""
    stem = f"{datetime.now():%Y-%m-%d %H.%M.%S} {kind}".rstrip()
    paths = (folder / f"{stem}{f' ({n})' if n > 1 else ''}.json" for n in count(1))
    return next(path for path in paths if path not in taken and not path.exists())


class GameSaver:
    """Writes games on a thread of its own, each after `delay_s`. One thread calls `keep`.

    `on_fault` gets the error when saving starts to fail, and None when it works again. A game that
    an earlier run left unfinished goes on in its file. Any thread may set `run_limit`, the app's.
    """

    def __init__(
        self, folder: Path, on_fault: Callable[[BadInputError | None], None], delay_s: float = 0
    ) -> None:
        self._folder, self._on_fault, self._delay_s = folder, on_fault, delay_s
        self._latest: tuple[Game, Path] | None = None
        self._kept: dict[float, tuple[Game, Path]] = {}
        self._failing = False
        self.run_limit: RunLimit | None = None
        self._hints: dict[tuple[Hashable, Card], None] = {}
        self._unfinished = _latest_games(folder)
        self._resumed: dict[float, tuple[Game, Game, Path | None]] = {}
        # A slow disk must not hold up the hints.
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="saver")

    @property
    def latest(self) -> SavedGame | None:
        """The last game that had a move."""
        latest = self._latest
        return latest and SavedGame(self._with_hints(_from_zero(latest[0])), latest[1])

    @property
    def latest_path(self) -> Path | None:
        return self._latest[1] if self._latest else None

    def note_hint(self, board: Board, move: Move) -> None:
        """Note that the player was shown which card to move. For any thread."""
        self._hints[board.key, move.cards[0]] = None
        if len(self._hints) > _MOST_HINTS:
            del self._hints[next(iter(self._hints))]

    def whole(self, game: Game) -> Game:
        """The game, with any part of it that an earlier run saved."""
        return self._with_earlier_part(game)[0]

    def _with_earlier_part(self, game: Game) -> tuple[Game, Path | None]:
        known = self._resumed.get(game.t)
        if known and known[0] is game:
            return known[1:]
        whole, path = game, None
        if not known or known[2] or known[0].start != game.start:
            taken = {each[2] for t, each in self._resumed.items() if t != game.t}
            free = (saved for saved in self._unfinished if saved.path not in taken)
            joined = ((resumed(saved.game, game), saved.path) for saved in free)
            whole, path = next(((each, at) for each, at in joined if each), (game, None))
        self._resumed[game.t] = game, whole, path
        if len(self._resumed) > MOST_OPEN_GAMES:
            gone = self._resumed.pop(next(iter(self._resumed)))[2]
            self._unfinished = [saved for saved in self._unfinished if saved.path != gone]
        return whole, path

    def _with_hints(self, game: Game) -> Game:
        boards = (game.start, *(step.board for step in game.steps))
        steps = (
            replace(step, hinted=(board.key, step.cards[0]) in self._hints)
            if step.kind == "move" and step.hinted is None
            else step
            for board, step in zip(boards, game.steps, strict=False)
        )
        return replace(game, steps=tuple(steps))

    def keep(self, games: Iterable[Game]) -> None:
        """Save games that have changed. Games are told apart by the time of their first board."""
        for game, earlier in map(self._with_earlier_part, games):
            kept = self._kept.get(game.t)
            if not game.steps or (kept and kept[0] == game):
                continue
            path = (
                kept[1]
                if kept
                else earlier or new_game_path(self._folder, [p for _, p in self._kept.values()])
            )
            self._kept.pop(game.t, None)
            self._latest = self._kept[game.t] = game, path
            if len(self._kept) > MOST_OPEN_GAMES:
                del self._kept[next(iter(self._kept))]
            with suppress(RuntimeError):  # The player has just quit.
                self._writer.submit(self._write, game, path)

    def close(self) -> None:
        """Wait until all is written."""
        self._writer.shutdown()

    def _write(self, game: Game, path: Path) -> None:
        time.sleep(self._delay_s)
        fault = None
        try:
            about = {"run_limit": self.run_limit} if self.run_limit else None
            write_atomically(path, dump_games([self._with_hints(_from_zero(game))], about))
        except BadInputError as error:
            fault = error
        if self._failing != bool(fault):
            self._failing = bool(fault)
            if fault:
                _log.warning(fault)
            self._on_fault(fault)


def _latest_games(folder: Path) -> list[SavedGame]:
    """The games that were last watched, newest first. Any that cannot be read is passed over."""
    games = []
    for path in heapq.nlargest(_MOST_RESUMED, folder.glob("????-??-?? *[0-9)].json")):
        with suppress(OSError, ValueError), path.open("rb") as file:
            (game,) = load_games(file.read(MAX_BYTES + 1))
            games += [SavedGame(game, path)] * (not game.board.is_won)
    return games


def _from_zero(game: Game) -> Game:
    """The game timed from its first board: the capture's clock starts anywhere."""
    steps = tuple(replace(step, t=step.t - game.t) for step in game.steps)
    return replace(game, steps=steps, t=0.0)
