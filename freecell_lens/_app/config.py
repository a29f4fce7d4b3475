"""The limits and waits of the player's app."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RequestConfig:
    """What a request may send."""

    upload_bytes: int = 2 * 10**9
    """A file, or a folder's files together: an hour of a screen's recording. Guess."""
    phone_bytes: int = 50 * 10**6
    """A picture from a phone. Guess."""
    message_bytes: int = 10**6
    """Anything else. Guess."""
    folder_files: int = 2000
    """The screenshots of one folder. Guess."""


@dataclass(frozen=True)
class WaitConfig:
    """How long the app waits."""

    news_s: float = 25
    """Before a page is told that nothing is new, as browsers drop silent connections. Guess."""
    other_start_s: float = 10
    """For an app that was started just before this one to answer. Guess."""
    first_page_s: float = 1.0
    """For the first page to be served before the search and the reader are loaded. Guess."""
    quiet_s: float = 3
    """After the player's last request, before old games are graded again. Guess."""
    doctor_s: float = 180
    """For the checks of this computer, during which a desktop may ask the player. Guess."""
    most_tasks: int = 50
    """Ended reviews that the start page still lists. Guess."""


REQUESTS = RequestConfig()
WAITS = WaitConfig()
