"""The command line. Each command is the function of its name in the module of its name."""

import atexit
import gc
import sys
from importlib import import_module
from typing import Annotated, cast

import typer

from freecell_engine.core.errors import BadInputError
from freecell_lens._words.remedies import command_suggestion
from freecell_lens.cli._output import Status, describe_failure, prepare_streams, report_bad_input

# In the order of --help.
COMMANDS = [
    "app",
    "watch",
    "demo",
    "analyze",
    "review",
    "read",
    "solve",
    "teach",
    "lay-out",
    "cameras",
    "doctor",
    "shortcut",
]
DEFAULT_COMMAND = "watch"
_OWN_OPTIONS = ("--help", "-h", "--version")
# Typer exports no name for it that holds across its versions.
_UsageError = cast(type[typer.BadParameter], typer.BadParameter.__base__)


def main() -> None:
    """Run the command in sys.argv and exit with its status."""
    atexit.register(gc.freeze)  # Looking for garbage at the end is a tenth of a short command.
    prepare_streams()
    # The words stay in sys.argv: only there does Typer expand *.png for a Windows shell.
    if len(sys.argv) < 2 or (sys.argv[1].startswith("-") and sys.argv[1] not in _OWN_OPTIONS):
        sys.argv.insert(1, DEFAULT_COMMAND)
    command = sys.argv[1]
    # Typer has no option whose value may be left out.
    if "--camera" in sys.argv:
        after = sys.argv.index("--camera") + 1
        if after == len(sys.argv) or sys.argv[after].startswith("--"):
            sys.argv.insert(after, "0")
    try:
        if command not in COMMANDS and (remedy := command_suggestion(command, "")):
            raise BadInputError(f"{command} is no command{remedy}")
        # Typer itself ends quietly on Ctrl+C (status 130) and on a closed pipe.
        status = _build_app(command)(prog_name="freecell-lens", standalone_mode=False)
    except BadInputError as error:
        status = _refuse(str(error))
    except _UsageError as error:
        topic = f"freecell-lens {command}" if command in COMMANDS else "freecell-lens"
        status = _refuse(f"{error.format_message().rstrip('.')}. See `{topic} --help`.")
    except (KeyboardInterrupt, typer.Abort):
        status = 130
    except Exception as error:
        status = _refuse(describe_failure(error))
    sys.exit(status or Status.SURE)


def _refuse(message: str) -> Status:
    """Report a fault of the command line as a whole, not of one source."""
    report_bad_input("freecell-lens", message, as_json="--json" in sys.argv)
    return Status.BAD_INPUT


def _build_app(wanted: str) -> typer.Typer:
    """The parser, with only the wanted command, so that none pays for another's libraries."""
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
    )
    app.callback()(_front_page)
    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        function = name.replace("-", "_")
        app.command(name)(getattr(import_module(f"{__name__}.{function}"), function))
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"freecell-lens {version('freecell-lens')}")
        raise typer.Exit


def _front_page(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Live hints over any FreeCell app, screenshot analysis and review of recorded games.

    With no command, it watches the screen and draws the next move over your game.
    """
