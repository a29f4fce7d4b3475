"""Finds the pictures that a player means: files, folders, the clipboard or a file's bytes."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn

from freecell_engine.core.errors import BadInputError
from freecell_vision.frame import Pixels
from freecell_vision.sources.pictures import decode_picture, load_picture, picture_files, small_jpeg

CLIPBOARD = "clipboard"
_PREVIEW_SIDE_PX = 1920


class PictureSource(NamedTuple):
    """A picture that is not yet decoded. `load` may raise BadInputError."""

    name: str
    load: Callable[[], Pixels]

    def __str__(self) -> str:
        return self.name


def picture_source(picture: str | os.PathLike[str] | bytes) -> PictureSource:
    """One picture, given as a path or as the bytes of its file."""
    if isinstance(picture, bytes):
        return PictureSource("", partial(decode_picture, picture))
    return PictureSource(os.fspath(picture), partial(load_picture, picture))


def find_pictures(names: Sequence[str], clipboard: bool = False) -> list[PictureSource]:
    """The pictures of these files and folders, then those that were copied.

    A fault is raised only when its picture is loaded, so that the rest of a batch goes on.
    """
    named = [picture for name in names for picture in _files(name)]
    return named + _copied() if clipboard else named


def _files(given: str) -> list[PictureSource]:
    try:
        names = [given]
        # Unlike Path.is_dir, this does not raise for a name that is too long.
        if os.path.isdir(given):  # noqa: PTH112
            names = [str(path) for path in picture_files(Path(given))]
        if not names:
            raise BadInputError("this folder holds no pictures")
    except BadInputError as error:
        return [PictureSource(given, partial(_fail, error))]
    return list(map(picture_source, names))


def _copied() -> list[PictureSource]:
    from freecell_vision.sources.clipboard import read_clipboard

    try:
        copied = read_clipboard()
    except BadInputError as error:
        return [PictureSource(CLIPBOARD, partial(_fail, error))]
    if isinstance(copied, list):
        return [picture for path in copied for picture in _files(str(path))]
    return [PictureSource(CLIPBOARD, lambda: copied)]


def _fail(error: BadInputError) -> NoReturn:
    raise error


def only_picture(folder: Path) -> PictureSource:
    """The one file in a folder, whatever its name."""
    if (path := next(folder.iterdir(), None)) is None:
        raise BadInputError("the file is empty")
    return picture_source(path)


def preview(source: PictureSource) -> bytes:
    """A picture as a JPEG file that a page can show."""
    return small_jpeg(source.load(), _PREVIEW_SIDE_PX)
