import json

import pytest

from freecell_engine.core.board import Move
from freecell_engine.core.errors import BadInputError
from freecell_lens._storage.practice import load_practice
from freecell_lens._usecases.job import Job
from freecell_lens._usecases.library import Library
from freecell_lens._usecases.practice import Practice
from freecell_lens._usecases.review import ReviewOptions, review_recording, review_text
from tests.support.app import FIXTURES, save_game
from tests.support.boards import COLUMNS
from tests.support.lines import parse_moves

QUEENS = "Foundations: H-9 C-Q D-T S-T\n: TH QH\n: JS QS\n: KH JH\n: KS\n: JD KC\n: QD\n: KD\n:\n"


def caught_up(home):
    library = Library(home)
    library.refresh()
    while library.catch_up(Job()):
        pass
    return library


@pytest.mark.parametrize("index", [None, b"", b"not a database " * 99])
def test_the_index_is_made_again_from_the_files(home, index):
    save_game(home, "format-1.json", "2026-03-02 11.30.00")
    before = caught_up(home).search("", 0)
    assert (before.rows[0].date, before.rows[0].deal) == ("2026-03-02T11:30:00", 1)
    for path in home.glob("library.sqlite*"):
        path.unlink()
    if index is not None:
        (home / "library.sqlite").write_bytes(index)
    assert caught_up(home).search("", 0) == before


def test_a_game_of_the_first_release_opens_whole_and_its_file_is_left_as_it_is(home):
    path = save_game(home, "format-1.json", "old")
    (graded,) = caught_up(home).open("old", Job()).review.games
    assert len(graded.steps) == len(json.loads(path.read_bytes())["games"][0]["steps"])
    assert path.read_bytes() == (FIXTURES / "games/format-1.json").read_bytes()


@pytest.mark.parametrize("text", ["%", "_", "' OR 1=1 --", "\\", "11"])
def test_searched_text_stays_text(home, text):
    save_game(home, "format-1.json", "2026-03-02 10.30.00")
    library = caught_up(home)
    assert (library.search(text, 0).total, library.search("Deal #1", 0).total) == (0, 1)


def test_a_recording_keeps_its_frames_in_its_file_but_not_in_an_export(home):
    library, found = Library(home), review_recording(FIXTURES / "screenshots", ReviewOptions())
    (name,) = library.add(found, "shots", "imported")
    assert library.add(found, "the same again", "imported") == [name]
    opened = Library(home).open(name, Job())
    moments = {step.step.t for step in found.games[0].steps if step.is_key_moment}
    assert (opened.about.title, opened.about.unit) == ("shots", "pictures")
    assert opened.about.frames.keys() == moments
    assert "about" not in json.loads(library.exported(name))


def test_every_equally_good_move_solves_a_puzzle_and_that_is_kept(home):
    library = Library(home)
    library.add(review_text(f"{QUEENS}\n65", ReviewOptions()), "", "typed")
    practice = Practice(library.index, home)
    puzzle = practice.puzzle(*practice.tally().due)
    for words, solves in {"65": False, "1a": True, "2d": True, "28": True}.items():
        (move,) = parse_moves(puzzle.board, words)
        assert practice.judge(puzzle, move, is_first_try=False).solves == solves
    assert Practice(library.index, home).tally().solved == 0
    practice.judge(puzzle, move, is_first_try=True)
    assert Practice(library.index, home).tally() == (1, [])
    with pytest.raises(BadInputError, match="QH does not go on QS"):
        practice.judge(puzzle, Move(("QH",), COLUMNS[0], COLUMNS[1]), is_first_try=True)


def test_a_record_of_practice_that_cannot_be_used_is_kept_aside(tmp_path):
    (tmp_path / "practice.json").write_text('{"version": 2, "solved": ["a"]}')
    assert load_practice(tmp_path / "practice.json").solved == []
    assert '"a"' in (tmp_path / "practice-damaged-1.json").read_text()
