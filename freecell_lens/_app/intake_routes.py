"""The routes by which files, folders, text and the bundled examples come in."""

import os
import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Literal

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.routing import Route

from freecell_engine.core.errors import BadInputError
from freecell_lens._app import config
from freecell_lens._app.board_routes import GivenRules, OnBoard
from freecell_lens._app.requests import Count, Nothing, action, check_size, route, store
from freecell_lens._app.reviews import Reviews
from freecell_lens._storage.uploads import Uploads
from freecell_lens._usecases.board_text import load_text, typed_game
from freecell_lens._usecases.intake import DEMO_FOLDER, FileKind, file_kind
from freecell_lens._usecases.job import Job
from freecell_lens._usecases.review import ReviewOptions, review_recording, review_text
from freecell_lens._words import app as words

_EXAMPLES = {"picture": "kpat.jpg", "recording": "kpat.mp4", "folder": "screenshots"}
_LONGEST_TITLE = 200


class OnFolder(msgspec.Struct):
    """A message about an uploaded folder."""

    folder: str
    title: str = ""


class OnExample(msgspec.Struct):
    """A message that names an example."""

    example: Literal["picture", "recording", "folder"]


class OnTask(msgspec.Struct):
    """A message about a review that was queued."""

    task: Count


def picture_route(path: str, uploads: Uploads, refusal: str) -> Route:
    """A route that takes a picture and nothing else."""

    async def upload(request: Request) -> Any:
        key, file = await _receive(request, uploads, config.REQUESTS.phone_bytes)
        if await run_in_threadpool(file_kind, file) is not FileKind.PICTURE:
            uploads.remove(key)
            raise BadInputError(refusal)
        return {"picture": key}

    return route(path, upload)


class IntakeRoutes:
    """Each answer is a `picture` or a `text` to analyse, or the `task` that reviews the source."""

    def __init__(self, uploads: Uploads, reviews: Reviews) -> None:
        self._uploads, self._reviews = uploads, reviews

    def routes(self) -> list[Route]:
        return [
            route("/upload", self._upload),
            action("/text", OnBoard, lambda asked, _: self._text(asked.text, asked.rules)),
            action("/folder", Nothing, self._begin_folder),
            route("/folder/file", self._add_to_folder),
            action("/folder/review", OnFolder, self._review_folder),
            action("/folder/drop", OnFolder, lambda asked, _: self._uploads.remove(asked.folder)),
            action("/example", OnExample, self._example),
            action("/cancel", OnTask, lambda asked, _: self._reviews.cancel(asked.task)),
        ]

    async def _upload(self, request: Request) -> Any:
        key, path = await _receive(request, self._uploads, config.REQUESTS.upload_bytes)
        title = request.query_params.get("name", "")
        return await run_in_threadpool(self._take, key, path, title)

    def _take(self, key: str, path: Path, title: str) -> Any:
        if (kind := file_kind(path)) is FileKind.PICTURE:
            return {"picture": key}
        if kind is FileKind.GAMES:
            return self._review(key, path, title)
        try:
            return self._text(load_text(str(path)), GivenRules(), title)
        finally:
            self._uploads.remove(key)

    def _text(self, text: str, rules: GivenRules, title: str = "") -> Any:
        options = rules.options()
        if not typed_game(text, options).game.steps:
            return {"text": text}
        review = partial(review_text, text, ReviewOptions(options))
        return {"task": self._reviews.start(_title(title or words.TYPED_GAME), "typed", review)}

    def _review(self, key: str, path: Path, title: str) -> Any:
        self._uploads.hold(key)
        review = partial(review_recording, path, ReviewOptions())
        done = partial(self._uploads.remove, key)
        return {"task": self._reviews.start(_title(title), "imported", review, done)}

    def _begin_folder(self, asked: Nothing, job: Job) -> Any:
        self._uploads.hold(key := self._uploads.begin())
        return {"folder": key}

    async def _add_to_folder(self, request: Request) -> Any:
        given, limits = request.query_params, config.REQUESTS
        key = given.get("folder", "")
        sizes = [entry.stat().st_size for entry in os.scandir(self._uploads.folder(key))]
        check_size(request, limits.upload_bytes, sum(sizes))
        if len(sizes) >= limits.folder_files:
            raise BadInputError(words.too_many_files(limits.folder_files))
        await store(request, path := self._uploads.new_file(key, given.get("name", "")))
        # A review may order the screenshots by their times.
        with suppress(ValueError, OverflowError, OSError):
            os.utime(path, (float(given.get("modified", "")),) * 2)
        return {}

    def _review_folder(self, asked: OnFolder, job: Job) -> Any:
        return self._review(asked.folder, self._uploads.folder(asked.folder), asked.title)

    def _example(self, asked: OnExample, job: Job) -> Any:
        source = DEMO_FOLDER / _EXAMPLES[asked.example]
        if asked.example == "picture":
            key = self._uploads.begin()
            shutil.copyfile(source, self._uploads.new_file(key, source.name))
            return {"picture": key}
        review = partial(review_recording, source, ReviewOptions())
        return {"task": self._reviews.start(words.example_title(asked.example), "example", review)}


async def _receive(request: Request, uploads: Uploads, most_bytes: int) -> tuple[str, Path]:
    check_size(request, most_bytes)
    key = uploads.begin()
    await store(request, path := uploads.new_file(key, request.query_params.get("name", "")))
    return key, path


def _title(name: str) -> str:
    return "".join(each if each.isprintable() else " " for each in name[:_LONGEST_TITLE])
