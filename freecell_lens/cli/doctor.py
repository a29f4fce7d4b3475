"""The `doctor` command."""

from pathlib import Path
from typing import Annotated

import typer

from freecell_lens._storage.files import write_atomically
from freecell_lens._words import system as words
from freecell_lens.cli._options import JsonOption
from freecell_lens.cli._output import Status, show, show_json, tell
from freecell_lens.cli._reports import check_out


def doctor(
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.zip", help="Save a report for a bug.")
    ] = None,
    pictures: Annotated[
        list[Path] | None,
        typer.Option("--picture", metavar="FILE", help="Add a picture to that report."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Check that live hints can work here, and name the remedy.

    It tries capture, scaling, overlay and permissions. Small coloured marks show on each monitor
    for a second.
    """
    from freecell_lens._doctor.bug_report import bug_report
    from freecell_lens._doctor.checks import examine

    if pictures and not out:
        raise typer.BadParameter("it needs --out FILE.zip", param_hint="--picture")
    check_out(out, (".zip",))
    findings = []
    for finding in examine():
        findings.append(finding)
        if as_json:
            show_json(finding._asdict())
        else:
            show(str(finding))
    fails = any(finding.status == "failed" for finding in findings)
    if not as_json:
        show(f"\n{words.NOT_READY if fails else words.READY}")
    if out:
        write_atomically(out, bug_report(findings, pictures or ()))
        tell(words.bug_report_saved(out))
    raise typer.Exit(Status.UNSURE if fails else Status.SURE)
