"""Reading the board: the first position, and tables of what lies beneath each card."""

from engine.kernels import workspace as ws
from engine.kernels.cardsets import CLUBS, builders, lowest
from engine.kernels.jit import Words, at, kernel, lowest_index
from engine.kernels.score import column_score, covering_score
from engine.kernels.workspace import ALL_CARDS, CELLS, COLUMN_COUNT, HOME


@kernel
def _describe(space: Words, word: int, below: int) -> None:
    """Fill in the tables for the card that ends `word`, from those of the card `below` it."""
    card = lowest(word)
    index = lowest_index(card)
    entry, beneath = index + 1, space[ws.BENEATH + below] | card
    space[ws.UNCOVERED + entry] = word
    space[ws.BENEATH + entry] = beneath
    space[ws.HIGHER + entry] = space[ws.HIGHER + below] | ALL_CARDS & -16 << (index & ~3)
    space[ws.BLOCKING + entry] = space[ws.BLOCKING + below] | ALL_CARDS & CLUBS << (index + 4)
    space[ws.STRANDED + entry] = ALL_CARDS & ~builders(ALL_CARDS & ~beneath)
    space[ws.COLUMN_SCORE + entry] = column_score(space, word) + (
        covering_score(space, word) if word >> ws.UNDER_SHIFT else space[ws.W_BREAK]
    )


@kernel
def read_board(space: Words) -> None:
    start, board = at(space, ws.START), at(space, ws.BOARD)
    start[HOME] = board[0]
    start[CELLS] = board[1] | board[2] | board[3] | board[4]
    cursor = 5
    for column in range(COLUMN_COUNT):
        word, below = 0, 0
        while board[cursor]:
            card = board[cursor]
            word = word | card if card & builders(lowest(word)) else card | below << ws.UNDER_SHIFT
            _describe(space, word, below)
            below = lowest_index(card) + 1
            space[ws.ORIGIN + below] = column
            cursor += 1
        start[column] = word
        cursor += 1
