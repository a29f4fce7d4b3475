"""Finds boards that make a whole deck and are still not to be believed."""

from itertools import pairwise

import numpy as np

from freecell_engine.core.board import Board
from freecell_engine.core.cards import DECK, KING, Card
from freecell_engine.core.variant import Variant
from freecell_vision.reader import config
from freecell_vision.reader.classify.classification import Classification
from freecell_vision.reader.decode.assignment import Assignment, longest_dealt
from freecell_vision.reader.locate.crops import CardCrop
from freecell_vision.reader.zoom import Floats


def misplaced_card(board: Board) -> Card | None:
    """A card that can neither have been dealt nor played where it lies, if there is one."""
    variant, longest = board.variant, longest_dealt(board.variant)
    unbuilt = [
        (number, depth, card)
        for number, column in enumerate(board.columns)
        for depth, (under, card) in enumerate(pairwise(column), 2)
        if not variant.can_stack(card, under)
    ]
    too_deep = [card for _, depth, card in unbuilt if depth > longest]
    last_row = [(number, card) for number, depth, card in unbuilt if depth == longest]
    width, lengths = len(DECK) - (longest - 1) * variant.columns, list(map(len, board.columns))
    # While a deal is in flight, a card may pass over a column that its last row does not reach.
    may_be_dealing = sum(lengths) == len(DECK) and max(lengths) - min(lengths) > 1
    beyond = [card for number, card in last_row if number - last_row[0][0] >= width]
    return next(iter(too_deep + beyond * may_be_dealing), None)


def has_unseen_rank(ranks: Floats, best: Assignment) -> bool:
    """Whether the cards that were given some rank hardly show it at all, by the namer's `ranks`.

    A deck's four threes share one sign, and so one error. If they pass for eights, the deck rule
    still makes four of the eight "eights" into threes, but has little to choose them by.
    """
    given = np.array([best.cards[at] // 4 for at in best.loose], int)
    is_seen = ranks[best.loose, given] > np.log(config.CUTS.unseen_rank)
    agreeing = np.bincount(given[is_seen], minlength=KING)
    counts = np.bincount(given, minlength=KING)
    return bool((counts - 2 * agreeing >= config.CONFIDENCE.outvoted_by).any())


def unseen_card(classification: Classification, best: Assignment) -> CardCrop | None:
    """A crop that only the deck rule names, and that may be no card at all.

    For a card that is out of sight, the deck rule makes do with any line across a column, a marked
    foundation or an empty cell.
    """
    tuned = config.CUTS
    for at in best.loose:
        crop, log_odds = classification.crops[at], classification.log_odds[at]
        shown = np.exp(classification.evidence.ranks[at, best.cards[at] // 4])
        if crop.in_column:
            is_faint, looks_empty = crop.log_odds < tuned.plain_edge_log_odds, False
        else:
            is_faint, looks_empty = log_odds < crop.log_odds, log_odds < 0
        if (is_faint and shown <= tuned.unseen_rank) or (looks_empty and shown <= tuned.faint_rank):
            return crop
    return None


def has_half_a_card(crops: list[CardCrop], ranks: Floats, best: Assignment) -> bool:
    """Whether an ace, or a card with no clear rank, halves its column's step.

    That is the lower part of the card before, which the deck rule takes for one out of sight. The
    suit under a rank looks just like an ace's lone pip.
    """
    for pile in {crops[at].pile for at in best.loose if crops[at].in_column}:
        column = [at for at in best.loose if crops[at].pile == pile]
        steps = np.diff([crops[at].top for at in column])
        for at, (before, after) in zip(column[1:], pairwise(steps), strict=False):
            rank = best.cards[at] // 4
            is_weak = rank == 0 or ranks[at, rank] < np.log(config.CUTS.clear_rank)
            if is_weak and before + after < config.EDGES.halved_steps * _usual_step(steps):
                return True
    return False


def _usual_step(steps: Floats) -> float:
    """The median without the two shortest, as halves would be most of a short column's steps."""
    return float(np.median(np.sort(steps)[2:])) if len(steps) > 2 else 0


def mixes_groups(crops: list[CardCrop], best: Assignment) -> bool:
    """Whether the foundations or the cells span both groups of places, or share one.

    A missed card leaves a gap in the deck, which a place taken for the other kind can fill.
    """
    homes = {crops[at].pile for at in best.homes}
    cells = {crops[at].pile for at in best.loose if not crops[at].in_column}
    return len(homes) > 1 or len(cells) > 1 or bool(homes & cells)


def ends_in_a_false_column(crops: list[CardCrop], best: Assignment, variant: Variant) -> bool:
    """Whether an outer column was taken for a fan, but holds no card.

    It may then be something beside the table, and a true empty column lie at the other end.
    """
    held = {crops[at].pile for at in best.loose}
    fans = {crop.pile for crop in crops if crop.in_column and crop.depth}
    return bool((fans - held) & {0, variant.columns - 1})
