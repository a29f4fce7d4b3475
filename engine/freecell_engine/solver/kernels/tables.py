"""Reading the board: the first position, and tables of what lies beneath each card."""

from freecell_engine.solver.kernels import memory_layout as layout
from freecell_engine.solver.kernels.bitboards import CLUBS, builders, highest, lowest
from freecell_engine.solver.kernels.jit import Words, at, kernel, lowest_index
from freecell_engine.solver.kernels.lower_bound import read_units
from freecell_engine.solver.kernels.memory_layout import ALL_CARDS, CELLS, COLUMN_COUNT, HOME


@kernel
def _note_card(space: Words, word: int, below: int) -> int:
    """Fill in the entry of the card that ends `word` from the entry `below` it, and return it."""
    card = lowest(word)
    index = lowest_index(card)
    entry = index + 1
    space[layout.UNCOVERED + entry] = word
    space[layout.BENEATH + entry] = space[layout.BENEATH + below] | card
    space[layout.HIGHER + entry] = space[layout.HIGHER + below] | ALL_CARDS & -16 << (index & ~3)
    higher_in_suit = ALL_CARDS & CLUBS << (index + 4) if card & space[layout.GOAL] else 0
    space[layout.BLOCKING + entry] = space[layout.BLOCKING + below] | higher_in_suit
    space[layout.DEALT_HIGH] |= card & space[layout.HIGHER + below]
    if card & space[layout.BLOCKING + below]:
        space[layout.DEALT_BLOCKING] |= card
        space[layout.DEALT_BLOCKING_BASES] |= highest(word & ALL_CARDS)

    # A run's gap counts for as long as anything lies on the card under it.
    under = word >> layout.UNDER_SHIFT
    space[layout.RANK_GAPS + entry] = space[layout.RANK_GAPS + under]
    space[layout.DEALT_FLOOR_RUNS] |= 0 if under else card
    if under and under == below:
        space[layout.DEALT_BASES] |= card
        gap = (index >> 2) - (lowest_index(space[layout.BENEATH + under]) >> 2)
        space[layout.RANK_GAPS + under] += max(gap, 0)
        space[layout.RANK_GAPS + entry] += max(gap, 0)
    return entry


@kernel
def read_board(space: Words) -> None:
    """Fill in START and the tables of the first position from BOARD."""
    start, board = at(space, layout.START), at(space, layout.BOARD)
    start[HOME] = board[0]
    start[CELLS] = space[layout.UNIT_BASES] = 0
    cursor = 1 + space[layout.CELL_COUNT]
    for cell in range(1, cursor):
        start[CELLS] |= board[cell]
    space[layout.DEALT_BASES] = space[layout.DEALT_FLOOR_RUNS] = space[layout.DEALT_HIGH] = 0
    space[layout.DEALT_BLOCKING] = space[layout.DEALT_BLOCKING_BASES] = 0
    for slot in range(layout.SUMMARY_SLOTS):
        space[layout.SUMMARISED + slot] = -1
    for column in range(space[COLUMN_COUNT]):
        word = entry = 0
        while board[cursor]:
            card = board[cursor]
            builds = card & builders(lowest(word), space[layout.BY_SUIT])
            word = word | card if builds else card | entry << layout.UNDER_SHIFT
            entry = _note_card(space, word, entry)
            space[layout.ORIGIN + entry] = column
            if space[layout.METHOD] >= layout.BEAM:
                read_units(space, entry)
            cursor += 1
        start[column] = word
        cursor += 1
