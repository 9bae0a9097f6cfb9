from hypothesis import given
from hypothesis import strategies as st

from dealpool.families import solver_for
from dealpool.games import GAMES
from dealpool.games.cards import parse_cards
from dealpool.games.moves import DEAL
from dealpool.games.shuffles import uniform_decks
from dealpool.search.outcome import Effort, Verdict
from tests.exhaustive import exhaustive_verdict, wins_from
from tests.labelled import table_of
from tests.small_games import check_losses, scatter

SPIDER = GAMES["spider1"]
SOLVER = solver_for(SPIDER)
RUN = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"


def late_position(chance):
    """Mostly face down and without a space, or the moves would be too many to search."""
    runs, stock = chance.choice([(2, 0), (3, 0), (3, 10), (4, 10)])
    cards, home = parse_cards(f"{RUN} " * runs), parse_cards(f"{RUN} " * (8 - runs))
    table = scatter(cards, 10, chance, in_use=10, stock=stock, home=home)
    table.hidden = [max(len(column) - chance.choice([1, 1, 2]), 0) for column in table.columns]
    return table


def is_called_lost(table):
    return SOLVER.decide(table, Effort(budget=0.005)).verdict is Verdict.LOSS


def test_exhaustive_search_confirms_losses():
    check_losses(SPIDER, late_position, is_called_lost)


@given(st.randoms(use_true_random=True))
def test_wins_from_late_positions_are_wins(chance):
    table = late_position(chance)
    outcome = SOLVER.decide(table, Effort(budget=0.05))
    assert (outcome.verdict is Verdict.WIN) == wins_from(SPIDER, table, outcome.line or ())


def test_nearly_every_deal_is_won():
    decks = uniform_decks(SPIDER, "spider", 0, 300).tolist()
    lines = [SOLVER.decide(SPIDER.lay_out(deck), Effort(budget=0.05)).line for deck in decks]
    assert (
        sum(SPIDER.wins(deck, line or ()) for deck, line in zip(decks, lines, strict=True)) >= 297
    )


def test_too_few_cards_for_a_deal_are_a_loss():
    table = table_of("KS QS JS", stock=RUN[9:], home=f"{RUN} " * 7, width=10)
    loss = SOLVER.decide(table, Effort())
    assert loss.verdict == exhaustive_verdict(SPIDER, table) == "loss"
    assert SOLVER.explain(table, loss) == (
        "The stock is dealt only onto 10 columns that each hold a card, and too few cards are left."
    )


def test_runs_are_parted_to_fill_the_spaces_for_a_deal():
    table = table_of(RUN[:-3], "KS QS JS TS", stock=f"{RUN[12:]} AS", home=f"{RUN} " * 6, width=10)
    line = SOLVER.decide(table, Effort()).line
    assert wins_from(SPIDER, table, line)
    assert line.index(DEAL) >= 8


def test_a_doubtful_move_is_tried_before_a_loss_is_claimed():
    """No whole run can move, and it takes two parted ones to finish the first."""
    parted = ["KS QS JS TS 9S 8S", "8S 7S 6S 5S 4S 3S", "3S 2S AS"]
    idle = ["KS | QS", "KS | QS", "JS | TS", "JS | TS", "9S 8S 7S 6S | 5S", "9S 7S 6S | 5S"]
    table = table_of(*parted, *idle, "4S 4S 3S 2S AS 2S | AS", home=f"{RUN} " * 5)
    line = SOLVER.decide(table, Effort()).line
    assert wins_from(SPIDER, table, line)
