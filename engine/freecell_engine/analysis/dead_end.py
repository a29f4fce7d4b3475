"""Shows how a lost game gets stuck: a good try, and what blocks it at its end."""

import heapq
from typing import NamedTuple

from freecell_engine.analysis import config
from freecell_engine.core.autoplay import home_moves
from freecell_engine.core.board import Board, Move
from freecell_engine.core.cards import KING, Card, card_of
from freecell_engine.core.rules import Rules


class DeadEnd(NamedTuple):
    """A line, and the `board` after it.

    `buried` has each card that a foundation waits for, with the number of cards on it. `moves_left`
    are the board's distinct moves; it `is_circular` if each leads back to a board of the line.
    """

    line: tuple[Move, ...]
    board: Board
    buried: tuple[tuple[Card, int], ...]
    moves_left: int
    is_circular: bool


def dead_end(board: Board, rules: Rules) -> DeadEnd:
    """Of the boards that a short search reaches with no new move left, that with most cards home.

    If it reaches none, any board from which no card can go home will do.
    """
    queue = [(0, 0, 0, board, tuple[Move, ...](), frozenset([board.key]))]
    seen, ends = {board.key}, list[tuple[tuple[int, ...], DeadEnd]]()
    while queue and len(ends) < config.DEAD_ENDS.most_boards:
        *_, here, line, passed = heapq.heappop(queue)
        onward = [(move, here.play(move)) for move in here.distinct_moves(rules)]
        is_circular = all(after.key in passed for _, after in onward)
        merit = is_circular, not home_moves(here), sum(here.foundations), -len(line)
        ends.append((merit, DeadEnd(line, here, (), len(onward), is_circular)))
        for move, after in onward:
            if after.key not in seen:
                seen.add(after.key)
                order = -sum(after.foundations), after.cells.count(None), len(seen)
                heapq.heappush(queue, (*order, after, (*line, move), passed | {after.key}))
    _, end = max(ends, key=lambda pair: pair[0])
    return end._replace(buried=_buried(end.board))


def _buried(board: Board) -> tuple[tuple[Card, int], ...]:
    wanted = [card_of(rank + 1, suit) for suit, rank in enumerate(board.foundations) if rank < KING]
    return tuple(
        (card, len(column) - 1 - column.index(card))
        for card in wanted
        for column in board.columns
        if card in column[:-1]
    )
