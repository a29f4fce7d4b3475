"""A card that is held over a pile looks like one that lies there, but for the mouse button."""

import pytest

from freecell_engine.core.board import Move
from freecell_vision.tracker import config
from tests.support.boards import CELLS, COLUMNS
from tests.vision.tracker.drawn_app import FRAME_S, opened

MOVE = Move(("6S",), COLUMNS[0], CELLS[0])


def holding(off_px=0):
    screen = opened()
    screen.is_pressed = True
    return screen, {"6S": screen.app.layout().cells[0].moved(off_px, off_px)}


@pytest.mark.parametrize("is_readable", [False, True])
@pytest.mark.parametrize("off_px", [0, 4])
def test_a_card_that_is_held_over_a_cell_and_taken_back_was_never_played(off_px, is_readable):
    screen, held = holding(off_px)
    before = screen.app.board
    assert not any(screen.show(4, held, readable=is_readable))
    screen.is_pressed = False
    assert screen.rest().board == before
    assert not screen.game_log.game.steps


def test_the_card_is_played_once_it_is_let_go():
    screen, held = holding()
    screen.show(1, held)
    screen.is_pressed, screen.app.board = False, screen.app.board.play(MOVE)
    assert screen.rest(3 * FRAME_S).board == screen.app.board


def test_the_hinted_move_needs_no_wait_in_an_app_that_moves_on_the_press():
    screen, _ = holding()
    screen.expect(screen.app.board, MOVE)
    screen.app.board = screen.app.board.play(MOVE)
    assert screen.rest(FRAME_S).board == screen.app.board


def test_a_press_on_the_next_card_does_not_hold_back_the_last_move():
    screen = opened()
    screen.app.board = screen.app.board.play(MOVE)
    screen.show(FRAME_S)
    screen.is_pressed = True
    assert screen.rest(2 * FRAME_S).board == screen.app.board


def test_a_button_that_is_stuck_delays_the_board_only_for_a_while():
    screen, _ = holding()
    screen.app.board = screen.app.board.play(MOVE)
    assert screen.rest(config.TIMING.longest_hold_s + 0.2).board == screen.app.board
