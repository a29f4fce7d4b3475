"""A reading as JSON, as text, as the API's value and as pictures of its stages."""

from collections.abc import Iterator
from typing import Any

from freecell_engine.text.notation import GUESS_MARK, format_board, variant_to_json
from freecell_lens import _results
from freecell_lens._present.places import named_places, places_to_json
from freecell_lens._usecases.read import ReadPicture
from freecell_lens._words.readings import reading_message
from freecell_vision.reader.debug_pictures import stage_pictures
from freecell_vision.reading import Reading
from freecell_vision.sources.pictures import encode_picture


def to_json(reading: Reading) -> dict[str, Any]:
    """The keys of `read --json`."""
    return {
        "status": reading.status,
        "board": format_board(reading.board) if reading.board else None,
        "message": reading_message(reading),
        "doubts": [
            {
                "place": doubt.where,
                "options": list(doubt.options),
                "rect": list(doubt.rect),
                "message": str(doubt),
            }
            for doubt in reading.doubts
        ],
        "rects": {card: list(rect) for card, rect in reading.rects.items()},
        "quads": {card: list(map(list, quad)) for card, quad in reading.quads.items()},
        "deal": reading.deal,
        "game": reading.game and variant_to_json(reading.game),
        "assumed": sorted(reading.assumed),
        "piles": [list(pile) for pile in reading.piles],
        "places": places_to_json(reading),
    }


def to_text(reading: Reading) -> str:
    """Board text that a solver accepts, marked if it is a guess; empty if there is no board."""
    if reading.board is None:
        return ""
    return format_board(reading.board) + GUESS_MARK * (reading.status != "ok")


def to_result(reading: Reading) -> _results.Reading:
    """What the API's `read` returns."""
    return _results.Reading(
        status=reading.status,
        board=format_board(reading.board) if reading.board else None,
        message=reading_message(reading),
        doubts=tuple(map(str, reading.doubts)),
        rects={card: (x, y, w, h) for card, (x, y, w, h) in reading.rects.items()},
        deal=reading.deal,
        game=variant_to_json(reading.game) if reading.game else None,
        assumed=tuple(sorted(reading.assumed)),
        piles=reading.piles,
        quads=reading.quads,
        places=tuple(
            (name, (x, y, w, h), suit) for name, (x, y, w, h), suit in named_places(reading)
        ),
    )


def to_stage_pictures(read: ReadPicture) -> Iterator[tuple[str, bytes]]:
    """The name of each stage that the reader reached, with a PNG file of it."""
    caption = f"{read.reading.status}. {reading_message(read.reading)}"
    for stage, picture in stage_pictures(read.bgr, read.attempt, caption):
        yield stage, encode_picture(picture)
