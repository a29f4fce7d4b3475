"""What a search may spend, and what it answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from threading import Event

from freecell_engine.core.board import Move

DEFAULT_SECONDS = 1.0


class Verdict(StrEnum):
    """Whether a board can be won.

    `LOST` is always a proof. A search that meets any of its limits first says `UNKNOWN`.
    """

    WINNABLE = "winnable"
    LOST = "lost"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Limits:
    """What a search may spend. It ends at the first limit that it meets.

    `first` stops at the first win or proof. With `within`, only a win of at most so many moves
    counts for that, and any search stops once it has proved that there is none. `work` counts
    positions looked at; a search with a `work` limit runs on one thread, so that with
    `seconds=None` it is repeatable. Setting `cancel` from another thread ends the search with the
    best answer so far. `progress` is told the share of the limits that is used, from any of the
    search's threads.
    """

    seconds: float | None = DEFAULT_SECONDS
    first: bool = False
    work: int | None = None
    memory_mb: int = 128
    threads: int = 2
    cancel: Event | None = None
    progress: Callable[[float], None] | None = None
    within: int | None = None


@dataclass(frozen=True)
class Solution:
    """A search's answer: its verdict and the shortest win that it found.

    `moves` go on to the goal's last card and include those that the app makes by itself. No win is
    shorter than `lower_bound`. `work` counts positions looked at. A loss that
    `rests_on_no_take_back` might be a win if cards could leave the foundations.
    """

    verdict: Verdict
    moves: tuple[Move, ...] = ()
    lower_bound: int = 0
    work: int = 0
    rests_on_no_take_back: bool = False

    @property
    def optimal(self) -> bool:
        """Whether it is proved that no shorter win exists."""
        return self.verdict is Verdict.WINNABLE and len(self.moves) <= self.lower_bound

    def within(self, moves: int | None) -> "Solution":
        """The answer where a win may take at most so many moves: "lost" is still a proof."""
        if moves is None or self.verdict is Verdict.LOST:
            return self
        if self.lower_bound > moves:
            return replace(self, verdict=Verdict.LOST, moves=())
        return (
            self if len(self.moves) <= moves else replace(self, verdict=Verdict.UNKNOWN, moves=())
        )

    @property
    def moves_to_win(self) -> int | None:
        """The length of the win, or None if there is none."""
        return len(self.moves) if self.verdict is Verdict.WINNABLE else None


Ranking = Sequence[tuple[Move, Solution]]
"""Moves, each with the best answer that starts with it. `optimal` is among such lines."""
