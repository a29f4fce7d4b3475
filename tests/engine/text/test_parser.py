import json
import re
from itertools import zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from freecell_engine.core.board import Board
from freecell_engine.core.cards import DECK
from freecell_engine.core.deals import deal
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.variant import Variant
from freecell_engine.text.notation import Orientation, card_name, card_symbol, format_board
from freecell_engine.text.parser.board_text import OrientationError, parse_board
from freecell_engine.text.parser.spelling import MAX_BYTES, decode
from tests.support.boards import random_board

DEAL = deal(42)
COLUMNS = [list(column) for column in DEAL.columns]
ROWS = [[column[depth] for column in COLUMNS if depth < len(column)] for depth in range(7)]
MIDGAME = Board(
    (
        ("KS", "QH", "JC"),
        ("9D",),
        (),
        ("KD", "TH", "9C", "QS"),
        ("JD", "TC"),
        ("KH", "QC", "JH", "TS", "9H"),
        ("QD",),
        ("TD", "JS"),
    ),
    (None, "KC", None, "8D"),
    (8, 7, 8, 9),
)
HEADERS = "Foundations: H-8 C-8 D-7 S-9\nFreecells: - KC - 8D\n"
fuzz = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def written(lines, between=" ", card=str, line="{cards}"):
    return "\n".join(
        line.format(cards=between.join(map(card, cards)), n=n, zero=n - 1)
        for n, cards in enumerate(lines, 1)
    )


def grid(board, gap):
    depths = range(max(map(len, board.columns)))
    return [[(*column[depth:], gap)[0] for column in board.columns] for depth in depths]


SPELLINGS = {
    "lower case": str.lower,
    "ten as 10": lambda card: card.replace("T", "10"),
    "ten as 0": lambda card: card.replace("T", "0"),
    "ace as 1": lambda card: card.replace("T", "10").replace("A", "1"),
    "ranks as numbers": lambda card: f"{DECK.index(card) // 4 + 1}{card[1]}",
    "symbol after": card_symbol,
    "symbol before": lambda card: card_symbol(card)[-1] + card_symbol(card)[:-1],
    "letter before": lambda card: card[::-1],
    "emoji": lambda card: card_symbol(card) + "\ufe0f",
    "hollow symbols": lambda card: card[0] + dict(zip("CDHS", "♧♢♡♤", strict=True))[card[1]],
    "symbol set apart": lambda card: f"{card_symbol(card)[:-1]} {card_symbol(card)[-1]}",
    "symbol first and apart": lambda card: f"{card_symbol(card)[-1]} {card_symbol(card)[:-1]}",
    "names": card_name,
    "coloured for a terminal": lambda card: f"\x1b[1;31m{card}\x1b[0m",
    "quoted": lambda card: f'"{card}"',
    "bracketed": lambda card: f"[{card}]",
    "full width": lambda card: "".join(chr(ord(letter) + 0xFEE0) for letter in card),
}
both_ways = pytest.mark.parametrize("lines", [COLUMNS, ROWS], ids=["columns", "rows"])


@both_ways
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_cards_may_be_spelled_in_any_usual_way(lines, spelling):
    assert parse_board(written(lines, card=SPELLINGS[spelling])) == DEAL


@both_ways
@pytest.mark.parametrize(
    "between", ["", ",", ", ", ";", "\t", " | ", "   ", "\xa0", "-", " - ", "/"]
)
def test_cards_may_be_set_apart_by_anything(lines, between):
    assert parse_board(written(lines, between)) == DEAL


@both_ways
@pytest.mark.parametrize(
    "line",
    [
        "{n}: {cards}",
        "{n}. {cards}",
        "{n}) {cards}",
        "{n} {cards}",
        "{zero},{cards},,",
        "#{n} {cards}",
        "| {cards} |",
        "│ {cards} │",
        "> {cards}",
        "- {cards}",
        "* {cards}",
        "  {cards}  # as dealt\r",
        "{cards}\n",
        "{cards}\n+----+----+",
    ],
)
def test_numbering_and_framing_are_passed_over(lines, line):
    assert parse_board(written(lines, line=line)) == DEAL


