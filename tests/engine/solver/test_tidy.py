from freecell_engine.core.deals import deal
from freecell_engine.core.rules import Rules
from freecell_engine.solver.tidy import tidied
from tests.support.boards import board_of, wins
from tests.support.lines import WIN_OF_DEAL_1, boards_of, parse_moves

BOARD = board_of("H-T C-K D-K S-T", "", "JH KS", "JS KH", "QH", "QS")


def cells_in_use(board, line):
    return sum(4 - each.cells.count(None) for each in boards_of(board, line))


def test_a_card_is_parked_only_when_it_is_in_the_way():
    line = tidied(BOARD, parse_moves(BOARD, "1a 2b 1h 3h 2h 4h ah bh"), Rules())
    assert line == tuple(parse_moves(BOARD, "1a 1h 3h 2b 2h 4h ah bh"))


def test_a_card_is_not_parked_only_to_be_fetched():
    line = tidied(BOARD, parse_moves(BOARD, "1a a5 1h 3h 2a 2h 4h 5h ah"), Rules())
    assert line == tuple(parse_moves(BOARD, "15 1h 3h 2a 2h 4h 5h ah"))


def test_a_whole_win_keeps_its_length_and_uses_fewer_cells():
    line = tidied(deal(1), tuple(WIN_OF_DEAL_1), Rules())
    assert wins(deal(1), line)
    assert len(line) == len(WIN_OF_DEAL_1)
    assert cells_in_use(deal(1), line) < cells_in_use(deal(1), WIN_OF_DEAL_1)


def test_a_run_moves_before_a_card_is_added_to_it():
    board = board_of("H-T C-K D-K S-T", "JS", "JH QH", "KS", "QS", "KH")
    line = tidied(board, parse_moves(board, "a1 12 1h 2h 2h 3h 2h 4h"), Rules())
    assert line == tuple(parse_moves(board, "12 a2 1h 2h 2h 3h 2h 4h"))
