"""Deals and positions of TriPeaks, Golf and Pyramid, as people draw them."""

import json
import random
import textwrap
from pathlib import Path

import pytest

import dealpool
from dealpool import InputError
from dealpool.formats.fields import table_of
from dealpool.games import GAMES
from dealpool.games.cards import UNSEEN, format_cards
from dealpool.games.moves import format_line
from tests.formats import forms
from tests.formats.forms import dealt, drawn, lines, names, piles, random_play, read, start

NAMES = [name for name in GAMES if name not in forms.BUILDING_GAMES]
BASES = ["tripeaks", "golf", "pyramid"]


def in_play(game, table):
    waste = table.waste if game.piles.removed else table.waste[-1:]
    return table.columns, table.hidden, table.stock, waste, table.passes


@pytest.mark.parametrize("name", BASES)
def test_a_deal_is_read_however_it_is_drawn(name):
    game, cards, table = dealt(name)
    layout, rest = drawn(game, table), table.waste + table.stock
    wide = drawn(game, table, half_card=3).lower().replace("t", "10")
    texts = [
        f"{layout}\n{lines([rest])}",
        f"My deal\n\n{layout}\n\n{lines([table.waste, table.stock])}",
        f"{layout}\n\n{piles(game, table)}",
        f"{piles(game, table)}\n{layout}",
        f"{layout}\nStock: {format_cards(rest)}",
        f"{wide}\n{lines([rest[:9], rest[9:]])}",
        "\n".join([*map(str.strip, layout.splitlines()), format_cards(rest)]),
        *(textwrap.fill(format_cards(cards), 3 * width) for width in (1, 10, 13)),
    ]
    for text in texts:
        assert read(game, f"{text}\n\n{text}") == [cards] * 2, text
        assert read(game, text.replace("\n", "\r\n").encode("utf-16")) == [cards], text
        assert start(game, text) == table, text
        assert dealpool.solve(text, name).cards == format_cards(cards), text


@pytest.mark.parametrize("name", NAMES)
def test_positions_from_random_play_come_back(name):
    chance = random.Random(name)
    for moves in (0, 1, 8, 25, 45, 60):
        game, cards, _ = dealt(name, chance.random())
        _, table = random_play(game, cards, chance, moves)
        if game.shape:
            layouts = [
                drawn(game, table, "--"),
                drawn(game, table),
                drawn(game, table, half_card=3, indent=2),
            ]
        else:
            layouts = ["\n".join(" ".join([":", *names(cards)]) for cards in table.columns)]
        for layout in layouts:
            text = f"{layout}\n\n{piles(game, table)}"
            assert in_play(game, start(game, text)) == in_play(game, table), text
            assert in_play(game, start(game, text, cards)) == in_play(game, table), text
            assert [in_play(game, t) for t in read(game, text, table_of)] == [in_play(game, table)]
        assert start(game, forms.seen_record(game, table), cards).key() == table.key()
        assert start(game, forms.full_record(game, table)).key() == table.key()


def test_unseen_cards_get_a_blind_hint_and_no_verdict():
    game, cards, _ = dealt("tripeaks")
    line, table = random_play(game, cards, random.Random(1), 12)
    text = drawn(game, table, down="??")
    text += f"\nStock: {len(table.stock)}\nWaste: {names(table.waste)[-1]}"
    assert start(game, text).columns[0] == [UNSEEN]
    legal = dealpool.replay(format_cards(cards), format_line(line), game.name).legal_moves
    assert dealpool.hint(None, game=game.name, position=text, no_peek=True).move in legal
    unknown = sum(table.hidden) + len(table.stock)
    with pytest.raises(InputError, match=f"^{unknown} cards are unknown"):
        dealpool.solve(None, game.name, position=text)


@pytest.mark.parametrize("name", BASES)
def test_a_record_of_a_deal_is_a_position_too(name, cli):
    assert cli("generate", "--game", name, "--count", 1, "--no-grade", "--jobs", 1).code == 0
    record = cli("fetch", "--game", name, "--json").record
    game, cards = GAMES[name], record.pop("cards").split()
    if game.shape:
        assert (record["columns"], sum(record["rows"], [])) == ([], cards[:28])  # noqa: RUF017
    assert record["waste"] + record["stock"] == cards[28 if game.shape else 35 :]
    assert dealpool.solve(None, name, position=json.dumps(record)).cards.split() == cards
    picture = cli("fetch", "--game", name).out.replace("░░", "??")
    layout = drawn(game, game.lay_out(game.parse_deal(" ".join(cards))), down="??", indent=2)
    assert layout in picture.replace("##", "??")


