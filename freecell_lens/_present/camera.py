"""A camera's live picture with the hint drawn on it."""

from freecell_engine.coach.settings import Level
from freecell_lens._live.state import LiveState
from freecell_vision.draw import annotate
from freecell_vision.frame import Pixels
from freecell_vision.reading import NO_CARDS, Reading
from freecell_vision.sources.pictures import small_jpeg

_SIDE_PX = 800


def live_jpeg(
    bgr: Pixels, reading: Reading | None, shift: tuple[float, float], state: LiveState
) -> bytes:
    """The picture, with as much of the hint as the level of help allows."""
    move = state.advice.move if state.advice else None
    hinted = state.reading and state.reading.board
    is_hinted = state.kind == "hint" and reading and reading.board == hinted
    if not (is_hinted and state.level in (Level.CARD, Level.MOVE)):
        move = None
    drawn = annotate(
        bgr, reading or NO_CARDS, move, shift=shift, with_target=state.level is Level.MOVE
    )
    return small_jpeg(drawn, _SIDE_PX)
