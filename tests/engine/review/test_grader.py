import random
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

from freecell_engine.core.board import Move
from freecell_engine.core.deals import deal
from freecell_engine.core.places import FOUNDATION
from freecell_engine.core.rules import Autoplay, Rules, RunLimit
from freecell_engine.history.game import Game, Step
from freecell_engine.history.storage import load_games
from freecell_engine.review.config import Effort
from freecell_engine.review.grader import grade_game
from freecell_engine.review.grades import Grade, Rating
from freecell_engine.solver.driver import solve
from freecell_engine.solver.solution import Limits, Verdict
from freecell_engine.text.notation import format_board
from tests.support import referee
from tests.support.boards import COLUMNS, board_of, random_board, wins
from tests.support.games import BURIED_JACK, NEEDED_SIX, game_of
from tests.support.lines import WIN_OF_DEAL_1

KPAT_BLUNDER = Path(__file__).parents[3] / "fixtures/games/kpat-blunder.json"
LIGHT = Effort(position=5000, suspect=10_000, options=20_000)


def grade(game, rules=Rules(), effort=LIGHT):
    return grade_game(game, rules, effort)


def grades_of(graded):
    return [step.rating.grade for step in graded.steps]


def with_steps(game, *steps):
    return replace(game, steps=(*game.steps, *steps))


def test_a_real_game_is_lost_at_the_known_move_and_has_a_better_one():
    graded = grade(*load_games(KPAT_BLUNDER.read_bytes()))
    blunder = graded.steps[30]
    assert (graded.result, graded.losing_step, graded.count(Grade.BLUNDER)) == ("lost", 30, 1)
    assert (blunder.number, blunder.step.cards) == (22, ("QH",))
    assert blunder.better == blunder.before.solution.moves[0]
    assert wins(blunder.before.board, blunder.before.solution.moves)
    assert set(grades_of(graded)[31:]) == {None}


@pytest.mark.parametrize("seed", range(5))
def test_waste_agrees_with_an_exhaustive_search(seed):
    noise = random.Random(seed)
    boards, moves = [random_board(noise, 6, held=0, columns=2)], []
    while len(moves) < 4 and (choices := boards[-1].distinct_moves()):
        moves.append(noise.choice(choices))
        boards.append(boards[-1].play(moves[-1]))
    graded = grade(game_of(boards[0], moves), effort=Effort())
    lengths = [
        graded.start.solution.moves_to_win,
        *(step.after.solution.moves_to_win for step in graded.steps),
    ]
    for board, length in zip(boards, lengths, strict=True):
        assert referee.explore(format_board(board), most_moves=length)[0] == length
    wasted = [1 + after - before for before, after in pairwise(lengths)]
    assert [step.rating.wasted for step in graded.steps] == wasted


def test_each_amount_of_waste_has_its_grade():
    # A pointless move, and then a card laid on the one that should have gone home.
    board = board_of("H-T C-K D-K S-Q", "- - - -", "JH KS", "QH", "KH")
    graded = grade(game_of(board, "3a 21"))
    assert [step.rating for step in graded.steps] == [
        Rating(Grade.GOOD, 1),
        Rating(Grade.DETOUR, 2),
    ]
    assert graded.steps[1].better.cards == ("KS",)
    assert graded.accuracy == pytest.approx(100 * 2 / (2 + 3))


def test_a_won_game_has_no_blunder_even_if_the_search_finds_nothing():
    graded = grade(game_of(deal(1), WIN_OF_DEAL_1), effort=Effort(1, 1, 1, 1))
    assert (graded.result, graded.losing_step, graded.is_sure) == ("won", None, True)
    assert set(grades_of(graded)) == {Grade.BEST}


def test_a_weak_search_finds_no_detour_in_a_strong_players_game():
    line = solve(deal(7), limits=Limits(None, work=2_000_000)).moves
    assert grade(game_of(deal(7), line)).count(Grade.DETOUR) == 0


def test_waste_adds_up_to_the_moves_over_the_shortest_win():
    line = solve(deal(2), limits=Limits(None, first=True)).moves
    graded = grade(game_of(deal(2), line))
    assert graded.wasted == len(line) - graded.start.solution.moves_to_win > 0


