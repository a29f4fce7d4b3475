import random
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from freecell_engine.core.cards import DECK, SUITS
from freecell_engine.core.deals import deal, deal_in_rows
from freecell_engine.core.variant import GameChoice
from freecell_vision.obstacle import Obstacle
from freecell_vision.reader.any_picture import read_any
from freecell_vision.reader.classify.marks import _templates
from freecell_vision.reader.locate import card_edges, grid
from freecell_vision.reader.paper.reading import Known
from freecell_vision.reader.pipeline import read_frame

LAST = ["AC", "9D"]
PACK = [card for card in random.Random(3).sample(DECK, 52) if card not in LAST] + LAST
DEALT = replace(deal(1), columns=deal_in_rows(PACK, 8))


def sign(suit, side):
    return Image.fromarray(np.uint8(255 * _templates()[SUITS.index(suit), 3])).resize((side, side))


def face(card, index=(20, 22), opacity=255):
    picture = Image.new("RGBA", (110, 154))
    ImageDraw.Draw(picture).rounded_rectangle((0, 0, 109, 153), 7, "white", "grey")
    rank, ink = Image.new("L", (200, 200)), "red" if card[1] in "DH" else "black"
    font = ImageFont.load_default(100)
    ImageDraw.Draw(rank).text((9, 9), card[0].replace("T", "10"), 255, font, stroke_width=2)
    rank = rank.crop(rank.getbbox())
    size = round(index[0] * rank.width / rank.height), index[1]
    picture.paste(ink, (5, 6), rank.resize(size, Image.Resampling.LANCZOS))
    picture.paste(ink, (5, 9 + index[1]), sign(card[1], max(index[0], 10)))
    picture.paste(ink, (35, 70), sign(card[1], 40))
    picture.putalpha(picture.getchannel("A").point(lambda level: min(level, opacity)))
    return picture


def table(board, homes="", marks=None, **look):
    """The cells are on the left. `marks` are "suits" or "aces"."""
    picture = Image.new("RGB", (1200, 800), (20, 100, 50))

    def lay(card, x, y, **more):
        picture.paste(drawn := face(card, **look, **more), (x, y), drawn)

    for at in range(8):
        x, suit = 40 + 135 * at + 50 * (at > 3), SUITS[at % 4]
        ImageDraw.Draw(picture).rounded_rectangle((x, 30, x + 109, 183), 7, None, "grey", 2)
        if card := board.cells[at] if at < 4 else suit in homes and f"A{suit}":
            lay(card, x, 30)
        elif at > 3 and marks == "suits":
            picture.paste("grey", (x + 25, 75), sign(suit, 60))
        elif at > 3 and marks == "aces":
            lay(f"A{suit}", x, 30, opacity=130)
        for depth, card in enumerate(board.columns[at]):
            lay(card, 65 + 135 * at, 230 + 54 * depth)
    return np.array(picture)[..., ::-1].copy()


def in_cells(*cards):
    columns = tuple(tuple(c for c in column if c not in cards) for column in DEALT.columns)
    return replace(DEALT, columns=columns, cells=(*cards, None, None, None)[:4])


@pytest.mark.parametrize("index", [(7, 7), (6, 18)], ids=["small", "narrow"])
def test_an_index_that_is_too_small_for_the_namer_is_read_from_closer(index):
    reading = read_frame(table(DEALT, index=index))
    assert (reading.status, reading.board) == ("ok", DEALT)


def test_two_dim_aces_beside_two_that_are_home_are_marks():
    board = replace(in_cells("AC", "AS"), cells=(None,) * 4, foundations=(1, 0, 0, 1))
    reading = read_frame(table(board, homes="CS", marks="aces"))
    assert (reading.status, reading.board) == ("ok", board)


def test_an_ace_beside_another_card_is_in_a_cell_if_the_other_places_bear_suits():
    reading = read_frame(table(board := in_cells("AC", "9D"), marks="suits"))
    assert (reading.status, reading.board) == ("ok", board)


