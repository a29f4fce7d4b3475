"""Drives the report in Chromium. Any console message, script error or request fails a test."""

import base64
import shutil
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from freecell_engine.core.options import GameOptions
from freecell_engine.core.rules import Rules
from freecell_engine.history.storage import load_games
from freecell_engine.review.config import Effort
from freecell_engine.review.grader import grade_game
from freecell_engine.solver.solution import Limits
from freecell_lens._present.report.document import Report
from freecell_lens._present.report.game_page import game_page
from freecell_lens._present.report.parts import picture_url
from freecell_lens._present.report.position_page import position_page
from freecell_lens._usecases.analyze import analyze_picture
from freecell_lens._usecases.pictures import picture_source
from freecell_lens._usecases.read import ReadOptions
from freecell_vision.sources.pictures import decode_picture
from tests.support.boards import board_of
from tests.support.browser import PHONE, SIDEWAYS, drag, strip_of
from tests.support.games import BURIED_JACK, NEEDED_SIX, game_of

FIXTURES = Path(__file__).parents[3] / "fixtures"
TWO_QUEENS = board_of(
    "H-9 C-Q D-T S-T", "- - - -", "TH QH", "JS QS", "KH JH", "KS", "JD KC", "QD", "KD"
)
BLUNDER = "22. Q to a cell"  # Suits are drawn, so they are no part of the text.


@pytest.fixture
def visit(browser):
    @contextmanager
    def visit(report, **options):
        complaints = []
        with browser().new_context(reduced_motion="reduce", **options) as context:
            page = context.new_page()
            page.on("console", lambda message: complaints.append(message.text))
            page.on("pageerror", complaints.append)
            page.on("request", lambda request: complaints.append(request.url))
            page.goto(report.as_uri())
            yield page
        assert complaints == [report.as_uri()]

    return visit


@pytest.fixture(scope="module")
def kpat_report(tmp_path_factory):
    def frames_at(times):
        return ((t, picture_url(np.full((90, 160, 3), int(t), np.uint8), 960)) for t in times)

    (game,) = load_games((FIXTURES / "games/kpat-blunder.json").read_bytes())
    graded = grade_game(game, Rules(), Effort(20_000, 50_000, 100_000))
    return written(tmp_path_factory.mktemp("report"), "kpat.mp4", [game_page(graded, frames_at)])


def written(folder, source, pages, notices=()):
    report = Report()
    report.add(source, pages, notices)
    report.write(folder / "report.html")
    return folder / "report.html"


def title(page):
    return page.locator(".page:visible .comment h2 > span").first


def card(page, name):
    return page.locator(f".page:visible [data-card='{name}']")


def press(page, name):
    page.locator(".page:visible .comment").get_by_role("button", name=name).click()


def test_keys_buttons_and_the_list_step_through_the_game(visit, kpat_report):
    with visit(kpat_report) as page:
        expect(page.locator(".card")).to_have_count(52)
        expect(card(page, "JH")).to_have_attribute("data-place", "column 4")
        page.keyboard.press("ArrowRight")
        expect(title(page)).to_have_text("2. 10 to a cell")
        expect(card(page, "JH")).to_have_attribute("data-place", "cell 1")
        expect(card(page, "2C")).to_have_attribute("data-place", "foundation")
        page.keyboard.press("End")
        expect(page.locator(".standing")).to_have_text("Lost")
        page.get_by_label("Previous move").click()
        expect(title(page)).to_have_text("Undo 9")
        page.locator(".moves .blunder").click()
        expect(title(page)).to_have_text(BLUNDER)
        expect(page.locator(".arrow.played.blunder, .arrow.better")).to_have_count(2)
        page.keyboard.press("Home")
        expect(page.locator(".moves [aria-current] .number")).to_have_text("1")


def test_a_click_on_the_graph_goes_to_that_move(visit, kpat_report):
    with visit(kpat_report) as page:
        page.locator(".graph .mark.blunder").click(force=True)
        expect(title(page)).to_have_text(BLUNDER)
        expect(page.locator(".graph .band-name")).to_have_text("lost")


def test_a_key_moment_has_its_time_and_its_frame(visit, kpat_report):
    with visit(kpat_report) as page:
        moment = page.locator(".moments li.blunder")
        expect(moment.locator(".time")).to_have_text("0:55")
        jpeg = base64.b64decode(moment.locator("img").get_attribute("src").partition(",")[2])
        assert decode_picture(jpeg).mean() == pytest.approx(55, abs=0.5)


