"""Games as text: a deal's number or a board, then any moves; or a game that KPat saved."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from freecell_engine.core.board import Board
from freecell_engine.core.deals import deal
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.rules import Rules
from freecell_engine.core.variant import Build, GameChoice, Spaces
from freecell_engine.history.game import Game
from freecell_engine.history.infer import explain
from freecell_engine.history.typed_game import TypedGame
from freecell_engine.text import kpat
from freecell_engine.text.move_text import IllegalLineError, ways_to_split
from freecell_engine.text.notation import Orientation
from freecell_engine.text.parser.board_text import read_board
from freecell_engine.text.parser.game_line import split_game
from freecell_engine.text.parser.lines import read_lines
from freecell_engine.text.parser.spelling import normalise

_NO_START = 'these moves have no start: put a board or a line such as "Game 617" before them'
_DEAL = re.compile(
    r"(?:\b(?:GAME|DEAL)\b(?: NUMBER| NO\b)?[ .:#]*|#|\A\s*(?=[\d,]+\s*\Z))"
    r"(\d{1,3}(?:,\d{3})+|\d{1,20})\b"
)


def read_game(
    text: str,
    rules: Rules = Rules(),
    choice: GameChoice = GameChoice(),
    orientation: Orientation | None = None,
) -> TypedGame:
    """The game in a text. Raises BadInputError."""
    if kpat.MARK in text[:200]:
        return TypedGame(_kpat_game(text, choice))
    fault = None
    for head, moves in ways_to_split(text):
        try:
            return _start(head, choice, orientation).with_moves(moves, rules)
        except IllegalLineError:
            # A lone number under a board is likelier its deal's.
            if not moves.strip().isdecimal():
                raise
        except BadInputError as error:
            fault = fault or (error if head.strip() else BadInputError(_NO_START))
    try:
        return _start(text, choice, orientation)
    except BadInputError as error:
        raise fault or error from None


def _start(text: str, choice: GameChoice, orientation: Orientation | None) -> TypedGame:
    """The game that a board or a deal's number begins, if that is all of the text."""
    named, plain = split_game(normalise(text))
    parsed, number = read_lines(plain), _DEAL.search(plain)
    is_bare = not (parsed.headers or any(line.cards for line in parsed.lines))
    if number and is_bare:
        digits = int(number[1].replace(",", ""))
        board = deal(digits, bool(re.search(r"\bEASY\b", plain)), choice.over(named).variant())
        return TypedGame(Game(board, deal=digits))
    board, cells_listed = read_board(text, orientation, choice)
    return TypedGame(Game(board), cells_listed)


def _kpat_game(text: str, choice: GameChoice) -> Game:
    """The game under whichever rules of building leave the fewest of its moves unexplained."""
    boards = kpat.read_kpat(text, choice)
    shape = boards[0].variant
    relative = replace(shape, build=Build.SUIT, spaces=Spaces.KINGS)
    likeliest = [relative] if relative.dealt_to_cells and any(boards[0].cells) else []
    others = (replace(shape, build=b, spaces=s) for b, s in product(Build, Spaces))
    games: list[tuple[int, int, Game]] = []
    for variant in dict.fromkeys(map(choice.variant, (*likeliest, *others))):
        game = _game_of(board.as_game(variant) for board in boards)
        games.append((sum(step.kind == "gap" for step in game.steps), len(games), game))
        if not games[-1][0]:
            break
    return min(games)[-1]


def _game_of(boards: Iterable[Board]) -> Game:
    start, *others = boards
    game = Game(start)
    for number, board in enumerate(others, 1):
        if board != game.board:
            game = replace(game, steps=(*game.steps, *explain(game, board, number)))
    return game