@both_ways
@pytest.mark.parametrize(
    "frame",
    [
        "FreeCell game #42\n\n{}",
        "FreeCell: deal 42, saved as text\n{}\nTime: 5s, moves: 0",
        "42\n{}\n1 2 3 4 5 6 7 8",
        "```text\n{}\n```",
        "Free cells      Foundations\n[  ] [  ] [  ] [  ]  [  ] [  ] [  ] [  ]\n{}",
        "a b c d ♥ ♣ ♦ ♠\n-----\n{}",
        "C1,C2,C3,C4,C5,C6,C7,C8\n{}",
        "Column 1;Column 2;Column 3\n{}\n;;;",
        "Foundations:\nFreecells:\nCascades:\n{}",
    ],
)
def test_titles_are_passed_over(lines, frame):
    assert parse_board(frame.format(written(lines))) == DEAL


@pytest.mark.parametrize(
    "text",
    [
        written(COLUMNS, line="Column {n}: {cards}"),
        written(COLUMNS, line="C{n}: {cards}"),
        written(COLUMNS, "\n", line="Column {n}\n{cards}"),
        "\n".join(reversed(written(COLUMNS, line="col{n} {cards}").splitlines())),
        written(ROWS, line="Row {n}: {cards}"),
        "Deal 42: " + written(ROWS).replace("\n", " "),
        written(COLUMNS).replace("\n", " / "),
        written(COLUMNS).replace("\n", "\r"),
        json.dumps(COLUMNS),
        json.dumps(COLUMNS, indent=2),
    ],
)
def test_other_arrangements_of_a_deal(text):
    assert parse_board(text) == DEAL


def test_one_line_is_in_the_order_of_dealing_unless_told_otherwise():
    assert parse_board(written(ROWS).replace("\n", " ")) == DEAL
    assert parse_board(written(COLUMNS).replace("\n", " "), Orientation.COLUMNS) == DEAL


def test_cards_of_unicode():
    faces = dict(zip("A23456789TJQK", (*range(1, 12), 13, 14), strict=True))
    text = written(COLUMNS, card=lambda c: chr(0x1F0A0 + 16 * "SHDC".index(c[1]) + faces[c[0]]))
    assert parse_board(text) == DEAL


def test_44_cards_without_aces_and_twos_are_an_easy_deal():
    easy = deal(42, easy=True)
    assert parse_board(written(easy.columns)) == easy
    assert parse_board(written(grid(easy, ""))) == easy


@pytest.mark.parametrize(
    "text",
    [
        HEADERS + written(grid(MIDGAME, "--")),
        HEADERS + written(grid(MIDGAME, ".."), "  "),
        HEADERS + written(grid(MIDGAME, ""), ","),
        HEADERS + written(grid(MIDGAME, ""), "\t"),
        HEADERS + written(grid(MIDGAME, "  "), " | ", line="| {cards} |"),
        HEADERS + written(grid(MIDGAME, "--")[:1]) + "\n" + written(grid(MIDGAME, "  ")[1:]),
        "-- KC -- 8D   8H 8C 7D 9S\n\n" + written(grid(MIDGAME, "--")),
        "8H 8C 7D 9S   -- KC -- 8D\n\n" + written(grid(MIDGAME, "--")),
        HEADERS + written(MIDGAME.columns),
        HEADERS + written(column or ["-"] for column in MIDGAME.columns),
        HEADERS
        + written((column or ["(empty)"] for column in MIDGAME.columns), line="{n}. {cards}"),
        HEADERS + written(MIDGAME.columns, ",", line="{n},{cards}"),
        HEADERS + written(MIDGAME.columns, line="Column {n}: {cards}").replace("Column 3: \n", ""),
        written(MIDGAME.columns, line=": {cards}") + "\nHome: 8♥ 8♣ 7♦ 9♠  Cells: _ K♣ _ 8♦",
        "foundations h8 c8 d7 s9\nfree cells -- kc -- 8d\n" + written(MIDGAME.columns),
        "Founds: hearts=8, clubs=8, diamonds=7, spades=9\nFC: - KC - 8D\n"
        + written(MIDGAME.columns),
    ],
)
def test_games_under_way(text):
    assert parse_board(text) == MIDGAME


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_encodings(encoding):
    assert parse_board(decode(written(ROWS, card=card_symbol).encode(encoding))) == DEAL


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_letters_need_no_byte_order_mark(encoding):
    assert parse_board(decode(written(ROWS).encode(encoding))) == DEAL


