import numpy as np

from freecell_vision.reader.pipeline import read_frame
from tests.support.labelled import picture, reading_of, truth


def test_white_signs_on_pink_and_blue_cards_are_read_in_grey():
    bgr = picture("kpat-fresh")
    ink = 1 - bgr.min(axis=2, keepdims=True) / 255
    for column in truth("kpat-fresh").columns:
        for card in column:
            x, y, width, height = reading_of("kpat-fresh").rects[card]
            face = np.s_[y + 1 : y + height - 1, x + 1 : x + width - 1]
            paper = np.array((150, 140, 255) if card[1] in "DH" else (130, 95, 30))
            bgr[face] = paper + (255 - paper) * ink[face] * 0.45
            bgr[y, x : x + width] = 255
    reading = read_frame(bgr)
    assert (reading.status, reading.board) == ("ok", truth("kpat-fresh"))
