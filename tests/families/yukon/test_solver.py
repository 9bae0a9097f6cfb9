from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dealpool.families import solver_for
from dealpool.families.yukon import driver
from dealpool.families.yukon.dead_ends import stuck_cards
from dealpool.families.yukon.rules import RULES
from dealpool.games import GAMES, Game
from dealpool.games.cards import DECK, rank_of, suit_of
from dealpool.games.moves import parse_line
from dealpool.games.shuffles import uniform_decks
from dealpool.search.outcome import Effort, Verdict
from dealpool.search.solver import Solver
from tests.exhaustive import exhaustive_verdict, wins_from
from tests.labelled import table_of
from tests.small_games import check_losses, scatter, wander

YUKON = GAMES["yukon"]
SOLVER = solver_for(YUKON)
TRIALS = 100_000


def by_one_attempt(attempt, table, budget):
    solver = Solver(YUKON, driver.YukonDriver(attempt, attempt), driver.WORKSPACE)
    return solver.decide(table, Effort(budget=(budget + 0.5) / driver.USUAL_BUDGET))


def sweeps(table, positions):
    return by_one_attempt(driver.LAST_SWEEPS, table, positions)


def checked_sweeps(table, positions):
    budget = positions * driver.COST_OF_A_CHECKED_POSITION
    return by_one_attempt(driver.CHECKED_SWEEPS, table, budget)


def has_no_allotment(table, trials):
    return by_one_attempt(driver.REFUTER_ALONE, table, trials).verdict is Verdict.LOSS


class SortedYukon(Game):
    """The referee, but with its columns kept in order: sliding kings would swamp the oracle."""

    def play(self, table, move):
        super().play(table, move)
        in_order = sorted(zip(table.columns, table.hidden, strict=True))
        table.columns, table.hidden = map(list, zip(*in_order, strict=True))


def late_position(chance):
    lowest = [chance.randint(7, 10) for _ in range(4)]
    home = [card for card in DECK if rank_of(card) < lowest[suit_of(card)]]
    cards = [card for card in DECK if card not in home]
    return scatter(cards, 7, chance, in_use=chance.choice([2, 3, 4, 7]), home=home)


def with_the_rest_home(*columns):
    table = table_of(*columns)
    table.home = [card for card in DECK if table.find(card) is None]
    return table


def deals(count):
    return [YUKON.lay_out(deck) for deck in uniform_decks(YUKON, "yukon", 0, count).tolist()]


def is_lost_by_allotments_alone(table):
    return not stuck_cards(table) and has_no_allotment(table, TRIALS)


def is_lost_by_search(table):
    return sweeps(table, 100_000).verdict is Verdict.LOSS and not stuck_cards(table)


def is_lost_by_a_checked_search(table):
    return checked_sweeps(table, 1_000).verdict is Verdict.LOSS and not stuck_cards(table)


@pytest.mark.parametrize(
    "proof",
    [stuck_cards, is_lost_by_allotments_alone, is_lost_by_search, is_lost_by_a_checked_search],
)
def test_exhaustive_search_confirms_each_kind_of_proof(proof):
    check_losses(SortedYukon("yukon", "Yukon", RULES), late_position, proof)


@given(st.randoms(use_true_random=True))
def test_late_positions_are_decided(chance):
    table = late_position(chance)
    outcome = SOLVER.decide(table, Effort())
    assert outcome.verdict is Verdict.LOSS or wins_from(YUKON, table, outcome.line)


@settings(max_examples=30)
@given(st.randoms(use_true_random=True))
def test_every_position_on_the_way_to_a_win_has_an_allotment(chance):
    table = wander(
        YUKON, YUKON.lay_out(chance.sample(DECK, len(DECK))), chance.randrange(6), chance
    )
    for move in sweeps(table, 5_000).line or ():
        assert not has_no_allotment(table, 2_000)
        YUKON.play(table, move)


def test_allotments_refute_deals_that_outlast_the_search():
    open_deals = [table for table in deals(60) if sweeps(table, 20_000).verdict == "unknown"]
    refuted = [table for table in open_deals if has_no_allotment(table, TRIALS)]
    assert refuted
    assert all(SOLVER.decide(table, Effort()).verdict is Verdict.LOSS for table in refuted)
    assert not any(has_no_allotment(table, 1) for table in refuted)


def test_nearly_every_deal_is_decided():
    verdicts = Counter(SOLVER.decide(table, Effort(budget=0.1)).verdict for table in deals(300))
    assert verdicts[Verdict.UNKNOWN] <= 6


def test_a_card_that_could_go_home_may_be_needed_as_a_parent():
    table = with_the_rest_home("QH", "KH", "TC KC QC | JC")
    assert wins_from(YUKON, table, SOLVER.decide(table, Effort()).line)
    YUKON.play(table, *parse_line("QH-F"))
    assert SOLVER.decide(table, Effort()).verdict is Verdict.LOSS


def test_a_loss_names_the_cards_that_cannot_move():
    table = with_the_rest_home("JS KH KS | QS", "JC KD KC | QC")
    assert SOLVER.explain(table, SOLVER.decide(table, Effort())) == (
        "No play can move QS or QC from where it lies, "
        "even if every card that can be uncovered stayed free for good."
    )


def test_a_loss_without_a_stuck_card_names_the_method():
    # Both black queens must leave before either can go home, and there is one red king.
    table = with_the_rest_home("KH", "JC TS KS | QS", "JS TC KC | QC")
    loss = SOLVER.decide(table, Effort())
    assert loss.verdict == exhaustive_verdict(YUKON, table) == "loss"
    assert "complete search" in SOLVER.explain(table, loss)


def test_a_search_that_asks_the_refuter_wins_a_deal_that_outlasts_the_plain_one():
    table = YUKON.lay_out(uniform_decks(YUKON, "tune", 6, 7)[0].tolist())
    assert sweeps(table, 100_000).verdict is Verdict.UNKNOWN
    assert wins_from(YUKON, table, checked_sweeps(table, 1_000).line)
