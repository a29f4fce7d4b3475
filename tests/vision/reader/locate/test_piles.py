import numpy as np

from freecell_vision.reader import networks
from freecell_vision.reader.locate import piles
from tests.support.labelled import picture, reading_of, truth


def test_a_picture_in_bands_gives_the_same_detections(monkeypatch):
    bgr = np.concatenate([picture("penguins-long")] * 3)
    whole = next(piles.find_tables(bgr))
    monkeypatch.setattr(networks, "_BAND_PIXELS", 1)
    np.testing.assert_allclose(next(piles.find_tables(bgr)), whole, atol=1e-2)


def test_stacks_of_places_are_no_columns_though_they_begin_in_their_row():
    reading = reading_of("table-stacks")
    assert (reading.status, reading.board) == ("ok", truth("table-stacks"))


def test_the_second_search_takes_in_the_whole_of_a_group_that_its_box_cuts():
    places = [piles.PileDetection(x, 100, 80, 110, 1, 0, 0) for x in (900, 990, 1080, 1170, 1500)]
    assert piles._with_whole_groups((0, 0, 1000, 800), places) == (0, 0, 1250, 800)
    assert piles._with_whole_groups((0, 0, 850, 800), places) == (0, 0, 850, 800)


def test_a_card_in_a_far_cell_is_kept_though_buttons_above_make_it_look_like_a_fan(monkeypatch):
    def pile(x, y, p_fan):
        return piles.PileDetection(x, y, 80, 110, 1, 0, p_fan)

    row = [pile(490 + 88 * at, 290, 1) for at in range(8)]
    cells = [pile(48 + 88 * at, 176, at in (1, 2)) for at in range(4)]
    other_window = pile(48, 600, 1)
    monkeypatch.setattr(piles, "_detect", lambda *_: [*row, *cells, other_window])
    assert piles._detect_around(np.zeros((900, 1600, 3)), row, 80, []) == row + cells
