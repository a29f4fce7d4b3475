"""Reads a screenshot, a photo of a screen or a photo of real cards, without being told which."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from freecell_engine.core.board import Board
from freecell_engine.core.cards import Card
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.places import Place
from freecell_engine.core.variant import FREECELL, GameChoice
from freecell_vision.frame import Pixels
from freecell_vision.obstacle import Obstacle
from freecell_vision.reader import config, networks
from freecell_vision.reader.decode.fixes import Fix
from freecell_vision.reader.locate.piles import find_tables
from freecell_vision.reader.paper.reading import Known, read_cards
from freecell_vision.reader.paper.view import CardView, view_cards
from freecell_vision.reader.pipeline import Attempt, best_attempt
from freecell_vision.reader.screen_photo.screenshots import capture_signs
from freecell_vision.reader.screen_photo.straighten import FlatScreen, straightened
from freecell_vision.reader.taught_deck import Deck
from freecell_vision.reading import NO_CARDS, Reading


@networks.cores_to_themselves()
def read_any(
    bgr: Pixels, decks: Sequence[Deck] = (), known: Known = Known(), others: Sequence[Pixels] = ()
) -> Attempt:
    """The best attempt at a picture. `others` are more photos of the same real cards.

    Raises BadInputError only for a fix or a deal that fits no way of reading it.
    """

    def attempts() -> Iterator[Attempt]:
        signs = capture_signs(bgr)
        if signs.suggest_screenshot:
            yield (attempt := _as_screenshot(bgr, decks, known))
            if signs.rule_out_photo or _is_guess(attempt.reading):
                return
        view = view_cards(bgr)
        yield from _as_photo(bgr, view, filter(None, map(view_cards, others)), decks, known)
        if not (signs.suggest_screenshot or signs.rule_out_screenshot):
            yield _as_screenshot(bgr, decks, known)

    return _best(attempts())


class CameraReader:
    """Reads one camera's pictures, each with the help of those before. For one thread."""

    def __init__(self, decks: Sequence[Deck] = (), choice: GameChoice = GameChoice()) -> None:
        self._decks, self._choice = decks, choice
        self._like: CardView | None = None
        self._views: deque[CardView] = deque(maxlen=config.PHOTOS.most_views)

    @networks.cores_to_themselves()
    def __call__(
        self,
        bgr: Pixels,
        before: Board | None,
        fixes: Sequence[tuple[Place, int, Card]],
        is_new_scene: bool,
    ) -> Reading:
        """The reading of a table whose last board was `before`."""
        if is_new_scene:
            self._views.clear()
        known = Known([Fix(*fix) for fix in fixes], None, self._choice, before, are_alike=True)
        view = view_cards(bgr, self._like if before else None)
        attempts = _as_photo(bgr, view, tuple(self._views), self._decks, known)
        is_paper = view and before and self._like
        try:
            reading = (next(attempts) if is_paper else _best(attempts)).reading
        except BadInputError:
            return self(bgr, before, (), True)
        self._views.extend(filter(None, [view]))
        if reading.is_well_read:
            self._like = view if reading.is_of_paper else None
        return reading


def _as_screenshot(bgr: Pixels, decks: Sequence[Deck], known: Known) -> Attempt:
    return best_attempt(bgr, decks, known.fixes, known.deal, known.choice)


def _as_photo(
    bgr: Pixels,
    view: CardView | None,
    others: Iterable[CardView],
    decks: Sequence[Deck],
    known: Known,
) -> Iterator[Attempt]:
    """Attempts at real cards and at a screen. A screen shows its places, so it comes first."""

    def as_screen() -> Iterator[Attempt]:
        for turned in _likely_turns(bgr, view):
            reading = _as_screenshot(turned.bgr, decks, known).reading
            if known.choice.columns is None and _may_count_the_bezel(reading):
                reading = replace(
                    reading, status="uncertain", obstacle=Obstacle.EMPTY_COLUMNS_UNCLEAR
                )
            yield Attempt(turned.plane.placed(reading))
            if reading.is_well_read:
                return

    if view is None:
        yield from as_screen()
        return
    is_screen_first = (view.is_even or view.is_tight) and not known.before
    if is_screen_first:
        yield from as_screen()
    yield Attempt(of_paper := read_cards([*others, view], known))
    if not (is_screen_first or (view.is_by_hand and _is_guess(of_paper))):
        yield from as_screen()


def _may_count_the_bezel(reading: Reading) -> bool:
    """Whether a game has more columns than FreeCell only by an empty one at an end."""
    columns = reading.board.columns if reading.board else ()
    return len(columns) > FREECELL.columns and not (columns[0] and columns[-1])


def _likely_turns(bgr: Pixels, view: CardView | None) -> Iterator[FlatScreen]:
    """The screen the way up that its indexes show; or else each likely way, the likeliest first."""
    if (screen := straightened(bgr)) is None:
        return
    if view and (quarters := view.quarters_to_upright(screen.plane)) is not None:
        yield screen.turned(quarters)
        return
    if (share := _fan_share(screen)) > config.PHOTOS.upright_fan_share:
        yield screen
    others = [screen.turned(quarters) for quarters in (1, 2, 3)]
    yield from sorted(others, key=_fan_share, reverse=True)[:2]
    if share <= config.PHOTOS.upright_fan_share:
        yield screen


def _fan_share(screen: FlatScreen) -> float:
    """How many of the piles look like fans. On its side, a table falls apart into single cards."""
    piles = next(iter(find_tables(screen.bgr)), [])
    return sum(p.p_card * p.p_fan for p in piles) / (sum(p.p_card for p in piles) + 1)


def _best(attempts: Iterable[Attempt]) -> Attempt:
    """The first sure attempt, or else the one that tells the most."""
    made = []
    for attempt in attempts:
        if attempt.reading.status == "ok":
            return attempt
        made.append(attempt)
    return max(made, key=lambda attempt: _merit(attempt.reading), default=Attempt(NO_CARDS))


def _is_guess(reading: Reading) -> bool:
    """Whether it has a board worth offering. A table read the wrong way can give nonsense."""
    is_mostly_sure = len(reading.doubts) < config.PHOTOS.most_doubtful_share * len(reading.rects)
    return reading.board is not None and not reading.strained and is_mostly_sure


def _merit(reading: Reading) -> tuple[bool, bool, int]:
    named = sum(card is not None for pile in reading.piles for card in pile)
    return reading.is_well_read, _is_guess(reading), named
