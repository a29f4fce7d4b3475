"""The capture loop with the real reader and tracker, on monitors that misbehave."""

import threading
import time
from dataclasses import replace
from itertools import chain, repeat
from unittest.mock import MagicMock, Mock

import numpy as np
import pytest

from freecell_engine.core.board import Move
from freecell_engine.core.cards import suit_of
from freecell_engine.core.places import FOUNDATION
from freecell_engine.history.events import BoardSeen
from freecell_lens._live.capture_loop import CaptureLoop
from freecell_lens._live.config import PACE
from freecell_lens._live.occlusion import OwnWindows
from freecell_lens.cli.demo import PICTURE
from freecell_vision.frame import Frame
from freecell_vision.geometry import Rect
from freecell_vision.reader.pipeline import read_frame
from freecell_vision.reading import Reading
from freecell_vision.sources.pictures import load_picture
from freecell_vision.sources.screen.source import CaptureError
from freecell_vision.tracker.states import TrackState
from freecell_vision.tracker.tracker import Tracker
from freecell_vision.tracker.updates import TrackUpdate
from tests.support.boards import COLUMNS
from tests.support.desktop import PATIENCE_S, wait_for

MAIN, LEFT = Rect(0, 0, 1000, 700), Rect(-1000, -200, 1000, 700)
GAME = load_picture(PICTURE)
HINT = Move(("2C",), COLUMNS[2], FOUNDATION)


@pytest.fixture(scope="module")
def truth():
    reading = read_frame(GAME)
    assert reading.status == "ok"
    return reading


class Monitors:
    """Stands in for a ScreenCapture, with a clock that runs only while the loop waits."""

    def __init__(self, game_on, read=read_frame):
        self.shown = {MAIN: 70, LEFT: 70}
        self.game_on, self.cover, self.fault, self.grabs = game_on, None, None, 0
        self.observations, self._clock, self.pixels = [], 0.0, 0
        self.saver = Mock(whole=lambda game: game)
        self.capture_loop = CaptureLoop(read, OwnWindows(), self.saver, self.observations.append)

    def monitors(self):
        return tuple(self.shown)

    def grab(self, region):
        self.grabs += 1
        self.pixels += region.width * region.height
        monitor = next((m for m in self.shown if m.union(region) == m), None)
        if self.fault or monitor is None:
            raise CaptureError(self.fault or "The monitor has gone.")
        bgr = np.full((monitor.height, monitor.width, 3), self.shown[monitor], np.uint8)
        whole = Frame(bgr, self._clock, monitor[:2])
        if monitor == self.game_on:
            bgr[: GAME.shape[0], : GAME.shape[1]] = GAME
        if self.cover:
            whole.within(self.cover)[:] = 150
        return Frame(whole.within(region).copy(), self._clock, region[:2])

    def reading_after(self, seconds):
        end = self._clock + seconds
        while self._clock < end:
            self._clock += self.capture_loop.look(self)
        return self.observations[-1].reading


def test_a_board_on_a_monitor_with_a_negative_origin_has_desktop_rectangles(truth):
    reading = Monitors(LEFT).reading_after(3)
    assert reading.board == truth.board
    for card, rect in truth.rects.items():
        assert reading.rects[card] == pytest.approx(rect.moved(LEFT.x, LEFT.y), abs=3)


def test_a_still_board_is_reported_once():
    monitors = Monitors(MAIN)
    monitors.reading_after(3)
    count = len(monitors.observations)
    monitors.reading_after(60)
    assert len(monitors.observations) == count


def test_a_still_board_costs_few_pixels_yet_its_hinted_card_is_missed_at_once():
    monitors = Monitors(MAIN)
    reading = monitors.reading_after(5)
    monitors.capture_loop.expect(reading, reading.board, HINT)
    before = monitors.pixels
    monitors.reading_after(10)
    assert monitors.pixels - before < 10 * 3_000_000
    monitors.cover = reading.rects["2C"]
    assert monitors.reading_after(PACE.glance_s) is None


def test_a_card_that_was_not_hinted_is_missed_at_the_next_survey(truth):
    monitors = Monitors(MAIN)
    reading = monitors.reading_after(5)
    monitors.capture_loop.expect(reading, reading.board, HINT)
    monitors.cover = reading.rects[truth.board.columns[7][-1]]
    assert monitors.reading_after(0.3) is None


def test_a_board_that_never_comes_to_rest_is_soon_captured_less_often(monkeypatch):
    monitors = Monitors(MAIN)
    monitors.reading_after(3)
    monkeypatch.setattr(
        Tracker, "update", lambda *_: TrackUpdate(TrackState.MOVING, None, next_region=MAIN)
    )
    monitors.reading_after(6)
    before = monitors.grabs
    monitors.reading_after(10)
    assert monitors.grabs - before <= 51


