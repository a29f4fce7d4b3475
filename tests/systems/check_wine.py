"""The installed wheel on a Windows Python under Wine. Run by scripts/test-wine.sh."""

import os
from functools import partial
from pathlib import Path

import numpy as np
import pillow_heif
import pytest
from PIL import Image

from freecell_engine.text.parser.board_text import parse_board
from freecell_vision.sources.pictures import encode_picture
from tests.support.desktop import wait_for
from tests.support.watcher import shows_hint
from tests.systems.scene import (
    PROJECT,
    Program,
    check_game_keeps_clicks_and_focus,
    open_scene,
    stage,
    statuses,
)
from tests.systems.wine import SLOW_S, run, set_registry, wine_desktop

FOLDER = Path(os.environ["WINE_FOLDER"])
PYTHON = "wine", FOLDER / "python/python.exe"
LENS = "wine", FOLDER / "python/Scripts/freecell-lens.exe"
LENS_GUI = "wine", FOLDER / "python/Scripts/freecell-lens-gui.exe"
windows_desktop = partial(wine_desktop, FOLDER / "prefix")


@pytest.fixture(scope="module", autouse=True)
def install(tmp_path_factory):
    with windows_desktop(tmp_path_factory.mktemp("home")) as desktop:
        # Only through Xinerama does Wine see the monitors that a virtual screen is split into.
        set_registry(desktop, r"HKCU\Software\Wine\X11 Driver", "UseXRandR", "REG_SZ", "N")
        (wheel,) = FOLDER.glob("wheel/*.whl")
        options = "--no-deps", "--no-index", "--force-reinstall", "--isolated"
        run(desktop, *PYTHON, "-m", "pip", "install", *options, f"Z:{wheel}")


@pytest.fixture
def desktop(tmp_path):
    with windows_desktop(tmp_path) as desktop:
        yield desktop


@pytest.mark.parametrize("percent", [100, 150])
def test_marks_are_aligned_with_a_monitor_left_of_and_above_the_main_one(tmp_path, percent):
    monitors = (800, 100, 900, 750), (0, 0, 800, 600)
    with windows_desktop(tmp_path, 96 * percent // 100, monitors, size=(1700, 900)) as desktop:
        doctor = run(desktop, *LENS, "doctor", "--json")
    assert statuses(doctor)["alignment"] == ["ok", "ok"]
    assert statuses(doctor)["hide-key"] == ["ok"]
    messages = [record["message"] for record in doctor.records()]
    assert f"The monitor 800 x 600 at -800, -100 is at {percent}%." in messages


@pytest.mark.parametrize("look", ["clear", "masked"])
def test_the_game_keeps_clicks_and_focus_and_the_hide_key_arrives(desktop, look):
    game, overlay = open_scene(desktop, PYTHON, look)
    check_game_keeps_clicks_and_focus(desktop, game)
    desktop.press("ctrl+alt+h")
    overlay.wait_for("listening", "hide")


@pytest.mark.parametrize(
    ("windows", "chosen"),
    [("honest", "alpha=False, excluded=True"), ("false", "alpha=True, excluded=False")],
)
def test_exclusion_from_captures_is_used_only_if_a_trial_confirms_it(desktop, windows, chosen):
    stage(desktop, "exclusion", windows, python=PYTHON).wait_for(f"Surface({chosen})")


def test_a_copied_picture_and_a_copied_file_are_read(desktop, tmp_path):
    picture = tmp_path / "Снимок 1.png"
    picture.write_bytes(encode_picture(np.full((2, 3, 3), (10, 20, 30), np.uint8)))
    paste = "from freecell_vision.sources.clipboard import *; print(ascii(read_clipboard()[0]))"
    for copied, pasted in [(f"Z:{picture}", "[10, 20, 30]"), (f"file:///Z:{picture}", "1.png")]:
        stage(desktop, "copy", copied, python=PYTHON).wait_for("copied")
        assert pasted in run(desktop, *PYTHON, "-c", paste).lines[0]


def test_without_a_console_an_error_comes_in_a_window(desktop):
    program = Program(desktop, *LENS_GUI, "solve", "--deal", "nonsense")
    desktop.focus(desktop.wait_for_window("FreeCell Lens"))
    desktop.press("Return")
    assert program.finish() == 2


def test_the_shortcuts_point_at_the_program_without_a_console(desktop):
    assert len(run(desktop, *LENS, "shortcut").lines) == 2
    run(desktop, *LENS, "shortcut")
    (in_menu,) = FOLDER.glob("prefix/drive_c/users/*/AppData/**/FreeCell Lens.lnk")
    assert b"freecell-lens-app.exe" in in_menu.read_bytes()


def test_pictures_named_with_a_star_are_read(desktop, tmp_path):
    picture = PROJECT / "fixtures/pictures/kpat-fresh.png"
    Image.open(picture).save(tmp_path / "Снимок 1.png")
    pillow_heif.from_pillow(Image.open(picture)).save(tmp_path / "Снимок 2.heic", tile_size=512)
    records = run(desktop, *LENS, "read", "--json", f"Z:{tmp_path}/Снимок*").records()
    truth = parse_board(picture.with_suffix(".txt").read_text())
    assert [parse_board(record["board"]) for record in records] == [truth, truth]


def test_a_file_that_another_program_holds_for_a_moment_is_replaced(desktop, tmp_path):
    (path := tmp_path / "game.json").write_text("old")
    script = (
        "import sys, threading, pathlib; from freecell_lens._storage.files import *;"
        "path = pathlib.Path(sys.argv[1]); threading.Timer(0.3, path.open().close).start();"
        "write_atomically(path, 'new')"
    )
    run(desktop, *PYTHON, "-c", script, f"Z:{path}")
    assert path.read_text() == "new"


@pytest.mark.parametrize(
    ("kind", "covers"),
    [
        ("ApplicationFrameWindow full", True),
        ("ApplicationFrameWindow small", False),
        ("Game full", False),
    ],
)
def test_a_store_app_in_full_screen_is_noticed(desktop, kind, covers):
    stage(desktop, "front", *kind.split(), python=PYTHON).wait_for(f"{covers} False")


def test_the_projects_own_tests_pass_where_they_need_no_x_server(desktop):
    folders = "tests/engine", "tests/vision", "tests/freecell_lens", "tests/overlay"
    # These drive a browser, which Wine cannot start.
    paged = "tests/freecell_lens/app", "tests/freecell_lens/present/test_report.py"
    options = "-q", "-n0", "-p", "no:cacheprovider", *(f"--ignore={each}" for each in paged)
    run(desktop, *PYTHON, "-B", "-m", "pytest", *options, *folders)


def test_the_demo_draws_its_hint_hides_it_and_quits(desktop):
    demo = Program(desktop, *LENS, "demo", "--json")
    hint = demo.wait_for_event("hint", SLOW_S)
    wait_for(lambda: shows_hint(desktop, hint), "the hint")
    desktop.press("ctrl+alt+h")
    wait_for(lambda: not shows_hint(desktop, hint), "the hint to hide")
    desktop.run("wmctrl", "-c", "Demo")
    assert demo.finish() == 0, str(demo)
