import os
import subprocess
import sys

import pytest

from freecell_overlay.platforms.startup import DEBIAN_PACKAGES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")

START = """
from freecell_lens._words.system import display_fault
from freecell_overlay.platforms.startup import DisplayError, start_application
try:
    print(start_application().platformName())
except DisplayError as error:
    print(display_fault(error))
"""


def start(**variables):
    """What starting says. Qt's own way to fail is an abort, which `check` would catch."""
    env = {k: v for k, v in os.environ.items() if not k.startswith(("DISPLAY", "WAYLAND", "QT_"))}
    command = [sys.executable, "-c", START]
    return subprocess.check_output(command, env=env | variables, text=True).strip()


def test_no_display_is_explained():
    assert start().startswith("There is no display. Start FreeCell Lens from the desktop")


@pytest.mark.parametrize("variable", ["DISPLAY", "WAYLAND_DISPLAY"])
def test_a_dead_display_is_explained(tmp_path, variable):
    assert "does not answer" in start(**{variable: str(tmp_path / "gone")})


@pytest.mark.parametrize("library", ["libEGL.so.1", "libxcb-cursor.so.0"])
def test_a_library_that_does_not_load_is_named_with_the_command_that_installs_it(tmp_path, library):
    (tmp_path / library).touch()
    said = start(DISPLAY=str(tmp_path / "gone"), LD_LIBRARY_PATH=str(tmp_path))
    assert f"system library {library}" in said
    assert said.endswith(f"sudo apt install {DEBIAN_PACKAGES}")


def test_a_platform_chosen_for_other_programs_does_not_stop_us(open_desktop):
    assert start(DISPLAY=open_desktop().env["DISPLAY"], QT_QPA_PLATFORM="wayland") == "xcb"


def test_qt_can_run_offscreen():
    assert start(QT_QPA_PLATFORM="offscreen") == "offscreen"


def test_the_style_is_one_that_obeys_our_palette_whatever_the_systems_is():
    script = START.replace("platformName()", "style().name()")
    env = os.environ | {"QT_QPA_PLATFORM": "offscreen", "QT_STYLE_OVERRIDE": "windows"}
    assert subprocess.check_output([sys.executable, "-c", script], env=env) == b"fusion\n"
