"""The note by which other processes of the player's find the running app, and their calls to it."""

import http.client
import json
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from freecell_engine.core.errors import BadInputError
from freecell_lens._storage.files import home_folder, replacing

VERSION = 1
LOOPBACK = "127.0.0.1"
KEY_HEADER = "X-Lens-Key"


class Address(NamedTuple):
    """Where a server listens, and the secret that lets a request in."""

    host: str
    port: int
    secret: str

    @property
    def url(self) -> str:
        """The address that lets a browser in."""
        return f"http://{self.host}:{self.port}/?key={self.secret}"


def _note_path() -> Path:
    return home_folder() / "app.json"


def lock_path() -> Path:
    """The file that the running app holds a lock on."""
    return home_folder() / "app.lock"


def note_address(address: Address) -> None:
    """Write the note, for this user's eyes only. Raises BadInputError."""
    forget_address()
    with replacing(_note_path()) as draft:
        draft.touch(mode=0o600)
        draft.write_text(
            json.dumps({"version": VERSION, "port": address.port, "key": address.secret})
        )


def noted_address() -> Address | None:
    """The address in the note. An app that was killed leaves one at which nobody answers."""
    try:
        note = json.loads(_note_path().read_bytes())
        return Address(LOOPBACK, int(note["port"]), str(note["key"]))
    except (OSError, ValueError, LookupError, TypeError):
        return None


def forget_address() -> None:
    """Remove the note."""
    with suppress(OSError):
        _note_path().unlink()


def call_app(address: Address, path: str, message: object, timeout_s: float | None = 10) -> Any:
    """The running app's answer to a message. Raises BadInputError."""
    try:
        with closing(http.client.HTTPConnection(address.host, address.port, timeout_s)) as link:
            link.request("POST", path, json.dumps(message), {KEY_HEADER: address.secret})
            response = link.getresponse()
            answer = json.loads(response.read())
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise BadInputError("the app does not answer") from error
    if response.status != http.HTTPStatus.OK or "refusal" in answer:
        raise BadInputError(answer.get("refusal", response.reason))
    return answer


def answers(address: Address) -> bool:
    """Whether the app is running at an address."""
    with suppress(BadInputError):
        return bool(call_app(address, "/api/ping", {}) == {})
    return False


def ask_to_quit() -> None:
    """Have the running app, if there is one, save all and end."""
    if address := noted_address():
        with suppress(BadInputError):
            call_app(address, "/api/quit", {})


def open_phone_link(address: Address) -> str:
    """Have the running app turn on its link for a phone, and return that. Raises BadInputError."""
    return str(call_app(address, "/api/phone", {"on": True})["link"]["url"])
