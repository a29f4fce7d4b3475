"""Sets the player's own mistakes as puzzles, until each is solved at the first try."""

import threading
from pathlib import Path
from typing import NamedTuple

from freecell_engine.core.board import Board, Move
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.rules import Rules, RunLimit
from freecell_engine.review import config as grading
from freecell_engine.review.grades import Grade, Rating
from freecell_engine.solver.driver import solve
from freecell_engine.solver.solution import Limits, Verdict
from freecell_engine.text.parser.board_text import parse_board
from freecell_lens._storage.game_index import GameIndex, Mistake
from freecell_lens._storage.practice import load_practice, save_practice
from freecell_lens._usecases import config
from freecell_lens._usecases.explore import legal_move


class Puzzle(NamedTuple):
    """The board before a mistake, and the rules of its game."""

    mistake: Mistake
    board: Board
    rules: Rules


class Tally(NamedTuple):
    """How many puzzles are `solved`, and those that are `due`, in their order."""

    solved: int
    due: list[str]


class Judged(NamedTuple):
    """A move that was tried, and whether it `solves` the puzzle."""

    move: Move
    rating: Rating
    solves: bool


class Practice:
    """The puzzles of a library. For any thread. Methods raise BadInputError."""

    def __init__(self, index: GameIndex, home: Path) -> None:
        self._index, self._path, self._lock = index, home / "practice.json", threading.Lock()
        self._record = load_practice(self._path)

    def tally(self) -> Tally:
        """New puzzles come first, and then those that were missed longest ago."""
        puzzles, solved = self._index.puzzles(), set(self._record.solved)
        turn = {puzzle: at for at, puzzle in enumerate(self._record.missed)}
        due = sorted((p for p in puzzles if p not in solved), key=lambda p: turn.get(p, -1))
        return Tally(len(puzzles) - len(due), due)

    def puzzle(self, name: str) -> Puzzle:
        if not (mistake := self._index.mistake(name)):
            raise BadInputError("this puzzle's game is no longer in the library")
        rules = Rules(RunLimit(mistake.run_limit), take_back=bool(mistake.take_back))
        return Puzzle(mistake, parse_board(mistake.board), rules)

    def judge(self, puzzle: Puzzle, wanted: Move, is_first_try: bool) -> Judged:
        """Rate a move by a search of its own, so that any move as good as the best is accepted."""
        move, shortest = legal_move(puzzle.board, wanted, puzzle.rules), puzzle.mistake.shortest
        good_enough = None if puzzle.mistake.loses else shortest + grading.GRADES.detour_from - 2
        limits = Limits(config.PRACTICE.judging_s, first=True, within=good_enough)
        found = solve(puzzle.board.play(move), puzzle.rules, limits)
        if found.verdict is Verdict.UNKNOWN:
            found = solve(puzzle.board.play(move), puzzle.rules, Limits(limits.seconds, first=True))
        rating = Rating(Grade.BLUNDER if found.verdict is Verdict.LOST else None)
        if found.verdict is Verdict.WINNABLE:
            rating = Rating.for_waste(max(len(found.moves) + 1 - shortest, 0))
        solves = found.verdict is Verdict.WINNABLE and (
            puzzle.mistake.loses or not rating.is_mistake
        )
        self._note(puzzle, solves and is_first_try)
        return Judged(move, rating, bool(solves))

    def give_up(self, puzzle: Puzzle) -> tuple[Move, ...]:
        """The shortest win that can be found. The puzzle will come back."""
        self.put_off(puzzle)
        limits = Limits(config.PRACTICE.judging_s, first=True, within=puzzle.mistake.shortest)
        return solve(puzzle.board, puzzle.rules, limits).moves

    def put_off(self, puzzle: Puzzle) -> None:
        """Send a puzzle to the end of those that are due."""
        self._note(puzzle, is_solved=False)

    def _note(self, puzzle: Puzzle, is_solved: bool) -> None:
        name, record = puzzle.mistake.puzzle, self._record
        with self._lock:
            if name not in record.solved:
                record.missed = [each for each in record.missed if each != name]
                (record.solved if is_solved else record.missed).append(name)
                save_practice(self._path, record)
