"""Each pruning rule of the Scorpion and Wasp search, against a literal exhaustive search."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from dealpool.families import solver_for
from dealpool.families.scorpion.rules import is_wasp
from dealpool.games import parse_game
from dealpool.games.moves import DEAL
from dealpool.search.outcome import SEARCH_ENGINE, Effort, Verdict
from tests.exhaustive import after, detours, exhaustive_verdict, shortest_win, wins_from
from tests.families.scorpion.small_tables import RULES, small_table
from tests.labelled import table_of

SEARCH = Effort(SEARCH_ENGINE)
BRIEF_SEARCH = Effort(SEARCH_ENGINE, budget=0.001)

each_rule_set = pytest.mark.parametrize("game", RULES, ids=lambda game: game.name)
randoms = st.randoms(use_true_random=True)


def tight_table(game, random):
    """Two suits in three or four columns, where a space more or less decides the game."""
    singles = random.randint(3, 9 if is_wasp(game) else 6)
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
    "game", [game for game in RULES if not is_wasp(game)], ids=lambda game: game.name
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


# Each of these wins is missed if the pruning goes one step further than it does.
NEAR_MISSES = {
    "a king parks for no join": (
        "wasp-stay",
        ("JC TC 2C AC KD QD JD 9C 8C 7C 6C 5C 4C 3C TD 9D 8D 7D 6D 5D 4D", "QC 3D 2D AD KC"),
        "",
    ),
    "parks dig through face-down cards": (
        "wasp-stay",
        ("2C AC | KC QC", "", "TC 6C 5C 4C 3C JC", "8C 7C 9C"),
        "",
    ),
    "parks uncover a parent and then its child": (
        "wasp-stay",
        ("TC 7C AC | 3C 6C 2C", "5C 8C KC QC JC 9C | 4C", "", ""),
        "",
    ),
    "a park lifts a hold": (
        "wasp-stay",
        ("7C 6C 8C 9C TC QC", "JC 2C KC 5C | 3C 4C AC", "", ""),
        "",
    ),
    "as many spaces are not the same spaces": (
        "wasp",
        ("2C AC 7D 6D 5D 4D 3D TD 9D", "AD KC 8D KD QD JD JC TC 9C 8C 7C 6C 5C 4C 3C QC 2D"),
        "",
    ),
    "an earlier join of a ring waits": (
        "wasp",
        ("6C 3C | 2C AC 5C", "JC | 4C KC QC TC 9C 8C 7C"),
        "",
    ),
    "getting stuck takes a ring of one link": (
        "wasp-stuck",
        ("9C", "", "7C 6C 5C 4C", "JC TC KC QC 2C"),
        "8C AC 3C",
    ),
    "getting stuck takes a ring of two links": (
        "wasp-stuck-stay",
        ("JD TD 9D 8D", "2C QD AC 2D", "7C 8C | TC 3C 3D", "9C 7D 5C 4C 6D 5D 4D KC QC JC"),
        "AD 6C KD",
    ),
}


@pytest.mark.parametrize(("name", "columns", "stock"), NEAR_MISSES.values(), ids=NEAR_MISSES)
def test_pruning_keeps_the_only_way_to_win(name, columns, stock):
    game, table = parse_game(name), table_of(*columns, stock=stock, width=len(columns))
    table.home += set(game.deck).difference(table.stock, *table.columns)
    outcome = solver_for(game).decide(table, SEARCH)
    assert outcome.verdict is Verdict.WIN
    assert wins_from(game, table, outcome.line)
