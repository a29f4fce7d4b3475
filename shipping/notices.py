"""Gathers the licences of all that a bundle holds."""

import json
import re
import shutil
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import Any

_OWN_TEXTS = Path(__file__).with_name("licences")
_IS_NOTICE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)


def write_notices(
    bundle: Path, packages: Path, python: Path, within_wheels: Iterable[Path]
) -> None:
    """Fill the bundle's `licences` with each part's, and list the parts in its README.txt.

    The last two are conda environments. Of `python`, only what is shipped counts.
    """
    shutil.copytree(_OWN_TEXTS, folder := bundle / "licences")
    shipped = {path.name for pattern in ("*", "lib/*", "bin/*") for path in bundle.glob(pattern)}
    used = (each for each in _records(python) if shipped & {Path(f).name for f in each["files"]})
    parts = [
        *_wheels(packages),
        *(_conda_part(each, each["version"]) for each in used),
        *(_conda_part(each, "(within av, on some systems)") for each in _records(*within_wheels)),
    ]
    lines = []
    for name, licence, files in sorted(parts, key=lambda part: part[0].lower()):
        lines.append(f"{name}: {licence}\n")
        for file in files:
            copy = folder / name.split()[0] / file.name
            copy.parent.mkdir(exist_ok=True)
            # Libraries within one wheel may each have a file of the same name.
            with copy.open("ab") as notice:
                notice.write(file.read_bytes() + b"\n")
    with (folder / "README.txt").open("a", encoding="utf-8") as readme:
        readme.writelines(lines)


def _wheels(packages: Path) -> Iterator[tuple[str, str, list[Path]]]:
    for each in metadata.distributions(path=[str(packages)]):
        about = each.metadata.json
        licence = str(about.get("license_expression") or about.get("license") or "")
        files = [packages / file for file in each.files or () if _IS_NOTICE.search(str(file))]
        is_name = licence and "\n" not in licence
        kept = [file for file in files if file.is_file()]
        yield f"{each.name} {each.version}", licence if is_name else "see its folder", kept


def _records(*environments: Path) -> list[Any]:
    paths = (path for each in environments for path in each.glob("conda-meta/*.json"))
    return [json.loads(path.read_bytes()) for path in paths]


def _conda_part(record: Any, version: str) -> tuple[str, str, list[Path]]:
    texts = Path(record["extracted_package_dir"], "info/licenses").rglob("*")
    return f"{record['name']} {version}", record["license"], sorted(filter(Path.is_file, texts))
