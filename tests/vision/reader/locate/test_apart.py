from freecell_vision.reader.locate.apart import columns_apart
from freecell_vision.reader.locate.piles import PileDetection


def card(column, y, p_card=1):
    return PileDetection(100 + 90 * column, y, 80, 104, p_card, 0, 0)


def test_a_column_of_cards_apart_is_joined_across_one_that_was_missed():
    cards = [card(column, 300 + 110 * depth) for column in range(4) for depth in range(5)]
    cards.remove(card(0, 520))
    cell, lane = card(0, 150), card(0, 850, 0)
    first, *others = columns_apart([cell, *cards, lane])
    assert [edge.y for edge in first.edges] == [300, 410, 520, 630, 740]
    assert [len(column.edges) for column in others] == [5, 5, 5]


def test_single_cards_under_the_cells_are_no_columns_apart():
    assert columns_apart([card(column, y) for column in range(8) for y in (150, 260)]) == []
