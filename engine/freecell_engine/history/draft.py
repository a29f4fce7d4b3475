"""Builds one game from its boards, as they are seen."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from freecell_engine.core.autoplay import autoplay, is_nearly_won, won_board
from freecell_engine.core.board import Board, Move
from freecell_engine.core.compare import Renaming, renamed, same_game, same_position, supports
from freecell_engine.core.places import FOUNDATION
from freecell_engine.core.rules import Autoplay
from freecell_engine.history import config
from freecell_engine.history.game import Game, Step
from freecell_engine.history.infer import explain, played
from freecell_engine.history.shown import is_hurried, pace_s


class _Sighting(NamedTuple):
    """A board as it was seen. `after_cover` says that the game was out of sight before it."""

    board: Board
    t: float
    fleeting: bool
    after_cover: bool = False
    hops: int = 0
    """How many steps on the way to this board were dropped."""


class GameDraft:
    """One game, made from the boards that were seen of it. Owned by a `GameLog`."""

    def __init__(self, start: Board, t: float) -> None:
        self._seen = [_Sighting(start, t, False)]
        # The game as it stood at each of the latest sightings.
        self._drafts = [Game(start, t=t)]
        self._ending: tuple[Step, ...] = ()
        self._finish: tuple[float, Move | None] | None = None
        self._lost_t: float | None = None
        self._left_t = math.inf
        self._missed_t: float | None = None

    @property
    def game(self) -> Game:
        game = self._drafts[-1]
        if self._missed_t is not None:
            game = _with_gap(game, self._missed_t)
        return _with_steps(game, self._ending) if self._ending else game

    def see(self, board: Board, t: float, fleeting: bool) -> None:
        """Note a board. A `fleeting` one counts only if the others are worse explained without it.

        It takes back a finish, unless it may be the app's celebration.
        """
        if board.variant != self._drafts[-1].start.variant:
            self._rebuild(lambda seen: seen.as_game(board.variant))
        last = self._seen[-1]
        if fleeting and (self._finish or _is_last_animation(self.game, board, t)):
            return
        if same_position(board, last.board):
            self._seen[-1] = last._replace(fleeting=fleeting and last.fleeting)
        else:
            self._extend(_Sighting(board, t, fleeting, after_cover=self._lost_t is not None))
        if not fleeting:
            self._ending, self._finish, self._lost_t, self._left_t = (), None, None, math.inf

    def lose_sight(self, t: float) -> None:
        """Note that the board went out of sight. That alone never wins a game."""
        if self._lost_t is None:
            self._lost_t = t

    def leave(self, t: float) -> None:
        """Note that another game took this one's place, or that its table was cleared."""
        self._left_t = min(t, self._left_t)
        steps = self._drafts[-1].steps
        # In a plain deck, a new deal can pass for a moment for an earlier board of this game.
        if self._seen[-1].fleeting and self._drafts[1:] and steps and steps[-1].kind == "undo":
            del self._seen[-1], self._drafts[-1]

    def miss_play(self, t: float) -> None:
        """Note that moves may go unseen from here on. The game gets one gap for that."""
        if self._missed_t is None:
            self._missed_t = t

    def finish(self, t: float, move: Move | None) -> None:
        """Win the game, if at most one move and then cards going home were all that was left."""
        game = self._drafts[-1]
        if game.board.is_won or self._ending:
            return
        line = [move] if move and game.board.allows(move) else []
        end, homeward = autoplay(game.board.play(line[0]) if line else game.board, Autoplay.ALL)
        if end.is_won:
            self._ending = tuple(played(game.board, line + homeward, t, prompt=not line))
        elif is_nearly_won(game.board):
            self._ending = tuple(explain(game, won_board(game.board), t, most=1))
        self._finish = (t, move) if self._ending else None

    def close(self, t: float) -> None:
        """End with a gap, if the game was long out of sight when the recording left it."""
        game, end_t = self.game, min(t, self._left_t)
        is_covered = self._lost_t is not None and end_t - self._lost_t >= config.INFERENCE.cover_s
        if is_covered and not game.board.is_won:
            self._ending = (Step(end_t, "gap", (), None, game.board),)

    def describe(self, deal: int | None, doubt: str) -> None:
        """Give the game its Microsoft number, if that is known, and its present doubt."""
        self._drafts = [replace(game, deal=deal or game.deal, doubt=doubt) for game in self._drafts]

    def rename(self, names: Renaming) -> None:
        """Rebuild the game with other names for cards that were misread."""
        self._rebuild(lambda board: renamed(board, names))

    def _rebuild(self, changed: Callable[[Board], Board | None]) -> None:
        """Explain the game afresh, with each of its boards changed or left out."""
        seen = self._seen
        start = changed(seen[0].board)
        if start is None:
            return
        self._seen = [seen[0]._replace(board=start)]
        self._drafts = [replace(self._drafts[0], start=start, steps=())]
        for sighting in seen[1:]:
            board = changed(sighting.board)
            if board and same_game(start, board) and not same_position(board, self._seen[-1].board):
                self._extend(sighting._replace(board=board))
        if self._finish:
            self._ending = ()
            self.finish(*self._finish)

    def _extend(self, sighting: _Sighting) -> None:
        """Add a board. Those just before it are dropped if they were only on the way to it."""
        board, t = sighting.board, sighting.t
        steps = explain(self._drafts[-1], board, t)
        if shorter := self._without_last_glimpse(sighting, steps):
            del self._seen[-1], self._drafts[-1]
            steps, sighting = shorter, sighting._replace(after_cover=True)
        if sighting.after_cover and steps[0].kind != "gap" and _effort(steps) > 1:
            # The moves can be told, but not their order, nor what was tried and taken back.
            steps.insert(0, Step(t, "gap", (), None, self._drafts[-1].board))
        best = _with_steps(self._drafts[-1], steps)
        plain, dropped, all_fleeting, unseen_hops = best, 0, True, 0
        hop_s = min(config.HOPS.hop_s, pace_s(plain) * config.HOPS.share_of_pace)
        for back in range(1, len(self._drafts)):
            skipped, earlier = self._seen[-back], self._drafts[-back - 1]
            kept = len(earlier.steps)
            all_fleeting &= skipped.fleeting
            all_fleeting = all_fleeting and not _has_lain(self._seen[-back - 1 :], t)
            unseen_hops += skipped.hops
            effort = _effort(_changes(earlier.board, plain.steps[kept:]))
            hops = effort - 1 + unseen_hops
            if back > hops + config.HOPS.autoplay_boards:
                break
            # A drag may pause over a pile, but a quick player's steps of a run never rest either.
            is_one_drag = all_fleeting and (effort <= 2 or t - skipped.t < pace_s(plain))
            # Moves that were seen together were all made before that sighting.
            together = max(_effort(self._drafts[-back].steps[kept:]) - 1, 0)
            is_animated = t - skipped.t <= hop_s * (hops - together)
            passing = (is_one_drag and not is_hurried(plain)) or is_animated
            if passing and _cards_laid(earlier.board, board) < min(effort, 2):
                direct = explain(earlier, board, t, most=1)
                if _effort(direct) <= 1 and _effort(direct) < _effort(best.steps[kept:]):
                    best, dropped = _with_steps(earlier, direct), back
                    sighting = sighting._replace(hops=hops)
        if dropped:
            del self._seen[-dropped:], self._drafts[-dropped:]
        if not same_position(board, self._seen[-1].board):
            self._seen.append(sighting)
            self._drafts = [*self._drafts[-config.HOPS.most_boards :], best]

    def _without_last_glimpse(self, seen: _Sighting, steps: list[Step]) -> list[Step] | None:
        """Fewer moves than its several `steps` to a board, without a last one that never rested.

        When the track falls behind, one lost card is often taken for another.
        """
        if not (self._drafts[1:] and self._seen[-1].fleeting and _effort(steps) > 1):
            return None
        earlier, last = self._drafts[-2:]
        direct = explain(earlier, seen.board, seen.t)
        is_shorter = 1 < _effort(direct) < _effort([*last.steps[len(earlier.steps) :], *steps])
        return direct if is_shorter and all(step.move for step in direct) else None


