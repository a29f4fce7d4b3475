"""An analysed picture, a typed board or a deal as a page of the report."""

from dataclasses import replace
from typing import Any

from freecell_engine.core.board import Board, Move
from freecell_engine.core.variant import FREECELL
from freecell_engine.review.grades import Rating
from freecell_engine.solver.solution import Ranking, Solution, Verdict
from freecell_engine.text.notation import format_board, move_to_json
from freecell_lens._present.analysis import annotated, headline
from freecell_lens._present.report.parts import Page, line_scenes, picture_url, piles
from freecell_lens._usecases.analyze import Analysis
from freecell_lens._usecases.solve import BoardAnswer, BoardStudy
from freecell_lens._words import positions as words
from freecell_lens._words.moves import move_label
from freecell_lens._words.phrases import deal_label
from freecell_lens._words.readings import reading_remarks
from freecell_lens._words.rules import variant_name

_PICTURE_SIDE_PX = 1600
_TONES = {Verdict.WINNABLE: "best", Verdict.LOST: "blunder", Verdict.UNKNOWN: "plain"}


def position_page(analysis: Analysis) -> Page:
    """The page of an analysis: its picture, its verdict and each move's line."""
    reading = analysis.reading
    page = _page(
        reading.board, reading.deal, headline(analysis), analysis.solution, analysis.ranking
    )
    page["data"]["doubtful"] = [doubt.options[0] for doubt in reading.doubts if doubt.options]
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
    page = _page(board, answer.deal, title, solution, study.ranking)
    page["facts"] += [variant_name(board.variant)] * (board.variant != FREECELL)
    if study.difficulty:
        page["facts"].append(words.difficulty(study.difficulty, board.variant.cells))
    return page | {"notes": answer.notices}


def _page(
    board: Board | None, deal: int | None, title: str, solution: Solution, ranking: Ranking
) -> Page:
    facts = [deal_label(deal)] if deal else []
    data: dict[str, Any] = {"start": None, "options": []}
    if board:
        data["start"] = {
            "board": piles(board),
            "title": title,
            "text": words.outlook(solution),
            "standing": words.standing(solution),
            "line": [] if ranking else line_scenes(board, solution.moves),
        }
        data["options"] = [_option(board, *ranked, len(solution.moves)) for ranked in ranking]
    return {
        "kind": "position",
        "headline": title,
        "tone": _TONES[solution.verdict],
        "facts": facts + [words.shortness(solution)] * bool(solution.moves),
        "warning": "",
        "picture": None,
        "board_text": board and format_board(board),
        "data": data,
    }


def _option(board: Board, move: Move, found: Solution, shortest: int) -> dict[str, Any]:
    option = {
        "move": move_to_json(move),
        "label": move_label(board, move),
        "badge": words.badge(found),
    }
    if found.moves:
        tone = Rating.for_waste(len(found.moves) - shortest).grade
        return option | {"tone": tone, "line": line_scenes(board, found.moves)}
    return option | {"tone": _TONES[found.verdict], "text": words.outlook(found)}
