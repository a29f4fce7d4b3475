"""Why a move is good. Each reason is a fact of the board or of the line."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from freecell_engine.analysis import config
from freecell_engine.core.autoplay import home_moves, is_safe
from freecell_engine.core.board import Board, Move
from freecell_engine.core.cards import DECK, Card, rank_of, suit_of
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
    LETS_CARD_HOME = auto()
    LETS_CARD_STACK = auto()
    DIGS_FOR_CARD = auto()
    FREES_CELL = auto()
    UNCOVERS_CARD = auto()


class Reason(NamedTuple):
    """A merit, with the cards or the place that it is about."""

    merit: Merit
    cards: tuple[Card, ...] = ()
    place: Place | None = None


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
    move, soon = line[0], line[1 : 1 + config.REASONS.look_ahead]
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
    yield from _makes_possible(board, after, soon)
    if wanted := _wanted_card(after, left_behind):
        yield Reason(Merit.DIGS_FOR_CARD, (wanted,))
    if move.source.kind == "cell":
        yield Reason(Merit.FREES_CELL)
    yield Reason(Merit.UNCOVERS_CARD, left_behind[-1:])


def _makes_possible(before: Board, after: Board, soon: Sequence[Move]) -> Iterator[Reason]:
    """A reason for each coming move of the line that this move makes legal."""
    position = after
    for later in soon:
        same_target = later.target == FOUNDATION or position.pile(later.target) == after.pile(
            later.target
        )
        if same_target and after.allows(later) and not before.allows(later):
            if later.target == FOUNDATION:
                yield Reason(Merit.LETS_CARD_HOME, later.cards)
            elif pile := after.pile(later.target):
                yield Reason(Merit.LETS_CARD_STACK, (later.cards[0], pile[-1]))
        position = position.play(later)


def _wanted_card(board: Board, pile: Sequence[Card]) -> Card | None:
    """The topmost card of the pile that a foundation waits for."""
    waited_for = (
        card for card in reversed(pile) if rank_of(card) == board.foundations[suit_of(card)] + 1
    )
    return next(waited_for, None)
