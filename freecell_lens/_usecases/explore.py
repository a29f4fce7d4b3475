"""Plays the player's own moves on a board, and studies each position ever more deeply."""

import threading
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from freecell_engine.analysis.aims import Aim, aims
from freecell_engine.analysis.dead_end import DeadEnd, dead_end
from freecell_engine.analysis.positions import Positions
from freecell_engine.core.autoplay import autoplay
from freecell_engine.core.board import Board, Move
from freecell_engine.core.cards import cards_home, rank_of, suit_of
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.places import FOUNDATION
from freecell_engine.core.rules import Rules
from freecell_engine.solver.solution import Limits, Ranking, Solution, Verdict
from freecell_engine.text.written_line import why_illegal
from freecell_lens._usecases import config


class PlayedMove(NamedTuple):
    """A move on the board `before`, what the app then sent home, and the board `after` both."""

    before: Board
    move: Move
    automatic: Sequence[Move]
    after: Board


class StudiedBoard(NamedTuple):
    """What is known of a board. It `is_final` if a deeper study would add nothing."""

    board: Board
    solution: Solution
    aims: Sequence[Aim]
    ranking: Ranking
    dead_end: DeadEnd | None
    is_final: bool


def play_moves(board: Board, moves: Sequence[Move], rules: Rules) -> Iterator[PlayedMove]:
    """Play moves, or raise BadInputError. One with no cards takes the longest run that can go."""
    for wanted in moves:
        if wanted.target == FOUNDATION and set(wanted.cards) & set(cards_home(board.foundations)):
            continue
        move = legal_move(board, wanted, rules)
        after, automatic = autoplay(board.play(move), rules.autoplay)
        yield PlayedMove(board, move, automatic, after)
        board = after


def legal_move(board: Board, wanted: Move, rules: Rules) -> Move:
    """The move that is meant. Raises BadInputError, with the reason, if there is none."""
    alike = (move for move in board.legal_moves(rules) if move[1:] == wanted[1:])
    if meant := [move for move in alike if wanted.cards in ((), move.cards)]:
        return meant[-1]
    raise BadInputError(why_illegal(board, wanted, rules))


def rearranged(board: Board, move: Move) -> Board:
    """The board with some cards laid elsewhere, by no rule but that it stays a board."""
    cards, source, target = move
    piles = {place: board.pile(place) for place in board.variant.places}
    homes = list(board.foundations)
    if source == FOUNDATION and len(cards) == 1 and cards[0] in board.foundation_tops:
        homes[suit_of(cards[0])] -= 1
    elif cards and piles.get(source, ())[-len(cards) :] == cards:
        piles[source] = piles[source][: -len(cards)]
    else:
        raise BadInputError(f"these cards do not end {source}")
    if target == FOUNDATION:
        if len(cards) > 1 or homes[suit_of(cards[0])] != rank_of(cards[0]) - 1:
            raise BadInputError("a foundation takes only its next card")
        homes[suit_of(cards[0])] += 1
    elif target not in piles or (target.kind == "cell" and len(piles[target] + cards) > 1):
        raise BadInputError(f"{target} has no room for that")
    else:
        piles[target] += cards
    columns = tuple(piles[place] for place in board.variant.column_places)
    cells = tuple(next(iter(piles[place]), None) for place in board.variant.cell_places)
    return Board(columns, cells, tuple(homes), board.variant)


class Explorer:
    """Keeps what its studies found, so that lengths agree from move to move. For any thread.

    A new study cuts short the one that is running.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running = threading.Event()
        self._game: Hashable = None
        self._positions = Positions(Rules())

    def study(
        self, board: Board, rules: Rules, depth: int, cancel: threading.Event
    ) -> StudiedBoard:
        """A study of the given depth, from 0. Setting `cancel` gives what is known so far."""
        self._running.set()
        self._running, tuned = cancel, config.EXPLORE
        is_deepest = depth >= len(tuned.depths_s) - 1
        seconds, others_s = tuned.depths_s[-1 if is_deepest else depth]
        with self._lock:
            if self._game != (board.variant, rules):
                self._game = board.variant, rules
                self._positions = Positions(rules, tuned.most_positions)
            positions, limits = self._positions, Limits(seconds, cancel=cancel)
            solution = positions.known(board)
            if depth or solution.verdict is Verdict.UNKNOWN:
                solution = positions.solve(board, limits)
            if is_deepest and solution.verdict is Verdict.UNKNOWN:
                patient = replace(limits, seconds=config.SOLVE.verdict_s, first=True)
                solution = positions.solve(board, patient)
            is_over = rules.goal.is_met(board.foundations)
            is_lost = solution.verdict is Verdict.LOST
            if others_s and not (is_over or is_lost):
                positions.solve_moves(board, replace(limits, seconds=others_s))
                solution = positions.known(board)
            ranking = () if is_over or cancel.is_set() else positions.ranking(board)
        if is_lost:
            ranking = [(move, Solution(Verdict.LOST)) for move, _ in ranking]
        end = dead_end(board, rules) if is_lost and depth and not cancel.is_set() else None
        is_final = is_over or end is not None or (is_deepest and not cancel.is_set())
        return StudiedBoard(
            board, solution, list(aims(board, solution.moves)), ranking, end, is_final
        )
