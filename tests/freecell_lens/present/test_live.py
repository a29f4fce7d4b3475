from dataclasses import replace

import pytest

from freecell_engine.analysis.reasons import Merit, Reason
from freecell_engine.coach.advice import Advice, Odds
from freecell_engine.coach.settings import Level
from freecell_engine.core.board import Move
from freecell_engine.core.deals import deal
from freecell_lens._live.state import LiveState
from freecell_lens._present.live import to_view
from freecell_overlay.model import Tone
from tests.support.boards import CELLS, COLUMNS
from tests.support.readings import LAYOUT, reading_of


def view_of(state, level):
    return to_view(replace(state, level=level))


READING = reading_of(deal(1))
MOVE = Move(("6S",), COLUMNS[0], CELLS[0])
HINT = LiveState(
    "hint", READING, Advice("hint", deal(1), MOVE, 80, Reason(Merit.FREES_CELL), odds=Odds(2, 9))
)


@pytest.mark.parametrize(
    ("level", "tone", "source", "target", "note"),
    [
        (Level.VERDICT, Tone.GOOD, None, None, ""),
        (Level.WARNING, Tone.CAREFUL, None, None, "only 2 of 9 moves keep the win"),
        (Level.CARD, Tone.CAREFUL, READING.rects["6S"], None, "only 2 of 9 moves keep the win"),
        (Level.MOVE, Tone.CAREFUL, READING.rects["6S"], LAYOUT.cells[0], "frees a cell"),
    ],
)
def test_each_level_gives_away_no_more_than_it_should(level, tone, source, target, note):
    view = view_of(HINT, level)
    assert view.headline == "Winnable in 80"
    assert (view.tone, view.source, view.target, view.note) == (tone, source, target, note)
    assert ("cell 1" in view.explanation) == (level is Level.MOVE)
    assert bool(view.moving) == bool(source)


@pytest.mark.parametrize("odds", [None, Odds(11, 20), Odds(2, 2)])
def test_there_is_no_warning_unless_most_moves_lose(odds):
    state = replace(HINT, advice=replace(HINT.advice, odds=odds))
    assert view_of(state, Level.WARNING).tone is Tone.GOOD


@pytest.mark.parametrize(("carrying", "target"), [(False, None), (True, LAYOUT.cells[0])])
def test_while_cards_move_only_the_target_of_a_carried_hint_stays(carrying, target):
    view = view_of(replace(HINT, kind="thinking", carrying=carrying), Level.MOVE)
    assert (view.tone, view.source, view.target, view.note) == (Tone.WAITING, None, target, "")


@pytest.mark.parametrize(
    ("undos", "note"), [(1, "undo 1 move"), (3, "undo 3 moves"), (None, "no way to win from here")]
)
def test_a_loss_says_how_far_to_undo(undos, note):
    view = view_of(LiveState("lost", READING, Advice("lost", deal(1), undos=undos)), Level.VERDICT)
    assert (view.headline, view.note) == ("Lost", note)


def test_no_notice_hides_another():
    footer = to_view(replace(HINT, notices=("One.", "Two.")), ["Three."]).footer
    assert footer.splitlines()[1:] == ["One.", "Two.", "Three."]


def test_there_is_a_warning_when_five_of_nine_moves_lose():
    state = replace(HINT, advice=replace(HINT.advice, odds=Odds(4, 9)))
    assert view_of(state, Level.WARNING).note == "only 4 of 9 moves keep the win"