def test_pysolfcs_golf_board_calls_the_waste_a_foundation():
    game, cards, table = dealt("golf")
    text = f"Talon: {lines([table.stock])}\nFoundations: {lines([table.waste])}\n"
    text += lines(table.columns)
    assert read(game, text) == [cards]


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("tripeaks", "7H\n8S\nWaste: 2D", "write -- in each empty place"),
        (
            "tripeaks",
            "7H -- --\n-- -- 8S -- -- --\nWaste: 2D",
            "a card of row 1 is gone from under",
        ),
        ("tripeaks", "7H 8H 9H\nStock: 2D", "no card on the waste"),
        ("tripeaks", "7H 8H 9H TH\nWaste: 2D", "lines of 4 cards are not the rows of tripeaks"),
        ("tripeaks", "7H 8H 9X\nWaste: 2D", "'9X' is not a card"),
        ("tripeaks", "7H 8H 7H\nWaste: 2D", "7H is there twice"),
        ("pyramid", "7H\n6S KD\nStock: 2C JC", "does not give its passes"),
        ("pyramid-1pass", "7H\n6S KD\nStock: 2C", "do not make pairs"),
        ("pyramid", {"rows": [["7H"], ["6S"]]}, "its rows have"),
        ("pyramid", {"rows": [["7H 6S"]]}, "must be one card"),
        ("pyramid", {"columns": [["7H"]]}, "but the game has rows"),
        ("yukon", {"rows": [["7H"]]}, "it has rows"),
    ],
)
def test_what_is_unclear_or_impossible_is_refused(name, text, problem):
    with pytest.raises(InputError, match=problem):
        start(GAMES[name], text)


@pytest.mark.parametrize("name", ["tripeaks", "golf"])
def test_a_lone_card_below_the_stock_may_be_the_waste(name):
    game, _, table = dealt(name)
    with pytest.raises(InputError, match="put Waste: before"):
        start(game, f"{drawn(game, table)}\n{lines([table.stock, table.waste])}")


@pytest.mark.parametrize("name", BASES)
def test_a_deal_with_a_card_missing_is_not_taken_for_a_position(name):
    game, _, table = dealt(name)
    with pytest.raises(InputError, match=r"missing|no card on the waste"):
        start(game, f"{drawn(game, table)}\n{lines([table.waste + table.stock[:-1]])}")


def test_rows_upside_down_are_read_the_one_way_that_they_can_be():
    for name in ("tripeaks", "pyramid"):
        game, cards, table = dealt(name)
        text = lines([*game.shape.in_rows(cards)[::-1], table.waste + table.stock])
        assert (read(game, text), start(game, text)) == ([cards], table)


@pytest.mark.parametrize("name", ["tripeaks", "golf"])
def test_a_label_may_stand_on_its_own_line_above_the_rows(name):
    game, cards, table = dealt(name)
    text = f"Stock:\n{lines([table.stock])}\nWaste:\n{lines([table.waste])}\n\n{drawn(game, table)}"
    assert (read(game, f"{text}\n\n{text}"), start(game, text)) == ([cards] * 2, table)


@pytest.mark.parametrize("name", [*BASES, "klondike1"])
def test_a_count_may_stand_above_the_stock(name):
    game, cards, table = dealt(name)
    rest = table.waste + table.stock
    text = f"{lines([cards[: -len(rest)]])}\n{len(rest)}\n{lines([rest])}"
    assert (read(game, f"{text}\n{text}"), start(game, text)) == ([cards] * 2, table)
    with pytest.raises(InputError):
        start(game, text.replace(f"\n{len(rest)}\n", "\n30\n"))


def test_solvitaires_hole_is_the_waste():
    game, cards, table = dealt("golf")
    record = json.loads(forms.solvitaire(game, table))
    record["hole"] = record.pop("waste")[0]
    assert read(game, json.dumps(record)) == [cards]


def test_pysolfc_has_made_the_first_deal_of_pyramid():
    """The manual's way to play one of our lines where the first card is already on the waste."""
    kept = 0
    for found in dealpool.solve_numbers("pysolfc", "1-30", "pyramid", jobs=1):
        moves, first_card = (found.solution or "").split(), found.cards.split()[28]
        if "deal" in moves:
            place = moves.index("deal")
            is_used = first_card in " ".join(moves[:place])
            theirs = moves if is_used else moves[:place] + moves[place + 1 :]
            assert dealpool.replay(found.cards, " ".join(["deal", *theirs]), "pyramid").won
            kept += is_used
    assert kept
    manual = (Path(__file__).parents[2] / "docs/families/clearing.md").read_text()
    assert "unless the stock's first card was used before it" in " ".join(manual.split())
