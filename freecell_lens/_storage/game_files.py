"""The files in the folder of games: listing, reading, adding and deleting them."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from freecell_engine.core.errors import BadInputError
from freecell_engine.core.rules import RunLimit
from freecell_engine.history.game import Game
from freecell_engine.history.storage import MAX_BYTES, dump_games, load_games
from freecell_lens._storage.files import move, write_atomically
from freecell_lens._storage.games import new_game_path

TRASH_DAYS = 30
_SUFFIX = ".json"


@dataclass(frozen=True)
class About:
    """What a file says besides its games. `frames` are JPEG pictures, by a step's time."""

    title: str = ""
    origin: str = "watched"
    run_limit: RunLimit = RunLimit.DOUBLING
    unit: str = "seconds"
    notices: tuple[str, ...] = ()
    frames: dict[float, bytes] = field(default_factory=dict)


class GameFile(NamedTuple):
    """A file's name without its suffix, a `stamp` that changes with it, and its game's date."""

    name: str
    stamp: str
    date: str


class GameFiles:
    """The folder of games. A name must come from `listed` or `add`. For any thread."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._trash = folder, folder.with_name("trash")

    def listed(self) -> Iterator[GameFile]:
        """Each plain file of games. Links are left out, as they could lead anywhere."""
        with suppress(OSError), os.scandir(self._folder) as entries:
            for entry in entries:
                name = entry.name.removesuffix(_SUFFIX)
                if name != entry.name and name.isprintable() and not name.startswith("."):
                    with suppress(OSError):
                        if entry.is_file(follow_symlinks=False):
                            stat = entry.stat()
                            stamp = f"{stat.st_mtime_ns} {stat.st_size}"
                            yield GameFile(name, stamp, _date(name, stat.st_mtime))

    def contents(self, name: str) -> bytes:
        """Raises BadInputError."""
        try:
            with self._path(name).open("rb") as file:
                return file.read(MAX_BYTES + 1)
        except OSError as error:
            raise BadInputError(f"the game's file cannot be opened: {error.strerror}") from error

    def load(self, name: str) -> tuple[list[Game], About]:
        """Raises BadInputError."""
        data = self.contents(name)
        if not (games := load_games(data)):
            raise BadInputError("this saved file holds no game")
        return games, about_of(json.loads(data))

    def add(self, game: Game, about: About) -> str:
        """Write a game to a new file, and return its name. Raises BadInputError."""
        path = new_game_path(self._folder, kind=about.origin)
        write_atomically(path, dump_games([game], msgspec.to_builtins(about, str_keys=True)))
        return path.stem

    def delete(self, name: str) -> None:
        """Move a game, and any report of it, to the trash."""
        self._move(name, self._folder, self._trash)

    def restore(self, name: str) -> None:
        """Bring a game back from the trash. Any name may be given."""
        if name not in (each.name for each in GameFiles(self._trash).listed()):
            raise BadInputError("this game is no longer in the trash")
        self._move(name, self._trash, self._folder)

    def empty_old_trash(self) -> None:
        """Remove for good what was deleted over TRASH_DAYS ago."""
        for path in self._trash.glob("*"):
            with suppress(OSError):
                if time.time() - path.lstat().st_mtime > TRASH_DAYS * 86400:
                    path.unlink()

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}{_SUFFIX}"

    def _move(self, name: str, source: Path, target: Path) -> None:
        if target == self._folder and self._path(name).exists():
            raise BadInputError("another game has taken this one's name")
        try:
            target.mkdir(exist_ok=True)
            for file in (f"{name}{_SUFFIX}", f"{name}.html"):
                if file.endswith(_SUFFIX) or (source / file).is_file():
                    os.utime(move(source / file, target / file))
        except OSError as error:
            raise BadInputError(f"the game's file cannot be moved: {error.strerror}") from error


def about_of(document: object) -> About:
    """What a file's JSON says about its games. None of it is needed, so a fault is passed over."""
    try:
        record = document.get("about", {}) if isinstance(document, dict) else {}
        return msgspec.convert(record, About, str_keys=True)
    except (msgspec.ValidationError, UnicodeError):
        return About()


def _date(name: str, modified_s: float) -> str:
    """The date in a file's name, or else that of its last change, as ISO 8601."""
    day, clock = name[:10], name[11:19]
    try:
        date = datetime.fromisoformat(f"{day} {clock.replace('.', ':')}")
    except ValueError:
        date = datetime.fromtimestamp(max(modified_s, 0))
    return date.isoformat(timespec="seconds")
