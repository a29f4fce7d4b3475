"""The `app` command: the player's app, in the browser."""

import os
import signal
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

import typer

from freecell_engine.core.errors import BadInputError
from freecell_lens._storage import running_app
from freecell_lens._words import app as words
from freecell_lens.cli._options import JsonOption
from freecell_lens.cli._output import Status, show, show_json, tell
from freecell_overlay.platforms.environment import has_display

_SIGNAL_CHECK_S = 0.5
"""On Windows, Ctrl+C does not interrupt a wait."""


def app(
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the app's address.")
    ] = False,
    phone: Annotated[
        bool, typer.Option("--phone", help="Let a phone on this network send pictures.")
    ] = False,
    quit_app: Annotated[bool, typer.Option("--quit", help="End the running app.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Open the app in your browser: hints, analysis, your games and practice.

    If it is running already, that one is opened.
    """
    if quit_app:
        running_app.ask_to_quit()
        return
    from freecell_lens._app.app import AlreadyRunningError, App

    ended = threading.Event()
    for request in (signal.SIGINT, signal.SIGTERM):
        signal.signal(request, lambda *_: ended.set())
    try:
        with App(ended.set) as running:
            address = running.address
            link = _phone_url(lambda: running.phone.open().url) if phone else None
            _announce(address.url, link, as_json, words.running(address.url))
            if not no_browser:
                threading.Thread(target=_open, args=[address.url, link], daemon=True).start()
            while not ended.wait(_SIGNAL_CHECK_S):
                pass
    except AlreadyRunningError as other:
        address = other.address
        link = _phone_url(lambda: running_app.open_phone_link(address)) if phone else None
        _announce(address.url, link, as_json, words.already_running(address.url))
        if not no_browser:
            _open(address.url, link)
        return
    # All is saved, and a thread that is still searching would not survive Python's own shutdown.
    os._exit(Status.SURE)


def _phone_url(open_link: Callable[[], str]) -> str | None:
    try:
        return open_link()
    except BadInputError as error:
        tell(words.no_phone_link(error))
        return None


def _announce(url: str, phone_url: str | None, as_json: bool, text: str) -> None:
    if as_json:
        show_json({"url": url} | ({"phone": phone_url} if phone_url else {}))
        return
    show(text)
    if phone_url:
        import segno

        show(words.phone_link(phone_url))
        with suppress(OSError, UnicodeError):
            segno.make_qr(phone_url).terminal(compact=True)


def _open(url: str, phone_url: str | None) -> None:
    # With no desktop, Python would start a browser in the terminal.
    if not (has_display() and webbrowser.open(f"{url}#/phone" if phone_url else url)):
        tell(words.NO_BROWSER)
