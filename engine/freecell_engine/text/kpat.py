"""KPat's saved games: the boards from the deal to the player's present one."""

from collections import defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, fromstring

from freecell_engine.core.board import Board
from freecell_engine.core.cards import RANK_NAMES, SUIT_NAMES, SUITS, Card, card_of, suit_of
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.variant import CELL_COUNTS, COLUMN_COUNTS, FREECELL, GameChoice, Variant
from freecell_engine.text.parser.deck_check import deck_faults

MAX_BYTES = 1024 * 1024
MARK = "<kpat-game"
_DAMAGED = "this KPat game is damaged"

_Piles = dict[tuple[str, int], list[Card]]


def read_kpat(text: str, choice: GameChoice) -> list[Board]:
    """The boards of a saved game. Raises BadInputError.

    The file does not name its rules, so they are FreeCell's but for the piles that it uses.
    """
    if "<!ENTITY" in text:
        raise BadInputError(f"{_DAMAGED}: KPat writes no entities")
    try:
        root = fromstring(text.lstrip("\ufeff \r\n"))
        if (name := root.get("game-type", "")) != "freecell":
            raise BadInputError(f'this KPat game is "{name:.20}", not FreeCell')
        states = list(_states(root))
    except (ParseError, KeyError, ValueError) as error:
        raise (
            error if isinstance(error, BadInputError) else BadInputError(f"{_DAMAGED} or cut short")
        ) from None
    if not states:
        raise BadInputError(f"{_DAMAGED}: it holds no position")
    used = [pile for state in states for pile in state]
    columns, cells = (
        1 + max((n for kind, n in used if kind == each), default=0)
        for each in ("store", "freecell")
    )
    # A position that was set up may have its last columns empty.
    is_deal = not any(cards for (kind, _), cards in states[0].items() if kind == "target")
    columns = columns if is_deal else max(columns, FREECELL.columns)
    variant = choice.variant(Variant(columns, FREECELL.cells if cells <= FREECELL.cells else 8))
    if variant.columns not in COLUMN_COUNTS or variant.cells not in CELL_COUNTS:
        raise BadInputError(f"this KPat game has {columns} columns, too many to be played")
    return [_board(state, variant) for state in states]


def _states(root: Element) -> Iterator[_Piles]:
    """The cards of each pile, after each state. Those after the current one were undone."""
    piles: _Piles = defaultdict(list)
    for state in root.iter("state"):
        for move in state.iter("move"):
            name = move.attrib["pile"]
            kind = name.rstrip("0123456789")
            cards = [
                card_of(
                    RANK_NAMES.index(card.attrib["rank"]) + 1, SUIT_NAMES.index(card.attrib["suit"])
                )
                for card in move.iter("card")
            ]
            for pile in piles.values():
                pile[:] = [card for card in pile if card not in cards]
            at = int(move.get("position", 0))
            piles[kind, int(name.removeprefix(kind)[:2])][at:at] = cards
        yield {pile: list(cards) for pile, cards in piles.items()}
        if state.get("current") == "true":
            return


def _board(piles: _Piles, variant: Variant) -> Board:
    columns = tuple(tuple(piles.get(("store", n), ())) for n in range(variant.columns))
    cells = tuple(next(iter(piles.get(("freecell", n), ())), None) for n in range(variant.cells))
    home = [card for (kind, _), cards in piles.items() if kind == "target" for card in cards]
    foundations = tuple(sum(suit_of(card) == suit for card in home) for suit in range(len(SUITS)))
    laid = [*filter(None, cells), *(card for column in columns for card in column)]
    if max(foundations) > len(RANK_NAMES) or deck_faults(laid, foundations):
        raise BadInputError(
            f"this KPat game is not one deck in {variant.columns} columns and {variant.cells} cells"
        )
    return Board(columns, cells, foundations, variant)
