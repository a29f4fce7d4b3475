"""Lets in only requests that have the secret and come from our own page."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from freecell_lens._storage.running_app import KEY_HEADER, Address
from freecell_lens._words.app import NOT_LET_IN

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """Wraps the whole of a server. The secret comes once in the address, and then in a cookie.

    A page on another port of this host would send the cookie too, so the origin is checked.
    """

    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app, self._secret = app, address.secret
        self._host = f"{address.host}:{address.port}"
        self._cookie = f"freecell-lens-{address.port}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] == "http":
            await (self._stopped(Request(scope)) or self._app)(scope, receive, send_with_policy)

    def _stopped(self, request: Request) -> Response | None:
        """The answer to a request that goes no further."""
        headers, origin = request.headers, f"http://{self._host}"
        refusal = PlainTextResponse(NOT_LET_IN, 403)
        if headers.getlist("host") != [self._host] or headers.get("origin", origin) != origin:
            return refusal
        is_get = request.method in ("GET", "HEAD")
        if is_get and request.scope["path"] == "/" and self._fits(request.query_params.get("key")):
            entry = RedirectResponse("/", 303)
            # A strict cookie would be withheld after a link that another app has opened.
            entry.set_cookie(self._cookie, self._secret, httponly=True, samesite="lax")
            return entry
        if self._fits(headers.get(KEY_HEADER)):
            return None
        is_ours = headers.get("sec-fetch-site", "none") in ("same-origin", "none")
        may_ask = (is_ours or request.scope["path"] == "/") if is_get else "origin" in headers
        return None if may_ask and self._fits(request.cookies.get(self._cookie)) else refusal

    def _fits(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(errors="replace"), self._secret.encode())
