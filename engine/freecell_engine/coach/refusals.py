"""Works out why an app refuses a hinted move, and what to offer in its place."""

from collections import Counter
from collections.abc import Hashable

from freecell_engine.coach import config
from freecell_engine.core.board import Board, Move
from freecell_engine.core.cards import SUITS, Card, rank_of
from freecell_engine.core.compare import same_shape
from freecell_engine.core.places import FOUNDATION
from freecell_engine.core.portable_move import PortableMove
from freecell_engine.core.replay import Line
from freecell_engine.core.rules import RunLimit
from freecell_engine.core.supermoves import expand_move, is_to_space

_Kind = tuple[str, str, bool]
"""The kinds of a move's source and target, and whether the target is empty."""


class Refusals:
    """The hinted moves that came back, and the habits that they show. The coach owns it."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[Hashable, PortableMove]] = Counter()
        self._by_way_of_a_cell: dict[_Kind, set[Card]] = {}
        self._barred: set[tuple[str, PortableMove]] = set()
        self._spaces_take_one = False
        self._runs_taken_whole = 0
        self._followed: set[tuple[Hashable, PortableMove]] = set()

    def add(self, board: Board, move: Move, reached: bool) -> None:
        """Note a move that came back. If it never `reached` its target, only a run's counts."""
        is_run = len(move.cards) > 1
        # A quick drop falls between two frames. Single steps do no harm, so they need no proof.
        weight = config.PLAY.slips + 1 if reached and is_run else int(reached or is_run)
        self._counts[_key(board, move)] += weight
        if self.is_refused(board, move):
            self._barred.add(_anywhere(board, move))
        if len(self._counts) > config.PLAY.most_refusals:
            del self._counts[next(iter(self._counts))]

    def see_outcome(self, board: Board, hinted: Move, after: Board) -> None:
        """Note the board after a hint. Some apps give a space one card, and some all they can."""
        if not same_shape(board, after):
            return
        laid = after.pile(hinted.target)
        if _is_run_to_space(board, hinted):
            self._spaces_take_one |= laid == hinted.cards[-1:]
        if _splits_run_for_space(board, hinted) and len(laid) > len(hinted.cards):
            self._runs_taken_whole += laid in board.runs(hinted.source)

    def see_followed(self, board: Board, hinted: Move) -> None:
        """Note a hint that was followed. If hints alone lead back here, it led nowhere."""
        self._followed.add(_key(board, hinted))

    def see_own_play(self) -> None:
        """Note that the player, or the app, did something else than the hint."""
        self._followed.clear()

    def see_played(self, board: Board, move: Move) -> None:
        """Note a move that the app took."""
        self._barred.discard(_anywhere(board, move))
        self._by_way_of_a_cell.pop(_kind(board, move), None)
        self._spaces_take_one &= not _is_run_to_space(board, move)
        if _splits_run_for_space(board, move):
            self._runs_taken_whole = 0

    def is_refused(self, board: Board, move: Move, more_tries: int = 0) -> bool:
        """Whether the move led nowhere, or has come back more often than a slip explains."""
        if self._spaces_take_one and _is_run_to_space(board, move):
            return True
        takes_all = self._runs_taken_whole >= config.PLAY.bounces_to_learn
        if takes_all and _splits_run_for_space(board, move):
            return True
        if _key(board, move) in self._followed:
            return True
        # The tracker offers an ace each foundation in turn.
        is_ace = move.target == FOUNDATION and rank_of(move.cards[0]) == 1
        tries = config.PLAY.slips + more_tries + is_ace * len(SUITS)
        return self._counts[_key(board, move)] > tries

    def is_barred(self, board: Board, move: Move) -> bool:
        """Whether the move is refused, or was on another board: whole, or its first card alone."""
        moves = move, move._replace(cards=move.cards[:1])
        was_refused = any(_anywhere(board, each) in self._barred for each in moves)
        return was_refused or self.is_refused(board, move)

    def has_refused_cards(self, board: Board, move: Move) -> bool:
        """Whether some move of these cards is refused. The app may not let go of them at all."""
        targets = (FOUNDATION, *board.variant.cell_places, *board.variant.column_places)
        keys = (_key(board, move._replace(target=target)) for target in targets)
        return any(self._counts[key] > config.PLAY.slips for key in keys)

    def steps(self, board: Board, move: Move) -> Line | None:
        """Moves to the same end that the app may take; None if the move is refused and none are."""
        refused = self.is_refused(board, move)
        if len(move.cards) > 1 and refused:
            steps = tuple(expand_move(board, move, RunLimit.SINGLE)) if board.allows(move) else ()
            return steps if steps and not self.is_refused(board, steps[0]) else None
        if len(move.cards) > 1:
            return (move,)
        detours = self._by_way_of_a_cell.get(_kind(board, move), set())
        if not (refused or len(detours) >= config.PLAY.bounces_to_learn):
            return (move,)
        if move.source.kind == "cell" or move.target.kind == "cell" or None not in board.cells:
            return None if refused else (move,)
        cell = board.variant.cell_places[board.cells.index(None)]
        if self.is_refused(board, move._replace(target=cell)):
            return None
        self._by_way_of_a_cell[_kind(board, move)] = detours | set(move.cards)
        return move._replace(target=cell), move._replace(source=cell)


def _is_run_to_space(board: Board, move: Move) -> bool:
    return len(move.cards) > 1 and is_to_space(board, move)


def _splits_run_for_space(board: Board, move: Move) -> bool:
    """Whether a move to an empty column leaves a card behind that could have gone along."""
    if move.source.kind != "column" or not is_to_space(board, move):
        return False
    longer = (run for run in board.runs(move.source) if len(run) > len(move.cards))
    return any(board.allows(move._replace(cards=run)) for run in longer)


def _key(board: Board, move: Move) -> tuple[Hashable, PortableMove]:
    return board.key, PortableMove.of(board, move)


def _anywhere(board: Board, move: Move) -> tuple[str, PortableMove]:
    """A move on any board. Every card must go home, so there another source may help."""
    return move.source.kind if move.target == FOUNDATION else "", PortableMove.of(board, move)


def _kind(board: Board, move: Move) -> _Kind:
    return move.source.kind, move.target.kind, not PortableMove.of(board, move).onto
