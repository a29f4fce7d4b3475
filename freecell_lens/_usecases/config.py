"""The tuned numbers of the use cases."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SolveConfig:
    """What `solve` may spend when the player has not said."""

    verdict_s: float = 10
    """A hard verdict is worth a longer wait than a shorter win. See benchmarks/solver_length.py."""
    study_s: float = 1
    """For a report: to rank the moves, and for each verdict with fewer cells. Guess."""
    memory_mb: int = 512
    """For the positions of one search from the command line. Guess."""


@dataclass(frozen=True)
class ProgressConfig:
    """How a use case's time divides between its steps."""

    reading_picture: float = 0.2
    """Share of an analysis. Guess."""
    reading_video: float = 0.7
    """Share of a review. Guess."""


SOLVE = SolveConfig()
PROGRESS = ProgressConfig()
