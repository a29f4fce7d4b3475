import random

import pytest

from freecell_engine.core.board import Board, Move
from freecell_engine.core.cards import DECK, rank_of
from freecell_engine.core.compare import distance, renamed
from freecell_engine.core.deals import deal
from freecell_engine.core.places import FOUNDATION
from freecell_engine.core.supermoves import expand_move
from freecell_engine.history.bridge import bridge
from freecell_engine.history.events import (
    CardsRenamed,
    FinishSeen,
    NewGame,
    PlayMissed,
    RecordingEnded,
    SightLost,
)
from freecell_engine.history.log import GameLog
from tests.support.boards import CELLS, COLUMNS, board_of
from tests.support.lines import WIN_OF_DEAL_1, boards_of, moves_of, parse_moves
from tests.support.recorder import Recorder

BOARDS = boards_of(deal(1), WIN_OF_DEAL_1)
RUN_AT = next(at for at, move in enumerate(WIN_OF_DEAL_1) if len(move.cards) == 3)


def recorded(boards, every_s=2.0, game_log=None, from_s=0.0):
    game_log = game_log or Recorder()
    for number, board in enumerate(boards):
        game_log.see(board, from_s + number * every_s)
    return game_log


def kinds(game):
    return [step.kind for step in game.steps]


def test_a_game_seen_move_by_move_is_recorded_exactly():
    game = recorded(BOARDS).game
    assert (game.start, moves_of(game)) == (deal(1), WIN_OF_DEAL_1)
    assert set(kinds(game)) == {"move"}


def test_cards_that_go_home_at_once_are_autoplay():
    game = recorded([BOARDS[3], BOARDS[6]]).game
    assert [(step.kind, *step.cards) for step in game.steps] == [
        ("move", "4D"),
        ("auto", "AH"),
        ("auto", "2H"),
    ]


def test_moves_between_two_boards_are_bridged():
    assert moves_of(recorded([BOARDS[0], BOARDS[3]]).game) == WIN_OF_DEAL_1[:3]


def test_a_long_stretch_unseen_is_a_gap_in_the_same_game():
    (game,) = recorded([BOARDS[0], BOARDS[30], BOARDS[31]]).games
    assert kinds(game) == ["gap", "move"]


def test_a_move_that_could_have_gone_to_several_places_is_not_guessed():
    before = board_of("H-J C-K D-K S-K", "- - - -", "QH KH")
    won = board_of("H-K C-K D-K S-K", "- - - -")
    assert kinds(recorded([before, won]).game) == ["gap"]


@pytest.mark.parametrize("seed", range(4))
def test_every_bridge_is_legal_and_no_longer_than_what_was_played(seed):
    noise, board, bridged = random.Random(seed), BOARDS[10 * seed], 0
    for _ in range(15):
        after, count = board, noise.randint(1, 3)
        for _ in range(count):
            after = after.play(noise.choice(after.legal_moves())) if after.legal_moves() else after
        if (moves := bridge(board, after)) is not None:
            bridged += 1
            assert not distance(boards_of(board, moves)[-1], after)
            assert sum(move.target != FOUNDATION for move in moves) <= count
    assert bridged >= 12


def test_a_card_that_was_free_to_go_home_was_not_first_carried_along_with_its_run():
    columns = "KC KS QH", "", "KH", "KD", "QS", "QD"
    before = board_of("H-J C-Q D-J S-J", "- - - -", *columns)
    played = [Move(("QH",), COLUMNS[0], FOUNDATION), Move(("KS",), COLUMNS[0], COLUMNS[1])]
    assert bridge(before, boards_of(before, played)[-1]) == played


@pytest.mark.parametrize("seen", [slice(None), slice(1, None, 2)])
def test_a_run_animated_through_the_cells_is_one_move(seen):
    start, run = BOARDS[RUN_AT], WIN_OF_DEAL_1[RUN_AT]
    *hops, end = boards_of(start, expand_move(start, run))[1:]
    game_log = recorded([*hops[seen], end], 0.23, recorded([start]), from_s=5)
    assert moves_of(game_log.game) == [run]


