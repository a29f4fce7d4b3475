"""Links cards to fans, and looks again where a fan has room for a card that was not found."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from freecell_engine.core.cards import DECK, Card
from freecell_vision.reader.decode.hungarian import cheapest_pairing
from freecell_vision.reader.paper import config
from freecell_vision.reader.paper.cards import CardShape, SeenCard
from freecell_vision.reader.paper.indexes import CardIndex

Fan = list[SeenCard]
"""Deepest card first."""

_LOOKS = (0, -0.2, 0.2, -0.2j, 0.2j)
"""Round the middle of a gap."""


def linked(cards: Sequence[SeenCard], shape: CardShape) -> list[Fan]:
    """The fans, left to right. Sure cards make them, and faint ones only join them."""
    cards = [card for card in cards if not _is_a_pip(card, cards, shape)]
    tuned, sure = config.FANS, [card for card in cards if card.is_sure]
    steps = sorted(
        (step.imag + 2 * abs(step.real), at, next_at)
        for at, card in enumerate(sure)
        for next_at, other in enumerate(sure)
        if 0 < (step := other.at - card.at).imag < tuned.most_step * shape.size.imag
        and abs(step.real) < tuned.most_drift * shape.size.real
    )
    following: dict[int, int] = {}
    for _, at, next_at in steps:
        if at not in following and next_at not in following.values():
            following[at] = next_at
    fans = []
    for at in sorted(set(range(len(sure))) - set(following.values())):
        fans.append([sure[at]])
        while at in following:
            fans[-1].append(sure[at := following[at]])
    fans = [fan for fan in fans if not _lies_on_another(fan, sure, shape)]
    for card in sorted(set(cards) - set(sure), key=lambda card: -card.log_odds):
        _add_faint(fans, card, shape)
    return sorted(fans, key=lambda fan: fan[0].at.real)


def _is_a_pip(card: SeenCard, cards: Sequence[SeenCard], shape: CardShape) -> bool:
    """Whether a weak "card" lies where it would hide the lower index of another, which shows."""
    steps = (card.at - other.at for other in cards if other.is_plain and other.shows_foot)
    left, (right, foot) = config.FANS.most_faint_drift, (shape.diagonal.real, shape.diagonal.imag)
    return not card.is_plain and any(left < s.real < right and 0 < s.imag < foot for s in steps)


def _lies_on_another(fan: Fan, cards: Sequence[SeenCard], shape: CardShape) -> bool:
    """Whether a lone weak "card" is only a detail of the face of a plain one."""
    steps = [fan[0].at - card.at for card in cards if card.is_plain]
    is_inside = (
        0 < s.real < shape.diagonal.real and 0 < s.imag < shape.diagonal.imag for s in steps
    )
    return len(fan) == 1 and not fan[0].is_plain and any(is_inside)


def _add_faint(fans: list[Fan], card: SeenCard, shape: CardShape) -> None:
    if not fans:
        return
    fan, nearest = min(((f, c) for f in fans for c in f), key=lambda two: abs(two[1].at - card.at))
    step, tuned = card.at - nearest.at, config.FANS
    is_on_last = nearest is fan[-1] and step.imag > 0 and nearest.shows_foot
    is_in_line = abs(step.real) < tuned.most_faint_drift and abs(step.imag) < shape.size.imag / 2
    if (
        is_in_line
        and abs(step.imag) > config.INDEXES.apart
        and not (is_on_last and card.log_odds < 0)
    ):
        fan.append(card)
        fan.sort(key=lambda each: each.at.imag)
    elif card.log_odds > 0 and abs(step) > shape.size.real:
        fans.append([card])


def fill_gaps(fans: list[Fan], look: Callable[[list[complex]], list[CardIndex]]) -> None:
    """Add a card wherever a step is long enough for two. `look` names what is at some places."""
    tuned = config.FANS
    steps = [b.at - a.at for fan in fans for a, b in pairwise(fan)]
    least = tuned.gap * np.median(np.imag(steps)) if steps else np.inf
    for fan in fans:
        for at, (card, next_card) in reversed(list(enumerate(pairwise(fan), 1))):
            if (next_card.at - card.at).imag > least:
                middle = (card.at + next_card.at) / 2
                seen = max(look([middle + each for each in _LOOKS]), key=lambda i: i.log_odds)
                is_hidden = not seen.is_sure
                log_probs = np.zeros_like(seen.log_probs) if is_hidden else seen.log_probs
                log_odds = tuned.hidden_log_odds if is_hidden else config.INDEXES.sure
                fan.insert(
                    at, SeenCard(middle, card.lean, log_probs, log_odds, is_hidden=is_hidden)
                )


def named(fans: Sequence[Fan], least_probability: float) -> tuple[tuple[Card | None, ...], ...]:
    """The fans of a table that need be no whole deck, with no card twice; None where unclear."""
    cards = [card for fan in fans for card in fan if card.log_odds > 0]
    if not cards:
        return ()
    log_probs = np.array([c.log_probs - np.logaddexp.reduce(c.log_probs) for c in cards])
    # Beside the deck's names, each card may go as no card at all.
    size = len(DECK) + len(cards)
    costs = np.zeros((size, size), np.float32)
    costs[: len(cards), : len(DECK)] = -log_probs
    costs[: len(cards), len(DECK) :] = [
        [min(c.log_odds, config.TABLE.most_log_odds)] for c in cards
    ]
    names = {
        card: DECK[name] if log_probs[at, name] > np.log(least_probability) else None
        for at, (card, name) in enumerate(zip(cards, cheapest_pairing(costs)[0], strict=False))
        if name < len(DECK)
    }
    piles = (tuple(names[card] for card in fan if card in names) for fan in fans)
    return tuple(filter(None, piles))
