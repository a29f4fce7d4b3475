"""An analysed picture, a typed board or a deal as a page of the report."""

from dataclasses import replace
from typing import Any

from freecell_engine.core.board import Board, Move
from freecell_engine.core.options import GameOptions
from freecell_engine.core.variant import FREECELL
from freecell_engine.solver.solution import Ranking, Solution, Verdict
from freecell_engine.text.notation import format_board
from freecell_lens._present.analysis import annotated, headline
from freecell_lens._present.piles import piles
from freecell_lens._present.report.parts import (
    TONES,
    Page,
    line_scenes,
    picture_url,
    ranked_move,
    stuck_scenes,
)
from freecell_lens._usecases.analyze import Analysis
from freecell_lens._usecases.solve import BoardAnswer, BoardStudy
from freecell_lens._words import positions as words
from freecell_lens._words.phrases import deal_label
from freecell_lens._words.readings import doubt_choices, reading_remarks
from freecell_lens._words.rules import variant_name

_PICTURE_SIDE_PX = 1600


def position_page(analysis: Analysis) -> Page:
    """The page of an analysis: its picture, its verdict and each move's line."""
    reading = analysis.reading
    page = _page(
        reading.board,
        reading.deal,
        headline(analysis),
        analysis.solution,
        analysis.ranking,
        analysis.options,
    )
    page["data"]["doubtful"] = {
        doubt.options[0]: doubt_choices(doubt.options) for doubt in reading.doubts
    }
    return page | {
        "tone": page["tone"] if reading.status == "ok" else "detour",
        "warning": " ".join(reading_remarks(replace(reading, deal=None))),
        "notes": analysis.notices,
        "picture": picture_url(annotated(analysis), _PICTURE_SIDE_PX),
    }


def answer_page(answer: BoardAnswer, study: BoardStudy) -> Page:
    """The page of a typed board or a deal: the same, with its difficulty and no picture."""
    board, solution = answer.board, answer.solution
    # To rank the moves may find a shorter win.
    if study.ranking and 0 < len(study.ranking[0][1].moves) < len(solution.moves):
        solution = replace(solution, moves=study.ranking[0][1].moves)
    title = words.headline(solution, answer.options, sure=not answer.is_guess)
    page = _page(board, answer.deal, title, solution, study.ranking, answer.options)
    page["facts"] += [variant_name(board.variant)] * (board.variant != FREECELL)
    if study.difficulty:
        page["facts"].append(words.difficulty(study.difficulty, board.variant.cells))
    return page | {"notes": answer.notices}


def _page(
    board: Board | None,
    deal: int | None,
    title: str,
    solution: Solution,
    ranking: Ranking,
    options: GameOptions,
) -> Page:
    facts = [deal_label(deal)] if deal else []
    data: dict[str, Any] = {"start": None, "options": []}
    if board:
        data["start"] = {
            "board": piles(board),
            "title": title,
            "text": words.outlook(solution, options.is_challenge),
            "standing": words.standing(solution, options.is_challenge),
            "line": [] if ranking else _line(board, solution, options),
        }
        data["options"] = [
            _option(board, *ranked, len(solution.moves), options) for ranked in ranking
        ]
    return {
        "kind": "position",
        "headline": title,
        "tone": TONES[solution.verdict],
        "facts": facts + [words.shortness(solution)] * bool(solution.moves),
        "warning": "",
        "picture": None,
        "board_text": board and format_board(board),
        "data": data,
    }


def _line(board: Board, found: Solution, options: GameOptions) -> list[dict[str, Any]]:
    rests = (replace(found, moves=found.moves[made:]) for made in range(len(found.moves)))
    return [
        scene | {"standing": words.standing(rest, options.is_challenge)}
        for scene, rest in zip(line_scenes(board, found.moves), rests, strict=True)
    ]


def _option(
    board: Board, move: Move, found: Solution, shortest: int, options: GameOptions
) -> dict[str, Any]:
    option = ranked_move(board, move, found, shortest, options.is_challenge)
    if found.moves:
        return option | {"line": _line(board, found, options)}
    is_lost = found.verdict is Verdict.LOST and shortest > 0 and not options.is_challenge
    stuck = stuck_scenes(board, move, options.rules) if is_lost else None
    return option | {
        "text": words.outlook(found, options.is_challenge),
        "standing": words.standing(found, options.is_challenge),
        "stuck": stuck,
    }
