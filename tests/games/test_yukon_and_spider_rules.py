import pytest

from dealpool.games import GAMES
from dealpool.games.cards import DECK, format_cards
from dealpool.games.game import RuleError
from dealpool.games.moves import parse_line
from tests.labelled import table_of

YUKON, SPIDER = GAMES["yukon"], GAMES["spider1"]


def yukon_table():
    return table_of("9C | 8S", "2C | 7H KD 3C", "7C", "AD 2H", "3H", "AS", home="AH")


def spider_table():
    columns = ("9S | 7S 6S 7S 6S", "8S", "5S 9S", "2S | KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", "AS")
    return table_of(*columns, stock="AS " * 10, width=10)


@pytest.mark.parametrize(
    ("game", "table", "line", "column", "result"),
    [
        (YUKON, yukon_table, "7H-1", 0, "9C 8S 7H KD 3C"),
        (YUKON, yukon_table, "KD-7", 6, "KD 3C"),
        (YUKON, yukon_table, "2H-F 3H-F AD-F", 3, ""),
        (SPIDER, spider_table, "7S@1-2", 0, "9S 7S 6S"),
        (SPIDER, spider_table, "6S@1-10", 9, "6S"),
        (SPIDER, spider_table, "AS@5-4", 3, "2S"),
    ],
)
def test_legal_moves(game, table, line, column, result):
    table = table()
    for move in parse_line(line):
        game.play(table, move)
    assert format_cards(table.columns[column]) == result


@pytest.mark.parametrize(
    ("game", "table", "move", "rule"),
    [
        (YUKON, yukon_table, "7C-1", "other colour"),
        (YUKON, yukon_table, "7C-7", "only a king"),
        (YUKON, yukon_table, "3H-F", "lacks 2H"),
        (YUKON, yukon_table, "AD-F", "last card"),
        (YUKON, yukon_table, "AH-2", "left the table"),
        (YUKON, yukon_table, "deal", "no stock"),
        (SPIDER, spider_table, "5S@3-1", "descending order"),
        (SPIDER, spider_table, "6S@1-2", "one rank higher"),
        (SPIDER, spider_table, "9S@1-10", "no face-up 9S"),
        (SPIDER, spider_table, "7S-2", "names its source"),
        (SPIDER, spider_table, "7S@11-2", "no column 11"),
        (SPIDER, spider_table, "deal", "column is empty"),
    ],
)
def test_illegal_moves(game, table, move, rule):
    with pytest.raises(RuleError, match=rule):
        game.play(table(), *parse_line(move))


def test_dealing_passes_over_full_columns():
    table = YUKON.lay_out(DECK)
    assert (table.columns[0], table.columns[1]) == ([0], [1, 7, 13, 19, 25, 31])
    assert table.hidden == [0, 1, 2, 3, 4, 5, 6]
    table = SPIDER.lay_out(SPIDER.deck)
    assert (table.hidden, len(table.stock)) == ([5] * 4 + [4] * 6, 50)
