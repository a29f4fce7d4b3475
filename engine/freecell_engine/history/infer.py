"""Infers the steps that explain each new board of a game."""

from collections.abc import Sequence
from itertools import pairwise

from freecell_engine.core.autoplay import autoplay, home_moves, lead
from freecell_engine.core.board import Board, Move
from freecell_engine.core.compare import could_precede, is_fresh, same_position
from freecell_engine.core.places import FOUNDATION
from freecell_engine.core.rules import LENIENT, Autoplay
from freecell_engine.history import config
from freecell_engine.history.bridge import bridge, take_back
from freecell_engine.history.game import Game, Step
from freecell_engine.history.shown import moves_played, rules_shown


def explain(game: Game, board: Board, t: float, most: int | None = None) -> list[Step]:
    """The steps from the game's last board to `board`: a gap, if nothing simple explains it.

    Cards keep the cell that they were first seen in, so to shift one between cells is no step.
    """
    line, most_undos = game.line(), config.INFERENCE.most_undos
    prompt = bool(game.steps) and t - game.steps[-1].t <= config.INFERENCE.autoplay_s
    earlier = [at for at, step in enumerate(line) if same_position(step.board, board)]
    if earlier:
        undos = _undos(line, earlier[-1], t)
        # To move a card round in a circle ends on an earlier board too.
        if len(undos) > 1 and (moves := bridge(game.board, board, 1)):
            return played(game.board, moves, t, prompt)
        return undos if len(undos) <= most_undos else [Step(t, "undo", (), None, undos[-1].board)]
    # A run beyond every limit is believed only where nothing else fits, until one has been seen.
    moves = bridge(game.board, board, most, rules_shown(moves_played(game)))
    if moves := moves or bridge(game.board, board, 1, LENIENT):
        return played(game.board, moves, t, prompt and _app_would_send(line, moves[0]))
    if taken := take_back(game.board, board):
        return [Step(t, "move", taken[0].cards, *taken)]
    turns = [at for at, step in enumerate(line[1:]) if step.kind == "move"]
    for at in turns[: -most_undos - 1 : -1]:
        if moves := bridge(line[at].board, board, 1):
            return _undos(line, at, t) + played(line[at].board, moves, t, prompt=False)
    # A game that was joined late can be undone, or restarted, to before its first board.
    if moves := bridge(board, line[0].board, 1):
        return [Step(t, "undo", moves[0].cards if len(line) == 1 else (), None, board)]
    if is_fresh(board) and could_precede(board, line[0].board):
        return [Step(t, "undo", (), None, board)]
    return [Step(t, "gap", (), None, board)]


def played(board: Board, moves: Sequence[Move], t: float, prompt: bool) -> list[Step]:
    """Steps for moves seen at one moment; `prompt` says that it came right after another."""
    steps: list[Step] = []
    for move in moves:
        board = board.play(move)
        automatic = move.target == FOUNDATION and (prompt or bool(steps))
        steps.append(Step(t, "auto" if automatic else "move", move.cards, move, board))
    return steps


def _app_would_send(line: list[Step], move: Move) -> bool:
    """Whether the app could have made a move: a quick player is as prompt as any autoplay.

    It sends a card that may still be needed only to finish, or if it has always sent every card.
    """
    board = line[-1].board
    if lead(board, move.cards[0]) <= config.INFERENCE.most_lead:
        return True
    leaves_cards = any(
        step.kind == "move" and home_moves(before.board) for before, step in pairwise(line[1:])
    )
    has_sent = any(step.kind == "auto" for step in line)
    return (has_sent and not leaves_cards) or autoplay(board, Autoplay.ALL)[0].is_won


def _undos(line: list[Step], back_to: int, t: float) -> list[Step]:
    """One undo for each move after `line[back_to]`, with the autoplay that followed it."""
    return [
        Step(t, "undo", line[at + 1].cards, None, line[at].board)
        for at in reversed(range(back_to, len(line) - 1))
        if at == back_to or line[at + 1].kind != "auto"
    ]
