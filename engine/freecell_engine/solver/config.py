"""The solver's tuned numbers. They change a search's speed and its win's length, never a proof.

Work is counted in positions looked at. Points are those of a position's score, where less is
better. Numbers that are compiled into the kernels stand in `kernels/`.

Those that are part of a cache's key are told apart by identity, which is quicker.
"""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class BestFirstConfig:
    """The passes that find a verdict: some quick ones, then a complete one.

    A pass that has not won soon tends to be stuck, and a fresh start is cheaper than going on.
    """

    quick: tuple[tuple[int, int, int, int], ...] = (
        (300, 12, 1, 2),
        (500, 12, 1, 3),
        (1000, 19, 12, 3),
        (3000, 22, 12, 4),
        (6000, 16, 40, 5),
    )
    """For each quick pass: the most positions, the points that a move adds, the gain that cuts off
    the moves after it, and the longest compound move. See benchmarks/tune_solver.py."""
    complete_move_cost: int = 16
    """The points that a move adds in the complete pass. Guess."""
    visit_penalty: int = 40
    """The points added each time that the positions with the same cards buried double.

    It leads out of large dead ends: with it, deal 57148 takes a thirtieth of the work. Guess.
    """
    single_card_divisor: int = 3
    """Divides a move's cost where cards move singly, as a card gains less than a run. Guess."""


@dataclass(frozen=True)
class BeamConfig:
    """The ever wider beams that shorten a win."""

    first_width: int = 24
    """The positions in a layer of the first beam. Guess."""
    growth: int = 5
    """The factor by which each beam is wider than the one before. Guess."""
    last_growth: int = 15
    """If the budget allows no more than this factor, the next beam takes all of it. Guess."""
    budget_share: float = 0.85
    """The share of what is left that the last beam aims at: one cut short is wasted. Guess."""
    bytes_per_width: int = 4000
    """The bytes that a beam keeps for each unit of its width, over all its layers. Guess."""
    bound_cost: int = 12
    """The points for each move of the lower bound. See benchmarks/solver_length.py."""
    goal_bound_cost: int = 60
    """The same for a goal short of the win, which the network knows nothing of. Guess."""


@dataclass(frozen=True)
class ProofConfig:
    """The exact passes, each of which raises the lower bound by a move."""

    growth: int = 4
    """The factor by which a pass is expected to have more positions than the last. Guess."""
    bytes_per_position: int = 64
    """The bytes that a pass would like for each of those. Guess."""
    share_of_beams: float = 1.0
    """On one thread, the work that they get for each unit of the beams'. Guess."""
    first_work: int = 20_000
    """The positions that they get first, for a goal that may be a few moves away. Guess."""
    gap_from_above: int = 2
    """With the bound this far below the shortest win, beams give way to an exact pass. Guess."""


@dataclass(frozen=True, eq=False)
class PassConfig:
    """What holds for passes of both kinds."""

    slice_work: int = 4000
    """The positions between two looks at the clock: about a millisecond. Guess."""
    weight_noise: float = 0.15
    """The deviation of output weights, as a share, in a pass meant to take another path. Guess."""


@dataclass(frozen=True)
class WorkspaceConfig:
    """The memory that passes work in."""

    kept_bytes: int = 16 << 20
    """The size of the workspace that a thread makes for its first search and keeps. Guess."""
    least_bytes: int = 2 << 20
    """The size that a pass may use, however low the memory limit. Guess."""
    huge_pages_from_bytes: int = 16 << 20
    """A larger workspace asks for huge pages, to save thousands of page faults. Guess."""
    cached_tasks: int = 64
    """For how many games and rules the quick passes are kept; read on import. Guess."""
    cached_runs: int = 6000
    """How many runs of cards are kept for decoding wins; read on import. Guess."""


BEST_FIRST = BestFirstConfig()
BEAMS = BeamConfig()
PROOFS = ProofConfig()
PASSES = PassConfig()
WORKSPACES = WorkspaceConfig()
