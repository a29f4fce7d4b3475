"""The routes that check this computer and make a report for a bug."""

import base64
import threading
from collections.abc import Callable
from typing import Annotated, Any

import msgspec
from starlette.routing import Route

from freecell_lens._app import config
from freecell_lens._app.requests import Nothing, action
from freecell_lens._doctor.apart import examine_apart
from freecell_lens._doctor.bug_report import bug_report
from freecell_lens._doctor.finding import Finding
from freecell_lens._storage.uploads import Uploads
from freecell_lens._words.app import for_the_page


class OnBugReport(msgspec.Struct):
    """A message with the keys of the uploaded pictures that the player has added."""

    pictures: Annotated[list[str], msgspec.Meta(max_length=10)] = []


def doctor_routes(uploads: Uploads, last_fault: Callable[[], str]) -> list[Route]:
    """`last_fault` gives what the app itself has seen go wrong, if anything."""
    findings: list[Finding] = []
    one_at_a_time = threading.Lock()

    def check() -> Any:
        with one_at_a_time:
            found = examine_apart(config.WAITS.doctor_s)
            if fault := last_fault():
                found.append(Finding("app", "failed", fault))
            findings[:] = found
        return {"findings": [f._asdict() | {"message": for_the_page(f.message)} for f in findings]}

    def report(asked: OnBugReport) -> Any:
        pictures = [path for key in asked.pictures for path in uploads.folder(key).iterdir()]
        if not findings:
            check()
        return {"zip": base64.b64encode(bug_report(findings, pictures)).decode()}

    return [
        action("/doctor", Nothing, lambda *_: check()),
        action("/doctor/report", OnBugReport, lambda asked, _: report(asked)),
    ]
