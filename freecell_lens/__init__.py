"""Read, solve, analyse and review FreeCell games.

The names here are the whole public API; every other module may change. See docs/develop/api.md.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from freecell_engine.core.errors import BadInputError

if TYPE_CHECKING:
    from freecell_lens._api import analyze, read, review, solve
    from freecell_lens._results import Analysis, Game, Move, Reading, Review, Solution, Step
else:

    def __getattr__(name: str) -> object:
        """A public name, loaded at its first use, since every command imports this package."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("._api" if name.islower() else "._results", __name__), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "Analysis",
    "BadInputError",
    "Game",
    "Move",
    "Reading",
    "Review",
    "Solution",
    "Step",
    "analyze",
    "read",
    "review",
    "solve",
]
