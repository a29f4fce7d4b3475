"""The loop of every command that answers a list of sources."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import typer

from freecell_engine.core.errors import BadInputError
from freecell_lens._words.remedies import command_suggestion
from freecell_lens.cli._output import Status, describe_failure, report_bad_input, show, show_json

if TYPE_CHECKING:
    from freecell_lens._present.report.document import Report

Source = TypeVar("Source")


@dataclass(frozen=True)
class Answer:
    """One source's result. Only the form that is wanted gets built."""

    to_json: Callable[[], Mapping[str, Any]]
    to_text: Callable[[], str]
    sure: bool = True


def run_batch(
    command: str,
    sources: Iterable[Source],
    answer: Callable[[Source], Answer],
    *,
    as_json: bool,
    total: int,
    report: "Report | None" = None,
) -> NoReturn:
    """Print each source's answer and exit. No failure on one source stops the batch.

    The JSON gains `source` and `ms`, the time that `answer` took. The text gains a heading
    when there are several sources. A `report` is told of those that fail.
    """
    status = Status.SURE
    with progress_bar(total, shown=total > 1) as progress:
        for done, source in enumerate(sources, 1):
            status = max(status, _answer_one(command, source, answer, as_json, total > 1, report))
            progress(done)
    raise typer.Exit(status)


def _answer_one(
    command: str,
    source: Source,
    answer: Callable[[Source], Answer],
    as_json: bool,
    heading: bool,
    report: "Report | None",
) -> Status:
    began = time.perf_counter()
    try:
        if not str(source):  # As a path, it would mean the current folder.
            raise BadInputError("this name is empty")
        result = answer(source)
        ms = round(1000 * (time.perf_counter() - began), 3)
        if as_json:
            show_json({"source": str(source), "ms": ms, **result.to_json()})
        else:
            text = result.to_text().rstrip("\n")
            show(f"== {source} ==\n{text}\n" if heading else text)
    except BadInputError as error:
        if report:
            report.add_failure(str(source), str(error))
        report_bad_input(str(source), f"{error}{command_suggestion(str(source), command)}", as_json)
        return Status.BAD_INPUT
    except Exception as error:
        report_bad_input(str(source), describe_failure(error), as_json)
        return Status.BAD_INPUT
    return Status.SURE if result.sure else Status.UNSURE


@contextmanager
def progress_bar(
    total: float | None, label: str = "", *, shown: bool = True
) -> Iterator[Callable[[float], None]]:
    """Yield a function that takes how much of `total` is done. Draws only on a terminal."""
    if not (shown and sys.stderr.isatty()):
        yield lambda done: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    # Results for the same terminal are printed above the bar; those for a pipe stay in it.
    console = Console(stderr=True, soft_wrap=True, markup=False, highlight=False, emoji=False)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(escape(label), total=total)
        yield lambda done: bar.update(task, completed=done)
