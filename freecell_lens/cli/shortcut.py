"""The `shortcut` command."""

from freecell_lens._words import system as words
from freecell_lens.cli._output import show


def shortcut() -> None:
    """Make a shortcut that opens the app with no console.

    It goes on the desktop and in the Start menu; on Linux, in the applications menu.
    """
    from freecell_lens._usecases.shortcut import make_shortcuts

    for path in make_shortcuts():
        show(words.shortcut_made(path))
