"""The `review` command: recordings in, a summary and a report out."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from freecell_engine.core.errors import BadInputError
from freecell_engine.core.rules import Autoplay, RunLimit
from freecell_lens._usecases.options import game_choice, game_options
from freecell_lens.cli._batch import Answer, progress_bar, run_batch
from freecell_lens.cli._game import (
    BuildOption,
    CellsOption,
    ColumnsOption,
    EasyOption,
    GameOption,
    MovesOption,
    SpacesOption,
    TakeBackOption,
)
from freecell_lens.cli._options import (
    AutoplayOption,
    JsonOption,
    ProvingOption,
    RunLimitOption,
    argument,
    whole_number,
)
from freecell_lens.cli._reports import REPORT_SUFFIXES, OpenOption, check_out, gathered_report


def review(
    sources: Annotated[list[str] | None, argument("RECORDING")] = None,
    deal: Annotated[
        int | None,
        typer.Option(
            "--deal", metavar="N", parser=whole_number, help="The deal that --moves begin with."
        ),
    ] = None,
    easy: EasyOption = False,
    moves: MovesOption = "",
    seconds: ProvingOption = 0,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE.html",
            help="Where to write the report. Without --json it is NAME-review.html, here.",
        ),
    ] = None,
    open_report: OpenOption = False,
    run_limit: RunLimitOption = RunLimit.DOUBLING,
    autoplay: AutoplayOption = Autoplay.NONE,
    game: GameOption = None,
    cells: CellsOption = None,
    columns: ColumnsOption = None,
    build: BuildOption = None,
    spaces: SpacesOption = None,
    take_back: TakeBackOption = False,
    as_json: JsonOption = False,
) -> None:
    """Find the move that lost a game, and the moves wasted.

    A RECORDING is a video, a folder of screenshots, a game that `watch` or KPat saved, or a .txt
    file with a board or a deal's number and then moves.
    """
    from freecell_lens._present.review import to_json, to_text
    from freecell_lens._usecases.job import Job
    from freecell_lens._usecases.review import ReviewOptions, review_deal, review_recording

    names = [*(sources or ()), *[f"deal-{deal}"] * (deal is not None)]
    if not names or (sources and deal is not None):
        raise BadInputError("name a RECORDING, or else give --deal with --moves")
    rules = game_options(
        game_choice(game, cells, columns, build, spaces), run_limit, autoplay, take_back
    )
    options = ReviewOptions(rules, moves, seconds)
    if out is None and (open_report or not as_json):
        out = Path(f"{Path(names[0]).absolute().stem.lstrip('-') or 'game'}-review.html")
    check_out(out, REPORT_SUFFIXES)

    def answer(source: str) -> Answer:
        with progress_bar(1, "Reviewing", shown=len(names) == 1) as on_progress:
            job = Job(progress=on_progress)
            if deal is None:
                done = review_recording(Path(source), options, job)
            else:
                done = review_deal(deal, easy, options, job)
        if report:
            report.add_review(source, done)
        return Answer(partial(to_json, done), partial(to_text, done), done.is_sure)

    with gathered_report(out, as_json=as_json, then_open=open_report) as report:
        run_batch("review", names, answer, as_json=as_json, total=len(names), report=report)
