"""What the public functions return: plain values, named as in the commands' JSON.

They hold none of the product's own types, so that those stay free to change.
"""

from dataclasses import dataclass, field
from typing import Literal

Verdict = Literal["winnable", "lost", "unknown"]


@dataclass(frozen=True, kw_only=True)
class Move:
    """One card or a run, deepest card first. Places are "column 3", "cell 1" or "foundation"."""

    cards: tuple[str, ...]
    source: str
    target: str


@dataclass(frozen=True, kw_only=True)
class Reading:
    """The board in a picture. Unless `status` is "ok", `board` is a best guess or None.

    `rects` gives each card's x, y, width and height in the picture's pixels, and `quads` its four
    corners, which in a photo make no upright rectangle. Each of `places` is
    a name, such a rectangle, and a foundation's suit if it shows. `assumed` names the rules of
    `game` that the picture does not show.
    """

    status: Literal["ok", "uncertain", "no-board"]
    board: str | None
    message: str
    doubts: tuple[str, ...]
    rects: dict[str, tuple[int, int, int, int]]
    deal: int | None
    game: dict[str, int | str] | None = None
    piles: tuple[tuple[str | None, ...], ...] = ()
    places: tuple[tuple[str, tuple[int, int, int, int], str | None], ...] = ()
    assumed: tuple[str, ...] = ()
    quads: dict[str, tuple[tuple[int, int], ...]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Solution:
    """A verdict, with the shortest win found. "lost" is a proof, and so is `optimal`.

    No win is shorter than `lower_bound`. The other fields are filled in only by `solve`: the board
    after any moves, its game and deal, and what the answer assumes.
    """

    verdict: Verdict
    moves: tuple[Move, ...]
    optimal: bool
    lower_bound: int = 0
    board: str | None = None
    game: dict[str, int | str] | None = None
    deal: int | None = None
    notices: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """A reading, its solution, and each legal move with the solution that starts with it."""

    reading: Reading
    solution: Solution
    reason: str
    ranking: tuple[tuple[Move, Solution], ...]
    notices: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Step:
    """One change of the board. `board`, `verdict` and `moves_to_win` are those after it."""

    t: float
    kind: Literal["move", "auto", "undo", "gap"]
    cards: tuple[str, ...]
    move: Move | None
    board: str
    verdict: Verdict
    moves_to_win: int | None
    grade: Literal["best", "good", "detour", "blunder"] | None
    wasted: int
    only_move: bool
    better: Move | None
    certain: bool = False


@dataclass(frozen=True, kw_only=True)
class Game:
    """A graded game. `losing_step` indexes its first step from winnable to lost, even if undone."""

    start: str
    deal: int | None
    steps: tuple[Step, ...]
    result: Literal["won", "lost", "unfinished"]
    losing_step: int | None
    accuracy: float | None
    game: dict[str, int | str] | None = None


@dataclass(frozen=True, kw_only=True)
class Review:
    """The games of a recording. It is not `sure` after any notice or unknown verdict."""

    games: tuple[Game, ...]
    sure: bool
    notices: tuple[str, ...]
