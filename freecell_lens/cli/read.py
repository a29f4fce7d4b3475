"""The `read` command: the board in a picture, as text."""

from pathlib import Path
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
from freecell_lens.cli._options import JsonOption
from freecell_lens.cli._output import tell
from freecell_lens.cli._pictures import (
    AlsoOption,
    ClipboardOption,
    DealOption,
    FixOption,
    PicturesArgument,
    picture_sources,
)

DebugOption = Annotated[
    Path | None,
    typer.Option(
        "--debug", metavar="FOLDER", help="Save a picture of each stage, for a bug report."
    ),
]


def read(
    pictures: PicturesArgument = None,
    clipboard: ClipboardOption = False,
    fix: FixOption = None,
    deal: DealOption = None,
    also: AlsoOption = None,
    debug: DebugOption = None,
    game: GameOption = None,
    cells: CellsOption = None,
    columns: ColumnsOption = None,
    build: BuildOption = None,
    spaces: SpacesOption = None,
    take_back: Annotated[bool, typer.Option("--take-back", hidden=True)] = False,
    run_limit: Annotated[str, typer.Option("--run-limit", hidden=True)] = "",
    as_json: JsonOption = False,
) -> None:
    """Print the board in a screenshot or a photo as text.

    A PICTURE is a screenshot, a photo, or a folder of them. `solve` and fc-solve accept the text.
    """
    from freecell_lens._present import reading as present
    from freecell_lens._storage.files import write_atomically
    from freecell_lens._usecases.pictures import PictureSource, find_pictures
    from freecell_lens._usecases.read import ReadOptions, read_picture
    from freecell_lens._words.readings import reading_remarks

    del take_back, run_limit  # They are taken so that one set of flags serves every command.
    sources, options = (
        picture_sources(pictures, clipboard),
        ReadOptions(
            fix or (),
            deal,
            game_choice(game, cells, columns, build, spaces),
            other_photos=find_pictures(also or ()),
        ),
    )

    def answer(source: PictureSource) -> Answer:
        done = read_picture(source, options)
        reading = done.reading
        if debug:
            stem = f"{sources.index(source) + 1}-{Path(source.name).stem[:60]}"
            for stage, png in present.to_stage_pictures(done):
                write_atomically(debug / f"{stem}-{stage}.png", png)

        def to_text() -> str:
            # Remarks go to standard error, so that the board can be piped into a solver.
            for remark in reading_remarks(reading):
                tell(f"{source}: {remark}")
            return present.to_text(reading)

        return Answer(lambda: present.to_json(reading), to_text, reading.status == "ok")

    run_batch("read", sources, answer, as_json=as_json, total=len(sources))
