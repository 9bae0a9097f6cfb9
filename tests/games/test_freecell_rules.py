import pytest

from dealpool.errors import InputError
from dealpool.families import parse_numbering
from dealpool.games import GAMES, parse_game
from dealpool.games.cards import format_cards, parse_cards
from dealpool.games.moves import parse_line
from dealpool.games.refusals import RuleError
from tests.labelled import table_of

FULL = ["KC", "KD", "KH", "KS", "QC", "QD"]


def play(table, line, game="freecell"):
    for move in parse_line(line):
        GAMES[game].play(table, move)


def board(*columns, cells="", home=""):
    table = table_of(*columns, home=home, width=8)
    table.cells = [*parse_cards(cells)]
    return table


@pytest.mark.parametrize(
    ("held", "spaces", "target", "longest"),
    [(4, 0, 2, 1), (1, 0, 2, 4), (3, 1, 2, 4), (3, 1, 8, 2), (4, 2, 2, 4), (4, 3, 8, 4)],
)
def test_a_run_is_as_long_as_cells_and_spaces_allow(held, spaces, target, longest):
    run = ["9H", "8S", "7H", "6S", "5H"]
    for length in (longest, longest + 1):
        cells = " ".join(["AC", "AD", "AH", "AS"][:held])
        table = board(" ".join(["2C", *run[:length]]), "TS", *FULL[spaces:], cells=cells)
        if length > longest:
            with pytest.raises(RuleError, match=f"move {longest}"):
                play(table, f"9H-{target}")
        else:
            play(table, f"9H-{target}")
            assert format_cards(table.columns[0]) == "2C"


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("9H-C", "last"),
        ("9H-2", "built on each other"),
        ("8D-C 8D-C", "already in a cell"),
        ("8D-C TS-C", "no cell is free"),
        ("2C-F 2C-4", "no card comes back"),
        ("deal", "no stock"),
    ],
)
def test_illegal_moves_name_their_rule(line, rule):
    with pytest.raises(RuleError, match=rule):
        play(board("9H 8D", "TS", "2C", home="AC"), line, "freecell-1cell")


def test_fewer_cells_are_house_rules():
    assert [parse_game(f"FreeCell-{rule}").piles.cells for rule in ("1cell", "2cells")] == [1, 2]


@pytest.mark.parametrize(
    ("shuffle", "number", "first_row"),
    [  # as fc-solve's make-microsoft-freecell-board and PySolFC deal them
        ("microsoft", "1", "JD 2D 9H JC 5D 7H 7C 5H"),
        ("microsoft", "2147483647", "9S 2H 7C 5H 4C 6D 3D 4S"),
        ("microsoft", "2147483648", "QH QC 2H 6S 2S 3D KS 8C"),
        ("microsoft", "4294967295", "JS 9C JH 2D QC 8H 7D 6S"),
        ("microsoft", "4294967296", "TS 5S 2S TD 3C AD JC 6D"),
        ("microsoft", "8589934591", "TC 2S JS 5S 4D 6H 3H 7C"),
        ("pysolfc", "ms6000000000", "2D 3D 4D KH TD QH 5C 6D"),
        ("pysolfc", "31999", "JD JH AD QH KH 6S 6D JC"),
        ("pysolfc", "32000", "7S 4D JS 8D 6D 3H 3D TH"),
    ],
)
def test_game_numbers(shuffle, number, first_row):
    assert format_cards(parse_numbering(GAMES["freecell"], shuffle).deck(number)[:8]) == first_row


def test_microsofts_numbers_end():
    with pytest.raises(InputError, match="end at 8589934591"):
        parse_numbering(GAMES["freecell"], "microsoft").deck("8589934592")
