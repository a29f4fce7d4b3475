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
