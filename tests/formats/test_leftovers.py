"""Cells, a reserve and foundations that are dealt to, and rules that no built-in game has."""

import json
import random

import pytest

from dealpool import InputError
from dealpool.formats.fields import table_of
from dealpool.games.cards import format_cards
from tests.formats import forms
from tests.formats.forms import dealt, lines, random_play, read, rows_of, start
from tests.invented import INVENTED, invented_games


@pytest.mark.parametrize(
    ("name", "label"),
    [("eightoff", "Freecells:"), ("kingalbert", "Reserve:"), ("canfield", "Reserve: or Found")],
)
def test_leftovers_need_a_name_unless_they_follow_the_rows(name, label):
    game, cards, table = dealt(name)
    rest = cards[sum(game.rules.columns.heights) :]
    assert read(game, lines([*rows_of(table), rest])) == [cards]
    for piles in ([*table.columns, rest], [rest, *rows_of(table)]):
        with pytest.raises(InputError, match=f"not clear which pile.*put {label}"):
            start(game, lines(piles))


def test_unnamed_piles_in_another_order_are_not_taken_for_the_rest_of_a_deal():
    game, cards, table = dealt("canfield")
    with pytest.raises(InputError, match="not clear which pile"):
        start(game, lines([*rows_of(table), table.stock, table.reserve, table.home]))
    assert read(game, lines([card] for card in cards)) == [cards]


def test_a_row_from_the_stock_is_not_put_back_into_it():
    game, cards, table = dealt("easthaven")
    rows, stock = rows_of(table), table.stock
    with pytest.raises(InputError, match="not clear which line is its stock"):
        start(game, lines([*rows, stock[:7], stock[7:]]))
    assert read(game, f"{lines(rows)}\n\n{lines([stock[:7], stock[7:]])}") == [cards]


def test_a_stock_after_an_empty_last_column_is_not_taken_for_that_column():
    game, _, table = dealt("australian")
    first, second, *others = table.columns
    text = f"{lines([first, second + others[0] + others[1], *others[2:4]])}\n\n"
    text += f"{lines(others[4:])}\n\n{lines([table.stock])}"
    with pytest.raises(InputError, match="not clear which line is its stock"):
        start(game, text)


def test_a_square_with_a_solvers_labels_is_columns_only_if_spaced_as_solvers_do():
    game, _, table = dealt("flowergarden")
    piles = "\n".join(forms.other_piles(game, table))
    assert start(game, f"{piles}\n{lines(table.columns)}") == table
    for separator in (",", "\t", "   "):
        with pytest.raises(InputError, match="--layout rows or --layout columns"):
            start(game, f"{piles}\n{lines(rows_of(table)).replace(' ', separator)}")


def test_the_first_rank_is_never_guessed():
    game, _, table = dealt("canfield")
    table.columns[0].append(table.home.pop())
    with pytest.raises(InputError, match="no foundation, to show the rank"):
        start(game, forms.board(game, table))
    with pytest.raises(InputError, match="first_rank must be one of"):
        start(game, json.loads(forms.full_record(game, table)) | {"first_rank": "X"})


def test_the_boards_of_a_users_rules_are_read():
    games = [game for game in (*INVENTED.values(), *invented_games(25)) if not game.clears]
    for game in games:
        chance = random.Random(game.name)
        cards = tuple(chance.sample(game.deck, len(game.deck)))
        fives = lines(cards[first : first + 5] for first in range(0, len(cards), 5))
        assert read(game, fives, layout="rows") == [cards], format_cards(cards)
        _, table = random_play(game, cards, chance, 5)
        for form in (forms.full_record, forms.board):
            if table.home or form is forms.full_record or game.rules.foundations.start != "dealt":
                (other,) = read(game, text := form(game, table), table_of)
                assert (other.key(), other.lowest) == (table.key(), table.lowest), text
