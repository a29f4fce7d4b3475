"""How far a position seems to be from a win. The score guides a search and proves nothing."""

from engine.kernels import workspace as ws
from engine.kernels.cardsets import BLACK, CLUBS, KINGS, RED, builders, highest, lowest, next_cards
from engine.kernels.jit import Words, count, kernel, lowest_index
from engine.kernels.workspace import ALL_CARDS, CELLS, COLUMN_COUNT, HOME

FIGURES = KINGS | KINGS >> 4 | KINGS >> 8


@kernel
def column_score(space: Words, word: int) -> int:
    run, under = word & ALL_CARDS, word >> ws.UNDER_SHIFT
    blocking, high = run & space[ws.BLOCKING + under], run & space[ws.HIGHER + under]
    return (
        space[ws.COLUMN_SCORE + under]
        + space[ws.W_BLOCKING_RUN] * (blocking != 0)
        + space[ws.W_BLOCKING_CARD] * count(blocking)
        + space[ws.W_HIGH_RUN] * (high != 0)
        + space[ws.W_HIGH_CARD] * count(high)
    )


@kernel
def covering_score(space: Words, word: int) -> int:
    """What a run adds to the score of its column for as long as it is not wholly gone."""
    run, under = word & ALL_CARDS, word >> ws.UNDER_SHIFT
    base = highest(run)
    if not under:
        return space[ws.W_LOW_BASE] * (base & KINGS == 0) + space[ws.W_COLUMN]
    ranks_down = (lowest_index(base) >> 2) - (lowest_index(space[ws.BENEATH + under]) >> 2)
    stranded = base & space[ws.STRANDED + under] & space[ws.HIGHER + under]
    return (
        space[ws.W_BREAK]
        + (space[ws.W_HIGH_RANKS] * max(ranks_down, 0) >> 2)
        + space[ws.W_STRANDED_RUN] * (stranded != 0)
    )


@kernel
def score(space: Words, position: Words) -> int:
    home, cells = position[HOME], position[CELLS]
    total, tops, bases, empty_columns = 0, 0, 0, 0
    for column in range(COLUMN_COUNT):
        word = position[column]
        total += column_score(space, word)
        tops |= lowest(word)
        bases |= highest(word & ALL_CARDS | 1) if word >> ws.UNDER_SHIFT else 0
        empty_columns += word == 0
        total += space[ws.W_LOW_BASE] * (0 < word < 1 << 48)
    total += space[ws.W_COLUMN] * (8 - empty_columns)

    room = 4 - count(cells) + empty_columns
    fitting = builders(tops)
    total += (
        space[ws.W_CARD] * (52 - count(home))
        + space[ws.W_COLOUR_GAP] * abs(count(home & CLUBS * RED) - count(home & CLUBS * BLACK))
        + space[ws.W_CELL] * count(cells)
        + space[ws.W_CELL_FIGURE] * count(cells & FIGURES)
        + space[ws.W_CELL_STUCK] * count(cells & ~fitting)
        + space[ws.W_STUCK_RUN] * (8 - count(bases & fitting))
        + space[ws.W_NO_ROOM] * (room == 0)
        + space[ws.W_LITTLE_ROOM] * (room <= 1)
        + space[ws.W_NO_COLUMN] * (empty_columns == 0)
    )

    wanted, nearest = next_cards(home), 9
    while wanted:
        card = lowest_index(wanted) + 1
        word = position[space[ws.ORIGIN + card]]
        buried = space[ws.BENEATH + (word >> ws.UNDER_SHIFT)]
        depth = count((buried | word & ALL_CARDS) & ~space[ws.BENEATH + card])
        depth = depth if buried & lowest(wanted) else 0
        total += space[ws.W_NEXT_DEPTH] * depth
        nearest = min(nearest, max(depth, 1))
        wanted ^= lowest(wanted)
    return total + space[ws.W_NEAREST_DEPTH] * nearest
