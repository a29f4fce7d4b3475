"""Loads the search, which the wheel's build has compiled to a plain library."""

import ctypes
import sys
import zlib
from collections.abc import Callable
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path

from freecell_engine.core.errors import BadInputError

LIBRARY_FOLDER = "freecell_engine_libs"
"""Among the installed packages, where an editable install has it too."""
ENTRY_POINT = "freecell_lens_advance"
WIDE_ENTRY_POINT, WIDE_CHECK = "freecell_lens_advance_avx2", "freecell_lens_has_avx2"
_KERNELS = Path(__file__).with_name("kernels")


class SearchMissingError(BadInputError):
    """The error for an installation whose search is missing, stale or refused by the system."""


def library_name(system: str) -> str:
    """The library's file, named for the kernels' text, so that a stale one is never found."""
    digest = 0
    for source in sorted(_KERNELS.glob("*.py"), key=lambda path: path.name):
        digest = zlib.crc32(source.read_bytes(), digest)
    suffix = {"windows": "dll", "macos": "dylib"}.get(system, "so")
    return f"search-{digest:08x}.{suffix}"


@cache
def entry_point() -> Callable[[int], int]:
    """`kernels.entry.advance`, which takes a workspace's address and releases the GIL."""
    library = load_library()
    is_wide = hasattr(library, WIDE_CHECK) and library[WIDE_CHECK]()
    prototype = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)
    return prototype((WIDE_ENTRY_POINT if is_wide else ENTRY_POINT, library))


def load_library() -> ctypes.CDLL:
    """The library of today's kernels. Raises SearchMissingError."""
    name = library_name({"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux"))
    found = PathFinder.find_spec(LIBRARY_FOLDER)
    for folder in (found and found.submodule_search_locations) or ():
        if (path := Path(folder, name).absolute()).exists():
            try:
                return ctypes.CDLL(str(path))
            except OSError as error:
                raise SearchMissingError(
                    f"the solver does not load ({error}); a virus scanner may have blocked it. "
                    "Allow it there, or install FreeCell Lens again"
                ) from error
    raise SearchMissingError(
        "the solver is missing, or older than its source. Install FreeCell Lens again; "
        "in a checkout, `uv run` builds it anew"
    )
