"""One board on the screen, kept up to date from frame to frame."""

from collections.abc import Iterable
from copy import copy
from itertools import pairwise
from statistics import median

from freecell_engine.core.board import Board
from freecell_engine.core.cards import SUITS, Card, rank_of
from freecell_engine.core.compare import shared_depth
from freecell_vision.frame import Pixels
from freecell_vision.geometry import Rect
from freecell_vision.reading import Layout
from freecell_vision.tracker import config
from freecell_vision.tracker.association import Association
from freecell_vision.tracker.faces import forget_changed_faces, with_new_faces
from freecell_vision.tracker.masked_frame import MaskedFrame, RecentMarks
from freecell_vision.tracker.pile_changes import PileChanges
from freecell_vision.tracker.pile_ends import index_is_in_sight, is_only_hovered, may_have_grown
from freecell_vision.tracker.pile_tracks import (
    FIRST_FOUNDATION,
    CardTrack,
    Piles,
    PileTrack,
    are_in_sight,
    cards_below,
    first_cell,
    foundation_tops,
    is_next_home,
    layout_of,
    mostly_unseen,
    near,
    settle,
    swap_slots,
)
from freecell_vision.tracker.shown_rules import ShownRules
from freecell_vision.tracker.templates import SearchWindow, Templates


class BoardTrack:
    """The tracks of all piles of one board. Owned by a `FollowedGame`.

    A card changes place only when it is seen in its new one. So an occlusion by a pointer, a drag
    or a dialog leaves `board` as it was, and only makes it not `complete`. The exception is a card
    that has plainly left and shows nowhere: it is `unplaced`, and `board` has it in a cell or home.

    `settled` are the piles of `board`. `zone` is wherever a card could lie. `rest_frame` is the
    last frame in which no pile hid a card, `rested` its piles, and `snapshot` its samples.
    """

    settled: Piles
    rested: Piles
    _rematch_due_s: float | None
    _marks: RecentMarks

    def __init__(
        self,
        board: Board,
        piles: Piles,
        masked: MaskedFrame,
        templates: Templates,
        rules: ShownRules | None = None,
    ) -> None:
        self.rules = rules or ShownRules(board.variant, frozenset())
        self.board, self.piles, self.templates = board, piles, templates
        self.complete, self.is_hovered, self.slots_misjudged = True, False, False
        self.unplaced: tuple[Card, ...] = ()
        self.piles_are_whole = True
        self._dealt: set[tuple[Card, ...]] | None = set()
        self.remember(board)
        # Until the top row shows more than aces, its sides may be only the reader's guess.
        self._sides_known = any(map(_shows_its_side, piles[first_cell(piles) :]))
        self._sides_known |= len(board.cells) != len(SUITS)
        self.sides_tried = False
        self._confirmed_pixels: Pixels | None = None
        steps = [median(pile.visible_shares()[:-1]) for pile in piles if len(pile.tracks) > 1]
        self._fan_step = max(steps, default=config.PLACEMENT.usual_step)
        self._usual_steps_px = {step for pile in piles for step in _steps_px(pile)[-1:]}
        self._start_sampling(masked)
        forget_changed_faces(templates, piles, masked)
        self._learn(masked, range(len(piles)))

    @property
    def rects(self) -> dict[Card, Rect]:
        return {track.card: track.rect for pile in self.piles for track in pile.tracks}

    @property
    def layout(self) -> Layout:
        return layout_of(self.piles)

    @property
    def surroundings(self) -> Rect:
        """The zone, and a slot more to each side until cards have shown where all of them are."""
        is_known = all(slot.pinned for slot in self.piles[first_cell(self.piles) :])
        return self.zone if is_known else self.zone.grown(self.piles[0].base.width, 0)

    @property
    def guesses_sides(self) -> bool:
        """Whether no card or mark beside the columns shows which places are the cells."""
        slots = self.piles[first_cell(self.piles) :]
        return not (self._sides_known or any(s.tracks or s.mark is not None for s in slots))

    @property
    def lost(self) -> bool:
        """Whether so few cards show that the board has gone, and is not just occluded."""
        return not self.complete and mostly_unseen(self.piles)

    @property
    def has_unsettled_homes(self) -> bool:
        """Whether a foundation shows a later card than `board` has there, as during a cascade."""
        pairs = zip(self.piles[FIRST_FOUNDATION:], self.settled[FIRST_FOUNDATION:], strict=True)
        return any(
            top.seen and card in cards_below(top.card)
            for pile, settled in pairs
            for top, card in zip(pile.tracks, settled.cards, strict=False)
        )

    @property
    def matches_roughly(self) -> bool:
        """Whether most cards are only like their templates, as those of a new deal may be."""
        scores = [track.score for pile in self.piles for track in pile.tracks]
        return 2 * sum(score < config.MATCHING.clear for score in scores) > len(scores)

    @property
    def needs_renewal(self) -> bool:
        """Whether a reading would give better places or templates than these."""
        return self.slots_misjudged or self.matches_roughly or self.has_stale_cards

    @property
    def has_stale_cards(self) -> bool:
        return any(track.is_stale for pile in self.piles for track in pile.tracks)

    @property
    def is_off_its_slot(self) -> bool:
        """Whether a card lies off a slot's estimate: it may be held there, not yet dropped."""
        slots = (pile for pile in self.piles[first_cell(self.piles) :] if not pile.pinned)
        return any(not near(track.rect, pile.base) for pile in slots for track in pile.tracks)

    def lies_squarely(self, card: Card) -> bool:
        """Whether a card is where its pile would have it, to a pixel, as a held one seldom is."""
        for pile in self.piles:
            if card in pile.cards:
                depth = pile.cards.index(card)
                track, places = pile.tracks[depth], [pile.base]
                if depth:
                    under = pile.tracks[depth - 1].rect
                    steps = {*_steps_px(pile)[: depth - 1], *self._usual_steps_px}
                    places = [under.moved(0, step) for step in steps]
                return track.seen and any(near(track.rect, place, 1) for place in places)
        return False

    def confirm(self, masked: MaskedFrame) -> None:
        """Note that the cards have lain so for a while: their steps and looks are the app's own."""
        if masked.frame.bgr is self._confirmed_pixels:
            return
        self._confirmed_pixels, unmarked = masked.frame.bgr, self._marks.all_left_out(masked)
        for pile in self.piles:
            for track, share in zip(pile.tracks, pile.visible_shares(), strict=True):
                if track.exact:
                    self.templates.confirm(track.card, unmarked, track.rect, share)
                elif track.score < config.MATCHING.clear:
                    here = SearchWindow(track.rect, 2, 2)
                    self.templates.restore(track.card, unmarked, here, share, config.MATCHING.clear)
                if self.complete and not pile.is_column and track.score >= config.MATCHING.clear:
                    self.templates.renew(track.card, unmarked, track.rect)
        self._usual_steps_px.update(step for pile in self.piles for step in _steps_px(pile)[-1:])

    def remember(self, board: Board) -> None:
        """Note how cards lay on an earlier board, so that an undo to it can be followed."""
        if self._dealt is not None:
            self._dealt.update(c[: depth + 1] for c in board.columns for depth in range(len(c)))

    def update(self, masked: MaskedFrame) -> bool:
        """Match the piles whose pixels have changed. Returns whether there were any."""
        changed_piles, now_s = self._changes.take(self.piles, masked), masked.frame.time_s
        if self._marks.follow(masked):
            # A card may have been missed under one of our marks.
            unseen = ([not track.seen for track in pile.tracks] for pile in self.piles)
            changed_piles = {n: each for n, each in enumerate(unseen) if any(each)} | changed_piles
            self._rematch_due_s = None if self.complete else now_s
        due_s = self._rematch_due_s
        again = due_s is not None and (not changed_piles or now_s >= due_s)
        if again:
            # A pile that is still again may hold a card whose leaving showed only later.
            # And what hid a card may have gone between the samples, which miss a thin index.
            stale = ([track.is_stale for track in pile.tracks] for pile in self.piles)
            still = {n: each for n, each in enumerate(stale) if any(each) or n in self._touched}
            changed_piles = still | changed_piles
            self._rematch_due_s = None
        elif changed_piles and self._rematch_due_s is None:
            self._rematch_due_s = now_s + config.TIMING.rematch_s
        if changed_piles:
            self._associate(masked, changed_piles, thorough=again and not self.piles_are_whole)
        return bool(changed_piles)

    def laid_out_as(self, piles: Piles, masked: MaskedFrame) -> "BoardTrack":
        """A copy with its cards expected in other places, and each of them looked for."""
        board_track = copy(self)
        board_track.piles = piles
        board_track._start_sampling(masked)
        # The second pass finds what the first uncovered on the foundations.
        for _ in range(2):
            all_changed = {n: [True] * len(p.tracks) for n, p in enumerate(board_track.piles)}
            board_track._associate(masked, all_changed, thorough=True)
            if board_track.complete or board_track.lost:
                break
        return board_track

    def unplace(self, number: int, masked: MaskedFrame) -> None:
        """Take a pile's last card to lie out of sight, if a cell or its foundation has room."""
        piles, pile = list(self.settled), self.settled[number]
        piles[number] = pile.with_tracks(pile.tracks[:-1])
        unplaced = (*self.unplaced, pile.tracks[-1].card)
        if settled := settle(piles, self.board.variant, unplaced):
            self.unplaced, (self.board, self.settled) = unplaced, settled
            self.piles = [*self.piles[:number], self.settled[number], *self.piles[number + 1 :]]
            everything = {n: [False] * len(p.tracks) for n, p in enumerate(self.piles)}
            self._associate(masked, everything, thorough=False)

    def lay_off_screen(self, number: int, masked: MaskedFrame) -> bool:
        """Put a pile's last card on the one column that could take it past the foot of the screen.

        Returns whether there is one, every slot is on the screen, and the card cannot be home.
        """
        piles, cells = list(self.settled), first_cell(self.settled)
        *kept, last = piles[number].tracks
        ends = {
            at: pile.tracks[-1].rect.moved(0, _steps_px(pile)[-1])
            for at, pile in enumerate(piles[:cells])
            if at != number and pile.tracks[1:] and self.rules.may_stack(last.card, pile.cards[-1])
        }
        targets = [at for at, rect in ends.items() if _is_off_screen(rect, masked)]
        if len(targets) != 1 or any(s.base.overlap(masked.rect) != s.base for s in piles[cells:]):
            return False
        homes = foundation_tops(piles)
        due = (top.rect for top in homes if is_next_home(last.card, top.card))
        scores = (self.templates.match(last.card, masked, rect, 1).score for rect in due)
        if any(score >= config.MATCHING.clear for score in scores):
            return False
        (target,) = targets
        laid = CardTrack(last.card, ends[target]).unseen()
        piles[number] = piles[number].with_tracks(kept)
        piles[target] = piles[target].with_tracks([*piles[target].tracks, laid])
        self._take_piles(piles, masked)
        self._associate(masked, {}, thorough=False)
        return True

    def lay_home(self, card: Card, number: int, masked: MaskedFrame) -> None:
        """Take the top of the foundation that is pile `number` for this card."""
        piles, (top,) = list(self.piles), self.piles[number].tracks
        self.templates.forget(card)
        self.templates.learn(card, masked, top.rect, 1)
        piles[number] = piles[number].with_tracks([CardTrack(card, top.rect)])
        self._take_piles(piles, masked)
        self._associate(masked, {}, thorough=False)

    def swap_sides(self) -> None:
        """Take the cells for the foundations, unless a card has shown which they are."""
        settled = not self._sides_known and settle(
            swap_slots(self.settled), self.board.variant, self.unplaced
        )
        if settled:
            self.board, self.sides_tried = settled[0], True
            self.piles = self.settled = self.rested = settled[1]

    def in_any_order(self) -> "BoardTrack":
        """A copy that lets any card lie on any other, as it may have before the game was seen."""
        board_track = copy(self)
        board_track._dealt = None
        return board_track

    def _start_sampling(self, masked: MaskedFrame) -> None:
        """Choose the pixels to watch, and take them as they are now."""
        self._changes = PileChanges(self.piles, self._fan_step, masked)
        self.zone, self.snapshot = self._changes.zone, self._changes.snapshot()
        self.settled = self.rested = self.piles
        self.rest_frame = masked
        self._touched: set[int] = set()
        self._marks = RecentMarks(masked)
        self._rematch_due_s = None

    def _associate(
        self, masked: MaskedFrame, changed_piles: dict[int, list[bool]], thorough: bool
    ) -> None:
        is_pinned = self._sides_known and any(pile.pinned for pile in self.piles)
        association = Association(
            self.templates, masked, self.rules, self._dealt, self._fan_step, is_pinned
        )
        piles = list(self.piles)
        for number, changed in changed_piles.items():
            piles[number] = association.rematched(piles[number], changed)
        if thorough or not mostly_unseen(piles):
            piles = association.with_arrivals(piles, changed_piles, thorough)
        for number in changed_piles:
            piles[number] = association.confirmed(piles[number])
        self._take_piles(list(map(_without_transients, piles, self.settled)), masked)
        is_calm = self.piles is self.settled and (thorough or self.piles_are_whole)
        if self.templates.faces_change and is_calm:
            piles = with_new_faces(self.templates, self.rested, self.piles, masked)
            self._take_piles(piles, masked)
        self._touched |= changed_piles.keys()
        is_in_part = self.piles is self.settled and not (self.complete or self.unplaced)
        self.is_hovered = is_in_part and is_only_hovered(
            self.rested, self.piles, self.rest_frame, masked
        )
        if self.piles_are_whole and not self.has_stale_cards:
            self._rematch_due_s = None
        if self.piles_are_whole and not self.is_off_its_slot:
            self._learn(masked, self._touched)
            self._touched, self.rested, self.rest_frame = set(), self.piles, masked
            self.snapshot = self._changes.snapshot()

    def _take_piles(self, found: Piles, masked: MaskedFrame) -> None:
        """Keep the piles that were found, and decide whether the board is complete."""
        same = all(a is b or a.cards == b.cards for a, b in zip(found, self.settled, strict=True))
        piles = found if same else self._settle(found)
        self.piles, self.settled = piles or found, piles or self.settled
        pairs = zip(self.piles, self.rested, strict=True)
        shown = [_on_screen(pile, rested, masked) for pile, rested in pairs]
        ends = [track for pile in shown[:FIRST_FOUNDATION] for track in pile.tracks[-1:]]
        homes = foundation_tops(self.piles)
        # If every other card plainly lies in its place, a hidden foundation has not changed.
        # But an undo may have put its card under our marks.
        others = zip(self.rested, self.piles[:FIRST_FOUNDATION], strict=False)
        ends_show = all(track.seen for track in ends + homes) or (
            self._sides_known
            and all(track.score >= config.MATCHING.clear for track in ends)
            and not any(may_have_grown(*pair, self.rest_frame, masked) for pair in others)
        )
        self.piles_are_whole = piles is not None and ends_show and are_in_sight(shown, self.rested)
        self.complete = self.piles_are_whole and not self.unplaced

    def _settle(self, found: Piles) -> Piles | None:
        """Take the board that the piles make, and return its piles; None if they make none."""
        orders = [found] if self._sides_known else [found, swap_slots(found)]
        options = [
            (settled, order)
            for order in orders
            if (settled := settle(order, self.board.variant, self.unplaced))
        ][: 1 if self.sides_tried else None]
        if not options:
            return None
        (board, piles), order = max(options, key=lambda option: _plausibility(*option[0]))
        tops = (track.card for pile in piles[FIRST_FOUNDATION:] for track in pile.tracks)
        laid = {track.card for pile in piles for track in pile.tracks}
        laid.update(card for top in tops for card in cards_below(top))
        self.unplaced = tuple(card for card in self.unplaced if card not in laid)
        if board != self.board:
            before = self.settled if order is found else swap_slots(self.settled)
            piles = [_pinned(old, new) for old, new in zip(before, piles, strict=True)]
            self.slots_misjudged |= not all(
                near(old.base, new.base, config.PLACEMENT.poor_estimate * old.base.width)
                for old, new in zip(before, piles, strict=True)
            )
            self._sides_known |= any(pile.pinned and _shows_its_side(pile) for pile in piles)
            self.board = board
            if self.rules.assumed and self._dealt is not None:
                self.rules, self.board = self.rules.after(board, self._dealt)
        return piles

    def _learn(self, masked: MaskedFrame, numbers: Iterable[int]) -> None:
        masked = self._marks.all_left_out(masked)
        for pile in (self.piles[number] for number in numbers):
            for track, share in zip(pile.tracks, pile.visible_shares(), strict=True):
                # A rough match may be a few pixels out, or have another card over it.
                if track.exact or track.score >= config.MATCHING.clear:
                    self.templates.learn(track.card, masked, track.rect, share)


