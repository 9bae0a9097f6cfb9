"""Reasons for losses: each sentence is read back and checked against the table."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dealpool.families import solver_for
from dealpool.families.scorpion.rules import CPSAT_ENGINE, is_wasp
from dealpool.games import parse_game
from dealpool.games.cards import parse_card, parse_cards
from dealpool.games.moves import DEAL
from dealpool.games.shuffles import uniform_decks
from dealpool.search.outcome import SEARCH_ENGINE, Effort, Outcome, Verdict
from tests.families.scorpion.small_tables import RULES, small_table
from tests.labelled import table_of

SEARCH = Effort(SEARCH_ENGINE, budget=0.01)
LOSS = Outcome(Verdict.LOSS, SEARCH_ENGINE)
CARD = "[A2-9TJQK][CDHS]"
CLAUSE = re.compile(rf"(?:needs ({CARD}), which )?is (face down )?under ({CARD})")

each_rule_set = pytest.mark.parametrize("game", RULES, ids=lambda game: game.name)


def check_cycle(table, sentence):
    first = card = parse_card(sentence[:2])
    for needed, face_down, blocker in CLAUSE.findall(sentence):
        assert not needed or parse_card(needed) == card + 1
        column, row = table.find(card + 1 if needed else card)
        assert bool(face_down) == (row < table.hidden[column])
        assert needed or face_down
        card = parse_card(blocker)
        assert card in table.columns[column][row + 1 :]
    assert card == first


def check_by_playing(game, table, sentence, random):
    """No game may do what the sentence rules out."""
    cards = set(parse_cards(" ".join(re.findall(CARD, sentence))))
    table = table.copy()
    while moves := game.legal_moves(table):
        movers = {move.card for move in moves if move != DEAL}
        assert all(table.columns)
        assert "no card" not in sentence or movers <= cards
        assert "none of" not in sentence or not movers & cards
        game.play(table, random.choice(moves))


def check_reason(game, table, random):
    """Return whether there was a reason to check, and not just the name of a method."""
    solver = solver_for(game)
    sentence = solver.explain(table, LOSS)
    if sentence.startswith("A complete search"):
        return False
    assert solver.decide(table, SEARCH).verdict is not Verdict.WIN
    if sentence == "No move is left.":
        assert not game.legal_moves(table)
        return True
    has_cycle, has_no_space = bool(CLAUSE.search(sentence)), "column can be emptied" in sentence
    assert has_no_space or (has_cycle and not is_wasp(game))
    if has_cycle:
        check_cycle(table, sentence)
    if has_no_space:
        check_by_playing(game, table, sentence, random)
    return True


@each_rule_set
@settings(max_examples=120)
@given(st.randoms(use_true_random=True))
def test_no_reason_is_false_or_given_for_a_winnable_table(game, random):
    table = small_table(game, random, suits=2, width=3, singles=random.randint(3, 8))
    if not game.is_won(table):
        check_reason(game, table, random)


@each_rule_set
@settings(max_examples=1)
@given(st.randoms(use_true_random=True))
def test_most_lost_deals_get_a_reason_that_can_be_checked(game, random):
    decks = uniform_decks(game, "reasons", 0, 250 if is_wasp(game) else 50).tolist()
    tables = [game.lay_out(deck) for deck in decks]
    lost = [table for table in tables if solver_for(game).decide(table, SEARCH).verdict == "loss"]
    assert sum(check_reason(game, table, random) for table in lost) > len(lost) / 2


@pytest.mark.parametrize(
    ("columns", "sentence"),
    [
        (("TD 4H | 9D",), "9D needs TD, which is face down under 9D."),
        (("TD 4H", "5H 9D"), "4H needs 5H, which is under 9D, which needs TD, which is under 4H."),
        (
            ("TD 4H", "5H 2C", "3C 9D", "8S | 6C", "7C 7S"),
            "6C needs 7C, which is under 7S, which needs 8S, which is face down under 6C.",
        ),
    ],
)
def test_the_shortest_cycle_is_told(columns, sentence):
    table = table_of(*columns, stock="AS 2S 3S")
    assert solver_for(parse_game("scorpion")).explain(table, LOSS) == sentence


def test_without_a_simple_reason_the_method_is_named():
    game, table = parse_game("wasp"), table_of("KC QC")
    assert "complete search" in solver_for(game).explain(table, LOSS)
    assert "CP-SAT" in solver_for(game).explain(table, Outcome(Verdict.LOSS, CPSAT_ENGINE))
