"""Tells which game a board belongs to. Needs no pixels."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from operator import ge

from freecell_engine.core.board import Board, Move
from freecell_engine.core.compare import (
    Renaming,
    could_lead_to,
    could_precede,
    distance,
    is_fresh,
    renamed,
    same_deal,
    same_shape,
)
from freecell_engine.history import events
from freecell_vision.tracker import config
from freecell_vision.tracker.identity import Belief
from freecell_vision.tracker.shown_rules import ShownRules


@dataclass
class KnownGame:
    """A game that has been seen. Owned by `KnownGames`.

    `root` is its board nearest to the deal, and `board` its latest. It `is_over` once it has shown
    its finish.
    """

    began_s: float
    root: Board
    board: Board
    belief: Belief = field(default_factory=Belief)
    deal: int | None = None
    is_over: bool = False
    shown: dict[Hashable, Board] = field(default_factory=dict)
    rules: ShownRules | None = None

    def admits(self, board: Board) -> bool:
        """Whether a board is of this game. To replay a deal after winning it is another."""
        if not same_shape(self.board, board):
            return False
        if self.is_over:
            # Play that goes on from the last board shows that the finish was none.
            goes_on = all(map(ge, board.foundations, self.board.foundations))
            return goes_on or (board.key in self.shown and not is_fresh(board))
        if board.key in self.shown or same_deal(self.root, board):
            return True
        # A board that holds little but runs could come from any deal.
        is_near = distance(self.board, board) <= config.IDENTITY.most_stray_cards
        return could_lead_to(self.root, board) and (is_near or could_precede(self.board, board))


class KnownGames:
    """The game in play, those lately set aside, and the events that tell of them.

    Owned by a `Tracker`. Nothing else decides that a game is new.
    """

    def __init__(self) -> None:
        self.recent: list[KnownGame] = []
        """The game in play comes first."""
        self._events: list[events.GameEvent] = []
        self._last_seen: events.BoardSeen | None = None

    @property
    def current(self) -> KnownGame | None:
        return self.recent[0] if self.recent else None

    def take_events(self) -> tuple[events.GameEvent, ...]:
        """Hand over the events since the last call."""
        taken, self._events = tuple(self._events), []
        return taken

    def in_its_game(self, board: Board, assumed: frozenset[str]) -> tuple[Board, ShownRules]:
        """A board that was read with some rules `assumed`, under those that its game has shown."""
        game = next((game for game in self.recent if game.admits(board)), None)
        if game and game.rules and game.rules.assumed <= assumed:
            return board.as_game(game.board.variant), game.rules
        return board, ShownRules(board.variant, assumed)

    def see(self, board: Board, t: float, fleeting: bool = False) -> None:
        """Note a board, as of the latest game that admits it or else of a new one."""
        seen = events.BoardSeen(board, t, fleeting)
        if seen == self._last_seen:
            return
        game = next((game for game in self.recent if game.admits(board)), None)
        if game is None:
            self.begin(board, t)
            return
        self.resume(game)
        self._last_seen = seen
        self._events.append(seen)
        game.board, game.is_over = board, board.is_won or (game.is_over and fleeting)
        game.shown[board.key] = board
        if len(game.shown) > config.IDENTITY.most_boards:
            del game.shown[next(iter(game.shown))]
        if not (fleeting or could_lead_to(game.root, board)):
            game.root = board

    def follow(self, board: Board, t: float, fleeting: bool) -> None:
        """Note a board that was tracked card by card. After a finish, most are a celebration."""
        game = self.current
        if game and (game.admits(board) or is_fresh(board) or not (fleeting or game.is_over)):
            self.see(board, t, fleeting)

    def begin(self, board: Board, t: float) -> None:
        """Set the game in play aside, for a new one."""
        self.recent.insert(0, KnownGame(t, board, board, shown={board.key: board}))
        del self.recent[config.IDENTITY.most_games :]
        self._last_seen = None
        self._events.append(events.NewGame(board, t))

    def resume(self, game: KnownGame) -> None:
        """Make a known game the one in play."""
        if game is not self.current:
            self.recent.sort(key=lambda each: each is not game)
            self._events.append(events.GameResumed(game.began_s))

    def rename(self, names: Renaming) -> None:
        """Give misread cards of the game in play their right names."""
        game = self.recent[0]
        game.root = renamed(game.root, names) or game.root
        game.board = renamed(game.board, names) or game.board
        boards = (renamed(board, names) for board in game.shown.values())
        game.shown = {board.key: board for board in boards if board}
        self._events.append(events.CardsRenamed(names))

    def describe(self, belief: Belief, deal: int | None, doubt: str) -> None:
        """Keep what is in doubt about the game in play, with its words, and any deal number."""
        game = self.recent[0]
        game.belief, game.deal = belief, deal or game.deal
        self._events.append(events.GameDescribed(deal, doubt))

    def finish(self, t: float, move: Move | None) -> None:
        """Note that the game in play has shown its finish."""
        self.recent[0].is_over, self._last_seen = True, None
        self._events.append(events.FinishSeen(t, move))

    def tell(self, event: events.SightLost | events.PlayMissed | events.TableCleared) -> None:
        """Pass on that the game in play, or something of it, went out of sight."""
        self._last_seen = None
        self._events.append(event)
