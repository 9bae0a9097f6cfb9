import pytest

from dealpool import IllegalMoveError
from dealpool.games import BASE_GAMES, GAMES
from dealpool.games.cards import DECK, format_cards
from dealpool.games.moves import DEAL, format_line, parse_line
from dealpool.games.refusals import RuleError
from tests.labelled import labelled, table_of
from tests.winnable import won_deal

SCORPION, WASP = GAMES["scorpion"], GAMES["wasp"]


def run(suit):
    return " ".join(rank + suit for rank in "KQJT98765432A")


def middle_game():
    return table_of(
        "2C | 7H", "9C | 6H", "6D", "3S QD", "TC 4S 9D 2H KC", "5C | 8S 7S", "", stock="AC AD AH"
    )


def play(game, table, line):
    for move in parse_line(line):
        game.play(table, move)
    return table


def column(table, number):
    return format_cards(table.columns[number - 1])


@pytest.mark.parametrize(
    ("move", "target", "result"),
    [("6H-1", 1, "2C 7H 6H"), ("QD-7", 7, "QD"), ("4S-7", 7, "4S 9D 2H KC")],
)
def test_legal_wasp_moves(move, target, result):
    assert column(play(WASP, middle_game(), move), target) == result


@pytest.mark.parametrize("game", [SCORPION, WASP])
@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("6D-1", "6D goes only onto 7D"),
        ("9C-7", "face down"),
        ("AC-7", "not face up on the table"),
        ("KC-1", "a king goes only into an empty column"),
        ("7S-6", "already in column 6"),
        ("6H-8", "no column 8"),
        ("6H-F", "no foundations"),
        ("6H@2-1", "no source column"),
    ],
)
def test_an_illegal_move_names_its_rule_and_changes_nothing(game, move, rule):
    table = middle_game()
    with pytest.raises(RuleError, match=rule):
        play(game, table, move)
    assert table == middle_game()


@pytest.mark.parametrize(("columns", "move"), [(("7S", "8S"), "8S-1"), (("AD", "KC"), "KC-1")])
def test_building_goes_down_and_does_not_wrap(columns, move):
    with pytest.raises(RuleError, match="goes only"):
        play(WASP, table_of(*columns), move)


@pytest.mark.parametrize("move", ["QD-7", "4S-7"])
def test_a_scorpion_space_takes_only_a_king(move):
    with pytest.raises(RuleError, match="only a king"):
        play(SCORPION, middle_game(), move)


def test_a_king_may_slide_from_one_column_to_another():
    assert column(play(SCORPION, table_of("KC 2D"), "KC-4"), 4) == "KC 2D"


def test_an_uncovered_card_turns_up():
    assert play(SCORPION, middle_game(), "6H-1").hidden[:2] == [1, 0]


def test_the_stock_lands_on_the_first_three_columns_once():
    table = play(WASP, table_of("2C", "", "4C", stock="AC AD AH"), "deal")
    assert [column(table, number) for number in (1, 2, 3)] == ["2C AC", "AD", "4C AH"]
    with pytest.raises(RuleError, match="only once"):
        play(WASP, table, "deal")


def test_a_run_leaves_and_can_uncover_another():
    table = table_of(f"5D | {run('C')} {run('H').removesuffix(' AH')}", "AH")
    play(SCORPION, table, "AH-1")
    assert (column(table, 1), table.hidden[0], len(table.home)) == ("5D", 0, 26)


def test_a_run_with_a_face_down_king_stays():
    table = table_of(run("H").replace("KH", "KH |").removesuffix(" AH"), "AH")
    assert play(SCORPION, table, "AH-1").home == []


def test_the_deal_can_finish_a_run():
    table = table_of("2C", run("H").removesuffix(" AH"), stock="AC AH AD")
    assert len(play(SCORPION, table, "deal").home) == 13


def test_when_runs_stay_each_needs_a_column_of_its_own():
    game = GAMES["scorpion-stay"]
    table = table_of(f"{run('C')} {run('D')}", run("H"), run("S"))
    assert not game.is_won(table)
    assert game.is_won(play(game, table, "KD-7"))
    assert table.home == []


@pytest.mark.parametrize(
    ("game", "columns", "may_deal"),
    [
        ("scorpion-stuck", ("7H", "6H"), False),
        ("scorpion-stuck", ("2D KC",), False),
        ("scorpion-stuck", ("2D | KC",), False),
        ("scorpion-stuck", ("KC 2D",), True),
        ("scorpion-stuck", ("6H 7H",), True),
        ("wasp-stuck", ("KC 2D",), False),
        ("wasp-stuck", ("KC", "2D"), True),
    ],
)
def test_the_stuck_rule_ignores_slides(game, columns, may_deal):
    assert (DEAL in GAMES[game].legal_moves(table_of(*columns, stock="AC AD AH"))) == may_deal


@pytest.mark.parametrize(
    ("game", "hidden"),
    [("wasp", [3, 3, 3, 3]), ("wasp-3x3", [3, 3, 3, 0]), ("scorpion-4x4", [4, 4, 4, 4])],
)
def test_layouts(game, hidden):
    table = GAMES[game].lay_out(DECK)
    assert table.hidden == [*hidden, 0, 0, 0]
    assert (table.columns[1], table.stock) == ([1, 8, 15, 22, 29, 36, 43], [49, 50, 51])


def test_legal_moves():
    assert format_line(SCORPION.legal_moves(middle_game())) == "6H-1 KC-7 deal"


def test_replay_says_where_in_the_line_the_illegal_move_is():
    with pytest.raises(IllegalMoveError, match=r"Move 2 \(deal\) is illegal: the stock") as caught:
        WASP.replay(DECK, parse_line("deal deal"))
    assert (caught.value.position, caught.value.move) == (2, "deal")


def test_labelled_lines_win_only_when_whole():
    wins = [(r.game, r.cards, r.line) for r in labelled("samples.tsv") if r.verdict == "win"]
    assert wins
    for game, cards, line in (*wins, *((GAMES[name], *won_deal(name)) for name in BASE_GAMES)):
        assert game.wins(cards, line)
        assert not game.wins(cards, line[:-1])
