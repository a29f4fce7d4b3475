from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from freecell_engine.text.parser.board_text import parse_board
from freecell_lens._words.readings import reading_message
from freecell_vision.doubt import Doubt
from freecell_vision.geometry import Rect
from freecell_vision.obstacle import Obstacle
from freecell_vision.reader import any_picture, config, pipeline
from freecell_vision.reader.any_picture import CameraReader, read_any
from freecell_vision.reader.classify.classification import Classification
from freecell_vision.reader.classify.network import score_crops
from freecell_vision.reader.decode.fixes import parse_fix
from freecell_vision.reader.locate.crops import CardCrop
from freecell_vision.reader.paper import indexes
from freecell_vision.reader.paper.indexes import IndexSearch
from freecell_vision.reader.paper.reading import Known
from freecell_vision.reader.paper.view import CardView
from freecell_vision.reader.pipeline import Attempt
from freecell_vision.reader.screen_photo.screenshots import (
    CaptureSigns,
    is_drawn_level,
)
from freecell_vision.reading import Reading
from freecell_vision.sources.pictures import load_picture
from tests.support.boards import COLUMNS
from tests.support.labelled import PICTURES, picture, reading_of, truth
from tests.support.signs import signs_of

TABLE = load_picture(PICTURES.parent / "photos/table.jpg")
BOARD = parse_board((PICTURES.parent / "photos/table.txt").read_text())


@cache
def table_reading():
    return read_any(TABLE).reading


