"""Learns the rules of the player's app from what it does."""

from collections import Counter
from dataclasses import replace
from enum import IntEnum

from freecell_engine.coach import config
from freecell_engine.core.autoplay import home_moves, is_safe, lead
from freecell_engine.core.board import Board, Move
from freecell_engine.core.cards import DECK, Card, suit_of
from freecell_engine.core.compare import supports
from freecell_engine.core.rules import Autoplay, Rules, RunLimit
from freecell_engine.history.game import Game
from freecell_engine.history.shown import rules_shown


class _Risk(IntEnum):
    """How bold an app is to send a card home. Apps draw the line between any two of these."""

    NONE = 0
    SAFE = 1
    SLIGHT = 2
    ANY = 3


class AppRules:
    """The rules that an app has shown, with the goal and any take-back that is `given`.

    The coach owns it.

    `chosen_run_limit` and `chosen_autoplay` are the player's word, which outweighs what was seen.
    If it `undoes_each_card`, a card that it sent home takes a press of Undo of its own.
    """

    def __init__(self, given: Rules = Rules()) -> None:
        self._given = given
        self._shown = Rules()
        self.chosen_run_limit: RunLimit | None = None
        self.chosen_autoplay: Autoplay | None = None
        self.undoes_each_card = False
        self._takes: dict[_Risk, bool] = {}
        self._stops: Counter[_Risk] = Counter()
        self._refused: dict[tuple[Card, ...], tuple[Board, Move]] = {}

    @property
    def rules(self) -> Rules:
        return Rules(
            self.chosen_run_limit or self._run_limit(),
            self.chosen_autoplay or self._autoplay(),
            self._given.take_back or self._shown.take_back,
            self._given.goal,
        )

    @property
    def knows_autoplay(self) -> bool:
        return self.chosen_autoplay is not None or _Risk.NONE in self._takes

    def may_send_more(self, board: Board) -> bool:
        """Whether the app could be about to send one of this board's cards home."""
        risks = [_risk(board, move.cards[0]) for move in home_moves(board)]
        if self.chosen_autoplay in (Autoplay.NONE, Autoplay.ALL):
            return bool(risks) and self.chosen_autoplay is Autoplay.ALL
        likely = (risk for risk in risks if risk < _Risk.ANY or self._takes.get(risk))
        return any(self._stops[risk] < config.PLAY.stops_to_learn for risk in likely)

    def see_play(self, before: Board, after: Board) -> None:
        """Learn from two boards on which the app had finished, with no undo between them."""
        here, there = supports(before), supports(after)
        risks, board = [], before
        for card in DECK:
            if card in here and card not in there:
                risks.append(_risk(board, card))
                homes = list(board.foundations)
                homes[suit_of(card)] += 1
                board = replace(board, foundations=tuple(homes))
        if risks and all(here.get(card) == support for card, support in there.items()):
            risks.remove(max(risks))  # With no other move in sight, this one was the player's.
        left = {_risk(after, move.cards[0]) for move in home_moves(after)}
        self._takes |= dict.fromkeys(risks, True) | dict.fromkeys(left, False)
        for risk in risks:
            del self._stops[risk]
        self._stops.update(left)

    def see_undo(self, game: Game) -> None:
        """Learn from a game's last step, if it undid no more than a card that the app sent home."""
        if game.steps and (last := game.steps[-1]).kind == "undo":
            undone = replace(game, steps=game.steps[:-1]).line()[-1]
            self.undoes_each_card |= undone.kind == "auto" and undone.cards == last.cards

    def see_bounce(self, board: Board, move: Move) -> None:
        """Note a run of two or more cards that the app put back."""
        self._refused[move.cards] = board, move
        if not board.allows(move):
            self._shown = replace(self._shown, run_limit=RunLimit.DOUBLING)

    def see_move(self, board: Board, move: Move) -> None:
        """Note a move that the app took. If it breaks the learnt limit, forget the bounces."""
        if len(move.cards) > 1 and not board.allows(move, Rules(self._run_limit())):
            self.forget_bounces()
        self._shown = rules_shown([(board, move)], self._shown)

    def see_card_kept_home(self) -> None:
        """Note that the app would not let a card leave its foundation."""
        self._shown = replace(self._shown, take_back=False)

    def forget_bounces(self) -> None:
        """Take the runs that were put back to have had another cause."""
        self._refused.clear()

    def _run_limit(self) -> RunLimit:
        """The most generous limit that explains every bounce."""
        is_habit = len(self._refused) >= config.PLAY.bounces_to_learn
        refused = self._refused.values() if is_habit else ()
        limits = list(RunLimit)[list(RunLimit).index(self._shown.run_limit) :]
        return next(
            limit
            for limit in limits
            if not any(b.allows(move, Rules(limit)) for b, move in refused)
        )

    def _autoplay(self) -> Autoplay:
        if self._takes.get(_Risk.ANY) and all(self._takes.values()):
            return Autoplay.ALL
        return Autoplay.SAFE if self._takes.get(_Risk.NONE) else Autoplay.NONE


def _risk(board: Board, card: Card) -> _Risk:
    if lead(board, card) <= 1:
        return _Risk.NONE
    if is_safe(board, card):
        return _Risk.SAFE
    return _Risk.SLIGHT if lead(board, card) <= 2 else _Risk.ANY
