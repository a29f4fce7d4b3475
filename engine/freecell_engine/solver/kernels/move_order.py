"""The order in which a quick pass tries moves, guessed from each move alone.

That is far cheaper than to score the position after it. A move's priority is a sum of the tuned
terms in ORDER. The lowest is tried first, and one above 0 never.
"""

from freecell_engine.solver.kernels import memory_layout as layout
from freecell_engine.solver.kernels.bitboards import lowest, next_cards
from freecell_engine.solver.kernels.compound_moves import dug_column
from freecell_engine.solver.kernels.jit import Words, at, count, kernel
from freecell_engine.solver.kernels.memory_layout import ALL_CARDS, CELLS, HOME, MOVES
from freecell_engine.solver.kernels.movegen import length_of, source_of, target_of, without

# ORDER has a row of terms for each kind of move: parking, building, and filling a space. The first
# four are for a card from a cell, and from under none, one or more parked cards. The others are
# multiplied by what they are named for.
TARGET_PARKS, SPLITS, EMPTIES, FREES, RANK, SOURCE_NEAR, TARGET_NEAR, CROWDING = range(4, 12)
_PRIORITY_SHIFT = 32


@kernel
def _whole_column(space: Words, word: int) -> int:
    return word & ALL_CARDS | space[layout.BENEATH + (word >> layout.UNDER_SHIFT)]


@kernel
def _priority(space: Words, position: Words, move: int) -> int:
    source, target, base = source_of(move), target_of(move), 1 << (move & 0x3F) >> 1
    parks, is_dug = move >> layout.SOURCE_PARKS_SHIFT & 0xF, source < CELLS
    word = dug_column(space, source)[parks] * is_dug
    onto = position[target] * (target < CELLS)
    left = without(space, word, word & 2 * base - 1)
    wanted = next_cards(position[HOME])
    near, free_cells = wanted | wanted << 4, space[layout.CELL_COUNT] - count(position[CELLS])
    terms = at(space, layout.ORDER + layout.ORDER_ROW * (target < CELLS) * (1 + (onto == 0)))
    return (
        terms[is_dug * (1 + min(parks, 2))]
        + terms[TARGET_PARKS] * (move >> layout.TARGET_PARKS_SHIFT)
        + terms[SPLITS] * (word & ALL_CARDS >= 2 * base)
        + terms[EMPTIES] * (is_dug & (left == 0))
        + terms[FREES] * (lowest(left) & wanted != 0)
        + terms[RANK] * ((move & 0x3F) - count(position[HOME]) >> 4)
        + terms[SOURCE_NEAR] * count(_whole_column(space, left) & near)
        + terms[TARGET_NEAR] * count(_whole_column(space, onto) & near)
        + terms[CROWDING] * (length_of(move) + 1 - free_cells)
    )


@kernel
def rank_moves(space: Words, position: Words, moves: int) -> int:
    """Mark the compound MOVES with their priorities, and return how many are worth a try."""
    kept = 0
    for index in range(moves):
        move = space[MOVES + index]
        priority = _priority(space, position, move)
        space[MOVES + kept] = priority << _PRIORITY_SHIFT | move
        kept += priority <= 0
    return kept


@kernel
def take_first(space: Words, moves: int) -> int:
    """Strike the first in order from the ranked MOVES, and return it."""
    first = where = 1 << _PRIORITY_SHIFT
    for index in range(moves):
        where = index if space[MOVES + index] < first else where
        first = min(first, space[MOVES + index])
    space[MOVES + where] = 1 << _PRIORITY_SHIFT
    return first & (1 << _PRIORITY_SHIFT) - 1
