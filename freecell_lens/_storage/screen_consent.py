"""Keeps a Wayland desktop's token for the monitor that the player has agreed to share."""

import json
from contextlib import suppress
from functools import partial

from freecell_engine.core.errors import BadInputError
from freecell_lens._storage.files import home_folder, replacing
from freecell_vision.sources.screen.capture import ScreenCapture, system_source

VERSION = 1
_NAME = "screen-consent.json"


def screen_capture() -> ScreenCapture:
    """This system's capture, which asks the player no more than once."""
    return ScreenCapture(partial(system_source, _SavedConsent()))


class _SavedConsent:
    """A `Consent` in the player's folder. If the file fails, the desktop only asks again."""

    def load(self) -> str:
        with suppress(OSError, ValueError, LookupError, TypeError):
            return str(json.loads((home_folder() / _NAME).read_bytes())["token"])
        return ""

    def save(self, token: str) -> None:
        with suppress(BadInputError), replacing(home_folder() / _NAME) as draft:
            draft.touch(mode=0o600)
            draft.write_text(json.dumps({"version": VERSION, "token": token}))
