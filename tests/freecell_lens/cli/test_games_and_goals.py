"""Other games, written moves and goals, through the commands and the API."""

import re

import pytest

import freecell_lens as lens
from freecell_engine.core.deals import deal
from freecell_engine.core.variant import Variant
from freecell_engine.text.notation import format_board
from tests.support import referee
from tests.support.boards import board_of
from tests.support.games import NEEDED_SIX
from tests.support.labelled import PICTURES

NEEDS_A_CARD_BACK = format_board(
    board_of(
        "H-6 C-6 D-3 S-6",
        "KC KD KH KS",
        *("6D 4D 5D", "7H 7C 7S 7D", "8H 8C 8S 8D 9D", "TH 9C 9H"),
        *("TS TC TD 9S", "QS JC JD", "QC QD JH", "QH JS"),
    )
).encode()


def answer(run, *words, **others):
    _, (record,), _ = run(*words, "--json", **others)
    return record


def test_a_named_game_can_have_one_rule_changed(run):
    record = answer(run, "solve", "--deal", 2, "--game", "Bakers", "--cells", 6, "--first")
    assert record["game"] == {"cells": 6, "columns": 8, "build": "suit", "spaces": "any"}
    assert referee.wins(record["board"], record["moves"])


def test_cells_that_were_assumed_are_said(run):
    text = format_board(deal(1, variant=Variant(cells=2))).partition("#")[0].encode()
    assumed = answer(run, "solve", "-", "--first", typed=text)
    assert (assumed["verdict"], assumed["deal"]) == ("winnable", 1)
    assert assumed["notices"][0].startswith("The text lists 2 cells, but 4 cells were assumed.")
    told = answer(run, "solve", "-", "--first", "--cells", 2, typed=text)
    assert (told["verdict"], "--cells" in str(told["notices"])) == ("lost", False)


def test_a_loss_says_when_it_rests_on_cards_staying_home(run):
    lost = answer(run, "solve", "-", typed=NEEDS_A_CARD_BACK)
    assert (lost["verdict"], "--take-back" in lost["notices"][0]) == ("lost", True)
    won = answer(run, "solve", "-", "--take-back", typed=NEEDS_A_CARD_BACK)
    assert referee.wins(won["board"], won["moves"], take_back=True)
    assert answer(run, "solve", "--deal", 11982)["notices"] == []


def test_solve_goes_on_after_the_moves_and_reads_its_own_text(run):
    record = answer(run, "solve", "--deal", 1, "--moves", "4a 7b", "--first")
    assert (record["deal"], record["board"].splitlines()[1]) == (1, "Freecells: 6H 8C - -")
    assert referee.wins(record["board"], record["moves"])
    _, text, _ = run("solve", "--deal", 3)
    assert "Won: every card is home." in run("solve", "-", typed=text.encode())[1]


@pytest.mark.parametrize(
    ("goal", "within", "verdict", "length"),
    [
        ("AS", None, "winnable", 4),
        ("a♠", 3, "lost", 0),
        ("2xA", 4, "winnable", 4),
        ("AS, AC", 4, "winnable", 4),
    ],
)
def test_a_goal_ends_the_line_or_is_proved_out_of_reach(goal, within, verdict, length):
    found = lens.solve(deal=1, goal=goal, within=within, seconds=60)
    assert (found.verdict, len(found.moves)) == (verdict, length)
    assert found.optimal == (verdict == "winnable")


def test_a_win_within_too_few_moves_is_out_of_reach(run):
    status, text, _ = run("solve", "--deal", 3, "--within", 69, "--time", 60)
    assert (status, text.splitlines()[-1][:12]) == (0, "Out of reach")
    assert len(answer(run, "solve", "--deal", 3, "--within", 70, "--first")["moves"]) == 70


def test_an_analysis_ranks_moves_by_the_goal(run):
    record = answer(run, "analyze", PICTURES / "kpat-fresh.png", "--goal", "1xA", "--within", 12)
    assert record["moves"][-1]["cards"][0][0] == "A"
    assert record["ranking"][0]["moves_to_win"] == len(record["moves"]) == record["lower_bound"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--goal", "5xK"), "four cards of each rank"),
        (("--goal", "kings"), '"KINGS" is no goal'),
        (("--cells", 9), "cells must be from 0 to 8"),
        (("--game", "spider"), "game must be one of freecell, bakers"),
    ],
)
def test_a_bad_rule_is_named(run, words, cause):
    status, (record,), _ = run("solve", "--deal", 1, *words, "--json")
    assert (status, cause in record["message"]) == (2, True)


def test_written_moves_are_graded_with_no_video(run):
    record = answer(run, "review", "-", "--moves", "5h", typed=format_board(NEEDED_SIX).encode())
    (game,) = record["games"]
    assert (game["losing_step"], game["steps"][0]["certain"], record["sure"]) == (0, True, True)
    (game,) = lens.review(3, moves="1a 2b", seconds=60).games
    assert (game.deal, game.result, [step.certain for step in game.steps]) == (
        3,
        "unfinished",
        [True] * 2,
    )


def test_a_report_of_a_deal_gives_its_difficulty(run, tmp_path):
    run("solve", "--deal", 3, "--out", tmp_path / "deal.html")
    assert "Difficulty: medium. It can be won with 2 cells, and no fewer" in (
        tmp_path / "deal.html"
    ).read_text("utf-8")


@pytest.mark.parametrize(("within", "said"), [(2, "Out of reach"), (20, "Goal in 1")])
def test_the_report_of_a_goal_calls_no_game_won_or_lost(run, tmp_path, within, said):
    answer(
        run, "solve", "--deal", 1, "--goal", "1xA", "--within", within, "--out", tmp_path / "a.html"
    )
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    standings = set(re.findall(r'"standing": ?"([^"]*)"', page))
    assert said in standings
    assert not [each for each in standings if each.startswith(("Win", "Lost"))]
    assert "playing on wins" not in page
