"""The options that name a game, a goal and moves, as annotations for commands' parameters."""

from typing import Annotated, Any

import typer

from freecell_lens.cli._options import whole_number


def _word(flag: str, explanation: str) -> Any:
    return typer.Option(flag, metavar="WORD", parser=_spelling, help=explanation)


def _spelling(word: str) -> str:
    return word.lower().replace("color", "colour")


def _number(flag: str, explanation: str) -> Any:
    return typer.Option(flag, metavar="N", parser=whole_number, help=explanation)


GameOption = Annotated[str | None, _word("--game", "freecell, bakers, eight-off or seahaven.")]
CellsOption = Annotated[int | None, _number("--cells", "The game's cells, from 0 to 8.")]
ColumnsOption = Annotated[int | None, _number("--columns", "The game's columns, from 4 to 10.")]
BuildOption = Annotated[str | None, _word("--build", "Columns are built by colours, or by suit.")]
SpacesOption = Annotated[str | None, _word("--spaces", "An empty column takes any card, or kings.")]
TakeBackOption = Annotated[
    bool, typer.Option("--take-back", help="Your app lets a card leave its foundation.")
]
GoalOption = Annotated[
    str | None,
    typer.Option(
        "--goal",
        metavar="CARDS",
        help="Send only these home: AS, KS,KH, or 3xK for any three kings.",
    ),
]
WithinOption = Annotated[int | None, _number("--within", "Allow at most this many moves.")]
MovesOption = Annotated[
    str,
    typer.Option(
        "--moves",
        metavar="TEXT",
        show_default=False,
        help='Moves in standard notation, such as "3a 32 7h", played from the board or deal.',
    ),
]
EasyOption = Annotated[
    bool, typer.Option("--easy", help="Deal Easy FreeCell: aces and twos start at home.")
]
