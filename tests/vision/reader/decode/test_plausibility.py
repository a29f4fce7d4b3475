from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from freecell_engine.core.deals import deal
from freecell_engine.core.variant import FREECELL
from freecell_vision.reader.decode.assignment import Assignment
from freecell_vision.reader.decode.plausibility import (
    ends_in_a_false_column,
    has_unseen_rank,
    misplaced_card,
    mixes_groups,
)
from tests.support.lines import WIN_OF_DEAL_1, boards_of


def test_no_card_of_a_played_game_is_misplaced():
    assert not any(map(misplaced_card, boards_of(deal(1), WIN_OF_DEAL_1)))


def test_an_eighth_card_that_does_not_build_is_misplaced():
    first, second, *others = deal(1).columns
    board = replace(deal(1), columns=(first + second[-1:], second[:-1], *others))
    assert misplaced_card(board) == "9C"


@pytest.mark.parametrize(
    ("misread", "own", "unseen"),
    [(0, 0.01, False), (2, 0.01, False), (4, 0.01, True), (4, 0.3, False)],
)
def test_a_rank_is_unseen_if_all_its_cards_look_only_like_another(misread, own, unseen):
    cards = np.arange(52)
    looks = np.eye(13)[cards // 4].clip(1e-4)
    looks[8 : 8 + misread, [2, 7]] = own, 1 - own
    best = Assignment(0, {}, 1, cards.tolist(), cards, cards, np.zeros((52, 52)))
    assert has_unseen_rank(np.log(looks), best) is unseen


def test_an_outer_fan_that_holds_no_card_may_be_no_column():
    crops = [SimpleNamespace(pile=p, depth=d, in_column=True) for p in (3, 7) for d in (0, 1)]
    found = [
        ends_in_a_false_column(crops, SimpleNamespace(loose=loose), FREECELL)
        for loose in ([0, 1], [2, 3], [0, 1, 2])
    ]
    assert found == [True, False, False]


def test_a_fifth_column_of_seven_dealt_cards_has_one_that_is_on_its_way():
    *others, seventh, eighth = deal(1).columns
    flying = replace(deal(1), columns=(*others, seventh + eighth[-1:], eighth[:-1]))
    assert (misplaced_card(deal(1)), misplaced_card(flying)) == (None, eighth[-1])


@pytest.mark.parametrize(("cells", "mixes"), [([0, 1], False), ([0, 2], True)])
def test_cards_in_both_groups_of_places_cannot_all_be_in_cells(cells, mixes):
    crops = [SimpleNamespace(pile=pile, in_column=False) for pile in (8, 8, 9)]
    assert mixes_groups(crops, SimpleNamespace(loose=cells, homes={})) is mixes
