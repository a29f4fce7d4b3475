"""Follows a game from frame to frame, on the screen or in a recording."""

from collections.abc import Callable, Sequence

from engine.board import Place
from engine.cards import Card
from engine.history import Recorder
from engine.kinship import Renaming, renamed
from vision.reading import Frame, Pixels, Reading, Rect
from vision.tracking.belief import Belief, reconcile
from vision.tracking.looks import Looks
from vision.tracking.pacing import Pacing, Scene
from vision.tracking.piles import near, piles_of
from vision.tracking.readings import moved, reading_of, suits_shown, uncovered, with_names
from vision.tracking.table import Table
from vision.tracking.view import View, grown, overlap

REST_S = 0.05
"""A board is at rest once no card has moved for this long."""
READ_GAP_S = 3.0
"""Over time, the reader is called no more often than this."""

_HOVER_S = 0.4
"""The wait instead when a card may only be held over a slot."""
_FIRM_S = 0.25
"""A board that shows for less may be a card passing over a pile."""
_STILL_S, _STILL_IN_SIGHT_S = 0.1, 0.4
"""How long a picture is still before it is read, if the board is lost or mostly in sight."""
_GIVE_UP_S = 1.5
"""How long a board may be out of sight before that is reported."""
_LOST = 0.25
"""With a smaller share of its cards in sight, the board is gone."""

_NO_BOARD = Reading("no-board", message="no cards were found")
_COVERED = Reading("uncertain", message="something covers part of the board")


