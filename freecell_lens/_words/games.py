"""Sentences about a reviewed game, the same in the terminal and in the report."""

from collections.abc import Iterator, Sequence
from typing import Literal, get_args

from freecell_engine.core.cards import Card
from freecell_engine.core.variant import FREECELL
from freecell_engine.history.game import Game
from freecell_engine.review.grades import Grade, GradedGame, GradedStep, Rating
from freecell_engine.solver.solution import Verdict
from freecell_lens._words.moves import card_symbols, move_label
from freecell_lens._words.phrases import counted, deal_label, hedged
from freecell_lens._words.positions import outlook
from freecell_lens._words.rules import NO_TAKE_BACK, variant_name

TimeUnit = Literal["seconds", "pictures", "moves"]
"""What a step's `t` counts: in a video, in a folder of screenshots, and in a typed game."""
TIME_UNITS: tuple[TimeUnit, ...] = get_args(TimeUnit)

LAST_POSITION = "Last position"
ORDER_UNCLEAR = (
    "The screenshots may be out of order: one goes back to a position that none before it shows."
)


def step_label(graded: GradedStep) -> str:
    """A step in a few words, such as "Autoplay: A♣ home"."""
    step = graded.step
    if step.kind == "undo":
        return f"Undo {card_symbols(step.cards)}" if step.cards else "Back to an earlier position"
    if step.move is None:
        return "Moves not seen"
    label = move_label(graded.before.board, step.move)
    return f"Autoplay: {label}" if step.kind == "auto" else label


