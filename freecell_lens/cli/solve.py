"""The `solve` command: typed boards and numbered deals."""

from typing import Annotated

import typer

from engine.deals import deal
from engine.notation import format_board
from freecell_lens.cli._output import show


def solve(number: Annotated[int, typer.Option("--deal")]) -> None:
    """Solve typed boards or numbered deals."""
    show(format_board(deal(number)))
