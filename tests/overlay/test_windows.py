import random
from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QMenu, QToolButton

from freecell_engine.coach.settings import Level, Settings
from freecell_engine.core.deals import deal
from freecell_engine.core.rules import Autoplay
from freecell_overlay.hints.layer import HintLayer
from freecell_overlay.hints.route import route_arrow
from freecell_overlay.model import HintView, Tone
from freecell_overlay.panel.placement import board_lane, free_corner
from freecell_overlay.windows import LiveWindows
from freecell_vision.doubt import Doubt
from freecell_vision.geometry import Rect
from tests.support.boards import COLUMNS

DOUBT = Doubt(COLUMNS[4], 1, ("AD", "AH"), Rect(420, 268, 80, 110))
VIEW = HintView(
    Tone.GOOD,
    "Winnable in 80",
    "frees the ace of clubs",
    board=deal(1),
    table=Rect(40, 100, 710, 250),
    card_width_px=80,
    source=Rect(40, 400, 80, 138),
    target=Rect(580, 100, 80, 110),
)


@pytest.fixture(scope="module")
def application():
    return QApplication.instance() or QApplication(["tests", "-platform", "offscreen"])


def any_hint(seed):
    dice = random.Random(seed)
    width = dice.choice([40, 80, 130, 220])
    source, target = (
        (dice.randint(30, 760 - width), dice.randint(130, 760 - 2 * width), width, width * 3 // 2)
        for _ in range(2)
    )
    return replace(VIEW, card_width_px=width, source=source, target=target)


def painted_and_announced(application, view, translucent):
    layer = HintLayer(application.primaryScreen())
    layer.translucent = translucent
    announced = np.zeros((layer.height(), layer.width()), bool)
    for x, y, width, height in layer.arrange(view):
        announced[y : y + height, x : x + width] = True
    layer.draw()
    image = QImage(layer.size(), QImage.Format.Format_ARGB32)
    image.fill(0)
    layer.render(image, layer.mask().boundingRect().topLeft(), layer.mask())
    layer.hide()
    painted = np.frombuffer(image.constBits(), np.uint8).reshape(*announced.shape, 4)[..., 3] > 0
    return painted, announced


@pytest.mark.parametrize("translucent", [True, False])
def test_every_painted_pixel_was_announced(application, translucent):
    for view in map(any_hint, range(40)):
        painted, announced = painted_and_announced(application, view, translucent)
        assert painted.sum() > 5000
        assert np.argwhere(painted & ~announced).tolist() == [], view


@pytest.mark.parametrize("translucent", [True, False])
def test_the_marks_leave_the_cards_index_and_most_of_the_table_clear(application, translucent):
    painted, announced = painted_and_announced(application, VIEW, translucent)
    assert announced.mean() < 0.1
    x, y, width, _ = VIEW.source
    assert not painted[y + 2 : y + 24, x + 2 : x + width - 2].any(), "the card's index is hidden"
    assert not announced[y + 6 : y + 24, x + 6 : x + width - 6].any()


def test_the_arrow_bends_round_indexes_but_not_off_the_screen():
    source, target, screen = (0, 200, 80, 110), (600, 200, 80, 110), (0, 0, 800, 600)
    above, below = (100, 100, 480, 166), (100, 266, 480, 200)
    assert route_arrow(source, target, [above], 80, screen)[:, 1].min() >= 266
    assert route_arrow(source, target, [below], 80, screen)[:, 1].max() <= 266
    assert route_arrow(source, target, [above], 80, (0, 0, 800, 275))[:, 1].max() <= 266


@pytest.mark.parametrize(
    ("table", "screens", "left"),
    [
        ((20, 100, 800, 200), [(0, 0, 1280, 900)], 968),
        ((450, 700, 800, 100), [(0, 0, 1280, 900)], 968),
        ((450, 100, 800, 200), [(0, 0, 1280, 900)], 12),
        ((20, 100, 1200, 200), [(-1000, 0, 1000, 900), (0, 0, 1280, 900)], -312),
        ((20, 100, 1200, 200), [(0, 0, 1280, 900)], None),
    ],
)
def test_the_side_window_keeps_off_the_board(table, screens, left):
    screens = [QRectF(*screen) for screen in screens]
    corner = free_corner(QSizeF(300, 560), board_lane(QRectF(*table), screens), screens)
    assert (corner and corner.x()) == left


def test_a_click_on_a_doubtful_card_corrects_it(application):
    listener = Mock()
    windows = LiveWindows(application, VIEW, Settings(), listener)
    board_list = windows.side_window.board_list
    board_list.resize(290, board_list.height())
    board_list.present(replace(VIEW, doubts=(DOUBT,)))
    (box,) = (box for box, card, doubt in board_list.card_boxes() if doubt)
    QTest.mouseClick(board_list, Qt.MouseButton.LeftButton, pos=box.center().toPoint())
    menu = board_list.findChild(QMenu)
    assert [action.text() for action in menu.actions()] == [
        "A♦  ace of diamonds",
        "A♥  ace of hearts",
    ]
    menu.actions()[1].trigger()
    menu.hide()
    listener.correct.assert_called_once_with(DOUBT, "AH")


def test_the_controls_reach_the_listener(application):
    listener = Mock()
    windows = LiveWindows(
        application, replace(VIEW, can_review=True), Settings(autoplay=Autoplay.ALL), listener
    )
    windows.side_window.findChildren(QComboBox)[0].setCurrentText("Show the card")
    listener.change_settings.assert_called_once_with(Settings(Level.CARD, None, Autoplay.ALL))
    buttons = {b.text(): b for b in windows.side_window.findChildren(QToolButton)}
    buttons["Pause"].click()
    windows.present(replace(VIEW, can_review=True, is_paused=True), Mock())
    application.processEvents()
    assert buttons["Pause"].text() == "Resume"
    for name in ("Pause", "Review this game", "Hint now", "Open the app"):
        buttons[name].click()
    assert (listener.hint_now.call_count, listener.open_app.call_count) == (1, 1)
    assert [call.args for call in listener.pause.call_args_list] == [(True,), (False,)]
    assert listener.review.call_count == 1


def test_review_is_offered_only_once_there_is_a_game(application):
    windows = LiveWindows(application, VIEW, Settings(), Mock())
    buttons = {b.text(): b for b in windows.side_window.findChildren(QToolButton)}
    assert not buttons["Review this game"].isEnabled()


def test_the_bar_changes_the_level_and_says_why_there_is_no_hint(application):
    listener = Mock()
    refusal = HintView(Tone.WAITING, "Looking for a game", "", "Something covers a card.")
    windows = LiveWindows(application, refusal, Settings(), listener)
    bar = windows.control_bar
    assert bar.isVisible()
    assert "Something covers a card." in "".join(label.text() for label in bar.findChildren(QLabel))
    bar.findChildren(QToolButton)[-1].menu().actions()[0].trigger()
    listener.change_settings.assert_called_once_with(Settings(Level.VERDICT))
    assert windows.side_window.findChildren(QComboBox)[0].currentText() == "Verdict only"


@pytest.mark.parametrize("translucent", [True, False])
def test_the_ring_leaves_the_index_of_the_card_beneath_clear(application, translucent):
    x, y, width, _ = VIEW.source
    for covers in (True, False):
        view = replace(VIEW, target=None, source_covers_a_card=covers)
        painted, announced = painted_and_announced(application, view, translucent)
        assert painted[y - 15 : y - 1, x + 2 : x + width - 2].any() != covers
        assert not (painted & ~announced).any()


@pytest.mark.parametrize("translucent", [True, False])
def test_a_covered_card_in_doubt_is_marked_beside_its_column_alone(application, translucent):
    view = replace(VIEW, tone=Tone.UNSURE, source=None, target=None, doubts=(DOUBT,))
    painted, announced = painted_and_announced(application, view, translucent)
    x, y, width, height = DOUBT.rect
    assert not painted[y - 25 : y + height + 25, x + 2 : x + width - 2].any()
    assert painted[y + 10, x - 8 : x].any()
    assert not painted[y + 50, x - 8 : x].any()
    assert not (painted & ~announced).any()


def test_a_cameras_picture_grows_with_its_window(application):
    windows = LiveWindows(application, VIEW, Settings(), Mock())
    windows.turn_to_camera()
    application.processEvents()
    window = windows.side_window
    (picture,) = (label for label in window.findChildren(QLabel) if label.parent() is window)
    assert picture.width() == 800
    window.resize(window.width() + 300, window.height())
    application.processEvents()
    assert picture.width() == 1100
