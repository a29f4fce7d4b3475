"""The tuned numbers of live hints."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PaceConfig:
    """When the screen is captured."""

    moving_s: float = 0.018
    """Between frames while a card is in the air: a refresh. See benchmarks/watch_cost.py."""
    glance_s: float = 0.09
    """Between looks at the hinted cards of a still board. See benchmarks/watch_cost.py."""
    survey_px_per_s: int = 2_500_000
    """Pixels a second spent on all the cards of a still board. See benchmarks/watch_cost.py."""
    survey_s: tuple[float, float] = 0.1, 0.4
    """The least and most between those looks at all the cards. See benchmarks/watch_cost.py."""
    slow_s: float = 0.2
    """Between frames that keep telling nothing new, as when a film plays over the board. Guess."""
    most_false_alarms: int = 8
    """Changed frames with the same reading before the pace drops to `slow_s`. Guess."""
    longest_move_s: float = 5.0
    """Of unbroken motion, before the pace drops to `slow_s`. Guess."""
    vanishing_s: float = 0.1
    """Between looks at every monitor just after a board has gone, as it does in a finish. Guess."""
    searching_s: float = 0.5
    """Between looks at every monitor while no board is known. Guess."""
    after_fault_s: float = 1.0
    """Before the next try, after a capture or a reading has failed. Guess."""
    picture_s: float = 0.1
    """Between the pictures of a camera that are shown. Guess."""
    least_pause_s: float = 0.005
    """The game and our own windows need a turn, however slow the frames. Guess."""
    clock_slack_s: float = 0.001
    """Added to a wait for rest: a frame a hair too early would have to be taken again. Guess."""


@dataclass(frozen=True)
class AdviceConfig:
    """When advice waits."""

    animation_pause_s: float = 0.6
    """How long an app may hold still in the middle of its own moves. Guess."""
    drawing_s: float = 0.04
    """After a hint: Python runs one thread at a time, so the odds would delay it. Guess."""
    saving_s: float = 0.05
    """Before a game is written, for the same reason. Guess."""


@dataclass(frozen=True)
class OwnWindowConfig:
    """Where our own windows may be in a capture."""

    linger_s: float = 0.05
    """A compositor shows what was drawn a few refreshes later. Guess."""
    fade_s: float = 0.45
    """One that fades windows shows the marks for 0.35 s after their window was hidden. Guess."""
    colour_slack: int = 6
    """Levels of 255 by which a monitor's colour profile may shift the side window. Guess."""
    least_panel_share: float = 0.5
    """Share of its bounding box that the side window's colour fills, if it shows. Guess."""


@dataclass(frozen=True)
class LinkConfig:
    """How live hints find the player's app."""

    look_s: float = 1.0
    """Between looks for an app that is running. Guess."""


LINK = LinkConfig()
PACE = PaceConfig()
ADVICE = AdviceConfig()
OWN_WINDOWS = OwnWindowConfig()
