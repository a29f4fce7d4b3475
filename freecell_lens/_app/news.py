"""Lets a request wait until something has changed."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress

from starlette.requests import Request


class News:
    """A `version` that rises with each change. Any thread may call `changed`."""

    def __init__(self) -> None:
        self.version, self._lock = 1, threading.Lock()
        self._waiting: set[Callable[[], object]] = set()

    def changed(self) -> None:
        with self._lock:
            self.version += 1
            waiting, self._waiting = self._waiting, set()
        for wake in waiting:
            with suppress(RuntimeError):  # The server has stopped.
                wake()

    async def wait(self, since: int, request: Request, timeout_s: float) -> bool:
        """Wait for a version other than `since`. False if the request's sender has gone.

        The request's body must have been read.
        """
        loop, is_new = asyncio.get_running_loop(), asyncio.Event()

        def wake() -> None:
            loop.call_soon_threadsafe(is_new.set)

        with self._lock:
            if self.version != since:
                return True
            self._waiting.add(wake)
        leaving = asyncio.ensure_future(request.receive())
        waits = {leaving, asyncio.ensure_future(is_new.wait())}
        try:
            await asyncio.wait(waits, timeout=timeout_s, return_when=asyncio.FIRST_COMPLETED)
            return not leaving.done()
        finally:
            with self._lock:
                self._waiting.discard(wake)
            for each in waits:
                each.cancel()
