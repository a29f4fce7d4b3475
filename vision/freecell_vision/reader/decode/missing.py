"""Names the one card that is out of sight, when the other 51 are sure."""

from dataclasses import replace

import numpy as np

from freecell_engine.core.cards import DECK, Card
from freecell_vision.reader import config
from freecell_vision.reader.classify.classification import Classification
from freecell_vision.reader.decode.assignment import assign
from freecell_vision.reader.decode.groups import foundation_groups


def missing_card(classification: Classification) -> Card | None:
    """The card with which those in sight make a deck, if just one does."""
    tuned, crops = config.CONFIDENCE, classification.crops
    groups = foundation_groups(classification)
    # One more crop, in no column, that could be any card.
    unseen = replace(crops[0], pile=-1, half=None)
    costs = np.vstack([classification.evidence.costs(), np.zeros(len(DECK), np.float32)])
    log_odds = np.append(classification.log_odds, np.float32(np.inf))
    found = assign([*crops, unseen], costs, log_odds, tuned.sure_margin, groups)
    if not found or found[0].cost > tuned.worst_cost_with_one_missing:
        return None
    whole = assign(crops, costs[:-1], classification.log_odds, tuned.sure_margin, groups)
    if whole and whole[0].cost < found[0].cost + tuned.sure_margin:
        return None
    options = {
        int(card)
        for assignment in found
        for card in np.flatnonzero(assignment.margins[-1] < tuned.sure_margin)
    }
    return DECK[options.pop()] if len(options) == 1 else None
