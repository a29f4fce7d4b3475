"""The `solve` command: typed boards and numbered deals."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from freecell_engine.core.deals import LAST_DEAL
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.rules import Autoplay, RunLimit
from freecell_engine.text.notation import Orientation
from freecell_lens._usecases import config
from freecell_lens._usecases.options import game_choice, game_options
from freecell_lens.cli._batch import Answer, run_batch
from freecell_lens.cli._game import (
    BuildOption,
    CellsOption,
    ColumnsOption,
    EasyOption,
    GameOption,
    GoalOption,
    MovesOption,
    SpacesOption,
    TakeBackOption,
    WithinOption,
)
from freecell_lens.cli._options import (
    AutoplayOption,
    FirstOption,
    JsonOption,
    OptionalTimeOption,
    RunLimitOption,
    argument,
    choice,
    whole_number,
)
from freecell_lens.cli._reports import REPORT_SUFFIXES, OpenOption, check_out, gathered_report

_MOST_PAGES = 50
_MEMORIES_MB = range(8, 2**16 + 1)
_DEALS = re.compile(r"\s*#?([0-9]{1,20})(?:\s*-\s*([0-9]{1,20}))?\s*")


class _BadDeals(str):
    """A --deal that names no deals. It takes its turn in the batch, to be refused there."""


def solve(
    files: Annotated[list[str] | None, argument("FILE")] = None,
    deals: Annotated[
        list[str] | None,
        typer.Option("--deal", metavar="N|N-M", help="A Microsoft deal number, or a range."),
    ] = None,
    easy: EasyOption = False,
    moves: MovesOption = "",
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Write a report to step through.")
    ] = None,
    open_report: OpenOption = False,
    layout: Annotated[
        Orientation | None,
        choice(
            "--layout",
            Orientation,
            "Whether a board's lines are columns or rows, if that is unclear.",
        ),
    ] = None,
    steps: Annotated[
        bool, typer.Option("--steps", help="Spell out each run move as single cards.")
    ] = False,
    first: FirstOption = False,
    seconds: OptionalTimeOption = None,
    memory_mb: Annotated[
        int,
        typer.Option("--memory", metavar="MB", parser=whole_number, help="Memory for the search."),
    ] = config.SOLVE.memory_mb,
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
    """Solve typed boards or numbered deals.

    A FILE holds a board or a deal's number as text, with any moves after it, or a game that KPat
    saved; - reads standard input. Unless --time is given, it shortens a win for 1 second and seeks
    a verdict for 10.
    """
    from freecell_lens._present.solution import to_json, to_text
    from freecell_lens._usecases.board_text import load_text
    from freecell_lens._usecases.solve import SolveOptions, solve_deal, solve_text, study, warm_up

    if not files and not deals:
        raise BadInputError("give a file, - for standard input, or a deal such as --deal 617")
    if easy and not deals:
        raise BadInputError("--easy goes with --deal; a typed Easy board is known by its 44 cards")
    if memory_mb not in _MEMORIES_MB:
        raise BadInputError(f"--memory must be from {_MEMORIES_MB[0]} to {_MEMORIES_MB[-1]}")
    batches: list[Sequence[str | int]] = [files or [], *map(_deal_numbers, deals or [])]
    if open_report and not out:
        raise typer.BadParameter("it needs --out FILE.html", param_hint="--open")
    check_out(out, REPORT_SUFFIXES)
    if out and sum(map(len, batches)) > _MOST_PAGES:
        raise BadInputError(f"a report holds at most {_MOST_PAGES} boards")
    rules = game_options(
        game_choice(game, cells, columns, build, spaces),
        run_limit,
        autoplay,
        take_back,
        goal,
        within,
    )
    options = SolveOptions(rules, seconds, first, memory_mb, steps, moves)

    def answer(source: str | int) -> Answer:
        if isinstance(source, _BadDeals):
            raise BadInputError(
                f"give a deal from 1 to {LAST_DEAL} in digits only, or a range such as 1-100"
            )
        if isinstance(source, int):
            done = solve_deal(source, easy, options)
        else:
            done = solve_text(load_text(source), layout, options)
        if report:
            name = f"Deal {source}" if isinstance(source, int) else source
            report.add_answer(name, done, study(done))
        return Answer(partial(to_json, done), partial(to_text, done), done.is_sure)

    warm_up()
    with gathered_report(out, as_json=as_json, then_open=open_report) as report:
        total = sum(map(len, batches))
        run_batch("solve", chain(*batches), answer, as_json=as_json, total=total, report=report)


def _deal_numbers(text: str) -> range | list[_BadDeals]:
    if not (match := _DEALS.fullmatch(text)):
        return [_BadDeals(text)]
    first, last = int(match[1]), int(match[2] or match[1])
    return range(first, last + 1) if 1 <= first <= last <= LAST_DEAL else [_BadDeals(text)]
