"""Learns a deck from a picture whose board the player knows, and saves it."""

from pathlib import Path
from typing import NamedTuple

from freecell_engine.core.board import Board
from freecell_engine.core.deals import deal
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.options import GameOptions
from freecell_engine.core.variant import GameChoice
from freecell_lens._storage.decks import save_deck
from freecell_lens._usecases.board_text import load_text, typed_game
from freecell_lens._usecases.job import Job
from freecell_lens._usecases.pictures import PictureSource
from freecell_lens._words import readings, remedies
from freecell_vision.obstacle import NoBoardError
from freecell_vision.reader.teach import OtherCardsError, learn_deck
from freecell_vision.reading import Reading


class SavedDeck(NamedTuple):
    """The file of a taught deck, and how many cards it holds."""

    path: Path
    cards: int


def teach_deck(
    source: PictureSource,
    board: int | str,
    *,
    easy: bool = False,
    force: bool = False,
    choice: GameChoice = GameChoice(),
    job: Job = Job(),
) -> SavedDeck:
    """Save the deck in a picture. `board` is a deal's number, board text or the name of its file.

    With `force`, the board outweighs a picture that is read for sure as another.
    """
    job.report(0)
    try:
        deck = learn_deck(source.load(), _known_board(board, easy, choice), insist=force)
    except NoBoardError as error:
        cause = readings.obstacle_message(
            error.obstacle, Reading("no-board", cards_seen=error.cards_seen)
        )
        raise BadInputError(f"the picture shows no board: {cause}") from None
    except OtherCardsError as error:
        raise BadInputError(remedies.with_force(error)) from None
    job.report(1)
    return SavedDeck(save_deck(deck), len(deck))


def _known_board(told: int | str, easy: bool, choice: GameChoice) -> Board:
    is_text = "\n" in str(told)
    try:
        if isinstance(told, int):
            return deal(told, easy, choice.variant())
        return typed_game(
            told if is_text else load_text(told), GameOptions(choice=choice)
        ).game.board
    except BadInputError as error:
        name = "" if is_text else f" {told!s:.80}"
        raise BadInputError(f"the board{name}: {error}") from None
