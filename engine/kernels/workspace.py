"""The block of 64-bit words that a search works in, as Python and the kernels both see it.

A set of cards is a word with one bit for each card, in the order of `engine.cards.DECK`.
"""

ALL_CARDS = (1 << 52) - 1

# A position is 8 column words, then two sets of cards. A column word holds the run that ends
# the column and, from UNDER_SHIFT up, 1 + the card beneath that run, or 0 for the table. No
# move can disturb what lies beneath a run, so that card names the whole rest of the column.
COLUMN_COUNT = 8
CELLS, HOME = 8, 9
POSITION_WORDS = 10
UNDER_SHIFT = 52

# A move is its cards, with the piles that they leave and join. A pile is a word of the
# position; in a finished line it is a column, FIRST_CELL + a cell, or FOUNDATION.
SOURCE_SHIFT, TARGET_SHIFT = 52, 56
FIRST_CELL, FOUNDATION = 8, 12
NO_MOVE = 0

# A node is a position that has been expanded.
PARENT, MOVE, DEPTH = 10, 11, 12
NODE_WORDS = 13

# Values of METHOD, of AUTOMATIC, and of the status that `advance` returns.
BEST_FIRST, BEAM = range(2)
SEND_NONE, SEND_SAFE, SEND_ALL = range(3)
RUNNING, WON, EXHAUSTED, FULL = range(4)

LONGEST_LINE = 4096
MOST_MOVES = 128
SCORE_COUNT = 4096

_size = 0


def _reserve(words: int = 1) -> int:
    global _size
    _size += words
    return _size - words


# The request, written by Python.
METHOD = _reserve()
SIZE = _reserve()  # Words in the whole block.
AUTOMATIC = _reserve()  # Which cards go home without a choice.
WIDTH = _reserve()  # Positions in a layer of the beam.
BOUND = _reserve()  # The beam wants fewer moves than this, foundation moves left out.
WORK_LIMIT = _reserve()  # `advance` pauses when WORK reaches this.
BOARD = _reserve(65)  # Cards home; 4 cells; each column, deepest card first, then a 0.
RUN_LIMITS = _reserve(5 * 9)  # The longest run, at 9 * free cells + empty columns.

# Weights of the score; see score.py for what each one counts.
WEIGHTS = _size
W_MOVE = _reserve()
W_CARD = _reserve()
W_COLOUR_GAP = _reserve()
W_BREAK = _reserve()
W_BLOCKING_RUN = _reserve()
W_BLOCKING_CARD = _reserve()
W_HIGH_RUN = _reserve()
W_HIGH_CARD = _reserve()
W_HIGH_RANKS = _reserve()
W_STRANDED_RUN = _reserve()
W_LOW_BASE = _reserve()
W_COLUMN = _reserve()
W_CELL = _reserve()
W_CELL_FIGURE = _reserve()
W_CELL_STUCK = _reserve()
W_NO_ROOM = _reserve()
W_LITTLE_ROOM = _reserve()
W_NO_COLUMN = _reserve()
W_NEXT_DEPTH = _reserve()
W_NEAREST_DEPTH = _reserve()
W_STUCK_RUN = _reserve()
W_DEADLOCK = _reserve()
W_X = _reserve()
WEIGHT_COUNT = _size - WEIGHTS

# The answer, read by Python.
WORK = _reserve()  # Positions looked at. Python sets it to 0 to begin a search.
NODE_COUNT = _reserve()
NARROWED = _reserve()  # Whether the beam left any position out.
LINE_LENGTH = _reserve()
LINE = _reserve(LONGEST_LINE)

# Tables of the first position, by 1 + card. "Beneath" includes the card itself.
UNCOVERED = _reserve(53)  # The word of the column once this card ends it.
BENEATH = _reserve(53)
HIGHER = _reserve(53)  # Cards of a higher rank than one beneath.
BLOCKING = _reserve(53)  # Cards of the same suit as one beneath, and higher.
STRANDED = _reserve(53)  # Cards with nothing to build on but cards beneath.
COLUMN_SCORE = _reserve(53)
ORIGIN = _reserve(53)  # Its column.

# Scratch space.
START = _reserve(POSITION_WORDS)
CHILD = _reserve(POSITION_WORDS * 54)  # A stack, with a position for each card held back.
MOVES = _reserve(MOST_MOVES)
COVER = _reserve(65)
UNIT = _reserve(52)
UNIT_BASES = _reserve()

# Two queues of candidates, each a list for every score.
BEST, WORST, COUNT, DROPPED, LISTS = range(5)
QUEUE_WORDS = LISTS + SCORE_COUNT
QUEUES = _reserve(2 * QUEUE_WORDS)
LAYER = _reserve()

# The rest holds the hash table, then nodes growing up and candidates growing down.
TABLE_MASK = _reserve()
NODES_START = _reserve()
NODES_END = _reserve()
CANDIDATES_START = _reserve()
FREE_CANDIDATE = _reserve()
TABLE = _reserve(0)