def test_a_run_that_the_player_takes_apart_stays_several_moves():
    start = BOARDS[RUN_AT]
    hops = expand_move(start, WIN_OF_DEAL_1[RUN_AT])
    assert moves_of(recorded(boards_of(start, hops)).game) == hops


def test_so_it_does_if_its_first_steps_were_out_of_sight():
    start = BOARDS[RUN_AT]
    hops = expand_move(start, WIN_OF_DEAL_1[RUN_AT])
    game_log = recorded([start])
    game_log.apply(SightLost(4))
    game_log = recorded(boards_of(start, hops)[2:], 1.1, game_log, from_s=5)
    assert [step.move for step in game_log.game.steps] == [None, *hops]


def test_so_it_does_if_its_first_steps_were_seen_together():
    start = board_of("C-K D-K H-T S-T", "- - - -", "KS", "JH QS KH QH JS")
    hops = expand_move(start, Move(("QH", "JS"), COLUMNS[1], COLUMNS[0]))
    game_log = recorded(boards_of(start, hops)[-2:], 0.8, recorded([start]), from_s=5)
    assert moves_of(game_log.game) == hops


def test_so_it_does_if_each_card_is_lifted_before_the_last_has_rested():
    at = next(at for at, move in enumerate(WIN_OF_DEAL_1) if at > 20 and len(move.cards) > 1)
    game_log, hops = recorded(BOARDS[: at + 1], 0.9), expand_move(BOARDS[at], WIN_OF_DEAL_1[at])
    for number, board in enumerate(boards_of(BOARDS[at], hops)[1:], 1):
        game_log.see(board, game_log.game.steps[at - 1].t + 0.9 * number, fleeting=True)
    assert moves_of(game_log.game)[at:] == hops


def test_a_fleeting_board_counts_only_if_it_leads_somewhere():
    aside = deal(1).play(parse_moves(deal(1), "1a")[0])
    game_log = recorded(BOARDS[:1])
    for t, board in enumerate([aside, *BOARDS[:3]], 1):
        game_log.see(board, t, fleeting=True)
    assert moves_of(game_log.game) == WIN_OF_DEAL_1[:2]


def test_a_glimpse_that_only_lengthens_the_moves_after_it_is_left_out_with_a_gap():
    start = board_of("C-K D-K H-T S-T", "- - - -", "JS JH KH", "", "QH KS QS")
    king = Move(("KH",), COLUMNS[0], COLUMNS[1])
    moves = [king, Move(("QS",), COLUMNS[2], CELLS[0])]
    game_log = recorded([start])
    game_log.see(start.play(king._replace(target=CELLS[0])), 2, fleeting=True)
    game_log.see(boards_of(start, moves)[-1], 3)
    assert kinds(game_log.game) == ["gap", "move", "move"]
    assert {step.move for step in game_log.game.steps[1:]} == set(moves)


def test_an_undo_takes_back_a_move_with_its_autoplay():
    game = recorded([BOARDS[2], BOARDS[3], BOARDS[6], BOARDS[2]]).game
    undos = [(step.cards, step.board) for step in game.steps if step.kind == "undo"]
    assert undos == [(("4D",), BOARDS[3]), (("JH",), BOARDS[2])]


def test_an_undo_and_another_move_between_two_boards_are_both_found():
    (other,) = parse_moves(BOARDS[1], "1b")
    game = recorded([*BOARDS[:3], BOARDS[1].play(other)]).game
    assert kinds(game) == ["move", "move", "undo", "move"]
    assert game.steps[-1].move == other


