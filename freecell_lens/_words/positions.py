"""Sentences about one position: its verdict, and the move to make."""

from freecell_engine.analysis.difficulty import Difficulty
from freecell_engine.analysis.positions import SolvedBoard
from freecell_engine.analysis.reasons import reason
from freecell_engine.core.options import GameOptions
from freecell_engine.solver.solution import Solution, Verdict
from freecell_lens._words.moves import move_label, reason_phrase
from freecell_lens._words.phrases import counted, hedged
from freecell_lens._words.rules import challenge

NO_BOARD = "No board was read"
ONLY_A_GUESS = "this board is only a best guess"
_DIFFICULTIES = "very hard", "hard", "medium", "easy"
"""By the cells to spare."""


def solve_verdict(solution: Solution, options: GameOptions) -> str:
    """The verdict of `solve`, as a whole sentence."""
    if solution.verdict is Verdict.UNKNOWN:
        return "Unknown: no win and no proof yet. Allow more with --time or --memory."
    if solution.verdict is Verdict.LOST and options.is_challenge:
        return f"Out of reach: it is proved that no line sends {challenge(options)}."
    if solution.verdict is Verdict.LOST:
        return "Lost: every line of play was searched, and none wins."
    if not solution.moves:
        return "Won: every card is home." if options.rules.goal.is_win else f"{_done(options)}."
    return f"{_winnable(solution, options)}{', proved shortest' * solution.optimal}."


def headline(solution: Solution, options: GameOptions, *, sure: bool) -> str:
    """The verdict of an analysis, such as "Winnable in 80 moves"."""
    verdict = {
        Verdict.WINNABLE: _winnable(solution, options) if solution.moves else _done(options),
        Verdict.LOST: f"Out of reach: {challenge(options)}" if options.is_challenge else "Lost",
        Verdict.UNKNOWN: "No verdict in the time allowed",
    }[solution.verdict]
    return hedged(verdict, sure=sure)


def difficulty(measured: Difficulty, game_cells: int) -> str:
    """How hard a board is, by the cells that it can do without."""
    spare = game_cells - measured.cells
    name = _DIFFICULTIES[min(spare, len(_DIFFICULTIES) - 1)]
    cells = counted(measured.cells, "cell")
    if measured.is_proved:
        return f"Difficulty: {name}. It can be won with {cells}, and no fewer"
    return f"Difficulty: {name} at most. It can be won with {cells}, and perhaps with fewer"


def standing(solution: Solution, is_challenge: bool = False) -> str:
    """The verdict in a word or three, such as "Win in 80"."""
    if is_challenge and solution.verdict is Verdict.LOST:
        return "Out of reach"
    if is_challenge and solution.verdict is Verdict.WINNABLE:
        return f"Goal in {len(solution.moves)}" if solution.moves else "Goal met"
    if solution.verdict is not Verdict.WINNABLE:
        return solution.verdict.capitalize()
    return f"Win in {len(solution.moves)}" if solution.moves else "Won"


def badge(solution: Solution, is_challenge: bool = False) -> str:
    """What a ranked move leads to, such as "win in 80" or "loses"."""
    loses = solution.verdict is Verdict.LOST and not is_challenge
    return "loses" if loses else standing(solution, is_challenge).lower()


def outlook(solution: Solution, is_challenge: bool = False) -> str:
    """Whether a position can be won, as a sentence that gives no move away."""
    if is_challenge:
        return {
            Verdict.WINNABLE: "The goal can still be met."
            if solution.moves
            else "The goal is met.",
            Verdict.LOST: "No way of playing on meets the goal. The game may still be winnable.",
            Verdict.UNKNOWN: "The search could not tell whether the goal can be met.",
        }[solution.verdict]
    return {
        Verdict.WINNABLE: "The game can still be won." if solution.moves else "Every card is home.",
        Verdict.LOST: "No way of playing on wins.",
        Verdict.UNKNOWN: "The search could not tell whether the game can be won.",
    }[solution.verdict]


def shortness(solution: Solution) -> str:
    """What is known of a win's length."""
    if solution.optimal:
        return "No shorter win exists"
    return f"The shortest win found; none takes under {counted(solution.lower_bound, 'move')}"


def next_move(phrase: str) -> str:
    """The sentence that announces a hint."""
    return f"Next move: {phrase}."


def advice(position: SolvedBoard, *, in_hindsight: bool) -> str:
    """The first move of the shortest win, and why it is good."""
    board, line = position.board, position.solution.moves
    opening = "Better was" if in_hindsight else "Play"
    return f"{opening} {move_label(board, line[0])} ({reason_phrase(reason(board, line))})."


def _winnable(solution: Solution, options: GameOptions) -> str:
    moves = counted(len(solution.moves), "move")
    if options.rules.goal.is_win:
        return f"Winnable in {moves}"
    return f"Goal in {moves}: {challenge(options)}"


def _done(options: GameOptions) -> str:
    return "Won" if options.rules.goal.is_win else "Goal met"
