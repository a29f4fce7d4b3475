"""What the score is made from: counts of cards, picked by how well they foretell a short win.

A *base* is the deepest card of a run. A card is *high* if it lies above one of a lower rank,
and *blocking* if that one is of its own suit; a run is so if any of its cards is. A run that
lies on the table has a *floor* in place of a base, and a blocking run on top is *stuck*.
"""

from freecell_engine.solver.kernels import memory_layout as layout
from freecell_engine.solver.kernels.bitboards import (
    BLACK,
    CLUBS,
    KINGS,
    RED,
    builders,
    highest,
    holders,
    lowest,
    next_cards,
)
from freecell_engine.solver.kernels.jit import Words, at, count, kernel, lowest_index, shorts
from freecell_engine.solver.kernels.memory_layout import ALL_CARDS, CELLS, COLUMN_COUNT, HOME
from freecell_engine.solver.kernels.transpositions import MIX

NEAR_RANKS = 5
"""A card more ranks than this above the one that its foundation waits for is far. Guess."""
DEEP = 9
"""The most cards that are counted on the wanted card that is least buried. Guess."""
LAST_CARD = 1 << 51
# The words of a column's summary. RUN also has the column's RANK_GAPS, above its cards.
RUN, TOP, UNDER, BASE, FLOOR, HIGH, BLOCKING, STUCK = range(layout.SUMMARY_WORDS)


@kernel
def _summary(space: Words, word: int) -> Words:
    """The sets of cards of a column. Few columns are ever new, so these are kept in a cache."""
    slot = word * MIX >> 40 & layout.SUMMARY_SLOTS - 1
    summary = at(space, layout.SUMMARIES + slot * layout.SUMMARY_WORDS)
    if space[layout.SUMMARISED + slot] != word:
        space[layout.SUMMARISED + slot] = word
        run, under = word & ALL_CARDS, word >> layout.UNDER_SHIFT
        summary[RUN] = run | space[layout.RANK_GAPS + under] << layout.UNDER_SHIFT
        summary[TOP] = lowest(run)
        summary[UNDER] = lowest(space[layout.UNCOVERED + under])
        summary[BASE] = highest(run) if under else 0
        summary[FLOOR] = 0 if under else highest(run)
        summary[HIGH] = run & space[layout.HIGHER + under]
        summary[BLOCKING] = run & space[layout.BLOCKING + under]
        summary[STUCK] = summary[BASE] if summary[BLOCKING] else 0
    return summary


@kernel
def _depth(space: Words, position: Words, card: int) -> int:
    """The cards on a buried card, or 0 for no card."""
    entry = lowest_index(card | LAST_CARD) + 1
    word = position[space[layout.ORIGIN + entry]]
    column = word & ALL_CARDS | space[layout.BENEATH + (word >> layout.UNDER_SHIFT)]
    return count(column & ~space[layout.BENEATH + entry]) if card else 0


@kernel
def describe(space: Words, position: Words) -> None:
    """Write the FEATURES of a position. Changing them calls for new weights."""
    home, cells, by_suit = position[HOME], position[CELLS], space[layout.BY_SUIT]
    runs = tops = unders = bases = floors = high = blocking = stuck = 0
    for column in range(space[COLUMN_COUNT]):
        summary = _summary(space, position[column])
        runs += summary[RUN]
        tops += summary[TOP]
        unders += summary[UNDER]
        bases += summary[BASE]
        floors += summary[FLOOR]
        high += summary[HIGH]
        blocking += summary[BLOCKING]
        stuck += summary[STUCK]

    runs, rank_gaps = runs & ALL_CARDS, runs >> layout.UNDER_SHIFT
    buried = ALL_CARDS ^ (home | cells | runs)
    high |= buried & space[layout.DEALT_HIGH]
    all_bases = bases | buried & space[layout.DEALT_BASES]
    high_bases = high & all_bases
    blocking |= buried & space[layout.DEALT_BLOCKING]
    blocking_bases = stuck | buried & space[layout.DEALT_BLOCKING_BASES]
    first = next_cards(home)
    second = first << 4
    far = ~home << 4 * NEAR_RANKS
    fitting, wanted_tops = builders(tops, by_suit), holders(bases, by_suit)

    first_depths = second_depths = 0
    nearest = DEEP if first & buried == first else 1
    for suit in range(4):
        depth = _depth(space, position, first & buried & CLUBS << suit)
        first_depths += depth
        nearest = min(nearest, depth if depth else DEEP)
        second_depths += _depth(space, position, second & buried & CLUBS << suit)

    features = shorts(at(space, layout.FEATURES))
    features[0] = count(home)
    features[1] = abs(count(home & CLUBS * RED) - count(home & CLUBS * BLACK))
    # Cells and columns are counted as in standard FreeCell with as many empty.
    features[2] = count(cells) + 4 - space[layout.CELL_COUNT]
    features[3] = count(cells & far)
    features[4] = count(cells & fitting)
    features[5] = count(tops) + 8 - space[COLUMN_COUNT]
    features[6] = count(tops & far)
    features[7] = count(tops & wanted_tops)
    features[8] = count((tops | cells) & first)
    features[9] = count(tops & first & holders(stuck | cells, by_suit))
    features[10] = count(runs & builders(runs, by_suit))
    features[11] = count(runs & far)
    features[12] = count(runs & first)
    features[13] = count(runs & second)
    features[14] = count(unders & first)
    features[15] = count(floors & KINGS)
    features[16] = count(bases)
    features[17] = count(bases & wanted_tops)
    features[18] = count(all_bases)
    features[19] = count(unders & ~space[layout.DEALT_FLOOR_RUNS])
    features[20] = rank_gaps
    features[21] = count(high)
    features[22] = count(high & holders(cells, by_suit))
    features[23] = count(high & builders(blocking_bases, by_suit))
    features[24] = count(high_bases)
    features[25] = count(high_bases & fitting)
    features[26] = count(high_bases & first)
    features[27] = count(high_bases & far)
    features[28] = count(blocking)
    features[29] = count(blocking_bases)
    features[30] = count(blocking_bases & far)
    features[31] = count(stuck & fitting)
    features[32] = count(stuck & builders(unders, by_suit))
    features[33] = first_depths
    features[34] = second_depths
    features[35] = nearest
