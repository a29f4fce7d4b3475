"""The routes of the library and of practice."""

from typing import Any, Literal

import msgspec
from starlette.routing import Route

from freecell_engine.core.errors import BadInputError
from freecell_lens._app.requests import Count, GivenMove, Nothing, action
from freecell_lens._app.reviews import CatchingUp
from freecell_lens._present.app import library as present
from freecell_lens._usecases.job import Job
from freecell_lens._usecases.library import Library
from freecell_lens._usecases.practice import Practice
from freecell_lens._words.library import NO_ANSWER


class OnSearch(msgspec.Struct):
    """A message that asks for the games that fit a text, from the `first` on."""

    text: str = ""
    first: Count = 0


class OnGame(msgspec.Struct):
    """A message about a file of the library, and one of its games."""

    name: str
    number: Count = 0
    form: Literal["json", "html", "txt"] = "json"


class OnPuzzle(msgspec.Struct):
    """A message about a puzzle; with no name, the next that is due."""

    name: str = ""
    move: GivenMove | None = None
    first_try: bool = False


class LibraryRoutes:
    """Answers about the player's games. Only the player's own browser gets these."""

    def __init__(self, library: Library, practice: Practice, catching_up: CatchingUp) -> None:
        self._library, self._practice, self._catching_up = library, practice, catching_up

    def routes(self) -> list[Route]:
        library = self._library
        return [
            action("/games", OnSearch, self._search),
            action("/trends", Nothing, lambda *_: present.trends(library.trends())),
            action("/game", OnGame, self._open),
            action("/game/export", OnGame, self._export),
            action("/game/delete", OnGame, lambda asked, _: library.delete(asked.name)),
            action("/game/restore", OnGame, lambda asked, _: library.restore(asked.name)),
            action("/puzzle", OnPuzzle, self._puzzle),
            action("/puzzle/try", OnPuzzle, self._try),
            action("/puzzle/answer", OnPuzzle, self._answer),
            action("/puzzle/skip", OnPuzzle, self._skip),
        ]

    def _search(self, asked: OnSearch, job: Job) -> Any:
        listing = self._library.search(asked.text, asked.first)
        self._catching_up.wake()
        return present.listing(listing)

    def _open(self, asked: OnGame, job: Job) -> Any:
        with self._catching_up.put_off():
            return present.game(self._library.open(asked.name, job), asked.number)

    def _export(self, asked: OnGame, job: Job) -> Any:
        if asked.form == "json":
            return {"text": self._library.exported(asked.name)}
        write = present.report if asked.form == "html" else present.notation
        with self._catching_up.put_off():
            return {"text": write(self._library.open(asked.name, job))}

    def _puzzle(self, asked: OnPuzzle, job: Job) -> Any:
        self._library.refresh()
        self._catching_up.wake()
        tally = self._practice.tally()
        name = asked.name if asked.name in tally.due else next(iter(tally.due), None)
        return present.puzzle(self._practice.puzzle(name) if name else None, tally)

    def _try(self, asked: OnPuzzle, job: Job) -> Any:
        if asked.move is None:
            raise BadInputError("the request names no move")
        with self._catching_up.put_off():
            puzzle = self._practice.puzzle(asked.name)
            answer = self._practice.judge(puzzle, asked.move.parsed(), asked.first_try)
            return present.judged(puzzle, answer)

    def _answer(self, asked: OnPuzzle, job: Job) -> Any:
        with self._catching_up.put_off():
            puzzle = self._practice.puzzle(asked.name)
            if not (line := self._practice.give_up(puzzle)):
                raise BadInputError(NO_ANSWER)
            return present.solution(puzzle, line)

    def _skip(self, asked: OnPuzzle, job: Job) -> None:
        self._practice.put_off(self._practice.puzzle(asked.name))