def test_a_move_that_was_seen_before_the_cards_came_to_rest_is_saved(monkeypatch, truth):
    monitors = Monitors(MAIN)
    reading = monitors.reading_after(3)
    after = truth.board.play(HINT)
    updates = chain(
        [TrackUpdate(TrackState.MOVING, None, (BoardSeen(after, 4.0),), next_region=MAIN)],
        repeat(TrackUpdate(TrackState.AT_REST, replace(reading, board=after), next_region=MAIN)),
    )
    monkeypatch.setattr(Tracker, "update", lambda *_: next(updates))
    monitors.saver.keep.reset_mock()
    monitors.reading_after(3)
    (((games,), _),) = monitors.saver.keep.call_args_list
    assert games[-1].steps[-1].cards == HINT.cards


def test_a_capture_error_is_explained_and_then_recovered_from(truth):
    monitors = Monitors(MAIN)
    monitors.reading_after(3)
    monitors.fault = "The screen is locked. Unlock it."
    monitors.reading_after(3)
    assert monitors.observations[-1].message == monitors.fault
    monitors.fault = None
    assert monitors.reading_after(8).board == truth.board


def test_the_game_is_found_again_when_its_monitor_goes_away(truth):
    monitors = Monitors(LEFT)
    monitors.reading_after(3)
    del monitors.shown[LEFT]
    monitors.game_on = MAIN
    reading = monitors.reading_after(8)
    assert reading.board == truth.board
    assert reading.layout.columns[0].x > 0


def test_a_black_capture_gets_its_likely_cause():
    monitors = Monitors(None)
    monitors.shown = {MAIN: 0}
    monitors.reading_after(3)
    assert "all black" in monitors.observations[-1].message


def test_a_fault_in_the_reader_does_not_end_the_watch(truth):
    faults = [ZeroDivisionError("an odd frame")]

    def read(bgr):
        if faults:
            raise faults.pop()
        return read_frame(bgr)

    monitors = Monitors(MAIN, read)
    assert monitors.reading_after(8).board == truth.board
    assert any("an odd frame" in s.message for s in monitors.observations)


def test_a_covered_card_that_could_go_home_is_not_taken_to_be_there(truth):
    assert truth.board.columns[2][-1] == "2C"
    assert truth.board.foundations[suit_of("2C")] == 1
    monitors = Monitors(MAIN)
    monitors.reading_after(3)
    monitors.cover = truth.rects["2C"]
    monitors.reading_after(8)
    monitors.cover = None
    assert monitors.reading_after(2).board == truth.board
    assert {s.reading.board for s in monitors.observations if s.reading} <= {None, truth.board}


def test_nothing_is_captured_while_paused(truth):
    monitors = Monitors(MAIN)
    monitors.reading_after(3)
    monitors.capture_loop.paused, grabs = True, monitors.grabs
    monitors.reading_after(3)
    assert (monitors.grabs, monitors.observations[-1].paused) == (grabs, True)
    monitors.capture_loop.paused = False
    assert monitors.reading_after(1).board == truth.board


def test_frames_keep_coming_while_the_reader_works():
    monitors, reading = Monitors(MAIN), threading.Event()

    def read(bgr):
        grabs = monitors.grabs
        # No frames come for a later reading that begins as the loop stops.
        wait_for(lambda: reading.is_set() or monitors.grabs > grabs + 2, "more frames")
        reading.set()
        return Reading("no-board")

    screen = MagicMock(min_interval_s=0, monitors=monitors.monitors)
    screen.grab = lambda region: monitors.grab(region)._replace(time_s=time.perf_counter())
    capture_loop = CaptureLoop(read, OwnWindows(), Mock(), Mock())
    thread = threading.Thread(target=capture_loop.run, args=[screen], daemon=True)
    thread.start()
    assert reading.wait(PATIENCE_S)
    capture_loop.stop()
    thread.join(PATIENCE_S)
    assert not thread.is_alive()


def test_a_black_capture_keeps_its_cause_with_the_side_window_in_it():
    monitors, own_windows = Monitors(None), OwnWindows()
    monitors.shown = {MAIN: 0}
    monitors.cover = Rect(700, 70, 280, 430)
    own_windows.side_window = Rect(700, 100, 280, 400)
    monitors.capture_loop = CaptureLoop(
        read_frame, own_windows, Mock(), monitors.observations.append
    )
    monitors.reading_after(5)
    assert "all black" in monitors.observations[-1].message
