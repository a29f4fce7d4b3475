import random
from dataclasses import replace

import pytest

from freecell_engine.coach import config
from freecell_engine.coach.advice import Cause
from freecell_engine.coach.coach import Coach
from freecell_engine.coach.refusals import Refusals
from freecell_engine.coach.uncertainty import twin_move
from freecell_engine.core.autoplay import autoplay, home_moves
from freecell_engine.core.board import Board, Move
from freecell_engine.core.cards import rank_of
from freecell_engine.core.compare import renamed
from freecell_engine.core.deals import deal
from freecell_engine.core.options import GameOptions
from freecell_engine.core.places import FOUNDATION
from freecell_engine.core.rules import Autoplay, Rules, RunLimit
from freecell_engine.core.variant import BAKERS, FREECELL, Spaces, Variant
from freecell_engine.history.game import Game, Step
from freecell_engine.history.infer import played
from freecell_engine.solver.driver import solve
from freecell_engine.solver.solution import Limits, Verdict
from freecell_engine.text.goal_text import parse_goal
from tests.support.boards import CELLS, COLUMNS, board_of
from tests.support.lines import parse_moves
from tests.support.recorder import Recorder

QUICK = Limits(seconds=None, work=60_000)
PROOF = Limits(seconds=None, work=50_000_000, first=True)

LONG_RUN = board_of(
    "H-6 C-K D-T S-5",
    "JD QD KD 6S",
    "KH QH JS",
    "KS",
    "7H 7S",
    "8H 8S",
    "9H 9S",
    "TH",
    "TS",
    "JH QS",
)

LONE_FIVE = board_of(
    "H-4 C-4 D-A S-2",
    "6D QD 4S 9C",
    *("KH JD 8D 6S", "5H 6C", "KS KD 5S 8S 9H 2D KC QH JS", "5D", "4D JC 8C 3S QS JH TC"),
    *("7D 3D TH 7C 5C TS 9D", "6H 7H TD 9S 8H 7S", "QC"),
)


class Table:
    """An app with its own rules, and a coach who sees only its boards."""

    def __init__(
        self,
        board,
        sends=Autoplay.NONE,
        run_limit=RunLimit.DOUBLING,
        quick=QUICK,
        options=GameOptions(),
    ):
        self.coach, self.game_log = Coach(quick, PROOF, options), Recorder()
        self.read_as, self.assumed, self.guesses_sides = board.variant, frozenset(), False
        self.sends, self.run_limit = sends, run_limit
        self.boards, self.clock, self.bounces = [board], 0, 0
        self.refuses = lambda move: False

    @property
    def board(self):
        return self.boards[-1]

    def all_advice(self, others=(), odds=False):
        self.clock += 5
        self.game_log.see(self.board, self.clock)
        boards, game = [self.board.as_game(self.read_as), *others], self.game_log.game
        return list(self.coach.advise(boards, game, None, odds, self.assumed, self.guesses_sides))

    def advice(self, **options):
        return self.all_advice(**options)[-1]

    def play(self, move):
        if self.board.allows(move, Rules(self.run_limit)) and not self.refuses(move):
            self.boards.append(autoplay(self.board.play(move), self.sends)[0])
        else:
            assert self.assumed or self.board.allows(move), "the hint is illegal in any app"
            self.bounces += 1
            self.coach.see_put_back(self.board, move)

    def win(self, twist=lambda move: move):
        """Follow hints to the end, and return the moves left that each announced."""
        counts, start = [], len(self.boards) - 1
        while (advice := self.advice()).kind != "won":
            assert advice.kind == "hint"
            counts.append(advice.moves_left)
            self.play(twist(advice.move))
            assert len({board.key for board in self.boards[start:]}) == len(self.boards) - start
        return counts

    def moves_with(self, verdict):
        moves = self.board.distinct_moves()
        return [m for m in moves if solve(self.board.play(m), limits=PROOF).verdict is verdict]

    def reach_a_losing_move(self):
        while not (losing := self.moves_with(Verdict.LOST)):
            self.play(self.advice().move)
        self.advice()
        return losing[0]


@pytest.mark.parametrize("board", [deal(1), deal(617), deal(5, easy=True)])
def test_hints_keep_to_one_plan(board):
    counts = Table(board).win()
    assert counts == list(range(counts[0], 0, -1))


