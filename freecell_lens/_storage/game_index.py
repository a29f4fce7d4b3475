"""An SQLite index of the saved games. It holds nothing that their files cannot give again."""

import sqlite3
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import IntEnum
from pathlib import Path
from typing import Any, NamedTuple

from freecell_lens._storage.game_files import GameFile

VERSION = 1
"""An index of another version is made anew."""

_SCHEMA = f"""
CREATE TABLE games (
    name TEXT PRIMARY KEY, stamp TEXT, date TEXT, stage INTEGER DEFAULT 0, title TEXT DEFAULT '',
    origin TEXT DEFAULT '', deal INTEGER, game TEXT DEFAULT '', result TEXT DEFAULT '',
    accuracy REAL, moves INTEGER, hints INTEGER, digest TEXT DEFAULT '', fault TEXT DEFAULT ''
);
CREATE INDEX games_by_date ON games (date DESC, name DESC);
CREATE INDEX games_by_stage ON games (stage, date DESC);
CREATE TABLE mistakes (
    name TEXT REFERENCES games ON DELETE CASCADE, puzzle TEXT, kind TEXT, loses INTEGER,
    board TEXT, played TEXT, shortest INTEGER, run_limit TEXT, take_back INTEGER
);
CREATE INDEX mistakes_by_game ON mistakes (name);
CREATE INDEX mistakes_by_puzzle ON mistakes (puzzle);
PRAGMA user_version = {VERSION};
"""
_SEARCHED = "lower(date || ' ' || title || ' ' || origin || ' ' || game || ' ' || result)"
_OWN_GAMES = "origin != 'example' AND fault = ''"


class Stage(IntEnum):
    """How much the index knows of a file."""

    LISTED = 0
    SKIMMED = 1
    GRADED = 2


class GameRow(NamedTuple):
    """One file. `result` is empty until it is known, and `fault` says why it cannot be opened."""

    name: str
    stamp: str
    date: str
    stage: int
    title: str
    origin: str
    deal: int | None
    game: str
    result: str
    accuracy: float | None
    moves: int | None
    hints: int | None
    digest: str
    fault: str


class Mistake(NamedTuple):
    """A mistake in the game `name`. `puzzle` names its board, whose win takes `shortest` moves."""

    name: str
    puzzle: str
    kind: str
    loses: bool
    board: str
    played: str
    shortest: int
    run_limit: str
    take_back: bool


class PlayedDay(NamedTuple):
    """The player's games of one day."""

    day: str
    games: int
    won: int
    accuracy: float | None


class GameIndex:
    """The index in a file, or in memory if none can be written. For any thread."""

    def __init__(self, path: Path) -> None:
        self._lock = threading.RLock()
        try:
            self._db = _connect(path)
        except (sqlite3.Error, OSError):
            try:
                for suffix in ("", "-wal", "-shm"):
                    Path(f"{path}{suffix}").unlink(missing_ok=True)
                self._db = _connect(path)
            except (sqlite3.Error, OSError):
                self._db = _connect(None)

    def agree_with(self, files: Iterable[GameFile]) -> None:
        """Forget the files that have gone or changed, and list those that are new."""
        with self._lock, self._db:
            known = dict(self._rows("SELECT name, stamp FROM games"))
            new = [file for file in files if known.pop(file.name, None) != file.stamp]
            gone = [(name,) for name in (*known, *(file.name for file in new))]
            self._db.executemany("DELETE FROM games WHERE name = ?", gone)
            self._db.executemany("INSERT INTO games (name, stamp, date) VALUES (?, ?, ?)", new)

    def update(self, row: GameRow, mistakes: Sequence[Mistake] = ()) -> None:
        """Store what was learnt of a file, unless it has changed or more is known by now."""
        columns = ", ".join(f"{column} = :{column}" for column in row._fields)
        same = "name = :name AND stamp = :stamp AND stage < :stage"
        with self._lock, self._db:
            if self._db.execute(f"UPDATE games SET {columns} WHERE {same}", row._asdict()).rowcount:
                marks = ", ".join("?" * len(Mistake._fields))
                self._db.executemany(f"INSERT INTO mistakes VALUES ({marks})", mistakes)

    def row(self, name: str) -> GameRow | None:
        return next(iter(self._games("WHERE name = ?", name)), None)

    def with_digest(self, digest: str) -> GameRow | None:
        return next(iter(self._games("WHERE digest = ?", digest)), None)

    def at_stage(self, stage: Stage, most: int) -> list[GameRow]:
        """The newest files of which just so much is known."""
        return self._games("WHERE stage = ? ORDER BY date DESC LIMIT ?", stage, most)

    def count_below(self, stage: Stage) -> int:
        return int(self._rows("SELECT count(*) FROM games WHERE stage < ?", stage)[0][0])

    def search(self, words: Sequence[str], first: int, most: int) -> tuple[list[GameRow], int]:
        """Some of the files that have every word or that deal, newest first, and their number."""
        tests = [f"(instr({_SEARCHED}, lower(?)) OR CAST(deal AS TEXT) = ?)"] * len(words)
        where = f"WHERE {' AND '.join(tests or ['1'])}"
        values = [word for word in words for _ in range(2)]
        page = f"{where} ORDER BY date DESC, name DESC LIMIT ? OFFSET ?"
        ((total,),) = self._rows(f"SELECT count(*) FROM games {where}", *values)
        return self._games(page, *values, most, first), total

    def days(self, most: int) -> list[PlayedDay]:
        """The last days on which the player played, in order."""
        rows = self._rows(
            "SELECT substr(date, 1, 10) AS day, count(*), sum(result = 'won'), avg(accuracy) "
            f"FROM games WHERE {_OWN_GAMES} GROUP BY day ORDER BY day DESC LIMIT ?",
            most,
        )
        return [PlayedDay(*row) for row in reversed(rows)]

    def mistake_counts(self) -> list[tuple[str, int, int]]:
        """Each kind of mistake, commonest first: how often it was made, and lost a game."""
        return self._rows(
            "SELECT kind, count(*) AS made, sum(loses) FROM mistakes JOIN games USING (name) "
            f"WHERE {_OWN_GAMES} GROUP BY kind ORDER BY made DESC"
        )

    def puzzles(self) -> list[str]:
        """The puzzles of all the mistakes: the newest game's first, and its blunders first."""
        rows = self._rows(
            "SELECT puzzle FROM mistakes JOIN games USING (name) "
            "ORDER BY date DESC, loses DESC, mistakes.rowid"
        )
        return list(dict.fromkeys(puzzle for (puzzle,) in rows))

    def mistake(self, puzzle: str) -> Mistake | None:
        rows = self._rows("SELECT * FROM mistakes WHERE puzzle = ? ORDER BY loses DESC", puzzle)
        return Mistake(*rows[0]) if rows else None

    def _games(self, clauses: str, *values: object) -> list[GameRow]:
        return [GameRow(*row) for row in self._rows(f"SELECT * FROM games {clauses}", *values)]

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self._db.execute(query, values).fetchall()


def _connect(path: Path | None) -> sqlite3.Connection:
    """A connection to a sound index of this version, which is made if the file is new."""
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
    db = sqlite3.connect(path or ":memory:", check_same_thread=False)
    try:
        db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON"
        )
        if db.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("the index is damaged")
        # On the tables of another version, this fails.
        if db.execute("PRAGMA user_version").fetchone() != (VERSION,):
            db.executescript(_SCHEMA)
    except sqlite3.Error:
        with suppress(sqlite3.Error):
            db.close()
        raise
    return db
