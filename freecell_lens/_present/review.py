"""A review as JSON, as text and as the API's value."""

from typing import Any

from freecell_engine.history.storage import game_to_json, version_for
from freecell_engine.review.grades import Grade, GradedGame, GradedStep
from freecell_engine.text.notation import format_board, move_to_json, variant_to_json
from freecell_lens import _results
from freecell_lens._present.solution_value import move_to_result
from freecell_lens._usecases.review import Review
from freecell_lens._words import games as words
from freecell_lens._words.positions import advice

_DETOURS_LISTED = 5
"""The terminal lists the longest detours; the report has them all."""


def to_json(review: Review) -> dict[str, Any]:
    """The keys of `review --json`: a saved game with grades, which can be reviewed again."""
    games, notices = [_game_to_json(game) for game in review.games], review.found.notices
    return {
        "version": version_for(review.found.games),
        "sure": review.is_sure,
        "notices": notices,
        "games": games,
    }


def to_text(review: Review) -> str:
    """The notices, then each game's result and key moments."""
    parts = review.found.notices
    for number, game in enumerate(review.games, 1):
        name = f"{words.game_name(number)}: " if len(review.games) > 1 else ""
        parts.append(name + _game_to_text(game, review.found.unit))
    return "\n\n".join(parts)


def to_result(review: Review) -> _results.Review:
    """What the API's `review` returns."""
    games = tuple(map(_game_to_result, review.games))
    return _results.Review(games=games, sure=review.is_sure, notices=tuple(review.found.notices))


def _game_to_json(game: GradedGame) -> dict[str, Any]:
    saved = game_to_json(game.game)
    for record, graded in zip(saved["steps"], game.steps, strict=True):
        record.update(
            grade=graded.rating.grade and graded.rating.grade.value,
            wasted=graded.rating.wasted,
            certain=graded.is_certain,
            only_move=graded.only_move,
            better=graded.better and move_to_json(graded.better),
            verdict=graded.after.verdict.value,
            moves_to_win=graded.after.solution.moves_to_win,
        )
    accuracy = game.accuracy and round(game.accuracy, 1)
    return {"result": game.result, "losing_step": game.losing_step, "accuracy": accuracy, **saved}


def _game_to_text(game: GradedGame, unit: words.TimeUnit) -> str:
    lines = [f"{words.headline(game)} ({', '.join(words.facts(game))})"]
    if game.accuracy is not None:
        lines.append(words.tally(game))
    detours = [graded for graded in game.steps if graded.rating.grade is Grade.DETOUR]
    unlisted = sorted(detours, key=lambda graded: -graded.rating.wasted)[_DETOURS_LISTED:]
    for graded in game.steps:
        if (graded.is_key_moment or graded.step.kind == "gap") and graded not in unlisted:
            lines += ["", words.moment_title(graded, unit), f"  {words.remark(graded)}"]
            if graded.better:
                lines.append(f"  {advice(graded.before, in_hindsight=True)}")
    if unlisted:
        lines += ["", words.more_detours(len(unlisted))]
    return "\n".join(lines)


def _game_to_result(graded: GradedGame) -> _results.Game:
    return _results.Game(
        start=format_board(graded.game.start),
        deal=graded.game.deal,
        steps=tuple(map(_step_to_result, graded.steps)),
        result=graded.result,
        losing_step=graded.losing_step,
        accuracy=graded.accuracy,
        game=variant_to_json(graded.game.start.variant),
    )


def _step_to_result(graded: GradedStep) -> _results.Step:
    step, grade = graded.step, graded.rating.grade
    return _results.Step(
        t=step.t,
        kind=step.kind,
        cards=step.cards,
        move=move_to_result(step.move) if step.move else None,
        board=format_board(step.board),
        verdict=graded.after.verdict.value,
        moves_to_win=graded.after.solution.moves_to_win,
        grade=grade.value if grade else None,
        wasted=graded.rating.wasted,
        only_move=graded.only_move,
        better=move_to_result(graded.better) if graded.better else None,
        certain=graded.is_certain,
    )
