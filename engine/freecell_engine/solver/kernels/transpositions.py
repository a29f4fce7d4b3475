"""The transposition table: the positions seen so far.

A hash only finds a position; its words say that it is the same.
"""

from freecell_engine.solver.kernels import memory_layout as layout
from freecell_engine.solver.kernels.bitboards import highest
from freecell_engine.solver.kernels.jit import Words, at, kernel
from freecell_engine.solver.kernels.memory_layout import CELLS, COLUMN_COUNT, HOME, NODE_WORDS

FIRST_TABLE_SLOTS = 512
"""The slots that the table starts with: few, to stay in the processor's cache. Guess."""
RECENT_SLOTS_PER_WIDTH, LEAST_RECENT_SLOTS = 32, 1024
"""The slots of RECENT that a pass uses for each unit of its width, and at least. Guess."""
LIFTS_PER_WIDTH, NODES_PER_LIFT, LEAST_LIFT_SLOTS = 64, 2, 4096
"""The slots for the lower bound's lifts: in a beam, in an exact pass, and at least. Guess."""
EXACT_SLOT_WORDS = 3
# In other passes, a slot holds a node's offset, and hash bits that save most visits to it.
OFFSET_MASK = (1 << 40) - 1
# Any large odd numbers with well-mixed bits would do.
MIX, REMIX = 0x3F58476D1CE4E5B9, 0x14D049BB133111EB
# Enough for the node and the candidates of one expansion, and for tracing a line.
SPARE_WORDS = 1 << 12


@kernel
def _hash(space: Words, position: Words) -> int:
    """A position's hash: a sum over the columns, so that their order does not matter."""
    total = position[CELLS] * REMIX
    for column in range(space[COLUMN_COUNT]):
        mixed = position[column] * MIX
        total += (mixed ^ mixed >> 29) * REMIX ^ mixed >> 33
    total = (total ^ total >> 31) * MIX
    return total ^ total >> 32 & 0xFFFFFFFF


@kernel
def _same(space: Words, one: Words, other: Words) -> bool:
    """Whether two positions are equal but for the order of the columns."""
    same = one[CELLS] == other[CELLS] and one[HOME] == other[HOME]
    for column in range(space[COLUMN_COUNT]):
        if one[column] != other[column] and one[column]:
            found = False
            for place in range(space[COLUMN_COUNT]):
                found |= one[column] == other[place]
            same &= found
    return same


@kernel
def _insert(space: Words, node: int) -> bool:
    """Enter a node in the table, unless its position is there already."""
    table, position = at(space, layout.TABLE), at(space, node)
    code = _hash(space, position)
    tag, slot = code & ~OFFSET_MASK, code & space[layout.TABLE_MASK]
    while table[slot]:
        entry = table[slot]
        if entry & ~OFFSET_MASK == tag and _same(space, position, at(space, entry & OFFSET_MASK)):
            return False
        slot = (slot + 1) & space[layout.TABLE_MASK]
    table[slot] = tag | node
    return True


@kernel
def _rebuild_table(space: Words, slots: int) -> None:
    space[layout.TABLE_MASK] = slots - 1
    for slot in range(slots):
        space[layout.TABLE + slot] = 0
    for node in range(space[layout.NODES_START], space[layout.NODES_END], NODE_WORDS):
        _insert(space, node)


@kernel
def clear_transpositions(space: Words) -> None:
    """Empty the table, and share out the memory after it for a new pass."""
    method, width, room = (
        space[layout.METHOD],
        space[layout.WIDTH],
        space[layout.SIZE] - layout.TABLE,
    )
    lifts_words = 0
    if method >= layout.BEAM:
        wanted = width * LIFTS_PER_WIDTH if method == layout.BEAM else width // NODES_PER_LIFT
        lifts_words = highest(min(wanted | LEAST_LIFT_SLOTS, room // 16))
    # A power of two above this is more slots than there can be nodes.
    table_words = 2 * highest(room // NODE_WORDS)
    if method == layout.EXACT:
        slots = highest(min(4 * width | FIRST_TABLE_SLOTS, room * 2 // 7))
        table_words, space[layout.TABLE_MASK] = EXACT_SLOT_WORDS * slots, slots - 1
    lifts_start = layout.TABLE + table_words
    space[layout.LIFTS_START], space[layout.LIFTS_MASK] = lifts_start, lifts_words - 1
    for word in range(
        layout.TABLE if method == layout.EXACT else lifts_start, lifts_start + lifts_words
    ):
        space[word] = 0
    space[layout.NODES_START] = space[layout.NODES_END] = lifts_start + lifts_words
    space[layout.CANDIDATES_START] = space[layout.SIZE]
    space[layout.NODE_COUNT] = space[layout.FREE_CANDIDATE] = 0
    space[layout.PASS_NUMBER] += 1
    recent_slots = highest(width * RECENT_SLOTS_PER_WIDTH | LEAST_RECENT_SLOTS)
    space[layout.RECENT_MASK] = min(recent_slots, layout.RECENT_SLOTS) - 1
    if method != layout.EXACT:
        _rebuild_table(space, FIRST_TABLE_SLOTS)


@kernel
def is_full(space: Words) -> bool:
    """Whether the workspace has too little room for another expansion."""
    return space[layout.CANDIDATES_START] - space[layout.NODES_END] < SPARE_WORDS


@kernel
def keep_if_new(space: Words) -> bool:
    """Keep the node that was written at NODES_END, unless its position has been seen."""
    if not _insert(space, space[layout.NODES_END]):
        return False
    space[layout.NODES_END] += NODE_WORDS
    space[layout.NODE_COUNT] += 1
    slots = space[layout.TABLE_MASK] + 1
    if (
        2 * space[layout.NODE_COUNT] > slots
        and layout.TABLE + 2 * slots <= space[layout.LIFTS_START]
    ):
        _rebuild_table(space, 2 * slots)
    return True


@kernel
def seen_lately(space: Words, position: Words) -> bool:
    """Whether a position seems to have been offered lately; notes it too.

    Many children repeat another. A hash alone spots them, so this is not for proofs.
    """
    code = _hash(space, position)
    slot = layout.RECENT + (code & space[layout.RECENT_MASK])
    mark = code + space[layout.PASS_NUMBER]
    seen = space[slot] == mark
    space[slot] = mark
    return seen