def test_a_restart_is_one_undo_and_an_undo_may_precede_the_start():
    restart = recorded([*BOARDS[:20], BOARDS[0]]).game.steps[-1]
    assert (restart.kind, restart.cards, restart.board) == ("undo", (), deal(1))
    assert kinds(recorded([BOARDS[2], BOARDS[1]]).game) == ["undo"]


def test_a_card_taken_from_a_foundation_is_a_move():
    before = board_of("H-Q C-K D-K S-J", "- - - -", "KH", "QS KS")
    after = board_of("H-J C-K D-K S-J", "- QH - -", "KH", "QS KS")
    assert moves_of(recorded([before, after]).game) == [Move(("QH",), FOUNDATION, CELLS[1])]


def test_another_deal_or_a_replay_after_a_win_is_another_game():
    game_log = recorded([*BOARDS[-3:], deal(2), *BOARDS, deal(1)])
    assert [game.start for game in game_log.games] == [BOARDS[-3], deal(2), deal(1), deal(1)]


def test_losing_sight_of_a_board_never_wins_it():
    game_log = recorded(BOARDS[:-6])
    game_log.apply(SightLost(500))
    assert game_log.game.board == BOARDS[-7]


def test_a_finish_wins_only_a_game_that_is_nearly_won_and_until_its_board_is_back():
    early, late = recorded(BOARDS[:20]), recorded(BOARDS[:-6])
    for game_log in (early, late):
        game_log.apply(FinishSeen(500))
    assert early.game.board == BOARDS[19]
    assert late.game.board.is_won
    late.see(BOARDS[-7], 501)
    assert late.game.board == BOARDS[-7]


def test_the_move_before_a_finish_is_a_gap_unless_it_was_seen():
    board = board_of("H-J C-K D-K S-K", "- - - -", "QH KH")
    (move,) = parse_moves(board, "1a")
    for seen, expected in ((move, ["move", "auto", "auto"]), (None, ["gap"])):
        game_log = recorded([board])
        game_log.apply(FinishSeen(9, seen))
        assert (kinds(game_log.game), game_log.game.board.is_won) == (expected, True)


@pytest.mark.parametrize(("end_s", "last"), [(12, "move"), (40, "gap")])
def test_a_recording_that_ends_long_covered_ends_with_a_gap(end_s, last):
    game_log = recorded(BOARDS[:3])
    for event in (SightLost(10), RecordingEnded(end_s)):
        game_log.apply(event)
    assert kinds(game_log.game)[-1] == last


@pytest.mark.parametrize(("moves", "expected"), [(1, ["move"]), (2, ["gap", "move", "move"])])
def test_several_moves_made_under_a_cover_come_with_a_gap(moves, expected):
    game_log = recorded(BOARDS[:1])
    game_log.apply(SightLost(1))
    game_log.see(BOARDS[moves], 20)
    assert kinds(game_log.game) == expected


def test_play_with_a_card_out_of_sight_gets_one_gap():
    game_log = recorded(BOARDS[:4])
    for t in (3, 5):
        game_log.apply(PlayMissed(t))
    assert kinds(game_log.game) == ["move", "gap", "move", "move"]


@pytest.mark.parametrize("number", range(1, 21))
def test_a_game_joined_late_and_then_restarted_stays_one_game(number):
    noise, boards = random.Random(number), [deal(number)]
    for _ in range(6):
        if moves := boards[-1].legal_moves():
            boards.append(boards[-1].play(noise.choice(moves)))
    again = deal(number).play(deal(number).legal_moves()[-1])
    (game,) = recorded([boards[-1], deal(number), again]).games
    assert (kinds(game), game.board) == (["undo", "move"], again)


def test_a_look_at_another_board_loses_no_history():
    games = recorded([*BOARDS[:3], deal(2), *BOARDS[2:5]]).games
    assert [moves_of(game) for game in games] == [[], WIN_OF_DEAL_1[:4]]


