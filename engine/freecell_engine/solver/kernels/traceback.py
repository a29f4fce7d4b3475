"""Writing out a win, card by card, with the true numbers of its cells."""

from freecell_engine.solver.kernels import memory_layout as layout
from freecell_engine.solver.kernels.bitboards import lowest, safe_cards
from freecell_engine.solver.kernels.jit import Words, at, kernel, lowest_index
from freecell_engine.solver.kernels.memory_layout import CELLS, HOME, PARENT
from freecell_engine.solver.kernels.movegen import (
    cards_of,
    copy,
    meets_goal,
    move_of,
    pile_of,
    play,
    playable,
    source_of,
    target_of,
)
from freecell_engine.solver.kernels.queue import write_node


@kernel
def _swap_cell(space: Words, old: int, new: int) -> int:
    """Put `new` in the first cell of BOARD that holds `old`, and return that cell's pile."""
    cells, cell = at(space, layout.BOARD + 1), 0
    while cells[cell] != old:
        cell += 1
    cells[cell] = new
    return layout.FIRST_CELL + cell


@kernel
def _record(space: Words, position: Words, move: int) -> None:
    """Make a plain move and add it to LINE."""
    cards, source, target = cards_of(position, move), source_of(move), target_of(move)
    play(space, position, move)
    if source == HOME:
        source = layout.FOUNDATION
    elif source == CELLS:
        source = _swap_cell(space, cards, 0)
    if target == HOME:
        target = layout.FOUNDATION
    elif target == CELLS:
        target = _swap_cell(space, 0, cards)
    place = space[layout.LINE_LENGTH]
    if place < layout.LONGEST_LINE:
        piles = layout.PILE_COUNT
        space[layout.LINE + place] = (lowest_index(cards) * piles + source) * piles + target
        space[layout.RUNS + space[layout.RUN_COUNT]] = cards | place << layout.RUN_PLACE_SHIFT
        space[layout.RUN_COUNT] += cards != lowest(cards)
    space[layout.LINE_LENGTH] += 1


@kernel
def _record_compound(space: Words, position: Words, move: int) -> None:
    """Make a move and add it to LINE, after the parking that it needs."""
    target_parks = move >> layout.TARGET_PARKS_SHIFT
    for done in range(target_parks + (move >> layout.SOURCE_PARKS_SHIFT & 0xF)):
        column = target_of(move) if done < target_parks else source_of(move)
        _record(space, position, move_of(lowest(position[column]), column, CELLS))
    _record(space, position, move & (1 << layout.SOURCE_PARKS_SHIFT) - 1)


@kernel
def write_win(space: Words, parent: int, move: int) -> int:
    """Write the line that ends with `move` to LINE. Returns WON, or FULL if it does not fit."""
    # The search is over, so the parent links can be turned to run from the board to the win.
    node, following = write_node(space, parent, move, space[layout.GOAL]), 0
    while node:
        earlier = space[node + PARENT]
        space[node + PARENT] = following
        following, node = node, earlier

    position, node = at(space, layout.CHILD), following
    copy(at(space, layout.START), position)
    space[layout.LINE_LENGTH] = space[layout.RUN_COUNT] = 0
    while node:
        if space[node + layout.MOVE] != layout.NO_MOVE:
            _record_compound(space, position, space[node + layout.MOVE])
        while position[HOME] != space[node + HOME] and not meets_goal(space, position):
            due = playable(space, position) & space[node + HOME]
            # An app with safe autoplay takes its cards before the player can move.
            safe = due & safe_cards(position[HOME])
            card = lowest(safe if safe else due)
            _record(space, position, move_of(card, pile_of(space, position, card), HOME))
        node = space[node + PARENT]
    return layout.WON if space[layout.LINE_LENGTH] <= layout.LONGEST_LINE else layout.FULL
