import random
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise

import pytest

from freecell_engine.core.board import Board
from freecell_engine.core.deals import deal
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.goal import WIN
from freecell_engine.core.rules import Autoplay, Rules, RunLimit
from freecell_engine.core.variant import FREECELL, Variant
from freecell_engine.solver import config, driver, strategy
from freecell_engine.solver.backend import Workspace, encode
from freecell_engine.solver.budget import Budget
from freecell_engine.solver.driver import solve
from freecell_engine.solver.kernels.memory_layout import EXHAUSTED, SEND_NONE, SEND_SAFE
from freecell_engine.solver.progress import Progress
from freecell_engine.solver.solution import Limits, Solution, Verdict
from freecell_engine.text.notation import format_board
from tests.support import referee
from tests.support.boards import random_board, wins

FIRST = Limits(seconds=None, first=True)
every_rule = pytest.mark.parametrize(
    "rules",
    [Rules(run_limit, autoplay) for run_limit in RunLimit for autoplay in Autoplay],
    ids=lambda rules: f"{rules.run_limit}-{rules.autoplay}",
)


def work(positions, **others):
    return Limits(seconds=None, work=positions, **others)


def task(run_limit=RunLimit.DOUBLING):
    return strategy.Task(FREECELL, Rules(run_limit), WIN.targets[0])


def positions_in_reach(board, run_limit, automatic):
    space = Workspace(64 << 20)
    space.begin(
        encode(board),
        replace(strategy.complete(task(run_limit)), automatic=automatic, longest_move=0),
    )
    assert space.advance(10**8) == EXHAUSTED
    return space.distinct_positions


@every_rule
def test_a_quick_win_is_the_first_win_of_a_search(rules):
    for board in (deal(3), deal(4, easy=True), deal(5, variant=Variant(10, 2))):
        assert driver.quick_win(board, rules) == solve(board, rules, FIRST)
    assert driver.quick_win(deal(11982)) is None


def test_the_order_of_moves_saves_a_quick_pass_half_its_work():
    (ordered, most_work), space = strategy.quick(task())[0], Workspace(4 << 20)

    def work_of(search_pass):
        for number in range(1, 201):
            space.begin(encode(deal(number)), search_pass)
            space.advance(most_work)
            yield space.work

    unordered = replace(ordered, order=(0,) * len(ordered.order))
    assert sum(work_of(ordered)) < sum(work_of(unordered)) / 2


@every_rule
def test_wins_are_playable_under_each_rule(rules):
    for board in (deal(3), deal(617), deal(4, easy=True)):
        first = solve(board, rules, FIRST).moves
        shorter = solve(board, rules, work(30_000), known=first).moves
        assert wins(board, first, rules.run_limit, rules.autoplay)
        assert wins(board, shorter, rules.run_limit, rules.autoplay)


@every_rule
def test_verdicts_agree_with_a_plain_exhaustive_search(rules):
    noise, verdicts = random.Random(repr(rules)), []
    while min(verdicts.count(Verdict.WINNABLE), verdicts.count(Verdict.LOST)) < 4:
        board = random_board(noise, noise.randint(44, 52), held=4)
        # More work would prove losses that take the plain search too long.
        solution = solve(board, rules, work(1000, first=True))
        verdicts.append(solution.verdict)
        if solution.verdict is Verdict.WINNABLE:
            assert wins(board, solution.moves, rules.run_limit, rules.autoplay)
        elif solution.verdict is Verdict.LOST:
            assert referee.explore(format_board(board), rules.run_limit, rules.autoplay)[0] is None


@every_rule
def test_no_win_is_shorter_than_one_called_optimal(rules):
    noise, checked = random.Random(repr(rules)), 0
    while checked < 4:
        size = noise.randint(10, 18)
        board = random_board(noise, size, noise.randint(2, 4), noise.randint(6, 8))
        solution = solve(board, rules, work(10**6))
        # Longer wins take the plain search too long.
        if solution.verdict is Verdict.WINNABLE and 2 <= len(solution.moves) - size <= 3:
            assert solution.optimal
            assert wins(board, solution.moves, rules.run_limit, rules.autoplay)
            shorter = len(solution.moves) - 1
            text = format_board(board)
            assert referee.explore(text, rules.run_limit, rules.autoplay, shorter)[0] is None
            checked += 1


@pytest.mark.parametrize("run_limit", RunLimit)
def test_the_kernels_reach_the_same_positions_as_the_rules(run_limit):
    noise, counts = random.Random(run_limit.value), []
    while sum(counts) < 500:
        board = random_board(noise, noise.randint(46, 52), 4, noise.choice([7, 8, 8]))
        solution = solve(board, Rules(run_limit), work(1000, first=True))
        if solution.verdict is Verdict.LOST:
            counts.append(positions_in_reach(board, run_limit, SEND_NONE))
            assert referee.explore(format_board(board), run_limit) == (None, counts[-1])


def test_deal_11982_has_its_published_number_of_positions():
    assert positions_in_reach(deal(11982), RunLimit.DOUBLING, SEND_NONE) == 83_239
    assert positions_in_reach(deal(11982), RunLimit.DOUBLING, SEND_SAFE) == 61_643
    assert solve(deal(11982), limits=FIRST).verdict is Verdict.LOST


