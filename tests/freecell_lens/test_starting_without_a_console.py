import shlex
import sys

import pytest

from freecell_lens import _windowed
from freecell_lens._usecases import shortcut


@pytest.fixture
def start(monkeypatch):
    """Runs the program; gives its status and what it showed in a window."""

    def start(*words):
        shown = []
        monkeypatch.setattr(_windowed, "show_message", shown.append)
        monkeypatch.setattr(sys, "argv", ["freecell-lens-gui", *words])
        with pytest.raises(SystemExit) as end:
            _windowed.main()
        return end.value.code, shown

    return start


def test_bad_input_is_shown(start, tmp_path):
    status, (text,) = start("solve", str(tmp_path / "gone.txt"))
    assert status == 2
    assert "gone.txt" in text


def test_a_result_is_shown(start):
    status, (text,) = start("--version")
    assert status == 0
    assert text.startswith("freecell-lens ")


def test_quitting_the_live_hints_shows_nothing(start, monkeypatch):
    monkeypatch.setattr("freecell_lens.cli.main", lambda: print("Move the 8♠"))
    assert start() == (0, [])


def test_a_crash_is_shown_without_hours_of_earlier_messages(start, monkeypatch):
    def crash():
        print("a notice\n" * 10_000, file=sys.stderr)
        raise RuntimeError("the cause")

    monkeypatch.setattr("freecell_lens.cli.main", crash)
    status, (text,) = start()
    assert status == 1
    assert text.endswith("RuntimeError: the cause")
    assert len(text) <= 2000


@pytest.mark.skipif(sys.platform != "linux", reason="scripts/test-wine.sh tries Windows' shortcuts")
class TestShortcut:
    @pytest.fixture(autouse=True)
    def install(self, tmp_path, monkeypatch):
        monkeypatch.setenv("HOME", str(tmp_path))
        monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
        monkeypatch.setattr(shortcut, "_installed", lambda name: f"/my $100%/{name}")

    def test_linux_gets_a_menu_entry(self, tmp_path):
        shortcut.make_shortcuts()
        lines = (tmp_path / "applications/freecell-lens.desktop").read_text().splitlines()
        assert r'Exec="/my \\$100%%/freecell-lens-app"' in lines

    def test_macos_gets_a_script_for_terminal(self, tmp_path, monkeypatch):
        monkeypatch.setattr(sys, "platform", "darwin")
        shortcut.make_shortcuts()
        script = tmp_path / "Desktop/FreeCell Lens.command"
        assert shlex.split(script.read_text())[-2:] == ["/my $100%/freecell-lens", "app"]
        assert script.stat().st_mode & 0o100