def clock(t: float, unit: TimeUnit) -> str:
    """A time as a video player shows it. A typed game has none."""
    if unit != "seconds":
        return f"picture {int(t) + 1}" if unit == "pictures" else ""
    minutes, seconds = divmod(int(t), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def headline(game: GradedGame) -> str:
    """How a game ended, such as "Lost at move 22"."""
    return hedged(_outcome(game), sure=not game.game.doubt)


def _outcome(game: GradedGame) -> str:
    if game.result == "won":
        return f"Won in {counted(_moves_made(game), 'move')}"
    if game.result == "unfinished":
        known = game.end.verdict is Verdict.WINNABLE
        return f"Unfinished, {'and still winnable' if known else 'with no verdict'}"
    fatal = _fatal_step(game)
    if fatal is None:
        return "Lost from the start" if game.start.verdict is Verdict.LOST else "Lost"
    if fatal.number is None:
        return "Lost by the app's autoplay" if fatal.step.kind == "auto" else "Lost, out of sight"
    return f"Lost at move {fatal.number}"


def facts(game: GradedGame) -> list[str]:
    """A game's deal, and its numbers of moves, undos, gaps and wasted moves."""
    kinds = [step.kind for step in game.game.steps]
    found = [deal_label(game.game.deal)] if game.game.deal else []
    found += [variant_name(game.game.start.variant)] * (game.game.start.variant != FREECELL)
    if game.result != "won":
        found.append(counted(_moves_made(game), "move"))
    if "auto" in kinds:
        found.append(f"{counted(kinds.count('auto'), 'automatic move')}")
    found += [counted(kinds.count(kind), kind) for kind in ("undo", "gap") if kind in kinds]
    graded = [step for step in game.steps if step.rating.grade]
    certain = (
        f"{sum(step.is_certain for step in graded)} of {counted(len(graded), 'grade')} certain"
    )
    return [*found, f"{counted(game.wasted, 'move')} wasted", *[certain] * bool(graded)]


def grade_name(game: GradedGame, grade: Grade) -> str:
    """The word that follows the number of moves with this grade."""
    is_noun = grade in (Grade.DETOUR, Grade.BLUNDER)
    return f"{grade}s" if is_noun and game.count(grade) != 1 else grade


def remark(graded: GradedStep) -> str:
    """What a step did to the game. It does not give the better move away."""
    before, after, kind = graded.before.verdict, graded.after.verdict, graded.step.kind
    if graded.loses:
        return {
            "auto": "The app sent a card home that was still needed. That lost the game.",
            "gap": "The game was lost somewhere in the moves that the recording does not show.",
        }.get(kind, "This lost the game.") + (
            f" {NO_TAKE_BACK}" * graded.after.solution.rests_on_no_take_back
        )
    if before is Verdict.LOST and after is not Verdict.UNKNOWN:
        return "The game was already lost." if after is before else "The game can be won again."
    if graded.only_move:
        return (
            "Every other move loses."
            if graded.step.hinted
            else "Well found: every other move loses."
        )
    is_proved = graded.before.solution.optimal and graded.after.solution.optimal
    if graded.rating.wasted:
        win = "the shortest win" if is_proved else "the shortest win found"
        return f"This makes {win} {counted(graded.rating.wasted, 'move')} longer."
    if graded.rating.grade is Grade.BEST and graded.is_certain:
        return "Best move: no shorter win exists."
    if graded.rating.grade is Grade.BEST:
        return "Best move."
    return outlook(graded.after.solution)


def moment_title(graded: GradedStep, unit: TimeUnit) -> str:
    """A step with its time and number, such as "0:55, move 22: Q♥ to a cell"."""
    when = clock(graded.step.t, unit), f"move {graded.number}" if graded.number else ""
    return ": ".join(filter(None, (", ".join(filter(None, when)), step_label(graded))))


def badge(graded: GradedStep) -> str:
    """The word or two beside a step in the list of moves; empty for most that have no grade."""
    if graded.only_move:
        return "only move"
    if graded.rating.grade is Grade.DETOUR:
        return f"detour +{graded.rating.wasted}"
    return graded.rating.grade or ("loses" if graded.loses else "")


def sent_home(cards: Sequence[Card]) -> str:
    """The cards that the app sent home after a step; empty if there were none."""
    if not cards:
        return ""
    return f"+ {card_symbols(cards) if len(cards) <= 3 else f'{len(cards)} cards'} home"


def retry_task(played: str, loses: bool) -> str:
    """What a puzzle asks for, after the move that was played."""
    return f"You played {played}. Find {'a move that keeps the win' if loses else 'a quicker way'}."


def retry_answer(rating: Rating, is_exact: bool = True) -> str:
    """What a puzzle answers to a move. Unless it `is_exact`, its waste may be overstated."""
    if not is_exact and rating.grade not in (None, Grade.BLUNDER):
        return (
            "That keeps the win, but there is a quicker way."
            if rating.is_mistake
            else "That is as quick as any way found, to within a move."
        )
    longer = f"{counted(rating.wasted, 'move')} longer than the shortest found"
    return {
        Grade.BEST: "That wins, and no shorter win was found.",
        Grade.GOOD: f"That wins, just {longer}.",
        Grade.DETOUR: f"That keeps the win, but makes it {longer}.",
        Grade.BLUNDER: "That loses the game.",
        None: "The search could not tell whether that wins.",
    }[rating.grade]


def game_name(number: int) -> str:
    """The name of one of several games in a source."""
    return f"Game {number}"


def tally(game: GradedGame) -> str:
    """The accuracy, and the number of moves of each grade."""
    counts = ", ".join(f"{game.count(grade)} {grade_name(game, grade)}" for grade in Grade)
    return f"Accuracy {game.accuracy:.0f}%: {counts}"


def more_detours(count: int) -> str:
    """Where to find the detours that the terminal leaves out."""
    return f"The report has {counted(count, 'more detour')}."


def game_notices(games: Sequence[Game], unit: TimeUnit) -> Iterator[str]:
    """Which cards of these games are in doubt, and which moves were not seen."""
    for number, game in enumerate(games, 1):
        if game.doubt:
            yield f"Some cards of game {number} may be misread: {game.doubt}."
        if gaps := [
            clock(step.t, unit) or f"move {step.t:.0f}" for step in game.steps if step.kind == "gap"
        ]:
            yield f"Some moves of game {number} were not seen, before {', '.join(gaps)}."


def unread_pictures(numbers: Sequence[int]) -> list[str]:
    """Notices of the screenshots with no board."""
    return [f"No board was read in {clock(number, 'pictures')}." for number in numbers]


def hurried(number: int) -> str:
    """A notice of a game that was played, or speeded up, past what can be followed for sure."""
    return f"Game {number} goes so quickly that some moves may be joined or out of order."


def left_out(name: str, cause: str) -> str:
    """A report's notice of a source that could not be used."""
    return f"{name} is not in this report: {cause.rstrip('.')}."


def games_left_out(count: int) -> str:
    """A notice of the games in which nothing was played."""
    return f"Left out: {counted(count, 'other game')} in which no move was seen."


def _moves_made(game: GradedGame) -> int:
    return sum(step.kind == "move" for step in game.game.steps)


def _fatal_step(game: GradedGame) -> GradedStep | None:
    """The step that lost the game for good. An earlier one may have been undone."""
    for graded in reversed(game.steps):
        if graded.before.verdict is not Verdict.LOST:
            return graded if graded.loses else None
    return None
