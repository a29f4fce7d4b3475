"""The running app: its server, the link for a phone, and the services behind both."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Self

import filelock
from starlette.types import ASGIApp

from freecell_engine.core.errors import BadInputError
from freecell_lens._app import config
from freecell_lens._app.pages import site
from freecell_lens._app.phone import PhoneLink
from freecell_lens._app.server import WebServer
from freecell_lens._storage import running_app
from freecell_lens._storage.running_app import LOOPBACK, Address
from freecell_lens._words.app import NOT_ANSWERING, not_started

if TYPE_CHECKING:
    from freecell_lens._app.services import Services

_log = logging.getLogger(__name__)


class AlreadyRunningError(Exception):
    """The error for a second app on one player's folder. It has the first one's `address`."""

    def __init__(self, address: Address) -> None:
        self.address = address


class App:
    """The app, from `with` on. `on_quit` gets the player's wish to quit, from any thread.

    Its page is served at once, while the services load on another thread.
    """

    def __init__(self, on_quit: Callable[[], None] = lambda: None) -> None:
        self._on_quit = on_quit
        self._lock = filelock.FileLock(running_app.lock_path(), thread_local=False)
        self._services: Services | None = None
        self._apis: Future[Mapping[str, ASGIApp]] = Future()
        self._is_wanted = threading.Event()
        self.phone = PhoneLink(partial(site, "phone", partial(self._routes, "phone")))

    def __enter__(self) -> Self:
        """Raises AlreadyRunningError or BadInputError."""
        self._take_lock()
        self._server = WebServer(LOOPBACK, partial(site, "player", partial(self._routes, "player")))
        self.address = self._server.address
        # With a folder that takes no files, pictures are refused but boards can still be studied.
        with suppress(BadInputError):
            running_app.note_address(self.address)
        threading.Thread(target=self._load, name="loading", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        running_app.forget_address()
        if self._services:
            self._services.stop()
        self.phone.close()
        self._server.stop()
        self._lock.release()

    def _take_lock(self) -> None:
        end_s = time.perf_counter() + config.WAITS.other_start_s
        while time.perf_counter() < end_s:
            try:
                running_app.lock_path().parent.mkdir(parents=True, exist_ok=True)
                self._lock.acquire(timeout=0.1)
            except filelock.Timeout:
                if (address := running_app.noted_address()) and running_app.answers(address):
                    raise AlreadyRunningError(address) from None
                continue
            except OSError:
                pass
            return
        raise BadInputError(NOT_ANSWERING)

    def _load(self) -> None:
        self._is_wanted.wait(config.WAITS.first_page_s)
        try:
            from freecell_lens._app.services import Services

            self._services = Services(self.phone, self._on_quit)
        except Exception as error:
            from freecell_lens._app.process_routes import after_failure

            _log.error(cause := not_started(error))
            roles = "player", "phone"
            self._apis.set_result(
                {each: after_failure(cause, each, self._on_quit) for each in roles}
            )
        else:
            self._apis.set_result(self._services.apis)
            self._services.start()

    async def _routes(self, role: str) -> ASGIApp:
        self._is_wanted.set()
        return (await asyncio.shield(asyncio.wrap_future(self._apis)))[role]
