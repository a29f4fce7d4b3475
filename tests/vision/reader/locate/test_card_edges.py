import pytest

from freecell_vision.reader.locate.card_edges import (
    Edge,
    SplitPile,
    with_first_edge_mended,
    with_half_steps_penalised,
    with_last_edge_mended,
)
from freecell_vision.reader.locate.grid import _cut_above
from freecell_vision.reader.locate.piles import PileDetection


def doubted(*columns):
    piles = [SplitPile(None, 0, 80, [Edge(y, 3) for y in tops]) for tops in columns]
    return [
        [e.y for e in pile.edges if e.log_odds < 0] for pile in with_half_steps_penalised(piles)
    ]


def test_an_edge_halfway_down_a_card_of_a_short_column_is_doubted():
    assert doubted(range(0, 240, 30), [0, 15, 30]) == [[], [15]]


def test_a_squeezed_column_keeps_its_cards():
    assert doubted(*[range(0, 210, 30)] * 4, range(0, 210, 14)) == [[]] * 5


@pytest.mark.parametrize(
    ("tops", "height"),
    [([0, 30, 60, 90], 140), ([0, 30, 60, 90, 150], 80)],
    ids=["missed", "taken at the emblem"],
)
def test_the_edge_of_a_last_card_with_no_index_is_put_where_its_step_and_its_end_say(tops, height):
    mended = with_last_edge_mended(SplitPile(None, 0, 80, [Edge(y, 3) for y in tops], height), 110)
    assert ([edge.y for edge in mended.edges], mended.height) == ([0, 30, 60, 90, 120], 110)


def test_an_edge_at_a_last_cards_emblem_is_dropped_but_leaves_the_column_open_to_other_cuts():
    column = SplitPile(None, 0, 80, [Edge(y, 3) for y in range(0, 180, 30)], 80)
    mended = with_last_edge_mended(column, 110)
    assert ([edge.y for edge in mended.edges], mended.height) == ([0, 30, 60, 90, 120], None)


def test_a_last_card_that_the_window_cuts_short_is_kept():
    column = SplitPile(None, 0, 80, [Edge(y, 5) for y in range(0, 150, 30)], 80)
    assert with_last_edge_mended(column, 110) == column


@pytest.mark.parametrize(("top", "first"), [(20, 0), (0, 0), (9, 9), (45, 45)])
def test_a_column_that_seems_to_begin_one_step_below_its_row_gets_its_first_card(top, first):
    column = SplitPile(None, 0, 80, [Edge(top + y, 3) for y in range(0, 100, 20)])
    assert with_first_edge_mended(column, 0).top == first


def test_faint_edges_do_not_make_a_clock_a_column():
    edges = [Edge(0, 1), Edge(60, -1), Edge(80, -5)]
    assert SplitPile(PileDetection(0, 0, 80, 110, 0.3, 0, 0.8), 0, 80, edges).confidence == 0.3


def test_a_tile_in_a_cell_does_not_run_on_into_the_column_below():
    cell, column = (
        SplitPile(None, 0, 80, [Edge(y, 3) for y in range(top, 300, 50)]) for top in (0, 50)
    )
    assert _cut_above(cell, [column]).edges == [Edge(0, 3)]
