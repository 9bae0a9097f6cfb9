"""The solvers of TriPeaks, Golf and Pyramid, beside labels and searches that prune nothing."""

import random
from collections import Counter

import pytest

from dealpool import solve
from dealpool.families import solver_for
from dealpool.games import GAMES
from dealpool.games.cards import KING, format_cards, rank_of
from dealpool.games.moves import parse_line
from dealpool.games.shuffles import uniform_decks
from dealpool.games.table import Table
from dealpool.search.outcome import VERDICTS, Effort
from tests.exhaustive import detours, exhaustive_verdict, shortest_win, wins_from
from tests.labelled import labelled

CHAINS = [game for game in GAMES.values() if game.rules.clear.by == "chain"]
PAIRS = [game for game in GAMES.values() if game.rules.clear.by == "pairs"]


def each(games):
    return pytest.mark.parametrize("game", games, ids=lambda game: game.name)


def test_labelled_deals():
    for game, verdict, cards, _ in labelled("clearing.tsv"):
        decision = solve(format_cards(cards), game.name)
        assert decision.verdict == verdict
        assert (decision.reason is None) == (verdict == "win")


def test_shortest_lines_are_as_short_as_the_labelled_ones():
    for game, _, cards, line in labelled("clearing.tsv"):
        if line and game in CHAINS:
            decision = solve(format_cards(cards), game.name, shortest=True)
            assert (len(parse_line(decision.solution)), decision.shortest) == (len(line), True)


def test_the_shortest_line_of_pyramid_is_proven_unless_the_budget_ends():
    saved, proofs_when_starved = 0, []
    for game, _, cards, line in labelled("clearing.tsv"):
        if line and game.name == "pyramid":
            plain = solve(format_cards(cards), game.name)
            best = solve(format_cards(cards), game.name, shortest=True)
            assert best.shortest is True
            assert len(best.solution.split()) <= min(len(plain.solution.split()), len(line))
            saved += len(plain.solution.split()) - len(best.solution.split())
            starved = solve(format_cards(cards), game.name, shortest=True, budget=1e-4)
            assert not starved.shortest or len(starved.solution.split()) == len(
                best.solution.split()
            )
            proofs_when_starved.append(starved.shortest)
    assert saved > 0
    assert False in proofs_when_starved


def small_table(game, cards, in_layout, chance):
    """Some of these cards in a layout that play could leave, and the rest in stock and waste."""
    table = game.lay_out(game.deck)
    while sum(map(len, table.columns)) > in_layout:
        game.clearing.take(
            table,
            game.clearing.column_of_free(table, chance.choice(game.clearing.free_cards(table))),
        )
    cards = chance.sample(cards, len(cards))
    columns = [[cards.pop() for _ in column] for column in table.columns]
    cut = chance.randint(len(table.waste), len(cards) // 2)
    passes = table.passes and chance.randint(0, table.passes)
    return Table(columns, table.hidden, cards[cut:], [], cards[:cut], [], passes)


@each(CHAINS)
def test_small_golf_tables_get_the_verdict_and_length_of_a_literal_search(game):
    chance, verdicts = random.Random(game.name), Counter()
    near_the_ends = [card for card in game.deck if not 2 < rank_of(card) < 10]
    for _ in range(60):
        table = small_table(game, chance.sample(near_the_ends, 14), chance.randint(3, 7), chance)
        verdict, length = shortest_win(game, table)
        quick, best = (
            way(table, Effort()) for way in (solver_for(game).decide, solver_for(game).shorten)
        )
        assert (quick.verdict, best.verdict) == (verdict, verdict)
        assert verdict == "loss" or (len(best.line), wins_from(game, table, best.line)) == (
            length,
            True,
        )
        verdicts[verdict] += 1
    assert min(verdicts["win"], verdicts["loss"]) >= 5


@each(PAIRS)
def test_small_pyramids_get_the_verdict_and_length_of_a_literal_search(game):
    """Few ranks make many pairs within the stock, which the search only cancels afterwards."""
    chance, verdicts = random.Random(game.name), Counter()
    for _ in range(70):
        pairs = [
            (low + 13 * suit, KING - 1 - low + 13 * suit) for low in range(3) for suit in range(4)
        ]
        cards = [card for two in chance.sample(pairs, 6) for card in two] + [KING]
        table = small_table(game, cards, chance.randint(2, 6), chance)
        outcome = solver_for(game).decide(table, Effort())
        assert outcome.line is None or wins_from(game, table, outcome.line)
        assert outcome.line is not None or exhaustive_verdict(game, table) == outcome.verdict
        if outcome.line:
            best = solver_for(game).shorten(table, Effort())
            assert best.shortest
            assert wins_from(game, table, best.line)
            assert shortest_win(game, table, 50_000) == ("win", len(best.line))
        verdicts[outcome.verdict] += 1
    assert min(verdicts["win"], verdicts["loss"]) >= 5


@each([*CHAINS, *PAIRS])
def test_screening_agrees_with_deciding_and_lines_have_no_detours(game):
    decks, solver = uniform_decks(game, "tests", 0, 20), solver_for(game)
    screening = solver.screen(decks, Effort())
    for index, deck in enumerate(decks.tolist()):
        outcome = solver.decide(game.lay_out(deck), Effort())
        assert outcome.verdict is VERDICTS[screening.verdicts[index]] != "unknown"
        assert screening.line(index) == (outcome.line or ())
        if outcome.line:
            assert game.wins(deck, outcome.line)
            assert index > 4 or detours(game, game.lay_out(deck), outcome.line) == []


@pytest.mark.parametrize("name", ["golf", "pyramid"])
def test_a_budget_that_ends_proves_nothing(name):
    decks = uniform_decks(GAMES[name], "tests", 0, 40)
    full, starved = (solver_for(GAMES[name]).screen(decks, Effort(budget=b)) for b in (1, 5e-5))
    pairs = {*zip(full.verdicts, starved.verdicts, strict=True)}
    assert {cut for whole, cut in pairs if cut != whole} == {VERDICTS.index("unknown")}


@pytest.mark.parametrize(
    ("name", "position", "reason"),
    [
        (
            "golf",
            ": 2S AH\n" + ":\n" * 6 + "Waste: 3D\nStock: 9C",
            "AH goes only onto 2S, and lies over that.",
        ),
        (
            "golf",
            ": AS\n: AH\n" + ":\n" * 5 + "Waste: 2D",
            "AH and AS each need a card to be played onto, and there is only 2D.",
        ),
        (
            "tripeaks",
            "7H -- --\nWaste: 2D\nStock: 9C",
            "No card is left that 7H could be played onto.",
        ),
        ("tripeaks", "7H 8H --\nWaste: 2D", "The stock is used up, and no free card goes onto 2D."),
        ("pyramid-1pass", "7H\n6S KD\nStock: 2C JC", "6S has no partner: each card"),
        ("pyramid-1pass", "7H\n6S 6D\nStock: 7C", "7H has no partner: each card"),
        ("pyramid-1pass", "7H\n7S KD\n6C 6H KS\nStock: 2C JC", "6C has no partner"),
    ],
)
def test_reasons(name, position, reason):
    assert solve(None, name, position=position).reason.startswith(reason)
