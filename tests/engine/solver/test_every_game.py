"""Verdicts, bounds and goals against a plain exhaustive search, on small boards of every game."""

import random
from contextlib import suppress
from functools import partial
from itertools import product

import pytest

from freecell_engine.core.cards import cards_home, rank_of, suit_of
from freecell_engine.core.goal import WIN, Goal, Want
from freecell_engine.core.rules import Autoplay, Rules, RunLimit
from freecell_engine.core.variant import CELL_COUNTS, COLUMN_COUNTS, Build, Spaces, Variant
from freecell_engine.solver.driver import solve
from freecell_engine.solver.solution import Limits, Verdict
from freecell_engine.text.notation import format_board, move_to_json
from tests.support import referee
from tests.support.boards import random_board

ENOUGH = Limits(seconds=None, work=10**6)
MOST_SPARE_MOVES = 3
"""Lines with more moves besides those that send their goal home take the plain search too long."""

explore = partial(referee.explore, most_positions=1500)
every_game = pytest.mark.parametrize(("build", "spaces"), list(product(Build, Spaces)))


def any_rules(noise, goal=WIN, take_back=False):
    autoplay = noise.choice([Autoplay.NONE, Autoplay.NONE, Autoplay.SAFE, Autoplay.ALL])
    return Rules(noise.choice(list(RunLimit)), autoplay, take_back, goal)


def any_goal(noise, board):
    cards = [card for column in board.columns for card in column]
    if noise.random() < 0.4:
        return Goal.of([Want(rank_of(noise.choice(cards)), how_many=noise.randint(1, 3))])
    return Goal.of(
        Want(rank_of(card), (suit_of(card),)) for card in noise.sample(cards, noise.randint(1, 2))
    )


def check(board, rules):
    """Checks the answer for a board, and returns it; None if it is too large to be checked."""
    found, text = solve(board, rules, ENOUGH), format_board(board)
    goals = [frozenset(cards_home(target)) for target in rules.goal.targets]
    plain = {"run_limit": rules.run_limit, "take_back": rules.take_back, "goals": goals}
    if found.verdict is Verdict.LOST:
        assert explore(text, autoplay=rules.autoplay, **plain)[0] is None, (text, rules)
        if not (found.rests_on_no_take_back or rules.take_back) and sum(board.foundations) < 8:
            plain["take_back"] = True
            assert explore(text, autoplay=rules.autoplay, **plain)[0] is None, (text, rules)
        return found
    assert referee.wins(text, map(move_to_json, found.moves), autoplay=rules.autoplay, **plain), (
        text,
        rules,
    )
    assert found.lower_bound <= len(found.moves)
    if not rules.take_back and (rules.goal.is_win or rules.autoplay is Autoplay.NONE):
        assert found.optimal, (text, rules)
    homeward = min(len(goal - set(cards_home(board.foundations))) for goal in goals)
    if not 0 < found.lower_bound - homeward <= MOST_SPARE_MOVES + (board.variant.cells < 2):
        return None
    shorter = explore(text, autoplay=rules.autoplay, most_moves=found.lower_bound - 1, **plain)
    assert shorter[0] is None, (text, rules)
    return found


def check_some(noise, count, case):
    """Checks cases until `count` of them were small enough, and returns their answers."""
    answers = []
    while len(answers) < count:
        with suppress(OverflowError):
            answers += filter(None, [check(*case(noise))])
    return answers


def small_board(noise, variant, sizes):
    used = noise.randint(min(3, variant.columns), variant.columns)
    held = noise.randint(max(variant.cells - 2, 0), variant.cells)
    return random_board(noise, held + noise.randint(*sizes), held, used, variant)


@every_game
def test_every_size_of_table_gets_the_true_verdict_and_the_shortest_win(build, spaces):
    noise = random.Random(f"{build} {spaces}")
    for columns, cells in list(product(COLUMN_COUNTS, CELL_COUNTS))[noise.randrange(4) :: 4]:
        variant = Variant(columns, cells, build, spaces)
        check_some(noise, 1, lambda n, v=variant: (small_board(n, v, (7, 11)), any_rules(n)))


@every_game
def test_crowded_tables_are_lost_only_if_they_are(build, spaces):
    def case(noise):
        variant = Variant(noise.randint(4, 6), noise.randint(0, 2), build, spaces)
        return small_board(noise, variant, (12, 20)), any_rules(noise)

    answers = check_some(random.Random(f"{build} {spaces}"), 40, case)
    assert {found.verdict for found in answers} == {Verdict.WINNABLE, Verdict.LOST}


@every_game
def test_a_goal_is_reached_by_the_shortest_line_or_proved_out_of_reach(build, spaces):
    def case(noise):
        variant = Variant(noise.randint(4, 6), noise.randint(0, 2), build, spaces)
        board = small_board(noise, variant, (9, 26))
        return board, any_rules(noise, any_goal(noise, board))

    answers = check_some(random.Random(f"{build} {spaces}"), 80, case)
    assert {found.verdict for found in answers} == {Verdict.WINNABLE, Verdict.LOST}


def test_taking_cards_back_wins_just_what_it_should():
    def case(noise):
        variant = Variant(4, noise.randint(0, 1), spaces=noise.choice(list(Spaces)))
        board = random_board(noise, noise.randint(12, 20), variant.cells, 4, variant)
        return board, Rules(noise.choice(list(RunLimit)), take_back=True)

    answers = check_some(random.Random(1), 60, case)
    assert any(move.source.kind == "foundation" for found in answers for move in found.moves)
