"""Settles doubtful cards by what is known from elsewhere: the player's fixes, or the deal."""

from collections.abc import Sequence

import numpy as np

from freecell_engine.core.cards import CARD_INDEX, DECK, Card
from freecell_engine.core.deals import deal
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.variant import FREECELL, Variant
from freecell_vision.reader import config
from freecell_vision.reader.decode.assignment import Assignment, builds
from freecell_vision.reader.decode.confidence import place_of
from freecell_vision.reader.decode.deal_number import DealtCard, agreeing, recover_deal
from freecell_vision.reader.decode.fixes import Fix
from freecell_vision.reader.locate.crops import CardCrop
from freecell_vision.reader.zoom import Floats
from freecell_vision.reading import Layout


def settle_by_fixes(
    crops: list[CardCrop], costs: Floats, best: Assignment, layout: Layout, fixes: Sequence[Fix]
) -> dict[int, Card]:
    """The card of each crop that a fix names. Raises BadInputError if one does not fit."""
    known: dict[int, Card] = {}
    for place, depth, card in fixes:
        there = [at for at in best.cards if place_of(crops, at, best, layout) == (place, depth)]
        if not there:
            raise BadInputError(
                f"cannot fix {card}: the picture shows no card at that place in {place}"
            )
        at = min(there, key=lambda at: costs[at, CARD_INDEX[card]])
        if known.get(at, card) != card or (at not in known and card in known.values()):
            raise BadInputError(f"the fix for {card} contradicts another")
        known[at] = card
    return known


def check_fixes(known: dict[int, Card], before: Assignment, after: Assignment) -> None:
    """Raises BadInputError for fixes with which the other cards in the picture make no deck."""
    kept = all(after.cards.get(at) == CARD_INDEX[card] for at, card in known.items())
    if not kept or after.cost - before.cost > config.ASSIGNMENT.worst_fix_cost * len(known):
        cards = " and ".join(known.values())
        raise BadInputError(f"cannot fix {cards}: the other cards in the picture rule that out")


def pinned(costs: Floats, known: dict[int, Card]) -> Floats:
    """The costs with every other card ruled out for the crops in `known`."""
    costs = costs.copy()
    for at, card in known.items():
        costs[at] = config.ASSIGNMENT.ruled_out_cost
        costs[at, CARD_INDEX[card]] = 0
    return costs


def settle_by_deal(
    crops: list[CardCrop], best: Assignment, given: int | None, variant: Variant
) -> tuple[int | None, dict[int, Card]]:
    """The deal's number, given or recovered, and the card of each crop that it settles.

    Raises BadInputError if the cards do not come from the given deal.
    """
    if variant.columns != FREECELL.columns or variant.dealt_to_cells:
        return None, {}  # Apps lay these deals out in several ways.
    margins = dict(zip(best.loose, best.margins, strict=True))
    options = {at: margin < config.CONFIDENCE.sure_margin for at, margin in margins.items()}
    columns = [
        [at for at in best.loose if crops[at].pile == pile] for pile in range(FREECELL.columns)
    ]
    fresh = [len(column) for column in columns] == [7] * 4 + [6] * 4
    unmoved = {
        at: DealtCard(number, depth, DECK[best.cards[at]])
        for number, column in enumerate(columns)
        for depth, at in enumerate(column if fresh else _unmoved(column, options, variant))
    }
    surest = sorted(unmoved, key=lambda at: -np.partition(margins[at], 1)[1])
    sure = [unmoved[at] for at in surest if options[at].sum() == 1]
    if given and agreeing(given, sure) < config.DEAL.least_share * len(sure):
        raise BadInputError(f"the cards in the picture do not come from deal {given}")
    number = given or recover_deal(sure)
    if number is None:
        return None, {}
    dealt = deal(number).columns
    if fresh and agreeing(number, sure) < len(sure):
        # A few moves can leave the columns as long as they were dealt.
        kept = {at for column in columns for at in _unmoved(column, options, variant)}
        unmoved = {at: card for at, card in unmoved.items() if at in kept}
    return number, {
        at: dealt[column][depth]
        for at, (column, depth, _) in unmoved.items()
        if depth < len(dealt[column])
    }


def _unmoved(column: list[int], options: dict[int, np.ndarray], variant: Variant) -> list[int]:
    """The crops of a column that must still lie where they were dealt.

    A card that does not build on the one before was dealt there, as were all before it.
    """
    for depth in reversed(range(1, len(column))):
        if not builds(variant)[options[column[depth - 1]]][:, options[column[depth]]].any():
            return column[: depth + 1]
    return []
