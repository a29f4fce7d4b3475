from dataclasses import replace
from itertools import accumulate

import cv2
import numpy as np
import pytest

from freecell_engine.core.board import Move
from freecell_engine.core.compare import renamed
from freecell_engine.core.deals import deal
from freecell_engine.core.places import FOUNDATION
from freecell_vision.doubt import Doubt
from freecell_vision.frame import Frame
from freecell_vision.geometry import Rect
from freecell_vision.obstacle import Obstacle
from freecell_vision.reader.pipeline import read_frame
from freecell_vision.reading import Reading
from freecell_vision.tracker import config
from freecell_vision.tracker.faces import forget_changed_faces
from freecell_vision.tracker.identity import Belief, reconcile
from freecell_vision.tracker.masked_frame import MaskedFrame
from freecell_vision.tracker.pile_tracks import piles_of
from freecell_vision.tracker.reader_calls import ReaderCall, at_once
from freecell_vision.tracker.readings import names_in_place, with_names
from tests.support.boards import CELLS, COLUMNS, board_of
from tests.support.labelled import picture
from tests.support.lines import WIN_OF_DEAL_1, boards_of, moves_of, parse_moves
from tests.vision.tracker.drawn_app import FRAME_S, DrawnApp, Screen, box, opened

FIRST = Move(("6S",), COLUMNS[0], CELLS[0])
RED_ACES = {"AH": "AD", "AD": "AH"}


def assert_shows(reading, app):
    assert (reading.status, reading.board) == ("ok", app.board)
    for card, rect in app.rects().items():
        assert np.abs(np.subtract(reading.rects[card], rect)).max() <= 1, card


def test_a_whole_game_is_followed_with_one_call_of_the_reader():
    screen = opened()
    for move in WIN_OF_DEAL_1:
        screen.drag(move, frames=1)
        assert_shows(screen.rest(), screen.app)
        assert screen.reads == 1, move
    assert screen.app.board.is_won
    assert moves_of(screen.game_log.game) == WIN_OF_DEAL_1


def test_play_that_never_rests_is_followed():
    screen = opened()
    for move in WIN_OF_DEAL_1[:25]:
        screen.drag(move)
    screen.rest()
    # A card that lands under the next one in the air shows only with it, in no known order.
    assert sorted(moves_of(screen.game_log.game)) == sorted(WIN_OF_DEAL_1[:25])


def test_a_change_is_reported_in_its_first_frame_and_a_reading_only_at_rest():
    screen = opened()
    screen.app.board = deal(1).play(FIRST)
    first, *_, last = screen.show()
    assert first is None
    assert last.board == screen.app.board


def test_an_expected_move_needs_no_wait_in_place_unless_it_is_the_longest_run_yet():
    screen, waited = opened(), []
    moves = WIN_OF_DEAL_1[:30]
    for move in moves:
        screen.expect(screen.app.board, move)
        screen.drag(move, frames=1)
        if screen.rest(FRAME_S) is None:
            waited.append(len(move.cards))
            assert screen.rest(0.2) is None
        assert_shows(screen.rest(), screen.app)
    runs = [len(move.cards) for move in moves if move.cards[1:]]
    assert waited == sorted(set(accumulate(runs, max))) != runs


def test_an_expected_card_that_is_a_few_pixels_off_may_still_be_moving():
    screen = opened()
    screen.expect(deal(1), FIRST)
    assert screen.rest(FRAME_S, held={"6S": screen.app.layout().cells[0].moved(0, 3)}) is None


def test_a_board_stays_at_rest_when_the_next_move_is_expected():
    screen = opened()
    screen.expect(deal(1), WIN_OF_DEAL_1[0])
    screen.drag(WIN_OF_DEAL_1[0])
    landed = screen.rest(FRAME_S)
    screen.expect(screen.app.board, WIN_OF_DEAL_1[1])
    assert screen.feed(Frame(screen.bgr, screen.time_s + 0.01)) is landed is not None


