"""Options that several commands share, as annotations for their parameters."""

import math
from typing import Annotated

import typer

from engine.rules import Autoplay, RunLimit


def _check_seconds(seconds: float | None) -> float | None:
    if seconds is not None and not 0 <= seconds < math.inf:
        raise typer.BadParameter("give a number of seconds, such as 0.5")
    return seconds


JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
_RUN_LIMIT = typer.Option(
    "--run-limit",
    case_sensitive=False,
    help="How many cards your app moves at once with f free cells and e empty columns: "
    "doubling (f+1)·2^e, linear (f+1)(e+1), cells f+1, or single.",
)
RunLimitOption = Annotated[RunLimit, _RUN_LIMIT]
OptionalRunLimitOption = Annotated[RunLimit | None, _RUN_LIMIT]
_AUTOPLAY = typer.Option(
    "--autoplay", case_sensitive=False, help="Which cards your app sends home by itself."
)
AutoplayOption = Annotated[Autoplay, _AUTOPLAY]
OptionalAutoplayOption = Annotated[Autoplay | None, _AUTOPLAY]
_TIME = typer.Option(
    "--time", metavar="SECONDS", callback=_check_seconds, help="Search time for each board."
)
TimeOption = Annotated[float, _TIME]
OptionalTimeOption = Annotated[float | None, _TIME]
FirstOption = Annotated[
    bool, typer.Option("--first", help="Stop at the first win or proof; do not shorten the win.")
]
