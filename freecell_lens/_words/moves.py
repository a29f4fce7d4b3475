"""Phrases for moves, and for why they are good."""

from collections.abc import Sequence

from freecell_engine.analysis.reasons import Merit, Reason
from freecell_engine.core.board import Board, Move
from freecell_engine.core.cards import Card
from freecell_engine.core.places import FOUNDATION
from freecell_engine.text.notation import card_name, card_symbol

_MERITS = {
    Merit.WINS: "wins the game",
    Merit.WINS_IN_EVERY_CASE: "wins whichever way the doubt falls",
    Merit.MEETS_GOAL: "meets the goal",
    Merit.NEEDED_AGAIN: "the {0} is needed on the table again",
    Merit.ONLY_MOVE: "the only move that wins",
    Merit.ALL_GO_HOME: "every card can now go home",
    Merit.FREES_CARD: "frees the {0}",
    Merit.EMPTIES_PLACE: "empties {place}",
    Merit.CARD_NOT_NEEDED: "the {0} is no longer needed",
    Merit.LETS_CARD_HOME: "lets the {0} go home",
    Merit.LETS_CARD_STACK: "lets the {0} go on the {1}",
    Merit.DIGS_FOR_CARD: "digs towards the {0}",
    Merit.FREES_CELL: "frees a cell",
    Merit.UNCOVERS_CARD: "uncovers the {0}",
}


def describe_move(board: Board, move: Move) -> str:
    """A move on `board` in full, such as "8♠ 7♥ from column 3 onto 9♦ in column 5"."""
    if move.target == FOUNDATION:
        target = "to the foundation"
    elif pile := board.pile(move.target):
        target = f"onto {card_symbol(pile[-1])} in {move.target}"
    else:
        target = f"to {'empty ' if move.target.kind == 'column' else ''}{move.target}"
    source = "the foundation" if move.source == FOUNDATION else move.source
    return f"{card_symbols(move.cards)} from {source} {target}"


def card_symbols(cards: Sequence[Card]) -> str:
    """Cards with their suit symbols, such as "8♠ 7♥"."""
    return " ".join(map(card_symbol, cards))


def move_label(board: Board, move: Move) -> str:
    """A move short enough for a list, such as "8♠ 7♥ onto 9♦"."""
    cards = card_symbols(move.cards)
    if move.target == FOUNDATION:
        return f"{cards} home"
    if move.source == FOUNDATION:
        cards += " back"
    if pile := board.pile(move.target):
        return f"{cards} onto {card_symbol(pile[-1])}"
    return f"{cards} to {'a cell' if move.target.kind == 'cell' else 'an empty column'}"


def reason_phrase(reason: Reason) -> str:
    """A phrase such as "frees the ace of clubs"."""
    return _MERITS[reason.merit].format(*map(card_name, reason.cards), place=reason.place)
