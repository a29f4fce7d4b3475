"""Makes shortcuts that open the app with no console."""

import os
import re
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path

from freecell_engine.core.errors import BadInputError
from freecell_lens._storage.files import replacing, write_atomically
from freecell_overlay.model import TITLE
from freecell_overlay.platforms.launcher import make_windows_shortcuts

_ICON = Path(__file__).parents[1] / "_app/pages/icon.svg"


def make_shortcuts() -> list[Path]:
    """Make this system's shortcuts, and return their files. Raises BadInputError."""
    if sys.platform == "win32":
        try:
            return make_windows_shortcuts(_installed("freecell-lens-app"))
        except OSError as error:
            raise BadInputError(f"cannot make the shortcut: {error}") from error
    elif sys.platform == "darwin":
        return [_make_terminal_script(_installed("freecell-lens"))]
    else:
        return [_make_menu_entry(_installed("freecell-lens-app"))]


def _installed(program: str) -> Path:
    folders = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    if found := shutil.which(program, path=folders):
        return Path(found).absolute()
    raise BadInputError(f"{program} is missing; install FreeCell Lens again")


def _make_terminal_script(program: Path) -> Path:
    """A script on the desktop. macOS lets Terminal record the screen, so it runs there."""
    script = Path.home() / "Desktop" / f"{TITLE}.command"
    with replacing(script) as draft:
        draft.write_text(f"#!/bin/sh\nexec {shlex.quote(str(program))} app\n", encoding="utf-8")
        draft.chmod(0o755)
    return script


def _make_menu_entry(program: Path) -> Path:
    import platformdirs

    entry = platformdirs.user_data_path("applications") / "freecell-lens.desktop"
    write_atomically(entry, menu_entry(program, str(_ICON)))
    return entry


def menu_entry(program: Path, icon: str) -> str:
    """The text of a Linux menu entry."""
    # The Desktop Entry Specification escapes twice: in the quoted word, then in the value.
    quoted = re.sub(r'(["`$\\])', r"\\\1", str(program)).replace("\\", "\\\\").replace("%", "%%")
    return (
        f'[Desktop Entry]\nType=Application\nName={TITLE}\nExec="{quoted}"\n'
        f"Comment=Live hints over any FreeCell app\nIcon={icon}\nCategories=Game;CardGame;\n"
    )