def test_an_impossible_deal_has_no_losing_move():
    graded = grade(game_of(deal(11982), "1a 2b 3c"))
    assert (graded.result, graded.losing_step, graded.accuracy) == ("lost", None, None)
    assert grades_of(graded) == [None] * 3


def test_a_position_without_a_verdict_is_neither_lost_nor_a_blunder():
    graded = grade(game_of(deal(11982), "1a"), effort=Effort(1, 1, 1, 1))
    assert (graded.result, graded.losing_step, graded.is_sure) == ("unfinished", None, False)
    assert graded.end.verdict is Verdict.UNKNOWN


def test_an_undone_blunder_is_still_the_losing_step():
    game = with_steps(game_of(NEEDED_SIX, "5h"), Step(2, "undo", ("6C",), None, NEEDED_SIX))
    graded = grade(game)
    assert (graded.result, graded.losing_step) == ("unfinished", 0)
    assert grades_of(graded) == [Grade.BLUNDER, None]
    assert graded.accuracy == pytest.approx(100 / 11)


@pytest.mark.parametrize("kind", ["auto", "gap"])
def test_a_loss_that_is_not_the_players_move_is_the_losing_step_but_no_blunder(kind):
    (step,) = game_of(NEEDED_SIX, "5h").steps
    step = replace(step, kind=kind, move=step.move if kind == "auto" else None)
    graded = grade(Game(NEEDED_SIX, (step,)))
    assert (graded.result, graded.losing_step, grades_of(graded)) == ("lost", 0, [None])
    assert graded.is_sure == (kind == "auto")


def test_a_card_taken_back_on_the_way_to_a_win_was_no_blunder():
    game = game_of(NEEDED_SIX, "5h")
    columns = list(game.board.columns)
    columns[6] += ("6C",)
    back = replace(NEEDED_SIX, columns=tuple(columns))
    taken = Step(2, "move", ("6C",), Move(("6C",), FOUNDATION, COLUMNS[6]), back)
    rest = game_of(back, solve(back, limits=Limits(None, first=True)).moves)
    graded = grade(with_steps(game, taken, *rest.steps))
    assert (graded.result, graded.losing_step) == ("won", None)
    assert grades_of(graded)[:2] == [Grade.DETOUR, Grade.BEST]


def test_a_position_that_autoplay_spoils_is_lost_only_under_that_rule():
    assert grade(Game(NEEDED_SIX)).result == "unfinished"
    assert grade(Game(NEEDED_SIX), Rules(autoplay=Autoplay.ALL)).result == "lost"


def test_an_autoplay_rule_that_the_game_contradicts_is_dropped():
    graded = grade(game_of(NEEDED_SIX, "15"), Rules(autoplay=Autoplay.ALL))
    assert (graded.result, graded.start.verdict) == ("unfinished", Verdict.WINNABLE)


def test_advice_keeps_to_the_run_limit_even_if_the_player_moved_a_run():
    board = board_of("H-9 C-K D-K S-T", "- - - -", "TH QH JS", "JH KS", "QS KH")
    graded = grade(game_of(board, "12"), Rules(RunLimit.SINGLE))
    assert graded.steps[0].step.cards == ("QH", "JS")
    assert wins(board, graded.start.solution.moves, run_limit="single")


def test_an_only_move_is_one_where_every_other_is_proved_to_lose():
    # "57" wins too, unless the seven of hearts is covered.
    assert not grade(game_of(NEEDED_SIX, "15")).steps[0].only_move
    board = replace(NEEDED_SIX, columns=(*NEEDED_SIX.columns[:6], ("7H", "3H"), ("KC", "KD")))
    assert len(board.distinct_moves()) == 2
    assert grade(game_of(board, "15")).steps[0].only_move


def test_a_mistake_comes_with_a_mark_for_every_other_move():
    (step,) = grade(game_of(NEEDED_SIX, "5h")).steps
    options = dict(step.options)
    assert list(options) == NEEDED_SIX.distinct_moves()
    assert (options[step.step.move].grade, options[step.better].grade) == ("blunder", "best")


def test_safe_cards_sent_home_by_hand_do_not_raise_the_accuracy():
    assert grade(game_of(BURIED_JACK, "2a 1b 1h bh ah")).accuracy == pytest.approx(100 * 2 / 3)
