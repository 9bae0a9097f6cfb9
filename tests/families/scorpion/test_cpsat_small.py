"""The CP-SAT engine against exhaustive search, on tables with few columns and few loose cards."""

from itertools import chain, pairwise

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from dealpool.families.scorpion import cpsat
from dealpool.families.scorpion.cpsat.columns import ColumnModel
from dealpool.families.scorpion.cpsat.deadlock import parks_needed
from dealpool.families.scorpion.cpsat.events import Events
from dealpool.families.scorpion.cpsat.formula import Budget
from dealpool.families.scorpion.cpsat.model import restricted_model
from dealpool.families.scorpion.rules import STOCK_SIZE
from dealpool.games import parse_game
from dealpool.games.cards import DECK, RANKS, RUN_LENGTH
from dealpool.games.table import Table
from dealpool.search.outcome import Verdict
from tests.exhaustive import exhaustive_verdict, shortest_win, wins_from
from tests.labelled import table_of

# Cuts near the ends of a suit leave single cards, which can lie face down or in the stock.
CUTS = (1, 2, 3, 7, 11, 12)


@st.composite
def small_games(draw, base):
    """Two or three suits, cut into pieces and spread over three or four columns."""
    game = parse_game(draw(st.sampled_from([base, f"{base}-stay"])))
    random = draw(st.randoms(use_true_random=True))
    in_play = random.randint(2, 3) * RUN_LENGTH
    pieces = []
    for ace in range(0, in_play, RUN_LENGTH):
        cuts = sorted(random.sample(CUTS, random.randint(1, 4)))
        pieces += [DECK[ace + low : ace + high] for low, high in pairwise([0, *cuts, RUN_LENGTH])]
    random.shuffle(pieces)
    stock = [piece for piece in pieces if len(piece) == 1][:STOCK_SIZE]
    if len(stock) < STOCK_SIZE or random.random() < 0.2:
        stock = []
    columns = [[] for _ in range(random.randint(3, 4))]
    for piece in pieces:
        if piece not in stock:
            random.choice(columns).append(piece[::-1])
    table = Table(
        [[*chain(*column)] for column in columns],
        [random.randint(0, len(column) > 1 and len(column[0]) == 1) for column in columns],
        [*chain(*stock)],
        [*DECK[in_play:]],
    )
    assume(not game.removes_runs or not any(map(table.ends_in_run, range(len(columns)))))
    return game, table


@settings(max_examples=100)
@given(small_games("scorpion"))
def test_scorpion_verdicts_and_lengths_match_exhaustive_search(position):
    game, table = position
    verdict, moves = shortest_win(game, table, limit=250)
    assume(verdict != "unknown")
    outcome, best = cpsat.decide(game, table), cpsat.shortest(game, table)
    assert outcome.verdict == best.verdict == verdict
    if verdict == "win":
        assert wins_from(game, table, outcome.line)
        assert wins_from(game, table, best.line)
        assert (len(best.line), best.shortest) == (moves, True)


@settings(max_examples=400)
@given(small_games("wasp"))
def test_wasp_wins_replay_and_exhaustive_search_finds_no_others(position):
    game, table = position
    outcome = cpsat.decide(game, table)
    if outcome.verdict is Verdict.WIN:
        assert wins_from(game, table, outcome.line)
    else:
        assert exhaustive_verdict(game, table, limit=400) != "win"


@given(small_games("wasp"))
def test_phases_win_every_small_game_that_the_engine_wins(position):
    game, table = position
    line = restricted_model(Events(game, table, DECK), phases=10).find_line(Budget(10))
    assert (line is not None) == (cpsat.decide(game, table).verdict is Verdict.WIN)
    assert line is None or wins_from(game, table, line)


def cards_of(suits):
    return " ".join(rank + suit for suit in suits for rank in RANKS)


def test_a_finished_run_does_not_wait_to_be_dealt_on():
    game = parse_game("scorpion")
    table = table_of(
        "5D 4D KC QC JC TC 9C 8C 7C 6C 5C 4C 3C 2C",
        "9D AC",
        "7D 6D JD TD QD 2D AD",
        stock="8D 3D KD",
        home=cards_of("HS"),
        width=3,
    )
    assert cpsat.decide(game, table).verdict == exhaustive_verdict(game, table) == "loss"


def test_a_card_that_carries_its_parent_needs_a_space():
    wasp = parse_game("wasp")
    knot = "4C 3C 2C AC KC QC JC TC 9C 8C 7C 6C 5C"
    for width, verdict in ((1, "loss"), (2, "win")):
        table = table_of(knot, home=cards_of("DHS"), width=width)
        assert exhaustive_verdict(wasp, table) == verdict
        assert (parks_needed(wasp, table, most_states=100) is None) == (verdict == "loss")


@pytest.mark.parametrize("name", ["scorpion", "scorpion-stay"])
def test_a_parked_king_slides_to_meet_the_stock(name):
    game = parse_game(name)
    table = table_of(
        "JC TC 9C 8C 7C 6C 5C 4C KC",
        "3D 2D JD TD 9D 8D 7D 6D 5D 4D AC QD",
        "3C 2C",
        stock="QC AD KD",
        home=cards_of("HS"),
        width=3,
    )
    _, moves = shortest_win(game, table)
    best = cpsat.shortest(game, table)
    assert (len(best.line), best.shortest) == (moves, True)

    too_long = best.line * 2
    events = Events(game, table)
    assert ColumnModel(events, slides=0).improve(too_long, Budget(10))[1] > moves
    line, least = ColumnModel(events, slides=1).improve(too_long, Budget(10))
    assert len(line) == least == moves
    assert wins_from(game, table, line)