def test_a_lone_ace_on_the_left_is_not_surely_home_unless_a_mark_tells():
    bare, marked = (read_any(table(in_cells("AC"), marks=m)).reading for m in (None, "suits"))
    assert (bare.status, bare.obstacle) == ("uncertain", Obstacle.CELLS_OR_CARDS_UNCLEAR)
    assert (marked.status, marked.board) == ("ok", in_cells("AC"))


def test_a_lone_ace_is_surely_home_in_a_game_with_no_cells():
    bgr = table(replace(in_cells("AC"), cells=(None,) * 4), homes="C")
    reading = read_any(bgr, known=Known(choice=GameChoice(cells=0))).reading
    assert (reading.status, reading.board.foundations) == ("ok", (1, 0, 0, 0))


@pytest.mark.parametrize("margin", [400, 1000])
def test_cells_and_foundations_in_the_corners_of_a_wide_window_are_all_found(margin):
    narrow = table(board := in_cells("9D"), marks="suits")
    wide = np.full((800, 1200 + 2 * margin, 3), narrow[-1, -1])
    wide[200:, margin:-margin] = narrow[200:]
    wide[:200, :600], wide[:200, -600:] = narrow[:200, :600], narrow[:200, 600:]
    reading = read_frame(wide)
    assert (reading.status, reading.board) == ("ok", board)


def test_a_picture_on_a_card_that_is_as_white_as_the_page_is_not_a_card_in_the_air():
    bgr, top = table(DEALT), 230 + 54 * 6
    bgr[220:, :66] = bgr[220:, 174:186] = 252
    bgr[top + 62 : top + 145, 79:161] = 120, 40, 40
    reading = read_frame(bgr)
    assert (reading.obstacle, reading.board) == (None, DEALT)


@pytest.mark.parametrize("share", [0.7, 0.8])
def test_places_that_are_smaller_than_the_columns_are_read_at_their_own_size(share):
    bgr = table(board := in_cells("AC", "9D"), marks="suits")
    row = cv2.resize(bgr[:200], None, fx=share, fy=share, interpolation=cv2.INTER_AREA)
    bgr[:200] = bgr[-1, -1]
    bgr[200 - len(row) : 200, : row.shape[1]] = row
    reading = read_frame(bgr)
    assert (reading.status, reading.board, len(reading.layout.marked)) == ("ok", board, 4)
    assert reading.rects["9D"].width == pytest.approx(110 * share, abs=4)


def test_the_numbers_on_coloured_cells_are_no_cards():
    picture = Image.fromarray(table(in_cells("9D"))[..., ::-1])
    for at in (1, 2, 3):
        x, draw = 40 + 135 * at, ImageDraw.Draw(picture)
        draw.rounded_rectangle((x, 30, x + 109, 183), 7, (110, 20, 60), "black", 2)
        draw.text((x + 8, 34), str(at + 1), "white", ImageFont.load_default(26), stroke_width=0.7)
    reading = read_frame(np.array(picture)[..., ::-1].copy())
    assert (reading.status, reading.board) == ("ok", in_cells("9D"))


def test_square_cards_are_cut_at_their_own_height_though_each_last_edge_is_missed(monkeypatch):
    def split_piles(*arguments):
        return [
            pile._replace(edges=pile.edges[:-1], height=106 + 29) if pile.edges[3:] else pile
            for pile in card_edges.split_piles(*arguments)
        ]

    monkeypatch.setattr(grid, "split_piles", split_piles)
    picture, board = Image.new("RGB", (1200, 700), (20, 100, 50)), in_cells("9D")
    places = [("9D", 65, 40)]
    for at, column in enumerate(board.columns):
        places += [(card, 65 + 135 * at, 230 + 29 * depth) for depth, card in enumerate(column)]
    for card, x, y in places:
        picture.paste(face(card, index=(14, 12)).crop((2, 2, 108, 108)).convert("RGB"), (x, y))
    reading = read_frame(np.array(picture)[..., ::-1].copy())
    assert (reading.status, reading.board.columns) == ("ok", board.columns)
    assert abs(reading.rects["AC"].height - 106) < 6
