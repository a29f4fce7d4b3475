"""Plays written moves, which may leave out the automatic ones and the lengths of runs."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from freecell_engine.core.autoplay import home_moves, is_safe, lead
from freecell_engine.core.board import Board, Move
from freecell_engine.core.cards import Card, rank_of
from freecell_engine.core.places import FOUNDATION
from freecell_engine.core.rules import Autoplay, Rules
from freecell_engine.core.variant import Build
from freecell_engine.text.move_text import IllegalLineError, WrittenMove

MOST_READINGS = 24
"""How many readings of a line are carried from one move to the next. Guess."""


def _microsoft_sends(board: Board, card: Card) -> bool:
    return lead(board, card) <= 1 or rank_of(card) <= 2


_HABITS: tuple[Callable[[Board, Card], bool], ...] = (
    lambda board, card: False,
    _microsoft_sends,
    is_safe,
    lambda board, card: lead(board, card) <= 1,
    lambda board, card: True,
)
"""Which cards a writer may have left out, as the app sent them home."""


class PlayedLine(NamedTuple):
    """One reading of a line: the board after it, and each move with whether the app made it.

    `oddness` counts the moves that a player would hardly make, and `guessed` has the numbers of
    those that could have been of another length.
    """

    board: Board
    moves: tuple[tuple[Move, bool], ...] = ()
    oddness: int = 0
    guessed: tuple[int, ...] = ()


def play_written(board: Board, written: Sequence[WrittenMove], rules: Rules) -> PlayedLine:
    """The likeliest legal reading of a line. Raises IllegalLineError if there is none."""
    habits = _HABITS[-1:] if rules.autoplay is Autoplay.ALL else _HABITS
    # A writer who counts runs does so for every run of more than a card.
    counts_runs = any(move.length for move in written)
    readings = [(each, PlayedLine(board)) for each in habits[:1]]
    readings += [(each, _with_autoplay(PlayedLine(board), each)) for each in habits]
    # Microsoft FreeCell sends nothing home before the first move.
    readings += [(each, PlayedLine(board)) for each in habits[1:2]]
    for number, step in enumerate(written, 1):
        after = {
            (habit, line.board): (habit, line)
            for habit, before in reversed(readings)
            for line in reversed(list(_continued(before, step, number, habit, rules, counts_runs)))
        }
        if not after:
            line = min((line for _, line in readings), key=lambda line: line.oddness)
            raise IllegalLineError(
                f"move {number}, {step.word}, is illegal: {_fault(line.board, step, rules)}"
            )
        readings = list(reversed(after.values()))[:MOST_READINGS]
    habit, best = min(readings, key=lambda pair: (not pair[1].board.is_won, pair[1].oddness))
    is_open = sum(each is habit and line.oddness == best.oddness for each, line in readings) > 1
    return best if is_open and not best.board.is_won else best._replace(guessed=())


def why_illegal(board: Board, move: Move, rules: Rules) -> str:
    """Why a move cannot be played. With no cards, it stands for any run of its source."""
    suit = move.cards[0][1] if move.cards else None
    step = WrittenMove("", move.source, move.target, len(move.cards) or None, suit)
    return _fault(board, step, rules)


def _continued(
    line: PlayedLine,
    step: WrittenMove,
    number: int,
    habit: Callable[[Board, Card], bool],
    rules: Rules,
    counts_runs: bool,
) -> Iterator[PlayedLine]:
    board = line.board
    moves = [move for move in _meanings(board, step) if board.allows(move, rules)]
    moves = moves[:1] if counts_runs else moves[::-1]
    for move in moves:
        card = move.cards[-1]
        is_odd = (
            move.target != FOUNDATION
            and _microsoft_sends(board, card)
            and any(homeward.cards == (card,) for homeward in home_moves(board))
        )
        played = PlayedLine(
            board.play(move),
            (*line.moves, (move, False)),
            line.oddness + is_odd,
            line.guessed + (number,) * (len(moves) > 1),
        )
        yield _with_autoplay(played, habit)


def _with_autoplay(line: PlayedLine, habit: Callable[[Board, Card], bool]) -> PlayedLine:
    while due := [move for move in home_moves(line.board) if habit(line.board, move.cards[0])]:
        line = line._replace(board=line.board.play(due[0]), moves=(*line.moves, (due[0], True)))
    return line


def _meanings(board: Board, step: WrittenMove) -> list[Move]:
    """The moves that a word could stand for, shortest first. They need not be legal."""
    if not {step.source, step.target} <= {FOUNDATION, *board.variant.places}:
        return []
    runs: list[tuple[Card, ...]]
    if step.source == FOUNDATION:
        runs = [(top,) for top in board.foundation_tops if top and step.suit in (None, top[1])]
    else:
        runs = [run for run in board.runs(step.source) if step.length in (None, len(run))]
    return [Move(run, step.source, step.target) for run in runs]


def _fault(board: Board, step: WrittenMove, rules: Rules) -> str:
    """Why a move cannot be played."""
    source, target, variant = step.source, step.target, board.variant
    for place in (source, target):
        if place not in (FOUNDATION, *variant.places):
            return f"this game has no {place}"
    if source == target:
        return "it ends where it begins"
    if source == FOUNDATION and not rules.take_back:
        return "cards may not leave the foundations"
    if not (moves := _meanings(board, step)):
        is_empty = source == FOUNDATION or not board.pile(source)
        return (
            f"{source} is empty" if is_empty else f"{source} does not end in a run of {step.length}"
        )
    card = moves[0].cards[0]
    if target == FOUNDATION:
        return f"{card} is not the next card of its foundation"
    pile = board.pile(target)
    if target.kind == "cell":
        return f"{target} already holds {pile[0]}" if pile else "a cell takes only one card"
    for run, *_ in moves:
        if variant.can_stack(run[0], pile[-1]) if pile else variant.can_start_column(run[0]):
            most = board.longest_run(target, rules.run_limit)
            return f"it takes a run of {len(run)} cards, and only {most} can move at once"
    if not pile:
        return f"only a king may start an empty column, and {card} is none"
    rule = "in one suit" if variant.build is Build.SUIT else "in alternating colours"
    return f"{card} does not go on {pile[-1]}: columns are built down {rule}"
