"""One HTTP server, on a thread of its own."""

import secrets
import socket
import threading
from collections.abc import Callable

import uvicorn
from starlette.types import ASGIApp

from freecell_engine.core.errors import BadInputError
from freecell_lens._app.guard import Guard
from freecell_lens._storage.running_app import Address


class WebServer:
    """Serves on a free port of one address, with a new secret, from now until `stop`."""

    def __init__(self, host: str, make_app: Callable[[], ASGIApp]) -> None:
        try:
            listener = socket.create_server((host, 0))
        except OSError as error:
            raise BadInputError(f"cannot listen on {host}: {error.strerror}") from error
        # Without this, a small answer can wait 40 ms for the browser to acknowledge its headers.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.address = Address(host, listener.getsockname()[1], secrets.token_urlsafe(24))
        settings = uvicorn.Config(
            Guard(make_app(), self.address),
            loop="asyncio",
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="critical",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        self._server = uvicorn.Server(settings)
        self._thread = threading.Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._server.should_exit = True
        self._thread.join()
