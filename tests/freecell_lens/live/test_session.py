"""A session inside a longer-lived program, with a still picture for its screen."""

import queue
import threading
import time
from dataclasses import replace

import cv2
import pytest

from freecell_engine.coach.settings import Level, Settings
from freecell_engine.core.deals import deal
from freecell_engine.core.rules import RunLimit
from freecell_lens._live import advice_loop
from freecell_lens._live.session import LiveSession, _dealt_cards
from freecell_lens._storage.settings import load_settings
from freecell_vision.doubt import Doubt
from freecell_vision.frame import Frame
from freecell_vision.geometry import Rect
from freecell_vision.reading import Reading
from freecell_vision.sources.screen.capture import ScreenCapture
from tests.support.labelled import picture, truth


class StillScreen:
    name, min_interval_s = "a picture", 0.0

    def __init__(self):
        self.frame, self.is_closed = Frame(picture("kpat-end"), 0), False

    def monitors(self):
        return (self.frame.rect,)

    def grab(self, region):
        return self.frame.within(region).copy()

    def close(self):
        self.is_closed = True


@pytest.fixture(autouse=True)
def home(monkeypatch, tmp_path):
    monkeypatch.setenv("FREECELL_LENS_HOME", str(tmp_path))
    return tmp_path


def session_with_states(screen=None, **overrides):
    session = LiveSession(overrides, ScreenCapture(lambda: screen or StillScreen()))
    states = queue.SimpleQueue()
    session.subscribe(states.put)
    return session, states


def next_state(states, kind, where=lambda state: True):
    deadline = time.monotonic() + 120
    while True:
        state = states.get(timeout=max(deadline - time.monotonic(), 0))
        if state.kind == kind and where(state):
            return state


def test_sessions_start_and_stop_and_leave_the_program_as_it_was(capfd):
    threads, cores = set(threading.enumerate()), cv2.getNumThreads()
    for _ in range(2):
        session, states = session_with_states(screen := StillScreen())
        with session:
            assert next_state(states, "hint").advice.board == truth("kpat-end")
        assert screen.is_closed
        assert set(threading.enumerate()) <= threads
        assert cv2.getNumThreads() == cores
    assert capfd.readouterr().out == ""


def test_a_session_pauses_and_goes_on():
    session, states = session_with_states()
    with session:
        hint = next_state(states, "hint")
        session.pause(True)
        next_state(states, "paused")
        session.pause(False)
        assert next_state(states, "hint").advice.move == hint.advice.move


def test_states_carry_the_settings_and_only_the_players_changes_are_saved(home):
    session, states = session_with_states(run_limit=RunLimit.SINGLE)
    with session:
        assert next_state(states, "hint").options.rules.run_limit is RunLimit.SINGLE
        session.use_settings(replace(session.settings, level=Level.CARD))
        next_state(states, "hint", lambda state: state.level is Level.CARD)
    assert load_settings(home / "settings.json")[0] == Settings(Level.CARD)


def test_damaged_settings_become_a_notice(home):
    (home / "settings.json").write_text("{")
    session, states = session_with_states()
    with session:
        (notice,) = next_state(states, "hint").notices
    assert "settings-damaged-1.json" in notice


def test_a_thread_that_fails_at_its_start_shows_the_cause_and_has_the_last_word(monkeypatch):
    def fail():
        raise RuntimeError("no compiler")

    monkeypatch.setattr(advice_loop, "prepare", fail)
    session, states = session_with_states()
    with session:
        assert next_state(states, "uncertain").message == "Finding a hint failed: no compiler"
    assert states.empty()


def test_a_deals_number_settles_the_doubts_and_a_wrong_one_does_not():
    board = deal(617)
    true, twin = board.columns[0][0], board.columns[1][0]
    swapped = (twin, *board.columns[0][1:]), (true, *board.columns[1][1:]), *board.columns[2:]
    doubts = tuple(
        Doubt(board.variant.column_places[index], 0, options, Rect(0, 0, 1, 1))
        for index, options in enumerate([(twin, true), (true, twin)])
    )
    reading = Reading("uncertain", replace(board, columns=swapped), doubts=doubts)
    assert _dealt_cards(reading, 617) == [(doubts[0], true), (doubts[1], twin)]
    assert _dealt_cards(reading, 618) == []
