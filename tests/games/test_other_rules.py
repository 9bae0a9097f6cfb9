"""The keys of a rules file, each on a small table."""

import pytest

from dealpool.errors import IllegalMoveError
from dealpool.games import parse_game
from dealpool.games.cards import format_cards, parse_cards
from dealpool.games.moves import format_line, parse_line
from dealpool.games.refusals import sentences
from dealpool.games.table import Table


def game_of(like, **changes):
    return parse_game({"name": "test.game", "like": like, **changes})


def table_of(*columns, lowest=0, **piles):
    cards = {"stock": []} | {pile: [*parse_cards(text)] for pile, text in piles.items()}
    columns = [[*parse_cards(column)] for column in columns]
    return Table(columns, [0] * len(columns), lowest=lowest, **cards)


def legal(game, table):
    return format_line(game.legal_moves(table))


def refusal(game, table, line):
    with pytest.raises(IllegalMoveError) as error:
        game.play_out(table.copy(), parse_line(line))
    assert error.value.code in sentences()
    return error.value.code, error.value.rule


@pytest.mark.parametrize(
    ("build", "targets"),
    [("suit", "4"), ("colour", "34"), ("alternate", "25"), ("other-suit", "235"), ("any", "2345")],
)
def test_what_a_card_is_built_on(build, targets):
    table = table_of("7H", "8C", "8D", "8H", "8S", "6H")
    moves = legal(game_of("yukon", columns={"build": build}), table).split()
    assert [move for move in moves if "7H" in move] == [f"7H-{target}" for target in targets]


def test_building_up_too_and_the_runs_that_it_makes():
    game = game_of("freecell", columns={"build": "suit", "up_too": True, "carry": "run"})
    table = table_of("KC 6H 7H", "5H")
    assert legal(game, table) == "6H-2 7H-C 5H-C"
    game = game_of("freecell", columns={"build": "suit", "up_too": True, "carry": "suited-run"})
    assert refusal(game, table, "6H-2")[0] == "carry"


def test_spaces_double_a_run_only_if_they_take_any_card():
    table = table_of("2C 9S 8H 7S", "TH", "", cells="AC AD AH")
    assert "9S-2" in legal(game_of("freecell"), table)
    kings = game_of("freecell", columns={"spaces": "king"})
    assert refusal(kings, table, "9S-2")[0] == "too-long"
    none = game_of("freecell", columns={"spaces": "none", "carry": "one"})
    assert refusal(none, table, "7S-3") == ("space", "an empty column stays empty")
    assert refusal(none, table, "9S-2") == ("carry", "only one card moves at a time")


def test_dealing_order_has_every_pile():
    game = game_of(
        "klondike1",
        columns={"heights": [2, 1], "face_down": [0, 0]},
        cells={"count": 2, "dealt": 1},
        reserve={"size": 2},
        foundations={"start": "dealt"},
    )
    table = game.lay_out(game.deck)
    piles = (*table.columns, table.cells, table.reserve, table.home, table.stock[:1])
    assert [*map(format_cards, piles)] == ["AC 3C", "2C", "4C", "5C 6C", "7C", "8C"]
    assert table.lowest == 6


def test_a_dealt_first_rank_is_the_lowest_for_every_rule():
    game = game_of("klondike1", foundations={"start": "dealt", "come_back": False})
    table = table_of("AH", "KS", "", "2C 4D", "5S", lowest=4, home="5D")
    assert legal(game, table) == "KS-1 4D-3 5S-F"
    assert refusal(game, table, "KS-3")[1] == "an empty column takes only a 4"
    table = table_of("AD", lowest=4, home="5D 6D 7D 8D 9D TD JD QD KD")
    assert legal(game, table) == "AD-F"


def test_aces_that_start_at_home_are_not_dealt():
    columns = {"heights": [6] * 8, "face_down": [0] * 8}
    game = game_of("freecell", columns=columns, foundations={"start": "aces"})
    assert len(game.deck) == 48
    table = game.lay_out(game.deck[::-1])
    assert format_cards(table.home) == "AC AD AH AS"
    assert "2C-F" in legal(game, table)


def test_kings_sink_and_keep_their_order():
    game = game_of("freecell", columns={"heights": [52], "kings_sink": True})
    assert format_cards(game.lay_out(game.deck).columns[0][:6]) == "KC KD KH KS AC 2C"


def test_a_reserve():
    table = table_of("8S", "9H", reserve="AH 7H")
    closed = game_of("klondike1", reserve={"size": 2, "fills_spaces": True})
    assert legal(closed, table) == "8S-2 7H-1"
    assert refusal(closed, table, "AH-F")[0] == "covered"
    filled = closed.play_out(table.copy(), parse_line("8S-2"))
    assert (format_cards(filled.columns[0]), format_cards(filled.reserve)) == ("7H", "AH")
    assert legal(game_of("klondike1", reserve={"size": 2, "open": True}), table) == "8S-2 AH-F 7H-1"


def test_two_decks_have_two_foundations_of_a_suit_and_name_each_source():
    game = game_of("klondike1", suits="CDHSCDHS", cells={"count": 1}, reserve={"size": 1})
    table = table_of("2H", "3S", waste="2H", cells="AH", reserve="2H", home="AH")
    assert legal(game, table) == "2H@1-2 2H@1-F 2H@W-2 2H@W-F AH@C-F 2H@R-2 2H@R-F deal"
    assert refusal(game, table, "2H@W-F 2H@R-F")[0] == "foundation"
    assert refusal(game, table, "2H-F")[0] == "source"
    after = game.play_out(table.copy(), parse_line("2H@W-F AH@C-F 2H@R-F 2H@F-2"))
    assert format_cards(after.foundation_tops()) == "AH 2H"
    assert refusal(game, after, "AH@F-C")[0] == "no-way-back"


def test_eighteen_columns():
    game = game_of("freecell", columns={"heights": [3] * 17 + [1]})
    table = game.lay_out(game.deck)
    assert format_cards(game.play_out(table, parse_line("QS-C")).cells) == "QS"
    table.columns[17].clear()
    assert game.play_out(table, parse_line("QS-18")).columns[17] == [*parse_cards("QS")]


def test_a_picture_with_a_short_stock_and_a_face_down_card_that_nothing_covers():
    game = game_of("tripeaks", layout={"picture": " #    #\nO O"}, stock={"size": 2})
    table = game.lay_out(game.deck)
    assert (table.hidden, format_cards(table.waste + table.stock)) == ([1, 0, 0, 0], "5C 6C 7C")
    assert game.is_won(game.play_out(table, parse_line("4C-W 3C-W 2C-W AC-W")))


def test_a_move_between_equal_cards_holds_up_a_deal_and_a_slide_does_not():
    game = game_of("spider1", stock={"when": "stuck"})
    assert refusal(game, table_of("5S 4S", "5S", stock="9S"), "deal")[0] == "deal-waits"
    assert legal(game, table_of("5S", "", stock="9S")) == "5S@1-2 deal"
