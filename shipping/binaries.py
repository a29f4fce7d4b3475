"""What executables and shared libraries need of each other, in the formats of all three systems."""

from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import Any

import lief

_MAGIC = (b"MZ", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")

lief.logging.disable()
lief.disable_leak_warning()


def binaries_in(folder: Path) -> list[Path]:
    """The executables and libraries at any depth."""
    return sorted(path for path in folder.rglob("*") if path.is_file() and _is_binary(path))


def needs(binary: Path) -> frozenset[str]:
    """The file names, in lower case, of the libraries without which a binary does not load."""
    libraries = _parsed(binary).libraries
    names = (getattr(library, "name", library) for library in libraries)
    return frozenset(PurePosixPath(name).name.lower() for name in names)


def exports(library: Path) -> list[str]:
    """The names of a library's functions and data, as C spells them."""
    parsed = _parsed(library)
    if library.suffix == ".dll":
        return [str(entry.name) for entry in parsed.get_export().entries if entry.name]
    prefix = "_" if isinstance(parsed, lief.MachO.Binary) else ""
    return sorted({symbol.name.removeprefix(prefix) for symbol in parsed.exported_symbols})


def with_needs(roots: Iterable[Path], pool: Iterable[Path]) -> set[Path]:
    """The roots, and whichever of the pool they need, directly or not."""
    by_name = {path.name.lower(): path for path in pool}
    found, waiting = set[Path](), list(roots)
    while waiting:
        if (binary := waiting.pop()) not in found:
            found.add(binary)
            waiting += (by_name[name] for name in needs(binary) & by_name.keys())
    return found


def unmet_needs(folder: Path) -> set[str]:
    """The libraries that the system must supply to the binaries in a folder."""
    binaries = binaries_in(folder)
    return set[str]().union(*map(needs, binaries)) - {path.name.lower() for path in binaries}


def _is_binary(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4).startswith(_MAGIC)


def _parsed(binary: Path) -> Any:
    return lief.parse(binary)
