"""Sentences about games, their rules and goals, and what an answer assumed of them."""

from collections.abc import Collection, Sequence

from freecell_engine.core.cards import RANK_NAMES, card_of
from freecell_engine.core.goal import Want
from freecell_engine.core.options import GameOptions
from freecell_engine.core.variant import (
    BAKERS,
    EIGHT_OFF,
    FREECELL,
    SEAHAVEN,
    Build,
    Spaces,
    Variant,
)
from freecell_engine.text.notation import card_symbol
from freecell_lens._words.phrases import counted

NO_TAKE_BACK = "This assumes that no card leaves a foundation."
NO_TAKE_BACK_WITH_REMEDY = f"{NO_TAKE_BACK} If your app allows that, add --take-back."

_GAMES = {
    FREECELL: "FreeCell",
    BAKERS: "Baker's Game",
    EIGHT_OFF: "Eight Off",
    SEAHAVEN: "Seahaven Towers",
}
_RULES = {
    Build.COLOURS: "columns are built in alternating colours",
    Build.SUIT: "columns are built by suit",
    Spaces.ANY: "any card may fill an empty column",
    Spaces.KINGS: "only a king may fill an empty column",
}


def variant_name(game: Variant) -> str:
    """A game by its name, or as in "FreeCell with 2 cells"."""
    if game in _GAMES:
        return _GAMES[game]
    counts = (game.columns, FREECELL.columns, "column"), (game.cells, FREECELL.cells, "cell")
    changes = [counted(count, noun) for count, usual, noun in counts if count != usual]
    changes += ["only kings in empty columns"] * (game.spaces is Spaces.KINGS)
    return f"{_GAMES[Variant(build=game.build)]} with {' and '.join(changes)}"


def assumption(game: Variant, assumed: Collection[str]) -> str:
    """The sentence that says which rules were assumed; empty if none were."""
    rules = [_RULES[getattr(game, rule)] for rule in sorted(assumed)]
    return f"Assumed: {', and '.join(rules)}." if rules else ""


def cells_assumed(listed: int, game: Variant) -> str:
    """The notice for a text that lists another number of cells than its game has."""
    return (
        f"The text lists {listed} cells, but {counted(game.cells, 'cell')} were assumed. "
        f"If the game has {listed}, add --cells {listed}."
    )


def runs_guessed(numbers: Sequence[int]) -> str:
    """The notice for moves to an empty column that do not say how many cards they take."""
    moves = f"Move{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"
    return f"{moves}: as many cards were moved as could be. To move just one, add v1, as in 26v1."


def challenge(options: GameOptions) -> str:
    """A goal, such as "any 3 kings home within 40 moves"."""
    goal = options.rules.goal
    cards = "every card" if goal.is_win else " and ".join(map(_want, goal.wants))
    limit = "" if options.within is None else f" within {counted(options.within, 'move')}"
    return f"{cards} home{limit}"


def _want(want: Want) -> str:
    if len(want.suits) == 1:
        return card_symbol(card_of(want.rank, want.suits[0]))
    rank = RANK_NAMES[want.rank - 1]
    if want.how_many == 1:
        return f"any {rank}"
    plural = f"{rank}{'es' if rank == 'six' else 's'}"
    return f"all {plural}" if want.how_many == len(want.suits) else f"any {want.how_many} {plural}"
