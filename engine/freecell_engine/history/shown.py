"""What a game's own moves show of its app's rules, and of its pace."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import median

from freecell_engine.core.board import Board, Move
from freecell_engine.core.places import FOUNDATION
from freecell_engine.core.rules import Rules, RunLimit
from freecell_engine.history import config
from freecell_engine.history.game import Game


def moves_played(game: Game) -> Iterator[tuple[Board, Move]]:
    """Each move that was not undone, with the board before it."""
    return ((before.board, step.move) for before, step in pairwise(game.line()) if step.move)


def rules_shown(played: Iterable[tuple[Board, Move]], rules: Rules = Rules()) -> Rules:
    """The rules, loosened where a card was taken back or a run moved beyond every limit."""
    for board, move in played:
        if move.source == FOUNDATION:
            rules = replace(rules, take_back=True)
        elif len(move.cards) > 1 and not board.allows(move):
            rules = replace(rules, run_limit=RunLimit.NONE)
    return rules


def pace_s(game: Game) -> float:
    """The usual time from one of the player's moves to the next; endless until there are enough."""
    times = [step.t for step in game.steps if step.kind == "move"]
    gaps = [later - earlier for earlier, later in pairwise(times)]
    return median(gaps) if len(gaps) >= config.HOPS.fewest_for_pace else math.inf


def is_hurried(game: Game) -> bool:
    """Whether moves come as quickly as an app's own hops, so that some may have been joined."""
    return pace_s(game) < config.HOPS.hop_s
