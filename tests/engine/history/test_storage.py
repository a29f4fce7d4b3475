import json
import random
from dataclasses import replace

import pytest

from freecell_engine.core.autoplay import autoplay
from freecell_engine.core.cards import suit_of
from freecell_engine.core.deals import deal
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.rules import Autoplay
from freecell_engine.history import storage
from freecell_engine.history.events import GameDescribed
from freecell_engine.history.game import Game, Step
from freecell_engine.history.infer import played
from freecell_engine.history.storage import MAX_BYTES, dump_games, load_games
from tests.support.boards import board_of
from tests.support.lines import WIN_OF_DEAL_1, boards_of
from tests.support.recorder import Recorder


def every_kind_of_step():
    boards, game_log = boards_of(deal(1), WIN_OF_DEAL_1), Recorder()
    taken_back = board_of("H-Q C-Q D-Q S-J", "QS KH - -", "KC", "KD", "KS")
    home = board_of("H-Q C-Q D-Q S-Q", "- KH - -", "KC", "KD", "KS")
    for t, board in enumerate([*boards[:4], boards[6], boards[3], home, taken_back, deal(2)]):
        game_log.see(board, 1.5 * t)
    game_log.apply(GameDescribed(2, "AD or AH"))
    return game_log.games


GAMES = every_kind_of_step()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_games_come_back_as_they_were_saved(encoding):
    assert {step.kind for step in GAMES[0].steps} == {"move", "auto", "undo", "gap"}
    assert load_games(dump_games(GAMES).encode(encoding)) == GAMES


def test_the_output_of_review_loads_without_a_version_and_with_its_grades():
    document = json.loads(dump_games(GAMES))
    del document["version"]
    document["games"][0]["steps"][0]["grade"] = "best"
    assert load_games(json.dumps(document)) == GAMES


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("cards", ["KH"], "no legal move of KH"),
        ("cards", [["6H"]], "'cards' must list cards"),
        ("kind", "jump", "'kind' must be"),
        ("t", float("nan"), "'t' must be a time"),
        ("t", 10**400, "'t' must be a time"),
        ("t", True, "'t' is missing or is the wrong kind"),
        ("board", None, "'board' is missing"),
        ("board", ": AH", ""),
    ],
)
def test_a_bad_step_is_named(key, value, message):
    document = json.loads(dump_games(GAMES))
    document["games"][0]["steps"][1][key] = value
    with pytest.raises(BadInputError, match=f"game 1, step 2: {message}"):
        load_games(json.dumps(document))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not JSON: it cannot be read from line 1, column 1$"),
        (b'{"games": [\n\n  1,]}', "not JSON: it cannot be read from line 3, column [45]$"),
        (b'{"games": [],\n"app": "\xe9"}', "not JSON: line 2 is not UTF-8 text$"),
        (b"\xff\xfe\xfd", "not JSON"),
        (b"[" * 100_000, "its brackets are nested too deeply$"),
        (dump_games(GAMES)[:-40], "cut short"),
        (b"[1]", "no list of 'games'"),
        (b'{"games": [7]}', "game 1: 'start' is missing"),
        (b'{"version": 3, "games": []}', "saved by a newer version"),
        (b'{"version": 2, "rounds": []}', "saved by a newer version"),
        (b'{"version": %b}' % (b"9" * 5000), "saved by a newer version"),
        (b'{"version": -%b, "games": []}' % (b"9" * 5000), "'version' must be 1 or more"),
        (b'{"version": true, "games": []}', "'version' is missing or is the wrong kind"),
        (b'{"version": "3.1.0", "name": "other"}', "no list of 'games'"),
        (b'{"version": "1", "games": []}', "'version' is missing or is the wrong kind"),
        (b" " * (MAX_BYTES + 1), "limit of 20 MB"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "file",
)
def test_a_bad_file_is_refused_with_its_cause(data, message):
    with pytest.raises(BadInputError, match=message):
        load_games(data)


@pytest.mark.parametrize(("claimed", "kept"), [(2, 2), (617, None), (-3, None)])
def test_a_deal_number_is_kept_only_if_the_cards_fit_it(claimed, kept):
    assert load_games(dump_games([Game(deal(2), deal=claimed)]))[0].deal == kept


@pytest.mark.parametrize(
    ("doubt", "loaded"),
    [
        ("\x1b[31mred\x9b\r\n", r"\x1b[31mred\x9b\r\n"),
        ("half \ud800, \u202eturned\u2066", r"half \ud800, \u202eturned\u2066"),
        ("Дама\xa0♥ 红心 نمی\u200cدانم 🂡 <b>", "Дама\xa0♥ 红心 نمی\u200cدانم 🂡 <b>"),
    ],
    ids=["controls", "surrogate and bidi", "ordinary"],
)
def test_a_doubt_stays_text(doubt, loaded):
    assert load_games(dump_games([Game(deal(1), doubt=doubt)]))[0].doubt == loaded