class Tracker:
    """`read` is the one-picture reader. Every board seen goes to `recorder`.

    Rectangles are in desktop pixels: those of a frame, plus its origin.
    """

    def __init__(
        self,
        read: Callable[[Pixels], Reading],
        recorder: Recorder | None = None,
        read_gap_s: float = READ_GAP_S,
    ) -> None:
        self._read, self.recorder = read, recorder or Recorder()
        self._pacing = Pacing(read_gap_s)
        self.reset()

    def reset(self) -> None:
        """Forget the board on the screen. The recorder keeps its games."""
        self._pacing.forget_scenes()
        self._table: Table | None = None
        self.belief = Belief()
        self._checked: set[Card] = set()
        self._screen = Rect(0, 0, 0, 0)
        self._view: View | None = None
        self._scene: Scene | None = None
        self._rects: dict[Card, Rect] = {}
        self._since_s = 0.0
        self._reading: Reading | None = None
        self._failure, self._failure_rect = _NO_BOARD, self._screen

    @property
    def region(self) -> Rect | None:
        """What to capture next; None for each whole monitor in turn."""
        if self._table is None or self._table.share_seen < _LOST:
            return None
        # A card that stays away may lie in a slot that is not where the reader guessed.
        waited_s = self._view.frame.time_s - self._since_s if self._view else 0
        if not self._table.complete and waited_s > _GIVE_UP_S:
            return self._screen
        return overlap(self._table.zone, self._screen)

    def feed(self, frame: Frame, ignore: Sequence[Rect] = ()) -> Reading | None:
        """The reading that stands after this frame, or None while the board is changing.

        While nothing changes, it is the same object. `ignore` holds what we drew ourselves.
        """
        view, last = View(frame, ignore), self._view
        repeated = last is not None and last.frame.bgr is frame.bgr and last.ignore == ignore
        self._view = view
        if not repeated:
            self._follow(view)
        table = self._table
        if not (table and table.complete):
            if not (repeated and self._scene):
                self._scene = self._pacing.scene(view)
            self._recover(view, self._scene)
        if self._table and self._table.complete:
            self._scene = None
            return self._at_rest(view, self._table)
        return self._out_of_sight(frame.time_s)

    def correct(self, place: Place, depth: int, card: Card) -> None:
        """Take the player's word for a card, in a place that one of the doubts names."""
        table = self._table
        if table is None or self._view is None:
            return
        reading = reading_of(table, self.belief, None)
        for doubt in reading.doubts:
            if (doubt.place, doubt.depth) == (place, depth) and card in doubt.options:
                options = {card: doubt.options, **self.belief.options, doubt.options[0]: (card,)}
                belief, names = Belief(options, self.belief.caveat).narrowed()
                self._take(with_names(reading, names), belief, names, self._view)
                return

    def _follow(self, view: View) -> None:
        table, now_s = self._table, view.frame.time_s
        if table is None or not overlap(table.zone, view.rect):
            return
        was_complete, board = table.complete, table.board
        table.update(view)
        shifted = table.complete and not _same_places(self._rects, table.rects)
        if table.complete != was_complete or table.board != board or shifted:
            self._moved(table, now_s)

    def _moved(self, table: Table, since_s: float) -> None:
        self._since_s, self._rects, self._reading = since_s, table.rects, None
        if table.complete:
            self._pacing.forget_scenes()
            self._failure = _NO_BOARD
        if self.belief.caveat:
            self._checked.clear()
        self.recorder.see(table.board, since_s, fleeting=True)

    def _at_rest(self, view: View, table: Table) -> Reading | None:
        now_s = view.frame.time_s
        rested_s = now_s - self._since_s
        if rested_s >= _FIRM_S and not table.hovering:
            self.recorder.see(table.board, self._since_s)
        if rested_s < (_HOVER_S if table.hovering else REST_S):
            return None
        # A suit that was hidden shows once its card is uncovered.
        revealed = uncovered(table) - self._checked
        due = revealed if self.belief.caveat else revealed & self.belief.options.keys()
        if due and self._pacing.has_credit(now_s, 4 if self.belief.caveat else 1):
            self._checked |= revealed
            self._consult(view, table.zone, self._since_s)
        if self._reading is None and self._table:
            game = self.recorder.game
            self._reading = reading_of(self._table, self.belief, game.deal if game else None)
        return self._reading

    def _recover(self, view: View, scene: Scene) -> None:
        """Look for the board where it was, so as to stay with it, and then anywhere."""
        table, now_s = self._table, view.frame.time_s
        in_sight = table is not None and table.share_seen >= _LOST
        if not self._pacing.is_due(scene, now_s, _STILL_IN_SIGHT_S if in_sight else _STILL_S):
            return
        scene.was_read = True
        zone = table and overlap(table.zone, view.rect)
        small = zone and 2 * zone.width * zone.height < view.rect.width * view.rect.height
        for area in [zone, view.rect] if zone and small else [view.rect]:
            if self._consult(view, area, scene.still_since_s):
                return

    def _out_of_sight(self, now_s: float) -> Reading | None:
        in_sight = self._table is not None and self._table.share_seen >= _LOST
        scene = self._scene
        if in_sight:
            since_s = max(self._since_s, scene.still_since_s if scene else now_s)
            if now_s - since_s < _GIVE_UP_S:
                return None
        elif self._table and now_s - self._since_s < _GIVE_UP_S and not (scene and scene.was_read):
            return None
        self.recorder.lose_sight(self._since_s)
        return _COVERED if in_sight else self._failure

    def _consult(self, view: View, area: Rect, since_s: float) -> bool:
        """Call the reader on part of a frame. Returns whether its board was taken up."""
        table, game = self._table, self.recorder.game
        margin = table.piles[0].base.width // 2 if table else 0
        area = overlap(grown(area, margin, margin), view.rect) or view.rect
        self._pacing.spend(view.frame.time_s)
        reading = moved(self._read(view.crop(area)), area.x, area.y)
        joined = None
        if table and game and reading.board:
            hints = suits_shown(table, self.belief, reading)
            joined = reconcile(game.start, table.board, self.belief, reading, hints)
        if joined:
            belief, names, fixes = joined
            taken = self._take(with_names(reading, fixes), belief, names, view, since_s)
        else:
            taken = self._is_new_game(reading) and self._take(
                reading, Belief.of(reading), None, view, since_s
            )
        if not taken and (reading.status == "uncertain" or self._failure_rect == view.rect):
            self._failure = Reading("no-board", message=reading.message)
            self._failure_rect = view.rect
        return taken

    def _is_new_game(self, reading: Reading) -> bool:
        """A doubtful reading does not oust a game: a dialog over it may be all that is new."""
        table = self._table
        if table is None:
            return True
        if self.belief.caveat and reading.status == "ok":
            return True
        return table.share_seen < _LOST and reading.board is not None

    def _take(
        self,
        reading: Reading,
        belief: Belief,
        names: Renaming | None,
        view: View,
        since_s: float | None = None,
    ) -> bool:
        """Follow the board of a reading. `names` correct the game in play, if it is that one."""
        piles, old = piles_of(reading), self._table
        if piles is None or reading.board is None:
            return False
        if (
            old
            and old.complete
            and names is not None
            and renamed(old.board, names) != reading.board
        ):
            return False
        if overlap(self._screen, view.rect) != view.rect:
            self._screen = view.rect
        self._reading = self._reading if belief == self.belief else None
        self.belief = belief
        if names or names is None or not (old and old.complete):
            looks = old.looks if old else Looks()
            if names:
                looks.rename(names)
                self.recorder.rename(names)
            self._table = Table(reading.board, piles, view, looks)
            self._moved(self._table, self._since_s if since_s is None else since_s)
            self._checked = uncovered(self._table)
            if game := self.recorder.game:
                self._table.remember(game.start)
        if reading.deal:
            self.recorder.name_deal(reading.deal)
        return True


def _same_places(before: dict[Card, Rect], now: dict[Card, Rect]) -> bool:
    """A pointer on a card can sway its match by a pixel."""
    return all(card in before and near(before[card], rect, 1) for card, rect in now.items())
