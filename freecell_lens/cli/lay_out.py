"""The `lay-out` command: a numbered deal with real cards."""

from typing import Annotated

import typer

from freecell_lens._usecases.options import game_choice
from freecell_lens.cli._game import EasyOption, GameOption
from freecell_lens.cli._options import JsonOption, whole_number
from freecell_lens.cli._output import Status, show, show_json


def lay_out(
    deal: Annotated[int, typer.Argument(metavar="DEAL", parser=whole_number)],
    photo: Annotated[str | None, typer.Argument(metavar="[PHOTO]")] = None,
    easy: EasyOption = False,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show how to lay out a numbered deal with real cards, or check a photo of it."""
    from freecell_lens._present.lay_out import to_json, to_text
    from freecell_lens._usecases import lay_out as use_case
    from freecell_lens._usecases.pictures import picture_source

    source = None if photo is None else picture_source(photo)
    laying = use_case.lay_out(deal, easy, game_choice(game, None, None, None, None), source)
    if as_json:
        show_json(to_json(laying))
    else:
        show(to_text(laying))
    raise typer.Exit(Status.SURE if source is None or laying.mislaid == [] else Status.UNSURE)
