"""Sentences of the player's app that come from its server. Its pages hold their own labels."""

from freecell_lens._words.phrases import sentence

_FOR_THE_PAGE = {
    "`freecell-lens teach` can learn it": "correct its cards, and teach it",
    "type the board into `freecell-lens solve`": "type the board instead",
    "name the game with --game": "choose the game",
    "say which with --layout, or start": "start",
    "add --game, --columns or --cells": "choose it first",
    ", or --layout rows": "",
    "add --take-back": "say so in the rules",
    "add --cells": "choose that number of cells:",
    "run `freecell-lens analyze` on": "drop in",
}
"""Each remedy that names a command or a flag, as the app puts it."""

NOT_LET_IN = "This link has expired, or is not yours. Open FreeCell Lens again to get a new one."
NO_BROWSER = "No browser was found; open this address yourself."
NO_NETWORK = "this computer is on no local network; join the Wi-Fi that the phone is on"
ONLY_PICTURES = "only a screenshot or a photo can be sent from a phone"
NO_PICTURE = "only a screenshot or a photo can be used here"
NOT_ANSWERING = "the app is running already, but does not answer; end it, and start again"
LIVE_ENDED = "live hints ended at once"
TYPED_GAME = "Typed game"
SEARCHING = "Searching…"


def for_the_page(message: str) -> str:
    """A message as a sentence that names no command and no flag."""
    for typed, clicked in _FOR_THE_PAGE.items():
        message = message.replace(typed, clicked)
    return sentence(message)


def running(url: str) -> str:
    """What the terminal says of the app."""
    return f"FreeCell Lens is at {url}\nCtrl+C, or Quit on its page, ends it."


def already_running(url: str) -> str:
    """What a second start says."""
    return f"FreeCell Lens is already running, at {url}"


def not_started(cause: Exception) -> str:
    """The refusal of every request to an app whose libraries do not load."""
    return f"FreeCell Lens could not start: {cause}"


def no_phone_link(cause: Exception) -> str:
    """The notice of a link for a phone that could not be opened."""
    return f"There is no link for a phone. {sentence(str(cause))}"


def example_title(kind: str) -> str:
    """The name of a bundled example in the library."""
    return f"Example {kind}"


def too_many_files(most: int) -> str:
    """The refusal of a folder."""
    return f"a folder may hold at most {most} pictures"


def phone_link(url: str) -> str:
    """What the terminal says of the link for a phone."""
    return f"For a phone on this network: {url}\nAnyone there who has this link can send pictures."


def too_large(most_bytes: int) -> str:
    """The refusal of an upload."""
    size = f"{most_bytes / 10**9:g} GB" if most_bytes >= 10**9 else f"{most_bytes / 10**6:g} MB"
    return f"this is over the limit of {size}"


def taught(cards: int) -> str:
    """The notice of a deck that was learnt."""
    return f"Learnt {cards} cards. Live hints will know this deck from their next start."
