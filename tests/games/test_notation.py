import base64
import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealpool import InputError
from dealpool.games import GAMES, parse_game
from dealpool.games.cards import DECK, NAMES, format_cards, parse_cards
from dealpool.games.ids import deal_id, parse_id
from dealpool.games.moves import format_line, parse_line

WASP = GAMES["wasp"]


@pytest.mark.parametrize(
    "text",
    ["TH AS", "10h as", "H10,SA", "10♥;A♠", "T♡\tA♤", "\ufeff10♥\ufe0f A♠\ufe0f\r\n", "TH\xa0AS"],
)
def test_cards_as_people_type_them(text):
    assert format_cards(parse_cards(text)) == "TH AS"


@pytest.mark.parametrize(
    "text",
    [
        "TH-3 deal",
        "10h>3, DEAL",
        "10♥ -> 3;Deal",
        "# mine\r\nTH\u20133\r\ndeal # now",
        "H10-3\tdeal",
    ],
)
def test_lines_as_people_type_them(text):
    assert format_line(parse_line(text)) == "TH-3 deal"


def test_foundations_and_source_columns():
    assert format_line(parse_line("ah-f 7s@2>10")) == "AH-F 7S@2-10"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ".join(NAMES[:51]), r"has 51 \(KS is missing\)"),
        (" ".join([*NAMES[:51], "AC"]), "AC is repeated, KS is missing"),
        (" ".join(map(str, DECK)), "four numberings"),
        ("AC 1H", "'1H' is not a card"),
        ("", "has 0"),
    ],
)
def test_bad_deals(text, cause):
    with pytest.raises(InputError, match=cause):
        WASP.parse_deal(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("deal 7H", "Move 2 .* not a move"),
        ("7H-0", "count from 1"),
        ("deal " * 2001, "limit is 2,000"),
    ],
)
def test_bad_lines(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_line(text)


def test_a_line_at_the_limit_is_read():
    assert len(parse_line("deal " * 2000)) == 2000


@given(st.text("AT7H♥10@->Fdeal ,#\n\0", max_size=12) | st.text(max_size=12))
def test_any_text_is_a_line_or_an_input_error(text):
    try:
        line = parse_line(text)
    except InputError as error:
        problem = str(error)
    else:
        problem = ""
        assert parse_line(format_line(line)) == line
    assert "\n" not in problem


def test_house_rules_in_any_order():
    assert parse_game("Scorpion-3x3-STAY-stuck").name == "scorpion-stuck-stay-3x3"
    assert sum(game.base in ("scorpion", "wasp") for game in GAMES.values()) == 24


@pytest.mark.parametrize(
    ("name", "cure"),
    [
        ("chess", "'chess'; see dealpool games"),
        ("forty thieves", "try fortythieves"),
        ("wasp-3x3-4x4", "do not combine"),
        ("wasp-fast", "-stuck"),
        ("yukon-stay", "no house rules"),
    ],
)
def test_unknown_games(name, cure):
    with pytest.raises(InputError, match=cure):
        parse_game(name)


def test_the_id_recipe():
    cards = format_cards(DECK)
    standard = base64.b32encode(hashlib.sha256(f"wasp:{cards}".encode()).digest()).decode()
    to_crockford = str.maketrans(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", "0123456789abcdefghjkmnpqrstvwxyz"
    )
    assert deal_id("wasp", cards) == standard.translate(to_crockford)[:13]


def test_ids_are_read_forgivingly():
    assert parse_id(" 7OIL-ABCDEFGHJ ") == "7011abcdefghj"
    with pytest.raises(InputError, match="not a deal id"):
        parse_id("'; DROP TABLE")
