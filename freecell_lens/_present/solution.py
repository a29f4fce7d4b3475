"""A solved board as JSON and as text."""

import textwrap
from typing import Any

from freecell_engine.solver.solution import Solution
from freecell_engine.text.notation import (
    format_board,
    move_to_json,
    standard_notation,
    variant_to_json,
)
from freecell_lens._usecases.solve import BoardAnswer
from freecell_lens._words import positions as words
from freecell_lens._words.moves import describe_move
from freecell_lens._words.phrases import deal_label, hedged


def to_json(answer: BoardAnswer) -> dict[str, Any]:
    """The keys of `solve --json`."""
    board = answer.board
    record: dict[str, Any] = {
        "board": format_board(board),
        "game": variant_to_json(board.variant),
        "deal": answer.deal,
    }
    record |= solution_to_json(answer.solution) | {"notices": answer.notices}
    if answer.is_guess:
        record |= {"status": "uncertain", "message": words.ONLY_A_GUESS}
    return record


def solution_to_json(solution: Solution) -> dict[str, Any]:
    """The keys that `solve` and `analyze` share."""
    return {
        "verdict": solution.verdict.value,
        "moves": [move_to_json(move) for move in solution.moves],
        "optimal": solution.optimal,
        "lower_bound": solution.lower_bound,
    }


def to_text(answer: BoardAnswer) -> str:
    """The board, the verdict, each move in words, and then the whole line in notation."""
    board, codes = answer.board, []
    verdict = hedged(words.solve_verdict(answer.solution, answer.options), sure=not answer.is_guess)
    number = None if answer.typed.game.deal else answer.deal
    lines = [
        format_board(board),
        *[f"{deal_label(number or 0)}."] * bool(number),
        verdict,
        *answer.notices,
    ]
    for count, move in enumerate(answer.solution.moves, 1):
        codes.append(standard_notation(board, move))
        lines.append(f"{count:3}. {codes[-1]:4} {describe_move(board, move)}")
        board = board.play(move)
    return "\n".join([*lines, "", *textwrap.wrap(" ".join(codes))])
