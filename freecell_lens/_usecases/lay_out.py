"""Helps to lay out a numbered deal with real cards, and checks a photo of the result."""

from itertools import zip_longest
from typing import NamedTuple

from freecell_engine.core.board import Board
from freecell_engine.core.cards import Card
from freecell_engine.core.deals import deal
from freecell_engine.core.places import Place
from freecell_engine.core.variant import GameChoice
from freecell_lens._usecases.pictures import PictureSource
from freecell_lens._usecases.read import ReadOptions, read_picture
from freecell_vision.reading import Reading


class Mislaid(NamedTuple):
    """A place that holds the card `seen` where the deal has `wanted`. Either may be none."""

    place: Place
    depth: int
    seen: Card | None
    wanted: Card | None


class LayingOut(NamedTuple):
    """A deal's board and, if a photo was given, its reading."""

    number: int
    board: Board
    reading: Reading | None = None

    @property
    def rows(self) -> list[list[Card]]:
        """The cards in the order in which they are laid: row by row, from the left."""
        return [list(filter(None, row)) for row in zip_longest(*self.board.columns)]

    @property
    def mislaid(self) -> list[Mislaid] | None:
        """Where the photo differs from the deal; None unless it was read for sure."""
        if not (self.reading and self.reading.status == "ok" and (seen := self.reading.board)):
            return None
        return [
            Mislaid(place, depth, *cards)
            for place in self.board.variant.column_places
            for depth, cards in enumerate(zip_longest(seen.pile(place), self.board.pile(place)))
            if cards[0] != cards[1]
        ]


def lay_out(
    number: int, easy: bool, choice: GameChoice, photo: PictureSource | None = None
) -> LayingOut:
    """A deal to lay out, checked against any photo. Raises BadInputError."""
    board = deal(number, easy, variant := choice.variant())
    if photo is None:
        return LayingOut(number, board)
    # The reader is not told the number, or it would see what it expects.
    options = ReadOptions(choice=choice.over(GameChoice(variant.columns, variant.cells)))
    return LayingOut(number, board, read_picture(photo, options).reading)
