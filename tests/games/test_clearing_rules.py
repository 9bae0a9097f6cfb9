"""The rules of TriPeaks, Golf and Pyramid."""

import pytest

from dealpool import IllegalMoveError, replay
from dealpool.families import parse_numbering
from dealpool.families.clearing.rules import PEAKS, PYRAMID
from dealpool.games import GAMES, parse_game
from dealpool.games.cards import DECK, format_cards, parse_cards
from dealpool.games.clearing import follows
from dealpool.games.moves import format_line, parse_line
from tests.labelled import labelled

# PySolFC's game number 1.
CARDS = (
    "JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C TS QH "
    "4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H"
)


@pytest.mark.parametrize("name", ["tripeaks", "golf", "pyramid"])
def test_pysolfc_numbers(name):
    assert format_cards(parse_numbering(GAMES[name], "pysolfc").deck("1")) == CARDS


def test_another_solvers_lines_win_and_not_a_move_sooner():
    for game, _, cards, line in (row for row in labelled("clearing.tsv") if row.line):
        assert game.wins(cards, line)
        assert not game.wins(cards, line[:-1])


def test_what_overlaps_what():
    firsts = [3, 5, 7, 9, 10, 12, 13, 15, 16, *range(18, 27)]
    assert PEAKS.over == [[first, first + 1] for first in firsts] + [[]] * 10
    assert (PYRAMID.over[0], PYRAMID.over[4], PYRAMID.under[22]) == ([1, 2], [7, 8], [15, 16])


def test_a_card_of_tripeaks_turns_up_once_both_on_it_are_gone():
    position = replay(CARDS, "5C-W", "tripeaks")
    assert (position.columns, position.stock, position.waste) == ([], 23, ["4H", "5C"])
    assert position.rows[2] == ["??"] * 9
    position = replay(CARDS, "5C-W 4C-W", "tripeaks")
    assert position.rows[2][5:8] == ["??", "3H", "??"]
    assert position.rows[3][5:9] == ["3C", None, None, "TS"]
    assert position.legal_moves == ["3H-W", "3C-W", "deal"]


def test_pyramid_shows_the_stocks_top_card_and_turns_the_waste_twice():
    position = replay(CARDS, "deal QH+AC", "pyramid")
    assert (position.stock_top, position.waste, position.removed) == ("4D", ["4H"], ["AC", "QH"])
    assert (position.stock, position.passes, position.completed) == (22, 2, [])
    assert "deal" not in replay(CARDS, "deal " * 74, "pyramid").legal_moves
    assert "deal" in replay(CARDS, "deal " * 73, "pyramid").legal_moves


def test_a_pair_is_read_in_either_order_and_written_higher_card_first():
    assert format_line(parse_line("6s + 7h, 7H+6S 10♥+3♣ kh-f 7h -> w")) == (
        "7H+6S 7H+6S TH+3C KH-F 7H-W"
    )


@pytest.mark.parametrize(
    ("name", "line", "rule"),
    [
        ("tripeaks", "3H-W", "3H is face down"),
        ("tripeaks", "4C-W", "4C is not one rank from 4H"),
        ("tripeaks", "4H-W", "already in the waste"),
        ("tripeaks", "5C-2", "only to the waste"),
        ("tripeaks", "deal " * 24, "the stock is used up"),
        ("golf", "JS-W", "JS is not free: it lies under QH"),
        ("pyramid", "KS-F", "KS is not free: it lies under 3C and 4C"),
        ("pyramid", "QH-F", "only a king is removed alone"),
        ("pyramid", "QH+3C", "QH and 3C do not add up to 13"),
        ("pyramid", "QH+AC", "AC is not face up"),
        ("pyramid", "deal deal deal QH+AC", "only the top card of the waste, 4D"),
        ("pyramid", "QH-W", "only removed"),
        ("pyramid-1pass", "deal " * 25, "no pass through the stock is left"),
        ("freecell", "6S-W", "no card is played to a waste"),
        ("freecell", "7H+6S", "removes no pairs"),
    ],
)
def test_an_illegal_move_is_told_its_rule(name, line, rule):
    with pytest.raises(IllegalMoveError, match=rule):
        replay(CARDS, line, name)


@pytest.mark.parametrize(
    ("name", "allowed"),
    [
        ("golf", "KQ QK 2A"),
        ("golf-wrap", "KQ QK 2A AK KA"),
        ("tripeaks", "KQ QK 2A AK KA"),
        ("golf-deadking", "KQ 2A"),
    ],
)
def test_what_goes_onto_a_king_and_an_ace(name, allowed):
    for card, top in ("KQ", "QK", "2A", "AK", "KA", "KK", "3A"):
        fits = follows(GAMES[name].rules.clear, *parse_cards(f"{card}H {top}S"))
        assert fits == (card + top in allowed)


def test_all_means_the_stock_and_the_waste_too():
    table = GAMES["pyramid"].lay_out(DECK)
    table.columns = [[] for _ in table.columns]
    assert GAMES["pyramid"].is_won(table)
    assert not GAMES["pyramid-all"].is_won(table)


def test_a_dead_king_does_not_wrap():
    with pytest.raises(ValueError, match="-deadking and -wrap do not combine"):
        parse_game("golf-wrap-deadking")
