"""Gathers pages, and writes them with the viewer as one file."""

import base64
import hashlib
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from freecell_lens._present.report.game_page import game_page
from freecell_lens._present.report.parts import Page
from freecell_lens._present.report.position_page import answer_page, position_page
from freecell_lens._storage.files import write_atomically
from freecell_lens._usecases.analyze import Analysis
from freecell_lens._usecases.review import Review
from freecell_lens._usecases.solve import BoardAnswer, BoardStudy
from freecell_lens._words.games import game_name

_STYLES = ("theme.css", "layout.css", "board.css")
# Joined into one module, so each file can use the names of those before it.
_SCRIPTS = (
    "dom.js",
    "geometry.js",
    "drawing.js",
    "board.js",
    "stage.js",
    "graph.js",
    "puzzle.js",
    "pages.js",
    "main.js",
)


class Report:
    """The pages of one or more sources. Each page gets a tab."""

    def __init__(self) -> None:
        self._pages: dict[str, Sequence[Page]] = {}
        self._notices: list[tuple[str, str]] = []

    @property
    def is_empty(self) -> bool:
        return not any(self._pages.values())

    def add_review(self, source: str, review: Review) -> None:
        found = review.found
        pages = [game_page(game, found.frames_at, found.unit) for game in review.games]
        self.add(source, pages, found.notices)

    def add_analysis(self, source: str, analysis: Analysis) -> None:
        self.add(source, [position_page(analysis)])

    def add_answer(self, source: str, answer: BoardAnswer, study: BoardStudy) -> None:
        self.add(source, [answer_page(answer, study)])

    def add(self, source: str, pages: Sequence[Page], notices: Sequence[str] = ()) -> None:
        self._pages[source] = pages
        self._notices += [(source, notice) for notice in notices]

    def write(self, out: Path, title: str = "") -> None:
        # Reports get passed on, so they name the file and not the folders above it.
        names = {source: Path(source).absolute().name for source in self._pages}
        prefixes = {source: f"{name}: " * (len(names) > 1) for source, name in names.items()}
        pages = [
            page | {"name": prefixes[source] + game_name(number) if len(own) > 1 else names[source]}
            for source, own in self._pages.items()
            for number, page in enumerate(own, 1)
        ]
        notices = [prefixes[source] + notice for source, notice in self._notices]
        write_atomically(out, _render(title or ", ".join(names.values()), pages, notices))


def _render(title: str, pages: Sequence[Page], notices: Sequence[str]) -> str:
    templates = Environment(
        loader=PackageLoader(__package__, "viewer"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    script = _joined(_SCRIPTS)
    return templates.get_template("report.html").render(
        title=title,
        pages=pages,
        notices=notices,
        style=_joined(_STYLES),
        script=script,
        # The page's security policy lets this script run and no other.
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _joined(names: Sequence[str]) -> Markup:
    folder = files(__package__) / "viewer"
    return Markup("\n".join((folder / name).read_text(encoding="utf-8") for name in names))
