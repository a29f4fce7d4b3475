"""Reads the board in a picture."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from freecell_engine.core.deals import deal
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.variant import GameChoice
from freecell_lens._storage.decks import taught_decks
from freecell_lens._usecases.job import Job
from freecell_lens._usecases.pictures import PictureSource
from freecell_vision.frame import Pixels
from freecell_vision.reader.any_picture import read_any
from freecell_vision.reader.decode.fixes import parse_fix
from freecell_vision.reader.paper.reading import Known
from freecell_vision.reader.pipeline import Attempt
from freecell_vision.reader.taught_deck import Deck
from freecell_vision.reading import Reading


@dataclass(frozen=True)
class ReadOptions:
    """What settles doubts: fixes as typed, a deal, the game, taught decks and other photos."""

    fixes: Sequence[str] = ()
    deal: int | None = None
    choice: GameChoice = GameChoice()
    decks: Sequence[Deck] = field(default_factory=taught_decks)
    other_photos: Sequence[PictureSource] = ()


@dataclass(frozen=True)
class ReadPicture:
    """A picture, and what the reader made of it."""

    bgr: Pixels
    attempt: Attempt

    @property
    def reading(self) -> Reading:
        return self.attempt.reading


def read_picture(source: PictureSource, options: ReadOptions, job: Job = Job()) -> ReadPicture:
    """The picture with its reading. One with no board is an answer, not an error."""
    job.report(0)
    bgr = source.load()
    if options.deal is not None:
        deal(options.deal)  # Refuses a number that is no deal's, even if no board is found.
    fixes = [parse_fix(fix) for fix in options.fixes]
    others = list(map(_other_photo, options.other_photos))
    job.check()
    attempt = read_any(bgr, options.decks, Known(fixes, options.deal, options.choice), others)
    job.report(1)
    return ReadPicture(bgr, attempt)


def _other_photo(source: PictureSource) -> Pixels:
    try:
        return source.load()
    except BadInputError as error:
        raise BadInputError(f"{source.name}: {error}") from None
