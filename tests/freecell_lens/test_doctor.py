import sys
from pathlib import Path
from zipfile import ZipFile

from PIL import Image

from freecell_lens._doctor.checks import examine
from freecell_lens._doctor.screen import judge_patches
from freecell_vision.geometry import Rect
from tests.systems.scene import lens, split_into_monitors, statuses

DRAWN = [Rect(x, y, 24, 24) for x, y in [(100, 100), (900, 100), (500, 400)]]


def test_marks_are_aligned_on_monitors_with_different_scaling(open_desktop):
    desktop = open_desktop(size=(1700, 900), compositor=True)
    split_into_monitors(desktop, (0, 100, 800, 600), (800, 0, 900, 900))
    doctor = lens(desktop, "doctor", "--json", env={"QT_SCREEN_SCALE_FACTORS": "M0=1;M1=1.5"})
    found = statuses(doctor)
    for check in ("scaling", "capture", "overlay", "alignment"):
        assert found[check] == ["ok", "ok"], doctor.lines
    assert "The monitor 900 x 900 at 800, 0 is at 150%." in [r["message"] for r in doctor.records()]
    assert doctor.finish() == 0
    assert not (desktop.home / "lens").exists()


def test_without_a_display_the_doctor_fails_with_the_remedy(open_desktop):
    doctor = lens(open_desktop(), "doctor", env={"DISPLAY": ""})
    assert doctor.finish() == 1
    assert any(line.startswith("failed  display    There is no display.") for line in doctor.lines)


def test_shifted_marks_fail_the_alignment():
    overlay, alignment = judge_patches(DRAWN, [patch.moved(0, 25) for patch in DRAWN])
    assert (overlay.status, alignment.status) == ("ok", "failed")
    assert alignment.message.startswith("Marks land 25 pixels off.")


def test_an_overlay_that_hides_what_is_below_fails():
    (overlay,) = judge_patches(DRAWN, DRAWN[-1:])
    assert overlay.status == "failed"


def first_finding(check):
    return next(finding for finding in examine() if finding.check == check)


def test_a_home_folder_that_cannot_be_made_is_reported(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("FREECELL_LENS_HOME", str(tmp_path / "file" / "home"))
    assert first_finding("folder").status == "failed"


def test_a_library_that_does_not_load_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    finding = first_finding("libraries")
    assert finding.status == "failed"
    assert finding.message.startswith("av does not load")


def test_a_report_for_a_bug_names_neither_the_player_nor_where_a_photo_was_taken(open_desktop):
    desktop, exif = open_desktop(), Image.Exif()
    exif[0x010E] = "At home"
    Image.new("RGB", (9, 9)).save(photo := desktop.home / "Ann.jpg", exif=exif)
    words = "doctor", "--out", desktop.home / "bug.zip", "--picture", photo
    assert lens(desktop, *words, env={"DISPLAY": "", "HOME": str(desktop.home)}).finish() == 1
    with ZipFile(desktop.home / "bug.zip") as report:
        assert f"kept in {Path('~/lens')}" in report.read("report.txt").decode()
        assert b"At home" not in report.read("picture-1.png")
