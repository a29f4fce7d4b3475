"""The `analyze` command: pictures in, a verdict and a winning line out."""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from freecell_engine.core.rules import Autoplay, RunLimit
from freecell_engine.solver.solution import DEFAULT_SECONDS, Limits
from freecell_lens._usecases.options import game_choice, game_options
from freecell_lens.cli._batch import Answer, run_batch
from freecell_lens.cli._game import (
    BuildOption,
    CellsOption,
    ColumnsOption,
    GameOption,
    GoalOption,
    SpacesOption,
    TakeBackOption,
    WithinOption,
)
from freecell_lens.cli._options import (
    AutoplayOption,
    FirstOption,
    JsonOption,
    RunLimitOption,
    TimeOption,
)
from freecell_lens.cli._output import tell
from freecell_lens.cli._pictures import (
    AlsoOption,
    ClipboardOption,
    DealOption,
    FixOption,
    PicturesArgument,
    picture_sources,
)
from freecell_lens.cli._reports import REPORT_SUFFIXES, OpenOption, check_out, gathered_report

if TYPE_CHECKING:
    from freecell_lens._usecases.pictures import PictureSource

_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg")


def analyze(
    pictures: PicturesArgument = None,
    clipboard: ClipboardOption = False,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="X.html: a report to step through. X.png: the picture with the hint drawn on "
            "it, or X-1.png, X-2.png and so on for several.",
        ),
    ] = None,
    open_report: OpenOption = False,
    fix: FixOption = None,
    deal: DealOption = None,
    also: AlsoOption = None,
    first: FirstOption = False,
    seconds: TimeOption = DEFAULT_SECONDS,
    run_limit: RunLimitOption = RunLimit.DOUBLING,
    autoplay: AutoplayOption = Autoplay.NONE,
    game: GameOption = None,
    cells: CellsOption = None,
    columns: ColumnsOption = None,
    build: BuildOption = None,
    spaces: SpacesOption = None,
    take_back: TakeBackOption = False,
    goal: GoalOption = None,
    within: WithinOption = None,
    as_json: JsonOption = False,
) -> None:
    """Give a screenshot's or a photo's verdict, next move and winning line.

    A PICTURE is a screenshot, or a folder of them.
    """
    from freecell_lens._present import analysis as present
    from freecell_lens._storage.files import write_atomically
    from freecell_lens._usecases.analyze import analyze_picture
    from freecell_lens._usecases.pictures import find_pictures
    from freecell_lens._usecases.read import ReadOptions
    from freecell_lens._usecases.solve import warm_up

    check_out(out, REPORT_SUFFIXES + _PICTURE_SUFFIXES)
    report_path = out if out and out.suffix.lower() in REPORT_SUFFIXES else None
    if open_report and not report_path:
        raise typer.BadParameter("it needs --out FILE.html", param_hint="--open")
    sources = picture_sources(pictures, clipboard)
    copies = _copy_paths(out, sources) if out and not report_path else {}
    rules = game_options(
        game_choice(game, cells, columns, build, spaces),
        run_limit,
        autoplay,
        take_back,
        goal,
        within,
    )
    options = ReadOptions(fix or (), deal, rules.choice, other_photos=find_pictures(also or ()))
    warm_up()

    def answer(source: "PictureSource") -> Answer:
        done = analyze_picture(source, options, rules, Limits(seconds, first))
        if report:
            report.add_analysis(source.name, done)
        if copy := copies.get(source):
            write_atomically(copy, present.to_picture_file(done, copy.suffix))
            tell(f"Picture: {copy}")
        return Answer(partial(present.to_json, done), partial(present.to_text, done), done.is_sure)

    with gathered_report(report_path, as_json=as_json, then_open=open_report) as report:
        run_batch("analyze", sources, answer, as_json=as_json, total=len(sources), report=report)


def _copy_paths(out: Path, sources: list["PictureSource"]) -> dict["PictureSource", Path]:
    """Where each picture's annotated copy goes."""
    numbered = [out.with_stem(f"{out.stem}-{n}") for n in range(1, len(sources) + 1)]
    paths = numbered if len(sources) > 1 else [out]
    to_be_read = {os.path.realpath(each.name) for each in sources}
    if to_be_read.intersection(map(os.path.realpath, paths)):
        raise typer.BadParameter("that would overwrite a picture to be read", param_hint="--out")
    return dict(zip(sources, paths, strict=True))
