"""Joins a game to the part of it that an earlier run saw."""

from dataclasses import replace

from freecell_engine.core.compare import could_precede, is_fresh, same_deal, same_position
from freecell_engine.history.game import Game
from freecell_engine.history.infer import explain

_PAUSE_S = 5.0
"""Stands for the time between the two runs: too long for a card's move to be the app's."""


def resumed(earlier: Game, later: Game) -> Game | None:
    """One game of the two, timed by the later one's clock; None if they are not one game."""
    last, first = earlier.board, later.start
    if last.is_won or is_fresh(first) or not earlier.steps or last.variant != first.variant:
        return None
    shift = later.t - _PAUSE_S - earlier.steps[-1].t
    steps = tuple(replace(step, t=step.t + shift) for step in earlier.steps)
    game = replace(earlier, steps=steps, t=earlier.t + shift)
    if not (same_position(last, first) or same_deal(last, first)):
        return None
    between = [] if same_position(last, first) else explain(game, first, later.t)
    if any(step.kind == "gap" for step in between) and not could_precede(last, first):
        return None
    game = replace(game, steps=(*steps, *between), doubt=later.doubt, deal=game.deal or later.deal)
    if game.board == first:
        return replace(game, steps=(*game.steps, *later.steps))
    # The cells are in another order, so each later step is told afresh.
    for step in later.steps:
        game = replace(game, steps=(*game.steps, *explain(game, step.board, step.t)))
    return game