@pytest.mark.parametrize("sends", [Autoplay.SAFE, Autoplay.ALL])
@pytest.mark.parametrize("number", [2, 3])
def test_hints_win_under_an_autoplay_that_is_then_learnt(number, sends):
    table = Table(deal(number), sends)
    table.win()
    assert table.coach.app_rules.rules.autoplay is sends


def test_the_plan_holds_when_cards_land_in_another_cell_or_empty_column():
    table = Table(deal(4))

    def last_empty(move):
        if move.target == FOUNDATION or table.board.pile(move.target):
            return move
        places = CELLS if move.target.kind == "cell" else COLUMNS
        return move._replace(target=[p for p in places if not table.board.pile(p)][-1])

    counts = table.win(last_empty)
    assert counts == list(range(counts[0], 0, -1))


def test_the_plan_holds_when_two_moves_are_made_between_looks():
    table, twin = Table(deal(6)), Table(deal(6))
    first = table.advice()
    for _ in range(2):
        move = twin.advice().move
        twin.play(move)
        table.play(move)
    assert table.advice() == replace(twin.advice(), moves_left=first.moves_left - 2)


@pytest.mark.parametrize("seed", range(3))
def test_hints_win_after_the_players_own_moves(seed):
    chance, table = random.Random(seed), Table(deal(10 + seed), Autoplay.SAFE)
    for _ in range(12):
        hinted = table.advice().move
        table.play(chance.choice([hinted, chance.choice(table.moves_with(Verdict.WINNABLE))]))
    table.win()


def test_an_undo_brings_back_the_same_hint():
    table = Table(deal(7))
    first = table.advice()
    for _ in range(6):
        table.play(table.advice().move)
    table.advice()
    del table.boards[1:]
    assert table.advice() == first


def test_a_new_deal_gets_a_plan_of_its_own():
    table = Table(deal(8))
    table.play(table.advice().move)
    table.boards = [deal(9)]
    assert table.win() == Table(deal(9)).win()


def test_a_blunder_is_lost_at_once_and_the_undos_are_counted():
    table = Table(deal(1))
    table.play(table.reach_a_losing_move())
    while not table.board.distinct_moves():
        table.boards.pop()
        table.play(table.advice().move)
        table.play(table.reach_a_losing_move())
    assert (table.advice().kind, table.advice().undos) == ("lost", 1)
    seen = {board.key for board in table.boards}
    table.play(next(m for m in table.board.distinct_moves() if table.board.play(m).key not in seen))
    assert table.advice().undos == 2
    table.boards.pop()
    assert table.advice().undos == 1
    table.boards.pop()
    table.win()


def test_an_impossible_deal_is_lost_with_nothing_to_undo():
    table = Table(deal(11982))
    table.play(table.board.distinct_moves()[0])
    assert (table.advice().kind, table.advice().undos) == ("lost", None)


def test_a_search_that_runs_out_is_unknown_and_never_lost():
    none = Limits(seconds=None, work=1)
    table = Table(deal(11982))
    table.coach = Coach(none, none)
    assert [advice.kind for advice in table.all_advice()] == ["thinking", "unknown"]


def test_a_deal_that_pruned_searches_give_up_gets_a_hint():
    assert Table(deal(739671)).advice().kind == "hint"


def test_there_is_a_hint_when_every_legal_move_goes_to_a_cell():
    boards = map(deal, range(1, 500))
    board = next(b for b in boards if all(m.target.kind == "cell" for m in b.legal_moves()))
    assert Table(board).advice().move.target.kind == "cell"


@pytest.mark.parametrize("number", [1941, 98714])
def test_a_needed_card_is_kept_unless_the_app_takes_it(number):
    assert Table(deal(number)).advice().kind == "hint"
    table = Table(deal(number))
    table.coach.app_rules.chosen_autoplay = Autoplay.ALL
    assert table.advice().kind == "lost"
    assert table.advice().cause is Cause.AUTOPLAY_TAKES_NEEDED_CARD


@pytest.mark.parametrize("run_limit", list(RunLimit))
def test_a_given_run_limit_is_never_broken(run_limit):
    table = Table(deal(12), run_limit=run_limit)
    table.coach.app_rules.chosen_run_limit = run_limit
    table.win()
    assert table.bounces == 0


