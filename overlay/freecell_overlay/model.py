"""What the windows show and what the player can ask of them. Imports no Qt."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from freecell_engine.coach.settings import Level, Settings
from freecell_engine.core.board import Board
from freecell_engine.core.cards import Card
from freecell_engine.core.rules import Autoplay, RunLimit
from freecell_vision.doubt import Doubt
from freecell_vision.geometry import Rect

TITLE = "FreeCell Lens"

LEVELS = {
    Level.VERDICT: "Verdict only",
    Level.WARNING: "Warn when few moves win",
    Level.CARD: "Show the card",
    Level.MOVE: "Show the move and why",
}
RUN_LIMITS = {
    RunLimit.DOUBLING: "Standard",
    RunLimit.NONE: "Any run",
    RunLimit.LINEAR: "Empty columns add less",
    RunLimit.CELLS: "Free cells only",
    RunLimit.SINGLE: "One card",
}
AUTOPLAYS = {
    Autoplay.NONE: "None",
    Autoplay.SAFE: "Safe cards",
    Autoplay.ALL: "Every card that fits",
}

PANEL_RGB = (27, 33, 46)
"""The side window's background, by which a capture tells how much of that window shows."""


class Tone(Enum):
    """The mood of a verdict, which chooses its colour and its sign."""

    GOOD = auto()
    CAREFUL = auto()
    BAD = auto()
    UNSURE = auto()
    WAITING = auto()


@dataclass(frozen=True)
class HintView:
    """All that the windows show at one moment. Rectangles are in the desktop's physical pixels.

    `headline` and `note` stand over the game; the side window adds `explanation` and `footer`.
    `table` holds the whole board, and `indexes` the parts of cards that marks should avoid. The
    controls show `settings`, if they are given.
    """

    tone: Tone
    headline: str
    note: str = ""
    explanation: str = ""
    footer: str = ""
    board: Board | None = None
    moving: tuple[Card, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    table: Rect | None = None
    card_width_px: int = 0
    indexes: tuple[Rect, ...] = ()
    source: Rect | None = None
    source_covers_a_card: bool = False
    target: Rect | None = None
    can_review: bool = False
    is_paused: bool = False
    settings: Settings | None = None


class Listener(Protocol):
    """What hears from the windows, on the UI thread. No method may take long."""

    def about_to_draw(self, boxes: list[Rect]) -> None:
        """Note that from now on a capture may show the hint layer in these boxes."""

    def has_drawn(self) -> None:
        """Note that the system has been given that drawing, in place of the one before."""

    def side_window_moved(self, box: Rect | None) -> None:
        """Note where the side window is; None if it is not shown, or its place is unknown."""

    def control_bar_moved(self, box: Rect | None) -> None:
        """Note where the control bar is, likewise."""

    def pointer_moved(self, pixel: Rect) -> None:
        """Note where the pointer is in captures. It is followed only while a move is hinted."""

    def change_settings(self, settings: Settings) -> None: ...

    def pause(self, paused: bool) -> None: ...

    def correct(self, doubt: Doubt, card: Card) -> None: ...

    def hint_now(self) -> None: ...

    def name_deal(self, number: int) -> None: ...

    def open_app(self) -> None: ...

    def review(self) -> None: ...

    def quit(self) -> None: ...
