"""The exact search: depth first over compound moves, for any win that beats BOUND.

It leaves out only what the lower bound rules out, so running out of positions proves that there is
none. The nodes are its stack. Its table may forget a position, which costs only time.
"""

from freecell_engine.solver.kernels import memory_layout as layout
from freecell_engine.solver.kernels.bitboards import CLUBS, builders, highest
from freecell_engine.solver.kernels.choices import for_each_choice
from freecell_engine.solver.kernels.compound_moves import list_compound_moves
from freecell_engine.solver.kernels.jit import Words, at, kernel, prefetch
from freecell_engine.solver.kernels.lower_bound import moves_needed
from freecell_engine.solver.kernels.memory_layout import (
    ALL_CARDS,
    CELLS,
    DEPTH,
    HOME,
    NODE_WORDS,
    NODES_END,
    UNDER_SHIFT,
)
from freecell_engine.solver.kernels.movegen import copy, length_of, playable
from freecell_engine.solver.kernels.traceback import write_win
from freecell_engine.solver.kernels.transpositions import EXACT_SLOT_WORDS, MIX, REMIX, is_full

CLUBS_AND_DIAMONDS = CLUBS * 0b0011
BUCKET_SLOTS = 4
"""The slots of the table that a position may take: a power of two. Guess."""
BUCKET_WORDS = BUCKET_SLOTS * EXACT_SLOT_WORDS
EXPANDED = 1 << 32
"""Added to the DEPTH of a node whose children lie above it on the stack."""


KEY, SLOT, STACK_WORDS = (
    NODE_WORDS,
    NODE_WORDS + EXACT_SLOT_WORDS,
    NODE_WORDS + EXACT_SLOT_WORDS + 1,
)
"""The words that follow a node on the stack."""


@kernel
def _write_key(space: Words, node: Words) -> None:
    """Write three words that say what each card lies on, whatever the order of the columns.

    Of the cards that one can lie on, only one is a club or a diamond.
    """
    runs = bases = on_first = 0
    for column in range(space[layout.COLUMN_COUNT]):
        run = node[column] & ALL_CARDS
        runs |= run
        bases |= highest(run)
        on_first |= run & builders(run & CLUBS_AND_DIAMONDS, space[layout.BY_SUIT])
    one, two, three = on_first | bases | node[HOME], runs & ~on_first, node[CELLS] | node[HOME]
    node[KEY], node[KEY + 1], node[KEY + 2] = one, two, three
    code = (one * MIX ^ one >> 27) + (two * REMIX ^ two >> 25) * MIX + three
    slot = (code ^ code >> 31) * REMIX >> 36 & space[layout.TABLE_MASK] & -BUCKET_SLOTS
    node[SLOT] = layout.TABLE + EXACT_SLOT_WORDS * slot
    prefetch(at(space, node[SLOT]))
    prefetch(at(space, node[SLOT] + BUCKET_WORDS // 2))
    prefetch(at(space, node[SLOT] + BUCKET_WORDS - 1))


@kernel
def _is_new(space: Words, node: Words, spare: int) -> bool:
    """Whether a position has not been met with as many moves to spare; notes it too.

    A full bucket forgets the position with the fewest to spare, the cheapest to search again.
    """
    one, two, three, chosen = node[KEY], node[KEY + 1], node[KEY + 2], node[SLOT]
    for nth in range(BUCKET_SLOTS):
        slot = node[SLOT] + nth * EXACT_SLOT_WORDS
        entry = at(space, slot)
        if not entry[0] ^ one | entry[1] ^ two | (entry[2] ^ three) & ALL_CARDS:
            if entry[2] >> UNDER_SHIFT >= spare:
                return False
            chosen = slot
            break
        chosen = slot if entry[2] < space[chosen + 2] else chosen
    entry = at(space, chosen)
    entry[0], entry[1], entry[2] = one, two, three | spare << UNDER_SHIFT
    return True


@kernel
def _offer(space: Words, child: Words, parent: int, move: int) -> None:
    """Put a child on the stack, if a win by way of it could beat BOUND."""
    space[layout.WORK] += 1
    depth = space[parent + DEPTH] - EXPANDED + length_of(move) if parent else 0
    spare = space[layout.BOUND] - depth
    if max(moves_needed(space, child, spare), 1) < spare and not is_full(space):
        node = at(space, space[NODES_END])
        copy(child, node)
        node[layout.PARENT], node[layout.MOVE], node[DEPTH] = parent, move, depth
        _write_key(space, node)
        space[NODES_END] += STACK_WORDS


_offer_each_choice = for_each_choice(_offer)


@kernel
def advance_exact(space: Words) -> int:
    """Search until WORK_LIMIT, and return the status."""
    if not space[layout.WORK]:
        space[layout.FIRST_BOUND] = moves_needed(space, at(space, layout.START), 52)
        if _offer_each_choice(space, 0, layout.NO_MOVE, 0):
            return write_win(space, 0, layout.NO_MOVE)
    while space[layout.WORK] < space[layout.WORK_LIMIT]:
        node = space[NODES_END] - STACK_WORDS
        position = at(space, node)
        if is_full(space):
            return layout.FULL
        if node < space[layout.NODES_START]:
            return layout.EXHAUSTED
        spare = space[layout.BOUND] - position[DEPTH]
        if position[DEPTH] >= EXPANDED or not _is_new(space, position, spare):
            space[NODES_END] = node
            continue
        space[layout.NODE_COUNT] += 1
        position[DEPTH] += EXPANDED
        held = playable(space, position)
        for index in range(list_compound_moves(space, position, spare - 1, ~space[layout.GOAL])):
            move = space[layout.MOVES + index]
            if _offer_each_choice(space, node, move, held):
                return write_win(space, node, move)
    return layout.RUNNING