def test_a_bounced_run_is_offered_in_single_steps_and_the_limit_is_learnt():
    table = Table(deal(12), run_limit=RunLimit.SINGLE)
    while len((run := table.advice().move).cards) == 1:
        table.play(run)
    table.play(run)
    assert table.advice().move.cards == run.cards[-1:]
    assert table.coach.app_rules.rules.run_limit is RunLimit.DOUBLING
    table.win()
    assert 2 <= table.bounces <= 4
    assert table.coach.app_rules.rules.run_limit is RunLimit.SINGLE


def test_the_odds_count_the_moves_that_keep_the_win():
    table = Table(deal(1))
    table.reach_a_losing_move()
    odds = table.advice(odds=True).odds
    assert odds.winning == len(table.moves_with(Verdict.WINNABLE)) < odds.legal
    assert odds.legal == len(table.board.distinct_moves())


def test_advice_waits_for_autoplay_until_the_app_has_shown_that_it_has_none():
    table = Table(deal(1))
    waits = []
    while (advice := table.advice()).kind != "won":
        table.play(advice.move)
        if {rank_of(move.cards[0]) for move in home_moves(table.board)} == {1}:
            waits.append(table.coach.expects_more(table.board))
    assert waits[0]
    assert set(waits[2:]) == {False}


def test_one_stall_in_the_apps_autoplay_does_not_end_the_waiting():
    table = Table(
        Board(
            (("KS", "QS"), ("KH", "QH"), ("KC", "QC"), ("KD", "QD"), *[()] * 4),
            (None,) * 4,
            (11,) * 4,
        )
    )
    table.advice()
    table.play(home_moves(table.board)[0])
    table.advice()  # The app has stood still for so long that it seems to have finished.
    table.play(home_moves(table.board)[0])
    assert table.coach.expects_more(table.board)


def test_advice_waits_while_a_run_hops_through_the_cells():
    table = Table(deal(12), Autoplay.SAFE)
    while len((run := table.advice().move).cards) == 1:
        table.play(run)
    hop = next(m for m in table.board.legal_moves() if m.cards == run.cards[-1:])
    assert table.coach.expects_more(table.board.play(hop))


@pytest.mark.parametrize("number", [1, 7, 12])
@pytest.mark.parametrize("guess_is_right", [True, False])
def test_play_through_hidden_suits_wins_whichever_guess_was_right(number, guess_is_right):
    swap = {"AH": "AD", "AD": "AH"}
    table = Table(deal(number))
    truth = table.board if guess_is_right else renamed(table.board, swap)
    while not any(truth.pile(place)[-1:] in [("AH",), ("AD",)] for place in COLUMNS):
        move = table.advice(others=[renamed(table.board, swap)]).move
        assert len(table.boards) < 45, "the hints wander"
        table.play(move)
        truth = truth.play(twin_move(truth, move))
    table.boards = [truth]
    table.win()


def test_a_refused_hint_changes_though_its_plan_is_for_another_candidate():
    table, twin = Table(deal(1)), renamed(deal(1), {"KD": "KH", "KH": "KD"})
    table.advice()
    boards, game = [twin, deal(1)], Game(twin)
    first = list(table.coach.advise(boards, game))[-1]
    for _ in range(2):
        table.coach.see_put_back(twin, first.move)
        last = list(table.coach.advise(boards, game))[-1]
    assert (first.kind, last.kind) == ("hint", "hint")
    assert last.move != first.move


def test_the_player_is_asked_when_the_verdict_hangs_on_a_doubt():
    lost = deal(11982)
    winnable = renamed(lost, {"AH": "KH", "KH": "AH"})
    assert solve(winnable, limits=PROOF).verdict is Verdict.WINNABLE
    assert Table(lost).advice(others=[winnable]).kind == "ask"
    assert Table(winnable).advice(others=[lost]).kind == "ask"


@pytest.mark.parametrize("number", [1, 12, 617])
def test_steps_round_a_refused_run_never_go_there_and_back(number):
    table = Table(deal(number))
    while (advice := table.advice(odds=True)).kind != "won":
        if len(advice.move.cards) > 1:
            for _ in range(2):
                table.coach.see_put_back(table.board, advice.move, reached_target=False)
        table.play(table.advice(odds=True).move)
        assert len({board.key for board in table.boards}) == len(table.boards)


