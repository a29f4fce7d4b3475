import random

import pytest

from freecell_engine.core.cards import DECK
from freecell_engine.core.deals import deal, deal_in_rows
from freecell_vision.reader.decode.deal_number import DealtCard, recover_deal


def dealt(columns):
    return [
        DealtCard(n, depth, card)
        for n, pile in enumerate(columns)
        for depth, card in enumerate(pile)
    ]


@pytest.mark.parametrize("number", [1, 617, 131071, 131072, 5_367_767, 10_000_000])
def test_a_deal_is_recovered_from_a_few_columns(number):
    assert recover_deal(dealt(deal(number).columns)[14:33]) == number


def test_a_misread_card_among_the_less_sure_does_not_hide_the_deal():
    cards = dealt(deal(24).columns)
    cards[-1] = cards[-1]._replace(card=cards[0].card)
    assert recover_deal(cards) == 24


def test_too_few_cards_name_no_deal():
    assert recover_deal(dealt(deal(24).columns)[:7]) is None


@pytest.mark.parametrize("seed", range(5))
def test_a_shuffle_of_another_kind_has_no_number(seed):
    assert recover_deal(dealt(deal_in_rows(random.Random(seed).sample(DECK, 52), 8))) is None