def test_the_reading_is_one_object_until_a_drag_and_the_same_after_it_bounces():
    screen = opened()
    before = screen.rest()
    assert all(reading is before for reading in screen.show())
    assert set(screen.show(held={"6S": Rect(300, 400, 60, 84)})) == {None}
    after = screen.rest()
    assert after == before
    assert screen.game_log.game.steps == ()


def test_a_card_carried_across_a_cell_was_not_played_there():
    screen = opened()
    screen.show(FRAME_S, held={"6S": screen.app.layout().cells[1]})
    screen.show(1, held={"6S": Rect(300, 400, 60, 84)})
    screen.rest()
    assert screen.game_log.game.steps == ()


def test_a_card_held_over_a_pile_is_not_dropped_on_the_readers_word():
    screen = opened()
    screen.app.board = deal(1).play(FIRST)
    beside_the_cell = screen.app.layout().cells[0].moved(14, 45)
    said = screen.show(1, held={"6S": beside_the_cell}, readable=True)
    assert screen.reads == 2
    assert set(said) == {None}


def test_a_pointer_a_tint_and_noise_change_nothing():
    screen = opened()
    before = screen.rest()
    x, y, width, height = screen.app.rects()["6S"]

    def tint(bgr):
        bgr[y : y + height, x : x + width, 1:] //= 2

    def invert(bgr):
        bgr[y : y + height, x : x + width] ^= 255

    def compress(bgr):
        bgr[:] = cv2.imdecode(cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, 12])[1], 1)

    for paint in (box((x + 30, y + 6, 5, 9), (0, 0, 0)), tint, invert, compress):
        assert all(reading is before for reading in screen.show(paint=paint)), paint


def test_our_own_marks_are_ignored_while_moves_under_them_are_seen():
    screen = opened()
    before = screen.rest()
    mark = Rect(40, 100, 9, 260)
    overlay = {"paint": box(mark, (255, 0, 255)), "ignore": [mark]}
    assert all(reading is before for reading in screen.show(**overlay))
    screen.app.board = deal(1).play(FIRST)
    assert_shows(screen.rest(**overlay), screen.app)
    assert screen.reads == 1


def test_a_dialog_suspends_the_reading_until_it_closes():
    screen = opened()
    said = screen.show(2, paint=box((150, 150, 250, 140)))
    assert said[0] is None
    assert (said[-1].status, said[-1].board) == ("uncertain", None)
    assert_shows(screen.rest(), screen.app)
    assert len(screen.game_log.games) == 1


def test_a_hidden_card_is_not_assumed_to_be_home():
    boards = boards_of(deal(1), WIN_OF_DEAL_1)
    at = next(at for at, move in enumerate(WIN_OF_DEAL_1) if move.target == FOUNDATION)
    screen = Screen(DrawnApp(boards[at]))
    screen.rest()
    said = screen.show(2, paint=box(screen.app.rects()[WIN_OF_DEAL_1[at].cards[0]]))
    assert not any(reading and reading.board for reading in said)
    assert screen.game_log.game.board == boards[at]


def test_undos_are_followed_without_the_reader():
    screen = opened()
    boards = boards_of(deal(1), WIN_OF_DEAL_1[:20])
    for board in [*boards, *reversed(boards)]:
        screen.app.board = board
        assert_shows(screen.rest(), screen.app)
    assert screen.reads == 1


def test_a_moved_window_is_found_without_the_reader():
    screen = opened()
    screen.app.corner = 287, 211
    assert_shows(screen.rest(), screen.app)
    assert screen.reads == 1
    assert (
        screen.updates[-1].next_region.union(*screen.app.rects().values())
        == screen.updates[-1].next_region
    )


@pytest.mark.parametrize("change", [{"width": 85}, {"inverted_deck": True}])
def test_a_resized_window_or_another_deck_continues_the_game(change):
    screen = opened()
    screen.apps = [replace(screen.app, **change)]
    assert_shows(screen.rest(1), screen.app)
    screen.drag(FIRST)
    assert_shows(screen.rest(), screen.app)
    assert [moves_of(game) for game in screen.game_log.games] == [[FIRST]]


