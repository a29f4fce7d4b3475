import pytest

from freecell_engine.core.deals import deal
from freecell_engine.core.likely_game import likely_game
from freecell_engine.core.variant import BAKERS, EIGHT_OFF, FREECELL, SEAHAVEN, Variant
from freecell_engine.solver.driver import solve
from freecell_engine.solver.solution import Limits
from tests.support.lines import boards_of


@pytest.mark.parametrize("game", [FREECELL, EIGHT_OFF, SEAHAVEN, Variant(cells=8), Variant(10)])
def test_a_fresh_deal_is_known_by_its_shape_with_its_rules_assumed(game):
    assert likely_game(deal(1, variant=game).columns, game.cells) == (game, {"build", "spaces"})


@pytest.mark.parametrize("game", [FREECELL, BAKERS])
def test_runs_show_the_way_of_building_and_never_the_wrong_one(game):
    shown = 0
    for number in range(1, 30):
        board = deal(number, variant=game)
        for each in boards_of(board, solve(board, limits=Limits(None, first=True)).moves):
            variant, assumed = likely_game(each.columns, 4)
            assert variant == game or "build" in assumed
            shown += "build" not in assumed
    assert shown > 300
