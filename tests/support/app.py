"""The player's app on an empty folder, and a browser on its page."""

import http.client
import json
import shutil
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from freecell_lens._app import config, phone
from freecell_lens._app.app import App
from freecell_lens._storage.running_app import KEY_HEADER, LOOPBACK
from tests.support.browser import DESKTOP, PHONE, drag, strip_of

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("FREECELL_LENS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def app(home, monkeypatch):
    """Its link for a phone listens on loopback too."""
    monkeypatch.setattr(phone, "local_addresses", lambda: [LOOPBACK])
    monkeypatch.setattr(config, "WAITS", config.WaitConfig(quiet_s=0.1))
    with App() as running:
        call(running.address, "choices")
        yield running


def save_game(home, fixture, name):
    (home / "games").mkdir(parents=True, exist_ok=True)
    return Path(shutil.copy(FIXTURES / "games" / fixture, home / "games" / f"{name}.json"))


def send(address, method, path, body=None, headers=None):
    """The response to a request as given, with its body read into `data`."""
    with closing(http.client.HTTPConnection(address.host, address.port, 60)) as connection:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        response.data = response.read()
        return response


def call(address, route, body=None, **message):
    """The answer to a message, or to a file's `body`, from the player's own page."""
    body = json.dumps(message) if body is None else body
    return json.loads(
        send(address, "POST", f"/api/{route}", body, {KEY_HEADER: address.secret}).data
    )


class Visitor:
    """A page of the app, worked as its device is: by mouse or by touch."""

    def __init__(self, page, is_touch):
        self.page, self._is_touch = page, is_touch

    def press(self, name, role="button", within=None):
        control = (within or self.page).get_by_role(role, name=name, exact=True)
        (control.tap if self._is_touch else control.click)()

    def part(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def card(self, name):
        return self.page.locator(f"[data-card='{name}']")

    def touch(self, element):
        element.scroll_into_view_if_needed()
        (self.page.touchscreen.tap if self._is_touch else self.page.mouse.click)(*strip_of(element))

    def move(self, card, place):
        source, target = self.card(card), self.page.locator(f".slot[data-place='{place}']").first
        self.page.locator(".board").scroll_into_view_if_needed()
        if self._is_touch:
            self.page.touchscreen.tap(*strip_of(source))
            self.page.touchscreen.tap(*strip_of(target))
        else:
            drag(self.page, source, target)

    def lies(self, card, place):
        expect(self.card(card)).to_have_attribute("data-place", place)

    def choose(self, label, files):
        with self.page.expect_file_chooser() as chooser:
            self.press(label)
        chooser.value.set_files(files)

    def fits(self):
        """Whether nothing sticks out at the side."""
        return (
            self.page.evaluate("document.documentElement.scrollWidth")
            == self.page.viewport_size["width"]
        )


@pytest.fixture
def open_page(browser):
    """Opens an address. Any console message, script error or outside request fails the test."""
    complaints = []
    with ExitStack() as contexts:

        def open_page(url, options=DESKTOP):
            context = browser().new_context(reduced_motion="reduce", **options)
            page, own = contexts.enter_context(context).new_page(), url.partition("?")[0]
            page.on("console", lambda message: complaints.append(message.text))
            page.on("pageerror", complaints.append)
            page.on("request", lambda r: r.url.startswith(own) or complaints.append(r.url))
            page.goto(url)
            return Visitor(page, options.get("has_touch", False))

        yield open_page
        assert complaints == []


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def visit(request, app, open_page):
    """Opens one of the app's pages, at each size in turn."""
    return lambda page="": open_page(f"{app.address.url}#/{page}", request.param)
