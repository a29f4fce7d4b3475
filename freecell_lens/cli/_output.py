"""Results go to standard output; progress and messages go to standard error."""

import io
import json
import logging
import os
import re
import sys
import traceback
from collections.abc import Mapping
from enum import IntEnum
from typing import Any

from freecell_lens._words.remedies import unforeseen

TRACEBACK_VARIABLE = "FREECELL_LENS_TRACEBACK"
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Status(IntEnum):
    """Exit statuses. A batch ends with the highest of its items."""

    SURE = 0
    UNSURE = 1
    BAD_INPUT = 2


def prepare_streams() -> None:
    """Make printing safe everywhere, and show the product's notices."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # Started without a console, by pythonw.
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe or file a code page that has no suit symbols.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    for package in ("freecell_engine", "freecell_vision", "freecell_overlay", "freecell_lens"):
        logger = logging.getLogger(package)
        logger.setLevel(logging.INFO)
        logger.addHandler(_NOTICES)


def show(text: str) -> None:
    """Print a result."""
    _write_line(_printable(text))


def _write_line(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        # Windows reports a closed pipe as EINVAL. Python must not flush it again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError) and sys.platform != "win32":
            tell(f"freecell-lens: cannot write the output: {error.strerror}")
        sys.exit(Status.UNSURE)


def show_json(record: Mapping[str, Any]) -> None:
    """Print one line of JSON, in ASCII so that any reader's encoding will do.

    JSON spells out control characters by itself.
    """
    _write_line(json.dumps(record, check_circular=False))


def tell(message: str) -> None:
    """Print a message that is no result."""
    print(_printable(message), file=sys.stderr, flush=True)


def report_bad_input(source: str, message: str, as_json: bool) -> None:
    """Print why a source has no answer."""
    if as_json:
        show_json({"source": source, "status": "error", "message": message})
    else:
        tell(f"{source}: {message}")


def describe_failure(error: Exception) -> str:
    """The line for an unforeseen failure. Its traceback is printed only if that was asked for."""
    if os.environ.get(TRACEBACK_VARIABLE):
        traceback.print_exception(error)
    return unforeseen(error)


def _printable(text: str) -> str:
    """The text with its control characters spelt out: a file's name must not drive the terminal."""
    return _CONTROLS.sub(lambda found: repr(found[0])[1:-1], text)


class _Notices(logging.Handler):
    """Prints log records to standard error as it is now: a progress bar replaces it."""

    def emit(self, record: logging.LogRecord) -> None:
        tell(record.getMessage())


_NOTICES = _Notices()
