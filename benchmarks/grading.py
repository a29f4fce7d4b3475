"""How long a game takes to grade, and how often the search's noise is called a detour.

    python -m benchmarks.grading DATA [--deals 4] [--deeper 4]

DATA/recordings/*.json are saved games with their true results. The peer grades each move from
two separate searches with the same work, as a review with no shared book would.
"""

import argparse
import json
import time
from collections.abc import Sequence
from pathlib import Path

from engine.board import Board, Move
from engine.deals import deal
from engine.game import Game, played
from engine.grades import DETOUR_FROM, Grade, GradedGame
from engine.grading import Effort, grade_game
from engine.rules import Rules
from engine.saved_games import load_games
from engine.search import prepare, solve
from engine.solution import Limits

EXPERT_WORK = 15_000_000
"""Far more than the grader spends on a position, so that the expert's moves are beyond it."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--deals", type=int, default=4, help="games for each made-up player")
    parser.add_argument("--deeper", type=int, default=4, help="the reference's work, times ours")
    arguments = parser.parse_args()
    prepare()

    games, truths = [], []
    for path in sorted((arguments.data / "recordings").glob("*.json")):
        games += load_games(path.read_bytes())
        truths += json.loads(path.read_bytes())["games"]
    recorded = timed("recorded games", games)
    right = sum(
        (graded.result, graded.losing_step) == (truth["result"], truth["losing_step"])
        for graded, truth in zip(recorded, truths, strict=True)
    )
    print(f"  result and losing step right in {right} of {len(truths)}")
    compare_with_deeper(recorded, arguments.deeper)

    deals = [deal(number) for number in range(1, arguments.deals + 1)]
    timed("first wins found", [game_of(board, Limits(None, first=True)) for board in deals])
    experts = timed("expert games", [game_of(b, Limits(None, work=EXPERT_WORK)) for b in deals])
    ours = sum(graded.count(Grade.DETOUR) for graded in experts)
    peer = sum(waste >= DETOUR_FROM for graded in experts for waste in separate_waste(graded))
    moves = sum(step.number is not None for graded in experts for step in graded.steps)
    print(f"  detours in {moves} expert moves: {ours}; with separate searches: {peer}")


def game_of(board: Board, limits: Limits) -> Game:
    moves: Sequence[Move] = solve(board, Rules(), limits).moves
    return Game(board, tuple(played(board, moves, t=0, prompt=False)))


def timed(name: str, games: list[Game]) -> list[GradedGame]:
    graded, seconds = [], []
    for game in games:
        began = time.process_time()
        graded.append(grade_game(game, Rules()))
        seconds.append(time.process_time() - began)
    mean = sum(seconds) / len(games)
    print(f"{len(games)} {name}: mean {mean:.1f} s, longest {max(seconds):.1f} s of CPU time")
    return graded


def separate_waste(graded: GradedGame) -> list[int]:
    limits = Limits(None, work=Effort().position)
    return [
        1
        + len(solve(step.after.board, Rules(), limits).moves)
        - len(solve(step.before.board, Rules(), limits).moves)
        for step in graded.steps
        if step.mark.grade not in (None, Grade.BLUNDER)
    ]


def compare_with_deeper(games: list[GradedGame], factor: int) -> None:
    deeper = Effort(*(work * factor for work in Effort()))
    pairs = [
        (ours.mark.grade, reference.mark.grade)
        for graded in games
        for ours, reference in zip(
            graded.steps, grade_game(graded.game, Rules(), deeper).steps, strict=True
        )
        if ours.mark.grade
    ]
    same = sum(ours is reference for ours, reference in pairs)
    called = [reference for ours, reference in pairs if ours is Grade.DETOUR]
    missed = sum(reference is Grade.DETOUR is not ours for ours, reference in pairs)
    print(
        f"  with {factor} times the work, {same} of {len(pairs)} grades stay; "
        f"{called.count(Grade.DETOUR)} of {len(called)} detours stay, and {missed} more appear"
    )


if __name__ == "__main__":
    main()
