"""A lower bound on the moves that a position needs, those of the GOAL going home left out.

Suppose that there were cells without end, each able to hold a whole *unit*: a run, or a card where
runs do not move. A unit would then have to move only to break a deadlock, in which cards wait for
each other to go home. The bound is the fewest units whose removal breaks every deadlock. No real
win of any variant is shorter, because a move lifts cards of only one unit that has not moved
before. Paul and Helmert (2016) give this bound for single cards.

Most deadlocks are a *blocking* unit, above a lower card of the same suit. The cards that still lie
as dealt in other units are *standing*. Their deadlocks depend on that set alone, so are kept by it.
"""

from freecell_engine.solver.kernels import memory_layout as layout
from freecell_engine.solver.kernels.bitboards import CLUBS, highest, lowest
from freecell_engine.solver.kernels.jit import Words, count, kernel, lowest_index
from freecell_engine.solver.kernels.memory_layout import ALL_CARDS, COLUMN_COUNT, UNDER_SHIFT
from freecell_engine.solver.kernels.transpositions import MIX

MOST_STEPS = 20_000
"""The steps for one bound, vast on a contrived board. Giving up only lowers the bound. Guess."""


@kernel
def _fewest_lifts(space: Words, standing: int) -> int:
    """The units to lift before the standing cards of the GOAL can all go home."""
    goal = space[layout.GOAL]
    if not standing & goal:
        return 0
    slot = space[layout.LIFTS_START] + (standing * MIX >> 36 & space[layout.LIFTS_MASK])
    if space[slot] & ALL_CARDS == standing:
        return space[slot] >> UNDER_SHIFT
    space[layout.WORK] += 1
    space[layout.STEPS_LEFT] -= 1
    if space[layout.STEPS_LEFT] < 0:
        return 0
    rest, before = standing, 0
    while rest != before:
        before = rest
        for suit in range(4):
            card = lowest(rest & goal & CLUBS << suit)
            rest ^= 0 if space[layout.COVER + lowest_index(card)] & rest else card
    if rest != standing:
        fewest = _fewest_lifts(space, rest)
        space[slot] = standing | fewest << UNDER_SHIFT
        return fewest
    # One of the four suits must be the next to advance.
    fewest = 52
    for suit in range(4):
        index = lowest_index(standing & goal & CLUBS << suit)
        lifted = space[layout.COVER + index] & standing
        if lifted & space[layout.DEALT_RUN + index] * space[layout.RUNS_MOVE]:
            lifted |= space[layout.DEALT_RUN + index] & standing
        lifts = count(lifted & space[layout.UNIT_BASES])
        if 0 < lifts < fewest:
            lifts += _fewest_lifts(space, standing ^ lifted)
            fewest = min(fewest, lifts)
    space[slot] = standing | fewest << UNDER_SHIFT
    return fewest


@kernel
def blocking_cards(space: Words, word: int) -> int:
    """The cards of a column's run that are in blocking units."""
    blocking = word & space[layout.BLOCKING + (word >> UNDER_SHIFT)]
    return word & ALL_CARDS if blocking and space[layout.RUNS_MOVE] else blocking


@kernel
def count_units(space: Words, cards: int) -> int:
    """The units among some cards of one run."""
    return int(cards != 0) if space[layout.RUNS_MOVE] else count(cards)


@kernel
def moves_needed(space: Words, position: Words, most: int) -> int:
    """The lower bound for a position. If that is `most` or more, any number from `most` to it."""
    must_move = standing = 0
    for column in range(space[COLUMN_COUNT]):
        word = position[column]
        run, under, blocking = word & ALL_CARDS, word >> UNDER_SHIFT, blocking_cards(space, word)
        must_move += space[layout.MUST_MOVE + under] + count_units(space, blocking)
        base = highest(run)
        is_as_dealt = under or base & space[layout.DEALT_FLOOR_RUNS]
        dealt = space[layout.DEALT_RUN + lowest_index(base)] if is_as_dealt else 0
        standing |= space[layout.STANDING + under] | run & dealt & ~blocking
    if must_move >= most:
        return must_move
    space[layout.STEPS_LEFT] = MOST_STEPS
    return must_move + _fewest_lifts(space, standing)


@kernel
def read_units(space: Words, entry: int) -> None:
    """Fill in the tables for a dealt card, once those of the cards beneath it are."""
    word, card = space[layout.UNCOVERED + entry], 1 << entry - 1
    run, under, blocking = word & ALL_CARDS, word >> UNDER_SHIFT, blocking_cards(space, word)
    space[layout.MUST_MOVE + entry] = space[layout.MUST_MOVE + under] + count_units(space, blocking)
    space[layout.STANDING + entry] = space[layout.STANDING + under] | run & ~blocking
    space[layout.UNIT_BASES] |= highest(run) if space[layout.RUNS_MOVE] else card
    space[layout.COVER + entry - 1] = 0
    beneath = space[layout.BENEATH + entry]
    while beneath:
        index = lowest_index(beneath)
        space[layout.COVER + index] |= card if index != entry - 1 else 0
        if run >> index & 1:
            space[layout.DEALT_RUN + index] = run
        beneath &= beneath - 1
