"""What the commands that write a report share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from freecell_engine.core.errors import BadInputError
from freecell_lens._storage.files import check_writable
from freecell_lens.cli._output import Status, report_bad_input, tell

if TYPE_CHECKING:
    from freecell_lens._present.report.document import Report

REPORT_SUFFIXES = (".html", ".htm")

OpenOption = Annotated[bool, typer.Option("--open", help="Open the report in your browser.")]


def check_out(out: Path | None, suffixes: Sequence[str]) -> None:
    """Refuse an unusable --out before the work is done, and before it can overwrite a recording."""
    if out and out.suffix.lower() not in suffixes:
        raise typer.BadParameter(
            f"the name must end in {' or '.join(suffixes)}", param_hint="--out"
        )
    if out:
        check_writable(out)


@contextmanager
def gathered_report(
    out: Path | None, *, as_json: bool, then_open: bool
) -> Iterator["Report | None"]:
    """Yield a report to fill, if one is wanted, and write it when the batch inside exits."""
    if out is None:
        yield None
        return
    from freecell_lens._present.report.document import Report

    report = Report()
    try:
        yield report
    except typer.Exit:
        if not report.is_empty:
            _deliver(report, out, as_json, then_open)
        raise


def _deliver(report: "Report", out: Path, as_json: bool, then_open: bool) -> None:
    try:
        report.write(out)
    except BadInputError as error:
        report_bad_input(str(out), str(error), as_json)
        raise typer.Exit(Status.BAD_INPUT) from None
    tell(f"Report: {out}")
    import webbrowser

    from freecell_lens._words.system import NO_BROWSER

    if then_open and not webbrowser.open(out.absolute().as_uri()):
        tell(NO_BROWSER)
