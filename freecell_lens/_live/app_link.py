"""Tells the player's app, if it is running, what live hints show, and takes its orders."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from freecell_engine.core.errors import BadInputError
from freecell_lens._live import config
from freecell_lens._storage.running_app import Address, call_app, noted_address

Message = dict[str, Any]


class AppLink:
    """Two threads that talk to the app over loopback, from now until `close`. For any thread.

    `describe` gives what to show, after each call of `changed`. `obey` gets each order.
    """

    def __init__(self, describe: Callable[[], Message], obey: Callable[[Message], None]) -> None:
        self._describe, self._obey = describe, obey
        self._address: Address | None = None
        self._changed, self._closed = threading.Event(), threading.Event()
        for loop in (self._send, self._listen):
            threading.Thread(target=loop, name="app link", daemon=True).start()

    def changed(self) -> None:
        if self._address:
            self._changed.set()

    def close(self) -> None:
        self._closed.set()
        self._changed.set()

    def _send(self) -> None:
        # Python runs one thread at a time, so the hint is drawn first.
        while self._changed.wait() and not self._closed.wait(config.ADVICE.drawing_s):
            self._changed.clear()
            if address := self._address:
                with suppress(BadInputError):
                    call_app(address, "/api/live/state", self._describe())

    def _listen(self) -> None:
        while not self._closed.is_set():
            self._address = noted_address()
            self.changed()
            with suppress(BadInputError):
                while self._address and not self._closed.is_set():
                    for order in call_app(self._address, "/api/live/orders", {}, None)["orders"]:
                        self._obey(order)
            self._closed.wait(config.LINK.look_s)