def test_suit_symbols_with_colour_codes_are_not_taken_for_another_encoding():
    text = "\x1b[31m" + written(ROWS, card=card_symbol) + "\0\0"
    assert parse_board(decode(text.encode())) == DEAL


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", ["", "A♠", "🂡 🂮", "│ 5\x06 │", "\x1b[31m5D\x1b[0m " * 9])
def test_text_with_a_byte_order_mark_comes_back_whole(text, encoding):
    assert decode(f"\ufeff{text}\n".encode(encoding)) == f"{text}\n"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", ["", "A", "FC:\xa0–\xa0KC\xa0—", "5\x06 4\x04", "\x1b[31m5D" * 9])
def test_text_without_a_byte_order_mark_comes_back_whole(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_title_in_another_code_page_does_no_harm(caplog):
    assert parse_board(decode(f"Hra šťastná\n{written(ROWS)}".encode("cp1250"))) == DEAL
    assert not caplog.text


def test_a_title_in_a_windows_code_page_does_no_harm():
    assert parse_board(decode(f"Partie numéro 42\n{written(ROWS)}".encode("cp1252"))) == DEAL


def test_text_that_is_both_rows_and_columns_needs_the_orientation():
    cards = iter(DECK)
    lines = [[next(cards) for _ in range(size)] for size in (8, 8, 8, 8, 8, 6, 4, 2)]
    with pytest.raises(OrientationError, match="rows or columns"):
        parse_board(written(lines))
    assert parse_board(written(lines), Orientation.COLUMNS).columns[0] == tuple(lines[0])
    assert parse_board(written(lines), Orientation.ROWS).columns[0] == tuple(
        row[0] for row in lines
    )
    assert parse_board(written(lines, line=": {cards}")).columns[0] == tuple(lines[0])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "this is empty"),
        ("Dear Sam,\nhow are you?", "there are no cards in this text"),
        (written(COLUMNS).replace("QH", "JC"), "JC appears twice; QH is missing"),
        (
            written(COLUMNS).replace("QH", "QX").replace("5S", "JC").replace("4H", "JC"),
            'line 6: "QX" is not a card; JC appears 3 times; 4H, 5S and QH are missing',
        ),
        (written(COLUMNS) + " x", 'line 8: "X" is not a card'),
        ("Foundations: qq\n" + written(COLUMNS), 'line 1: "QQ" is not a foundation, such as H-5'),
        ("Foundations: S-A\n" + written(COLUMNS), "AS is on its foundation too"),
        (
            written(COLUMNS).replace("AS ", ""),
            'AS is missing; for cards that are home, add the line "Foundations: C-0 D-0 H-0 S-1"',
        ),
        (
            "FC: 5S 4D JC JH 8H\n" + written([COLUMNS[0][5:], *COLUMNS[1:]]),
            "there are 5 free cells; FreeCell has 4",
        ),
        (
            format_board(MIDGAME).replace(":\n", ""),
            "7 lines of cards do not make 8 columns (write an empty one as a colon)",
        ),
        (" " * (MAX_BYTES + 1), "this is too long for a board: the limit is 64 KB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_every_fault(text, message):
    with pytest.raises(BadInputError, match=f"^{re.escape(message)}$"):
        parse_board(text)


def test_a_picture_is_not_taken_for_text():
    with pytest.raises(BadInputError, match="not text"):
        parse_board(decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x05\0\0\0\x03 \x08\x02"))


@fuzz
@given(st.randoms(use_true_random=False), st.integers(0, 52))
def test_board_text_reads_back_as_the_same_board(noise, size):
    board = random_board(noise, size)
    assert parse_board(format_board(board)) == board


PIECES = st.sampled_from(
    [*"\n :-,|/;#[]0", "10", "AS", "♥", "Foundations:", "FC:", "Row 1", "col 2"]
)
EDITS = st.lists(st.tuples(st.integers(0, 250), st.integers(0, 9), PIECES | st.text(max_size=3)))


@fuzz
@given(st.sampled_from([format_board(MIDGAME), written(ROWS), written(COLUMNS), ""]), EDITS)
def test_damaged_text_gives_a_whole_board_or_a_message(text, edits):
    for at, cut, piece in edits:
        text = text[:at] + piece + text[at + cut :]
    try:
        board = parse_board(text)
    except BadInputError as error:
        assert str(error)
    else:
        cards = [card for pile in (board.cells, *board.columns) for card in pile if card]
        assert len(set(cards)) == len(cards) == 52 - sum(board.foundations)
        assert (len(board.columns), len(board.cells)) == (8, 4)


PRINTED = parse_board("""Founds: H-A D-A
FC: - KS 8S -
: 3C TC 7D 5H 4S
: 8H 6D 2C 6C 8C 7H
: 7S 9H KD 9S JS TD 9C
: 3S 6H 2D 4D 8D 5C 5S
: 9D AC KC QH
: 3D 5D 4H 4C 2H 3H
: QC TS 7C JH QD 6S
: JC 2S AS TH KH QS JD""")
PRINTED_ROWS = [
    [c.replace("T", "10") if c else "" for c in row] for row in zip_longest(*PRINTED.columns)
]
PRINTED_COLUMNS = "\n".join(map(" ".join, PRINTED.columns))


@pytest.mark.parametrize(
    "text",
    [
        "     KS  8S         H-A C-0 D-A S-0\n--- --- --- ---\n\n"
        + " -- " * 8
        + "\n"
        + "\n".join(" ".join(f"{card:>3}" for card in row) for row in PRINTED_ROWS),
        "--- Foundations ---\nAH\t[]\tAD\t[]\n--- Cells ---\n[]\tKS\t8S\t[]\n--- Tableau ---\n"
        + "\n".join(map("\t".join, PRINTED_ROWS)),
        PRINTED_COLUMNS
        + "\n\n# cells\nempty, KS, 8S, empty\n\n# foundations\nAH\nempty\nAD\nempty",
        "FC: - - - -\nFounds: H-A D-A\nFC: - KS 8S -\n" + PRINTED_COLUMNS,
    ],
    ids=["fc-solve", "headings", "listed below", "cells twice"],
)
def test_boards_as_other_programs_print_them(text):
    assert parse_board(text) == PRINTED


def test_a_suit_in_words_may_come_first():
    names = dict(zip("CDHS", ("club", "diamond", "heart", "spade"), strict=True))
    columns = [
        [f"{names[card[1]]}_{card[0].replace('T', '10')}".lower() for card in column]
        for column in DEAL.columns
    ]
    assert parse_board(str(columns)) == DEAL


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (
            "\n".join(" ".join(card[0] for card in column) for column in DEAL.columns),
            "have no suits",
        ),
        (
            "\n".join(
                " ".join(f"{card[1]}{'A23456789TJQK'.index(card[0])}" for card in column)
                for column in DEAL.columns
            ),
            "run from 0 to 12",
        ),
        (
            "\n".join(map(" ".join, deal(1, variant=Variant(7)).columns)),
            "7 columns.*could also be rows",
        ),
        (format_board(DEAL) + "# Game: cells=9", '"cells=9" is no rule'),
    ],
    ids=range(4),
)
def test_text_that_would_mislead_names_the_cause(text, fault):
    with pytest.raises(BadInputError, match=fault):
        parse_board(text)
