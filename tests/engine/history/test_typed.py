import subprocess

import pytest

from freecell_engine.core.autoplay import autoplay
from freecell_engine.core.board import Move
from freecell_engine.core.deals import deal
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.places import FOUNDATION
from freecell_engine.core.rules import Autoplay, Rules
from freecell_engine.core.variant import BAKERS, EIGHT_OFF, SEAHAVEN, GameChoice, Variant
from freecell_engine.history.storage import dump_games, load_games
from freecell_engine.history.typed import read_game
from freecell_engine.solver.driver import solve
from freecell_engine.solver.solution import Limits
from freecell_engine.text.notation import format_board, standard_notation
from tests.support.apps import kpat_game
from tests.support.boards import COLUMNS, board_of
from tests.support.desktop import locate
from tests.support.games import NEEDED_SIX
from tests.support.lines import WIN_OF_DEAL_1, boards_of, moves_of

BOARDS = boards_of(deal(1), WIN_OF_DEAL_1)
WORDS = list(map(standard_notation, BOARDS, WIN_OF_DEAL_1))
FIRST = Limits(None, first=True)


def written(board, line):
    return " ".join(map(standard_notation, boards_of(board, line), line))


@pytest.mark.parametrize(
    "text",
    [
        "Game 1, my first moves\n{moves}",
        "deal #1\r\nMoves: {moves}\r\n",
        "#00001 Attempt: 1 NumFcs=4 (FCPro) 12 moves\n{moves}\n",
        "{board}\n{moves}",
        "{board}{upper}",
        "{board}Solution:\n{numbered}",
        "{board}-=-=-=-=-=-=-=-=-=-=-=-\n\n{moves}\nThis game is solveable.\n",
    ],
)
def test_a_deal_or_a_board_is_followed_by_its_moves(text):
    moves = " ".join(WORDS[:12])
    numbered = "\n".join(f"{at}. {word}," for at, word in enumerate(WORDS[:12], 1))
    text = text.format(
        board=format_board(deal(1)), moves=moves, upper=moves.upper(), numbered=numbered
    )
    game = read_game(text).game
    assert (game.start, game.board) == (deal(1), BOARDS[12])


def test_moves_that_all_look_like_cards_are_told_by_their_small_letters():
    assert read_game(format_board(deal(2)) + "1h 1c").game.board.cells[2] == "3H"
    with pytest.raises(BadInputError, match="AH appears twice"):
        read_game(format_board(deal(2)) + "1H")


@pytest.mark.parametrize("number", [1, 2, 617])
def test_a_line_may_leave_out_what_the_app_sends_home(number):
    board = deal(number)
    line = solve(board, Rules(autoplay=Autoplay.SAFE), FIRST).moves
    turns = zip(boards_of(board, line), line, strict=False)
    words = [standard_notation(b, move) for b, move in turns if not autoplay(b, Autoplay.SAFE)[1]]
    game = read_game(f"Game {number}\n{' '.join(words)}").game
    assert game.board.is_won
    assert sum(step.kind == "move" for step in game.steps) == len(words) < len(line)


@pytest.mark.parametrize("flags", ["-m -snx", "-m -sn", "-m", "-sam -p -t -m"])
def test_fc_solves_own_output_is_a_win(flags):
    board = format_board(deal(617))
    command = [locate("fc-solve"), "-l", "lg", *flags.split()]
    output = subprocess.run(command, input=board, capture_output=True, text=True, check=True).stdout
    assert read_game("617").with_moves(output, Rules()).game.board.is_won


@pytest.mark.parametrize("game", [BAKERS, EIGHT_OFF, SEAHAVEN, Variant(7, 5)])
def test_other_games_keep_their_rules_in_text_in_notation_and_when_saved(game):
    board = deal(2, variant=game)
    line = solve(board, limits=FIRST).moves
    typed = read_game(format_board(board) + written(board, line)).game
    assert (typed.start.variant, moves_of(typed)) == (game, list(line))
    saved = dump_games([typed])
    assert '"version": 2' in saved
    assert [(each, each.board.variant) for each in load_games(saved)] == [(typed, game)]


