"""What every route needs: a checked message, a worker thread, and a refusal in words."""

import asyncio
import logging
import re
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import CancelledError
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from freecell_engine.core.board import Move
from freecell_engine.core.cards import CARD_INDEX
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.places import FOUNDATION, Place
from freecell_lens._app import config
from freecell_lens._usecases.job import Job
from freecell_lens._words.app import for_the_page, too_large
from freecell_lens._words.remedies import unforeseen

Asked = TypeVar("Asked")
Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)]
_PLACE = re.compile(r"(column|cell) ([1-9]|10)")
_log = logging.getLogger(__name__)


class TooLargeError(BadInputError):
    """The error for a request past its limit."""


class Nothing(msgspec.Struct):
    """A message that says no more than its route does."""


class GivenMove(msgspec.Struct, rename={"source": "from", "target": "to"}):
    """A move as the page writes it."""

    source: str
    target: str
    cards: list[str] = []

    def parsed(self) -> Move:
        if not all(card in CARD_INDEX for card in self.cards):
            raise BadInputError("a move must name cards")
        return Move(tuple(self.cards), parse_place(self.source), parse_place(self.target))


def parse_place(name: str) -> Place:
    """The place that prints as this name. Raises BadInputError."""
    if name == str(FOUNDATION):
        return FOUNDATION
    if not (found := _PLACE.fullmatch(name)):
        raise BadInputError("there is no such place")
    return Place("cell" if found[1] == "cell" else "column", int(found[2]) - 1)


def route(path: str, answer: Callable[[Request], Awaitable[Any]], method: str = "POST") -> Route:
    """A route whose answer is a Response or is sent as JSON.

    What the player's input is refused for is an answer like any other, `{"refusal"}`.
    """

    async def endpoint(request: Request) -> Response:
        try:
            found = await answer(request)
            return found if isinstance(found, Response) else _json(found)
        except BadInputError as error:
            return _refusal(str(error), 413 if isinstance(error, TooLargeError) else 200)
        except (ClientDisconnect, CancelledError):
            return _refusal("cancelled", 409)
        except Exception as error:
            _log.error(unforeseen(error))
            return _refusal(unforeseen(error), 500)

    return Route(path, endpoint, methods=[method])


def action(path: str, kind: type[Asked], act: Callable[[Asked, Job], Any]) -> Route:
    """A route that takes a message, and acts on a worker thread until the page gives up."""

    async def answer(request: Request) -> Any:
        asked, cancel = await message(request, kind), threading.Event()
        leaving = asyncio.ensure_future(request.receive())
        leaving.add_done_callback(lambda _: cancel.set())
        try:
            return await run_in_threadpool(act, asked, Job(cancel)) or {}
        finally:
            leaving.cancel()

    return route(path, answer)


async def message(request: Request, kind: type[Asked]) -> Asked:
    """A request's JSON, which must be of this kind."""
    check_size(request, config.REQUESTS.message_bytes)
    try:
        return msgspec.json.decode(await request.body(), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadInputError(f"the request cannot be used: {error}") from None


def check_size(request: Request, most_bytes: int, so_far: int = 0) -> None:
    """Refuse a body by its stated length, before any of it is read. The server holds it to that."""
    length = request.headers.get("content-length", "")
    if "transfer-encoding" in request.headers or not (length.isascii() and length.isdecimal()):
        raise BadInputError("the request does not state its length")
    if so_far + int(length) > most_bytes:
        raise TooLargeError(too_large(most_bytes))


async def store(request: Request, path: Path) -> None:
    """Write a request's body to a new file. After any failure there is no file."""
    try:
        with path.open("xb") as file:
            async for chunk in request.stream():
                file.write(chunk)
    except (OSError, ClientDisconnect) as error:
        path.unlink(missing_ok=True)
        if isinstance(error, OSError):
            raise BadInputError(f"the file cannot be stored: {error.strerror}") from error
        raise


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def _refusal(cause: str, status: int) -> Response:
    return _json({"refusal": for_the_page(cause).encode(errors="replace").decode()}, status)
