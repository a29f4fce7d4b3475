"""All that a player can say about the game that they are playing."""

from dataclasses import dataclass

from freecell_engine.core.rules import Rules
from freecell_engine.core.variant import GameChoice


@dataclass(frozen=True)
class GameOptions:
    """The app's rules with the goal, the game, and the most moves that the goal may take."""

    rules: Rules = Rules()
    choice: GameChoice = GameChoice()
    within: int | None = None

    @property
    def is_challenge(self) -> bool:
        """Whether the aim is anything but to win, however long that takes."""
        return self.within is not None or not self.rules.goal.is_win
