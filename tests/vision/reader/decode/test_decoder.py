from dataclasses import replace

import numpy as np

from freecell_engine.core.cards import DECK
from freecell_vision.reader.classify.classification import classify
from freecell_vision.reader.decode.decoder import Aid, _untaught_costs
from freecell_vision.reader.locate.grid import fit_grid
from freecell_vision.reader.locate.piles import find_tables
from tests.support.labelled import picture, reading_of


def test_a_doubt_between_a_foundation_and_a_column_calls_for_a_closer_look():
    bgr, rects = picture("kpat-fresh"), reading_of("kpat-fresh").rects
    first = classify(fit_grid(bgr, next(find_tables(bgr))))
    crops, suits = list(first.crops), first.evidence.suits.copy()
    home, laid = ([crop.rect for crop in crops].index(rects[ace]) for ace in ("AH", "AD"))
    crops[home] = replace(crops[home], pile=9, half=1)
    suits[[home, laid]] = np.log([1e-4, 0.5, 0.5, 1e-4])
    blurred = replace(first, crops=crops, evidence=first.evidence._replace(suits=suits))
    _, (best, *rivals) = _untaught_costs(blurred, Aid.CORNERS | Aid.TEMPLATES)
    assert (DECK[best.homes[home]], rivals) == ("AH", [])