def test_a_late_board_seen_after_a_win_is_not_added_to_it():
    other = board_of("H-J C-Q D-J S-Q", "- - - -", "KC QH", "KS QD", "KD", "KH")
    won, looked_at = recorded([*BOARDS, other]).games
    assert (moves_of(won), looked_at.start) == (WIN_OF_DEAL_1, other)


def test_a_log_keeps_only_its_latest_games():
    game_log = GameLog(most_games=2)
    for number in (1, 2, 3):
        game_log.apply(NewGame(deal(number), number))
    assert [game.start for game in game_log.games] == [deal(2), deal(3)]


def test_cards_that_fly_off_after_a_win_are_no_moves():
    game_log = recorded(BOARDS[-2:])
    game_log.known.follow(board_of("H-Q C-K D-K S-K", "KH - - -"), 9, fleeting=True)
    game_log.see(BOARDS[-2], 10, fleeting=True)
    assert game_log.game.board.is_won
    assert len(game_log.game.steps) == 1


def test_a_suit_settled_later_rewrites_the_whole_game():
    twins = {"AH": "AD", "AD": "AH"}
    game_log = recorded(renamed(board, twins) for board in BOARDS[:6])
    game_log.apply(CardsRenamed(twins))
    assert (game_log.game.start, moves_of(game_log.game)) == (deal(1), WIN_OF_DEAL_1[:5])


def test_a_card_that_flew_over_a_cell_on_its_way_home_was_not_played_there():
    game_log = recorded(BOARDS[4:5])
    game_log.see(BOARDS[4].play(parse_moves(BOARDS[4], "7d")[0]), 1, fleeting=True)
    game_log.see(BOARDS[5], 1.1)
    assert moves_of(game_log.game) == [WIN_OF_DEAL_1[4]]


def test_a_card_over_a_cell_as_the_app_sends_the_last_ones_home_was_not_played_there():
    board = board_of("H-9 C-J D-K S-K", "- - - -", "KH QC", "KC QH JH TH")
    game_log = recorded([board])
    for number, each in enumerate(boards_of(board, parse_moves(board, "2h 2h 2h 1a 1h"))[1:]):
        game_log.see(each, 1 + number / 4, fleeting=True)
    game_log.apply(FinishSeen(2.5))
    assert game_log.game.board.is_won
    assert {move.target for move in moves_of(game_log.game)} == {FOUNDATION}


@pytest.mark.parametrize(("home_t", "moves"), [(1.9, 4), (1.4, 3)])
def test_a_card_that_lay_in_a_cell_while_others_went_home_was_played_there(home_t, moves):
    board = board_of("H-K C-K D-8 S-Q", "- - - -", "JD", "KD QD KS TD 9D")
    game_log = recorded([board])
    boards = boards_of(board, parse_moves(board, "1a 2h 2h ah"))[1:]
    for t, each in zip((1, 1.1, 1.3, home_t), boards, strict=True):
        game_log.see(each, t, fleeting=True)
    assert len(moves_of(game_log.game)) == moves


@pytest.mark.parametrize(("hearts", "kind"), [("5", "move"), ("3", "auto")])
def test_a_prompt_move_home_is_the_players_if_no_cautious_app_would_make_it(hearts, kind):
    rank = int(hearts) + 1
    rest = [c for c in DECK if rank_of(c) > (rank if c[1] == "H" else 2) and c != "KS"]
    board = Board(((f"{rank}H", "KS"), tuple(rest), *[()] * 6), foundations=(2, 2, rank - 1, 2))
    game_log = Recorder()
    for t, each in zip((0, 5, 5.5), boards_of(board, parse_moves(board, "1a 1h")), strict=True):
        game_log.see(each, t)
    assert kinds(game_log.game) == ["move", kind]


def test_a_won_board_that_shows_for_a_moment_after_a_finish_adds_no_step():
    game_log = recorded(BOARDS[:-1])
    game_log.apply(FinishSeen(500))
    won = game_log.game
    game_log.see(BOARDS[-1], 500.1, fleeting=True)
    assert game_log.game == won
