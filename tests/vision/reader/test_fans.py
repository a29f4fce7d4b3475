from dataclasses import replace
from types import SimpleNamespace

import numpy as np

from freecell_engine.core.board import Board
from freecell_engine.core.cards import CARD_INDEX
from freecell_vision.reader.paper.cards import CardShape, SeenCard
from freecell_vision.reader.paper.fans import linked
from freecell_vision.reader.paper.reading import Known, read_cards
from freecell_vision.reader.paper.table import card_table
from freecell_vision.reader.paper.view import view_cards
from tests.vision.reader.test_any_picture import TABLE

SHAPE = CardShape(2.7 + 3.9j)
SPADES = (("KS", "3S", "QS", "4S"), ("JS", "5S", "TS", "6S"), ("9S", "7S", "8S"), *[()] * 5)


def card(at, log_odds=16, name=None, **facts):
    log_probs = np.full(52, -12 if name else 0, np.float32)
    log_probs[CARD_INDEX[name or "AS"]] = 0
    return SeenCard(at, 0, log_probs, log_odds, **facts)


def fans_of(columns):
    return [
        [card(4 * x + 1.5j * y, name=name) for y, name in enumerate(column)]
        for x, column in enumerate(columns)
        if column
    ]


def test_a_pip_that_looks_like_an_index_does_not_join_a_foundation_to_a_column():
    home, pip, first, last = card(0j, shows_foot=True), card(1.1 + 3.1j, 6), card(6.5j), card(8j)
    assert linked([home, pip, first, last], SHAPE) == [[home], [first, last]]


def test_a_long_step_in_a_fan_does_not_hide_an_ace_that_was_seen_going_home():
    before = Board(SPADES, (None,) * 4, (13, 13, 13, 2))
    fans = fans_of(SPADES)
    fans[0].insert(1, card(0.7j, -3, is_hidden=True))
    fans += [[card(4 * x - 7j, name=name)] for x, name in enumerate(["2S", "KH", "KC", "KD"], 4)]
    view = view_cards(TABLE)._replace(fans=fans, shape=SHAPE)
    assert read_cards([view]).status == "uncertain"
    reading = read_cards([view], Known(before=before))
    assert (reading.status, reading.board) == ("ok", before)


def test_a_faint_card_that_would_take_two_moves_to_explain_casts_no_doubt():
    board = Board(SPADES, (None,) * 4, (13, 13, 13, 2))
    fans = fans_of(SPADES)
    fans[0].insert(1, card(0.7j, -1, name="2S"))
    fans += [[card(4 * x - 7j, name=name)] for x, name in enumerate(["KH", "KC", "KD"], 5)]
    fans.insert(3, [home := card(16 - 7j, name="2S")])
    home.log_probs[CARD_INDEX["AS"]] = -1
    view = view_cards(TABLE)._replace(fans=fans, shape=SHAPE)
    before = Board((*SPADES[:3], ("2S",), *[()] * 4), (None,) * 4, (13, 13, 13, 1))
    reading = read_cards([view], Known(before=before))
    assert (reading.status, reading.board) == ("ok", board)


def test_fans_too_tight_to_show_their_suits_are_never_sure():
    view = view_cards(TABLE)
    squeezed = [
        [replace(each, at=fan[0].at + 0.9j * depth) for depth, each in enumerate(fan)]
        for fan in view.fans
    ]
    assert read_cards([view]).status == "ok"
    assert not read_cards([view._replace(fans=squeezed)]).is_well_read
    remembered = Known(before=read_cards([view]).board)
    assert read_cards([view._replace(fans=squeezed)], remembered).status == "ok"


def test_a_cell_over_an_empty_column_is_no_column_though_the_long_fans_lie_askew():
    heads = {0: -7j, 4: 0j, 8: 0j, 12: -0.9j, 16: 0j, 20: 0.9j, 24: -7j, 28: -7j}
    fans = [
        [card(x + y + 1.5j * depth) for depth in range(3 if 12 <= x <= 20 else 1)]
        for x, y in heads.items()
    ]
    table = card_table(fans, SHAPE, 8, None)
    assert [each.at.real for each in table.above] == [0, 24, 28]


def test_a_pattern_beside_the_cards_is_no_ninth_column():
    fans = fans_of([("KS", "3S", "QS")] * 8)
    pattern = [card(-4 + 1.5j * depth, log_odds=1) for depth in (2, 3, 4)]
    assert card_table([pattern, *fans], SHAPE, 8, None).columns == fans


def test_a_pattern_beside_the_cards_does_not_close_the_gap_of_an_empty_column():
    fans = fans_of([*[("KS", "3S", "QS")] * 4, (), *[("KH", "3H", "QH")] * 3])
    table = card_table([*fans, [card(32 + 0j, log_odds=3)]], SHAPE, 8, None)
    assert table.columns == [*fans[:4], [], *fans[4:]]


def test_a_faint_card_stays_a_column_if_it_was_one_though_the_row_is_wide():
    columns = (*[(f"{rank}S", f"{rank}H", f"{rank}C") for rank in "2345678"], ("KD",))
    fans = [*fans_of(columns[:7]), [card(31 + 0j, log_odds=3, name="KD")]]
    before = SimpleNamespace(columns=columns)
    assert card_table(fans, SHAPE, 8, before).columns == fans


def last_cards(*homes):
    """A view of two kings and a queen in columns, under these foundations."""
    fans = fans_of([("KC", "QC"), ("KD",)])
    fans += [[card(4 * x - 7j, name=name)] for x, name in enumerate(homes)]
    return view_cards(TABLE)._replace(fans=fans, shape=SHAPE)


def test_a_faint_pattern_under_the_last_cards_does_not_lift_them_into_the_top_row():
    fans = last_cards("KS", "KH", "QD", "JC").fans
    table = card_table([*fans, [card(4 + 9j, log_odds=1)]], SHAPE, 8, None)
    assert [each.name for each in table.above] == ["KS", "KH", "QD", "JC"]


def test_a_look_that_took_the_columns_for_the_top_row_does_not_spoil_the_next():
    view = last_cards("KS", "KH", "QD", "JC")
    misled = view._replace(fans=[*view.fans, [card(4 + 9j, name="4C")]])
    known = Known(before=read_cards([view]).board, are_alike=True)
    reading = read_cards([misled, view], known)
    assert (reading.status, reading.board) == ("ok", known.before)


def test_a_faint_card_on_a_foundation_does_not_suggest_that_the_next_went_home_too():
    view = last_cards("QS", "KH", "QD", "JC", "KS")
    view.fans[2][0].log_odds = 3
    columns = (("KC", "QC"), ("KD",), *[()] * 6)
    before = Board(columns, ("KS", "QS", None, None), (11, 12, 13, 11))
    reading = read_cards([view], Known(before=before))
    assert (reading.status, reading.board.foundations) == ("ok", (11, 12, 13, 12))
