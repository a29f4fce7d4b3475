import numpy as np
import pytest

from freecell_lens.cli.demo import PICTURE
from freecell_vision.obstacle import NoBoardError
from freecell_vision.reader.locate import grid
from freecell_vision.reader.locate.card_edges import Edge, SplitPile
from freecell_vision.reader.locate.columns import column_row, fit_columns
from freecell_vision.reader.locate.piles import PileDetection, find_tables
from freecell_vision.reader.locate.places import group_places
from freecell_vision.reader.zoom import Zoom
from freecell_vision.sources.pictures import load_picture
from tests.support.labelled import picture


def pile(x, y, p_card, edges):
    detection = PileDetection(x, y, 94, 140, p_card, float(not p_card), 0)
    return SplitPile(detection, x, 94, [Edge(y + 30 * at, log) for at, log in enumerate(edges)])


def test_a_clock_beside_the_table_does_not_take_the_place_of_an_empty_first_column():
    columns = [pile(62, 294, 0, [])] + [pile(62 + 107 * at, 294, 1, [5, 5]) for at in range(1, 8)]
    places = [pile(x, 144, 1, [5]) for x in (61, 164, 267, 369, 503, 605, 708, 811, 1024)]
    row = [*columns, pile(931, 294, 0.75, [2, 0])]
    assert fit_columns(None, row, places, 94, 1280, 8) == (columns, None)


def test_a_foundation_that_is_level_with_the_columns_is_none_of_them():
    columns = [pile(109 + 110 * at, 290, at != 4, [5, 5] * (at != 4)) for at in range(8)]
    cells = [pile(329 + 110 * at, 130, 1, [5]) for at in range(4)]
    stack = [pile(1005, 130 + 150 * at, 1, [5]) for at in range(3)]
    assert column_row([*columns, *cells, *stack]) == columns
    assert group_places([*cells, *stack], 494) == ((cells, stack), None)


def test_two_faint_stacks_of_which_half_is_found_are_not_two_rows():
    left, right = ([pile(x, y, 0, []) for y in (139, 301)] for x in (90, 1168))
    assert group_places([*left, *right], 629) == ((left, right), None)


def test_a_blot_out_of_step_with_the_columns_is_not_an_empty_one():
    columns = [pile(178 + 144 * at, 313, 1, [5, 5]) for at in range(7)]
    places = [pile(178 + 144 * at, 154, 1, [5]) for at in range(8)]
    blot = SplitPile(PileDetection(84, 321, 94, 140, 0, 0.72, 0), 84, 94, [])
    zoom = Zoom(np.full((768, 1366, 3), 150, np.uint8), 94, (0, 0, 1366, 768))
    found, caveat = fit_columns(zoom, [blot, *columns], places, 94, 1366, 8)
    assert (found[:7], found[7].x, caveat) == (columns, 1186, None)


def test_columns_with_no_card_in_them_are_no_table(monkeypatch):
    bgr, empty = load_picture(PICTURE), [pile(62 + 107 * at, 294, 0, []) for at in range(8)]
    monkeypatch.setattr(grid, "fit_columns", lambda *_: (empty, None))
    with pytest.raises(NoBoardError):
        grid.fit_grid(bgr, next(find_tables(bgr)))


def test_eight_fans_leave_no_doubt_about_empty_columns_though_the_finder_misses_the_last():
    bgr = np.pad(picture("kpat-fresh"), ((0, 0), (300, 700), (0, 0)), "edge")
    fans = sorted((d for d in next(find_tables(bgr)) if d.p_card > 0.5), key=lambda d: d.x)
    found = grid.fit_grid(bgr, fans[:-1])
    assert ([len(pile.edges) for pile in found.columns], found.caveat) == ([7] * 4 + [6] * 4, None)


def test_a_careful_look_finds_a_first_fan_that_was_missed_though_a_place_lies_past_the_last():
    bgr = np.pad(picture("kpat-fresh"), ((0, 0), (300, 700), (0, 0)), "edge")
    fans = sorted((d for d in next(find_tables(bgr)) if d.p_card > 0.5), key=lambda d: d.x)
    last, pitch = fans[-1], fans[1].x - fans[0].x
    place = last._replace(x=last.x + 1.5 * pitch, y=last.y - 1.2 * last.height, p_card=0, p_empty=1)
    found = grid.fit_grid(bgr, [*fans[1:], place], careful=True)
    assert [len(pile.edges) for pile in found.columns] == [7] * 4 + [6] * 4


@pytest.mark.parametrize("held", [(0, 2, 3, 4, 5), (0, 2, 4, 5)])
def test_no_card_is_left_out_to_keep_an_empty_last_column_in_the_picture(held):
    columns = [pile(94 + 160 * at, 250, 1, [5] * (1 if at else 3)) for at in held]
    zoom = Zoom(np.full((700, 1236, 3), 150, np.uint8), 94, (0, 0, 1236, 700))
    found, _ = fit_columns(zoom, columns, [], 94, 1236, 8)
    assert [round(column.x) for column in found] == [94 + 160 * at for at in range(8)]


def test_an_undrawn_fifth_column_is_no_gap_though_the_table_is_off_centre():
    columns = [pile(300 + 110 * at, 213, 1, [5, 5]) for at in (0, 1, 3, 5, 6, 7)]
    stacks = [pile(x, 168 + 150 * at, 1, [5]) for x in (56, 1424) for at in range(4)]
    zoom = Zoom(np.full((900, 1480, 3), 150, np.uint8), 94, (0, 0, 1480, 900))
    found, _ = fit_columns(zoom, columns, stacks, 94, 1480, 8)
    assert [round(column.x) for column in found] == [300 + 110 * at for at in range(8)]


def test_an_undrawn_column_is_sooner_cut_by_the_edge_of_the_picture_than_beyond_it():
    columns = [pile(93 + 160 * at, 250, 1, [5, 5]) for at in range(7)]
    places = [pile(x, 90, 1, [5]) for x in (94, 219, 344, 470, 768, 894, 1020, 1145)]
    zoom = Zoom(np.full((700, 1238, 3), 150, np.uint8), 94, (0, 0, 1238, 700))
    found, _ = fit_columns(zoom, columns, places, 94, 1238, 8)
    assert [round(column.x) for column in found] == [93 + 160 * at for at in range(8)]


def test_two_groups_of_four_at_the_sides_of_a_window_are_the_eight_columns():
    columns = [pile(110 + 130 * at + 500 * (at > 3), 300, 1, [5, 5, 5]) for at in range(8)]
    assert fit_columns(None, columns, [], 99, 1920, 8) == (columns, None)


def test_no_fan_is_left_between_two_columns_to_keep_an_empty_one_inside_the_picture():
    fans = [pile(x, 290, 1, [5] * cards) for x, cards in ((406, 4), (564, 3), (722, 1), (1037, 2))]
    places = [pile(x, 130, 1, [5]) for x in (92, 215, 339, 462, 755, 879, 1003, 1125)]
    zoom = Zoom(np.full((700, 1217, 3), 150, np.uint8), 94, (0, 0, 1217, 700))
    found, _ = fit_columns(zoom, fans, places, 94, 1217, 8)
    assert [found.index(fan) for fan in fans] == [2, 3, 4, 6]
