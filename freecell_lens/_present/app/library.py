"""The library, its games and its puzzles, for the app's pages."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from freecell_engine.analysis.dead_end import dead_end
from freecell_engine.analysis.reasons import reason
from freecell_engine.core.board import Move
from freecell_engine.review.grades import Grade
from freecell_engine.review.mistakes import MistakeKind
from freecell_engine.text.notation import format_board, move_to_json, standard_notation
from freecell_lens._present.app.board import labelled, position
from freecell_lens._present.report.document import Report, rendered_page
from freecell_lens._present.report.game_page import game_page
from freecell_lens._present.report.parts import Page, jpeg_url
from freecell_lens._storage.game_index import GameRow
from freecell_lens._usecases import config
from freecell_lens._usecases.library import Listing, OpenedGame, Trends
from freecell_lens._usecases.practice import Judged, Puzzle, Tally
from freecell_lens._words import games, library, moves
from freecell_lens._words.app import for_the_page
from freecell_lens._words.phrases import sentence

Record = dict[str, Any]


def listing(found: Listing) -> Record:
    """A page of the library."""
    counts = {"total": found.total, "ungraded": found.ungraded, "page": config.LIBRARY.page_rows}
    return {"rows": list(map(_row, found.rows)), **counts}


def _row(row: GameRow) -> Record:
    shown = (
        "name",
        "date",
        "title",
        "origin",
        "deal",
        "game",
        "result",
        "accuracy",
        "moves",
        "hints",
    )
    return {key: getattr(row, key) for key in shown} | {"fault": for_the_page(row.fault)}


def trends(found: Trends) -> Record:
    """The days of play, and the kinds of mistake with their lessons."""
    mistakes = [
        library.LESSONS[MistakeKind(kind)]._asdict() | {"made": made, "lost": lost}
        for kind, made, lost in found.mistakes
    ]
    return {"days": [day._asdict() for day in found.days], "mistakes": mistakes}


def game(opened: OpenedGame, number: int) -> Record:
    """One game of a file, counted from 0: the report's page of it, and that page's data."""
    page = _page(opened, min(max(number, 0), len(opened.review.games) - 1))
    return {
        "row": _row(opened.row),
        "games": len(opened.review.games),
        "notices": list(map(for_the_page, opened.review.found.notices)),
        "html": rendered_page(page),
        "data": page["data"],
    }


def report(opened: OpenedGame) -> str:
    """A file's games as a report that stands alone."""
    document, title = Report(), opened.about.title or opened.row.name
    pages = [_page(opened, number) for number in range(len(opened.review.games))]
    document.add(title, pages, opened.review.found.notices)
    return document.rendered(title)


def notation(opened: OpenedGame) -> str:
    """A file's first game as its board and the moves that stood, since its last gap."""
    line = opened.review.games[0].game.line()
    line = line[max(at for at, step in enumerate(line) if not step.move) :]
    pairs = pairwise(line)
    codes = [standard_notation(before.board, step.move) for before, step in pairs if step.move]
    return f"{format_board(line[0].board)}\nMoves: {' '.join(codes)}\n"


def _page(opened: OpenedGame, number: int) -> Page:
    frames = opened.about.frames
    return game_page(
        opened.review.games[number],
        lambda times: ((t, jpeg_url(frames[round(t, 3)])) for t in times if round(t, 3) in frames),
        opened.review.found.unit,
    )


def puzzle(found: Puzzle | None, tally: Tally) -> Record:
    """A puzzle, with nothing that tells its answer: its moves are in the order of their labels."""
    record: Record = {"solved": tally.solved, "due": len(tally.due), "puzzle": None}
    if found:
        board, mistake = found.board, found.mistake
        options = [labelled(board, [move])[0] for move in board.distinct_moves(found.rules)]
        record["puzzle"] = position(board) | {
            "name": mistake.puzzle,
            "game": mistake.name,
            "task": games.retry_task(mistake.played, mistake.loses),
            "take_back": found.rules.take_back,
            "options": sorted(options, key=lambda option: option["label"]),
        }
    return record


def judged(found: Puzzle, answer: Judged) -> Record:
    """What a move that was tried comes to."""
    after, is_lost = found.board.play(answer.move), answer.rating.grade is Grade.BLUNDER
    keeps = answer.solves and found.mistake.loses
    text = library.KEEPS_THE_WIN if keeps else games.retry_answer(answer.rating, is_exact=False)
    if is_lost and (end := dead_end(after, found.rules)):
        tries = ", ".join(step["label"] for step in labelled(after, end.line))
        text += f" {f'One try: {tries}. ' * bool(tries)}{moves.stuck(end)}"
    return position(after) | {
        "label": moves.move_label(found.board, answer.move),
        "solves": answer.solves,
        "tone": "best" if answer.solves else answer.rating.grade or "plain",
        "reply": text,
    }


def solution(found: Puzzle, line: Sequence[Move]) -> Record:
    """A puzzle's answer."""
    return {
        "move": move_to_json(line[0]),
        "label": moves.move_label(found.board, line[0]),
        "reply": sentence(moves.reason_phrase(reason(found.board, line))),
    }
