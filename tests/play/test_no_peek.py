"""Hints and play that use only what the player has seen."""

import json
from dataclasses import asdict
from itertools import chain, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dealpool
from dealpool.blind.sight import Sight
from dealpool.games import BASE_GAMES, GAMES
from dealpool.games.cards import format_cards
from dealpool.games.moves import format_line
from dealpool.games.shuffles import microsoft_deck, uniform_decks
from dealpool.play import blind
from dealpool.play.proving import advice_when_undecided
from tests.kinds import each_kind

HIDING = [
    name
    for name, game in GAMES.items()
    if name in BASE_GAMES and not Sight.of(game, game.lay_out(game.deck)).tells_all
]


def a_deck(game, number):
    return uniform_decks(game, "no peeking", number, number + 1)[0].tolist()


def unseen_places(game, table, line):
    """Where in the deck the cards lie that this line has not shown."""
    places = game.lay_out(range(len(game.deck)))
    down = (cards[:hidden] for cards, hidden in zip(places.columns, table.hidden, strict=True))
    has_been_round = game.piles.waste and line.count("deal") * 3 >= len(places.stock)
    if game.clears:
        has_been_round = table.passes != places.passes
    undealt = [] if has_been_round else places.stock[len(places.stock) - len(table.stock) :]
    return [*chain(*down), *undealt[game.piles.open_stock :]]


@pytest.mark.parametrize("name", each_kind(HIDING))
@settings(max_examples=12)
@given(st.integers(0, 10**6), st.integers(0, 60), st.randoms(use_true_random=False))
def test_mixing_unseen_cards_never_changes_a_hint(name, number, length, dice):
    game = GAMES[name]
    deck = a_deck(game, number)
    table, moves = game.lay_out(deck), []
    while len(moves) < length and (legal := list(game.legal_moves(table))):
        moves.append(dice.choice(legal))
        game.play(table, moves[-1])
    line, mixed = format_line(moves), deck.copy()
    places = unseen_places(game, table, line)
    for place, other in zip(places, places[1:] + places[:1], strict=True):
        mixed[place] = deck[other]
    first, second = (
        dealpool.hint(format_cards(cards), line, game.name, no_peek=True) for cards in (deck, mixed)
    )
    assert first == second
    assert 0 <= first.chance <= 1
    assert first.why.endswith(".")


@pytest.mark.parametrize(
    "name", ["scorpion", "klondike3", "yukon", "freecell", "pyramid", "spiderette"]
)
def test_following_the_hints_wins_a_fair_deal(name):
    game = GAMES[name]
    decks = (a_deck(game, number) for number in range(200))
    winnable = (deck for deck in decks if dealpool.solve(format_cards(deck), name).solution)
    cards = format_cards(next(deck for deck in winnable if blind.is_fair(game, deck)))
    line = []
    while (hint := dealpool.hint(cards, " ".join(line), name, no_peek=True)).move:
        line.append(hint.move)
    assert (hint.verdict, hint.chance) == ("win", 1)
    assert dealpool.replay(cards, " ".join(line), name).won
    assert dealpool.solve(cards, name, no_peek=True).solution == " ".join(line)


def test_a_deal_that_is_not_won_blind_is_unknown(cli):
    ran = cli(
        "solve", "--no-peek", "--shuffle", "pysolfc", "--numbers", "1-4", "--jobs", 1, "--json"
    )
    verdicts = [record["verdict"] for record in ran.records]
    assert "unknown" in verdicts
    assert "loss" not in verdicts
    assert cli("solve", "--no-peek", "--shortest", "-").is_one_sentence(2, "--shortest")


def test_a_position_may_have_unknown_cards(cli):
    game = GAMES["yukon"]
    cards = format_cards(a_deck(game, 0))
    position = json.dumps(asdict(dealpool.replay(cards, "", "yukon")))
    asked = ("hint", "--game", "yukon", "--position", "-", "--no-peek")
    hint = dealpool.hint(cards, "", "yukon", no_peek=True)
    assert cli(*asked, "--json", stdin=position).record == hint.record()
    assert f"Play {hint.move}, with a chance of about" in cli(*asked, stdin=position).out

    table = game.lay_out(a_deck(game, 0))
    line = format_line([turn.move for turn in islice(blind.turns(game, table), 30)])
    assert cli(*asked, "--line", line, stdin=position).is_one_sentence(2, "turns up is unknown")


def test_an_older_pools_line_gives_way_to_a_natural_hint():
    cards = (
        "7S 8D 7C 6C KC TC 6D AS 2C KH AD 2D AH JS KD 5D 6H JC QH 8H 8C TD 3D 7H 3S 4C 8S 5C 3H "
        "QD AC 5H QS 6S 9D 9C TS 2S 9H TH QC 4S 4D 2H 3C 7D 9S JH 5S KS JD 4H "
    )
    stored = (
        "deal 6D-4 TD-2 TH-6 QS-2 3C-5 QD-1 JS-1 2D-2 QC-5 8S-5 7H-6 5S-5 5H-3 3S-1 4S-5 TC-4 "
        "2S-5 KS-6 3D-1 4D-2 5D-3 AC-2 8C-1 6H-4 TS-6 JD-1 QH-3 AH-6 9C-4 2H-1 9S-6 9H-5 4H-1 "
        "2C-3 7D-2 8D-4 8H-5 3H-5 9D-1 4C-4 JH-3 JC-5 AD-1 5C-4 6C-3 7C-5 AS-6 6S-1 7S-6 "
    )
    assert dealpool.replay(cards, stored).won
    assert dealpool.hint(cards, solution=stored).move != "deal"
    assert dealpool.hint(cards, "deal", solution=stored).verdict == "win"


def test_a_blind_hint_whose_budget_ends_gives_no_chance_and_says_so():
    cards = format_cards(microsoft_deck(617))
    ended = dealpool.hint(cards, "JD-C", "freecell", no_peek=True, budget=1e-6)
    assert (ended.verdict, ended.chance) == ("unknown", None)
    assert ended.why == "The budget ended before a winning move was found."
    assert dealpool.hint(cards, "JD-C", "freecell", no_peek=True).chance == 1


@pytest.mark.parametrize(
    ("game", "budget", "advice"),
    [("klondike3", 0.5, "raise it"), ("klondike3", 1, "cannot help"), ("yukon", 1, "raise it")],
)
def test_a_larger_budget_is_advised_only_where_it_can_help(game, budget, advice):
    assert advice in advice_when_undecided(GAMES[game], budget)
