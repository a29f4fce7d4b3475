"""Everything behind the app's routes, and which routes the player and a phone each get."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
import segno
from starlette.requests import Request
from starlette.routing import Router
from starlette.types import ASGIApp

from freecell_engine.core.errors import BadInputError
from freecell_lens._app import config
from freecell_lens._app.board_routes import BoardRoutes
from freecell_lens._app.doctor_routes import doctor_routes
from freecell_lens._app.intake_routes import IntakeRoutes, picture_route
from freecell_lens._app.library_routes import LibraryRoutes
from freecell_lens._app.live_routes import LiveRoutes
from freecell_lens._app.news import News
from freecell_lens._app.phone import PhoneLink, local_addresses
from freecell_lens._app.process_routes import process_routes
from freecell_lens._app.requests import Count, Nothing, action, message, route
from freecell_lens._app.reviews import CatchingUp, Reviews
from freecell_lens._present.app.choices import choices
from freecell_lens._storage.files import home_folder
from freecell_lens._storage.uploads import Uploads
from freecell_lens._usecases.intake import DEMO_FOLDER
from freecell_lens._usecases.job import Job
from freecell_lens._usecases.library import Library
from freecell_lens._usecases.pictures import picture_source
from freecell_lens._usecases.practice import Practice
from freecell_lens._usecases.read import ReadOptions, read_picture
from freecell_lens._usecases.solve import warm_up
from freecell_lens._words import app as words


class OnNews(msgspec.Struct):
    """A message that waits for news after a version."""

    since: Count = 0


class OnPhone(msgspec.Struct):
    """A message that turns the phone's link on or off; with neither, it only asks."""

    on: bool | None = None
    host: str | None = None


class Services:
    """The app's state, from `start` to `stop`. `apis` has the routes of each role."""

    def __init__(self, phone: PhoneLink, on_quit: Callable[[], None]) -> None:
        home, limits = home_folder(), config.REQUESTS
        self._phone, self._news, self._library = phone, News(), Library(home)
        self._uploads = Uploads(home / "uploads" / "player"), Uploads(home / "uploads" / "phone")
        self._live = LiveRoutes(self._news.changed)
        self._reviews = Reviews(self._library, self._news.changed)
        self._catching_up = CatchingUp(
            self._library, lambda: self._live.is_on or self._reviews.are_running, self._news.changed
        )
        own, sent = (BoardRoutes(each, self._catching_up.put_off) for each in self._uploads)
        practice = Practice(self._library.index, home)
        player = [
            *own.for_the_player(),
            *IntakeRoutes(self._uploads[0], self._reviews).routes(),
            *LibraryRoutes(self._library, practice, self._catching_up).routes(),
            *self._live.routes(),
            *doctor_routes(self._uploads[0], lambda: self._live.state()["fault"]),
            picture_route("/picture", self._uploads[0], words.NO_PICTURE),
            route("/news", self._tell_news),
            action("/choices", Nothing, lambda *_: choices(limits.upload_bytes)),
            action("/phone", OnPhone, self._switch_phone),
            *process_routes(on_quit),
        ]
        guest = [
            *sent.for_anyone(),
            picture_route("/upload", self._uploads[1], words.ONLY_PICTURES),
            picture_route("/picture", self._uploads[1], words.NO_PICTURE),
            action("/choices", Nothing, lambda *_: choices(limits.phone_bytes)),
        ]
        self.apis: dict[str, ASGIApp] = {"player": Router(player), "phone": Router(guest)}

    def start(self) -> None:
        """Load the search and the reader's networks, so that the first answer need not wait."""
        # Each request that needs what fails here is refused with the cause.
        with suppress(BadInputError):
            warm_up()
            read_picture(picture_source(DEMO_FOLDER / "kpat.jpg"), ReadOptions(decks=()))
            threading.Thread(target=self._catching_up.run, name="grading", daemon=True).start()

    def stop(self) -> None:
        self._catching_up.stop()
        self._reviews.stop()
        self._live.stop()
        self._news.changed()
        for uploads in self._uploads:
            uploads.clear()

    async def _tell_news(self, request: Request) -> Any:
        asked = await message(request, OnNews)
        await self._news.wait(asked.since, request, config.WAITS.news_s)
        return {
            "version": self._news.version,
            "live": self._live.state(),
            "tasks": self._reviews.listed(),
            "graded": self._catching_up.done,
            "phone": self._phone.address is not None,
        }

    def _switch_phone(self, asked: OnPhone, job: Job) -> Any:
        if asked.on:
            self._phone.open(asked.host)
        elif asked.on is False:
            self._phone.close()
        self._news.changed()
        address = self._phone.address
        link = address and {
            "url": address.url,
            "host": address.host,
            "code": segno.make_qr(address.url).svg_data_uri(light="white", omitsize=True),
        }
        return {"link": link, "hosts": local_addresses()}
