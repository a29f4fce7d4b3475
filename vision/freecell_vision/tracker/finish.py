"""Evidence that a game was finished, as against merely gone from sight."""

from typing import cast

import cv2
import numpy as np

from freecell_engine.core.cards import DECK, KING, SUITS, card_of, rank_of, suit_of
from freecell_vision.frame import Pixels
from freecell_vision.geometry import Rect
from freecell_vision.tracker import config
from freecell_vision.tracker.board_track import BoardTrack
from freecell_vision.tracker.masked_frame import MaskedFrame
from freecell_vision.tracker.pile_tracks import (
    FIRST_FOUNDATION,
    CardTrack,
    PileTrack,
    foundation_tops,
)


class Drain:
    """Watches cards leave the table, from one rest to the next. Owned by a `Tracker`.

    In a finish they go a few at a time. A menu, another window or a new deal takes all at once.
    """

    def __init__(self) -> None:
        self._fewest, self._steps = len(DECK), 0

    def follow(self, board_track: BoardTrack) -> None:
        """Take in a frame."""
        out = sum(pile.seen_depth for pile in board_track.piles[:FIRST_FOUNDATION])
        self._steps += out < self._fewest
        self._fewest = min(out, self._fewest)

    def has_emptied(self, board_track: BoardTrack, now: MaskedFrame) -> bool:
        """Whether the cards went step by step, and left the same table bare."""
        return self._steps >= config.FINISH.least_steps and shows_bare_table(board_track, now)


def shows_bare_table(board_track: BoardTrack, now: MaskedFrame) -> bool:
    """Whether the same table shows where the piles lay: they were cleared away, not covered."""
    rest, piles = board_track.rest_frame, board_track.rested[:FIRST_FOUNDATION]
    bare = [rest.colour(rect) for rect in _bare_table(piles)]
    colours = [now.colour(_margin(pile)) for pile in piles if pile.tracks]
    same = config.MATCHING.same_colour
    emptied = sum(any(abs(c - felt).max() <= same for felt in bare) for c in colours)
    return emptied >= config.FINISH.emptied_share * len(colours)


def has_no_card_out(board_track: BoardTrack) -> bool:
    """Whether no card shows in a column or a cell."""
    return not any(pile.seen_depth for pile in board_track.piles[:FIRST_FOUNDATION])


def shows_a_card_left(board_track: BoardTrack, now: MaskedFrame) -> bool:
    """Whether a pile still begins with paper below bare table, though its cards do not match.

    In some decks a card that is uncovered gets a face that has not been seen yet.
    """
    rest, same = board_track.rest_frame, config.MATCHING.same_colour

    def stands(pile: PileTrack) -> bool:
        margin, first = _margin(pile), pile.tracks[0].rect
        above = margin._replace(y=first.y - margin.height, height=margin.height // 2)
        then = np.array([rest.colour(margin), rest.colour(above)])
        change = abs(then - [now.colour(margin), now.colour(above)]).max()
        return bool(change <= same < np.ptp(then, axis=0).max())

    return any(stands(pile) for pile in board_track.settled[:FIRST_FOUNDATION] if pile.tracks)


def shows_a_foundation_waiting(board_track: BoardTrack) -> bool:
    """Whether a foundation plainly shows a card below its king."""
    homes = foundation_tops(board_track.piles)
    return any(t.score >= config.MATCHING.clear and rank_of(t.card) < KING for t in homes)


def shows_kings(board_track: BoardTrack, now: MaskedFrame) -> bool:
    """Whether the top of each foundation shows its king: a dialog often hides the rest."""
    templates, top = board_track.templates, config.TEMPLATE.top
    homes = foundation_tops(board_track.piles)

    def shows_its_king(track: CardTrack) -> bool:
        king, lit = card_of(KING, suit_of(track.card)), _undimmed(now, track.rect)
        return templates.match(king, lit, track.rect, top).score >= config.MATCHING.arrives and (
            king == track.card or bool(templates.prefers(king, track.card, lit, track.rect, top))
        )

    return len(homes) == len(SUITS) and all(map(shows_its_king, homes))


def _undimmed(now: MaskedFrame, card: Rect) -> MaskedFrame:
    """A card's top at full contrast. A dialog's dim can leave a dark deck only a few levels."""
    top = card._replace(height=round(config.TEMPLATE.top * card.height)).grown(2, 2)
    pixels = now.crop(top)
    lit = cast(Pixels, cv2.normalize(pixels, np.empty_like(pixels), 0, 255, cv2.NORM_MINMAX))
    return MaskedFrame(now.frame._replace(bgr=lit, origin=(top.x, top.y)), now.ignore)


def shows_cleared_table(board_track: BoardTrack, now: MaskedFrame) -> bool:
    """Whether the columns have been emptied onto the foundations.

    Only brightnesses within the frame are compared, so it holds under a dialog's dim or blur.
    """
    tuned, rest = config.FINISH, board_track.rest_frame
    homes = board_track.piles[FIRST_FOUNDATION:]
    others = board_track.settled[:FIRST_FOUNDATION]
    held, empty = [_margin(pile) for pile in others if pile.tracks], _bare_table(others)
    unchanged = (t.exact and rank_of(t.card) < KING for pile in homes for t in pile.tracks)
    if not held or any(unchanged):
        return False

    def brightness(masked: MaskedFrame, rects: list[Rect]) -> np.ndarray:
        return np.array([masked.colour(rect).mean() for rect in rects])

    paper = np.sign(_usual(brightness(rest, held)) - _usual(brightness(rest, empty)))
    felt = _usual(brightness(now, empty))
    contrasts = paper * (brightness(now, list(map(_margin, homes))) - felt)
    full = np.sort(contrasts)[1]
    # An app may draw its empty places in another shade than the table.
    places = _usual(brightness(now, [_margin(pile) for pile in others if not pile.tracks]))
    levels = brightness(now, held)
    emptied = np.fmin(abs(levels - felt), abs(levels - places)) < tuned.emptied_contrast * full
    return bool(full > tuned.least_contrast and emptied.mean() >= tuned.emptied_share)


def _bare_table(piles: list[PileTrack]) -> list[Rect]:
    """Where no card lies: in the empty places, and past the columns' ends."""
    empty = [_margin(pile) for pile in piles if not pile.tracks]
    return empty + [_below(pile) for pile in piles if pile.is_column and pile.tracks]


def _usual(levels: np.ndarray) -> float:
    """The median of those brightnesses that are known."""
    known = levels[~np.isnan(levels)]
    return float(np.median(known)) if known.size else np.nan


def _margin(pile: PileTrack) -> Rect:
    """The top of a pile's first card, where even a king is mostly paper."""
    x, y, width, height = pile.tracks[0].rect if pile.tracks else pile.base
    return Rect(x + width // 10, y + height // 30, width * 4 // 5, max(height // 8, 2))


def _below(pile: PileTrack) -> Rect:
    """The table just past a column's end."""
    last = pile.tracks[-1].rect
    return _margin(pile)._replace(y=last.bottom + last.height // 8)
