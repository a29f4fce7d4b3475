"""The tuned numbers of analysis."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DeadEndConfig:
    """How a lost game's dead end is sought."""

    most_boards: int = 150
    """Boards whose moves are tried: a few tenths of a second. Guess."""


DEAD_ENDS = DeadEndConfig()
