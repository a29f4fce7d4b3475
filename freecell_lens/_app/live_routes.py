"""The routes that join live hints, which run in a process of their own, to the page."""

import subprocess
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Annotated, Any, Literal

import msgspec
from starlette.requests import Request
from starlette.routing import Route

from freecell_engine.coach.settings import Settings
from freecell_lens._app import config
from freecell_lens._app.news import News
from freecell_lens._app.requests import Nothing, action, message, route
from freecell_lens._processes import start_command
from freecell_lens._usecases.cameras import camera_names
from freecell_lens._words.app import LIVE_ENDED, for_the_page


class LiveOrder(msgspec.Struct, omit_defaults=True):
    """What the page asks of live hints. `DesktopHints` obeys it."""

    order: Literal["hint", "pause", "resume", "settings", "deal", "correct", "quit"]
    settings: Settings | None = None
    deal: int | None = None
    guess: str | None = None
    card: str | None = None


class LiveStart(msgspec.Struct):
    """A message that starts live hints, on the screen or through the camera of a number."""

    camera: Annotated[int, msgspec.Meta(ge=0, le=99)] | None = None


class LiveRoutes:
    """Live hints are on while their process waits here for orders, whoever started it."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change, self._lock = on_change, threading.Lock()
        self._orders: list[LiveOrder] = []
        self._ordered = News()
        self._process: subprocess.Popen[bytes] | None = None
        self._view: dict[str, Any] | None = None
        self._fault = ""

    @property
    def is_on(self) -> bool:
        return self._view is not None or self._process is not None

    def state(self) -> dict[str, Any]:
        return {"on": self.is_on, "view": self._view, "fault": self._fault}

    def routes(self) -> list[Route]:
        return [
            action("/live/start", LiveStart, lambda asked, _: self._start(asked.camera)),
            action("/live/cameras", Nothing, lambda *_: {"names": camera_names()}),
            action("/live/order", LiveOrder, lambda order, _: self._order(order)),
            route("/live/state", self._take_state),
            route("/live/orders", self._give_orders),
        ]

    def stop(self) -> None:
        """End the live hints that the app started, once they have saved their game."""
        if process := self._process:
            self._order(LiveOrder("quit"))
            with suppress(subprocess.TimeoutExpired):
                process.wait(2)
            process.terminate()

    def _start(self, camera: int | None) -> None:
        with self._lock:
            if not self.is_on:
                messages = tempfile.TemporaryFile()  # noqa: SIM115
                self._orders, self._fault = [], ""
                source = () if camera is None else ("--camera", str(camera))
                self._process = process = start_command("watch", *source, messages=messages)
                threading.Thread(
                    target=self._await_end, args=(process, messages), daemon=True
                ).start()
        self._on_change()

    def _await_end(self, process: "subprocess.Popen[bytes]", messages: IO[bytes]) -> None:
        with messages:
            if process.wait() > 0:
                messages.seek(max(messages.seek(0, 2) - 2000, 0))
                last = messages.read().decode(errors="replace").strip().rpartition("\n")[2]
                self._fault = for_the_page(last.removeprefix("screen: ") or LIVE_ENDED)
        self._process = self._view = None
        self._on_change()

    def _order(self, order: LiveOrder) -> None:
        if self.is_on:
            with self._lock:
                self._orders.append(order)
            self._ordered.changed()

    async def _take_state(self, request: Request) -> Any:
        self._view = await message(request, dict[str, Any])
        self._on_change()
        return {}

    async def _give_orders(self, request: Request) -> Any:
        await message(request, Nothing)
        since = self._ordered.version
        if not (self._orders or await self._ordered.wait(since, request, config.WAITS.news_s)):
            self._view = None
            self._on_change()
        with self._lock:
            orders, self._orders = self._orders, []
        return {"orders": orders}
