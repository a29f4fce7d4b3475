"""Sentences of the library and of practice."""

from typing import NamedTuple

from freecell_engine.review.mistakes import MistakeKind


class Lesson(NamedTuple):
    """A kind of mistake in words, and what to do about it."""

    name: str
    advice: str


LESSONS = {
    MistakeKind.HOME_TOO_SOON: Lesson(
        "Sending a card home too soon", "Keep a card while a lower one may need to lie on it."
    ),
    MistakeKind.LAST_CELL: Lesson(
        "Filling the last cell", "Before you fill it, know how one will be freed again."
    ),
    MistakeKind.CELL: Lesson(
        "Parking a card in a cell", "Look for a column that takes the card first."
    ),
    MistakeKind.SPACE: Lesson(
        "Filling an empty column", "Spend it on a high card, or on a run that frees something."
    ),
    MistakeKind.COVERS_NEEDED_CARD: Lesson(
        "Building over a card that is needed next",
        "Look for low cards in a column before you add to it.",
    ),
    MistakeKind.OTHER_BUILD: Lesson(
        "Building a run that does not help",
        "Ask which card the move uncovers, and what that is for.",
    ),
}
KEEPS_THE_WIN = "That keeps the win."
NO_ANSWER = "the search found no win in time; try again"
