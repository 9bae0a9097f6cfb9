import pytest

from dealpool.games import GAMES
from dealpool.games.cards import DECK, format_cards
from dealpool.games.moves import parse_line
from dealpool.games.refusals import RuleError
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
        (YUKON, yukon_table, "3H-F", "none ends in 2H"),
        (YUKON, yukon_table, "AD-F", "last card"),
        (YUKON, yukon_table, "AH-2", "no card comes back"),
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


@pytest.mark.parametrize(
    ("name", "move", "rule"),
    [
        ("spider4", "8H@1-3", "run of one suit"),
        ("spider4", "AD@4-7", "descending order"),
        ("spider4", "KC@4-5", "a king goes only into an empty"),
        ("spiderette", "8H-3", "run of one suit"),
        ("spiderette", "7S@1-2", "names no source"),
        ("spiderette", "deal", "column is empty"),
    ],
)
def test_illegal_moves_in_several_suits(name, move, rule):
    table = table_of("8H 7S", "8D", "9C", "AD KC", "AH", stock="2C 3C 4C")
    with pytest.raises(RuleError, match=rule):
        GAMES[name].play(table, *parse_line(move))


def test_a_card_goes_onto_any_suit_but_only_one_suit_leaves():
    table = table_of("KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H", "AS", "AH")
    GAMES["spiderette"].play_out(table, parse_line("AS-1"))
    assert (len(table.columns[0]), table.home) == (13, [])
    GAMES["spiderette"].play_out(table, parse_line("AS-2 AH-1"))
    assert (table.columns[0], len(table.home)) == ([], 13)


def test_with_gaps_spiderettes_last_three_cards_go_on_the_left():
    table = table_of("8H", "", "9C", "KC", stock="2C 3C 4C")
    GAMES["spiderette-gaps"].play_out(table, parse_line("deal"))
    assert [*map(format_cards, table.columns[:5])] == ["8H 2C", "3C", "9C 4C", "KC", ""]


def test_apart_spreads_the_long_columns():
    assert GAMES["spider2-apart"].lay_out(range(104)).hidden == [5, 4, 4, 5, 4, 4, 5, 4, 4, 5]


@pytest.mark.parametrize(
    ("name", "ours", "theirs"),
    [
        ("spider1", "S", "H"),
        ("spider2", "SH", "CD"),
        ("spider2", "SH", "CH"),
        ("spider2", "SH", "DH"),
        ("spider2", "SH", "SC"),
    ],
)
def test_a_deal_of_fewer_suits_may_be_in_any(name, ours, theirs):
    game = GAMES[name]
    text = format_cards(game.deck).translate(str.maketrans(ours, theirs))
    assert game.parse_deal(text) == game.deck


def test_dealing_passes_over_full_columns():
    table = YUKON.lay_out(DECK)
    assert (table.columns[0], table.columns[1]) == ([0], [1, 7, 13, 19, 25, 31])
    assert table.hidden == [0, 1, 2, 3, 4, 5, 6]
    table = SPIDER.lay_out(SPIDER.deck)
    assert (table.hidden, len(table.stock)) == ([5] * 4 + [4] * 6, 50)