def test_try_again_hides_the_answer_and_judges_dragged_cards(visit, kpat_report):
    with visit(kpat_report) as page:
        free_cell = page.locator(".slot[data-place='cell 2']")
        page.locator(".moments li.blunder").get_by_text("Try again").click()
        expect(page.locator(".arrow")).to_have_count(0)
        expect(page.locator(".comment")).not_to_contain_text("Better")
        drag(page, card(page, "QH"), card(page, "9S"))
        expect(page.locator(".comment")).to_contain_text("not a legal move")
        drag(page, card(page, "QH"), free_cell)
        expect(page.locator(".comment")).to_contain_text("That loses the game")
        drag(page, card(page, "7S"), free_cell)
        expect(page.locator(".comment .badge")).to_have_text("Correct")
        expect(card(page, "7S")).to_have_attribute("data-place", "cell 2")
        page.keyboard.press("Escape")
        expect(title(page)).to_have_text(BLUNDER)


def test_try_again_accepts_every_equally_good_move(visit, tmp_path):
    # Either queen that covers a card may go to any cell or empty column.
    written(tmp_path, "Queens", [game_page(grade_game(game_of(TWO_QUEENS, "65"), Rules()))])
    with visit(tmp_path / "report.html") as page:
        for queen, place in (("QH", "cell 4"), ("QS", "cell 1"), ("QS", "column 8")):
            press(page, "Try again")
            drag(page, card(page, queen), page.locator(f".slot[data-place='{place}']"))
            expect(page.locator(".comment .badge")).to_have_text("Correct")
            press(page, "Back to the game")
        press(page, "Try again")
        page.get_by_label("Your move").select_option(label="Q♥ to a cell")
        press(page, "Play")
        expect(page.locator(".comment .badge")).to_have_text("Correct")


def test_the_winning_line_after_a_mistake_ends_with_every_card_home(visit, kpat_report):
    with visit(kpat_report) as page:
        page.locator(".counts .blunder").click()
        press(page, "Winning line")
        page.keyboard.press("End")
        expect(page.locator(".card[data-place='foundation']")).to_have_count(52)
        press(page, "Back to the game")
        expect(title(page)).to_have_text(BLUNDER)


def test_a_phone_fits_the_page_and_moves_cards_by_two_taps(visit, kpat_report):
    with visit(kpat_report, **PHONE) as page:
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
        page.locator(".moments li.blunder").get_by_text("Try again").tap()
        page.touchscreen.tap(*strip_of(card(page, "7S")))
        page.touchscreen.tap(*strip_of(page.locator(".slot[data-place='cell 2']")))
        expect(page.locator(".comment .badge")).to_have_text("Correct")


def test_the_theme_follows_the_system_and_the_button(visit, kpat_report):
    with visit(kpat_report, color_scheme="dark") as page:
        expect(page.locator("body")).to_have_css("background-color", "rgb(19, 22, 24)")
        page.get_by_label("Switch between light and dark").click()
        expect(page.locator("body")).to_have_css("background-color", "rgb(242, 241, 237)")


def test_names_stay_text_and_each_game_has_a_tab(visit, tmp_path):
    name, notice = '<b>Tom & "Zoë" {{ 1 }} <!-- 東京.mp4', "Cut at </script> <i>0:05</i>"
    games = [
        game_of(NEEDED_SIX, "5h"),
        game_of(BURIED_JACK, "1a 1h ah 2h"),
        game_of(NEEDED_SIX, ""),
    ]
    pages = [game_page(grade_game(game, Rules())) for game in games]
    with visit(written(tmp_path, name, pages, [notice])) as page:
        expect(page.locator("h1")).to_have_text(name)
        expect(page.locator(".notice")).to_have_text(notice)
        headlines = ["Lost at move 1", "Won in 4 moves", "Unfinished, and still winnable"]
        for number, headline in enumerate(headlines, 1):
            page.get_by_role("button", name=f"Game {number}").click()
            expect(page.locator(".page:visible .summary h2")).to_have_text(headline)


