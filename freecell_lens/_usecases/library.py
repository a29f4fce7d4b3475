"""The player's games: finding, grading, adding and deleting them."""

import hashlib
import json
import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from freecell_engine.core.errors import BadInputError
from freecell_engine.core.rules import Rules
from freecell_engine.core.variant import Variant
from freecell_engine.history.storage import dump_games, game_to_json
from freecell_engine.review.grades import GradedGame
from freecell_engine.review.mistakes import mistake_kind
from freecell_engine.text.notation import format_board
from freecell_lens._storage.game_files import About, GameFiles, about_of
from freecell_lens._storage.game_index import GameIndex, GameRow, Mistake, PlayedDay, Stage
from freecell_lens._usecases import config
from freecell_lens._usecases.job import Job
from freecell_lens._usecases.reconstruct import Reconstruction
from freecell_lens._usecases.review import Review, review_games
from freecell_lens._words.games import TIME_UNITS
from freecell_lens._words.moves import move_label
from freecell_lens._words.rules import variant_name
from freecell_vision.sources.pictures import small_jpeg

_WON = "Foundations: H-K C-K D-K S-K"


class _SkimmedStep(msgspec.Struct):
    kind: str
    board: str
    hinted: bool | None = None


class _SkimmedGame(msgspec.Struct):
    start: str
    steps: list[_SkimmedStep]
    deal: int | None = None
    game: Variant | None = None


class Listing(NamedTuple):
    """A page of the `total` games that were found. Of all games, `ungraded` await their grades."""

    rows: Sequence[GameRow]
    total: int
    ungraded: int


class Trends(NamedTuple):
    """The days of play, and each kind of mistake with how often it was made and lost a game."""

    days: Sequence[PlayedDay]
    mistakes: Sequence[tuple[str, int, int]]


class OpenedGame(NamedTuple):
    """A file of the library, graded."""

    row: GameRow
    about: About
    review: Review


