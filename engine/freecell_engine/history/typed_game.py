"""A game that was given as text or as a deal's number. `typed` reads the text."""

from dataclasses import replace
from typing import NamedTuple

from freecell_engine.core.rules import Rules
from freecell_engine.history.game import Game, Step


class TypedGame(NamedTuple):
    """A game whose steps are timed by their numbers, and what its text left open.

    `cells_listed` is as in a `TypedBoard`. `guessed` has the numbers of the moves that were taken
    for the longest run that they could be.
    """

    game: Game
    cells_listed: int | None = None
    guessed: tuple[int, ...] = ()

    def with_moves(self, text: str, rules: Rules) -> "TypedGame":
        """The game after more moves in standard notation. Raises BadInputError."""
        if not text:
            return self
        # Slow to import, and a numbered deal needs neither.
        from freecell_engine.text.move_text import parse_moves
        from freecell_engine.text.written_line import play_written

        if not (written := parse_moves(text)):
            return self
        game = self.game
        line, board, steps = play_written(game.board, written, rules), game.board, list(game.steps)
        number = steps[-1].t if steps else 0
        for move, is_automatic in line.moves:
            board, number = board.play(move), number + (not is_automatic)
            steps.append(Step(number, "auto" if is_automatic else "move", move.cards, move, board))
        return self._replace(game=replace(game, steps=tuple(steps)), guessed=line.guessed)