def test_a_closed_window_is_no_board_and_a_new_deal_is_a_new_game():
    screen = opened()
    screen.apps = []
    assert screen.rest().status == "no-board"
    assert screen.updates[-1].next_region is None
    screen.apps = [DrawnApp(deal(2))]
    assert_shows(screen.rest(), screen.app)
    assert [game.start for game in screen.game_log.games] == [deal(1), deal(2)]


def test_with_two_boards_it_stays_with_the_first_through_a_new_deal():
    screen = opened(width=42)
    screen.apps.append(DrawnApp(deal(2), corner=(470, 420), width=42))
    assert screen.rest().board == deal(1)
    screen.app.board = deal(3)
    assert screen.rest().board == deal(3)


def test_rectangles_are_in_desktop_pixels():
    screen = Screen(DrawnApp(deal(1)), origin=(-900, 50))
    assert screen.rest().rects["6S"] == screen.app.rects()["6S"].moved(-900, 50)


@pytest.mark.parametrize("guess", [{"slot_error": 20}, {"mirrored": True}])
def test_wrong_guesses_at_empty_slots_are_put_right_as_cards_land(guess):
    screen = opened(**guess)
    for move in WIN_OF_DEAL_1[:15]:
        screen.drag(move, frames=0)
        assert_shows(screen.rest(), screen.app)
    assert screen.rest().layout == screen.app.layout()
    assert screen.reads <= 2


def test_a_changing_desktop_with_no_board_rarely_calls_the_reader():
    screen, noise = Screen(), np.random.default_rng(1)
    for _ in range(75):
        screen.show(0.4, paint=box((*noise.integers(0, 600, 2).tolist(), 200, 150)))
    assert screen.reads <= 16
    screen.apps = [DrawnApp(deal(1))]
    assert screen.rest(1).board == deal(1)


def test_a_still_desktop_with_a_clock_is_read_once():
    screen = Screen()
    for second in range(20):
        screen.show(1, paint=box((800, 5, 10, 14), (255 * (second % 2),) * 3))
    assert screen.reads == 1


def test_doubt_is_kept_through_moves_and_settled_when_a_card_is_uncovered():
    screen = opened(shows_suit=False, misread=RED_ACES)
    moves = parse_moves(deal(1), "7a 7b 7c")
    for move in moves[:2]:
        screen.drag(move)
        reading = screen.rest()
        assert reading.status == "uncertain"
        assert len(reading.candidates) == 2
        assert screen.app.board in reading.candidates
        assert {doubt.options for doubt in reading.doubts} == {("AH", "AD"), ("AD", "AH")}
    screen.drag(moves[2])
    assert_shows(screen.rest(), screen.app)
    assert (screen.game_log.game.start, moves_of(screen.game_log.game)) == (deal(1), moves)


def test_a_correction_settles_both_twins():
    screen = opened(shows_suit=False, misread=RED_ACES)
    doubt = screen.rest().doubts[0]
    screen.corrections.append((doubt.place, doubt.depth, doubt.options[1]))
    assert_shows(screen.rest(), screen.app)
    assert screen.game_log.game.start == deal(1)


def test_what_was_sure_stays_sure_when_a_later_reading_doubts_it():
    screen = opened(shows_suit=False)
    screen.apps = [replace(screen.app, width=85, misread=RED_ACES)]
    assert_shows(screen.rest(1), screen.app)


def test_in_a_hard_deck_names_improve_as_cards_show_but_are_never_sure():
    screen = opened(vague=True, misread={"JH": "9S", "9S": "JH"})
    screen.app.misread = screen.app.misread | {"KD": "KC", "KC": "KD"}
    moves = parse_moves(deal(1), "7a 7b")
    for move in moves:
        screen.drag(move)
        reading = screen.rest()
        assert (reading.status, reading.board) == ("uncertain", screen.app.board)
    assert (screen.game_log.game.start, moves_of(screen.game_log.game)) == (deal(1), moves)


def test_moves_made_before_the_reader_succeeds_are_found_afterwards():
    screen, boards = Screen(DrawnApp(deal(1))), boards_of(deal(1), WIN_OF_DEAL_1[:5])
    for board in boards:
        screen.app.board = board
        screen.rest(1, readable=board is boards[-1])
    assert screen.game_log.game.start == deal(1)
    assert moves_of(screen.game_log.game) == WIN_OF_DEAL_1[:5]


