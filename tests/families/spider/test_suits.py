"""Spider in several suits, and Spiderette."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealpool.families import solver_for
from dealpool.games import GAMES
from dealpool.games.cards import DECK
from dealpool.games.shuffles import uniform_decks
from dealpool.search.outcome import Effort, Verdict
from tests.exhaustive import detours, exhaustive_verdict, wins_from
from tests.labelled import table_of
from tests.small_games import check_losses, scatter

SPIDERETTES = [GAMES["spiderette"], GAMES["spiderette-gaps"]]
each_spiderette = pytest.mark.parametrize("game", SPIDERETTES, ids=lambda game: game.name)


def decide(game, table, budget=0.02):
    return solver_for(game).decide(table, Effort(budget=budget))


def late_position(chance):
    """Mostly face down and without a space, or the moves would be too many to search."""
    suits, stock = chance.choice([(2, 0), (2, 3), (2, 10), (3, 3), (3, 10)])
    cards, home = DECK[: 13 * suits], DECK[13 * suits :]
    table = scatter(cards, 7, chance, in_use=7, stock=stock, home=home)
    table.hidden = [max(len(column) - chance.choice([1, 1, 2]), 0) for column in table.columns]
    return table


@each_spiderette
def test_exhaustive_search_confirms_losses(game):
    check_losses(game, late_position, lambda table: decide(game, table).verdict is Verdict.LOSS)


@each_spiderette
def test_exhaustive_search_confirms_losses_with_a_stock_left(game):
    def is_called_lost(table):
        return table.stock and decide(game, table).verdict is Verdict.LOSS

    check_losses(game, late_position, is_called_lost)


@each_spiderette
@given(chance=st.randoms(use_true_random=True))
def test_wins_from_late_positions_are_wins(game, chance):
    table = late_position(chance)
    outcome = decide(game, table)
    assert (outcome.verdict is Verdict.WIN) == wins_from(game, table, outcome.line or ())


@each_spiderette
@given(chance=st.randoms(use_true_random=True))
def test_no_position_of_a_won_line_is_called_lost(game, chance):
    table = late_position(chance)
    for move in decide(game, table).line or ():
        assert decide(game, table, budget=0.005).verdict is not Verdict.LOSS
        game.play(table, move)


@pytest.mark.parametrize(
    ("name", "fewest"),
    [("spider2", 20), ("spider4", 19), ("spider4-gaps-apart", 19), ("spiderette", 16)],
)
def test_most_deals_are_won_without_detours(name, fewest):
    game = GAMES[name]
    tables = [*map(game.lay_out, uniform_decks(game, "spider", 0, 20).tolist())]
    budget = 0.05 if game.has_repeats else 2 / 3  # 400,000 positions
    wins = [(table, line) for table in tables if (line := decide(game, table, budget).line)]
    assert len(wins) >= fewest
    assert all(wins_from(game, *win) for win in wins)
    assert detours(game, *wins[0]) == []


def test_too_few_cards_for_a_deal_are_a_loss_only_without_gaps():
    run = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"
    table = table_of(run[:8], stock=run[9:])
    table.home = [*DECK[:39]]
    assert decide(SPIDERETTES[0], table).verdict == exhaustive_verdict(SPIDERETTES[0], table)
    assert "onto 7 columns" in solver_for(SPIDERETTES[0]).explain(table, None)
    assert wins_from(SPIDERETTES[1], table, decide(SPIDERETTES[1], table).line)