def filmed(bgr, turns=0, shifts=((160, 90), (40, 190), (110, 60), (70, 170))):
    """A screen as a camera at an angle sees it, and the homography."""
    height, width = bgr.shape[:2]
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    seen = corners * 1.3 + np.float32(shifts)
    view, size = cv2.getPerspectiveTransform(corners, seen), (width * 3 // 2, height * 8 // 5 + 90)
    photo = cv2.GaussianBlur(cv2.warpPerspective(bgr, view, size, borderValue=(70,) * 3), (0, 0), 1)
    light = np.linspace(0.55, 0.9, size[0])[:, None] * (0.85, 1, 0.95)
    noise = np.random.default_rng(0).normal(20, 4, photo.shape)
    return np.ascontiguousarray(np.rot90(photo * light + noise, turns)).clip(0, 255).astype(
        "u1"
    ), view


def with_cards_torn_off():
    screen = picture("kpat-fresh").copy()
    x, y, width, height = reading_of("kpat-fresh").rects[truth("kpat-fresh").columns[0][3]]
    screen[y : y + 3 * height, x - 4 : x + width + 4] = screen[-height, x]
    return screen


def without_index(card):
    """The table with one card's index under a scrap of blank paper."""
    top_left = np.array(table_reading().quad(table_reading().rects[card])[0])
    paper = np.percentile(TABLE[top_left[1] : top_left[1] + 30, top_left[0] :][:, :60], 80, (0, 1))
    return cv2.rectangle(TABLE.copy(), top_left + 2, np.add(top_left, (24, 32)), paper.tolist(), -1)


@pytest.mark.parametrize("turns", range(4))
def test_real_cards_are_read_whichever_way_the_photo_lies(turns):
    reading = read_any(np.ascontiguousarray(np.rot90(TABLE, turns))).reading
    assert (reading.status, reading.is_of_paper) == ("ok", True)
    assert (reading.board.columns, reading.board.foundations) == (BOARD.columns, BOARD.foundations)


@pytest.mark.parametrize("turns", [0, 1, 2])
def test_a_photo_of_a_screen_is_read(turns):
    reading = read_any(filmed(picture("kpat-fresh"), turns)[0]).reading
    assert (reading.status, reading.board) == ("ok", truth("kpat-fresh"))


@pytest.mark.parametrize("turns", range(4))
def test_a_screen_whose_indexes_show_no_way_up_is_searched_in_full_at_no_wrong_one(
    turns, monkeypatch
):
    monkeypatch.setattr(any_picture, "view_of", lambda *_: None)
    monkeypatch.setattr(pipeline, "alternatives", lambda _: pytest.fail("searched in full"))
    reading = read_any(filmed(picture("kpat-end"), turns)[0]).reading
    assert (reading.status, reading.board) == ("ok", truth("kpat-end"))


def test_a_screen_is_read_before_its_indexes_are_searched_at_other_sizes(monkeypatch):
    monkeypatch.setattr(IndexSearch, "has_plenty", False)
    monkeypatch.setattr(IndexSearch, "best", lambda _: pytest.fail("searched"))
    assert read_any(filmed(picture("kpat-fresh"))[0]).reading.board == truth("kpat-fresh")


def test_a_screen_is_tried_upright_though_its_indexes_seem_to_lie_on_their_sides(monkeypatch):
    monkeypatch.setattr(CardView, "quarters_to_upright", lambda *_: 3)
    assert read_any(filmed(picture("kpat-end"))[0]).reading.board == truth("kpat-end")


def test_a_screen_with_cards_torn_off_is_turned_no_further_than_upright(monkeypatch):
    screen, shapes = with_cards_torn_off(), []

    def attempt(bgr, *others):
        shapes.append(bgr.shape)
        return pipeline.best_attempt(bgr, *others)

    monkeypatch.setattr(any_picture, "view_of", lambda *_: None)
    monkeypatch.setattr(any_picture, "best_attempt", attempt)
    assert read_any(filmed(screen)[0]).reading.status != "ok"
    assert shapes == [shapes[0]] * 2


def test_a_screen_with_cards_torn_off_is_not_read_again_if_many_are_faint(monkeypatch):
    looks = []

    def attempt(bgr, *others):
        looks.append(bgr)
        return pipeline.best_attempt(bgr, *others)

    monkeypatch.setattr(any_picture, "view_of", lambda *_: None)
    monkeypatch.setattr(any_picture, "best_attempt", attempt)
    monkeypatch.setattr(Classification, "clear_share", 0.8)
    assert read_any(filmed(with_cards_torn_off())[0]).reading.status != "ok"
    assert len(looks) == 1


@pytest.mark.parametrize(("doubtful_looks", "status"), [(1, "ok"), (9, "uncertain")])
def test_a_doubt_on_a_screen_gets_one_more_look(doubtful_looks, status, monkeypatch):
    looks = []

    def attempt(bgr, *others):
        looks.append(bgr)
        reading, classification = pipeline.best_attempt(bgr, *others)
        if len(looks) <= doubtful_looks:
            doubts = (Doubt(COLUMNS[0], 0, ("AD", "AH"), Rect(0, 0, 9, 9)),)
            reading = replace(
                reading, status="uncertain", doubts=doubts, candidates=(reading.board,)
            )
        return Attempt(reading, classification)

    monkeypatch.setattr(any_picture, "best_attempt", attempt)
    assert read_any(filmed(picture("kpat-fresh"))[0]).reading.status == status
    assert len(looks) == 2


def test_a_photo_of_a_screen_that_is_hard_to_read_is_not_blamed_on_its_deck():
    reading = replace(read_any(filmed(picture("kpat-end"))[0]).reading, status="uncertain")
    message = reading_message(replace(reading, obstacle=Obstacle.HARD_TO_READ))
    assert message.endswith("take the photo from closer, or take a screenshot instead")


def test_only_a_screen_capture_has_its_columns_level():
    photo = filmed(picture("kpat-fresh"))[0]
    pictures = picture("kpat-fresh"), with_cards_torn_off(), photo, TABLE, np.zeros_like(TABLE)
    assert list(map(is_drawn_level, pictures)) == [True, True, False, False, False]


def test_quads_are_the_cards_corners_in_the_photo():
    photo, view = filmed(picture("kpat-fresh"))
    reading = read_any(photo).reading
    for card, rect in reading_of("kpat-fresh").rects.items():
        true = cv2.perspectiveTransform(np.float32([rect.corners]), view)[0]
        quad = reading.quad(reading.rects[card])
        assert np.abs(true - quad).max() < 0.15 * rect.width
        assert Rect.around(quad) == reading.rects[card]


def test_a_screenshot_is_not_tried_as_a_photo(monkeypatch):
    monkeypatch.setattr(any_picture, "IndexSearch", None)
    assert read_any(picture("kpat-end")).reading == reading_of("kpat-end")
    assert read_any(picture("klondike")).reading.status != "ok"


def test_a_hidden_index_is_named_with_its_cure_and_a_fix_or_another_photo_settles_it():
    photo = without_index("6S")
    reading = read_any(photo).reading
    assert (reading.status, reading.obstacle) == ("uncertain", Obstacle.INDEX_HIDDEN)
    assert reading_message(reading).startswith("the six of spades shows no index; spread column 5")
    fixed = read_any(photo, known=Known([parse_fix("column 5, card 3=6S")])).reading
    added = read_any(photo, others=[without_index("9S")]).reading
    assert [(each.status, each.board.columns) for each in (fixed, added)] == [
        ("ok", BOARD.columns)
    ] * 2


def test_fans_that_make_no_deck_are_still_reported():
    left = table_reading().rects["KH"].x - 8
    reading = read_any(np.ascontiguousarray(TABLE[:, :left])).reading
    assert reading.status != "ok"
    assert set(reading.piles) >= set(BOARD.columns[:3])


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (700, 2), (480, 640)])
def test_noise_of_any_shape_is_no_board(size):
    noise = np.random.default_rng(1).integers(0, 256, (*size, 3), np.uint8)
    assert read_any(noise).reading.status == "no-board"


