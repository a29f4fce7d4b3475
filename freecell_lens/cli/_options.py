"""Options that several commands share, as annotations for their parameters."""

import math
from enum import StrEnum
from typing import Annotated, Any

import typer

from freecell_engine.core.rules import Autoplay, RunLimit


def argument(name: str) -> Any:
    """An argument that its command's help explains: Typer's own list would add its Python type."""
    return typer.Argument(metavar=name, hidden=True)


def choice(flag: str, kind: type[StrEnum], explanation: str) -> Any:
    """An option that takes a member of `kind`, and refuses another word in a player's words."""

    def parse(word: str) -> StrEnum:
        if word.lower() not in list(kind):
            raise typer.BadParameter(f"give one of {', '.join(kind)}")
        return kind(word.lower())

    return typer.Option(flag, parser=parse, metavar="WORD", help=explanation)


def whole_number(text: str | int) -> int:
    """The number in digits, perhaps after a "#". Raises typer.BadParameter."""
    digits = str(text).strip().removeprefix("#")
    if not (digits.isdecimal() and len(digits) <= 20):
        raise typer.BadParameter("give a whole number, in digits only")
    return int(digits)


def _seconds(text: str | float) -> float:
    try:
        seconds = float(str(text).replace(",", "."))
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise typer.BadParameter("give a number of seconds, such as 0.5")
    return seconds


JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
_RUN_LIMIT = choice(
    "--run-limit",
    RunLimit,
    "How many cards your app moves at once. doubling, as most do: one more than the free cells, "
    "doubled for each empty column. linear: as many again for each empty column. cells: empty "
    "columns do not help. single: one card. none: any run.",
)
RunLimitOption = Annotated[RunLimit, _RUN_LIMIT]
OptionalRunLimitOption = Annotated[RunLimit | None, _RUN_LIMIT]
_AUTOPLAY = choice(
    "--autoplay",
    Autoplay,
    "Which cards your app sends home by itself: none, safe (those that you cannot need again) "
    "or all.",
)
AutoplayOption = Annotated[Autoplay, _AUTOPLAY]
OptionalAutoplayOption = Annotated[Autoplay | None, _AUTOPLAY]
_TIME = typer.Option(
    "--time", metavar="SECONDS", parser=_seconds, help="Search time for each board."
)
TimeOption = Annotated[float, _TIME]
OptionalTimeOption = Annotated[float | None, _TIME]
ProvingOption = Annotated[
    float,
    typer.Option(
        "--time", metavar="SECONDS", parser=_seconds, help="More time to prove each game's grades."
    ),
]
FirstOption = Annotated[
    bool, typer.Option("--first", help="Stop at the first win or proof; do not shorten the win.")
]
