import pytest

from dealpool import InputError, replay
from dealpool.games import GAMES, parse_game
from dealpool.games.cards import DECK, format_cards
from dealpool.games.moves import parse_line
from dealpool.games.refusals import RuleError
from tests.labelled import table_of


def played(name, line):
    columns = ("9C | 8S", "2C | 7H 6S", "3S", "5D | KD QC", "3H")
    table = table_of(*columns, stock="7D AS 4H 9D", home="AH 2H")
    table.passes = GAMES[name].lay_out(DECK).passes
    for move in parse_line(line):
        GAMES[name].play(table, move)
    return table


@pytest.mark.parametrize(
    ("name", "line", "waste", "stock"),
    [
        ("klondike1", "deal deal", "7D AS", "4H 9D"),
        ("klondike3", "deal", "7D AS 4H", "9D"),
        ("klondike3", "deal deal", "7D AS 4H 9D", ""),
        ("klondike3", "deal deal deal", "", "7D AS 4H 9D"),
        ("klondike1", "deal deal AS-F 7D-1", "", "4H 9D"),
        ("klondike3-2pass", "deal 3H-F 4H-F deal deal deal", "7D AS 9D", ""),
    ],
)
def test_the_stock_and_the_waste(name, line, waste, stock):
    table = played(name, line)
    assert (format_cards(table.waste), format_cards(table.stock)) == (waste, stock)


@pytest.mark.parametrize(
    ("line", "column", "result"),
    [
        ("7H-1", 0, "9C 8S 7H 6S"),
        ("KD-6", 5, "KD QC"),
        ("2H-3", 2, "3S 2H"),
        ("2H-3 2H-F", 2, "3S"),
    ],
)
def test_legal_moves(line, column, result):
    assert format_cards(played("klondike1", line).columns[column]) == result


@pytest.mark.parametrize(
    ("name", "line", "rule"),
    [
        ("klondike3", "deal AS-F", "only the top card of the waste, 4H"),
        ("klondike1", "7D-1", "not face up"),
        ("klondike1", "8S-6", "only a king"),
        ("klondike1", "AH-2", "only the top card of a foundation"),
        ("klondike1", "2H-F", "already on its foundation"),
        ("klondike1", "2H-5", "other colour"),
        ("klondike1", "3S-C", "no free cells"),
        ("klondike1-noback", "2H-3", "no card comes back"),
        ("klondike3-1pass", "deal deal deal", "no pass"),
        ("klondike3-2pass", "deal " * 6, "no pass"),
    ],
)
def test_illegal_moves(name, line, rule):
    with pytest.raises(RuleError, match=rule):
        played(name, line)


def test_nothing_is_dealt_when_stock_and_waste_are_empty():
    with pytest.raises(RuleError, match="empty"):
        GAMES["klondike1"].play(table_of("AS"), *parse_line("deal"))


def test_a_position_shows_the_waste_and_the_passes_left():
    position = replay(format_cards(DECK), "deal", "klondike3-3pass")
    assert [column.down for column in position.columns] == [*range(7)]
    assert (position.waste, position.stock, position.passes) == (["3H", "4H", "5H"], 21, 2)


def test_names():
    assert parse_game("Klondike3-NOBACK-3pass").name == "klondike3-3pass-noback"
    with pytest.raises(InputError, match="try klondike1 or klondike3, or see dealpool games"):
        parse_game("klondike")
    with pytest.raises(InputError, match="-1pass and -2pass do not combine"):
        parse_game("klondike1-1pass-noback-2pass")
