from dataclasses import replace

import numpy as np
import psutil
import pytest

from freecell_vision.frame import Frame
from freecell_vision.geometry import Rect
from freecell_vision.sources import config
from freecell_vision.sources.screen import capture, macos
from freecell_vision.sources.screen.capture import ScreenCapture
from freecell_vision.sources.screen.macos import RetinaSource
from freecell_vision.sources.screen.source import CaptureError
from tests.systems.scene import split_into_monitors

LEFT, MAIN = Rect(-200, -50, 200, 150), Rect(0, 0, 240, 200)


def coordinates(region, scale=1):
    """Pixels that hold their own place on the desktop."""
    x, y, width, height = (side * scale for side in region)
    ys, xs = np.mgrid[y : y + height, x : x + width]
    return np.dstack([xs, ys, xs * 0 + 99]).astype(np.uint8)


class Screens:
    """A source with any monitors, each with its pixels for a unit, that fails on request."""

    name, min_interval_s = "a stand-in", 0.0

    def __init__(self, scales):
        self.scales, self.error, self.opened, self.closed = scales, None, 0, 0

    def open(self):
        self.opened += 1
        return self

    def monitors(self):
        return tuple(self.scales)

    def grab(self, region):
        if self.error:
            raise self.error
        (scale,) = (scale for m, scale in self.scales.items() if m.union(region) == m)
        return coordinates(region, scale)

    def close(self):
        self.closed += 1


@pytest.fixture
def always_relisting(monkeypatch):
    monkeypatch.setattr(config, "CAPTURE", replace(config.CAPTURE, relist_after_s=-1))


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        (LEFT, LEFT),
        (Rect(-30, 10, 100, 20), Rect(0, 10, 70, 20)),
        (Rect(-230, -80, 100, 100), Rect(-200, -50, 70, 70)),
    ],
)
def test_a_region_is_cut_to_the_monitor_that_holds_most_of_it(asked, given):
    with ScreenCapture(Screens({LEFT: 1, MAIN: 1}).open) as screen:
        frame = screen.grab(asked)
    assert frame.origin == (given.x, given.y)
    assert np.array_equal(frame.bgr, coordinates(given))


def test_capture_recovers_from_an_error_and_closes_all_that_it_opened():
    screens = Screens({MAIN: 1})
    with ScreenCapture(screens.open) as screen:
        screens.error = CaptureError("locked")
        with pytest.raises(CaptureError, match="locked"):
            screen.grab(MAIN)
        screens.error = None
        assert np.array_equal(screen.grab(MAIN).bgr, coordinates(MAIN))
    assert (screens.opened, screens.closed) == (2, 2)


def test_a_player_who_refused_is_not_asked_again():
    screens = Screens({MAIN: 1})
    screens.error = CaptureError("refused", final=True)
    with ScreenCapture(screens.open) as screen:
        for _ in range(3):
            with pytest.raises(CaptureError, match="refused"):
                screen.grab(MAIN)
    assert screens.opened == 1


def test_a_monitor_may_go_and_come_back(always_relisting):
    screens = Screens({MAIN: 1})
    with ScreenCapture(screens.open) as screen:
        with pytest.raises(CaptureError, match="has gone"):
            screen.grab(LEFT)
        screens.scales = {}
        with pytest.raises(CaptureError, match="No monitor"):
            screen.monitors()
        screens.scales = {LEFT: 1}
        assert screen.grab(LEFT).origin == (-200, -50)


def test_a_black_frame_is_noticed_and_a_dark_table_is_not():
    black = np.zeros((90, 120, 3), np.uint8)
    assert capture.is_black(Frame(black, 0))
    black[40:50, 40:50] = 255
    assert not capture.is_black(Frame(black, 0))


def test_retina_gives_every_pixel_beside_an_ordinary_monitor():
    points = Screens({MAIN: 2, Rect(240, 0, 100, 100): 1})
    with ScreenCapture(lambda: RetinaSource(points, points.monitors)) as screen:
        assert screen.monitors() == (Rect(0, 0, 480, 400), Rect(480, 0, 100, 100))
        odd = Rect(11, 7, 33, 21)
        assert np.array_equal(screen.grab(odd).bgr, coordinates(odd))
        assert np.array_equal(screen.grab(odd.moved(480, 0)).bgr, coordinates(odd.moved(240, 0)))


def test_without_the_macos_permission_the_wallpaper_is_not_passed_off_as_the_screen(monkeypatch):
    monkeypatch.setattr(macos, "_has_permission", lambda: False)
    with pytest.raises(CaptureError, match="Screen Recording") as refusal:
        ScreenCapture(macos.open_macos).monitors()
    assert refusal.value.final


@pytest.fixture
def use_desktop(open_desktop, monkeypatch):
    def use():
        desktop = open_desktop(size=(800, 600))
        monkeypatch.setenv("DISPLAY", desktop.env["DISPLAY"])
        monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
        return desktop

    return use


def test_x11_gives_true_colours_follows_monitors_and_leaks_nothing(use_desktop, always_relisting):
    desktop = use_desktop()
    desktop.run("xsetroot", "-solid", "#102030")
    handles = psutil.Process().num_fds()
    with ScreenCapture() as screen:
        assert screen.monitors() == (Rect(0, 0, 800, 600),)
        monitors = Rect(0, 0, 500, 600), Rect(500, 100, 300, 200)
        split_into_monitors(desktop, *monitors)
        assert screen.monitors() == monitors
        for _ in range(30):
            frame = screen.grab(Rect(700, 250, 200, 200))
        assert (frame.origin, frame.bgr.shape) == ((700, 250), (50, 100, 3))
        assert (frame.bgr == (0x30, 0x20, 0x10)).all()
    assert psutil.Process().num_fds() == handles


def test_an_x_server_that_dies_gives_a_message(use_desktop):
    desktop = use_desktop()
    with ScreenCapture() as screen:
        (monitor,) = screen.monitors()
        desktop.close()
        with pytest.raises(CaptureError, match="cannot be captured"):
            screen.grab(monitor)
