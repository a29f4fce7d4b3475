"""Boards, lines and pictures in the forms that the viewer's script takes."""

import base64
from collections.abc import Sequence
from typing import Any

from freecell_engine.analysis.dead_end import dead_end
from freecell_engine.analysis.reasons import reason
from freecell_engine.core.board import Board, Move
from freecell_engine.core.rules import Rules
from freecell_engine.review.grades import Rating
from freecell_engine.solver.solution import Solution, Verdict
from freecell_engine.text.notation import move_to_json
from freecell_lens._words.moves import TAKEN_BACK, describe_move, move_label, reason_phrase, stuck
from freecell_lens._words.phrases import sentence
from freecell_lens._words.positions import badge
from freecell_vision.frame import Pixels
from freecell_vision.sources.pictures import small_jpeg

Page = dict[str, Any]
"""The values for a template in viewer/. Those under "data" go to the script."""

TONES = {Verdict.WINNABLE: "best", Verdict.LOST: "blunder", Verdict.UNKNOWN: "plain"}


def line_scenes(board: Board, line: Sequence[Move]) -> list[dict[str, Any]]:
    """Each move of a winning line, with its label and its reason."""
    scenes = []
    for index, move in enumerate(line):
        text = (
            f"{describe_move(board, move)}. {sentence(reason_phrase(reason(board, line[index:])))}"
        )
        after = board.play(move)
        if line[index + 1 :] and after.play(line[index + 1]).key == board.key:
            text = f"{describe_move(board, move)}. {TAKEN_BACK}"
        scenes.append({"move": move_to_json(move), "label": move_label(board, move), "text": text})
        board = after
    return scenes


def ranked_move(
    board: Board, move: Move, found: Solution, shortest: int, is_challenge: bool = False
) -> dict[str, Any]:
    """A move in a ranking. `found` is the solution that starts with it."""
    tone = Rating.for_waste(len(found.moves) - shortest).grade if found.moves else None
    return {
        "move": move_to_json(move),
        "label": move_label(board, move),
        "badge": badge(found, is_challenge),
        "tone": tone or TONES[found.verdict],
    }


def stuck_scenes(board: Board, move: Move | None, rules: Rules) -> dict[str, Any]:
    """How a game gets stuck after a move, or from a board: the moves of a try, and its end."""
    end, scenes = dead_end(board.play(move) if move else board, rules), []
    for each in (move, *end.line) if move else end.line:
        text = f"{describe_move(board, each)}."
        scenes.append({"move": move_to_json(each), "label": move_label(board, each), "text": text})
        board = board.play(each)
    return {"line": scenes, "text": stuck(end)}


def picture_url(bgr: Pixels, longest_side_px: int) -> str:
    """A picture as a `data:` address, shrunk to fit if need be."""
    return jpeg_url(small_jpeg(bgr, longest_side_px))


def jpeg_url(jpeg: bytes) -> str:
    """A JPEG file as a `data:` address."""
    return "data:image/jpeg;base64," + base64.b64encode(jpeg).decode()