@pytest.mark.parametrize("key", ["kind", "board"])
def test_a_message_quotes_only_printable_text(key):
    document = json.loads(dump_games(GAMES))
    document["games"][0]["steps"][0][key] += "FC: \x1b]0;x\x07 \ud800\u202ex"
    with pytest.raises(BadInputError) as refusal:
        load_games(json.dumps(document))
    assert str(refusal.value).isprintable()


BOARDS = boards_of(deal(1), WIN_OF_DEAL_1)


def with_undos(first, last, *boards):
    """Deal 1's win, seen from board `first` to board `last`, then an undo to each of `boards`."""
    moves = played(BOARDS[first], WIN_OF_DEAL_1[first:last], 0, prompt=False)
    return Game(BOARDS[first], (*moves, *(Step(0, "undo", (), None, board) for board in boards)))


@pytest.mark.parametrize(
    "game",
    [
        with_undos(0, 3, BOARDS[-1]),
        with_undos(0, 3, deal(2)),
        with_undos(0, 1, BOARDS[2]),
        with_undos(0, 6, BOARDS[0], BOARDS[6]),
        with_undos(3, 6, BOARDS[0], BOARDS[6]),
        with_undos(len(BOARDS) - 3, len(BOARDS) - 2, BOARDS[-1]),
    ],
    ids=["won", "other deal", "later", "undone", "undone past the start", "more cards home"],
)
def test_an_undo_to_a_board_that_cannot_have_come_before_is_refused(game):
    with pytest.raises(BadInputError, match=f"step {len(game.steps)}: no play leads from this"):
        load_games(dump_games([game]))


@pytest.mark.parametrize(
    "game",
    [
        with_undos(0, 6, BOARDS[5], BOARDS[4], BOARDS[0]),
        with_undos(0, 6, replace(BOARDS[3], cells=BOARDS[3].cells[::-1]), BOARDS[2]),
        with_undos(3, 3, BOARDS[2], BOARDS[1]),
        with_undos(30, 33, BOARDS[0]),
    ],
    ids=["within autoplay", "other cells", "past the start", "restart after joining late"],
)
def test_an_undo_to_an_earlier_board_loads(game):
    assert load_games(dump_games([game])) == [game]


def test_undos_are_checked_in_linear_time(monkeypatch):
    compared, same = [], storage.same_position
    monkeypatch.setattr(storage, "same_position", lambda *two: compared.append(1) or same(*two))
    game = with_undos(0, 60, *BOARDS[59::-1])
    load_games(dump_games([game]))
    assert len(compared) <= 2 * len(game.steps)


def take_backs(board):
    """Each board that has a card from a foundation in a free cell."""
    for card in filter(None, board.foundation_tops if None in board.cells else ()):
        cells, foundations = list(board.cells), list(board.foundations)
        cells[cells.index(None)] = card
        foundations[suit_of(card)] -= 1
        yield replace(board, cells=tuple(cells), foundations=tuple(foundations))


def random_play(noise):
    """A log of moves, undos, restarts and take-backs, joined late and with some boards unseen."""
    line, game_log, t = BOARDS[: noise.choice([1, 8, 30, 50])], Recorder(), 0.0
    for _ in range(30):
        if noise.random() < 0.75:
            t += noise.choice([0.25, 0.5, 3])
            game_log.see(line[-1], t, fleeting=noise.random() < 0.1)
        board, (action,) = (
            line[-1],
            noise.choices(["move", "undo", "back", "restart"], [9, 6, 3, 1]),
        )
        if action == "move" and (moves := board.distinct_moves()):
            line.append(autoplay(board.play(noise.choice(moves)), noise.choice(list(Autoplay)))[0])
        elif action == "back" and (boards := list(take_backs(board))):
            line.append(noise.choice(boards))
        else:
            del line[1 if action == "restart" else max(1, len(line) - noise.randint(1, 3)) :]
    return game_log.games


@pytest.mark.parametrize("seed", range(40))
def test_whatever_a_log_writes_loads_again(seed):
    games = random_play(random.Random(seed))
    for game, loaded in zip(games, load_games(dump_games(games)), strict=True):
        assert [(step.kind, step.board) for step in loaded.steps] == [
            (step.kind, step.board) for step in game.steps
        ]