def test_a_large_dead_end_does_not_trap_the_search():
    assert wins(deal(57148), solve(deal(57148), limits=work(200_000, first=True)).moves)


def test_a_win_that_hides_among_millions_of_positions_is_found():
    limits = Limits(seconds=None, first=True, work=4_000_000)
    assert wins(deal(94717719), solve(deal(94717719), limits=limits).moves)


def test_a_deal_that_pruned_searches_call_lost_is_won():
    assert wins(deal(739671), solve(deal(739671), limits=FIRST).moves)


@pytest.mark.parametrize("number", [1941, 98714])
def test_deals_that_need_a_card_kept_back_are_lost_only_if_the_app_takes_it(number):
    assert wins(deal(number), solve(deal(number), Rules(autoplay=Autoplay.SAFE), FIRST).moves)
    assert solve(deal(number), Rules(autoplay=Autoplay.ALL), FIRST).verdict is Verdict.LOST


def test_published_shortest_lengths_are_reached():
    """Paul and Helmert (2016) proved these."""
    lengths = [len(solve(deal(n), limits=work(600_000)).moves) for n in (2, 3, 4, 6)]
    assert lengths == [73, 70, 79, 75]


@pytest.mark.parametrize(
    "limits",
    [Limits(seconds=0), work(20_000), Limits(seconds=None, work=10**6, memory_mb=2)],
    ids=["time", "work", "memory"],
)
def test_running_out_is_not_reported_as_lost(limits):
    solution = solve(deal(11982), limits=limits)
    assert (solution.verdict, solution.moves, solution.optimal) == (Verdict.UNKNOWN, (), False)


def test_a_first_win_is_not_called_optimal():
    assert not solve(deal(1), limits=FIRST).optimal


def test_a_won_board_needs_no_moves_and_no_time():
    won = Board(((),) * 8, foundations=(13,) * 4)
    assert solve(won, limits=Limits(seconds=0)) == Solution(Verdict.WINNABLE)


def test_fixed_work_is_repeatable_even_in_several_threads_at_once():
    def search(number):
        return solve(deal(number), limits=work(80_000))

    alone = [search(number) for number in range(1, 7)]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(search, range(1, 7))) == alone


def test_each_better_win_is_reported_and_cancelling_keeps_the_best():
    cancel, seen = threading.Event(), []

    def note(solution):
        seen.append(solution)
        if len(solution.moves) <= 84:
            cancel.set()

    best = solve(deal(1), limits=Limits(seconds=None, cancel=cancel), on_better=note)
    assert len(seen) > 1
    assert all(len(a.moves) > len(b.moves) for a, b in pairwise(seen))
    assert len(best.moves) <= len(seen[-1].moves)
    assert wins(deal(1), best.moves)


def test_a_known_win_is_kept_but_only_if_it_is_one():
    line = solve(deal(1), limits=work(100_000)).moves
    no_time = Limits(seconds=0)
    assert solve(deal(1), limits=no_time, known=line).moves == line
    assert solve(deal(1), limits=no_time, known=line[:-1]).verdict is Verdict.UNKNOWN
    assert solve(deal(2), limits=no_time, known=line).verdict is Verdict.UNKNOWN
    assert solve(deal(1), Rules(RunLimit.SINGLE), no_time, known=line).verdict is Verdict.UNKNOWN


@pytest.mark.parametrize(
    "board",
    [
        Board(deal(1).columns, (None,) * 9, variant=Variant(cells=9)),
        Board(deal(1).columns, ("AS", None, None, None)),
        Board(deal(1).columns, foundations=(1, 0, 0, 0)),
        Board((("ZZ",), *deal(1).columns[1:])),
        Board((deal(1).columns[1], *deal(1).columns[1:])),
    ],
)
def test_a_faulty_board_is_refused_rather_than_searched(board):
    with pytest.raises(BadInputError):
        solve(board)


@pytest.mark.parametrize(
    ("name", "change"),
    [("BEST_FIRST", {"quick": ((1, 1, 1, 1),)}), ("PASSES", {"weight_noise": 0.5})],
)
def test_a_changed_config_reaches_passes_that_were_cached(monkeypatch, name, change):
    usual = strategy.quick(task(RunLimit.SINGLE))
    monkeypatch.setattr(config, name, replace(getattr(config, name), **change))
    assert strategy.quick(task(RunLimit.SINGLE)) != usual


@pytest.mark.parametrize(("gap", "is_shortened"), [(2, True), (3, False)])
def test_beams_that_fill_their_memory_give_way_to_an_exact_pass_near_the_bound(gap, is_shortened):
    first = solve(deal(3), limits=FIRST).moves
    progress = Progress(deal(3), Rules(), Budget(work(1_000_000)), None)
    progress.line, progress.lower_bound = first, len(first) - gap
    list(driver._or_from_above(progress, iter([driver._BeamRun(Workspace(4 << 20), 0, True)])))
    assert (len(progress.line) < len(first)) == is_shortened
    assert wins(deal(3), progress.line)
