"""The `teach` command: saves a deck that cannot be read unaided."""

from contextlib import suppress
from typing import Annotated

import typer

from freecell_lens._usecases.options import game_choice
from freecell_lens.cli._batch import Answer, run_batch
from freecell_lens.cli._game import (
    BuildOption,
    CellsOption,
    ColumnsOption,
    GameOption,
    SpacesOption,
)
from freecell_lens.cli._options import JsonOption, argument, whole_number


def teach(
    picture: Annotated[str, argument("PICTURE")],
    board: Annotated[str, argument("BOARD")],
    easy: Annotated[bool, typer.Option("--easy", help="The number is an Easy deal's.")] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Teach even if the picture clearly shows other cards.")
    ] = False,
    game: GameOption = None,
    cells: CellsOption = None,
    columns: ColumnsOption = None,
    build: BuildOption = None,
    spaces: SpacesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Save a deck that cannot be read unaided.

    PICTURE is a screenshot, best of a fresh deal. BOARD is its Microsoft deal number, a file
    with its board text, or - to type that. Later readings use the deck by themselves.
    """
    from freecell_lens._usecases.pictures import picture_source
    from freecell_lens._usecases.teach import teach_deck
    from freecell_lens._words.system import deck_saved

    choice = game_choice(game, cells, columns, build, spaces)
    told: int | str = board
    with suppress(typer.BadParameter):
        told = whole_number(board)

    def answer(source: str) -> Answer:
        path, cards = teach_deck(
            picture_source(source), told, easy=easy, force=force, choice=choice
        )
        record = {"status": "ok", "cards": cards, "deck": str(path)}
        return Answer(lambda: record, lambda: deck_saved(path, cards))

    run_batch("teach", [picture], answer, as_json=as_json, total=1)
