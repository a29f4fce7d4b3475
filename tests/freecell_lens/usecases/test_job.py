"""Every use case is silent, reports its progress and can be cancelled."""

import threading
from concurrent.futures import CancelledError

import pytest

from freecell_engine.core.options import GameOptions
from freecell_engine.solver.solution import Limits
from freecell_lens._usecases.analyze import analyze_picture
from freecell_lens._usecases.job import Job
from freecell_lens._usecases.pictures import picture_source
from freecell_lens._usecases.read import ReadOptions, read_picture
from freecell_lens._usecases.review import ReviewOptions, review_recording
from freecell_lens._usecases.solve import SolveOptions, solve_deal
from freecell_lens._usecases.teach import teach_deck
from tests.support.labelled import PICTURES

FRESH = picture_source(PICTURES / "kpat-fresh.png")
# Each takes the seconds for its searches, and the job.
USE_CASES = {
    "read": lambda _, job: read_picture(FRESH, ReadOptions(), job),
    "solve": lambda seconds, job: solve_deal(5, False, SolveOptions(seconds=seconds), job),
    "analyze": lambda s, job: analyze_picture(FRESH, ReadOptions(), GameOptions(), Limits(s), job),
    "teach": lambda _, job: teach_deck(FRESH, str(PICTURES / "kpat-fresh.txt"), job=job),
    "video": lambda _, job: review_recording(
        PICTURES.parent / "clips/kpat.mp4", ReviewOptions(), job
    ),
    "saved game": lambda _, job: review_recording(
        PICTURES.parent / "games/format-1.json", ReviewOptions(), job
    ),
}


@pytest.fixture(autouse=True)
def home(monkeypatch, tmp_path):
    monkeypatch.setenv("FREECELL_LENS_HOME", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("name", USE_CASES)
def test_progress_rises_to_one_and_nothing_is_printed(name, capfd):
    shares = []
    USE_CASES[name](0.2, Job(progress=shares.append))
    assert shares == pytest.approx(sorted(shares))
    assert 0 <= shares[0] < shares[-1] == pytest.approx(1)
    assert capfd.readouterr().out == ""


@pytest.mark.parametrize("name", USE_CASES)
def test_a_cancelled_job_stops_short_and_saves_nothing(name, home):
    cancel, shares = threading.Event(), []

    def cancel_at_once(share):
        shares.append(share)
        cancel.set()

    with pytest.raises(CancelledError):
        USE_CASES[name](3600, Job(cancel, cancel_at_once))
    assert max(shares) < 0.9
    assert not list(home.iterdir())


def test_an_analysis_can_be_cancelled_in_the_middle_of_its_search():
    cancel = threading.Event()
    with pytest.raises(CancelledError):
        USE_CASES["analyze"](3600, Job(cancel, lambda share: share > 0.2 and cancel.set()))
