"""`freecell-lens-gui`: the same commands with no console, and their messages in a window."""

import io
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout

from freecell_lens import cli
from freecell_overlay.platforms.launcher import show_message
from freecell_overlay.platforms.startup import DisplayError

_KEPT_CHARACTERS = 2000
_LIVE_COMMANDS = ("watch", "demo", "app")


class _Tail(io.TextIOBase):
    """A stream that keeps only the end of what is written, as `watch` may run for hours."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-_KEPT_CHARACTERS:]
        return len(text)


def main() -> None:
    """Run the command in sys.argv, and show what it printed."""
    results, messages = _Tail(), _Tail()
    status: str | int | None = 0
    with redirect_stdout(results), redirect_stderr(messages):
        try:
            cli.main()
        except SystemExit as end:
            status = end.code
        except Exception:
            traceback.print_exc()
            status = 1
    # A live command has shown its results in its own window.
    if len(sys.argv) > 1 and sys.argv[1] not in _LIVE_COMMANDS:
        _show(results.text + messages.text)
    elif status:
        _show(messages.text)
    sys.exit(status)


def open_app() -> None:
    """`freecell-lens-app`, for a shortcut: those of Windows are made with no arguments."""
    sys.argv[1:] = ["app"]
    main()


def _show(text: str) -> None:
    if text := text.strip():
        try:
            show_message(text)
        except DisplayError:
            print(text, file=sys.stderr)
