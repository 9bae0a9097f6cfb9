"""Each pruning rule of the Scorpion and Wasp search, against a literal exhaustive search."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from dealpool.games import parse_game
from dealpool.games.moves import DEAL
from dealpool.solver import solver_for
from dealpool.solver.outcome import Effort, Engine, Verdict
from tests.exhaustive import after, detours, exhaustive_verdict, shortest_win, wins_from
from tests.labelled import table_of
from tests.solver.small_tables import RULES, small_table

SEARCH = Effort(Engine.SEARCH)
BRIEF_SEARCH = Effort(Engine.SEARCH, budget=0.001)

each_rule_set = pytest.mark.parametrize("game", RULES, ids=lambda game: game.name)
randoms = st.randoms(use_true_random=True)


def tight_table(game, random):
    """Two suits in three or four columns, where a space more or less decides the game."""
    singles = random.randint(3, 9 if game.any_card_to_space else 6)
    return small_table(game, random, suits=2, width=random.randint(3, 4), singles=singles)


@each_rule_set
@settings(max_examples=150)
@given(randoms)
def test_wins_replay_and_exhaustive_search_wins_no_loss(game, random):
    table = tight_table(game, random)
    outcome = solver_for(game).decide(table, BRIEF_SEARCH)
    if outcome.verdict is Verdict.WIN:
        assert wins_from(game, table, outcome.line)
        assert not detours(game, table, outcome.line)
    else:
        assert exhaustive_verdict(game, table, limit=60) != "win"


@each_rule_set
@settings(max_examples=150)
@given(randoms)
def test_no_legal_move_turns_a_loss_into_a_win(game, random):
    """Splits and slides are among these moves, so this reaches where the oracle gives up."""
    table = tight_table(game, random)
    solver = solver_for(game)
    for _ in range(3):
        if solver.decide(table, BRIEF_SEARCH).verdict is not Verdict.LOSS:
            return
        following = [after(game, table, move) for move in game.legal_moves(table)]
        verdicts = {solver.decide(table, BRIEF_SEARCH).verdict for table in following}
        assert Verdict.WIN not in verdicts
        table = random.choice(following or [table])


@pytest.mark.parametrize(
    "game", [game for game in RULES if not game.any_card_to_space], ids=lambda game: game.name
)
@settings(max_examples=25)
@given(randoms)
def test_shortest_lines_are_as_short_as_breadth_first_search_finds(game, random):
    table = tight_table(game, random)
    best = solver_for(game).shorten(table, SEARCH)
    assume(best.verdict is Verdict.WIN)
    verdict, moves = shortest_win(game, table, limit=200)
    assume(verdict != "unknown")
    assert (len(best.line), best.shortest) == (moves, True)
    assert wins_from(game, table, best.line)


def cards_of(suits):
    return " ".join(rank + suit for suit in suits for rank in "KQJT98765432A")


def decided(name, table):
    """The search's outcome, once exhaustive search has agreed with it."""
    game = parse_game(name)
    outcome = solver_for(game).decide(table, SEARCH)
    assert outcome.verdict == exhaustive_verdict(game, table)
    assert outcome.line is None or wins_from(game, table, outcome.line)
    return outcome


@pytest.mark.parametrize(("width", "verdict"), [(1, "loss"), (2, "win")])
def test_a_ring_is_cut_only_with_a_space(width, verdict):
    column = "6C 5C 4C 3C 2C AC KC QC JC TC 9C 8C 7C"
    assert decided("wasp", table_of(column, home=cards_of("DHS"), width=width)).verdict == verdict


@pytest.mark.parametrize(("name", "verdict"), [("scorpion", "loss"), ("wasp", "win")])
def test_a_card_on_its_face_down_parent_must_park(name, verdict):
    table = table_of("KC | QC JC TC 9C 8C 7C 6C 5C 4C 3C 2C AC", home=cards_of("DHS"), width=2)
    assert decided(name, table).verdict == verdict


def test_a_park_that_was_outdone_may_be_needed_again():
    table = table_of(
        "KD QD JD 4C 3C 2C AC 5D TD 9D 4D 3D 2D AD",
        "KS QS JS TS 9S 8S 7S 6S 2S 7D KC QC JC TC 5S 4S 3S TH 9H 8H 7H 6H 5H 4H 3H 2H AH 6D 8D KH",
        "QH JH",
        "9C 8C 7C 6C 5C AS",
        width=4,
    )
    assert decided("wasp-stay", table).verdict is Verdict.WIN


def test_a_game_too_orderly_to_get_stuck_is_lost_without_a_long_search():
    columns = ("KC QC JC TC 9C 8C 7C 6C 5C 4C", "KD QD JD TD 9D 8D 7D 6D 5D 4D 3D 2D AD")
    table = table_of(*columns, cards_of("H"), cards_of("S"), stock="3C 2C AC")
    game = parse_game("wasp-stuck-stay")
    assert solver_for(game).decide(table, BRIEF_SEARCH).verdict is Verdict.LOSS


def test_a_game_that_can_only_just_get_stuck_is_won():
    columns = ("KC QC JC TC", "8C 7C", "5C 4C", "2C AC")
    table = table_of(*columns, stock="9C 6C 3C", home=cards_of("DHS"), width=4)
    assert decided("wasp-stuck", table).line[0] == DEAL


@pytest.mark.parametrize(
    "columns",
    [
        ("KC QC JC 6C 5C TC 9C 8C 7C", "KD QD JD TD 9D 8D 7D 6D 5D 4D 3D 2D AD", "4C"),
        ("KC QC JC TC 9C 8C 5D 4D 3D 2D AD", "KD QD JD TD 9D 8D 7D 6D 7C 6C 5C", "4C"),
        ("9C 8C 7C 6C 5C KC QC JC TC", "KD QD JD TD 9D 8D 7D 6D 5D 4D 3D 2D AD", "4C"),
        ("6C 5C 9D 8D 7D 6D KC QC JC TC 9C 8C 7C", "5D 4D 3D 2D AD", "KD QD JD TD 4C"),
    ],
)
def test_getting_stuck_may_take_a_ring(columns):
    """Only two cards end a column for good here, and there are three columns."""
    decided("wasp-stuck-stay", table_of(*columns, stock="3C 2C AC", home=cards_of("HS"), width=3))
