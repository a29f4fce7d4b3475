"""Keeps a winning line alive while the board drifts from it."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.autoplay import autoplay
from engine.board import CELLS, COLUMNS, FOUNDATION, Board, Move, Place
from engine.cards import Card, rank_of, suit_of
from engine.rules import Autoplay, Rules

Line = tuple[Move, ...]

_MOST_MOVES_UNSEEN = 3
"""A quick player may make this many of the plan's moves between two looks."""


class Intent(NamedTuple):
    """A move in terms of cards, which holds whichever cell or empty column was really used."""

    cards: tuple[Card, ...]
    kind: str
    onto: Card | None


class Plan(NamedTuple):
    """A line that wins `board`."""

    board: Board
    line: Line

    def carried_to(self, board: Board, rules: Rules) -> "Plan | None":
        """A win of another board by the same intents, if they give one.

        After this plan's first move, it is shorter than this plan.
        """
        intents, best = self._intents(), None
        for done in range(_MOST_MOVES_UNSEEN + 1):
            line = _follow(intents[done:], board, rules)
            if line is not None and (best is None or len(line) < len(best.line)):
                best = Plan(board, line)
                if len(line) <= len(self.line) - (board != self.board):
                    break
        return best

    def _intents(self) -> list[Intent]:
        board, intents = self.board, []
        for move in self.line:
            pile = board.pile(move.target) if move.target.kind == "column" else ()
            intents.append(Intent(move.cards, move.target.kind, pile[-1] if pile else None))
            board = board.play(move)
        return intents


def _follow(intents: Sequence[Intent], board: Board, rules: Rules) -> Line | None:
    # Safe autoplay cannot spoil a line, and its cards are passed over once they are home.
    forced = Autoplay.ALL if rules.autoplay is Autoplay.ALL else Autoplay.NONE
    board, line = autoplay(board, forced)
    for intent in intents:
        cards = tuple(c for c in intent.cards if rank_of(c) > board.foundations[suit_of(c)])
        if not cards:
            continue
        source = _place_of(cards[0], board)
        if _lies_as_meant(cards[0], source, intent, board):
            continue
        target = _target_of(intent, board)
        if target is None or not board.allows(move := Move(cards, source, target), rules.run_limit):
            return None
        board, sent = autoplay(board.play(move), forced)
        line += [move, *sent]
    return tuple(line) if board.is_won else None


def _place_of(card: Card, board: Board) -> Place:
    return next(place for place in COLUMNS + CELLS if card in board.pile(place))


def _lies_as_meant(card: Card, place: Place, intent: Intent, board: Board) -> bool:
    pile = (None, *board.pile(place))
    return place.kind == intent.kind and pile[pile.index(card) - 1] == intent.onto


def _target_of(intent: Intent, board: Board) -> Place | None:
    if intent.kind == "foundation":
        return FOUNDATION
    end = (intent.onto,) if intent.onto else ()
    places = CELLS if intent.kind == "cell" else COLUMNS
    return next((place for place in places if board.pile(place)[-1:] == end), None)
