"""The routes of the analysis board, for typed boards and for pictures."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import lru_cache
from typing import Annotated, Any

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from freecell_engine.core.board import Board
from freecell_engine.core.deals import deal_number
from freecell_engine.core.options import GameOptions
from freecell_engine.core.variant import GameChoice
from freecell_lens._app.requests import Count, GivenMove, action, route
from freecell_lens._present.app import board as present
from freecell_lens._present.lay_out import to_json as lay_out_json
from freecell_lens._storage.uploads import Uploads
from freecell_lens._usecases.board_text import typed_game, typed_notices
from freecell_lens._usecases.explore import Explorer, play_moves, rearranged
from freecell_lens._usecases.job import Job
from freecell_lens._usecases.lay_out import lay_out
from freecell_lens._usecases.options import game_choice, game_options
from freecell_lens._usecases.pictures import PictureSource, only_picture, preview
from freecell_lens._usecases.read import ReadOptions, read_picture
from freecell_lens._usecases.teach import teach_deck
from freecell_lens._words.app import for_the_page, taught


class GivenRules(msgspec.Struct):
    """The game and the app's rules, in the words of the flags."""

    game: str | None = None
    cells: int | None = None
    columns: int | None = None
    build: str | None = None
    spaces: str | None = None
    run_limit: str = "doubling"
    autoplay: str = "none"
    take_back: bool = False
    goal: str | None = None

    def options(self) -> GameOptions:
        choice = game_choice(self.game, self.cells, self.columns, self.build, self.spaces)
        return game_options(choice, self.run_limit, self.autoplay, self.take_back, self.goal)


class OnBoard(msgspec.Struct):
    """A message about the board in a text. Each route takes the other fields that it needs."""

    text: str
    rules: GivenRules = msgspec.field(default_factory=GivenRules)
    moves: Annotated[list[GivenMove], msgspec.Meta(max_length=500)] = []
    depth: Count = 0
    sure: bool = True

    def board(self) -> Board:
        """The board in text that we wrote, which names its own game."""
        return typed_game(self.text, GameOptions()).game.board


class OnPicture(msgspec.Struct):
    """A message about an uploaded picture. `text` is its true board, to teach its deck."""

    picture: str
    rules: GivenRules = msgspec.field(default_factory=GivenRules)
    fixes: Annotated[list[str], msgspec.Meta(max_length=200)] = []
    deal: int | None = None
    text: str = ""
    others: Annotated[list[str], msgspec.Meta(max_length=4)] = []


class OnDeal(msgspec.Struct):
    """A message about a deal to lay out, with the key of any photo of it."""

    deal: int
    picture: str | None = None


class BoardRoutes:
    """Answers about boards. While one is sought, `first` keeps other work out of its way."""

    def __init__(self, uploads: Uploads, first: Callable[[], AbstractContextManager[None]]) -> None:
        self._uploads, self._first, self._explorer = uploads, first, Explorer()
        self._pixels = lru_cache(1)(lambda key: only_picture(uploads.folder(key)).load())

    def for_anyone(self) -> list[Route]:
        return [
            action("/board", OnBoard, self._start),
            action("/moves", OnBoard, self._play),
            action("/rearrange", OnBoard, self._rearrange),
            action("/study", OnBoard, self._study),
            action("/reading", OnPicture, self._read),
            action("/lay-out", OnDeal, self._lay_out),
            route("/pictures/{key}", self._preview, "GET"),
        ]

    def for_the_player(self) -> list[Route]:
        return [*self.for_anyone(), action("/teach", OnPicture, self._teach)]

    def _start(self, asked: OnBoard, job: Job) -> Any:
        typed = typed_game(asked.text, asked.rules.options())
        number = typed.game.deal or deal_number(typed.game.start)
        return present.first_position(typed.game.board, number, typed_notices(typed))

    def _play(self, asked: OnBoard, job: Job) -> Any:
        with self._first():
            moves = [move.parsed() for move in asked.moves]
            steps = play_moves(asked.board(), moves, asked.rules.options().rules)
            return {"steps": list(map(present.played, steps))}

    def _rearrange(self, asked: OnBoard, job: Job) -> Any:
        board = asked.board()
        for move in asked.moves:
            board = rearranged(board, move.parsed())
        return present.position(board)

    def _study(self, asked: OnBoard, job: Job) -> Any:
        options, cancel = asked.rules.options(), job.cancel or threading.Event()
        with self._first():
            found = self._explorer.study(asked.board(), options.rules, asked.depth, cancel)
            return present.study(found, options, asked.sure)

    def _source(self, key: str) -> PictureSource:
        return PictureSource("", lambda: self._pixels(key))

    def _read(self, asked: OnPicture, job: Job) -> Any:
        others = [only_picture(self._uploads.folder(key)) for key in asked.others]
        choice = asked.rules.options().choice
        options = ReadOptions(asked.fixes, asked.deal, choice, other_photos=others)
        with self._first():
            return present.reading(read_picture(self._source(asked.picture), options, job))

    def _lay_out(self, asked: OnDeal, job: Job) -> Any:
        photo = self._source(asked.picture) if asked.picture else None
        with self._first():
            record = lay_out_json(lay_out(asked.deal, False, GameChoice(), photo))
        return record | {"sentences": list(map(for_the_page, record["sentences"]))}

    async def _preview(self, request: Request) -> Response:
        jpeg = await run_in_threadpool(preview, self._source(request.path_params["key"]))
        return Response(jpeg, media_type="image/jpeg")

    def _teach(self, asked: OnPicture, job: Job) -> Any:
        # A line break keeps the text from being taken for a file's name.
        saved = teach_deck(self._source(asked.picture), f"{asked.text}\n", force=True, job=job)
        return {"message": taught(saved.cards)}
