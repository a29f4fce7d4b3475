"""The numbered deals of Microsoft FreeCell, and those of FreeCell Pro that go on from there."""

from collections.abc import Sequence
from struct import Struct

from freecell_engine.core.board import Board
from freecell_engine.core.cards import DECK, Card, rank_of
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.variant import FREECELL, Variant

LAST_DEAL = 2**33 - 1
EASY_FOUNDATIONS = (2, 2, 2, 2)


def _jumps() -> list[tuple[int, int]]:
    """The factor and offset that take a deal's number to each state of Microsoft's rand()."""
    jumps = [(214013, 2531011)]
    for _ in DECK[1:]:
        factor, offset = jumps[-1]
        jumps.append((factor * 214013 % 2**32, (offset * 214013 + 2531011) % 2**32))
    return jumps


JUMPS = _jumps()

# One long number holds every turn's state in 64 bits each, which is thrice as quick as a loop.
_LANES = sum(1 << 64 * turn for turn in range(len(DECK)))
_FACTORS, _OFFSETS = (
    sum(n << 64 * turn for turn, n in enumerate(each)) for each in zip(*JUMPS, strict=True)
)
_UPPER_HALVES = Struct("<" + "2xH4x" * len(DECK))
_LOW_BITS = 21
"""So many bits of a state decide a draw from 32 cards, and as many bits of the next state."""


def deal(number: int, easy: bool = False, variant: Variant = FREECELL) -> Board:
    """The deal that has this number, laid out for a game.

    An Easy deal has the same order of cards, with the aces and twos taken out and sent home.
    """
    if not 1 <= number <= LAST_DEAL:
        raise BadInputError(f"there is no deal {number}: deals run from 1 to {LAST_DEAL}")
    cards = _shuffle(number)
    if easy:
        cards = [card for card in cards if rank_of(card) > 2]
    laid = len(cards) - variant.dealt_to_cells
    cells = (*cards[laid:], *[None] * (variant.cells - variant.dealt_to_cells))
    foundations = EASY_FOUNDATIONS if easy else (0, 0, 0, 0)
    return Board(deal_in_rows(cards[:laid], variant.columns), cells, foundations, variant)


def deal_in_rows(cards: Sequence[Card], columns: int) -> tuple[tuple[Card, ...], ...]:
    """The columns that result from laying cards out left to right, row after row."""
    order = tuple(cards)
    return tuple([order[column::columns] for column in range(columns)])


def deal_number(board: Board) -> int | None:
    """The lowest number of a deal that is this very board, if there is one."""
    rows = range(max(map(len, board.columns)))
    order = [column[row] for row in rows for column in board.columns if row < len(column)]
    order += filter(None, board.cells)
    if len(order) != len(DECK):
        return None
    pack, draws = list(DECK), []
    for card in order:
        draws.append(pack.index(card))
        pack[draws[-1]] = pack[-1]
        pack.pop()
    for added, numbers in ((0, range(2**32)), (1, range(2**32, LAST_DEAL + 1))):
        for low in _low_bits([draw - added for draw in draws]):
            for number in numbers[low :: 1 << _LOW_BITS]:
                is_likely = _draws(number)[0] % len(DECK) == draws[0]
                if is_likely and number and deal(number, variant=board.variant) == board:
                    return number
    return None


def _low_bits(draws: Sequence[int]) -> list[int]:
    """The low bits of the numbers that fit the draws from an even number of cards."""
    size, first = 1 << _LOW_BITS, len(DECK) - 32
    factors, offsets = ([n % size for n in each] for each in zip(*JUMPS, strict=True))
    inverse = pow(factors[first], -1, size)
    start = ((draws[first] << 16) - offsets[first]) * inverse
    numbers: Sequence[int] = range(start, start + (inverse << 16), inverse)
    for left in (16, 48, 40, 24, 8, 52, 44, 36, 28):
        turn, mask = len(DECK) - left, (left & -left) - 1
        factor, offset, wanted = factors[turn], offsets[turn], draws[turn] & mask
        numbers = [n for n in numbers if n * factor + offset >> 16 & mask == wanted]
    return [number % size for number in numbers]


def _draws(number: int) -> tuple[int, ...]:
    """What a deal's generator gives in each turn. FreeCell Pro's two ranges have their own."""
    states = (number & 0xFFFFFFFF) * _FACTORS + _OFFSETS
    if number >> 32:
        return tuple(
            draw + 1 for draw in _UPPER_HALVES.unpack(states.to_bytes(_UPPER_HALVES.size, "little"))
        )
    states = states & _LANES * 0x7FFFFFFF | _LANES * (number & 1 << 31)
    return _UPPER_HALVES.unpack(states.to_bytes(_UPPER_HALVES.size, "little"))


def _shuffle(number: int) -> list[Card]:
    """The deck in the order of dealing. The last card of the pack fills each gap."""
    cards, left = list(DECK), len(DECK)
    for draw in _draws(number):
        drawn, left = draw % left, left - 1
        cards[drawn], cards[left] = cards[left], cards[drawn]
    return cards[::-1]
