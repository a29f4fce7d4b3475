import json
from pathlib import Path

import pytest

from freecell_engine.analysis.aims import Purpose, aims
from freecell_engine.analysis.dead_end import dead_end
from freecell_engine.core.cards import rank_of, suit_of
from freecell_engine.core.deals import deal
from freecell_engine.core.places import FOUNDATION
from freecell_engine.core.rules import Rules
from freecell_engine.core.variant import GAMES
from freecell_engine.solver.driver import solve
from freecell_engine.solver.solution import Limits
from freecell_engine.text.parser.board_text import parse_board
from freecell_lens._words.moves import aim_phrase
from tests.support.lines import boards_of, parse_moves

BLUNDER = Path(__file__).parents[3] / "fixtures/games/kpat-blunder.json"


def test_an_aim_names_the_column_the_card_and_the_cost():
    (aim,) = aims(deal(1), parse_moves(deal(1), "6a 6b 6h"))
    assert aim_phrase(aim) == "clear column 6 to reach A♣: two moves, two cells"


@pytest.mark.parametrize("game", GAMES)
def test_every_claim_of_an_aim_holds_on_the_board(game):
    purposes = set()
    for number in range(1, 9):
        board = deal(number, variant=GAMES[game])
        line = solve(board, limits=Limits(None, work=20_000)).moves
        found = list(aims(board, line))
        assert tuple(move for aim in found for move in aim.moves + aim.homeward) == line
        for aim in found:
            boards = boards_of(board, aim.moves)
            assert all(move.target != FOUNDATION for move in aim.moves)
            assert aim.cells == board.cells.count(None) - min(b.cells.count(None) for b in boards)
            if aim.purpose is Purpose.REACH_CARD:
                assert aim.card in board.pile(aim.place)[:-1]
                assert boards[-1].pile(aim.place)[-1] == aim.card
            if aim.purpose is Purpose.EMPTY_COLUMN:
                assert (bool(board.pile(aim.place)), boards[-1].pile(aim.place)) == (True, ())
            purposes.add(aim.purpose)
            board = boards_of(boards[-1], aim.homeward)[-1]
    assert purposes >= {Purpose.REACH_CARD, Purpose.EMPTY_COLUMN}


def test_a_dead_end_is_reached_by_legal_moves_and_its_facts_hold():
    lost = parse_board(json.loads(BLUNDER.read_bytes())["games"][0]["steps"][30]["board"])
    for board in (lost, deal(11982)):
        end = dead_end(board, Rules())
        passed = boards_of(board, end.line)
        onward = [end.board.play(move).key for move in end.board.distinct_moves()]
        assert (passed[-1], len(onward), end.is_circular) == (end.board, end.moves_left, True)
        assert set(onward) <= {each.key for each in passed}
        assert end.buried
        for card, over in end.buried:
            assert rank_of(card) == end.board.foundations[suit_of(card)] + 1
            assert any(column[-over - 1 :][:1] == (card,) for column in end.board.columns)
