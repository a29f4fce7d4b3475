"""Recovers the number of a Microsoft deal from cards that have not moved since it was dealt."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from freecell_engine.core.cards import CARD_INDEX, DECK, Card
from freecell_engine.core.deals import JUMPS, deal
from freecell_engine.core.variant import FREECELL
from freecell_vision.reader import config

_STATES = 1 << 31
_BLOCK = 1 << 17

Numbers = NDArray[np.int64]


class DealtCard(NamedTuple):
    """A card that lies where it was dealt."""

    column: int
    depth: int
    card: Card

    @property
    def turn(self) -> int:
        """How many cards were dealt before it."""
        return self.depth * FREECELL.columns + self.column


def recover_deal(dealt: Sequence[DealtCard]) -> int | None:
    """The deal that put these cards, surest first, where they lie. A few may be misread."""
    tuned = config.DEAL
    # The shuffle draws by position and fills the gap from the end of the pack. So a card that is
    # dealt before the end reaches it is drawn from its first position, whatever went before.
    direct = [c for c in dealt if CARD_INDEX[c.card] < len(DECK) - c.turn]
    if len(dealt) < tuned.least_agreeing or len(direct) < tuned.filters - 1:
        return None
    numbers = _deals_with(direct[0]).astype(np.uint32)
    for card in direct[1 : tuned.filters]:
        factor, offset = (n % _STATES for n in JUMPS[card.turn])
        draws = ((numbers * factor + offset & _STATES - 1) >> 16).astype(np.uint16)
        numbers = numbers[draws % (len(DECK) - card.turn) == CARD_INDEX[card.card]]
    least = max(tuned.least_agreeing, tuned.least_share * len(dealt))
    checked = numbers[: tuned.most_checked].tolist()
    return next((n for n in checked if n and agreeing(n, dealt) >= least), None)


def agreeing(number: int, dealt: Sequence[DealtCard]) -> int:
    """How many of the cards lie where this deal puts them."""
    columns = deal(number).columns
    return sum(columns[c.column][c.depth : c.depth + 1] == (c.card,) for c in dealt)


def _deals_with(card: DealtCard) -> Numbers:
    """The searched deals that draw this card's position on its turn, without trying each.

    Every block of numbers gives the same states but for a shift, so one sorted block serves all.
    """
    factor, offset = (n % _STATES for n in JUMPS[card.turn])
    within = np.arange(_BLOCK)
    block = np.sort((within * factor & _STATES - 1) * _BLOCK + within)
    block = np.concatenate([block, block + _STATES * _BLOCK])
    starts = np.arange(0, config.DEAL.searched + 1, _BLOCK)
    draws = np.arange(CARD_INDEX[card.card], _STATES >> 16, len(DECK) - card.turn)
    lows = ((draws << 16) - (starts * factor + offset)[:, None] & _STATES - 1).ravel()
    # Searching in order is several times quicker.
    lows, blocks = np.divmod(
        np.sort(lows * len(starts) + np.arange(len(lows)) // len(draws)), len(starts)
    )
    first = np.searchsorted(block, lows * _BLOCK)
    counts = np.searchsorted(block, (lows + (1 << 16)) * _BLOCK) - first
    places = np.repeat(first - counts.cumsum() + counts, counts) + np.arange(counts.sum())
    return np.asarray((block[places] & _BLOCK - 1) + np.repeat(starts[blocks], counts))
