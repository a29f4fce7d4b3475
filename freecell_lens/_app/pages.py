"""Serves the app's page and its files, which need none of the heavy libraries."""

from collections.abc import Awaitable, Callable
from functools import cache
from importlib.resources import files

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from freecell_lens._present.report.viewer_files import SHARED_SCRIPTS, STYLES, joined

_VIEWER_EXPORTS = "BoardView, button, drawCardsInText, html, setUpGame, svg, withCards"
"""`pages/viewer.d.ts` declares these."""
_KINDS = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}


def site(role: str, api: Callable[[], Awaitable[ASGIApp]]) -> ASGIApp:
    """The page for a role, "player" or "phone". `api` gives its routes once they have loaded."""

    async def page(request: Request) -> Response:
        text = _own_files()["index.html"].replace("{role}", role)
        return Response(text.replace("{shapes}", joined(["shapes.html"])), media_type="text/html")

    async def file(request: Request) -> Response:
        name = request.path_params["name"]
        kind, text = _KINDS.get(name.rpartition(".")[2]), _own_files().get(name)
        return Response(text, media_type=kind) if kind and text else Response(status_code=404)

    async def loaded_api(scope: Scope, receive: Receive, send: Send) -> None:
        await (await api())(scope, receive, send)

    return Starlette(routes=[Route("/", page), Mount("/api", loaded_api), Route("/{name}", file)])


@cache
def _own_files() -> dict[str, str]:
    folder = files(__package__) / "pages"
    return {each.name: each.read_text("utf-8") for each in folder.iterdir() if each.is_file()} | {
        "viewer.js": f"{joined(SHARED_SCRIPTS)}\nexport {{ {_VIEWER_EXPORTS} }};\n",
        "viewer.css": joined(STYLES),
    }
