"""The routes that the app has even when its libraries do not load."""

from collections.abc import Callable
from typing import NoReturn

from starlette.requests import Request
from starlette.routing import Route, Router

from freecell_engine.core.errors import BadInputError
from freecell_lens._app.doctor_routes import doctor_routes
from freecell_lens._app.requests import Nothing, action, route
from freecell_lens._storage.files import home_folder
from freecell_lens._storage.uploads import Uploads


def process_routes(on_quit: Callable[[], None]) -> list[Route]:
    """The routes that find the app and end it."""
    return [
        action("/ping", Nothing, lambda *_: {}),
        action("/quit", Nothing, lambda *_: on_quit()),
    ]


def after_failure(cause: str, role: str, on_quit: Callable[[], None]) -> Router:
    """A role's routes in an app that could not start. All but a few answer with the cause."""

    async def refuse(request: Request) -> NoReturn:
        raise BadInputError(cause)

    working = []
    if role == "player":
        uploads = Uploads(home_folder() / "uploads" / role)
        working = [*process_routes(on_quit), *doctor_routes(uploads, lambda: cause)]
    return Router([*working, route("/{any:path}", refuse)])
