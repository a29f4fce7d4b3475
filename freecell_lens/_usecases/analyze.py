"""Reads a picture, solves its board and ranks every move."""

from dataclasses import dataclass, replace

from freecell_engine.analysis.positions import Positions
from freecell_engine.analysis.ranking import best_first
from freecell_engine.analysis.reasons import Reason, reason
from freecell_engine.core.autoplay import home_moves
from freecell_engine.core.board import Board, Move
from freecell_engine.core.options import GameOptions
from freecell_engine.core.rules import Autoplay, Rules
from freecell_engine.solver.solution import Limits, Ranking, Solution, Verdict
from freecell_lens._usecases import config
from freecell_lens._usecases.job import Job
from freecell_lens._usecases.pictures import PictureSource
from freecell_lens._usecases.read import ReadOptions, read_picture
from freecell_lens._words.readings import assumed_rules
from freecell_lens._words.rules import NO_TAKE_BACK_WITH_REMEDY
from freecell_vision.frame import Pixels
from freecell_vision.reading import Reading


@dataclass(frozen=True)
class Analysis:
    """A picture with all that was found. For an unsure reading, it is about the best guess."""

    bgr: Pixels
    reading: Reading
    options: GameOptions
    solution: Solution
    ranking: Ranking = ()

    @property
    def is_sure(self) -> bool:
        return self.reading.status == "ok" and self.solution.verdict is not Verdict.UNKNOWN

    @property
    def notices(self) -> list[str]:
        """What the verdict assumes."""
        return (
            assumed_rules(self.reading)
            + [NO_TAKE_BACK_WITH_REMEDY] * self.solution.rests_on_no_take_back
        )

    @property
    def hint(self) -> Move | None:
        return self.solution.moves[0] if self.solution.moves else None

    @property
    def reason(self) -> Reason | None:
        board = self.reading.board
        return reason(board, self.solution.moves, self.ranking) if board and self.hint else None


def analyze_picture(
    source: PictureSource, options: ReadOptions, game: GameOptions, limits: Limits, job: Job = Job()
) -> Analysis:
    """The analysis of a picture. Half of the time goes to the win, and half to the other moves."""
    share = config.PROGRESS.reading_picture
    read = read_picture(source, options, job.part(0, share))
    if read.reading.board is None:
        job.report(1)
        return Analysis(read.bgr, read.reading, game, Solution(Verdict.UNKNOWN))
    solution, ranking = _search(
        read.reading.board, game.rules, replace(limits, within=game.within), job.part(share, 1)
    )
    job.report(1)
    return Analysis(
        read.bgr,
        read.reading,
        game,
        solution.within(game.within),
        best_first((move, it.within(game.within)) for move, it in ranking),
    )


def _search(board: Board, rules: Rules, limits: Limits, job: Job) -> tuple[Solution, Ranking]:
    half = replace(limits, seconds=limits.seconds and limits.seconds / 2)
    positions = Positions(rules)
    solution = positions.solve(board, job.part(0, 0.5).limiting(half))
    if rules.goal.is_met(board.foundations) or (
        rules.autoplay is Autoplay.ALL and home_moves(board)
    ):
        return solution, ()  # The player has no choice to make.
    positions.solve_moves(board, job.part(0.5, 1).limiting(half))
    return positions.known(board), positions.ranking(board)
