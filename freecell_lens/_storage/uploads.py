"""The files that a page has sent, kept in the player's folder while the app runs."""

import secrets
import shutil
import threading
from pathlib import Path

from pathvalidate import sanitize_filename

from freecell_engine.core.errors import BadInputError

MOST_KEPT = 20
_LONGEST_NAME = 120


class Uploads:
    """A folder for each upload, named by a random key. For any thread.

    The oldest are removed, but never one that is being held for a review.
    """

    def __init__(self, root: Path) -> None:
        self._root, self._lock = root, threading.Lock()
        self._kept: list[str] = []
        self._held: set[str] = set()
        self.clear()

    def begin(self) -> str:
        """Make an empty upload, and return its key. Raises BadInputError."""
        key = secrets.token_hex(12)
        try:
            (self._root / key).mkdir(parents=True)
        except OSError as error:
            raise BadInputError(f"cannot write in {self._root}: {error.strerror}") from error
        with self._lock:
            self._kept.append(key)
            old = [each for each in self._kept if each not in self._held][:-MOST_KEPT]
        for each in old:
            self.remove(each)
        return key

    def folder(self, key: str) -> Path:
        """An upload's folder. Raises BadInputError for a key that is none of ours."""
        if key not in self._kept:
            raise BadInputError("this file is no longer held; choose it again")
        return self._root / key

    def new_file(self, key: str, name: str) -> Path:
        """Where to write a file of an upload, under a name like the one given that is safe."""
        safe = sanitize_filename(name, "_", max_len=1000).lstrip(".")[-_LONGEST_NAME:] or "file"
        safe = safe.encode(errors="replace")[-2 * _LONGEST_NAME :].decode(errors="ignore")
        path = self.folder(key) / safe
        return path.with_stem(f"{path.stem} {secrets.token_hex(3)}") if path.exists() else path

    def hold(self, key: str) -> None:
        with self._lock:
            self._held.add(key)

    def remove(self, key: str) -> None:
        with self._lock:
            if key not in self._kept:
                return
            self._kept.remove(key)
            self._held.discard(key)
        shutil.rmtree(self._root / key, ignore_errors=True)

    def clear(self) -> None:
        shutil.rmtree(self._root, ignore_errors=True)
