"""The messages that AppKit is sent. No Mac has received them."""

from freecell_overlay.platforms import macos

MENU_BAR_LEVEL = 24


def test_the_overlay_lies_above_the_menu_bar_and_joins_full_screen_spaces(monkeypatch):
    sent = {}
    monkeypatch.setattr(macos, "_look_up", lambda *_: 1)
    monkeypatch.setattr(macos, "_send", lambda _, name, *numbers: sent.setdefault(name, numbers))
    macos.become_accessory()
    macos.float_everywhere(1, excluded=True)
    assert sent["setLevel:"][0] > MENU_BAR_LEVEL
    assert sent["setCollectionBehavior:"][0] & 0x101 == 0x101
    assert sent["setActivationPolicy:"] == (1,)
