"""The tuned numbers for photos of a screen."""

from dataclasses import dataclass


@dataclass(frozen=True)
class StraightenConfig:
    """Finding a screen's plane by its straight lines, and levelling its light."""

    lines_side_px: int = 1100
    """The longer side of the picture in which lines are sought. Guess."""
    shortest_line_px: float = 13
    """In that picture. Guess."""
    longest_line_px: float = 110
    """No line counts for more, as the edge of a desk would outvote the cards. Guess."""
    tries: int = 1200
    """Pairs of lines whose crossings are tried as vanishing points. Guess."""
    slack: float = 0.02
    """By how many radians a line may miss its vanishing point. Guess."""
    most_lean: float = 0.72
    """The sine of the steepest angle between the screen and the sensor. Guess."""
    most_skew: float = 0.25
    """The cosine of the angle between the two directions, which are at right angles. Guess."""
    flat_side_px: int = 2000
    """The longest that the straightened picture's side is made. Guess."""
    light_reach: float = 0.09
    """The share of that side within which paper and ink are sought. Guess."""
    dimmest_paper: float = 0.7
    """No nearby paper counts as darker than this share of the brightest. Guess."""


@dataclass(frozen=True)
class ScreenshotConfig:
    """Telling a screenshot from a photo: screenshots.py."""

    side_px: int = 900
    """The picture is thinned to about this side or more. Guess."""
    edge: int = 24
    """The least step of an edge, in levels of 255. Guess."""
    run: float = 0.12
    """How much of the shorter side a straight edge spans. Guess."""
    bright_share: float = 0.12
    """The share of a picture that is taken for its paper. Guess."""
    paper_levels: int = 6
    """How many darker levels count with it. Guess."""
    likely: float = 0.17
    """From this sum of the two signs, a picture is first read as a screenshot. Guess."""
    even_in_video: float = 0.25
    """What evenness counts for in a video. Guess."""
    unlikely: float = 0.11
    """Below this sum, it is not read as one. Guess."""
    surely_straight: float = 0.14
    """From this share of straight edges, it is read as nothing else. Guess."""
    least_even: float = 0.09
    """Unless its paper is less even than this. Guess."""
    level_px: float = 0.5
    """The reader puts cards that were drawn level within so many pixels of their row. Guess."""
    surely_plain: float = 0.2
    """From this share of one level, a board that was found is not sought as a photo's. Guess."""


STRAIGHTEN = StraightenConfig()
SCREENSHOTS = ScreenshotConfig()
