"""The shape of a game: its places, and what may be built on what."""

from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from freecell_engine.core.cards import DECK, KING, Card, is_red, rank_of, suit_of
from freecell_engine.core.places import Place


class Build(StrEnum):
    """How a column is built down: in alternate colours, or in one suit."""

    COLOURS = "colours"
    SUIT = "suit"


class Spaces(StrEnum):
    """Which cards may start an empty column."""

    ANY = "any"
    KINGS = "kings"


@dataclass(frozen=True)
class Variant:
    """A game of the FreeCell family. What one app does within a game is its `Rules`."""

    columns: int = 8
    cells: int = 4
    build: Build = Build.COLOURS
    spaces: Spaces = Spaces.ANY

    @cached_property
    def column_places(self) -> tuple[Place, ...]:
        return tuple(Place("column", number) for number in range(self.columns))

    @cached_property
    def cell_places(self) -> tuple[Place, ...]:
        return tuple(Place("cell", number) for number in range(self.cells))

    @cached_property
    def places(self) -> tuple[Place, ...]:
        """The columns, then the cells: every place that a card can leave."""
        return self.column_places + self.cell_places

    @cached_property
    def dealt_to_cells(self) -> int:
        """How many cards a deal puts in cells: as in Eight Off and Seahaven, those left over."""
        is_relative = (self.columns, self.cells) in ((8, 8), (10, 4)) and self.build is Build.SUIT
        return len(DECK) % self.columns if is_relative else 0

    def can_stack(self, card: Card, under: Card) -> bool:
        """Whether `card` may lie on `under` in a column."""
        if rank_of(under) != rank_of(card) + 1:
            return False
        if self.build is Build.SUIT:
            return suit_of(under) == suit_of(card)
        return is_red(under) != is_red(card)

    def can_start_column(self, card: Card) -> bool:
        """Whether `card` may go to an empty column."""
        return self.spaces is Spaces.ANY or rank_of(card) == KING


FREECELL = Variant()
BAKERS = Variant(build=Build.SUIT)
EIGHT_OFF = Variant(cells=8, build=Build.SUIT, spaces=Spaces.KINGS)
SEAHAVEN = Variant(columns=10, build=Build.SUIT, spaces=Spaces.KINGS)
GAMES = {"freecell": FREECELL, "bakers": BAKERS, "eight-off": EIGHT_OFF, "seahaven": SEAHAVEN}
COLUMN_COUNTS, CELL_COUNTS = range(4, 11), range(9)


@dataclass(frozen=True)
class GameChoice:
    """The rules of a game that the player has named. One that is None is left to be found."""

    columns: int | None = None
    cells: int | None = None
    build: Build | None = None
    spaces: Spaces | None = None

    @classmethod
    def of(cls, variant: Variant) -> "GameChoice":
        """The choice of every rule of a game."""
        return cls(variant.columns, variant.cells, variant.build, variant.spaces)

    @cached_property
    def named(self) -> dict[str, Any]:
        """The rules that are not None, by name."""
        return {name: rule for name, rule in asdict(self).items() if rule is not None}

    def over(self, other: "GameChoice") -> "GameChoice":
        """This choice, with the rules that it leaves open taken from another."""
        return replace(other, **self.named)

    def variant(self, otherwise: Variant = FREECELL) -> Variant:
        """The game with these rules, and the rest as in `otherwise`."""
        return replace(otherwise, **named) if (named := self.named) else otherwise