def test_a_card_carried_over_the_one_it_was_dealt_on_has_not_returned_to_it():
    screen = opened()
    for move in parse_moves(deal(1), "4a 7b 74"):
        screen.drag(move)
        screen.rest()
    moved = screen.app.board
    screen.show(FRAME_S, held={"8C": screen.app.rects()["JH"].moved(0, 23)})
    screen.rest()
    assert [game.board for game in screen.game_log.games] == [moved]


def test_a_run_is_seen_to_land_with_the_pointer_on_its_first_card():
    at = next(at for at, move in enumerate(WIN_OF_DEAL_1) if len(move.cards) == 3)
    screen = Screen(DrawnApp(boards_of(deal(1), WIN_OF_DEAL_1)[at]))
    screen.rest()
    screen.drag(WIN_OF_DEAL_1[at])
    x, y, *_ = screen.app.rects()[WIN_OF_DEAL_1[at].cards[0]]
    assert_shows(screen.rest(paint=box((x + 40, y + 3, 6, 10), (0, 0, 0))), screen.app)


def test_a_run_that_the_app_carries_card_by_card_rests_only_when_its_last_has_landed():
    at = next(at for at, move in enumerate(WIN_OF_DEAL_1) if len(move.cards) == 3)
    screen, move = Screen(DrawnApp(boards_of(deal(1), WIN_OF_DEAL_1)[at])), WIN_OF_DEAL_1[at]
    screen.rest()
    screen.expect(screen.app.board, move)
    screen.drag(move)
    landing = {move.cards[-1]: screen.app.rects()[move.cards[-1]].moved(2, -8)}
    assert screen.rest(FRAME_S, held=landing) is None
    assert_shows(screen.rest(), screen.app)


def test_other_cards_that_pass_over_the_hinted_ones_on_a_hop_are_no_refusal():
    screen, hop = opened(), Move(("3D",), COLUMNS[5], CELLS[0])
    screen.expect(deal(1), FIRST)
    screen.rest()
    screen.show(FRAME_S, held={"3D": screen.app.rects()["6S"].moved(9, -9)})
    screen.app.board = deal(1).play(hop)
    screen.show(FRAME_S)
    screen.app.board = deal(1)
    assert screen.rest(1).board == deal(1)
    assert screen.updates[-1].returned is None


def test_a_card_misread_as_sure_is_put_right_when_the_player_waits_on_it():
    screen = opened(shows_suit=False, misread=RED_ACES, cocksure=True)
    for move in parse_moves(deal(1), "7a 7b 7c"):
        screen.drag(move)
    assert screen.rest().board != screen.app.board
    assert_shows(screen.rest(3), screen.app)
    assert [game.start for game in screen.game_log.games] == [deal(1)]


def test_a_sure_reading_of_a_still_picture_wins_in_the_end():
    screen = opened()
    first, second, *others = deal(1).columns
    screen.app.board = replace(deal(1), columns=(first[:-1], second + first[-1:], *others))
    assert screen.rest(1) is None
    assert_shows(screen.rest(2), screen.app)


def test_a_card_that_goes_home_from_under_our_own_ring_is_missed_from_its_column():
    boards, line = boards_of(deal(1), WIN_OF_DEAL_1), WIN_OF_DEAL_1
    at = next(
        at
        for at, move in enumerate(line)
        if move.cards[0][0] == "A" and move.source == line[at - 1].source
    )
    screen = Screen(DrawnApp(boards[at - 1]))
    screen.rest()
    ace, above = (screen.app.rects()[move.cards[0]] for move in (line[at], line[at - 1]))
    ring = [ace._replace(height=above.y - ace.y + 4).grown(4, 4)]
    screen.rest(ignore=ring)
    screen.app.board = boards[at + 1]
    assert screen.rest(seconds=1.5, ignore=ring).board == boards[at + 1]


