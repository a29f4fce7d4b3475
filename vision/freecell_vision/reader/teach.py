"""Learns a deck from a picture whose board is known."""

from dataclasses import replace

import numpy as np

from freecell_engine.core.board import Board
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.variant import GameChoice
from freecell_vision.frame import Pixels
from freecell_vision.obstacle import NoBoardError, Obstacle
from freecell_vision.reader import config
from freecell_vision.reader.classify.network import score_crops
from freecell_vision.reader.locate.card_edges import Edge
from freecell_vision.reader.locate.crops import CardCrop, cut_crops
from freecell_vision.reader.locate.grid import TableGrid
from freecell_vision.reader.pipeline import best_attempt
from freecell_vision.reader.taught_deck import Deck, Face
from freecell_vision.reader.zoom import FACE_MARGIN_PX

_MOST_NAMED = 6
_TOO_LARGE = Obstacle.TOO_MANY_COLUMNS, Obstacle.TOO_MANY_PLACES, Obstacle.OTHER_GAME


class OtherCardsError(BadInputError):
    """The picture is read for sure as another board than the one that was given."""


def learn_deck(bgr: Pixels, board: Board, insist: bool = False) -> Deck:
    """The faces of the cards in the columns.

    Raises NoBoardError, or BadInputError if the cards are not this board's.
    With `insist`, the board outweighs a picture that is read for sure as another.
    """
    tuned = config.TEACH
    cards = [card for column in board.columns for card in column]
    if len(cards) < tuned.fewest_cards:
        raise BadInputError(
            f"teaching needs {tuned.fewest_cards} cards in the columns: use a fresh deal"
        )
    reading, classification = best_attempt(
        bgr, choice=GameChoice(board.variant.columns, board.variant.cells)
    )
    if classification is None or reading.obstacle in _TOO_LARGE:
        raise NoBoardError(reading.obstacle or Obstacle.NO_CARDS, reading.cards_seen)
    grid = _recounted(classification.grid, board)
    crops = [crop for crop in cut_crops(grid) if crop.in_column]
    ranks = score_crops(crops)[0].ranks
    legible = np.mean(ranks.max(axis=1) > np.log(tuned.clear_rank)) > tuned.readable_share
    seen = {(int(rank), card[0]) for rank, card in zip(ranks.argmax(axis=1), cards, strict=True)}
    # Signs may stand for other ranks than usual, but the same sign must keep to one rank.
    if legible and len(seen) > (1 - tuned.agreeing_share) * len(cards):
        raise BadInputError("the ranks in the picture are not those of this board")
    if reading.status == "ok" and reading.board and not insist:
        _refuse_typos(reading.board, board)
    return {card: _visible_face(crop) for card, crop in zip(cards, crops, strict=True)}


def _refuse_typos(seen: Board, told: Board) -> None:
    """Raises OtherCardsError if the boards differ: one typo makes later readings sure and wrong."""
    typos = [
        f"{place}, card {depth} is {shown}, not {typed}"
        for place in told.variant.column_places
        for depth, (shown, typed) in enumerate(
            zip(seen.pile(place), told.pile(place), strict=False), 1
        )
        if shown != typed
    ]
    if typos:
        raise OtherCardsError(f"in the picture, {'; '.join(typos[:_MOST_NAMED])}")


def _visible_face(crop: CardCrop) -> Face:
    """The crop's face with its covered rows blanked, since they would only swell the file."""
    face = crop.face.copy()
    face[int(crop.shown_px) + 2 * FACE_MARGIN_PX :] = 0
    return Face(face, crop.shown_px)


def _recounted(grid: TableGrid, board: Board) -> TableGrid:
    """The grid with as many cards in each column as the board has."""
    pairs = list(zip(grid.columns, board.columns, strict=True))
    right = [pile for pile, cards in pairs if len(pile.edges) == len(cards)]
    steps = [b.y - a.y for pile in right for a, b in zip(pile.edges, pile.edges[1:], strict=False)]
    columns = []
    for pile, cards in pairs:
        if pile not in right:
            if len(pairs) - len(right) > config.TEACH.most_miscounted_columns or not pile.edges:
                seen = ", ".join(str(len(pile.edges)) for pile in grid.columns)
                told = ", ".join(str(len(cards)) for cards in board.columns)
                raise BadInputError(f"the picture's columns hold {seen} cards; the board's {told}")
            tops = pile.edges[0].y + np.median(steps) * np.arange(len(cards))
            pile = pile._replace(edges=[Edge(float(y), 0) for y in tops])
        columns.append(pile)
    return replace(grid, columns=columns)
