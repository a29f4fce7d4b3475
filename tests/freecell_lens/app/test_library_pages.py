import json

import pytest
from playwright.sync_api import expect

from freecell_lens import review
from tests.support.app import call, save_game

BLUNDER = "2026-03-01 10.00.00"


@pytest.fixture(autouse=True)
def games(home):
    """As the first release saved them, and one that is cut short."""
    save_game(home, "kpat-blunder.json", BLUNDER)
    save_game(home, "format-1.json", "2026-03-02 11.30.00")
    (home / "games" / "&lt;cut.json").write_text('{"games": [{"sta')


def test_games_are_listed_searched_deleted_and_brought_back(visit, home):
    player = visit("library")
    rows = player.page.locator(".games tbody tr")
    expect(rows.filter(has_text="Mar 1, 2026")).to_contain_text("lost63%26")
    expect(rows.filter(has_text="&lt;cut")).to_contain_text("cut short")
    expect(player.part("Your commonest mistakes")).to_contain_text("Filling the last cell")
    expect(player.part("Over time")).to_contain_text("0 of 2 games won")
    assert player.fits()
    player.page.get_by_role("searchbox").fill("LOST 2026-03")
    expect(rows).to_have_count(1)
    player.page.reload()
    expect(rows).to_have_count(1)
    before = (home / f"games/{BLUNDER}.json").read_bytes()
    player.press("Delete")
    expect(player.page.get_by_text("No game fits that.")).to_be_visible()
    player.press("Undo")
    expect(rows).to_have_count(1)
    assert (home / f"games/{BLUNDER}.json").read_bytes() == before


def test_a_game_that_is_graded_while_the_page_still_loads_is_listed(visit, home):
    player = visit("library")
    rows = player.page.locator(".games tbody tr")
    player.page.get_by_role("searchbox").fill("lost")
    expect(rows).to_have_count(1)
    save_game(home, "kpat-blunder.json", "2026-03-03 10.00.00")
    player.page.route("**/api/trends", lambda route: None)
    player.page.reload()
    expect(rows).to_have_count(2)


@pytest.mark.parametrize(
    ("name", "graded"),
    [("library", "lost63%26"), ("practice", "1 of ")],
    ids=["library", "practice"],
)
def test_a_game_that_is_graded_before_the_first_news_is_shown(app, open_page, home, name, graded):
    for saved in (home / "games").iterdir():
        saved.unlink()
    page, held = open_page(app.address.url).page, []
    page.goto("about:blank")
    page.route("**/api/news", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/news"):
        page.goto(f"{app.address.url}#/{name}")
    page.wait_for_timeout(500)  # For the answer to anything else that the page has asked.
    save_game(home, "kpat-blunder.json", "2026-03-03 10.00.00")
    while call(app.address, "games")["ungraded"]:
        page.wait_for_timeout(100)
    held[0].continue_()
    expect(page.locator("main")).to_contain_text(graded)


def test_a_late_answer_leaves_the_address_of_the_page_that_the_player_went_back_to(visit):
    player = visit("library")
    rows = player.page.locator(".games tbody tr")
    expect(rows).to_have_count(3)
    # As after Back, before its event.
    player.page.evaluate("history.replaceState(null, '', '#/practice')")
    player.page.get_by_role("searchbox").fill("LOST 2026-03")
    expect(rows).to_have_count(1)
    assert player.page.evaluate("location.hash") == "#/practice"


def test_a_game_opens_keeps_its_place_and_leads_to_the_analysis_board(visit):
    player = visit(f"game?name={BLUNDER}")
    player.page.locator(".counts .blunder").click()
    player.page.reload()
    expect(player.part("Comment")).to_contain_text("This lost the game")
    assert player.fits()
    player.press("Analyse this position", "link")
    player.lies("QH", "column 2")
    player.page.go_back()
    expect(player.part("Comment")).to_contain_text("This lost the game")


def test_each_export_opens_again(app, open_page, tmp_path):
    player = open_page(f"{app.address.url}#/game?name={BLUNDER}")
    player.press("Export")
    for kind, label in {
        "json": "The saved game",
        "txt": "The board and",
        "html": "A report",
    }.items():
        with player.page.expect_download() as download:
            player.page.get_by_role("button", name=label).click()
        download.value.save_as(tmp_path / f"game.{kind}")
    assert len(json.loads((tmp_path / "game.json").read_bytes())["games"][0]["steps"]) == 37
    assert review(tmp_path / "game.txt").games[0].result == "lost"
    assert "Lost at move 22" in (tmp_path / "game.html").read_text()


def test_a_mistake_comes_back_until_it_is_solved_at_the_first_try(visit, home):
    (home / "games/2026-03-02 11.30.00.json").unlink()
    player = visit("practice")
    puzzle = player.part("Puzzle")
    expect(puzzle).to_contain_text("1 of 2")
    expect(player.page.locator(".arrow")).to_have_count(0)
    player.move("QH", "cell 2")
    expect(puzzle).to_contain_text("That loses the game")
    player.move("7S", "cell 2")
    expect(puzzle).to_contain_text("It will come back")
    player.press("Next puzzle")
    expect(puzzle).to_contain_text("Find a quicker way")
    player.press("Show the answer")
    expect(player.page.locator(".arrow")).to_have_count(1)
    player.press("Next puzzle")
    expect(puzzle).to_contain_text("1 of 2")
    player.page.get_by_role("combobox").select_option(label="7♠ to a cell")
    player.press("Play")
    expect(puzzle).to_contain_text("Correct")
    player.page.reload()
    expect(puzzle).to_contain_text("2 of 2")
    assert player.fits()
