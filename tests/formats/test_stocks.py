"""A stock with no label is read only if it is clear which end is dealt first."""

import pytest

import dealpool
from dealpool import InputError
from dealpool.games.cards import format_cards
from tests.formats.forms import dealt, lines, read, rows_of, start

NAMES = ["tripeaks", "pyramid", "golf", "klondike3", "spider2"]


def parts(name):
    game, cards, table = dealt(name)
    rows = game.shape.in_rows(cards) if game.shape else rows_of(table)
    return game, cards, rows, table.waste + table.stock


@pytest.mark.parametrize("name", NAMES)
def test_a_stock_above_the_rows_needs_its_end(name):
    game, cards, rows, stock = parts(name)
    for end, written in (("first", stock), ("last", stock[::-1])):
        text = f"{lines([written])}\n\n{lines(rows)}"
        for reader in (read, start):
            with pytest.raises(InputError, match="--stock first or --stock last"):
                reader(game, text)
        assert read(game, text, stock=end) == [cards]


@pytest.mark.parametrize("name", NAMES)
def test_a_stock_below_the_rows_goes_on_in_dealing_order_unless_told(name):
    game, cards, rows, stock = parts(name)
    assert read(game, lines([*rows, stock])) == [cards]
    assert read(game, lines([*rows, stock[::-1]]), stock="last") == [cards]


def test_a_stock_below_columns_needs_its_end():
    game, cards, table = dealt("klondike1")
    text = lines([*table.columns, table.stock[::-1]])
    with pytest.raises(InputError, match="--stock"):
        read(game, text)
    assert read(game, text, stock="last") == [cards]
    assert len(start(game, f"{lines(table.columns)}\n{'?? ' * 24}").stock) == 24


@pytest.mark.parametrize("name", ["tripeaks", "golf"])
def test_only_an_unlabelled_stock_is_turned_round(name):
    game, cards, rows, (waste, *stock) = parts(name)
    for text in (
        lines([*rows, [waste], stock[::-1]]),
        f"{lines(rows)}\nStock: {lines([[waste, *stock]])}",
        format_cards(cards),
    ):
        assert read(game, text, stock="last") == [cards], text


def test_the_commands_take_the_end(cli, tmp_path):
    _, cards, rows, stock = parts("tripeaks")
    (file := tmp_path / "board.txt").write_text(lines([stock[::-1], *rows]))
    for command in ("solve", "import"):
        about = (command, file, "--game", "tripeaks", "--jobs", 1)
        assert cli(*about).is_one_sentence(2, "--stock last")
        assert cli(*about, "--stock", "top").is_one_sentence(2, "first or last")
    about = (file, "--game", "tripeaks", "--jobs", 1, "--stock", "last", "--json")
    assert cli("solve", *about).record["cards"] == format_cards(cards)
    assert cli("import", *about, "--no-grade").record["added"] == 1
    assert cli("fetch", "--game", "tripeaks", "--json").record["cards"] == format_cards(cards)


def test_hints_and_single_verdicts_take_the_end(cli):
    _, cards, rows, stock = parts("tripeaks")
    text, deal = lines([stock[::-1], *rows]), format_cards(cards)
    assert dealpool.solve(text, "tripeaks", stock="last").cards == deal
    assert dealpool.solve(None, "tripeaks", position=text, stock="last").cards == deal
    hint = dealpool.hint(deal, game="tripeaks", position=text, stock="last")
    about = ("--game", "tripeaks", "--cards", deal, "--position", "-", "--json")
    assert cli("hint", *about, "--stock", "last", stdin=text).record["move"] == hint.move
