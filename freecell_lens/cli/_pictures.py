"""The options that the commands which read pictures share."""

from typing import TYPE_CHECKING, Annotated

import typer

from freecell_engine.core.errors import BadInputError
from freecell_lens.cli._options import argument, whole_number

if TYPE_CHECKING:
    from freecell_lens._usecases.pictures import PictureSource

PicturesArgument = Annotated[list[str] | None, argument("PICTURE")]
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
AlsoOption = Annotated[
    list[str] | None,
    typer.Option(
        "--also", metavar="PHOTO", help="Another photo of the same real cards, to add to it."
    ),
]
DealOption = Annotated[
    int | None,
    typer.Option(
        "--deal",
        metavar="N",
        parser=whole_number,
        help="The game's Microsoft deal number, to settle doubts.",
    ),
]


def picture_sources(names: list[str] | None, clipboard: bool) -> list["PictureSource"]:
    """The pictures that a command line names, of which there must be some."""
    from freecell_lens._usecases.pictures import find_pictures

    if not (names or clipboard):
        raise BadInputError("name a picture, or copy one and add --clipboard")
    return find_pictures(names or [], clipboard)
