"""What a player wants to reach: the win, or some cards home."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from operator import ge
from typing import NamedTuple

from freecell_engine.core.cards import KING, SUITS

Ranks = tuple[int, ...]
"""A rank for each foundation, in the order of SUITS."""


class Want(NamedTuple):
    """A part of a goal: `how_many` cards of this `rank`, from among these `suits`."""

    rank: int
    suits: tuple[int, ...] = tuple(range(len(SUITS)))
    how_many: int = 1


@dataclass(frozen=True)
class Goal:
    """Cards to send home. It is met once the foundations have reached any one of its `targets`."""

    wants: tuple[Want, ...]
    targets: tuple[Ranks, ...]

    @classmethod
    def of(cls, wants: Iterable[Want]) -> "Goal":
        """The goal that has all these parts."""
        parts, targets = tuple(dict.fromkeys(wants)), {(0,) * len(SUITS)}
        for rank, suits, how_many in parts:
            raised = {
                tuple(max(top, rank * (suit in chosen)) for suit, top in enumerate(target))
                for target in targets
                for chosen in combinations(suits, how_many)
            }
            targets = {t for t in raised if not any(o != t and _reaches(t, o) for o in raised)}
        return cls(parts, tuple(sorted(targets)))

    def __hash__(self) -> int:
        return hash(self.targets)

    @cached_property
    def is_win(self) -> bool:
        return self.targets == WIN.targets

    def is_met(self, foundations: Ranks) -> bool:
        return any(_reaches(foundations, target) for target in self.targets)


def cards_short(foundations: Ranks, target: Ranks) -> int:
    """How many cards must still go home for the foundations to reach a target."""
    return sum([max(wanted - rank, 0) for rank, wanted in zip(foundations, target, strict=True)])


def _reaches(foundations: Sequence[int], target: Sequence[int]) -> bool:
    return all(map(ge, foundations, target))


WIN = Goal.of([Want(KING, how_many=len(SUITS))])
