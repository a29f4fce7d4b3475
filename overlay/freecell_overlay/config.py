"""The tuned numbers of the windows. Sizes and colours are in `style` and beside each drawing."""

from dataclasses import dataclass


@dataclass(frozen=True)
class WindowConfig:
    """How long the windows wait."""

    open_after_ms: int = 2500
    """The side window waits this long for a board, so as not to open on top of it. Guess."""
    mapping_ms: int = 5
    """Between tries to paint a window that the system has yet to map. Guess."""
    mapping_tries: int = 100
    """Tries before that is given up. Guess."""


@dataclass(frozen=True)
class ArrowConfig:
    """How the arrow's curve is chosen."""

    bends: tuple[float, ...] = (0.3, -0.3, 0.6, -0.6, 1.0, -1.0)
    """Card widths by which the curve's middle may leave the straight line. Guess."""
    crossing_cost: float = 2
    """Card widths of detour that are as bad as crossing indexes for one. Guess."""
    off_screen_cost: float = 10
    """Times worse than crossing indexes it is to leave the screen. Guess."""
    samples: int = 24
    """Points on the curve; each adds to the time that it takes to draw. Guess."""


WINDOWS = WindowConfig()
ARROW = ArrowConfig()
