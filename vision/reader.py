"""Reads the board in one picture, with no knowledge of the app that drew it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from vision.assign import Assignment, assign, with_runs
from vision.decks import Deck, Face
from vision.finder import find_tables
from vision.fixes import Fix
from vision.places import lay_out
from vision.reading import Pixels, Reading
from vision.settling import pinned, settle_by_deal, settle_by_fixes
from vision.spots import Evidence, Spot, cut_spots, name_spots
from vision.table import NoBoardError, Table, arrange
from vision.taught import taught_costs
from vision.verdict import SURE_MARGIN, judge
from vision.zoom import Floats

MOST_TABLES = 4
NAMER_ODDS = -6, 2
"""How far the namer's view of whether a spot is a card may sway that of the earlier stages."""

NETWORK_AGREES = 0.8
NETWORK_WEIGHT = 0.4
"""Beside a taught deck, the network has a say on ranks or suits only if it mostly agrees."""


@dataclass(frozen=True)
class Look:
    """A table with its cards cut out and named one by one, before the deck rule is applied."""

    table: Table
    spots: list[Spot]
    evidence: Evidence
    odds: Floats


def read_frame(
    bgr: Pixels, decks: Sequence[Deck] = (), *, fixes: Sequence[Fix] = (), deal: int | None = None
) -> Reading:
    """Raises BadInputError only for a fix or a deal that does not fit the picture."""
    reasons = []
    for heads in islice(find_tables(bgr), MOST_TABLES):
        try:
            return read_look(look_at(arrange(bgr, heads)), decks, fixes, deal)
        except NoBoardError as error:
            reasons.append(str(error))
    return Reading("no-board", message=reasons[0] if reasons else "no cards were found")


def look_at(table: Table) -> Look:
    spots = cut_spots(table)
    evidence, odds = name_spots(spots)
    return Look(table, spots, evidence, odds.clip(*NAMER_ODDS) + [spot.odds for spot in spots])


def read_look(
    look: Look, decks: Sequence[Deck] = (), fixes: Sequence[Fix] = (), deal: int | None = None
) -> Reading:
    """Raises NoBoardError."""
    spots = look.spots
    costs = with_runs(spots, _card_costs(look, decks), look.odds)
    found = _assigned(look, costs)
    if fixes:
        layout = lay_out(look.table, spots, look.evidence, found[0])
        costs = pinned(costs, settle_by_fixes(spots, costs, found[0], layout, fixes))
        found = _assigned(look, costs)
    number, dealt = settle_by_deal(spots, found[0], deal)
    if dealt:
        costs = pinned(costs, dealt)
        found = _assigned(look, costs)
    layout = lay_out(look.table, spots, look.evidence, found[0])
    return judge(spots, costs, found, layout, look.table.caveat, number)


def _card_costs(look: Look, decks: Sequence[Deck]) -> Floats:
    taught = taught_costs([Face(spot.face, spot.shown_px) for spot in look.spots], decks)
    if taught is None:
        return look.evidence.costs()
    cards = look.odds > 0
    ranks, suits = np.divmod(taught.argmin(axis=1), 4)
    said = [
        chances
        * NETWORK_WEIGHT
        * (np.mean((chances.argmax(axis=1) == told)[cards]) > NETWORK_AGREES)
        for chances, told in ((look.evidence.ranks, ranks), (look.evidence.suits, suits))
    ]
    return np.asarray(taught + Evidence(*said).costs(), np.float32)


def _assigned(look: Look, costs: Floats) -> list[Assignment]:
    found = assign(look.spots, costs, look.odds, SURE_MARGIN)
    if not found:
        count = int((look.odds > 0).sum())
        raise NoBoardError(
            f"the {count} cards in sight do not make a whole deck: some are covered, "
            "or this is another game"
        )
    return found
