"""The side window's settings, kept between runs."""

import json
import logging
from dataclasses import asdict
from pathlib import Path
from typing import Any

from freecell_engine.coach.settings import Level, Settings
from freecell_engine.core.rules import Autoplay, RunLimit
from freecell_lens._storage.files import home_folder, put_aside, write_atomically

VERSION = 1
_MAX_BYTES = 100_000
_log = logging.getLogger(__name__)


def settings_path() -> Path:
    """The file of the settings."""
    return home_folder() / "settings.json"


def load_settings(path: Path) -> tuple[Settings, Path | None]:
    """The settings; or the defaults, and where a file that cannot be used has been put aside."""
    try:
        with path.open("rb") as file:
            return _parse(file.read(_MAX_BYTES)), None
    except (FileNotFoundError, NotADirectoryError):
        return Settings(), None
    except (OSError, ValueError, RecursionError) as error:
        aside = put_aside(path)
        _log.warning("%s cannot be used (%s), and is now %s", path, error, aside.name)
        return Settings(), aside


def save_settings(path: Path, settings: Settings) -> None:
    """Write the settings. Raises BadInputError."""
    write_atomically(path, json.dumps({"version": VERSION, **asdict(settings)}, indent=2))


def _parse(data: bytes) -> Settings:
    record = json.loads(data)
    if not isinstance(record, dict) or record.get("version") != VERSION:
        raise ValueError(f"they are not in format {VERSION}")
    return settings_of(record)


def settings_of(record: dict[str, Any]) -> Settings:
    """The settings that a record has in the words of the flags. Raises ValueError."""
    run_limit, autoplay = record.get("run_limit"), record.get("autoplay")
    return Settings(
        Level(record.get("level", Settings.level)),
        None if run_limit is None else RunLimit(run_limit),
        None if autoplay is None else Autoplay(autoplay),
    )
