"""When to call the one-picture reader, which costs as much as a hundred tracked frames."""

import math
from dataclasses import dataclass

import cv2

from freecell_vision.frame import Pixels
from freecell_vision.geometry import Rect
from freecell_vision.tracker import config
from freecell_vision.tracker.masked_frame import MaskedFrame, Patch, changes

_MOST_RECTS = 8


@dataclass
class Stillness:
    """How long one rectangle of the desktop has been still. Owned by a `ReaderSchedule`.

    `was_searched` and `reads` are the tracker's notes of what it has tried on this picture. It
    `shows_cards` if the reader has found some, though no board.
    """

    samples: Pixels
    still_since_s: float
    changing_since_s: float
    was_searched: bool = False
    reads: int = 0
    shows_cards: bool = False


class ReaderSchedule:
    """The budget for calls of the reader. Owned by a `Rereading`.

    Each call spends one credit, and one is earned every `gap_s` seconds. The likelier a frame is to
    be worth it, the less credit needs to be in hand: so a film playing on the desktop cannot starve
    the board that is opened next.
    """

    def __init__(self, gap_s: float) -> None:
        self._gap_s = gap_s
        self._paid_until_s = float("-inf")
        self._failed_calls = 0
        self._stillness_of: dict[Rect, Stillness] = {}
        self._last_pixels: Pixels | None = None

    def stillness(self, masked: MaskedFrame) -> Stillness:
        """The stillness of a frame's rectangle, begun afresh if its picture has changed."""
        stillness = self._stillness_of.get(masked.rect)
        if stillness and masked.frame.bgr is self._last_pixels:
            return stillness
        self._last_pixels = masked.frame.bgr
        now_s, change = masked.frame.time_s, config.CHANGE
        samples = masked.samples(masked.rect, change.frame_step_px)
        if stillness is None:
            if len(self._stillness_of) >= _MOST_RECTS:
                self._stillness_of.clear()
            stillness = Stillness(samples.pixels, now_s, now_s)
        elif _has_changed(stillness, samples, now_s):
            changing_since_s = now_s if stillness.reads else stillness.changing_since_s
            stillness = Stillness(samples.pixels, now_s, changing_since_s)
        self._stillness_of[masked.rect] = stillness
        return stillness

    def forget_stillness(self) -> None:
        """Take the next frame of every rectangle as a new picture."""
        self._stillness_of.clear()

    def is_due(
        self,
        stillness: Stillness,
        now_s: float,
        in_sight: bool,
        away_s: float | None,
        is_behind: bool,
    ) -> bool:
        """Whether to read a picture. A known board has not been whole in it for `away_s`.

        A track that `is_behind` will hardly catch up alone, so a short pause must do.
        """
        schedule, still_for_s = config.SCHEDULE, now_s - stillness.still_since_s
        if stillness.reads:
            has_cards = in_sight or stillness.shows_cards
            is_worth_more = has_cards and stillness.reads < schedule.most_rereads
            has_waited = still_for_s >= stillness.reads * schedule.never_still_s
            return is_worth_more and has_waited and self.allows(now_s, likely=False)
        wait_s = schedule.still_in_sight_s if in_sight and not is_behind else schedule.still_s
        is_urgent = away_s is not None and away_s < schedule.urgent_s
        # An animated deal pauses after every card, so each failed call makes the next wait longer.
        if still_for_s >= min(wait_s * (1 + self._failed_calls), schedule.longest_wait_s):
            return self.allows(now_s, likely=still_for_s >= schedule.long_still_s)
        # An animated background, or a film beside the game, is never still.
        changing_for_s = now_s - stillness.changing_since_s
        if min(changing_for_s, math.inf if away_s is None else away_s) < schedule.never_still_s:
            return False
        return self._has_credit(now_s, 2 if is_urgent else schedule.most_credit - 1)

    def allows(self, now_s: float, likely: bool) -> bool:
        """Whether there is credit for a call that is `likely` to pay, or for one that is not."""
        return self._has_credit(now_s, 1 if likely else config.SCHEDULE.most_credit / 2)

    def _has_credit(self, now_s: float, credit: float) -> bool:
        spare = config.SCHEDULE.most_credit - credit
        return not self._gap_s or now_s + spare * self._gap_s >= self._paid_until_s

    def spend(self, now_s: float) -> None:
        """Pay for a call."""
        self._paid_until_s = max(self._paid_until_s, now_s) + self._gap_s

    def refund(self) -> None:
        """Give back the credit for a call."""
        self._paid_until_s -= self._gap_s

    def settle(self, accepted: bool) -> None:
        """Note how a call went."""
        self._failed_calls = 0 if accepted else self._failed_calls + 1


def _has_changed(stillness: Stillness, now: Patch, now_s: float) -> bool:
    """Whether a picture is a new one. A faint change counts only once it has had its reading."""
    is_stale = stillness.reads and now_s - stillness.still_since_s >= config.SCHEDULE.never_still_s
    changed = changes(stillness.samples, now, None if is_stale else config.CHANGE.motion)
    return cv2.countNonZero(changed) >= config.CHANGE.least_changed_samples
