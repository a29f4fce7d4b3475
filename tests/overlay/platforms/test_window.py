import sys

import pytest

from tests.support.desktop import wait_for
from tests.systems.scene import (
    BESIDE_MARK,
    MARK,
    check_game_keeps_clicks_and_focus,
    open_scene,
    shows,
    stage,
)
from tests.systems.stage import MARK_RGB, TABLE_RGB, TITLE


@pytest.mark.parametrize("compositor", [False, True])
def test_the_game_gets_clicks_and_keys_through_the_overlay(open_desktop, compositor):
    desktop = open_desktop(compositor=compositor)
    game, _ = open_scene(desktop)
    check_game_keeps_clicks_and_focus(desktop, game)


def test_the_overlay_stays_above_a_game_that_goes_full_screen(open_desktop):
    desktop = open_desktop()
    open_scene(desktop)
    desktop.run("wmctrl", "-r", TITLE, "-b", "add,fullscreen")
    wait_for(lambda: shows(desktop, (0, 0, 20, 20), TABLE_RGB), "the full screen")
    wait_for(lambda: shows(desktop, MARK, MARK_RGB), "the mark")


def test_the_screen_does_not_stay_black_when_the_compositor_stops(open_desktop):
    desktop = open_desktop()
    compositor = desktop.start("picom", "--backend", "xrender", "--config", "/dev/null")
    wait_for(lambda: "picom" in desktop.run("xwininfo", "-root", "-tree", check=False), "picom")
    open_scene(desktop)
    desktop.stop(compositor)
    desktop.wait_until_still(still_s=0.3)
    wait_for(lambda: shows(desktop, BESIDE_MARK, TABLE_RGB), "the game")
    wait_for(lambda: shows(desktop, MARK, MARK_RGB), "the mark")


def test_the_hide_key_works_from_the_game_once_a_press_and_under_num_lock(open_desktop):
    desktop = open_desktop()
    game, overlay = open_scene(desktop)
    desktop.run("xdotool", "keydown", "ctrl+alt+h", "sleep", 1, "keyup", "ctrl+alt+h")
    desktop.run("xdotool", "key", "Num_Lock", "sleep", 0.05, "key", "ctrl+alt+h", "key", "h")
    game.wait_for("key h")
    overlay.wait_for("listening", "hide", "hide")

    second = stage(desktop, "overlay", "clear", *MARK)
    second.wait_for("no key")
    assert overlay.lines == ["listening", "hide", "hide"]


def test_the_mouse_button_is_known_while_it_is_held_over_the_game(open_desktop):
    desktop = open_desktop()
    open_scene(desktop)
    ask = "from freecell_overlay.platforms.mouse import is_pressed; print(is_pressed())"
    said = []
    for change in ("mousedown", "mouseup"):
        desktop.run("xdotool", "mousemove", *MARK[:2], change, 1)
        said.append(desktop.run(sys.executable, "-c", ask).strip())
    assert said == ["True", "False"]
