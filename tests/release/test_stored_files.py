"""A file of each released format, as that release wrote it, opens whole."""

import json
import shutil
from pathlib import Path

from freecell_lens._storage.practice import load_practice
from freecell_lens._storage.settings import load_settings

FIXTURES = Path(__file__).parents[2] / "fixtures"


def test_settings_of_format_1(tmp_path):
    settings, fault = load_settings(
        Path(shutil.copy(FIXTURES / "settings/format-1.json", tmp_path))
    )
    assert (settings.level, settings.run_limit, settings.autoplay) == ("card", "linear", None)
    assert not fault


def test_a_taught_deck_of_format_1(run, tmp_path):
    picture = FIXTURES / "pictures/swiss-mid.png"
    (decks := tmp_path / "home" / "decks").mkdir(parents=True)
    shutil.copy(FIXTURES / "decks/format-1.json", decks)
    status, (record,), messages = run("read", "--json", picture)
    assert (status, record["board"], messages) == (0, picture.with_suffix(".txt").read_text(), "")


def test_a_saved_game_of_format_1(run):
    """It has an undo past the first board seen, autoplay, a gap and a card taken back."""
    path = FIXTURES / "games/format-1.json"
    (saved,) = json.loads(path.read_bytes())["games"]
    (opened,) = run("review", "--json", path)[1][0]["games"]
    for step, again in zip(saved.pop("steps"), opened["steps"], strict=True):
        assert again.items() >= step.items()
    assert opened.items() >= saved.items()


def test_saved_games_of_format_2(run):
    """One is of Eight Off, and one has a run beyond every limit."""
    path = FIXTURES / "games/format-2.json"
    opened = run("review", "--json", path)[1][0]["games"]
    for saved, game in zip(json.loads(path.read_bytes())["games"], opened, strict=True):
        for step, again in zip(saved.pop("steps"), game["steps"], strict=True):
            assert again.items() >= step.items()
        assert game.items() >= saved.items()


def test_practice_of_format_1(tmp_path):
    record = load_practice(Path(shutil.copy(FIXTURES / "practice/format-1.json", tmp_path)))
    assert (record.solved, record.missed) == (["3f1c0a9be27d4c55"], ["90ab12cd34ef5678"])
