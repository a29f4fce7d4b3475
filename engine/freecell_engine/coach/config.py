"""The tuned numbers of the coach."""

from dataclasses import dataclass

from freecell_engine.solver.solution import Limits


@dataclass(frozen=True)
class SearchConfig:
    """How long the coach searches, and how much it remembers."""

    quick: Limits = Limits(seconds=0.05)
    """Keeps up with a player, within about 1% of the shortest. See benchmarks/solver_length.py."""
    patient: Limits = Limits(seconds=20, first=True)
    """For the rare position that the quick search leaves open. Guess."""
    aside: Limits = Limits(seconds=0.3, first=True, threads=1)
    """For a question that is not about the board in play. Guess."""
    proving: Limits = Limits(seconds=1, memory_mb=8, threads=1)
    """For a shorter plan, or a proof that there is none, while a hint stands. Guess."""
    detour: Limits = Limits(seconds=None, work=5000, first=True)
    """For each line that is tried round a refused move. Guess."""
    most_detours: int = 300
    """How many are tried, which takes about 0.3 s. Guess."""
    most_guesses: int = 4
    """Boards of a doubtful reading that get a short win, which costs a hundred verdicts. Guess."""
    most_positions: int = 3000
    """Positions remembered: some games' worth, in a few megabytes. Guess."""


@dataclass(frozen=True)
class PlayConfig:
    """What the coach expects of players and their apps."""

    moves_to_find_cells: int = 1
    """The moves that a plan may waste to show which places are the cells. Guess."""
    most_moves_unseen: int = 3
    """Moves of the plan that a quick player may make between two readings. Guess."""
    bounces_to_learn: int = 2
    """Runs put back before the run limit drops: one may be a slip of the hand. Guess."""
    slips: int = 1
    """How often a card may come back before the app is taken to refuse its move. Guess."""
    last_tries: int = 3
    """How often a refused move is still offered if no other wins. Guess."""
    most_refusals: int = 200
    """Refused moves that are remembered. Guess."""
    stops_to_learn: int = 2
    """Cards left lying before autoplay is no longer awaited: one may be a busy app. Guess."""


SEARCH = SearchConfig()
PLAY = PlayConfig()
