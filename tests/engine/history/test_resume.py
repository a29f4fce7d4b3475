from dataclasses import replace

import pytest

from freecell_engine.core.deals import deal
from freecell_engine.history.game import Game
from freecell_engine.history.infer import played
from freecell_engine.history.resume import resumed
from freecell_engine.history.shown import is_hurried
from freecell_engine.history.storage import dump_games, load_games
from tests.support.lines import WIN_OF_DEAL_1, boards_of, moves_of

BOARDS = boards_of(deal(1), WIN_OF_DEAL_1)


def part(first, last, t=0.0, pace_s=2):
    steps = played(BOARDS[first], WIN_OF_DEAL_1[first:last], t, False)
    timed = (replace(step, t=t + pace_s * at) for at, step in enumerate(steps, 1))
    return Game(BOARDS[first], tuple(timed), t)


@pytest.mark.parametrize("unseen", [0, 1])
def test_a_game_goes_on_from_where_an_earlier_run_left_it(unseen):
    game = resumed(part(0, 6), part(6 + unseen, 10, t=500))
    assert moves_of(game) == WIN_OF_DEAL_1[:10]
    assert load_games(dump_games([game]))[0].board == BOARDS[10]


def test_much_play_between_the_runs_is_a_gap():
    assert "gap" in [step.kind for step in resumed(part(0, 3), part(16, 18, t=500)).steps]


def test_a_fresh_deal_another_deal_and_a_won_game_are_not_resumed():
    other = deal(2).play(deal(2).legal_moves()[0])
    assert resumed(part(0, 6), part(0, 2)) is None
    assert resumed(part(0, 6), Game(other)) is None
    assert resumed(part(0, len(WIN_OF_DEAL_1)), part(6, 8)) is None


def test_play_as_quick_as_an_apps_own_hops_is_hurried():
    assert (is_hurried(part(0, 30, pace_s=0.3)), is_hurried(part(0, 30))) == (True, False)
