import random

import pytest

from freecell_engine.core.autoplay import autoplay
from freecell_engine.core.board import IllegalMoveError, Move
from freecell_engine.core.compare import renamed
from freecell_engine.core.deals import LAST_DEAL, deal, deal_number
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.places import FOUNDATION
from freecell_engine.core.rules import Autoplay, Rules, RunLimit
from freecell_engine.core.supermoves import expand_move
from freecell_engine.core.variant import EIGHT_OFF, SEAHAVEN
from freecell_engine.text.notation import format_board, move_to_json, standard_notation
from freecell_lens._words.moves import describe_move
from tests.support import referee
from tests.support.boards import CELLS, COLUMNS, board_of, move_from_json, random_board

LONG_RUN = board_of("H-6 C-K D-K S-5", "- - KH -", "KS QH JS TH 9S 8H 7S", "QS JH TS 9H 8S 7H 6S")


@pytest.mark.parametrize("run_limit", RunLimit)
def test_legal_moves_agree_with_the_referee(run_limit):
    noise, piles = random.Random(run_limit.value), {p: at for at, p in enumerate(COLUMNS + CELLS)}
    for _ in range(8):
        board = random_board(noise, noise.randint(15, 52), columns=noise.randint(5, 8))
        for _ in range(15):
            moves = board.legal_moves(Rules(run_limit, take_back=True))
            steps = {(piles.get(m.source), m.cards, piles.get(m.target)) for m in moves}
            assert steps == set(
                referee.Table.from_text(format_board(board)).moves(run_limit, take_back=True)
            )
            if moves:
                building = [m for m in moves if m.target in COLUMNS and board.pile(m.target)]
                board = board.play(noise.choice(building or moves))


def test_an_illegal_move_is_refused():
    with pytest.raises(IllegalMoveError, match="6S cannot go from column 1 to foundation"):
        deal(1).play(Move(("6S",), COLUMNS[0], FOUNDATION))


def test_distinct_moves_use_one_empty_cell_and_one_empty_column():
    board = board_of("H-J C-K D-K S-K", "", "QH KH")
    assert [str(move.target) for move in board.distinct_moves()] == ["column 2", "cell 1"]


def test_deals_are_microsofts():
    assert " ".join(deal(1).columns[0]) == "JD KD 2S 4C 3S 6D 6S"
    assert " ".join(deal(617).columns[7]) == "AH KH TC JS 2S QH"
    assert " ".join(deal(1, easy=True).columns[0]) == "JD KC QD 4D 7D TC"
    assert deal(1, easy=True).foundations == (2, 2, 2, 2)


@pytest.mark.parametrize(
    ("number", "first_cards"),
    [(2**31 - 1, "9S JH 7S"), (2**31, "QH 3H 7D"), (2**32, "TS 3S KC"), (LAST_DEAL, "TC 8S 8C")],
)
def test_larger_deals_are_freecell_pros_and_are_named_by_their_cards(number, first_cards):
    """The cards are those of the package pysol-cards."""
    assert " ".join(deal(number).columns[0][:3]) == first_cards
    assert deal_number(deal(number)) == number
    assert deal_number(renamed(deal(number), {"2C": "2S", "2S": "2C"})) is None


def test_relatives_deal_the_last_cards_to_their_cells():
    assert deal(5, variant=EIGHT_OFF).cells == ("9S", "AD", "7C", "TS", *[None] * 4)
    assert deal(5, variant=SEAHAVEN).cells == ("7C", "TS", None, None)
    assert deal_number(deal(5, variant=SEAHAVEN)) == 5


@pytest.mark.parametrize("number", [0, -1, LAST_DEAL + 1])
def test_deal_numbers_out_of_range_are_refused(number):
    with pytest.raises(BadInputError, match="deals run from 1"):
        deal(number)


def test_safe_autoplay_leaves_a_card_that_may_be_needed():
    board = board_of(
        "H-9 C-7 D-J S-9", "", "8C KS QS JS KH", "KC QC JC TC 9C KD", "QH JH TS TH", "QD"
    )
    sent = {rule: [move.cards[0] for move in autoplay(board, rule)[1]] for rule in Autoplay}
    assert sent[Autoplay.NONE] == sent[Autoplay.SAFE] == []
    assert sent[Autoplay.ALL] == [
        "TH",
        "TS",
        "JH",
        "QH",
        "QD",
        "KH",
        "JS",
        "QS",
        "KS",
        "8C",
        "KD",
        "9C",
        "TC",
        "JC",
        "QC",
        "KC",
    ]
    assert [move.cards[0] for move in autoplay(deal(2), Autoplay.SAFE)[1]] == ["AS"]


@pytest.mark.parametrize("run_limit", RunLimit)
@pytest.mark.parametrize("size", range(1, 8))
def test_a_long_move_expands_into_legal_steps_with_the_same_result(run_limit, size):
    board = LONG_RUN
    move = Move(board.columns[0][-size:], COLUMNS[0], COLUMNS[2])
    for step in expand_move(board, move, run_limit):
        assert board.allows(step, Rules(run_limit))
        board = board.play(step)
    assert board == LONG_RUN.play(move)


def test_expansion_takes_no_more_steps_than_it_must():
    runs = (Move(LONG_RUN.columns[0][-size:], COLUMNS[0], COLUMNS[2]) for size in (1, 2, 4, 7))
    assert [len(expand_move(LONG_RUN, move)) for move in runs] == [1, 3, 7, 13]


@pytest.mark.parametrize(
    ("move", "code", "words"),
    [
        (Move(("6S",), COLUMNS[1], FOUNDATION), "2h", "6♠ from column 2 to the foundation"),
        (Move(("7S",), COLUMNS[0], CELLS[1]), "1b", "7♠ from column 1 to cell 2"),
        (Move(("KH",), CELLS[2], COLUMNS[3]), "c4", "K♥ from cell 3 to empty column 4"),
        (
            Move(("8H", "7S"), COLUMNS[0], COLUMNS[2]),
            "13v2",
            "8♥ 7♠ from column 1 to empty column 3",
        ),
    ],
)
def test_moves_in_notation_words_and_json(move, code, words):
    assert (standard_notation(LONG_RUN, move), describe_move(LONG_RUN, move)) == (code, words)
    assert move_from_json(move_to_json(move)) == move


def test_a_move_onto_a_card_names_that_card():
    move = Move(("9C",), COLUMNS[0], COLUMNS[1])
    board = board_of("H-9 C-8 D-K S-K", "", "KC QC JC TC 9C", "KH QH JH TH")
    assert describe_move(board, move) == "9♣ from column 1 onto 10♥ in column 2"
