"""Estimates the motion of the whole table, so that a sway or a scroll moves no card."""

from freecell_engine.core.cards import Card
from freecell_vision.geometry import Rect
from freecell_vision.tracker import config
from freecell_vision.tracker.board_track import BoardTrack
from freecell_vision.tracker.masked_frame import MaskedFrame
from freecell_vision.tracker.pile_tracks import (
    cards_below,
    foundation_tops,
    near,
)
from freecell_vision.tracker.templates import SearchWindow

Shift = tuple[int, int]
"""Pixels to the right and down."""

NO_SHIFT = 0, 0


def table_shift(board_track: BoardTrack, masked: MaskedFrame) -> Shift:
    """How far the table lies from where its track has it. The first cards of piles vote."""
    tuned, templates = config.MOTION, board_track.templates
    piles = [pile for pile in board_track.piles if pile.tracks]
    piles = sorted(piles, key=lambda pile: -len(pile.tracks))[: tuned.anchors]
    anchors = [(p.tracks[0], min(p.visible_shares()[0], config.TEMPLATE.top)) for p in piles]
    exact = (templates.match(t.card, masked, t.rect, share).exact for t, share in anchors)
    if len(anchors) < tuned.least_votes or any(exact):
        return NO_SHIFT
    width = piles[0].base.width
    sway_px, scroll_px = round(tuned.sway * width), round(tuned.scroll * width)
    for reach_px, least in ((sway_px, tuned.least_score), (scroll_px, tuned.least_far_score)):
        votes = [
            (rect.x - track.rect.x, rect.y - track.rect.y)
            for track, share in anchors
            for _, rect, match in templates.find(
                [track.card], masked, SearchWindow(track.rect, sway_px, reach_px), share
            )
            if match.score >= least and not _is_home(board_track, track.card, rect)
        ]
        for vote in sorted(votes, key=votes.count, reverse=True):
            if sum(_agree(vote, other) for other in votes) >= tuned.least_votes:
                return vote
    return NO_SHIFT


def is_far(one: Shift, other: Shift, card: Rect) -> bool:
    """Whether two shifts differ by enough for marks to be drawn again."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) > config.MOTION.slack * card.width


def _is_home(board_track: BoardTrack, card: Card, rect: Rect) -> bool:
    """Whether a card has come to its foundation, as the last kings can all at once, in step."""
    tops = foundation_tops(board_track.piles)
    return any(top.card in cards_below(card) and near(top.rect, rect) for top in tops)


def _agree(one: Shift, other: Shift) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) <= 1
