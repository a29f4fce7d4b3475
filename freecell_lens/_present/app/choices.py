"""What the app's pages offer in their lists, in the words that the side window uses too."""

from typing import Any

from freecell_engine.core.variant import CELL_COUNTS, COLUMN_COUNTS, GAMES
from freecell_lens._words.app import for_the_page, too_large
from freecell_lens._words.rules import variant_name
from freecell_overlay.model import AUTOPLAYS, LEVELS, RUN_LIMITS


def choices(upload_bytes: int) -> dict[str, Any]:
    """Each list as pairs of a value and its label, and the limit of an upload."""
    lists: dict[str, dict[Any, str]] = {
        "game": {word: variant_name(game) for word, game in GAMES.items()},
        "cells": {count: str(count) for count in CELL_COUNTS},
        "columns": {count: str(count) for count in COLUMN_COUNTS},
        "build": {"colours": "In alternating colours", "suit": "By suit"},
        "spaces": {"any": "Any card", "kings": "Only a king"},
        "run_limit": RUN_LIMITS,
        "autoplay": AUTOPLAYS,
        "level": LEVELS,
    }
    return {
        "lists": {name: list(labels.items()) for name, labels in lists.items()},
        "upload_bytes": upload_bytes,
        "too_large": for_the_page(too_large(upload_bytes)),
    }