def test_a_poor_reading_of_a_still_board_is_tried_once_more(monkeypatch):
    screen, sure = Screen(DrawnApp(deal(1))), DrawnApp.reading
    with monkeypatch.context() as patch:
        poor = {"status": "uncertain", "obstacle": Obstacle.HARD_TO_READ}
        patch.setattr(DrawnApp, "reading", lambda app: replace(sure(app), **poor))
        assert screen.rest().status == "uncertain"
    assert screen.rest(seconds=10).status == "ok"
    assert screen.reads == 2


def test_the_reader_is_not_shown_our_own_marks():
    screen, colour = opened(), (255, 0, 255)
    screen.drag(FIRST)
    screen.rest()
    mark = Rect(40, 100, 9, 260)
    assert_shows(screen.rest(4, paint=box(mark, colour), ignore=[mark], readable=True), screen.app)
    assert screen.reads == 2
    assert not (screen.last_read == colour).all(axis=2).any()


def test_a_board_that_was_found_under_our_own_marks_is_audited():
    screen, mark = opened(), Rect(300, 30, 60, 20)
    screen.app.width = 50
    screen.rest(ignore=[mark])
    reads = screen.reads
    screen.rest(4)
    assert screen.reads == reads + 1


def test_a_card_missed_under_a_mark_is_found_when_the_mark_goes():
    screen = opened()
    screen.app.board = deal(1).play(FIRST)
    mark = screen.app.rects()["6S"].grown(4, 4)
    assert screen.rest(0.2, ignore=[mark]) is None
    assert_shows(screen.rest(0.12), screen.app)
    assert screen.reads == 1


def test_one_reading_in_the_middle_of_a_drag_renames_no_card_that_was_sure():
    screen = opened(shows_suit=False)
    screen.app.misread, screen.app.cocksure = RED_ACES, True
    screen.rest(1, paint=box(screen.app.rects()["6S"]), readable=True)
    assert screen.reads == 2
    assert_shows(screen.rest(), screen.app)


def test_a_foundation_that_has_grown_is_not_taken_for_a_card_misnamed():
    earlier, later = (
        DrawnApp(board_of(f"H-{top} C-K D-K S-K", "- - - -", rest))
        for top, rest in (("T", "KH QH JH"), ("J", "KH QH"))
    )
    screen = Screen(earlier)
    screen.rest()
    board_track = screen.tracker._followed.board_track
    assert names_in_place(board_track, later.reading())["TH"] == "TH"


def test_a_new_deal_keeps_the_sides_that_the_last_game_showed():
    screen = opened(mirrored=True)
    screen.drag(FIRST)
    screen.rest()
    screen.app.board = deal(2)
    reading = screen.rest(3)
    assert (reading.board, reading.layout.cells) == (deal(2), screen.app.layout().cells)


def test_a_correction_outlasts_the_next_reading_of_a_deck_that_hides_every_suit():
    screen, bgr = Screen(reader=at_once(read_frame)), picture("hidden-suits")
    doubt = [screen.feed(Frame(bgr, t)) for t in (0, 0.5, 1)][-1].doubts[0]
    screen.corrections.append((doubt.place, doubt.depth, doubt.options[1]))
    after = [screen.feed(Frame(bgr, t)) for t in range(2, 20)][-1]
    assert after.board.pile(doubt.place)[doubt.depth] == doubt.options[1]
    assert not any(doubt.options[1] in each.options for each in after.doubts)


def test_a_doubtful_reading_that_no_play_leads_to_begins_no_game():
    screen = opened()
    first, second, *others = deal(1).columns
    misread = replace(deal(1), columns=(first[:-1], (*second[:2], first[-1], *second[2:]), *others))
    screen.apps = [replace(screen.app, board=misread, width=70, misread=RED_ACES)]
    assert screen.rest(3).board is None
    assert len(screen.game_log.games) == 1


def test_a_doubt_between_a_moved_card_and_a_buried_one_is_settled_by_the_game():
    board = boards_of(deal(1), WIN_OF_DEAL_1)[3]
    assert board.columns[3][-2:] == ("QS", "JH")
    swap = {"JH": "9H", "9H": "JH"}
    misread, anywhere = renamed(board, swap), Rect(0, 0, 1, 1)
    doubts = tuple(Doubt(COLUMNS[2], 0, pair, anywhere) for pair in swap.items())
    reading = Reading("uncertain", misread, doubts=doubts, candidates=(misread, board))
    assert reconcile(deal(1), board, Belief(), reading, {}) == (Belief(), {}, swap)


