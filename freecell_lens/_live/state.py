"""The frozen values that pass between the threads of live hints."""

from dataclasses import dataclass
from typing import Literal

from freecell_engine.coach.advice import Advice
from freecell_engine.coach.settings import Level, Settings
from freecell_engine.core.options import GameOptions
from freecell_engine.history.game import Game
from freecell_vision.reading import Reading
from freecell_vision.tracker.updates import DragReturned

Kind = Literal["hint", "thinking", "lost", "uncertain", "no-board", "won", "paused"]


@dataclass(frozen=True)
class Observation:
    """What the capture loop tells the advice loop. `reading` is None while the board changes.

    `carrying` and `returned` are as in a `TrackUpdate`. `message` says why no board was found.
    """

    reading: Reading | None
    game: Game | None = None
    carrying: bool = False
    returned: DragReturned | None = None
    paused: bool = False
    message: str = ""


@dataclass(frozen=True)
class LiveState:
    """All that a front end shows of live hints at one moment.

    While cards move, the kind is "thinking" and `reading` and `advice` are the last at rest.
    `carrying` says that the hinted cards are on their way, so that their target still matters.
    `options` has the rules in force, set or learnt. `has_game` says that one can be reviewed.
    `level` is that of `settings`, unless the player has asked for a hint now.
    """

    kind: Kind
    reading: Reading | None = None
    advice: Advice | None = None
    message: str = ""
    carrying: bool = False
    options: GameOptions = GameOptions()
    knows_autoplay: bool = False
    level: Level = Level.MOVE
    settings: Settings | None = None
    notices: tuple[str, ...] = ()
    has_game: bool = False
