"""Games as JSON: what `watch` saves, and what `review` prints and reads again."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, get_args

from freecell_engine.core.board import Board
from freecell_engine.core.cards import CARD_INDEX
from freecell_engine.core.compare import could_lead_to, could_precede, position_of, same_position
from freecell_engine.core.deals import LAST_DEAL
from freecell_engine.core.deals import deal as numbered_deal
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.rules import LENIENT
from freecell_engine.core.variant import FREECELL
from freecell_engine.history.bridge import bridge, take_back
from freecell_engine.history.game import Game, Step, StepKind
from freecell_engine.text.notation import format_board, move_to_json, variant_to_json
from freecell_engine.text.parser.board_text import parse_board

VERSION = 2
"""Format 2 is format 1 with other games, and with runs beyond every limit."""
MAX_BYTES = 20_000_000
"""About 50,000 steps."""

Record = dict[str, Any]

# Control characters, line separators, bidi overrides and isolates, and lone surrogates.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# A longer number is out of every field's range even when cut to this. `int` refuses thousands.
_MOST_DIGITS = 20


def game_to_json(game: Game) -> Record:
    """A game as it stands in the list of a saved file."""
    steps = [
        {
            "t": round(step.t, 3),
            "kind": step.kind,
            "cards": list(step.cards),
            **(move_to_json(step.move) if step.move else {}),
            **({} if step.hinted is None else {"hinted": step.hinted}),
            "board": format_board(step.board),
        }
        for step in game.steps
    ]
    facts = {"t": round(game.t, 3), "deal": game.deal, "doubt": game.doubt}
    rules = variant_to_json(game.start.variant)
    return {"start": format_board(game.start), "game": rules, **facts, "steps": steps}


def version_for(games: Iterable[Game]) -> int:
    """The oldest format that holds these games, so that older releases can open most files."""
    for game in games:
        steps = zip((game.start, *(step.board for step in game.steps)), game.steps, strict=False)
        runs = ((board, step.move) for board, step in steps if step.move and step.cards[1:])
        if game.start.variant != FREECELL or not all(board.allows(run) for board, run in runs):
            return VERSION
    return 1


def dump_games(games: Sequence[Game], about: Record | None = None) -> str:
    """The text of a file that `load_games` reads. It passes over what is said `about` them."""
    document = {"version": version_for(games), "games": list(map(game_to_json, games))}
    return json.dumps(document | ({"about": about} if about else {}), indent=1)


def load_games(data: bytes | str) -> list[Game]:
    """The games in a saved file, with every move and undo checked. Raises BadInputError.

    Keys that are not needed, such as the grades that `review` adds, are passed over.
    """
    if len(data) > MAX_BYTES:
        raise BadInputError(f"the saved game is over the limit of {MAX_BYTES // 10**6} MB")
    document = _parse_json(data)
    # The version comes first, as a newer format may have other keys.
    version = document.get("version") if isinstance(document, dict) else None
    is_renamed = isinstance(document, dict) and "games" not in document
    if isinstance(version, int | float) and version > (1 if is_renamed else VERSION):
        raise BadInputError(
            "the game was saved by a newer version of FreeCell Lens; "
            f"this one reads up to format {VERSION}, so try a newer one"
        )
    if not isinstance(document, dict) or not isinstance(document.get("games"), list):
        raise BadInputError("this JSON is not a saved game: it has no list of 'games'")
    version = _field(document, "version", int, default=1)
    if version < 1:
        raise BadInputError("'version' must be 1 or more")
    return [_game(record, number) for number, record in enumerate(document["games"], 1)]


def _parse_json(data: bytes | str) -> object:
    try:
        return json.loads(data, parse_int=lambda digits: int(digits[:_MOST_DIGITS]))
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        fault = f"is cut short or is not JSON: it cannot be read from {where}"
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding, "replace").count("\n") + 1
        fault = f"is not JSON: line {line} is not {error.encoding.upper()} text"
    except RecursionError:
        fault = "is not JSON that can be read: its brackets are nested too deeply"
    raise BadInputError(f"the saved game {fault}")


class _StandingBoards:
    """The boards of a game that have not been undone. Owned by the `_game` call that loads it.

    Each board is pushed and popped once, so to check a game takes time linear in its steps.
    """

    def __init__(self, start: Board) -> None:
        self._boards = [start]
        self._counts = Counter([position_of(start)])

    def follow(self, step: Step) -> None:
        """Take in the next step. Raises BadInputError for an undo that cannot be one."""
        if step.kind == "undo":
            self._undo_to(step.board)
        self._boards.append(step.board)
        self._counts[position_of(step.board)] += 1

    def _undo_to(self, board: Board) -> None:
        boards = self._boards
        if self._counts[position_of(board)]:
            while not same_position(boards[-1], board):
                self._pop()
        # A board that was never seen may lie before the first one, or between two steps.
        elif could_precede(board, boards[-1]) or could_precede(board, boards[0]):
            while boards and not could_precede(boards[-1], board):
                self._pop()
        else:
            raise BadInputError("no play leads from this undo's board to the one before it")

    def _pop(self) -> None:
        self._counts[position_of(self._boards.pop())] -= 1


def _game(record: object, number: int) -> Game:
    steps: list[Step] = []
    where = f"game {number}"
    try:
        start = parse_board(_field(record, "start", str))
        t, deal = _seconds(record, default=0), _field(record, "deal", int, default=0)
        doubt = _printable(_field(record, "doubt", str, default=""))
        standing = _StandingBoards(start)
        for count, step in enumerate(_field(record, "steps", list), 1):
            where = f"game {number}, step {count}"
            steps.append(_step(step, steps[-1].board if steps else start))
            standing.follow(steps[-1])
    except BadInputError as error:
        raise BadInputError(_printable(f"{where}: {error}")) from None
    dealt = 1 <= deal <= LAST_DEAL and could_lead_to(
        numbered_deal(deal, variant=start.variant), start
    )
    return Game(start, tuple(steps), t, deal if dealt else None, doubt)


def _step(record: object, before: Board) -> Step:
    """The step in a record. A move must lead from `before` to the step's board."""
    kind, cards = _field(record, "kind", str), tuple(_field(record, "cards", list))
    if kind not in get_args(StepKind):
        raise BadInputError(f"'kind' must be move, auto, undo or gap, not {kind!r:.20}")
    if not all(isinstance(card, str) and card in CARD_INDEX for card in cards):
        raise BadInputError("'cards' must list cards such as \"TH\"")
    t, board = _seconds(record), parse_board(_field(record, "board", str))
    if board.variant != before.variant:
        raise BadInputError("its board is of another game than the one before")
    if kind in ("undo", "gap"):
        return Step(t, kind, cards, None, board)
    taken = take_back(before, board)
    moves = [taken[0]] if taken else bridge(before, board, 1, LENIENT) or []
    if [move.cards for move in moves] != [cards]:
        raise BadInputError(f"no legal move of {' '.join(cards):.40} leads to its board")
    hinted = record.get("hinted") if isinstance(record, dict) else None
    after = taken[1] if taken else before.play(moves[0])
    return Step(t, kind, cards, moves[0], after, hinted if isinstance(hinted, bool) else None)


def _seconds(record: object, default: float | None = None) -> float:
    t = _field(record, "t", int | float, default)
    # Comparing first keeps an enormous integer from overflowing a float; NaN fails it too.
    if not 0 <= t < 1e12:
        raise BadInputError("'t' must be a time in seconds")
    return float(t)


def _field(record: object, key: str, kind: Any, default: object = None) -> Any:
    """The value of a key, which must be of this `kind`. It may be absent if it has a `default`."""
    value = record.get(key) if isinstance(record, dict) else None
    value = default if value is None else value
    # To Python, true and false are numbers.
    if not isinstance(value, kind) or isinstance(value, bool):
        raise BadInputError(f"'{key}' is missing or is the wrong kind of value")
    return value


def _printable(text: str) -> str:
    """The text, with an escape written for each character that could upset a terminal."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
