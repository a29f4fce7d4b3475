"""Why a picture has no board, or no sure one. `freecell_lens._words` puts each into words."""

from enum import Enum, auto


class Obstacle(Enum):
    """What keeps a whole board from being read for sure. A `Doubt` is about one card.

    One that ends a reading is raised as NoBoardError. One that leaves a guess is its "caveat".
    """

    # There is no FreeCell board.
    NO_CARDS = auto()
    NO_COLUMNS = auto()
    TOO_MANY_COLUMNS = auto()
    UNEVEN_COLUMNS = auto()
    TOO_MANY_PLACES = auto()
    SHORT_DECK = auto()
    OTHER_GAME = auto()
    """The table has other numbers of cells or columns than the game that it was read as."""
    OWN_PAGE = auto()
    """The board is in one of our reports. Only the tracker minds."""

    # There is one, but its arrangement is unclear.
    TOP_ROW_UNCLEAR = auto()
    EMPTY_COLUMNS_UNCLEAR = auto()
    COUNT_UNCLEAR = auto()
    CELLS_UNCLEAR = auto()
    CELLS_OR_CARDS_UNCLEAR = auto()

    # Its cards cannot all be named.
    CARD_COVERED = auto()
    CARD_MISSING = auto()
    INDEX_HIDDEN = auto()
    """A fan of real cards has a card whose index does not show."""
    ILLEGAL_MOVE = auto()
    """Under a camera, a card has been put where no move can take it."""
    CARD_IN_THE_AIR = auto()
    CARD_MISPLACED = auto()
    """A card lies deeper than any is dealt, on one that it does not build on."""
    BOARD_COVERED = auto()
    HARD_TO_READ = auto()
    OPEN_DOUBTS = auto()
    """The doubts allow too many boards to list, or boards of different shapes."""


class NoBoardError(Exception):
    """Raised when the piles are not those of FreeCell. `cards_seen` goes with SHORT_DECK."""

    def __init__(self, obstacle: Obstacle, cards_seen: int = 0) -> None:
        super().__init__(obstacle, cards_seen)
        self.obstacle, self.cards_seen = obstacle, cards_seen
