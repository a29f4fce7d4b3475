"""Other accounts of which places beside the columns hold a card."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np

from freecell_engine.core.cards import card_of
from freecell_vision.reader import config
from freecell_vision.reader.classify.classification import Classification
from freecell_vision.reader.classify.network import paper, tint
from freecell_vision.reader.classify.self_match import Flags
from freecell_vision.reader.locate.crops import CardCrop
from freecell_vision.reader.zoom import CARD_PX

_RIM_PX = 9
"""A card's outline and its rounded corners lie within this of a crop's sides and top."""
_CORNER_ROWS = slice(_RIM_PX, CARD_PX // 3)


def with_other_places_held(first: Classification) -> Iterator[Classification]:
    """The table less each kind of "card" that may be none, then with those that were missed."""
    kinds = _twin_places, _dim_aces, _rankless_places, _places_without_index, _of_other_paper
    for places in kinds:
        if emptied := _emptied(first, places(first)):
            yield emptied
    if filled := _with_clear_cards_laid(first):
        yield filled


def without_twins(classification: Classification) -> Classification:
    """The table with no card in places that look alike."""
    return _emptied(classification, _twin_places(classification)) or classification


def _emptied(classification: Classification, chosen: Flags) -> Classification | None:
    """The table with no card in the chosen crops, if it has any there."""
    log_odds = np.where(chosen, -config.ASSIGNMENT.certain_log_odds, classification.log_odds)
    changes = (classification.log_odds[chosen] > 0).any()
    return replace(classification, log_odds=log_odds) if changes else None


def _twin_places(classification: Classification) -> Flags:
    """The "cards" beside the columns that look alike, as no two cards do."""
    crops, is_twin = classification.crops, np.zeros(len(classification.crops), bool)
    for one, other in combinations(np.flatnonzero(classification.is_beside), 2):
        pair = [one, other]
        holds_a_card = classification.log_odds[pair].max() > 0
        if holds_a_card and difference(crops[one], crops[other]) < config.CUTS.twin_difference:
            is_twin[pair] = True
    return is_twin


def _dim_aces(classification: Classification) -> Flags:
    """The aces beside the columns that are far dimmer than those cards, as marks of foundations."""
    levels = np.array([paper(crop.face).max() for crop in classification.crops])
    is_beside, ranks = classification.is_beside, classification.evidence.ranks.argmax(axis=1)
    is_dim = levels < config.CUTS.dim_share * np.median(levels[~is_beside])
    return np.asarray(is_beside & is_dim & (ranks == 0))


def _of_other_paper(classification: Classification) -> Flags:
    """The "cards" beside the columns with the colour of none in them, such as numbered cells."""
    papers = np.array([paper(crop.face) for crop in classification.crops])
    is_beside = classification.is_beside
    differences = abs(papers[:, None] - papers[~is_beside]).max(axis=2)
    return np.asarray(is_beside & (differences.min(axis=1) > config.CUTS.other_paper))


def _rankless_places(classification: Classification) -> Flags:
    """The "cards" beside the columns that show no rank.

    Some apps draw an empty foundation as a white card with its suit, and a pointer or a caption may
    lie on a place. One or two such may also be real cards that are hard to read, whose gaps a
    misread foundation could fill, so the others must then be clear.
    """
    evidence = classification.evidence
    is_held = classification.is_beside & (classification.log_odds > 0)
    # A lone pip is how some decks print an ace, but not if that ace lies in a column.
    laid = [card for fan in classification.fans for card in fan]
    ranks, suits = (scores.argmax(axis=1) for scores in evidence)
    is_spare_ace = (ranks == 0) & [card_of(1, int(suit)) in laid for suit in suits]
    is_sign = is_held & (classification.lacks_rank | is_spare_ace)
    if is_sign.sum() >= config.CUTS.fewest_signs:
        return np.asarray(is_sign)
    is_faint = is_held & (evidence.ranks.max(axis=1) < np.log(config.CUTS.clear_rank))
    return np.asarray(is_faint & evidence.is_clear[is_held & ~is_faint].all())


def _places_without_index(classification: Classification) -> Flags:
    """The "cards" beside the columns that have no index, if all in the columns have one."""
    crops, log_odds = classification.crops, classification.log_odds
    is_beside = classification.is_beside
    is_sign = is_beside & (log_odds > -config.ASSIGNMENT.certain_log_odds)
    is_sign[is_sign] = [not _has_index(crops[at]) for at in np.flatnonzero(is_sign)]
    laid = (crops[at] for at in np.flatnonzero((log_odds > 0) & ~is_beside))
    return np.asarray(is_sign & (is_sign.any() and all(map(_has_index, laid))))


def _has_index(crop: CardCrop) -> bool:
    """Whether anything is printed in either upper corner."""
    ink, third = tint(crop.face)[_CORNER_ROWS, _RIM_PX:-_RIM_PX], CARD_PX // 3 - _RIM_PX
    return bool(max(ink[:, :third].max(), ink[:, -third:].max()) > config.CUTS.index_contrast)


def _with_clear_cards_laid(classification: Classification) -> Classification | None:
    """The table with a card in each "empty" place that plainly shows one, other than an ace.

    The finder can take a dark card with nothing in its corners for a marked foundation.
    """
    log_odds, evidence = classification.log_odds, classification.evidence
    by_namer = log_odds - [crop.log_odds for crop in classification.crops]
    is_no_ace = evidence.ranks.argmax(axis=1) > 0
    is_missed = evidence.is_clear & is_no_ace & (by_namer > 0) & (log_odds <= 0)
    is_missed &= classification.is_beside
    filled = np.where(is_missed, config.ASSIGNMENT.certain_log_odds, log_odds)
    return replace(classification, log_odds=filled) if is_missed.any() else None


def difference(one: CardCrop, other: CardCrop) -> float:
    """The most that two crops differ anywhere at their best shift, in levels of 255."""
    around, inner = (cv2.GaussianBlur(crop.face, (0, 0), 1.5) for crop in (one, other))
    around, inner = around[3:, 4:-4], inner[6:-3, 7:-7]
    _, _, (x, y), _ = cv2.minMaxLoc(cv2.matchTemplate(around, inner, cv2.TM_SQDIFF))
    aligned = around[y : y + inner.shape[0], x : x + inner.shape[1]]
    return cv2.norm(aligned, inner, cv2.NORM_INF)
