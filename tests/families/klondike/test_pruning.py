"""Every shortcut of the solver, against a literal search by the referee."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from dealpool.families import solver_for
from dealpool.families.klondike.solver import KlondikeSolver
from dealpool.games import GAMES, variants_of
from dealpool.games.shuffles import uniform_decks
from dealpool.search.outcome import Effort
from tests.exhaustive import exhaustive_verdict, wins_from
from tests.families.klondike.shrunken import shrunken, small_table
from tests.labelled import table_of
from tests.small_games import wander

VARIANTS = [*variants_of("klondike1").values(), *variants_of("klondike3").values()]
each_variant = pytest.mark.parametrize("game", VARIANTS, ids=lambda game: game.name)


def check(game, table, truth, **settings):
    """Gives the kinds of proof that the position has. `settings` are those of the driver."""
    solver = KlondikeSolver(game)
    solver.door = replace(solver.door, driver=solver.door.driver._replace(**settings))
    outcome, stuck = solver.decide(table, Effort()), solver.stuck_cards(table)
    assert outcome.verdict == truth
    assert truth == "loss" or wins_from(game, table, outcome.line)
    assert truth == "loss" or not (stuck or solver.is_lost_with_the_stock_in_hand(table))
    return "stuck" if stuck else truth


@each_variant
def test_shrunken_games(game):
    chance, proofs = random.Random(game.name), Counter()
    while proofs["loss"] < 2 or proofs["stuck"] < 5 or proofs["win"] < 10:
        # With no first try, the scout judges every position.
        settings = {"first_try": chance.choice([0, 300]), "scouts_stock": chance.randrange(7)}
        short = shrunken(game, chance.randint(4, 5))
        table = small_table(short, chance)
        truth = exhaustive_verdict(short, table, limit=300)
        if truth != "unknown":
            proofs[check(game, table, truth, **settings)] += 1


@pytest.mark.parametrize("name", ["klondike3", "klondike3-noback", "klondike1-1pass"])
def test_late_positions_that_are_called_lost(name):
    game, chance, confirmed = GAMES[name], random.Random(name), 0
    for deck in uniform_decks(game, "late", 0, 40).tolist():
        table = wander(game, game.lay_out(deck), 120, chance)
        if solver_for(game).decide(table, Effort()).verdict == "loss":
            truth = exhaustive_verdict(game, table, limit=300)
            assert truth != "win"
            confirmed += truth == "loss"
    assert confirmed >= 5


def up_to(*tops):
    ranks = "A23456789TJQK"
    return " ".join(rank + top[1] for top in tops for rank in ranks[: ranks.index(top[0]) + 1])


@pytest.mark.parametrize(
    ("columns", "home"),
    [
        (["QD TC JD JC KH | KD QS", "KC TS | QC", "KS", "JS"], ["9C", "TD", "QH", "9S"]),
        # QD turns KS up by going home, and must come straight back onto it.
        (["JS TD KH JC | TC", "TH JH QC | QS", "TS KS QD KC JD KD | QH"], ["9C", "9D", "9H", "9S"]),
    ],
)
def test_wins_that_need_a_card_back_from_its_foundation(columns, home):
    table = table_of(*columns, home=up_to(*home), width=len(columns))
    assert check(GAMES["klondike1"], table, "win") == "win"
    check(GAMES["klondike1-noback"], table, exhaustive_verdict(GAMES["klondike1-noback"], table))
    assert solver_for(GAMES["klondike1-noback"]).decide(table, Effort()).verdict == "loss"
