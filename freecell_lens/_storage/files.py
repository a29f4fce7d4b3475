"""Where the player's own files live, and writing files without ever leaving half of one."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from freecell_engine.core.errors import BadInputError

HOME_VARIABLE = "FREECELL_LENS_HOME"
_HELD_ERRORS = (5, 32)
"""Windows' "access is denied" and "being used by another process"."""
_HELD_PAUSES_S = (0.01, 0.03, 0.1, 0.3, 0.6, 1.0)


def home_folder() -> Path:
    """The folder for settings, decks and games. It exists only once something is saved in it."""
    if chosen := os.environ.get(HOME_VARIABLE):
        return Path(chosen).expanduser().absolute()
    import platformdirs  # Slow to import, and a typed board needs no folder.

    return platformdirs.user_data_path("freecell-lens", appauthor=False)


def can_write_in(folder: Path) -> bool:
    """Whether the folder, or the one in which it would be made, takes new files."""
    folder = folder.absolute()
    existing = next((each for each in (folder, *folder.parents) if os.path.lexists(each)), folder)
    # By trial, since on Windows `os.access` ignores access lists.
    try:
        (trial := _draft_in(existing)).touch(exist_ok=False)
    except OSError:
        return False
    with suppress(OSError):
        trial.unlink()
    return True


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
    draft = _draft_in(target.parent)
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
        move(draft, target)
    except (FileExistsError, NotADirectoryError) as error:
        raise BadInputError(f"cannot write {path}: {path.parent} is not a folder") from error
    except OSError as error:
        raise BadInputError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def move(source: Path, target: Path) -> Path:
    """`source.replace(target)`, which waits while a virus scanner or a sync client holds either."""
    for pause_s in _HELD_PAUSES_S:
        try:
            return source.replace(target)
        except OSError as error:
            if getattr(error, "winerror", None) not in _HELD_ERRORS:
                raise
        time.sleep(pause_s)
    return source.replace(target)


def _draft_in(folder: Path) -> Path:
    return folder / f".{os.urandom(6).hex()}.part"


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
        return move(path, next(name for name in names if not name.exists()))
    except OSError:
        return path
