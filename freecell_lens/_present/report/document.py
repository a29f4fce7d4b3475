"""Gathers pages, and writes them with the viewer as one file."""

import base64
import hashlib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from freecell_lens._present.report.game_page import game_page
from freecell_lens._present.report.parts import Page, picture_url
from freecell_lens._present.report.position_page import answer_page, position_page
from freecell_lens._present.report.viewer_files import SHARED_SCRIPTS, STYLES, joined
from freecell_lens._storage.files import write_atomically
from freecell_lens._usecases.analyze import Analysis
from freecell_lens._usecases.review import Review
from freecell_lens._usecases.solve import BoardAnswer, BoardStudy
from freecell_lens._words.games import game_name, left_out

_FRAME_SIDE_PX = 960


class Report:
    """The pages of one or more sources. Each page gets a tab."""

    def __init__(self) -> None:
        self._pages: dict[str, Sequence[Page]] = {}
        self._notices: list[tuple[str, str]] = []
        self._failures: dict[str, str] = {}

    @property
    def is_empty(self) -> bool:
        return not any(self._pages.values())

    def add_review(self, source: str, review: Review) -> None:
        found = review.found

        def frames_at(times: list[float]) -> list[tuple[float, str]]:
            return [(t, picture_url(bgr, _FRAME_SIDE_PX)) for t, bgr in found.frames_at(times)]

        pages = [game_page(game, frames_at, found.unit) for game in review.games]
        self.add(source, pages, found.notices)

    def add_analysis(self, source: str, analysis: Analysis) -> None:
        self.add(source, [position_page(analysis)])

    def add_answer(self, source: str, answer: BoardAnswer, study: BoardStudy) -> None:
        self.add(source, [answer_page(answer, study)])

    def add(self, source: str, pages: Sequence[Page], notices: Sequence[str] = ()) -> None:
        self._pages[source] = pages
        self._notices += [(source, notice) for notice in notices]

    def add_failure(self, source: str, cause: str) -> None:
        """List a source that gave no page."""
        self._failures[source] = cause

    def write(self, out: Path, title: str = "") -> None:
        write_atomically(out, self.rendered(title))

    def rendered(self, title: str = "") -> str:
        """The text of the file."""
        names = _short_names([*self._pages, *self._failures])
        prefixes = {source: f"{name}: " * (len(names) > 1) for source, name in names.items()}
        pages = [
            page | {"name": prefixes[source] + game_name(number) if len(own) > 1 else names[source]}
            for source, own in self._pages.items()
            for number, page in enumerate(own, 1)
        ]
        notices = [prefixes[source] + notice for source, notice in self._notices]
        notices += [left_out(names[source], cause) for source, cause in self._failures.items()]
        script = Markup(joined([*SHARED_SCRIPTS, "main.js"]))
        return (
            _templates()
            .get_template("report.html")
            .render(
                title=title or ", ".join(names.values()),
                pages=pages,
                notices=notices,
                style=Markup(joined(STYLES)),
                script=script,
                # The page's security policy lets this script run and no other.
                script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            )
        )


def rendered_page(page: Page) -> str:
    """The markup of one page, for the app to show."""
    return _templates().get_template(f"{page['kind']}.html").render(page=page)


def _short_names(sources: Sequence[str]) -> dict[str, str]:
    """Reports get passed on, so they name a file's folder only to tell it from another."""
    paths = {source: Path(source).absolute() for source in sources}
    counts = Counter(path.name for path in paths.values())
    return {
        source: path.name if counts[path.name] == 1 else f"{path.parent.name}/{path.name}"
        for source, path in paths.items()
    }


@cache
def _templates() -> Environment:
    return Environment(
        loader=PackageLoader(__package__, "viewer"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
