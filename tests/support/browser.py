"""Headless Chromium, and the gestures that move cards in it."""

from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.desktop import locate

DESKTOP = {"viewport": {"width": 1366, "height": 700}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
SIDEWAYS = PHONE | {"viewport": {"width": 844, "height": 390}}


@pytest.fixture(scope="module")
def browser():
    """Starts on the first call, inside a test, where a missing Chromium can skip it."""
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield cache(lambda: playwright.chromium.launch(executable_path=locate("chromium")))


def strip_of(element):
    """A point on the part of a card or place that shows even in a column."""
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["width"] / 6


def drag(page, source, target):
    page.mouse.move(*strip_of(source))
    page.mouse.down()
    page.mouse.move(*strip_of(target), steps=3)
    page.mouse.up()
