import json
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from freecell_engine.core.cards import SUIT_NAMES, suit_of
from freecell_engine.core.deals import deal
from freecell_engine.text.notation import card_symbol, format_board
from freecell_lens import read
from freecell_vision.frame import Frame
from freecell_vision.geometry import Rect
from freecell_vision.reader.pipeline import read_frame
from freecell_vision.sources.pictures import decode_picture
from freecell_vision.tracker.own_pages import is_in_our_frame
from tests.support.app import FIXTURES
from tests.support.browser import DESKTOP, SIDEWAYS
from tests.support.labelled import truth

DEAL_1 = "board?text=Deal+1"


def test_moves_undo_and_a_side_line_outlast_a_reload_and_back(visit):
    player = visit(DEAL_1)
    expect(player.part("The plan")).to_contain_text("to reach")
    player.move("6S", "column 2")
    expect(player.page.locator("#toast")).to_contain_text("6S does not go on 9C")
    player.move("6S", "cell 1")
    player.lies("6S", "cell 1")
    player.press("Undo")
    player.lies("6S", "column 1")
    player.move("3D", "cell 2")
    expect(player.page.get_by_role("group", name="Side line")).to_contain_text("3 to a cell")
    player.page.reload()
    player.lies("3D", "cell 2")
    player.press("Library", "link")
    player.page.go_back()
    player.lies("3D", "cell 2")
    player.part("Your moves").get_by_role("button").first.click()
    player.lies("6S", "cell 1")
    assert player.fits()


def test_keys_play_moves_which_are_copied_as_notation_and_reviewed(app, open_page):
    options = DESKTOP | {"permissions": ["clipboard-read", "clipboard-write"]}
    player = open_page(f"{app.address.url}#/{DEAL_1}", options)
    player.lies("AC", "column 6")
    player.page.keyboard.type("6a6b6h")
    player.lies("AC", "foundation")
    player.page.keyboard.press("ArrowLeft")
    player.lies("AC", "column 6")
    player.press("Copy moves")
    expect(player.page.locator("#toast")).to_have_text("Copied.")
    copied = player.page.evaluate("navigator.clipboard.readText()")
    assert copied == f"{format_board(deal(1))}\nMoves: 6a 6b\n"
    player.press("Review")
    expect(player.part("Summary")).to_contain_text("Deal 1 · 2 moves")


def test_a_losing_move_is_ranked_and_shown_to_get_stuck(visit):
    (game,) = json.loads((FIXTURES / "games/kpat-blunder.json").read_text())["games"]
    text = game["steps"][29]["board"]
    player = visit(f"board?{urlencode({'text': text})}")
    losing = player.part("Every move").get_by_role("button").filter(has_text="Q to a cell")
    expect(losing.first).to_contain_text("loses")
    player.move("QH", "cell 2")
    expect(player.part("Verdict").get_by_role("status")).to_have_text("Lost")
    expect(player.part("How it gets stuck")).to_contain_text("lies under")


def test_an_aim_plays_its_moves_and_a_goal_changes_the_verdict(visit):
    player = visit(DEAL_1)
    player.press("Game and rules")
    player.page.get_by_label("Cards to send home").fill("AC")
    player.page.get_by_role("combobox", name="Cells", exact=True).select_option(label="2")
    player.press("Use these rules")
    expect(player.part("Verdict")).to_contain_text("Goal in 3 moves")
    expect(player.page.locator("body")).to_contain_text("goal in 8")
    expect(player.page.locator(".slot[data-place^='cell']")).to_have_count(2)
    player.part("The plan").get_by_text("Clear column 6 to reach A").click()
    expect(player.part("Verdict")).to_contain_text("Goal met")


def test_a_position_is_edited_by_hand_and_as_text(visit):
    player = visit(DEAL_1)
    player.press("Edit position")
    player.move("AC", "column 1")
    player.lies("AC", "column 1")
    player.press("Done")
    expect(player.part("Verdict")).not_to_contain_text("Deal 1")
    player.lies("3D", "column 1")
    player.press("Edit position")
    player.press("Edit as text")
    player.page.get_by_label("Board text").fill((FIXTURES / "pictures/kpat-end.txt").read_text())
    player.press("Use this board")
    expect(player.part("Verdict")).to_contain_text("Winnable in 13 moves")


def test_a_doubt_is_corrected_by_a_click_and_the_deck_is_taught(visit, home):
    picture, true = FIXTURES / "pictures/hidden-suits.png", truth("hidden-suits")
    player = visit()
    player.choose("Choose files", picture)
    expect(player.part("Verdict")).to_contain_text("If read right")
    doubtful = player.page.locator(".card.doubtful")
    while count := doubtful.count():
        card = doubtful.first
        place = card.get_attribute("data-place")
        pile = player.page.locator(f".card[data-place='{place}']")
        names = pile.evaluate_all("(cards) => cards.map((card) => card.dataset.card)")
        right = true.columns[int(place[-1]) - 1][names.index(card.get_attribute("data-card"))]
        player.touch(card)
        name = f"{card_symbol(right)[:-1]} of {SUIT_NAMES[suit_of(right)]}"
        player.press(name, within=player.page.get_by_role("group", name="Likely"))
        expect(doubtful).not_to_have_count(count)
    expect(player.part("Verdict")).not_to_contain_text("If read right")
    player.press("Teach this deck")
    expect(player.page.locator("#toast")).to_contain_text("Learnt")
    assert (read(picture).status, read(picture).board) == ("ok", format_board(true))


def test_a_picture_with_no_board_says_why(visit):
    player = visit()
    player.choose("Choose files", FIXTURES / "pictures/klondike.png")
    expect(player.part("Your picture").get_by_role("alert")).to_contain_text("No board was read.")


def test_held_sideways_the_board_and_the_verdict_show_together(app, open_page):
    player = open_page(f"{app.address.url}#/{DEAL_1}", SIDEWAYS)
    expect(player.part("The plan")).to_be_visible()
    for part in (player.page.locator(".board"), player.part("Verdict")):
        expect(part).to_be_in_viewport(ratio=0.97)
    assert player.fits()


@pytest.mark.parametrize("part", [".play", ".source-picture"])
def test_live_hints_take_no_board_of_the_app_for_a_game(app, open_page, part):
    player = open_page(app.address.url, {"viewport": {"width": 2200, "height": 1200}})
    player.choose("Choose files", FIXTURES / "pictures/kpat-fresh.png")
    expect(player.part("The plan")).to_be_visible()
    shot = decode_picture(player.page.screenshot())
    box = Rect(*(round(player.page.locator(part).bounding_box()[side]) for side in Rect._fields))
    cards = read_frame(shot[box.y : box.bottom, box.x : box.right]).rects.values()
    assert is_in_our_frame(Frame(shot, 0), Rect.union(*cards).moved(box.x, box.y))