def _steps_px(pile: PileTrack) -> list[int]:
    return [b.rect.y - a.rect.y for a, b in pairwise(pile.tracks)]


def _on_screen(pile: PileTrack, rested: PileTrack, masked: MaskedFrame) -> PileTrack:
    """A column, less the unseen end of a run that has taken it past the foot of the screen."""
    depth = pile.seen_depth
    is_cut = 0 < depth < len(pile.tracks) and _is_off_screen(pile.tracks[depth].rect, masked)
    if is_cut and pile.cards[: depth + 1] == rested.cards[: min(depth + 1, rested.seen_depth)]:
        # It showed there before, so it has left if its index is still in plain sight.
        is_cut = not index_is_in_sight(rested.tracks[depth].rect, masked)
    return pile.with_tracks(pile.tracks[:depth]) if is_cut else pile


def _is_off_screen(card: Rect, masked: MaskedFrame) -> bool:
    return masked.rect.bottom - card.y < config.OCCLUSION.edge_share * card.height


def _without_transients(pile: PileTrack, settled: PileTrack) -> PileTrack:
    """The pile as on the last board, if the cards that came since have all gone again."""
    if pile is settled or pile.cards == settled.cards:
        return pile
    shared = shared_depth(pile.cards, settled.cards)
    if pile.seen_depth > shared:
        return pile
    replaced = (track.unseen() for track in settled.tracks[shared:])
    return pile.with_tracks([*pile.tracks[:shared], *replaced])


def _shows_its_side(slot: PileTrack) -> bool:
    """Whether a slot cannot be both a cell and a foundation, as one with an ace can."""
    return slot.mark is not None or any(rank_of(track.card) > 1 for track in slot.tracks)


def _plausibility(board: Board, piles: Piles) -> tuple[int, int]:
    """A key that is greatest for the board with fewest cards unseen, then with most at home.

    An ace in the top row is far likelier home than in a cell.
    """
    return -sum(not track.seen for pile in piles for track in pile.tracks), sum(board.foundations)


def _pinned(old: PileTrack, new: PileTrack) -> PileTrack:
    """The new pile, pinned if it is a slot whose card lay there both before and after a move."""
    if new.is_column or new.pinned or not (old.tracks and new.seen_depth):
        return new
    rect = new.tracks[0].rect
    return new._replace(base=rect, pinned=True) if near(old.tracks[0].rect, rect) else new
