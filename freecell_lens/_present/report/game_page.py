"""A graded game as a page of the report."""

from collections.abc import Callable, Iterable
from typing import Any

from freecell_engine.analysis.positions import SolvedBoard
from freecell_engine.core.board import Board, Move
from freecell_engine.core.rules import Rules
from freecell_engine.review.grades import Grade, GradedGame, GradedStep, Rating
from freecell_engine.text.notation import format_board, move_to_json
from freecell_lens._present.piles import piles
from freecell_lens._present.report.parts import Page, line_scenes, stuck_scenes
from freecell_lens._words import games as words
from freecell_lens._words import positions
from freecell_lens._words.moves import move_label

FrameSource = Callable[[list[float]], Iterable[tuple[float, str]]]
"""Gives the addresses of a recording's pictures at some times."""

Stop = dict[str, Any]
"""One row of the move list: the board before a step, and all that the viewer says of it."""


def game_page(
    game: GradedGame, frames_at: FrameSource = lambda times: (), unit: words.TimeUnit = "seconds"
) -> Page:
    """The page of a game. `frames_at` gives the recording's pictures of its key moments."""
    rows = _rows(game)
    stops = [_stop(graded, followers, unit, game.rules) for graded, *followers in rows] + [
        _last_stop(game)
    ]
    for index, stop in enumerate(stops):
        stop["index"] = index
    moments = [(row[0], stop) for row, stop in zip(rows, stops, strict=False)]
    moments = [(graded, stop) for graded, stop in moments if graded.is_key_moment]
    urls = dict(frames_at(sorted({graded.step.t for graded, _ in moments})))
    return {
        "kind": "game",
        "headline": words.headline(game),
        "facts": words.facts(game),
        "accuracy": game.accuracy,
        "counts": [(grade, game.count(grade), words.grade_name(game, grade)) for grade in Grade],
        "moments": [stop | {"frame": urls.get(graded.step.t)} for graded, stop in moments],
        "data": {"stops": stops},
    }


def _rows(game: GradedGame) -> list[list[GradedStep]]:
    """The steps of each row: autoplay joins the step before it, unless it loses the game."""
    rows: list[list[GradedStep]] = []
    for graded in game.steps:
        if rows and graded.step.kind == "auto" and not graded.loses:
            rows[-1].append(graded)
        else:
            rows.append([graded])
    return rows


def _position(position: SolvedBoard) -> Stop:
    return {
        "board": piles(position.board),
        "board_text": format_board(position.board),
        "verdict": position.verdict.value,
        "to_win": position.solution.moves_to_win,
        "standing": positions.standing(position.solution),
    }


def _stop(
    graded: GradedStep, followers: list[GradedStep], unit: words.TimeUnit, rules: Rules
) -> Stop:
    step, before, label = graded.step, graded.before, words.step_label(graded)
    stop = _position(before) | {
        "number": graded.number or "",
        "label": label,
        "title": f"{graded.number}. {label}" if graded.number else label,
        "home": words.sent_home([card for each in followers for card in each.step.cards]),
        "time": words.clock(step.t, unit),
        "move": step.move and move_to_json(step.move),
        "grade": graded.rating.grade,
        "tone": _tone(graded),
        "badge": words.badge(graded),
        "text": words.remark(graded),
        "options": None,
    }
    if graded.better:
        stop["better"] = move_to_json(graded.better)
        stop["advice"] = positions.advice(before, in_hindsight=True)
    if graded.rating.is_mistake:
        stop["line"] = line_scenes(before.board, before.solution.moves)
        stop["options"] = [_option(before.board, *each, graded.loses) for each in graded.options]
        stop["task"] = words.retry_task(label, graded.loses)
    if graded.loses and step.move:
        stop["stuck"] = stuck_scenes(before.board, step.move, rules)
    return stop


def _tone(graded: GradedStep) -> str:
    if graded.only_move:
        return "only"
    return graded.rating.grade or ("blunder" if graded.loses else "plain")


def _option(board: Board, move: Move, rating: Rating, after_blunder: bool) -> dict[str, Any]:
    """One move that "try again" offers, with the answer to it."""
    solves = rating.grade in (Grade.BEST, Grade.GOOD) or (after_blunder and rating.wasted > 0)
    return {
        "move": move_to_json(move),
        "label": move_label(board, move),
        "solves": solves,
        "tone": "best" if solves else rating.grade or "plain",
        "text": words.retry_answer(rating),
    }


def _last_stop(game: GradedGame) -> Stop:
    end = game.end
    stop = _position(end) | dict.fromkeys(("number", "home", "time", "badge"), "")
    stop |= {"label": words.LAST_POSITION, "title": words.LAST_POSITION, "tone": "plain"}
    stop["text"] = positions.outlook(end.solution)
    if end.solution.moves:
        stop["better"] = move_to_json(end.solution.moves[0])
        stop["advice"] = positions.advice(end, in_hindsight=False)
        stop["line"] = line_scenes(end.board, end.solution.moves)
    return stop
