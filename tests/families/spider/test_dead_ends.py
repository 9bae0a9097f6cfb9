"""Spiderette's relaxed game calls no position stuck that can be won."""

import csv
from pathlib import Path

import numpy as np
import pytest

from dealpool.families.spider.dead_ends import NOTES, is_stuck
from dealpool.families.spider.moves import form_of
from dealpool.games.cards import parse_cards
from dealpool.games.moves import parse_line
from dealpool.kernels.jit import kernel
from tests.families.spider.test_suits import each_spiderette, late_position
from tests.searching import piles_of
from tests.small_games import check_losses

STARTER = Path(__file__).parents[3] / "data" / "starter.csv"


@kernel
def ask(form, tables, notes):
    return is_stuck(form, tables[0], notes[0])


def stuck(game, table):
    return ask(form_of(game), piles_of(table), np.zeros(1, NOTES))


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
