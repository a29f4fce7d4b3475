import random

import pytest

from freecell_engine.analysis.aims import aims
from freecell_engine.analysis.ranking import rank_moves
from freecell_engine.analysis.reasons import Merit, reason
from freecell_engine.core.autoplay import home_moves
from freecell_engine.core.cards import DECK
from freecell_engine.core.deals import deal
from freecell_engine.solver.driver import solve
from freecell_engine.solver.solution import Limits, Verdict
from freecell_engine.text.notation import card_name, format_board
from freecell_lens._words.moves import aim_phrase, reason_phrase
from tests.support import referee
from tests.support.boards import random_board, wins

LIMITS = Limits(seconds=None, work=300_000)


@pytest.fixture(scope="module")
def knife_edge():
    """A board with one winning move among several, and its ranking."""
    noise = random.Random(1)
    while True:
        board = random_board(noise, 50, held=4)
        ranking = rank_moves(board, limits=Limits(seconds=None, first=True, work=4000))
        if [found.verdict for _, found in ranking[:3]] == [Verdict.WINNABLE, *[Verdict.LOST] * 2]:
            return board, ranking


def test_every_move_is_ranked_with_a_line_that_wins_shortest_first():
    board = deal(1)
    ranking = rank_moves(board, limits=LIMITS)
    assert sorted(move for move, _ in ranking) == sorted(board.distinct_moves())
    assert all(found.moves[0] == move and wins(board, found.moves) for move, found in ranking)
    lengths = [len(found.moves) for _, found in ranking]
    assert lengths == sorted(lengths)


def test_a_known_line_keeps_its_move_and_its_length():
    line = solve(deal(1), limits=LIMITS).moves
    (_, best), *others = rank_moves(deal(1), limits=Limits(seconds=0), known=line)
    assert best.moves == line
    assert [found.verdict for _, found in others] == [Verdict.UNKNOWN] * (
        len(deal(1).distinct_moves()) - 1
    )


def test_moves_called_losing_do_lose(knife_edge):
    board, ranking = knife_edge
    for move, _ in ranking[1:]:
        assert referee.explore(format_board(board.play(move)))[0] is None


def test_the_only_move_is_named_only_when_all_others_are_proved_to_lose(knife_edge):
    board, ranking = knife_edge
    line = ranking[0][1].moves
    assert reason(board, line, ranking).merit is Merit.ONLY_MOVE
    unproved = rank_moves(board, limits=Limits(seconds=0), known=line)
    assert reason(board, line, unproved).merit is not Merit.ONLY_MOVE


def true_phrases(board, line):
    move, after = line[0], board.play(line[0])
    left = after.pile(move.source)
    freed = {m.cards[0] for m in home_moves(after)} - {m.cards[0] for m in home_moves(board)}
    facts = {
        "wins the game": after.is_won,
        "every card can now go home": len(line) == 52 - sum(board.foundations),
        f"empties {move.source}": not left,
        "frees a cell": after.cells.count(None) > board.cells.count(None),
        "safe to send home": move.target.kind == "foundation",
    }
    for card in DECK:
        name = card_name(card)
        facts[f"frees the {name}"] = card in freed
        facts[f"uncovers the {name}"] = left[-1:] == (card,)
    facts[aim_phrase(next(aims(board, line)))] = move.target.kind != "foundation"
    return {phrase for phrase, is_true in facts.items() if is_true}


def test_each_reason_along_a_win_is_true():
    verbs = set()
    for number in (1, 5, 617):
        board = deal(number)
        line = solve(board, limits=LIMITS).moves
        for at, move in enumerate(line):
            phrase = reason_phrase(reason(board, line[at:]))
            assert phrase in true_phrases(board, line[at:])
            verbs.add(phrase.split()[0])
            board = board.play(move)
    assert verbs >= {"wins", "every", "frees", "empties", "clear", "safe"}