def test_a_standard_game_is_still_saved_in_the_first_format():
    assert '"version": 1' in dump_games([read_game("Game 1\n4a").game])


@pytest.mark.parametrize(
    ("moves", "fault"),
    [
        ("4a 7a", "move 2, 7a, is illegal: cell 1 already holds 6H"),
        ("12", "move 1, 12, is illegal: 6S does not go on 9C: columns are built down in alt"),
        ("1a 1h", "move 2, 1h, is illegal: 6D is not the next card of its foundation"),
        ("a1", "move 1, a1, is illegal: cell 1 is empty"),
        ("1e", "this game has no cell 5"),
        ("91", "this game has no column 9"),
        ("h1", "cards may not leave the foundations"),
        ("4a 7x", 'move 2, "7x", is not in standard notation'),
        ("1a a1 " * 1001, "the limit is 2000 moves"),
    ],
    ids=range(9),
)
def test_an_illegal_move_is_named_with_its_number_and_the_reason(moves, fault):
    with pytest.raises(BadInputError, match=fault):
        read_game("1").with_moves(moves, Rules())


def test_a_run_of_unstated_length_is_the_longest_and_is_named():
    text = format_board(board_of("H-9 C-K D-K S-T", "", "JS TH KS QH", "JH KH QS"))
    guessed = read_game(text + "\n13")
    assert (guessed.game.steps[0].cards, guessed.guessed) == (("KS", "QH"), (1,))
    assert read_game(text + "\n13v1").game.steps[0].cards == ("QH",)
    assert read_game(text + "\n13v2").guessed == ()


def test_a_card_comes_back_from_its_foundation_only_where_the_app_allows():
    game = read_game(format_board(NEEDED_SIX) + "\n5h h7=C", Rules(take_back=True)).game
    assert game.steps[-1].move == Move(("6C",), FOUNDATION, COLUMNS[6])


def test_moves_with_no_start_say_so():
    with pytest.raises(BadInputError, match="these moves have no start"):
        read_game("4a 7b 74")


def test_a_kpat_game_ends_at_its_current_state():
    states = [
        kpat_game(board).split("\n", 2)[2].removesuffix("</kpat-game>\n") for board in BOARDS[:5]
    ]
    states = [
        state if at == 3 else state.replace(' current="true"', "")
        for at, state in enumerate(states)
    ]
    text = f'<kpat-game game-type="freecell">{"".join(states)}</kpat-game>'
    assert moves_of(read_game(text).game) == WIN_OF_DEAL_1[:3]


def test_a_kpat_deal_of_another_game_is_known_by_its_piles():
    assert read_game(kpat_game(deal(2, variant=SEAHAVEN))).game.start.variant == SEAHAVEN
    eight_off = kpat_game(deal(2, variant=EIGHT_OFF))
    assert read_game(eight_off, choice=GameChoice(cells=8)).game.start.variant == EIGHT_OFF


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda text: text[:500], "damaged or cut short"),
        (lambda text: text.replace('"freecell"', '"spider"'), 'is "spider", not FreeCell'),
        (lambda text: text.replace('"jack"', '"knave"'), "damaged"),
        (lambda text: text.replace("store7", "store17"), "18 columns"),
        (lambda text: text.replace('"hearts"', '"clubs"'), "not one deck"),
    ],
)
def test_a_bad_kpat_game_names_the_cause(change, fault):
    with pytest.raises(BadInputError, match=fault):
        read_game(change(kpat_game(deal(1))))


def test_moves_that_look_like_no_card_are_not_passed_over_as_a_title():
    assert read_game(format_board(deal(1)) + "1a 2b").game.board.cells[:2] == ("6S", "9C")
    assert read_game(format_board(deal(1)) + "12").game.board == deal(1)
