import numpy as np
import pytest

from freecell_lens._live.config import OWN_WINDOWS
from freecell_lens._live.occlusion import OwnWindows
from freecell_overlay.model import PANEL_RGB
from freecell_vision.frame import Frame
from freecell_vision.geometry import Rect

SOURCE, TARGET = (Rect(x, -90, 40, 60) for x in (-290, -200))


def frame(*patches):
    """A table on a monitor to the left of and above the main one."""
    table = Frame(np.full((300, 300, 3), 90, np.uint8), 0, (-300, -100))
    for rect, colour in patches:
        table.within(rect)[:] = colour
    return table


@pytest.mark.parametrize(
    ("then", "lasts_s"), [([TARGET], OWN_WINDOWS.linger_s), ([], OWN_WINDOWS.fade_s)]
)
def test_a_removed_mark_is_ignored_until_it_is_off_the_screen(then, lasts_s):
    own = OwnWindows()
    own.about_to_draw([SOURCE])
    own.about_to_draw(then)
    assert own.marks(19) == [SOURCE, *then]
    own.has_drawn(20)
    assert own.marks(20 + lasts_s * 0.9) == [SOURCE, *then]
    assert own.marks(20 + lasts_s * 1.1) == then


def test_the_side_window_is_blanked_only_where_it_shows():
    own = OwnWindows()
    own.side_window = Rect(-200, -50, 300, 100)
    panel, game = (own.side_window, PANEL_RGB[::-1]), (Rect(-300, -100, 160, 300), 255)
    shot = frame(panel, (Rect(-100, -20, 20, 20), 200), game)
    own.blank_panels(shot)
    assert np.array_equal(shot.bgr, frame(panel, game).bgr)


def test_a_game_in_front_of_the_side_window_is_left_alone():
    own, shot = OwnWindows(), frame((SOURCE, 255))
    own.side_window = Rect(-300, -100, 200, 200)
    own.blank_panels(shot)
    assert np.array_equal(shot.bgr, frame((SOURCE, 255)).bgr)