def test_a_reading_whose_cards_reach_the_edge_of_its_crop_may_be_cut():
    screen, area = Rect(0, 0, 900, 700), Rect(100, 0, 500, 500)
    call = ReaderCall(None, None, area, 0, screen, then=screen)
    cut = [
        call.may_cut(Reading("ok", rects={"AS": Rect(x, y, 60, 84)}))
        for x, y in ((110, 20), (95, 20), (110, 0), (540, 20))
    ]
    assert cut == [False, True, False, True]


def test_a_table_that_outgrows_its_zone_is_found_though_the_zone_gives_a_poor_board():
    def read(bgr):
        whole = screen._read(bgr)
        return whole if whole.board else Reading("uncertain", deal(2), Obstacle.HARD_TO_READ)

    screen = Screen(DrawnApp(deal(1), width=40), reader=at_once(read))
    screen.rest()
    screen.app.width = 90
    assert screen.rest(1).board == deal(1)


@pytest.mark.parametrize(("faces_change", "reads"), [(False, 1), (True, 2)])
def test_a_short_pause_is_read_only_if_the_track_cannot_catch_up_alone(faces_change, reads):
    screen = opened()
    screen.tracker._followed.board_track.templates.changed_faces = 52 * faces_change
    screen.show(0.24, {"6S": Rect(700, 600, 60, 84)})
    assert screen.reads == reads


@pytest.mark.parametrize(("misread", "is_found"), [(("AH", "AD"), True), (("6D", "6H"), False)])
def test_a_poor_reading_names_a_new_face_if_it_misnames_only_cards_that_the_track_sees(
    misread, is_found
):
    def read(bgr):
        reading = screen._read(bgr)
        if screen.reads == 1:
            return reading
        names = dict(zip(misread, misread[::-1], strict=True))
        return with_names(reading, names).doubted(Obstacle.HARD_TO_READ)

    screen = Screen(DrawnApp(deal(1), two_faces=True), reader=at_once(read))
    screen.rest()
    screen.app.board = deal(1).play(FIRST)
    assert screen.app.board.columns[0][-1] == "6D"
    assert screen.rest(3).board == (screen.app.board if is_found else None)


@pytest.mark.parametrize("follows_a_game", [False, True])
def test_cards_that_make_no_deck_in_the_whole_frame_are_read_in_another_crop(follows_a_game):
    def read(bgr):
        reading = screen._read(bgr)
        is_unlucky = bgr.shape == screen.bgr.shape and screen.app.board == deal(2)
        return Reading("no-board", obstacle=Obstacle.SHORT_DECK) if is_unlucky else reading

    screen = Screen(DrawnApp(deal(1), width=40), reader=at_once(read))
    if follows_a_game:
        screen.rest()
    screen.apps = [DrawnApp(deal(2), corner=(300, 330))]
    assert screen.rest(2).board == deal(2)


def test_a_still_board_that_allows_no_hint_is_read_again_in_a_few_other_crops():
    screen = opened(vague=True)
    shapes = {screen.last_read.shape for _ in range(500) if screen.show(FRAME_S)}
    assert screen.reads == 1 + config.SCHEDULE.most_rereads
    assert len(shapes) >= config.SCHEDULE.most_rereads


def test_a_reading_drops_the_part_of_a_template_that_it_cannot_check():
    screen = opened()
    frame, app = MaskedFrame(Frame(screen.bgr, 0, (0, 0)), ()), screen.app
    templates = screen.tracker._followed.board_track.templates
    templates.learn("6D", frame, app.rects()["6D"], 1)
    assert templates.has_whole("6D")
    forget_changed_faces(templates, piles_of(app.reading()), frame)
    assert ("6D" in templates, templates.has_whole("6D")) == (True, False)
    assert templates.has_whole("6S")
