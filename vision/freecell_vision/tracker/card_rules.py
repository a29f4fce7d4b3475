"""Which cards may have moved, and which matches cannot all be true. No pixels are looked at."""

from collections.abc import Collection
from itertools import pairwise

from freecell_engine.core.cards import DECK, Card, suit_of
from freecell_vision.tracker import config
from freecell_vision.tracker.pile_tracks import (
    FIRST_FOUNDATION,
    CardTrack,
    Piles,
    PileTrack,
    cards_below,
    first_cell,
    foundation_tops,
    is_foundation,
)
from freecell_vision.tracker.shown_rules import ShownRules


def loose_cards(piles: Piles, thorough: bool) -> dict[Card, float]:
    """The cards that may have left their places, each with its match score there."""
    loose = dict.fromkeys(DECK, 0.0)
    for number, pile in enumerate(piles):
        # A faint match, which may be of the pips that a run has uncovered, holds no card down.
        firm = (at for at, t in enumerate(pile.tracks) if t.score >= config.MATCHING.arrives)
        covered = max(firm, default=0)
        for depth, track in enumerate(pile.tracks[: pile.seen_depth]):
            if track.exact or depth < covered:
                loose.pop(track.card, None)
            else:
                loose[track.card] = track.score
        for top in pile.tracks if is_foundation(piles, number) else ():
            # In a deck with small indexes, the cards under the top one are much like it.
            stays = top.exact or top.score >= config.MATCHING.clear
            for depth, card in enumerate(reversed(cards_below(top.card))):
                if stays or (depth and not thorough):
                    loose.pop(card, None)
                elif card in loose:
                    # It lies as surely as what covers it, and to come from deeper takes undos.
                    loose[card] = max(top.score, config.MATCHING.leaps * bool(depth))
    return loose


def foundation_candidates(pile: PileTrack, loose: Collection[Card]) -> list[Card]:
    """The loose cards that a foundation could take."""
    if pile.pinned and pile.tracks:
        return [card for card in loose if suit_of(card) == suit_of(pile.tracks[0].card)]
    return [card for card in loose if all(lower in loose for lower in cards_below(card)[-1:])]


def made_consistent(found: Piles, before: Piles, rules: ShownRules, sides_known: bool) -> Piles:
    """The piles, less the matches that better ones or the earlier piles speak against."""
    found = _not_from_under_a_foundation(_once_each(found))
    return _with_tails(_with_homes_kept(found, before) if sides_known else found, before, rules)


def _once_each(piles: Piles) -> Piles:
    """The piles, with a card that matches in several places seen only in the best of them."""
    shown = [track for pile in piles for track in pile.tracks if track.score]
    if len({track.card for track in shown}) == len(shown):
        return piles
    best = {t.card: t for t in sorted(shown, key=lambda track: (track.exact, track.score))}
    return [
        pile.with_tracks(t if best.get(t.card) is t else t.unseen() for t in pile.tracks)
        for pile in piles
    ]


def _not_from_under_a_foundation(piles: Piles) -> Piles:
    """The piles, with no rough match in a cell for a card that lies under a better matched one."""
    tops = foundation_tops(piles)
    cover = {card: top.score for top in tops for card in cards_below(top.card)}
    found = list(piles)
    for number in range(first_cell(piles), len(piles) + FIRST_FOUNDATION):
        for track in piles[number].tracks:
            if 0 < track.score < min(cover.get(track.card, 0), config.MATCHING.clear):
                found[number] = piles[number].with_tracks([track.unseen()])
    return found


def _with_homes_kept(found: Piles, before: Piles) -> Piles:
    """The piles, where no rough match lowers a foundation while its top card shows nowhere else."""
    shown = {track.card for pile in found for track in pile.tracks if track.seen}
    piles = list(found)
    for number in range(FIRST_FOUNDATION, 0):
        for old, new in zip(before[number].tracks, found[number].tracks, strict=False):
            if new.card in cards_below(old.card) and not new.exact and old.card not in shown:
                piles[number] = before[number].with_tracks([old.unseen()])
    return piles


def _with_tails(found: Piles, before: Piles, rules: ShownRules) -> Piles:
    """The piles, where a run that has come to a column keeps its last cards, even unseen ones.

    The pointer that dropped it is still on it, and some apps raise the card under the pointer.
    """
    shown = {track.card for pile in found for track in pile.tracks if track.seen}
    columns = before[: first_cell(before)]
    tails = {t.card: p.tracks[at:] for p in columns for at, t in enumerate(p.tracks) if not t.seen}
    piles = list(found)
    for number, (old, pile) in enumerate(zip(columns, found, strict=False)):
        last = pile.tracks[-1] if pile.tracks else None
        if last and last.seen and last.card not in old.cards and last.card in tails:
            was, *tail = tails[last.card]
            is_run = all(rules.may_stack(b.card, a.card) for a, b in pairwise([was, *tail]))
            if is_run and not any(track.card in shown for track in tail):
                dx, dy = last.rect.x - was.rect.x, last.rect.y - was.rect.y
                carried = (CardTrack(t.card, t.rect.moved(dx, dy)).unseen() for t in tail)
                piles[number] = pile.with_tracks([*pile.tracks, *carried])
    return piles
