"""Tells what a file that the player has given is, by its contents."""

from enum import Enum, auto
from pathlib import Path

from freecell_engine.core.errors import BadInputError
from freecell_engine.text import kpat
from freecell_vision.sources.animation import is_animation
from freecell_vision.sources.pictures import PICTURE_SUFFIXES, is_picture

DEMO_FOLDER = Path(__file__).parents[1] / "_demo"
_TEXT_MARKS = b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff"


class FileKind(Enum):
    """A picture, typed text, or what a review takes: a recording or a saved game."""

    PICTURE = auto()
    TEXT = auto()
    GAMES = auto()


def file_kind(path: Path) -> FileKind:
    """The use that a file has. Raises BadInputError for an empty one."""
    with path.open("rb") as file:
        start = file.read(512)
    if not start:
        raise BadInputError("the file is empty")
    if is_animation(path, "GIF"):
        return FileKind.GAMES
    if is_picture(path) or path.suffix.lower() in PICTURE_SUFFIXES:
        return FileKind.PICTURE
    is_text = start.startswith(_TEXT_MARKS) or b"\0" not in start
    is_saved_game = start.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \r\n").startswith(b"{")
    is_small = path.stat().st_size <= kpat.MAX_BYTES
    return FileKind.TEXT if is_text and is_small and not is_saved_game else FileKind.GAMES
