"""An analysis as JSON, as text, as the API's value and as a picture with the hint on it."""

from typing import Any

from freecell_engine.text.notation import card_name, format_board, move_to_json
from freecell_lens import _results
from freecell_lens._present import reading, solution, solution_value
from freecell_lens._usecases.analyze import Analysis
from freecell_lens._words import positions as words
from freecell_lens._words.moves import describe_move, reason_phrase
from freecell_lens._words.readings import reading_remarks
from freecell_vision.draw import annotate
from freecell_vision.frame import Pixels
from freecell_vision.sources.pictures import encode_picture


def to_json(analysis: Analysis) -> dict[str, Any]:
    """The keys of `analyze --json`."""
    ranking = [
        {"move": move_to_json(move), "verdict": it.verdict.value, "moves_to_win": it.moves_to_win}
        for move, it in analysis.ranking
    ]
    return {
        **reading.to_json(analysis.reading),
        **solution.solution_to_json(analysis.solution),
        "reason": _reason(analysis),
        "ranking": ranking,
        "notices": analysis.notices,
    }


def to_text(analysis: Analysis) -> str:
    """The board, any doubts, the verdict, the hint and the winning line."""
    board, remarks = analysis.reading.board, reading_remarks(analysis.reading)
    if board is None:
        return "\n".join(remarks)
    lines = [
        format_board(board).rstrip("\n"),
        *remarks,
        "",
        f"{headline(analysis)}.",
        *analysis.notices,
    ]
    if analysis.hint:
        lines += [
            words.next_move(f"{describe_move(board, analysis.hint)} ({_reason(analysis)})"),
            "",
        ]
    for number, move in enumerate(analysis.solution.moves, 1):
        lines.append(f"{number:3}. {describe_move(board, move)}")
        board = board.play(move)
    return "\n".join(lines)


def to_result(analysis: Analysis) -> _results.Analysis:
    """What the API's `analyze` returns."""
    return _results.Analysis(
        reading=reading.to_result(analysis.reading),
        solution=solution_value.to_result(analysis.solution),
        reason=_reason(analysis),
        notices=tuple(analysis.notices),
        ranking=tuple(
            (solution_value.move_to_result(move), solution_value.to_result(found))
            for move, found in analysis.ranking
        ),
    )


def to_picture_file(analysis: Analysis, suffix: str) -> bytes:
    """The annotated picture as a file of the kind that `suffix` names."""
    return encode_picture(annotated(analysis), suffix)


def annotated(analysis: Analysis) -> Pixels:
    """A copy of the picture with the hint, the doubts and a caption."""
    caption = f"{headline(analysis)}."
    if analysis.hint:
        caption += f" {words.next_move(_reason(analysis))}"
    return annotate(analysis.bgr, analysis.reading, analysis.hint, caption)


def headline(analysis: Analysis) -> str:
    """The verdict, or that there is no board."""
    if analysis.reading.board is None:
        return words.NO_BOARD
    return words.headline(analysis.solution, analysis.options, sure=analysis.reading.status == "ok")


def _reason(analysis: Analysis) -> str:
    """The reason, with its cards in words: the font of a picture's caption has no suits."""
    reason = analysis.reason
    return reason_phrase(reason, lambda card: f"the {card_name(card)}") if reason else ""
