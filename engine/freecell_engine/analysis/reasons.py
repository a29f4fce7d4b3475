"""Why a move is good. Each reason is a fact of the board or of the line."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from freecell_engine.analysis.aims import Aim, aims
from freecell_engine.core.autoplay import home_moves, is_safe
from freecell_engine.core.board import Board, Move
from freecell_engine.core.cards import DECK, Card
from freecell_engine.core.places import FOUNDATION, Place
from freecell_engine.solver.solution import Ranking, Verdict


class Merit(Enum):
    """The kinds of reason. `freecell_lens._words.moves` has a phrase for each."""

    WINS = auto()
    WINS_IN_EVERY_CASE = auto()
    MEETS_GOAL = auto()
    NEEDED_AGAIN = auto()
    ONLY_MOVE = auto()
    ALL_GO_HOME = auto()
    FREES_CARD = auto()
    EMPTIES_PLACE = auto()
    CARD_NOT_NEEDED = auto()
    SERVES_AIM = auto()
    FREES_CELL = auto()
    UNCOVERS_CARD = auto()


class Reason(NamedTuple):
    """A merit, with the cards, the place or the aim that it is about."""

    merit: Merit
    cards: tuple[Card, ...] = ()
    place: Place | None = None
    aim: Aim | None = None


def reason(board: Board, line: Sequence[Move], ranking: Ranking = ()) -> Reason:
    """The most telling reason for the first move of a winning line.

    With the board's whole `ranking`, it can also tell that no other move wins.
    """
    return next(_reasons(board, line, ranking))


def _is_only_move(board: Board, move: Move, ranking: Ranking) -> bool:
    """Whether there are other moves and each of them is proved to lose."""
    alive = [board.play(each).key for each, found in ranking if found.verdict is not Verdict.LOST]
    return len(ranking) > 1 and alive == [board.play(move).key]


def _reasons(board: Board, line: Sequence[Move], ranking: Ranking) -> Iterator[Reason]:
    """The true reasons, most telling first. There is always one."""
    move = line[0]
    after = board.play(move)
    if move.source == FOUNDATION:
        yield Reason(Merit.NEEDED_AGAIN, move.cards)
        return
    left_behind = after.pile(move.source)
    if after.is_won:
        yield Reason(Merit.WINS)
    if _is_only_move(board, move, ranking):
        yield Reason(Merit.ONLY_MOVE)
    if len(line) == 1 and not after.is_won:
        yield Reason(Merit.MEETS_GOAL)
    if all(each.target == FOUNDATION for each in line) and len(line) + sum(
        board.foundations
    ) == len(DECK):
        yield Reason(Merit.ALL_GO_HOME)
    for homeward in home_moves(after):
        if homeward.source == move.source:
            yield Reason(Merit.FREES_CARD, homeward.cards)
    if move.source.kind == "column" and not left_behind:
        yield Reason(Merit.EMPTIES_PLACE, place=move.source)
    if move.target == FOUNDATION and is_safe(board, move.cards[0]):
        yield Reason(Merit.CARD_NOT_NEEDED, move.cards)
    if move.target != FOUNDATION:
        yield Reason(Merit.SERVES_AIM, aim=next(aims(board, line)))
    if move.source.kind == "cell":
        yield Reason(Merit.FREES_CELL)
    yield Reason(Merit.UNCOVERS_CARD, left_behind[-1:])
