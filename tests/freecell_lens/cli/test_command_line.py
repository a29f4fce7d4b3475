"""What a newcomer meets first: the help, and slips on the command line."""

import subprocess
import sys

import pytest

from freecell_engine.core.deals import deal
from freecell_lens.cli import COMMANDS
from tests.support.labelled import PICTURES

PICTURE = PICTURES / "kpat-end.png"


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_no_python_types(run, command):
    status, output, _ = run(command, "--help")
    assert (status, f"freecell-lens {command}" in output) == (0, True)
    assert "<" not in output


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["solve", "--deal", "1", "--time", "nan"], "number of seconds"),
        (["solve", "--deal", "1", "--memory", "1"], "--memory must be"),
        (["solve", "--deal", "1", "--run-limit", "x"], "doubling, linear, cells, single"),
        (["solve", "--deal", "11,982"], "digits only"),
        (["solve", "--bogus"], "--bogus"),
        (["solve"], "give a file"),
        (["review"], "RECORDING"),
        (["review", ""], "name is empty"),
        (["teach", PICTURE, "nope"], "the board nope"),
        (["solve", PICTURE], "use `freecell-lens analyze`"),
        (["review", PICTURE], "use `freecell-lens analyze`"),
        (["read", PICTURE.with_suffix(".txt")], "use `freecell-lens solve`"),
        ([PICTURE], "use `freecell-lens analyze`"),
        (["analyze", PICTURE, "--out", PICTURE / "out.html"], "not a folder"),
    ],
)
def test_a_slip_gets_its_cause_in_words_and_in_json(run, words, cause):
    status, _, messages = run(*words)
    assert (status, cause in messages) == (2, True)
    status, (record,), _ = run(*words, "--json")
    assert (status, record["status"], cause in record["message"]) == (2, "error", True)


def test_seconds_may_have_a_decimal_comma_and_words_any_case(run):
    assert run("solve", "--deal", "1", "--time", "0,05", "--autoplay", "SAFE")[0] == 0


@pytest.fixture
def deal_2_fails(monkeypatch):
    def faulty(number, *others):
        if number == 2:
            raise ZeroDivisionError("two\nlines")
        return deal(number, *others)

    monkeypatch.setattr("freecell_lens._usecases.board_text.deal", faulty)


def test_an_unforeseen_failure_is_one_line_and_the_batch_goes_on(run, deal_2_fails):
    status, output, messages = run("solve", "--first", "--deal", "1-3")
    assert (status, output.count("Winnable")) == (2, 2)
    assert messages == (
        "2: FreeCell Lens failed on this (ZeroDivisionError: two lines); please report it\n"
    )
    status, records, _ = run("solve", "--first", "--deal", "1-3", "--json")
    assert (status, [record.get("status") for record in records]) == (2, [None, "error", None])


def test_its_traceback_is_printed_on_request(run, deal_2_fails, monkeypatch):
    monkeypatch.setenv("FREECELL_LENS_TRACEBACK", "1")
    assert "in faulty" in run("solve", "--deal", "2")[2]


def test_a_failure_before_the_batch_is_one_line_too(run, monkeypatch):
    monkeypatch.setattr("freecell_engine.solver.driver.prepare", lambda: [][0])
    status, _, messages = run("solve", "--deal", "1")
    assert (status, messages.count("\n"), "IndexError" in messages) == (2, 1, True)


def test_a_name_cannot_drive_the_terminal(run):
    assert run("solve", "a\x1b[2Jb")[2].startswith(r"a\x1b[2Jb: cannot read")


def test_help_loads_no_compiled_library_since_a_broken_one_would_hide_the_doctor():
    code = (
        "import atexit, sys; from freecell_lens.cli import main;"
        "atexit.register(lambda: print(*sys.modules)); main()"
    )
    words = set(subprocess.check_output([sys.executable, "-c", code, "--help"], text=True).split())
    assert words & {"doctor", "av", "cv2", "llvmlite", "numpy", "PySide6"} == {"doctor"}
