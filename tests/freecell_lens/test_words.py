"""Each reason that a lower layer can give has its words."""

import pytest

from freecell_engine.analysis.reasons import Merit, Reason
from freecell_engine.coach.advice import Cause
from freecell_engine.core.variant import FREECELL
from freecell_engine.review.mistakes import MistakeKind
from freecell_lens._words import live, remedies, rules, system
from freecell_lens._words.app import for_the_page
from freecell_lens._words.library import LESSONS
from freecell_lens._words.moves import reason_phrase
from freecell_lens._words.readings import live_message, obstacle_message, reading_message
from freecell_overlay.platforms.startup import NoDesktopError
from freecell_vision.doubt import Doubt
from freecell_vision.geometry import Rect
from freecell_vision.obstacle import Obstacle
from freecell_vision.reading import Reading
from tests.support.boards import COLUMNS

DOUBTS = tuple(Doubt(place, 0, ("AD", "AH"), Rect(0, 0, 1, 1)) for place in COLUMNS)


def test_every_merit_obstacle_and_cause_has_words_of_its_own():
    merits = set(Merit) - {Merit.SERVES_AIM}
    assert len({reason_phrase(Reason(merit, ("5H",), COLUMNS[0])) for merit in merits}) == len(
        merits
    )
    assert len(set(map(obstacle_message, Obstacle))) == len(Obstacle)
    assert len(set(live.CAUSES.values())) == len(Cause)


@pytest.mark.parametrize(
    ("obstacle", "doubts", "ending"),
    [
        (
            Obstacle.CARD_COVERED,
            1,
            "covers a card; close it, or move it aside; column 1, card 1: AD or AH",
        ),
        (Obstacle.OPEN_DOUBTS, 0, "hard to read; choose a plainer deck in the app"),
        (None, 8, "; column 6, card 1: AD or AH; and 2 more"),
    ],
)
def test_a_readings_message_gives_its_obstacle_and_its_first_doubts(obstacle, doubts, ending):
    reading = Reading("uncertain", obstacle=obstacle, doubts=DOUBTS[:doubts])
    assert reading_message(reading).endswith(ending)


def test_the_app_names_no_command_and_no_flag():
    cause = ValueError("this has 9 rows")
    messages = [
        *map(obstacle_message, Obstacle),
        remedies.with_orientation(cause),
        remedies.with_game(cause),
        rules.NO_TAKE_BACK_WITH_REMEDY,
        rules.cells_assumed(2, FREECELL),
        system.display_fault(NoDesktopError()),
    ]
    assert [text for text in map(for_the_page, messages) if "--" in text or "`" in text] == []


def test_every_kind_of_mistake_has_a_lesson():
    assert LESSONS.keys() == set(MistakeKind)


@pytest.mark.parametrize("is_of_paper", [False, True])
def test_live_hints_that_miss_cards_on_a_screen_ask_for_the_pointer_to_be_moved(is_of_paper):
    reading = Reading("no-board", obstacle=Obstacle.SHORT_DECK, is_of_paper=is_of_paper)
    assert ("pointer" in live_message(reading)) != is_of_paper