def test_a_table_with_no_likely_card_can_still_be_scored():
    place = CardCrop(8, 0, Rect(0, 0, 9, 9), 0, np.zeros((80, 88, 3), np.uint8), 80, -5, 0)
    assert max(score_crops([place, replace(place, depth=1)])[1]) < 0


def test_an_empty_ninth_column_at_the_edge_of_a_photo_may_be_the_bezel(monkeypatch):
    seen = reading_of("kpat-fresh")
    nine = replace(seen.board.variant, columns=9)
    board = replace(seen.board, columns=(*seen.board.columns, ()), variant=nine)
    monkeypatch.setattr(any_picture, "best_attempt", lambda *_: Attempt(replace(seen, board=board)))
    monkeypatch.setattr(any_picture, "view_of", lambda *_: None)
    reading = read_any(filmed(picture("kpat-fresh"))[0]).reading
    assert (reading.status, reading.obstacle) == ("uncertain", Obstacle.COUNT_UNCLEAR)


def test_a_screenshot_whose_deck_hides_its_suits_is_not_tried_as_a_photo(monkeypatch):
    clear = reading_of("kpat-fresh")
    twins = dict(zip("CDHS", "SHDC", strict=True))
    doubts = tuple(
        Doubt(COLUMNS[0], 0, (card, card[0] + twins[card[1]]), rect)
        for card, rect in clear.rects.items()
    )
    hidden = replace(clear, status="uncertain", doubts=doubts)
    monkeypatch.setattr(any_picture, "CaptureSigns", lambda _: signs_of(0, 1, 0))
    monkeypatch.setattr(any_picture, "best_attempt", lambda *_: Attempt(hidden))
    monkeypatch.setattr(any_picture, "IndexSearch", lambda _: pytest.fail("tried as a photo"))
    assert read_any(picture("kpat-fresh")).reading is hidden


def test_an_unreadable_table_on_a_plain_desktop_is_not_tried_as_a_photo(monkeypatch):
    table, unreadable = picture("kpat-end"), Reading("uncertain", obstacle=Obstacle.HARD_TO_READ)
    small = cv2.resize(table, None, fx=0.3, fy=0.3, interpolation=cv2.INTER_AREA)
    desktop = cv2.copyMakeBorder(small, *[700] * 4, cv2.BORDER_CONSTANT, value=(110, 80, 60))
    monkeypatch.setattr(any_picture, "best_attempt", lambda *_: Attempt(unreadable))
    monkeypatch.setattr(any_picture, "IndexSearch", lambda _: pytest.fail("tried as a photo"))
    assert not CaptureSigns(desktop).rule_out_photo
    assert read_any(desktop).reading is unreadable
    assert not CaptureSigns(filmed(desktop)[0]).show_plain_ground


def test_of_two_accounts_of_fans_the_one_that_repeats_cards_is_not_chosen(monkeypatch):
    true = Reading("no-board", fans=(("QC", "JD"), ("6C",), ("4S",)))
    miscut = Reading("no-board", fans=(("8C", "KD"), ("8C", "9D"), (None, None, "8C", "QH")))
    monkeypatch.setattr(any_picture, "_as_photo", lambda *_: map(Attempt, (miscut, true)))
    assert read_any(TABLE).reading is true


