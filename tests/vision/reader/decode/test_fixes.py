import pytest

from freecell_engine.core.cards import DECK
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.places import FOUNDATION
from freecell_vision.reader.decode.fixes import Fix, parse_fix
from tests.support.boards import CELLS, COLUMNS


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("column 3, card 2=AH", Fix(COLUMNS[2], 1, "AH")),
        ("Column 3, Card 2: a♥️", Fix(COLUMNS[2], 1, "AH")),
        (" 8.12 = 10s ", Fix(COLUMNS[7], 11, "TS")),
        ("cell 4=KD", Fix(CELLS[3], 0, "KD")),
        ("foundation=5C", Fix(FOUNDATION, 0, "5C")),
    ],
)
def test_fixes_as_players_type_them(text, fix):
    assert parse_fix(text) == fix


@pytest.mark.parametrize(
    "text",
    ["", "AH", "11.1=AH", "1.0=AH", "cell 9=AH", "1.1=ZZ", "1.1=" + "A" * 10**6],
    ids=range(7),
)
def test_a_bad_fix_is_refused_briefly(text):
    with pytest.raises(BadInputError) as refusal:
        parse_fix(text)
    assert len(str(refusal.value)) < 300


@pytest.mark.parametrize("suits", ["CDHS", "cdhs", "♣♦♥♠", "♧♢♡♤"])
@pytest.mark.parametrize("selector", ["", "\ufe0e", "\ufe0f"])
def test_every_card_is_understood_in_letters_or_symbols(suits, selector):
    for card in DECK:
        suit = suits["CDHS".index(card[1])] + selector
        for rank in (card[0], card[0].lower(), card[0].replace("T", "10")):
            assert parse_fix(f"1.1={rank}{suit}").card == card


@pytest.mark.parametrize(("word", "card"), [("1H", "AH"), ("S-13", "KS"), ("🂱", "AH")])
def test_a_card_may_be_spelled_as_in_a_typed_board(word, card):
    assert parse_fix(f"1.1={word}").card == card


@pytest.mark.parametrize("word", ["zz", "A", "14H", "AHKD", "AH,KD", "AH?", "AH!", "-", "\ufe0f"])
def test_a_word_that_is_not_exactly_one_card_is_quoted_in_the_refusal(word):
    with pytest.raises(BadInputError) as refusal:
        parse_fix(f"1.1={word}")
    assert str(refusal.value) == f"{word!r} is not a card: write its rank and suit, as in AH"