def test_a_card_that_must_go_by_way_of_a_cell_is_sent_that_way_and_the_habit_is_learnt():
    table = Table(board_of("H-J C-J D-J S-J", "- - - -", "KH QS", "KS QH", "KC QD", "KD QC"))
    table.refuses = lambda move: (move.source.kind, move.target) == ("column", FOUNDATION)
    table.win()
    assert table.bounces == (config.PLAY.slips + 1) * config.PLAY.bounces_to_learn


def test_a_move_that_the_app_never_takes_gives_way_to_another():
    table = Table(deal(1))
    first = table.advice().move
    table.refuses = lambda move: table.board == deal(1) and move.cards == first.cards
    table.win()
    assert 2 <= table.bounces <= 6


@pytest.mark.parametrize(("game", "number"), [(Variant(spaces=Spaces.KINGS), 5), (BAKERS, 2)])
def test_rules_that_were_assumed_are_learnt_from_refusals(game, number):
    table = Table(deal(number, variant=game))
    table.read_as, table.assumed = FREECELL, frozenset({"build", "spaces"})
    while (advice := table.advice()).kind != "won":
        if advice.kind == "lost":
            table.boards.append(table.game_log.game.line()[-1 - advice.undos].board)
        else:
            assert advice.kind == "hint", advice
            table.play(advice.move)
    assert advice.board.variant == game
    assert 2 <= table.bounces <= 4


def test_a_loss_that_rests_on_refusals_alone_is_not_given_as_sure():
    board = board_of(
        "H-9 C-9 D-9 S-9", "QC QD QS QH", "TH KH JH", "TC KC JC", "TD KD JD", "TS KS JS"
    )
    table = Table(board)
    table.assumed = frozenset({"spaces"})
    refused = []
    while (advice := table.advice()).kind == "hint":
        refused.append(advice.move)
        table.coach.see_put_back(board, advice.move)
    # The page may have lost the drops of one card, so another gets its turn.
    assert (len(refused), len(set(refused))) == (4, 2)
    assert advice.board.variant.spaces is Spaces.KINGS
    assert (advice.kind, advice.cause) == ("refused", Cause.LOST_IF_RULE_DIFFERS)


def test_drops_that_are_lost_on_one_card_do_not_change_the_game():
    table = Table(deal(1))
    table.assumed = frozenset({"build", "spaces"})
    while (lost := table.advice().move).target.kind != "column":
        table.play(lost)
    for _ in range(2):
        table.coach.see_put_back(table.board, lost)
    advice = table.advice()
    assert (advice.kind, advice.board.variant) == ("hint", FREECELL)
    assert advice.move.cards != lost.cards


def test_a_rule_that_the_table_has_shown_is_not_given_up_for_two_slips():
    table = Table(deal(1))
    table.assumed = frozenset({"spaces"})
    while (move := table.advice().move).target.kind != "column":
        table.play(move)
    for _ in range(2):
        table.coach.see_put_back(table.board, move)
    assert table.advice().board.variant == FREECELL


def test_a_run_beyond_every_limit_and_a_card_taken_back_are_learnt_from_play():
    board = board_of(
        "H-6 C-K D-T S-5",
        "JD QD KD 6S",
        "KS QH JS",
        "KH QS",
        "7H 7S",
        "8H 8S",
        "9H 9S",
        "TH",
        "TS",
        "JH",
    )
    table = Table(board)
    table.advice()
    table.boards.append(board.play(Move(("TD",), FOUNDATION, COLUMNS[0])))
    table.advice()
    assert table.coach.app_rules.rules.take_back
    assert table.coach.app_rules.rules.run_limit is RunLimit.DOUBLING
    table.coach.app_rules.see_move(LONG_RUN, Move(("QH", "JS"), COLUMNS[0], COLUMNS[1]))
    assert table.coach.app_rules.rules.run_limit is RunLimit.NONE


def test_a_goal_is_reached_by_hints_and_a_wasted_move_puts_it_out_of_reach():
    options = GameOptions(Rules(goal=parse_goal("AS")), within=5)
    assert Table(deal(1), options=options).win() == [4, 3, 2, 1]
    table = Table(deal(1), options=options)
    for column in (0, 1):
        assert table.advice().kind == "hint"
        table.play(Move(table.board.columns[column][-1:], COLUMNS[column], CELLS[column]))
    assert (table.advice().kind, table.advice().undos) == ("lost", 1)