def test_a_table_of_unreadable_cards_is_preferred_to_a_few_of_them(monkeypatch):
    whole = Reading("uncertain", obstacle=Obstacle.HARD_TO_READ, fans=((None,) * 7,) * 7)
    few = Reading("no-board", obstacle=Obstacle.SHORT_DECK, fans=((None,) * 4,))
    monkeypatch.setattr(any_picture, "_as_photo", lambda *_: map(Attempt, (whole, few)))
    assert read_any(TABLE).reading is whole


def missing_indexes_near(card, monkeypatch):
    """From now on the finder misses whatever lies at a card's corner."""
    corner, found = complex(*table_reading().quads[card][0]), indexes.candidates

    def candidates(bgr, scale):
        middles, downs, odds = found(bgr, scale)
        kept = abs(middles - corner - 12 - 16j) > 18
        return middles[kept], downs[kept], np.array(odds)[kept].tolist()

    monkeypatch.setattr(indexes, "candidates", candidates)


def test_a_camera_finds_a_faint_index_where_it_lay_before(monkeypatch):
    reader = CameraReader()
    before = reader(TABLE, None, (), True).board
    missing_indexes_near(BOARD.columns[2][0], monkeypatch)
    assert CameraReader()(TABLE, before, (), True).status != "ok"
    reading = reader(np.roll(TABLE, 3, axis=1), before, (), True)
    assert (reading.status, reading.board) == ("ok", before)


def test_a_camera_does_not_see_an_index_only_because_it_lay_there_before():
    reader, card = CameraReader(), BOARD.columns[2][0]
    before = reader(TABLE, None, (), True).board
    assert card not in reader(without_index(card), before, (), True).rects


def test_a_screen_that_makes_no_deck_is_not_searched_again_or_read_unstraightened(monkeypatch):
    photo, seen = filmed(with_cards_torn_off())[0], []

    def attempt(bgr, *others):
        seen.append(bgr is photo)
        return pipeline.best_attempt(bgr, *others)

    monkeypatch.setattr(any_picture, "CaptureSigns", lambda _: signs_of(0, 0.14, 0))
    monkeypatch.setattr(IndexSearch, "has_plenty", False)
    monkeypatch.setattr(IndexSearch, "best", lambda _: pytest.fail("searched"))
    monkeypatch.setattr(any_picture, "best_attempt", attempt)
    assert read_any(photo).reading.status != "ok"
    assert seen == [False, False]


def test_a_screenshot_of_a_strange_deck_is_not_described_as_real_cards(monkeypatch):
    drawn = pipeline.best_attempt(picture("kpat-fresh")).classification
    unread = Reading("uncertain", obstacle=Obstacle.HARD_TO_READ, fans=((None,) * 7,) * 7)
    paper = Reading("no-board", fans=(("QC", "JD"),), is_of_paper=True)
    monkeypatch.setattr(any_picture, "CaptureSigns", lambda _: signs_of(0, 0.3, 0))
    monkeypatch.setattr(any_picture, "best_attempt", lambda *_: Attempt(unread, drawn))
    monkeypatch.setattr(any_picture, "_as_photo", lambda *_: [Attempt(paper)])
    assert read_any(TABLE).reading is unread


def test_a_screen_seen_from_the_side_is_straightened_though_its_uprights_are_upright():
    photo = filmed(picture("kpat-fresh"), shifts=((60, 200), (60, 60), (60, 180), (60, 60)))[0]
    assert CaptureSigns(photo).straight > 0.14
    reading = read_any(photo).reading
    assert (reading.status, reading.board) == ("ok", reading_of("kpat-fresh").board)


def test_a_photo_gets_no_second_attempt_once_the_limit_on_work_is_reached(monkeypatch):
    photo, attempts = filmed(with_cards_torn_off())[0], []

    def attempt(*arguments):
        attempts.append(pipeline.best_attempt(*arguments))
        return attempts[-1]

    monkeypatch.setattr(any_picture, "best_attempt", attempt)
    read_any(photo)
    assert len(attempts) > 1
    attempts.clear()
    monkeypatch.setattr(config, "PHOTOS", replace(config.PHOTOS, most_products=1))
    assert len(read_any(photo).reading.fans) == 8
    assert len(attempts) == 1
