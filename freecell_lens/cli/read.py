"""The `read` command: the board in a picture, as text."""

from pathlib import Path
from typing import Annotated

import typer

from freecell_lens.cli._batch import Answer, run_batch
from freecell_lens.cli._options import JsonOption
from freecell_lens.cli._output import tell
from freecell_lens.cli._pictures import (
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
    debug: DebugOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print the board in a screenshot, as text that `solve` and fc-solve accept."""
    from engine.notation import format_board
    from freecell_lens._files import write_atomically
    from freecell_lens._reading import read_picture, reading_remarks, reading_to_json
    from vision.pictures import encode_picture
    from vision.reader.stages import stage_pictures

    sources = picture_sources(pictures or [], clipboard)

    def answer(source: str) -> Answer:
        bgr = sources[source]()
        attempt = read_picture(bgr, fixes=fix or (), deal=deal)
        reading = attempt.reading
        if debug:
            number = list(sources).index(source) + 1
            for stage, picture in stage_pictures(bgr, attempt):
                name = f"{number}-{Path(source).stem[:60]}-{stage}.png"
                write_atomically(debug / name, encode_picture(picture))

        def to_text() -> str:
            # Remarks go to standard error, so that the board can be piped into a solver.
            for remark in reading_remarks(reading):
                tell(f"{source}: {remark}")
            return format_board(reading.board) if reading.board else ""

        return Answer(lambda: reading_to_json(reading), to_text, reading.status == "ok")

    run_batch(sources, answer, as_json=as_json, total=len(sources))
