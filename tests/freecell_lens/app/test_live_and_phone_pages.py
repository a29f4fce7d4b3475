from dataclasses import replace
from queue import SimpleQueue

import cv2
import numpy as np
from playwright.sync_api import expect

from freecell_engine.analysis.reasons import Merit, Reason
from freecell_engine.coach.advice import Advice
from freecell_engine.coach.settings import Level, Settings
from freecell_engine.core.board import Move
from freecell_lens._live.app_link import AppLink
from freecell_lens._live.state import LiveState
from freecell_lens._present.live import to_mirror
from tests.support.app import FIXTURES
from tests.support.boards import CELLS, COLUMNS
from tests.support.browser import PHONE
from tests.support.labelled import reading_of


def test_the_page_mirrors_live_hints_and_sends_them_orders(visit):
    reading = reading_of("hidden-suits")
    move = Move(reading.board.columns[0][-1:], COLUMNS[0], CELLS[reading.board.cells.index(None)])
    advice = Advice("hint", reading.board, move, 80, Reason(Merit.WINS_IN_EVERY_CASE))
    states = [
        LiveState("hint", reading, advice, level=Level.VERDICT, settings=Settings(Level.VERDICT))
    ]
    player, orders = visit("live"), SimpleQueue()
    expect(player.page.get_by_text("Live hints are off")).to_be_visible()
    link = AppLink(lambda: to_mirror(states[-1], None), orders.put)
    try:
        expect(player.page.get_by_text("Winnable in 80")).to_be_visible()
        expect(player.page.locator(".arrow")).to_have_count(0)
        player.press("Hint now")
        assert orders.get(timeout=30) == {"order": "hint"}
        states.append(replace(states[0], level=Level.MOVE))
        link.changed()
        expect(player.page.locator(".arrow")).to_have_count(1)
        player.page.get_by_role("combobox", name="Hints").select_option(label="Show the card")
        assert orders.get(timeout=30)["settings"]["level"] == "card"
        guess, other = reading.doubts[0].options[:2]
        player.touch(player.card(guess))
        player.page.get_by_role("group", name="Likely").get_by_role("button").nth(1).click()
        assert orders.get(timeout=30) == {"order": "correct", "guess": guess, "card": other}
        assert player.fits()
    finally:
        link.close()


def test_live_hints_that_cannot_start_say_why(app, open_page, monkeypatch):
    for variable in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(variable, raising=False)
    player = open_page(app.address.url)
    player.press("Start live hints")
    expect(player.part("Live hints").get_by_role("alert")).to_contain_text("drop in a screenshot")


def test_a_phone_scans_the_code_sends_a_picture_and_sees_the_answer(visit, open_page, app):
    player = visit("phone")
    expect(player.part("Use a phone")).to_contain_text("Anyone on this network")
    assert app.phone.address is None
    player.press("Turn the link on")
    shot = player.page.get_by_alt_text("QR code").screenshot()
    # OpenCV's plain detector misses about one code in a hundred.
    detector = cv2.QRCodeDetectorAruco()
    url = detector.detectAndDecode(cv2.imdecode(np.frombuffer(shot, np.uint8), 0))[0]
    assert url == app.phone.address.url

    guest = open_page(url, PHONE)
    expect(guest.page.get_by_role("link", name="Library")).to_be_hidden()
    guest.choose("Choose or take a picture", FIXTURES / "pictures/kpat-end.png")
    expect(guest.part("Verdict")).to_contain_text("Winnable in 13 moves")
    assert guest.fits()
    guest.page.close()

    player.press("Turn the link off")
    expect(player.page.locator("#phone-on")).to_be_hidden()
    assert app.phone.address is None