def _has_lain(sightings: Sequence[_Sighting], t: float) -> bool:
    """Whether a card that came with the second board stayed for a while, as others went home.

    No board rests during autoplay, so this alone tells a card that was laid from one that is held.
    """
    before, first, *later = sightings
    was, then = supports(before.board), supports(first.board)
    laid = {(card, on) for card, on in then.items() if was.get(card, on) != on}
    kept = list(takewhile(lambda seen: laid <= supports(seen.board).items(), later))
    until_t = later[len(kept)].t if later[len(kept) :] else t
    sent = any(sum(seen.board.foundations) > sum(first.board.foundations) for seen in kept)
    return bool(laid) and sent and until_t - first.t >= config.HOPS.lain_s


def _with_steps(game: Game, steps: Iterable[Step]) -> Game:
    return replace(game, steps=(*game.steps, *steps))


def _with_gap(game: Game, t: float) -> Game:
    """The game with a gap that changes no card, after its steps up to `t`."""
    at = sum(step.t <= t for step in game.steps)
    gap = Step(t, "gap", (), None, game.steps[at - 1].board if at else game.start)
    return replace(game, steps=(*game.steps[:at], gap, *game.steps[at:]))


def _is_last_animation(game: Game, board: Board, t: float) -> bool:
    """Whether the app moves the cards of a game as good as won.

    They leave the foundations in its celebration, or pass over other piles on their way home.
    """
    leaving = sum(board.foundations) < sum(game.board.foundations)
    lately = t - config.INFERENCE.autoplay_s
    is_sending = any(step.kind == "auto" and step.t >= lately for step in game.steps[-1:])
    passing = is_sending and _cards_laid(game.board, board) > 0
    return (leaving or passing) and autoplay(game.board, Autoplay.ALL)[0].is_won


def _effort(steps: Iterable[Step]) -> int:
    """How much the player must have done, sending cards home aside."""
    gap = config.INFERENCE.most_moves + 1
    return sum(
        gap if step.kind == "gap" else not step.move or step.move.target != FOUNDATION
        for step in steps
    )


def _changes(start: Board, steps: Sequence[Step]) -> Iterator[Step]:
    """The steps that move a card. A gap may only say that the order of the next was not seen."""
    boards = (start, *(step.board for step in steps))
    return (step for before, step in zip(boards, steps, strict=False) if step.board != before)


def _cards_laid(before: Board, after: Board) -> int:
    """How many cards lie on something new, foundations aside: each takes a move."""
    here, there = supports(before), supports(after)
    return sum(here[card] != there[card] for card in here.keys() & there.keys())
