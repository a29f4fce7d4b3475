"""Photos and videos of real cards, through the commands."""

import json
import os
import subprocess

import av
import cv2
import pytest

import freecell_lens as lens
from freecell_engine.core.deals import deal
from freecell_engine.history.storage import load_games
from freecell_engine.text.notation import format_board
from tests.support.app import FIXTURES
from tests.support.desktop import wait_for
from tests.support.watcher import COMMAND
from tests.systems import scene

VIDEO, PHOTO = FIXTURES / "clips/table.mp4", FIXTURES / "photos/table.jpg"
MOVED = [["4H"], ["5D"], ["9H"], ["3C"]]


@pytest.fixture
def fresh_photo(tmp_path):
    with av.open(VIDEO) as video:
        frames = video.decode(video=0)
        cv2.imwrite(path := tmp_path / "fresh.png", next(frames).to_ndarray(format="bgr24"))
    return path


def test_a_photo_gives_quads_within_its_rects(run):
    status, (record,), _ = run("read", PHOTO, "--json")
    xs, ys = zip(*record["quads"]["9D"], strict=True)
    assert status == 0
    assert record["rects"]["9D"] == [min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)]
    assert lens.read(PHOTO).quads["9D"] == tuple(map(tuple, record["quads"]["9D"]))


def test_a_video_of_a_table_is_reviewed(run):
    (record,) = run("review", VIDEO, "--json")[1]
    (game,) = record["games"]
    assert (game["start"], game["deal"]) == (format_board(deal(617)), 617)
    assert [step["cards"] for step in game["steps"]] == MOVED


def test_a_video_stands_in_for_a_camera_with_no_display_and_the_game_is_saved(home):
    env = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    output = subprocess.check_output([COMMAND, "watch", "--camera", VIDEO, "--json"], env=env)
    hints = [
        event for line in output.splitlines() if (event := json.loads(line))["event"] == "hint"
    ]
    assert hints[-1]["board"].splitlines()[1] == "Freecells: 4H 9H 3C -"
    (saved,) = home.glob("games/*.json")
    assert load_games(saved.read_bytes())[0].steps[-1].cards == ("3C",)


def test_the_window_shows_the_cameras_picture_with_the_hint(open_desktop, tmp_path):
    # A table that rests for a minute, as a busy machine could miss the hints of a short game.
    frame = av.VideoFrame.from_ndarray(cv2.imread(PHOTO), format="bgr24")
    with av.open(video := tmp_path / "still.mkv", "w") as file:
        stream = file.add_stream("mpeg4", 3, width=frame.width, height=frame.height & ~1)
        stream.bit_rate = 8_000_000
        for _ in range(180):
            file.mux(stream.encode(frame))
        file.mux(stream.encode())
    desktop = open_desktop(size=(1366, 768))
    watch = scene.lens(desktop, "watch", "--camera", video, "--json")
    amber = (0, 150, 220), (70, 220, 255)
    wait_for(
        lambda: cv2.countNonZero(cv2.inRange(desktop.screenshot()[:, :800], *amber)) > 300,
        "the hint",
    )
    hint = watch.wait_for_event("hint", 30)
    assert hint["board"].splitlines()[2:] == PHOTO.with_suffix(".txt").read_text().splitlines()[2:]


def test_a_file_that_is_no_video_is_refused_as_a_camera(run):
    status, _, message = run("watch", "--camera", FIXTURES / "photos/table.txt")
    assert status == 2
    assert "not a video" in message


def test_a_deal_is_given_row_by_row(run):
    status, (record,), _ = run("lay-out", 617, "--json")
    assert (status, record["right"]) == (0, None)
    assert (record["rows"][0][:2], record["rows"][-1]) == (["7D", "AD"], ["JD", "KS", "KC", "4H"])


def test_a_layout_is_checked_against_its_deal(run, fresh_photo):
    assert run("lay-out", 617, fresh_photo)[:2] == (0, "The cards lie as deal 617 has them.\n")
    status, (record,), _ = run("lay-out", 618, fresh_photo, "--json")
    first = {"place": "column 1", "depth": 0, "seen": "7D", "wanted": deal(618).columns[0][0]}
    assert (status, record["right"], record["mislaid"][0]) == (1, False, first)
    assert "could not be checked" in run("lay-out", 617, FIXTURES / "pictures/spider.png")[1]


def test_another_photo_that_is_no_picture_is_named(run):
    status, (record,), _ = run("read", PHOTO, "--also", VIDEO, "--json")
    assert status == 2
    assert record["message"].startswith(f"{VIDEO}: ")
