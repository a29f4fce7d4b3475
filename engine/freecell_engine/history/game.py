"""A game as it was played: its first board and its steps."""

from dataclasses import dataclass
from typing import Literal

from freecell_engine.core.board import Board, Move
from freecell_engine.core.cards import Card

StepKind = Literal["move", "auto", "undo", "gap"]


@dataclass(frozen=True)
class Step:
    """One change of the board, at `t` seconds. `board` is the board after it.

    A "move" is the player's and an "auto" is a card that the app sent home. Only these have a
    `move`, which is legal on the board before unless it takes a card back from the foundation.
    An "undo" returns to an earlier board, which may precede the start of a game that was joined
    late; its `cards` are those of the move undone, or none for a restart. A "gap" is play that
    was not seen. A move is `hinted` if live hints had shown it; that is None where it is not known.
    """

    t: float
    kind: StepKind
    cards: tuple[Card, ...]
    move: Move | None
    board: Board
    hinted: bool | None = None


@dataclass(frozen=True)
class Game:
    """A game as it was played: `start` is the first board seen, at `t` seconds.

    `deal` is Microsoft's number, if known. `doubt` says which cards may be misread, if any.
    """

    start: Board
    steps: tuple[Step, ...] = ()
    t: float = 0.0
    deal: int | None = None
    doubt: str = ""

    @property
    def board(self) -> Board:
        """The last board."""
        return self.steps[-1].board if self.steps else self.start

    def line(self) -> list[Step]:
        """The steps that stand once those undone are struck out, after one that gives the start."""
        line = [Step(self.t, "gap", (), None, self.start)]
        for step in self.steps:
            if step.kind == "undo":
                while line and line[-1].board != step.board:
                    line.pop()
            if step.kind != "undo" or not line:
                line.append(step)
        return line
