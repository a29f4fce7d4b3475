"""The app starts, mirrors and stops real live hints, and their game comes to its library."""

import json
import subprocess

from playwright.sync_api import expect

from freecell_engine.core.deals import deal
from freecell_overlay.model import TITLE
from freecell_vision.reader.pipeline import read_frame
from tests.support.apps import start_aisleriot
from tests.support.desktop import wait_for
from tests.support.watcher import COMMAND


def test_live_hints_from_the_page_to_the_library(open_desktop, open_page):
    desktop = open_desktop()
    start_aisleriot(desktop, deal(1))
    table = read_frame(desktop.wait_until_still())
    process = desktop.start(COMMAND, "app", "--no-browser", "--json", stdout=subprocess.PIPE)
    player = open_page(f"{json.loads(process.stdout.readline())['url']}#/live")
    player.press("Start live hints")
    expect(player.page.get_by_text("Winnable in")).to_be_visible(timeout=240_000)
    player.lies("6S", "column 1")

    desktop.drag(table.rects["6S"], table.layout.cells[0])
    player.lies("6S", "cell 1")
    player.press("Pause")
    expect(player.page.get_by_text("The screen is not being captured")).to_be_visible()
    player.press("Resume")
    player.press("Review this game", "link")
    expect(player.part("Summary")).to_contain_text("Deal 1 · 1 move")

    player.press("Start", "link")
    desktop.wait_for_window(TITLE)
    player.press("Stop live hints")
    expect(player.page.get_by_role("button", name="Start live hints")).to_be_visible()
    wait_for(lambda: len(desktop.windows()) == 1, "our windows to close")
    player.page.close()
