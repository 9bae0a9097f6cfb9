"""Spiderette's relaxed game calls no position stuck that can be won."""

import csv
import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from dealpool.families.spider.dead_ends import RelaxedSearch, is_stuck
from dealpool.families.spider.moves import form_of
from dealpool.families.spider.spiderette import WORKSPACE, driver
from dealpool.families.spider.suits import SuitRules
from dealpool.games import GAMES
from dealpool.games.cards import parse_cards
from dealpool.games.moves import DEAL, parse_line
from dealpool.kernels.jit import kernel
from dealpool.kernels.records import dtype_of
from dealpool.search.outcome import Effort, Verdict
from dealpool.search.solver import Solver
from tests.exhaustive import wins_from
from tests.families.spider.test_suits import each_spiderette, late_position
from tests.labelled import table_of
from tests.searching import piles_of
from tests.small_games import check_losses

STARTER = Path(__file__).parents[3] / "data" / "starter.csv"


@kernel
def ask(form, tables, notes):
    return is_stuck(form, tables[0], notes[0])


def stuck(game, table):
    return ask(form_of(game), piles_of(table), np.zeros(1, dtype_of(RelaxedSearch)))


@each_spiderette
@pytest.mark.parametrize("has_stock", [False, True])
def test_exhaustive_search_confirms_a_stuck_position(game, has_stock):
    def is_called_lost(table):
        return bool(table.stock) == has_stock and game.legal_moves(table) and stuck(game, table)

    check_losses(game, late_position, is_called_lost)


@each_spiderette
def test_no_position_on_the_way_to_a_stored_win_is_stuck(game):
    rows = csv.DictReader(STARTER.read_text(encoding="utf-8").splitlines())
    wins = [row for row in rows if row["game"] == "spiderette"]
    assert wins
    for row in wins:
        table = game.lay_out(parse_cards(row["cards"]))
        for move in parse_line(row["solution"]):
            game.play(table, move)
            assert not stuck(game, table)
        assert game.is_won(table)


def late_in_a_real_game(game, chance, stock):
    """The position after random play, once the stock is down to so many cards."""
    table = game.lay_out(chance.sample(game.deck, len(game.deck)))
    while True:
        for _ in range(chance.randrange(12)):
            if moves := [move for move in game.legal_moves(table) if move != DEAL]:
                game.play(table, chance.choice(moves))
        if len(table.stock) == stock:
            return table
        if DEAL in game.legal_moves(table):
            game.play(table, DEAL)


@each_spiderette
@pytest.mark.parametrize("stock", [0, 3])
def test_a_search_without_the_test_wins_no_stuck_position_of_a_whole_deck(game, stock):
    usual = driver(game)
    unaided = Solver(game, usual._replace(rules=SuitRules(*usual.rules)), WORKSPACE)
    chance, verdicts = random.Random(stock), Counter()
    for _ in range(60):
        table = late_in_a_real_game(game, chance, stock)
        verdicts[stuck(game, table), unaided.decide(table, Effort(budget=0.3)).verdict] += 1
    assert verdicts[True, Verdict.LOSS] >= 20
    assert not verdicts[True, Verdict.WIN]


def test_a_last_deal_that_buries_every_way_out_is_seen_before_it_is_made():
    game, chance = GAMES["spiderette"], random.Random(1)
    tables = (late_in_a_real_game(game, chance, 3) for _ in range(40))
    assert sum(stuck(game, table) for table in tables if len(game.legal_moves(table)) > 2) >= 10


@each_spiderette
def test_the_last_open_parent_may_have_to_move_before_its_child_takes_it(game):
    """9S must leave before 8H is put on it, since the deal covers the other eights."""
    table = table_of(
        "KC QC JC TC 9C 8C",
        "KD QD JD TD 9D 8D",
        "KH QH JH TH 9H 8S",
        "KS 6H 9S",
        "7S 6S 5S 4S 3S 2S 5H 4H 3H 2H JS QS 8H 7H",
        "7C 6C 5C 4C 3C 2C AH",
        "7D 6D 5D 4D 3D 2D AS",
        stock="TS AC AD",
    )
    line = "deal 9S-1 8H-1 6H-1 QS-4 JS-4 5H-1 AS-5 AH-1 AC-6 AD-7 7D-2 7S-3 8S-2 8H-3 TS-4 7C-1"
    assert wins_from(game, table, parse_line(f"{line} 8S-4"))
    assert not stuck(game, table)