class Library:
    """The games in a player's folder. For any thread. Methods raise BadInputError."""

    def __init__(self, home: Path) -> None:
        self._files, self.index = GameFiles(home / "games"), GameIndex(home / "library.sqlite")
        self._adding = threading.Lock()
        self._opened: dict[tuple[str, str], OpenedGame] = {}
        self._files.empty_old_trash()

    def refresh(self) -> None:
        """Take note of the files that have come, gone or changed."""
        self.index.agree_with(self._files.listed())

    def search(self, text: str, first: int) -> Listing:
        """A page of the games that fit every word of a text, newest first."""
        self.refresh()
        words = [word.lstrip("#") for word in text.split()[:10] if word.lower() != "deal"]
        rows, total = self.index.search(words, first, config.LIBRARY.page_rows)
        return Listing(list(map(self._skimmed, rows)), total, self.index.count_below(Stage.GRADED))

    def trends(self) -> Trends:
        return Trends(self.index.days(config.LIBRARY.trend_days), self.index.mistake_counts())

    def catch_up(self, job: Job) -> bool:
        """Skim some new files for the index, or grade one. False if none is left."""
        if rows := self.index.at_stage(Stage.LISTED, config.LIBRARY.page_rows):
            for row in rows:
                job.check()
                self._skimmed(row)
        elif rows := self.index.at_stage(Stage.SKIMMED, 1):
            try:
                self._graded(rows[0], job)
            except BadInputError as error:
                self.index.update(rows[0]._replace(stage=Stage.GRADED, fault=str(error)))
        return bool(rows)

    def open(self, name: str, job: Job) -> OpenedGame:
        """A file's games with their grades, which takes a few seconds the first time."""
        row = self._row(name)
        opened = self._opened.get((name, row.stamp)) or self._graded(self._skimmed(row), job)
        return self._remembered(opened)

    def exported(self, name: str) -> str:
        """A file's games alone, with none of the pictures of the player's screen."""
        return dump_games(self._files.load(self._row(name).name)[0])

    def add(self, review: Review, title: str, origin: str) -> list[str]:
        """Save each game of a review that is not here yet, and return the names of them all."""
        found, names = review.found, []
        for graded in review.games:
            times = [step.step.t for step in graded.steps if step.is_key_moment]
            frames = found.frames_at(sorted(set(times[: config.LIBRARY.most_frames])))
            about = About(
                title.encode(errors="replace").decode(),
                origin,
                graded.rules.run_limit,
                unit=found.unit,
                notices=tuple(found.recording_notices),
                frames={round(t, 3): small_jpeg(bgr, config.LIBRARY.frame_px) for t, bgr in frames},
            )
            with self._adding:
                self.refresh()
                known = self.index.with_digest(_digest(game_to_json(graded.game)))
                names.append(known.name if known else self._files.add(graded.game, about))
                if not known:
                    alone = Review(replace(found, games=[graded.game], recording=None), (graded,))
                    self._remembered(
                        self._indexed(self._skimmed(self._row(names[-1])), about, alone)
                    )
        return names

    def delete(self, name: str) -> None:
        self._files.delete(self._row(name).name)
        self.refresh()

    def restore(self, name: str) -> None:
        self._files.restore(name)
        self.refresh()

    def _row(self, name: str) -> GameRow:
        self.refresh()
        if not (row := self.index.row(name)):
            raise BadInputError("there is no such game in the library")
        return row

    def _remembered(self, opened: OpenedGame) -> OpenedGame:
        latest = list(self._opened.items())[-config.LIBRARY.most_opened :]
        self._opened = dict(latest) | {opened.row[:2]: opened}
        return opened

    def _skimmed(self, row: GameRow) -> GameRow:
        """The row with all that shows without playing the moves, which is far quicker."""
        if row.stage >= Stage.SKIMMED:
            return row
        row = row._replace(stage=Stage.SKIMMED)
        try:
            document = json.loads(self._files.contents(row.name))
            game, about = msgspec.convert(document["games"][0], _SkimmedGame), about_of(document)
            hinted = [step.hinted for step in game.steps if step.hinted is not None]
            row = row._replace(
                title=about.title,
                origin=about.origin,
                deal=game.deal if 0 < (game.deal or 0) < 2**63 else None,
                game=variant_name(game.game or Variant()),
                result="won" if game.steps and game.steps[-1].board.startswith(_WON) else "",
                moves=sum(step.kind == "move" for step in game.steps),
                hints=sum(hinted) if hinted else None,
                digest=_digest(document["games"][0]),
            )
        except (ValueError, LookupError, TypeError, RecursionError, msgspec.ValidationError):
            pass  # Grading loads the file, and names its fault.
        self.index.update(row)
        return row

    def _graded(self, row: GameRow, job: Job) -> OpenedGame:
        games, about = self._files.load(row.name)
        unit = next((unit for unit in TIME_UNITS if unit == about.unit), TIME_UNITS[0])
        found = Reconstruction(games, None, about.notices, unit)
        return self._indexed(row, about, review_games(found, Rules(about.run_limit), job))

    def _indexed(self, row: GameRow, about: About, review: Review) -> OpenedGame:
        first = review.games[0]
        row = row._replace(stage=Stage.GRADED, result=first.result, accuracy=first.accuracy)
        self.index.update(row, [it for game in review.games for it in _mistakes(row, game)])
        return OpenedGame(row, about, review)


def _digest(game: dict[str, Any]) -> str:
    """A name for a saved game's boards, by which one that is given twice is known."""
    boards = [game["start"], *(step["board"] for step in game["steps"])]
    return hashlib.sha256(json.dumps(boards).encode()).hexdigest()[:32]


def _mistakes(row: GameRow, graded: GradedGame) -> Iterator[Mistake]:
    game, rules = graded.game, graded.rules
    # With a card misread, the puzzle would be of a game that was never played.
    for step in () if game.doubt else graded.steps:
        if step.rating.is_mistake and (move := step.step.move):
            board, text = step.before.board, format_board(step.before.board)
            yield Mistake(
                row.name,
                hashlib.sha256(text.encode()).hexdigest()[:16],
                mistake_kind(board, move),
                step.loses,
                text,
                move_label(board, move),
                len(step.before.solution.moves),
                rules.run_limit,
                rules.take_back,
            )
