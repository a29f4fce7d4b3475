import base64
from queue import SimpleQueue

import cv2
from playwright.sync_api import expect

from freecell_lens._app import live_routes
from freecell_lens._live.app_link import AppLink
from freecell_lens._live.state import LiveState
from freecell_lens._present.live import to_mirror
from tests.support.app import FIXTURES
from tests.vision.reader.test_any_picture import without_index

PHOTO = FIXTURES / "photos/table.jpg"


def test_another_photo_settles_a_hidden_card(visit, tmp_path):
    cv2.imwrite(first := tmp_path / "first.png", without_index("6S"))
    player = visit()
    player.choose("Choose files", first)
    expect(player.part("Your picture")).to_contain_text("spread column 5", timeout=60_000)
    player.choose("Add another photo", PHOTO)
    expect(player.part("Your picture")).not_to_contain_text("Not sure", timeout=60_000)
    player.lies("6S", "column 5")


def test_a_deal_is_shown_to_lay_out_and_a_photo_is_checked(visit):
    player = visit("lay-out?deal=617")
    player.lies("4H", "column 4")
    player.choose("Check a photo", PHOTO)
    expect(player.part("Check your layout")).to_contain_text("differ from deal 617", timeout=60_000)
    assert player.fits()


def test_a_camera_is_chosen_by_its_name_and_its_picture_shows(visit, monkeypatch):
    started = SimpleQueue()
    monkeypatch.setattr(live_routes, "camera_names", lambda: ["Lid", "Desk <b>"])
    monkeypatch.setattr(live_routes.LiveRoutes, "_start", lambda _, camera: started.put(camera))
    player = visit()
    player.press("Use a camera")
    player.press("Desk <b>")
    assert started.get(timeout=30) == 1
    picture = {"picture": base64.b64encode(PHOTO.read_bytes()).decode()}
    link = AppLink(lambda: to_mirror(LiveState("no-board"), None) | picture, started.put)
    try:
        expect(player.page.get_by_alt_text("The camera's picture")).to_be_visible(timeout=30_000)
        assert player.fits()
    finally:
        link.close()
