"""Tells a card that has left its pile from one that is only hidden, by the colour where it lay."""

from enum import Enum, auto

import cv2
import numpy as np

from freecell_vision.geometry import Rect
from freecell_vision.tracker import config
from freecell_vision.tracker.masked_frame import MaskedFrame
from freecell_vision.tracker.pile_tracks import Piles, PileTrack, are_in_sight


class PileEnd(Enum):
    """What shows where only a pile's last card lay."""

    STANDS = auto()
    BARE = auto()
    UNKNOWN = auto()


def pile_end(pile: PileTrack, rest: MaskedFrame, now: MaskedFrame) -> PileEnd:
    """What has become of the end of a pile that lay in full view in the frame `rest`."""
    strip = _end_strip(pile)
    colour, below = now.colour(strip), table_below(pile, now)
    before, tuned = rest.colour(strip), config.MATCHING
    if not now.rect.overlap(strip):
        return PileEnd.UNKNOWN
    if is_plainly_table(colour, below, before):
        return PileEnd.BARE
    if not _differ(colour, before, tuned.same_colour):
        # On a table as white as the cards, only the printing and the outline show.
        is_wiped = _is_blank(pile, now) and not _is_blank(pile, rest)
        is_bare = is_wiped and not _differ(colour, below, tuned.even_table)
        return PileEnd.BARE if is_bare else PileEnd.STANDS
    if not _differ(colour, below, tuned.same_colour):
        return PileEnd.BARE
    # The shadow of a raised card falls on the strip, but hardly further.
    lower = strip.moved(0, strip.height)
    is_as_before = abs(now.colour(lower) - rest.colour(lower)).max() <= tuned.same_colour
    return PileEnd.STANDS if is_as_before else PileEnd.UNKNOWN


def is_plainly_table(colour: np.ndarray, table: np.ndarray, card: np.ndarray) -> bool:
    """A pale table is much like a card, but bare table is far more like itself."""
    even = config.MATCHING.even_table
    return not _differ(colour, table, even) and _differ(colour, card, 2 * even)


def may_have_grown(rested: PileTrack, pile: PileTrack, rest: MaskedFrame, now: MaskedFrame) -> bool:
    """Whether something has come where a pile's next card would show, though none was found."""
    if pile.cards != rested.cards or (pile.tracks and not pile.is_column):
        return False
    place = pile.base
    if pile.tracks:
        last = pile.tracks[-1].rect
        place = last._replace(
            y=last.bottom, height=round(config.PLACEMENT.usual_step * last.height)
        )
    return _differ(now.colour(place), rest.colour(place), config.MATCHING.other_colour)


def is_only_hovered(rested: Piles, piles: Piles, rest: MaskedFrame, now: MaskedFrame) -> bool:
    """Whether the hidden cards are all of one pile that has lost none, as under a raised card."""
    pairs = list(zip(rested, piles, strict=True))
    # A foundation may have been hidden already, as under our banner.
    hiding = [
        (before, pile)
        for before, pile in pairs
        if pile.seen_depth < len(pile.tracks) and not (pile == before and not pile.is_column)
    ]
    if not hiding:
        # A card that is raised from deep in a long column hides several, but not the last.
        _, pile = max(pairs, key=lambda pair: sum(not track.seen for track in pair[1].tracks))
        is_same = all(before.cards == after.cards for before, after in pairs)
        return is_same and are_in_sight([other for other in piles if other is not pile], rested)
    if len(hiding) > 1:
        return False
    ((before, pile),) = hiding
    if not are_in_sight([other for other in piles if other is not pile], rested):
        return False
    if before.cards != pile.cards:
        # A run has just come, and something lies where its last card should end.
        if len(pile.tracks) < 2 or all(origin.cards[-2:] != pile.cards[-2:] for origin in rested):
            return False
        end, below = now.colour(_end_strip(pile)), table_below(pile, now)
        # The next hint may cross that place, and would come and go if it counted against it.
        is_marked = bool(now.rect.overlap(_end_strip(pile)) and np.isnan(end + below).any())
        return is_marked or _differ(end, below, config.MATCHING.other_colour)
    # A squeezed column that loses its last card spreads, and so ends where it did.
    falls = [new.rect.y - old.rect.y for old, new in zip(before.tracks, pile.tracks, strict=True)]
    spread = sum(fall > max(falls[0], 0) + 2 for fall in falls)
    return spread < 2 and pile_end(before, rest, now) is PileEnd.STANDS


def index_is_in_sight(card: Rect, masked: MaskedFrame) -> bool:
    """Whether most of the strip that has a card's index is on the screen and clear of our marks."""
    height = round(config.PLACEMENT.usual_step * card.height)
    strip = masked.samples(card._replace(height=height), 2)
    return strip.known >= config.DRAG.least_known * strip.pixels.size


def table_below(pile: PileTrack, masked: MaskedFrame) -> np.ndarray:
    """The colour past a pile's last card."""
    last = pile.tracks[-1].rect
    return masked.colour(_end_strip(pile)._replace(y=last.bottom + last.width // 6))


def _is_blank(pile: PileTrack, masked: MaskedFrame) -> bool:
    """Whether all is one colour from the end strip to just past the last card's lower edge."""
    strip, last = _end_strip(pile), pile.tracks[-1].rect
    foot = strip._replace(height=max(last.bottom + last.width // 12 - strip.y, 2))
    levels, valid = masked.samples(foot, 1)
    least, most, _, _ = cv2.minMaxLoc(levels, valid)
    return most - least <= config.MATCHING.same_colour


def _end_strip(pile: PileTrack) -> Rect:
    """Part of what only a pile's last card covers."""
    last = pile.tracks[-1].rect
    top = pile.tracks[-2].rect.bottom if len(pile.tracks) > 1 else last.bottom - last.height // 3
    margin = last.width // 12
    # A card that the pointer lifts uncovers the lower part of this strip.
    height = max((last.bottom - top) // 3, 2)
    return Rect(last.x + margin, top + margin // 2, last.width - 2 * margin, height)


def _differ(one: np.ndarray, other: np.ndarray, levels: int) -> bool:
    """False too where our own marks leave a colour unknown."""
    return bool(abs(one - other).max() > levels)
