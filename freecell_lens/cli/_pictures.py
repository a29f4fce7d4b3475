"""What the commands that read pictures share: their options, and finding the pictures."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from engine.errors import BadInputError

if TYPE_CHECKING:
    from vision.reading import Pixels

CLIPBOARD = "clipboard"

PicturesArgument = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="PICTURE...", help="Screenshots, or folders of them.", show_default=False
    ),
]
ClipboardOption = Annotated[
    bool, typer.Option("--clipboard", help="Use the picture, or picture files, that you copied.")
]
FixOption = Annotated[
    list[str] | None,
    typer.Option(
        "--fix",
        metavar="PLACE=CARD",
        help='Name a card that is in doubt, as in --fix "column 3, card 2=AH". May be repeated.',
    ),
]
DealOption = Annotated[
    int | None,
    typer.Option("--deal", metavar="N", help="The game's Microsoft deal number, to settle doubts."),
]

Loader = Callable[[], "Pixels"]


def picture_sources(arguments: Sequence[str], clipboard: bool) -> dict[str, Loader]:
    """Each picture's name, and a function that loads it or raises BadInputError."""
    if not (arguments or clipboard):
        raise BadInputError("name a picture, or copy one and add --clipboard")
    sources = [source for argument in arguments for source in _files(argument)]
    return dict(sources + _copied() if clipboard else sources)


def _files(argument: str) -> list[tuple[str, Loader]]:
    from vision.pictures import load_picture, picture_files

    try:
        names = [argument]
        # Unlike Path.is_dir, this does not raise for a name that is too long.
        if os.path.isdir(argument):  # noqa: PTH112
            names = [str(path) for path in picture_files(Path(argument))]
        if not names:
            raise BadInputError("this folder holds no pictures")
    except BadInputError as error:
        return [(argument, partial(_fail, error))]
    return [(name, partial(load_picture, name)) for name in names]


def _copied() -> list[tuple[str, Loader]]:
    from vision.clipboard import read_clipboard

    try:
        copied = read_clipboard()
    except BadInputError as error:
        return [(CLIPBOARD, partial(_fail, error))]
    if isinstance(copied, list):
        return [source for path in copied for source in _files(str(path))]
    return [(CLIPBOARD, lambda: copied)]


def _fail(error: BadInputError) -> NoReturn:
    """Raises when its turn comes, so that the rest of the batch goes on."""
    raise error