def test_a_plan_is_proved_shortest_while_its_hint_stands():
    table = Table(deal(3), quick=Limits(seconds=None, work=2000))
    first = table.advice()
    assert first.moves_left > 70
    assert not table.coach.prove(first).is_shortest
    assert table.advice().move == first.move
    table = Table(deal(3))
    assert table.coach.prove(table.advice()).is_shortest


def test_undos_are_counted_in_presses_once_the_app_has_undone_one_card_of_its_own():
    line = parse_moves(deal(1), "7a 7b 7c 7h")
    game = Game(deal(1), tuple(played(deal(1), line, 1, prompt=False)))
    rules = Coach().app_rules
    undo = Step(2, "undo", line[2].cards, None, game.steps[1].board)
    rules.see_undo(replace(game, steps=(*game.steps, undo)))
    assert not rules.undoes_each_card
    undo = Step(2, "undo", line[3].cards, None, game.steps[2].board)
    rules.see_undo(replace(game, steps=(*game.steps, undo)))
    assert rules.undoes_each_card


def test_a_board_with_every_king_home_is_won():
    assert Table(Board(((),) * 8, foundations=(13,) * 4)).advice().kind == "won"


def test_a_deck_that_hides_every_court_suit_is_won():
    twins = [{r + a: r + b, r + b: r + a} for r in "AJQK" for a, b in ("CS", "DH")]
    table, shown, hints = Table(deal(7)), set(), 0
    while not table.board.is_won:
        shown |= {card for place in COLUMNS for card in table.board.pile(place)[-1:]}
        boards = [table.board]
        for swap in (swap for swap in twins if not shown & swap.keys()):
            boards += [renamed(board, swap) for board in boards]
        guess, *others = reversed(boards)
        advice = list(table.coach.advise([guess, *others], Game(guess)))[-1]
        assert advice.kind == "hint"
        table.play(twin_move(table.board, advice.move))
        hints += 1
        assert hints < 130, "the hints wander"


def test_hints_keep_to_one_plan_when_the_store_of_positions_overflows(monkeypatch):
    monkeypatch.setattr(config, "SEARCH", replace(config.SEARCH, most_positions=5))
    counts = Table(deal(2), Autoplay.SAFE).win()
    assert counts == sorted(set(counts), reverse=True)


@pytest.mark.parametrize("number", [1, 2, 12])
def test_a_run_that_lands_after_it_seemed_refused_is_not_taken_apart(number):
    table = Table(deal(number))
    while len((run := table.advice().move).cards) < 2:
        table.play(run)
    table.coach.see_put_back(table.board, run)
    assert table.advice().move != run
    table.play(run)
    while (advice := table.advice()).kind != "won":
        table.play(advice.move)
    assert len({board.key for board in table.boards}) == len(table.boards)


def test_while_the_cells_could_be_the_foundations_no_ace_goes_first():
    assert Table(deal(3)).advice().move.target == FOUNDATION
    table = Table(deal(3))
    table.guesses_sides = True
    first = table.advice()
    assert (first.move.target.kind, rank_of(first.move.cards[0]) > 1) == ("cell", True)
    assert table.advice().move == first.move
    table.play(first.move)
    table.guesses_sides = False
    assert table.win()[0] < first.moves_left


def test_nor_does_an_ace_go_first_while_suits_are_in_doubt_as_well():
    table, others = Table(deal(3)), [renamed(deal(3), {"KS": "KC", "KC": "KS"})]
    assert table.advice(others=others).move.target == FOUNDATION
    table.guesses_sides = True
    move = table.advice(others=others).move
    assert (move.target.kind, rank_of(move.cards[0]) > 1) == ("cell", True)


def test_in_doubt_a_refused_card_that_empties_its_column_is_offered_another():
    board = LONE_FIVE
    table, others = Table(board), [renamed(board, {"JS": "JC", "JC": "JS"})]
    refused = table.advice(others=others).move
    for _ in range(config.PLAY.slips + 1):
        table.coach.see_put_back(board, refused)
    advice = table.advice(others=others)
    assert (advice.kind, advice.move.cards == refused.cards) == ("hint", False)


@pytest.mark.parametrize("twins", [{"JS": "JC", "JC": "JS"}, {}])
def test_hints_do_not_go_round_for_ever_where_the_app_will_not_let_go_of_a_card(twins):
    table = Table(LONE_FIVE)
    for _ in range(200):
        advice = table.advice(others=[renamed(table.board, twins)] if twins else [])
        if advice.kind != "hint":
            break
        if "5D" in advice.move.cards:
            table.coach.see_put_back(table.board, advice.move)
        else:
            table.play(advice.move)
    assert (advice.kind, advice.cause) == ("refused", Cause.MOVE_REFUSED)


