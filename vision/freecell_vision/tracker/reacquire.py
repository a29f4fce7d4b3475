"""Finds a known board, or a known card, somewhere else in the frame or at an earlier time."""

from collections.abc import Collection, Iterator, Sequence
from typing import cast

import cv2

from freecell_engine.core.board import Board
from freecell_engine.core.cards import Card
from freecell_engine.history.bridge import bridge
from freecell_vision.frame import Pixels
from freecell_vision.geometry import Rect
from freecell_vision.tracker import config
from freecell_vision.tracker.board_track import BoardTrack
from freecell_vision.tracker.masked_frame import MaskedFrame
from freecell_vision.tracker.pile_ends import PileEnd, pile_end
from freecell_vision.tracker.pile_tracks import (
    FIRST_FOUNDATION,
    CardTrack,
    first_cell,
    is_next_home,
    near,
)
from freecell_vision.tracker.templates import SearchWindow


def relocated(board_track: BoardTrack, masked: MaskedFrame) -> BoardTrack | None:
    """The track moved to where its snapshot now matches; None unless it is complete there."""
    area, picture, step = board_track.snapshot
    bases = (pile.base for pile in board_track.piles)
    cards = area.overlap(Rect.union(*bases, *board_track.rects.values()))
    if cards is None:
        return None
    x, y, width, height = (n // step for n in cards.moved(-area.x, -area.y))
    template = _coarse(picture[y : y + height, x : x + width])
    image = _coarse(masked.samples(masked.rect, step).pixels)
    if template.shape[0] > image.shape[0] or template.shape[1] > image.shape[1]:
        return None
    _, score, _, (column, row) = cv2.minMaxLoc(
        cv2.matchTemplate(image, template, cv2.TM_CCOEFF_NORMED)
    )
    if score < config.REACQUIRE.same_picture:
        return None
    coarse_step = step * config.REACQUIRE.coarser
    dx = masked.rect.x + column * coarse_step - cards.x
    dy = masked.rect.y + row * coarse_step - cards.y
    # Whole cards then give the shift to the pixel.
    for track in (pile.tracks[-1] for pile in board_track.piles if pile.tracks):
        window = SearchWindow(track.rect.moved(dx, dy), 2 * coarse_step, 2 * coarse_step)
        for _, rect, match in board_track.templates.find([track.card], masked, window, 1):
            if match.score >= config.REACQUIRE.same_card:
                found = _shifted(board_track, rect.x - track.rect.x, rect.y - track.rect.y, masked)
                return found if found.complete else None
    return None


def earlier_boards(
    board_track: BoardTrack, unread: Sequence[MaskedFrame]
) -> list[tuple[Board, float]]:
    """The boards that led up to the tracked one, and their times, in frames that were not read."""
    found: list[tuple[Board, float]] = []
    board_track = board_track.in_any_order()
    for masked in reversed(unread):
        past = board_track.laid_out_as(board_track.piles, masked)
        if past.complete and bridge(past.board, board_track.board) is not None:
            found.insert(0, (past.board, masked.frame.time_s))
            board_track = past
    return found


def runs_that_left(board_track: BoardTrack, masked: MaskedFrame) -> dict[int, tuple[Card, ...]]:
    """The unseen last cards of each column that has bare table where it ended."""
    columns = zip(
        board_track.piles[: first_cell(board_track.piles)], board_track.rested, strict=False
    )
    return {
        number: pile.cards[pile.seen_depth :]
        for number, (pile, rested) in enumerate(columns)
        if pile.seen_depth < len(pile.tracks)
        and pile.cards == rested.cards == board_track.settled[number].cards
        and pile_end(rested, board_track.rest_frame, masked) is PileEnd.BARE
    }


def look_alike_at_home(board_track: BoardTrack, masked: MaskedFrame, card: Card) -> int | None:
    """The pile of a card's foundation, if that has changed and its top card has the card's look."""
    for number in range(FIRST_FOUNDATION, 0):
        for top in board_track.piles[number].tracks:
            is_due = is_next_home(card, top.card) and top.seen
            if not is_due or (top.exact and top.score >= config.MATCHING.certain):
                continue
            if board_track.templates.prefers(card, top.card, masked, top.rect, 1) is None:
                # In a pale deck the change is so slight that the card must also show nowhere else.
                held = held_card_rects(board_track, masked, [card]) if top.exact else ()
                return number if all(near(rect, top.rect) for rect in held) else None
    return None


def held_card_rects(
    board_track: BoardTrack, masked: MaskedFrame, cards: Collection[Card]
) -> Iterator[Rect]:
    """Where those of `cards` lie that have left the end of a pile and are on no other."""
    piles = board_track.piles[:FIRST_FOUNDATION]
    missing = [pile.tracks[-1] for pile in piles if pile.seen_depth < len(pile.tracks)]
    lying = [pile.tracks[-1] for pile in board_track.piles if pile.tracks]
    zone = board_track.zone.overlap(masked.rect) or board_track.zone
    most, least_score = config.REACQUIRE.most_held_cards, config.REACQUIRE.same_card
    for track in [track for track in missing if track.card in cards][:most]:
        dx, dy = (zone.width - track.rect.width) // 2, (zone.height - track.rect.height) // 2
        if board_track.templates.has_whole(track.card) and min(dx, dy) > 0:
            window = SearchWindow(track.rect._replace(x=zone.x + dx, y=zone.y + dy), dx, dy)
            found = board_track.templates.find([track.card], masked, window, 1)
            for _, rect, match in found:
                is_look_alike = any(near(rect, t.rect) and t.score > match.score for t in lying)
                if match.score >= least_score and not is_look_alike:
                    yield rect


def _coarse(samples: Pixels) -> Pixels:
    scale = 1 / config.REACQUIRE.coarser
    return cast(Pixels, cv2.resize(samples, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))


def _shifted(board_track: BoardTrack, dx: int, dy: int, masked: MaskedFrame) -> BoardTrack:
    piles = [
        pile._replace(
            base=pile.base.moved(dx, dy),
            tracks=tuple(CardTrack(track.card, track.rect.moved(dx, dy)) for track in pile.tracks),
        )
        for pile in board_track.piles
    ]
    return board_track.laid_out_as(piles, masked)
