import os
import signal
import subprocess
import sys
from functools import partial

import pytest

from freecell_engine.core.deals import deal
from freecell_engine.solver.driver import prepare
from freecell_engine.text.notation import format_board
from tests.support import referee

COMMAND = [sys.executable, "-c", "from freecell_lens.cli import main; main()", "solve"]


@pytest.fixture
def run(run):
    return partial(run, "solve")


def test_a_range_of_deals_gives_a_winning_line_for_each(run):
    status, records, _ = run("--deal", "1-3", "--first", "--json")
    assert (status, [record["source"] for record in records]) == (0, ["1", "2", "3"])
    for number, record in enumerate(records, 1):
        assert (record["deal"], record["lower_bound"], record["notices"]) == (number, 52, [])
        assert record["board"] == format_board(deal(number))
        assert referee.wins(record["board"], record["moves"])


def test_lost_is_a_sure_answer_and_unknown_is_not(run):
    status, text, _ = run("--deal", 11982, "--time", 60)
    assert (status, text.splitlines()[-1][:5]) == (0, "Lost:")
    status, (record,), _ = run("--deal", 11982, "--time", 0, "--json")
    assert (status, record["verdict"], record["moves"]) == (1, "unknown", [])


def test_a_win_is_printed_in_words_and_in_standard_notation(run):
    typed = b"Foundations: H-J C-K D-K S-K\n: QH KH\n" + b":\n" * 7
    status, text, _ = run("-", "--time", 60, typed=typed)
    assert status == 0
    assert text.splitlines()[11:] == [
        "Winnable in 3 moves, proved shortest.",
        "  1. 12   K♥ from column 1 to empty column 2",
        "  2. 1h   Q♥ from column 1 to the foundation",
        "  3. 2h   K♥ from column 2 to the foundation",
        "",
        "12 1h 2h",
    ]


@pytest.mark.parametrize("words", [["--steps"], ["--run-limit", "single"], ["--steps", "--easy"]])
def test_single_cards_on_request(run, words):
    _, (record,), _ = run("--deal", 1, "--first", "--json", *words)
    assert referee.wins(record["board"], record["moves"], "single")


def test_single_steps_stay_playable_when_the_app_sends_every_card_home(run):
    _, records, _ = run("--deal", "1-30", "--first", "--json", "--steps", "--autoplay", "all")
    assert all(referee.wins(each["board"], each["moves"], "single", "all") for each in records)


def test_bad_input_is_named_and_never_stops_the_batch(run, tmp_path):
    good, huge = tmp_path / "Übung.txt", tmp_path / "huge.txt"
    good.write_text(format_board(deal(7)), encoding="utf-16")
    huge.write_bytes(b"AS " * 100_000)
    words = [tmp_path / "none.txt", tmp_path, huge, good, "--deal", "9-3", "--deal", "8"]
    status, records, _ = run(*words, "--first", "--json")
    assert status == 2
    assert [record.get("message", "solved")[:21] for record in records] == [
        "cannot read this file",
        "this is a folder; nam",
        "this is too long for ",
        "solved",
        "give a deal from 1 to",
        "solved",
    ]
    assert (records[3]["source"], records[4]["status"]) == (str(good), "error")


@pytest.mark.parametrize("words", [[], ["--deal", 1, "--time", -1], ["--deal", 1, "--time", "nan"]])
def test_a_faulty_command_gets_a_message(run, words):
    status, text, message = run(*words)
    assert (status, text) == (2, "")
    assert "give a" in message


def test_suit_symbols_survive_a_windows_code_page():
    variables = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*COMMAND, "--deal", "1", "--first"], env=variables, capture_output=True)
    assert done.returncode == 0
    assert "K♥" in done.stdout.decode()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(("stop", "status"), [("closed pipe", 1), ("Ctrl+C", 130)])
def test_a_long_batch_ends_quietly(stop, status):
    prepare()
    with subprocess.Popen(
        [*COMMAND, "--deal", "1-100000", "--json", "--time", "0.2"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        process.stdout.close() if stop == "closed pipe" else process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait(30)) == (b"", status)
