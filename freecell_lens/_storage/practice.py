"""Which puzzles the player has solved, and when the others were last tried."""

import logging
from pathlib import Path
from typing import Literal

import msgspec

from freecell_lens._storage.files import put_aside, write_atomically

_log = logging.getLogger(__name__)


class PracticeRecord(msgspec.Struct):
    """`missed` has the puzzles that were tried and not solved, the longest ago first."""

    version: Literal[1]
    solved: list[str] = []
    missed: list[str] = []


def load_practice(path: Path) -> PracticeRecord:
    """The record. A file that cannot be used is put aside, and reported."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=PracticeRecord)
    except (FileNotFoundError, NotADirectoryError):
        pass
    except (OSError, msgspec.DecodeError, UnicodeError) as error:
        _log.warning("%s cannot be used (%s), and is now %s", path, error, put_aside(path).name)
    return PracticeRecord(1)


def save_practice(path: Path, record: PracticeRecord) -> None:
    """Write the record. Raises BadInputError."""
    write_atomically(path, msgspec.json.encode(record))
