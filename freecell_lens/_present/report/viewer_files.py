"""The viewer's styles and scripts, which the report and the app share."""

from collections.abc import Sequence
from importlib.resources import files

STYLES = ("theme.css", "layout.css", "board.css")
# Joined into one module, so each file can use the names of those before it.
SHARED_SCRIPTS = (
    "dom.js",
    "geometry.js",
    "drawing.js",
    "board.js",
    "stage.js",
    "graph.js",
    "puzzle.js",
    "pages.js",
)


def joined(names: Sequence[str]) -> str:
    """The text of some of the viewer's files."""
    folder = files(__package__) / "viewer"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)
