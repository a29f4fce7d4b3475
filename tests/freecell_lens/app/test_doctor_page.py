import sys
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from freecell_lens._app.app import App
from freecell_lens._doctor import apart
from freecell_lens._storage.running_app import answers
from tests.support.app import FIXTURES, call


@pytest.fixture(autouse=True)
def no_display(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)


def saved_report(player):
    with player.page.expect_download() as download:
        player.press("Save a report")
    return ZipFile(download.value.path())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_the_checks_show_their_remedies_and_a_report_holds_only_added_pictures(visit):
    player = visit()
    player.press("Check this computer", "link")
    player.press("Run the checks")
    checks = player.part("Check this computer")
    expect(checks).to_contain_text("FailedThere is no display.", timeout=60_000)
    expect(checks).not_to_contain_text("freecell-lens analyze")
    assert player.fits()
    with saved_report(player) as report:
        assert report.namelist() == ["report.txt"]
        assert b"failed  display" in report.read("report.txt")
        assert b"\nnumpy " in report.read("report.txt")

    player.choose("Add a picture", FIXTURES / "pictures/kpat-end.txt")
    expect(player.page.locator("#toast")).to_contain_text("Only a screenshot or a photo")
    for name in ("kpat-fresh.png", "kpat-end.png"):
        player.choose("Add a picture", FIXTURES / "pictures" / name)
        expect(player.part("Report a bug")).to_contain_text(name)
    player.press("Remove", within=player.page.get_by_role("listitem").filter(has_text="fresh"))
    with saved_report(player) as report:
        assert report.namelist() == ["report.txt", "picture-1.png"]


def test_an_app_whose_libraries_do_not_load_names_the_cause(home, monkeypatch, open_page):
    monkeypatch.setitem(sys.modules, "freecell_lens._app.services", None)
    with App() as app:
        player = open_page(app.address.url)
        expect(player.page.locator("#stopped")).to_contain_text("could not start: import of")
        assert answers(app.address)
        assert "could not start" in call(app.address, "doctor")["findings"][-1]["message"]


def test_checks_that_hang_are_ended_and_reported(home):
    assert apart.examine_apart(timeout_s=0.001)[-1][:2] == ("checks", "failed")