def test_an_analysis_shows_the_picture_the_ranking_and_each_moves_line(visit, tmp_path):
    pages = []
    for name in ("kpat-fresh.png", "klondike.png"):
        source = picture_source(FIXTURES / "pictures" / name)
        analysis = analyze_picture(
            source, ReadOptions(decks=()), GameOptions(), Limits(None, first=True)
        )
        pages.append((analysis, position_page(analysis)))
    analysis = pages[0][0]
    with visit(written(tmp_path, "shots", [page for _, page in pages])) as page:
        expect(page.locator(".page:visible .source img")).to_be_visible()
        expect(page.locator("pre")).to_have_text((FIXTURES / "pictures/kpat-fresh.txt").read_text())
        moves = page.locator(".ranking button")
        expect(moves).to_have_count(len(analysis.reading.board.distinct_moves()))
        moves.nth(2).click()
        expect(page.locator(".line button")).to_have_count(len(analysis.ranking[2][1].moves))
        page.keyboard.press("End")
        expect(page.locator(".card[data-place='foundation']")).to_have_count(52)
        page.locator(".tabs button").last.click()
        expect(page.locator(".page:visible .summary h2")).to_have_text("No board was read")


def test_a_blunder_shows_how_the_game_gets_stuck(visit, kpat_report):
    with visit(kpat_report) as page:
        page.locator(".counts .blunder").click()
        press(page, "How it gets stuck")
        expect(title(page)).to_have_text("Q to a cell")
        page.keyboard.press("End")
        expect(title(page)).to_have_text("Stuck")
        expect(page.locator(".standing")).to_have_text("Lost")


def test_puzzles_are_counted_hide_the_list_and_go_on_after_an_answer(visit, kpat_report):
    with visit(kpat_report) as page:
        page.get_by_text("Learn from your mistakes").click()
        expect(page.locator(".comment .badge")).to_have_text("1 of 2")
        expect(page.locator(".moves")).to_be_hidden()
        press(page, "Show the answer")
        page.locator(".comment").get_by_role("button", name="Next mistake").dblclick()
        expect(page.locator(".comment .badge")).to_have_text("2 of 2")
        expect(title(page)).to_have_text("Your move")


def test_a_reload_keeps_the_place(browser, kpat_report):
    with browser().new_context() as context:
        page = context.new_page()
        page.goto(kpat_report.as_uri())
        page.locator(".counts .blunder").click()
        page.reload()
        expect(title(page)).to_have_text(BLUNDER)


def test_a_scroll_that_starts_on_the_graph_keeps_the_move(visit, kpat_report):
    with visit(kpat_report, **PHONE) as page:
        graph, before = page.locator(".graph"), title(page).text_content()
        graph.scroll_into_view_if_needed()
        box = graph.bounding_box()
        gesture = {"x": box["x"] + 250, "y": box["y"] + 50, "yDistance": 90}
        cdp = page.context.new_cdp_session(page)
        cdp.send("Input.synthesizeScrollGesture", gesture | {"gestureSourceType": "touch"})
        expect(title(page)).to_have_text(before)


@pytest.mark.parametrize("options", [SIDEWAYS, {"viewport": {"width": 860, "height": 700}}])
def test_a_low_window_shows_the_board_and_the_task_together(visit, kpat_report, options):
    with visit(kpat_report, **options) as page:
        page.get_by_text("Learn from your mistakes").click()
        for part in (".board", ".comment p", ".comment .actions"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.97)


def test_a_report_tells_files_of_one_name_apart_and_lists_those_left_out(run, visit, tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        shutil.copy(FIXTURES / "pictures/hidden-suits.png", tmp_path / folder / "shot.png")
    run("analyze", "a/shot.png", "b/shot.png", "gone.png", "--first", "--out", "all.html")
    with visit(tmp_path / "all.html") as page:
        expect(page.locator(".tabs button")).to_contain_text(["a/shot.png If read", "b/shot.png"])
        expect(page.get_by_text("gone.png is not in this report: there is no such")).to_be_visible()
        page.mouse.click(*strip_of(page.locator(".page:visible .card.doubtful").first))
        expect(page.locator(".page:visible .comment")).to_contain_text("This card could be")


def test_a_deal_of_another_game_is_drawn_with_its_own_places(run, visit, tmp_path):
    run("solve", "--deal", 3, "--game", "seahaven", "--out", "deal.html")
    with visit(tmp_path / "deal.html") as page:
        expect(page.locator(".slot[data-place^='column']")).to_have_count(10)
        expect(page.locator(".summary")).to_contain_text("Difficulty")
