"""Where the player's own files live, and writing files without ever leaving half of one."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import platformdirs

from freecell_engine.core.errors import BadInputError

HOME_VARIABLE = "FREECELL_LENS_HOME"


def home_folder() -> Path:
    """The folder for settings, decks and games. It exists only once something is saved in it."""
    if chosen := os.environ.get(HOME_VARIABLE):
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("freecell-lens", appauthor=False)


def can_write_in(folder: Path) -> bool:
    """Whether the folder, or the one in which it would be made, takes new files."""
    folder = folder.absolute()
    existing = next((each for each in (folder, *folder.parents) if os.path.lexists(each)), folder)
    return existing.is_dir() and os.access(existing, os.W_OK)


def check_writable(path: Path) -> None:
    """Raise BadInputError now, before long work, if `path` cannot be written. It may fail later."""
    if not can_write_in(path.parent):
        raise BadInputError(f"cannot write {path}: {path.parent} is not a folder that takes files")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to write, which then takes the place of `path` in one step.

    After any failure `path` is as it was and the draft is gone. Missing folders are made.
    """
    # Through a link, the file that it points to is replaced and the link stays.
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{secrets.token_hex(6)}.part"
    try:
        if path.exists() and not path.is_file():
            kind = "a folder" if path.is_dir() else "not an ordinary file"
            raise BadInputError(f"cannot write {path}: it is {kind}")
        target.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except (FileExistsError, NotADirectoryError) as error:
        raise BadInputError(f"cannot write {path}: {path.parent} is not a folder") from error
    except OSError as error:
        raise BadInputError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_atomically(path: Path, data: bytes | str) -> None:
    """Replace `path` with `data`; text is written as UTF-8."""
    # File names that are not valid Unicode reach reports as lone surrogates.
    content = data.encode(errors="replace") if isinstance(data, str) else data
    with replacing(path) as draft:
        draft.write_bytes(content)


def put_aside(path: Path) -> Path:
    """Give a file that cannot be used another name, so that it is kept. Returns where it is."""
    names = (path.with_name(f"{path.stem}-damaged-{n}{path.suffix}") for n in count(1))
    try:
        return path.rename(next(name for name in names if not name.exists()))
    except OSError:
        return path
