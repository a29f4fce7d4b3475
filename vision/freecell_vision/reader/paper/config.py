"""The tuned numbers for real cards. The unit of length is an index, from rank to suit."""

from dataclasses import dataclass


@dataclass(frozen=True)
class IndexConfig:
    """Finding and naming indexes: indexes.py."""

    searched_px: tuple[int, ...] = (1000, 600, 360, 1600)
    """The longer side of the picture at each try to find the indexes' size. Guess."""
    stray: float = 2
    """Fewer sure indexes, at every size, are other signs and tell no size. Guess."""
    plenty: float = 12
    """So many sure indexes end that search. See benchmarks/photos.py."""
    best_px: float = 18
    """The length of index at which the finder is run again. Guess."""
    near_enough: float = 1.22
    """Within this factor of that length, it is not run again. Guess."""
    largest_px: int = 2200
    """The longer side that a picture is never enlarged beyond. Guess."""
    least_found: float = -3.0
    """The finder's log odds from which the namer is asked. Guess."""
    most_found: int = 260
    """How many it is asked about: a deck with four indexes shows about 150. Guess."""
    sure: float = 2.0
    """The log odds of both networks together from which an index is relied on. Guess."""
    plain: float = 16.0
    """Those from which it counts in full towards the choice of a size. Guess."""
    discount: float = 0.2
    """The share of the usual index's log odds that each index loses. Guess."""
    least_kept: float = -5.0
    """The log odds below which it is dropped. Guess."""
    apart: float = 0.55
    """Two indexes are never nearer than this. Guess."""
    least_known: float = -2.0
    """The namer's log odds from which an index still lies where a camera saw it. Guess."""
    known_probability: float = 0.1
    """The probability that its name must have there. Guess."""
    fewest_for_shift: int = 3
    """So many indexes that were seen before show how far the picture has moved. Guess."""
    least_probability: float = 5e-4
    """No rank or suit is less likely than this on the evidence of one index. Guess."""


@dataclass(frozen=True)
class PlaneConfig:
    """Fitting the table's plane: pose.py."""

    most_tilt_degrees: int = 52
    """How far from straight above the camera may be. Guess."""
    tilt_step_degrees: int = 4
    """The step of that search. Guess."""
    noise: float = 0.07
    """How much one table's indexes vary in length, as a share, and in radians. Guess."""
    usual_tilt_degrees: float = 18
    """The deviation of the tilt that is expected. Guess."""
    fewest_indexes: int = 30
    """With fewer, a camera keeps the plane that it had. Guess."""
    most_lean: float = 0.6
    """An index that leans more, in radians, is on a stray card. Guess."""
    most_factor: float = 1.55
    """One that is so many times longer or shorter than the usual is none. Guess."""


@dataclass(frozen=True)
class FanConfig:
    """Joining indexes to cards, and cards to fans: cards.py and fans.py."""

    usual_diagonal: complex = 2.9 + 3.7j
    """From an index to the opposite one, if no card shows both. Guess."""
    margins: complex = 0.58 + 1.4j
    """What a card's width and height add to that. Guess."""
    lean_share: float = 0.6
    """How much of an index's lean, which is measured roughly, is taken for its card's. Guess."""
    same_place: float = 0.52
    """Indexes that put a card within this of each other are one card's. Guess."""
    same_place_and_name: float = 1.1
    """The same, if they also agree on the name. Guess."""
    four_index_share: float = 0.25
    """The share of right-hand indexes from which a deck has four. Guess."""
    most_drift: float = 0.62
    """How far to the side a card may lie of the one under it, in card widths. Guess."""
    most_step: float = 0.93
    """How far below it, in card heights. Guess."""
    most_faint_drift: float = 0.6
    """How far a faint index may lie off its fan's line. Guess."""
    fewest_for_up: int = 8
    """So many covered cards show which way is up. Guess."""
    fewest_steps: int = 3
    """So many pairs of steps show whether fans are even. Guess."""
    even: float = 0.135
    """A screen's steps differ by less than this. See benchmarks/photos.py."""
    by_hand: float = 0.24
    """Steps that differ by more were laid by hand. See benchmarks/photos.py."""
    disorder: float = 0.65
    """Steps that differ by more are of cards that were missed. See benchmarks/photos.py."""
    tight: float = 1.1
    """Fans whose usual step is shorter cover their suits. Guess."""
    gap: float = 1.55
    """A step of so many usual ones may hide a card. Guess."""
    hidden_log_odds: float = -3.0
    """Those of a card in such a gap, where no index is seen. Guess."""


@dataclass(frozen=True)
class TableConfig:
    """Telling columns from the row above them, and naming the cards: table.py and reading.py."""

    above: float = 0.75
    """A pile that begins this far above the columns, in card heights, is not one. Guess."""
    most_slope: float = 0.3
    """How steeply the rows may run across the cards. Guess."""
    level_slack: float = 0.8
    """How far the piles of one row are from level. Guess."""
    usual_pitch: float = 1.2
    """From one column to the next, in card widths, where too few show it. Guess."""
    widest_pitch: float = 1.9
    """Neighbours that are farther apart have an empty column between them. Guess."""
    scattered_cost: float = 2.0
    """The cost of foundations that lie between cells. Guess."""
    memory_cost: float = 5.0
    """Under a camera, the cost of another card than the one that lay there before. Guess."""
    alike_weight: float = 0.57
    """What each of two looks at one scene counts for. Guess."""
    most_log_odds: float = 12.0
    """No card is surer than this to be there. Guess."""


INDEXES = IndexConfig()
PLANE = PlaneConfig()
FANS = FanConfig()
TABLE = TableConfig()
