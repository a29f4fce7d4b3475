import pytest

from freecell_engine.core.compare import renamed
from freecell_engine.text.notation import format_board
from freecell_engine.text.parser.board_text import parse_board
from tests.support import referee
from tests.support.labelled import PICTURES, truth


def test_read_prints_only_the_board_so_that_it_can_be_piped(run):
    status, output, messages = run("read", PICTURES / "kpat-fresh.png")
    assert (status, parse_board(output)) == (0, truth("kpat-fresh"))
    assert "Microsoft deal" in messages


def test_a_bad_file_does_not_stop_the_batch(run, tmp_path):
    (tmp_path / "empty.png").touch()
    sources = tmp_path / "empty.png", PICTURES / "spider.png", PICTURES / "penguins-easy.png"
    status, output, _ = run("read", "--json", *sources)
    bad, other_game, good = output
    assert (status, bad["status"], other_game["status"]) == (2, "error", "no-board")
    assert (good["status"], good["board"]) == ("ok", format_board(truth("penguins-easy")))
    assert all(len(rect) == 4 for rect in good["rects"].values())


def test_fixes_settle_a_deck_that_hides_its_suits(run):
    source, board = PICTURES / "hidden-suits.png", truth("hidden-suits")
    status, output, _ = run("read", "--json", source)
    (doubtful,) = output
    assert (status, doubtful["status"]) == (1, "uncertain")
    cards = {
        f"column {number}, card {depth}": card
        for number, column in enumerate(board.columns, 1)
        for depth, card in enumerate(column, 1)
    }
    assert all(cards[doubt["place"]] in doubt["options"] for doubt in doubtful["doubts"])
    fixes = [f"--fix={doubt['place']}={cards[doubt['place']]}" for doubt in doubtful["doubts"]]
    status, output, _ = run("read", source, *fixes)
    assert (status, parse_board(output)) == (0, board)


def test_a_taught_deck_is_picked_up_by_itself(run):
    assert run("read", PICTURES / "swiss-mid.png")[0] == 1
    assert run("teach", PICTURES / "swiss-fresh.png", PICTURES / "swiss-fresh.txt")[0] == 0
    status, output, _ = run("read", PICTURES / "swiss-mid.png")
    assert (status, parse_board(output)) == (0, truth("swiss-mid"))


@pytest.mark.parametrize("board", ["0", "1", "no-such-file"])
def test_teaching_the_wrong_board_saves_nothing(run, tmp_path, board):
    status, _, messages = run("teach", PICTURES / "kpat-fresh.png", board)
    assert (status, bool(messages)) == (2, True)
    assert not list(tmp_path.rglob("*.json"))


def test_debug_saves_a_picture_of_each_stage(run, tmp_path):
    run("read", PICTURES / "penguins-easy.png", "--debug", tmp_path / "stages")
    names = sorted(path.stem.split("-")[-1] for path in (tmp_path / "stages").iterdir())
    assert names == ["board", "cards", "names", "piles"]


def test_a_slip_in_the_typed_board_is_not_taught_unless_forced(run, tmp_path):
    slip = format_board(renamed(truth("kpat-fresh"), {"QH": "KS", "KS": "QH"}))
    (tmp_path / "slip.txt").write_text(slip)
    status, _, messages = run("teach", PICTURES / "kpat-fresh.png", "slip.txt")
    assert (status, "is QH, not KS" in messages) == (2, True)
    assert run("teach", PICTURES / "kpat-fresh.png", "slip.txt", "--force")[0] == 0


def test_teaching_again_mends_a_wrong_lesson(run, tmp_path):
    right = format_board(truth("kpat-fresh"))
    for lesson in (right.translate(str.maketrans("HD", "DH")), right):
        run("teach", PICTURES / "kpat-fresh.png", "-", "--force", typed=lesson.encode())
    assert parse_board(run("read", PICTURES / "kpat-end.png")[1]) == truth("kpat-end")


def test_a_guess_piped_into_solve_stays_a_guess(run):
    guess = run("read", PICTURES / "hidden-suits.png")[1].encode()
    status, output, _ = run("solve", "-", "--first", typed=guess)
    assert (status, "If read right: winnable" in output) == (1, True)


@pytest.mark.parametrize("fix", ["foundation=KC", "3.2=AH"])
def test_a_fix_that_the_picture_rules_out_is_bad_input(run, fix):
    status, _, messages = run("read", PICTURES / "kpat-end.png", "--fix", fix)
    assert (status, "cannot fix" in messages) == (2, True)


def test_a_picture_named_twice_is_answered_twice(run):
    assert len(run("read", "--json", *[PICTURES / "kpat-end.png"] * 2)[1]) == 2


def test_json_gives_the_game_the_piles_and_every_place(run):
    _, (record,), _ = run("read", PICTURES / "kpat-end.png", "--json")
    assert record["game"] == {"cells": 4, "columns": 8, "build": "colours", "spaces": "any"}
    assert record["piles"] == [list(column) for column in truth("kpat-end").columns if column]
    cells, columns = [f"cell {n}" for n in range(1, 5)], [f"column {n}" for n in range(1, 9)]
    assert [place["place"] for place in record["places"]] == cells + ["foundation"] * 4 + columns
    homes = [(place["suit"], place["rect"]) for place in record["places"] if place["suit"]]
    assert homes == [(card[1], record["rects"][card]) for card in ("9C", "JS", "9H", "TD")]


def test_a_relative_is_solved_by_its_own_rules_and_its_text_keeps_them(run):
    _, (record,), _ = run("analyze", PICTURES / "eight-off.png", "--first", "--json")
    assert record["game"] == {"cells": 8, "columns": 8, "build": "suit", "spaces": "kings"}
    assert record["notices"][0].startswith("Assumed: columns are built by suit, and only a king")
    assert referee.wins(record["board"], record["moves"])
    _, (again,), _ = run("solve", "-", "--first", "--json", typed=record["board"].encode())
    assert (again["game"], again["board"]) == (record["game"], record["board"])
