from freecell_engine.core.board import Move
from freecell_engine.core.deals import deal
from freecell_engine.core.variant import BAKERS, FREECELL
from freecell_vision.tracker.shown_rules import ShownRules


def test_a_card_on_its_own_suit_settles_the_rule_only_once_it_has_stayed_through_a_move():
    start = next(
        board
        for board in (deal(number, variant=BAKERS) for number in range(1, 99))
        if any(move.target.kind == "column" for move in board.legal_moves())
    )
    dealt = {column[:depth] for column in start.columns for depth in range(1, 8)}
    build = next(move for move in start.legal_moves() if move.target.kind == "column")
    built = start.play(build)
    rules, board = ShownRules(FREECELL, frozenset({"build"})).after(built.as_game(FREECELL), dealt)
    assert (board.variant, rules.variant, rules.assumed) == (BAKERS, FREECELL, {"build"})
    park = Move(built.pile(build.source)[-1:], build.source, BAKERS.cell_places[0])
    rules, _ = rules.after(built.play(park).as_game(FREECELL), dealt)
    assert (rules.variant, rules.assumed) == (BAKERS, set())