def test_the_only_winning_move_outlasts_a_few_lost_drops_but_not_for_ever():
    board = board_of(
        "H-A C-2 D-0 S-0",
        "7C KD KC 3D",
        *("7D 4D QD 8D 9S 9D 8C", "5H 3S QS JS JD 8S JC", "9C", "QC JH QH 5C TH 6C 4S"),
        *("6H KS 3H 5D 3C TS", "KH 2H 2D 4C 2S 5S", "6D TD 8H 7H 6S", "AD 7S AS 9H 4H TC"),
    )
    table, kinds = Table(board), []
    move = table.advice().move
    for _ in range(5):
        table.coach.see_put_back(board, move)
        kinds.append(table.advice().kind)
    assert (move.cards, kinds) == (("3D",), ["hint"] * 4 + ["refused"])


@pytest.mark.parametrize("number", [1, 12])
def test_once_only_a_runs_last_card_went_to_an_empty_column_no_run_is_sent_there(number):
    table, cut_short = Table(deal(number)), False
    while (advice := table.advice()).kind != "won":
        move = advice.move
        if len(move.cards) > 1 and not table.board.pile(move.target):
            assert not cut_short
            move, cut_short = move._replace(cards=move.cards[-1:]), True
        table.play(move)
        assert len(table.boards) < 200
    assert cut_short


@pytest.mark.parametrize("number", [16, 19])
def test_an_app_that_sends_all_it_can_to_an_empty_column_is_learnt(number):
    table, lengthened = Table(deal(number)), 0
    while (advice := table.advice()).kind != "won":
        move, board = advice.move, table.board
        if move.target.kind == move.source.kind == "column" and not board.pile(move.target):
            runs = (move._replace(cards=run) for run in board.runs(move.source))
            move = max(filter(board.allows, runs), key=lambda each: len(each.cards))
            lengthened += move != advice.move
        table.play(move)
        assert len(table.boards) < 200
    assert lengthened == config.PLAY.bounces_to_learn


def test_a_game_with_fewer_columns_may_follow_a_hint_to_the_last_one():
    run = Move(("KS", "QH"), COLUMNS[0], COLUMNS[7])
    board = board_of("H-J C-K D-K S-J", "KH QS - -", "KS QH", *[""] * 7)
    refusals = Refusals()
    refusals.see_outcome(board, run, deal(1, variant=replace(FREECELL, columns=6)))
    assert not refusals.is_refused(board, run)


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_in_doubt_drops_that_are_lost_on_one_card_do_not_change_the_game(number):
    table, twins = Table(deal(number)), {"KS": "KC", "KC": "KS"}
    table.assumed = frozenset({"build", "spaces"})

    def advice():
        return table.advice(others=[renamed(table.board, twins)])

    while not ((lost := advice().move).target.kind == "column" and table.board.pile(lost.target)):
        table.play(lost)
    refusals = 0
    while (hint := advice()).move.cards == lost.cards:
        if hint.move.target == lost.target:
            refusals += 1
            table.coach.see_put_back(table.board, hint.move)
        else:
            table.play(hint.move)
    assert (hint.kind, hint.board.variant, refusals) == ("hint", FREECELL, config.PLAY.slips + 1)


@pytest.mark.parametrize("twins", [{"KS": "KC", "KC": "KS"}, {}])
@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_card_that_the_app_will_not_send_home_from_a_cell_goes_by_way_of_a_column(number, twins):
    table, stuck = Table(deal(number)), []

    def refuses(move):
        is_from_cell = move.source.kind == "cell" and move.target == FOUNDATION
        stuck.extend([move.cards] * (is_from_cell and not stuck))
        return is_from_cell and move.cards in stuck

    table.refuses = refuses
    while not table.board.is_won:
        covered = {card for column in table.board.columns for card in column[:-1]}
        others = [renamed(table.board, twins)] if twins and twins.keys() <= covered else []
        advice = table.advice(others=others)
        assert advice.kind == "hint"
        table.play(advice.move)
    assert table.bounces == config.PLAY.slips + 1
    assert len({board.key for board in table.boards}) == len(table.boards)
