"""Spider's blind planner."""

import random
from itertools import islice

import pytest

from dealpool import hint
from dealpool.blind.sight import Sight
from dealpool.blind.why import why
from dealpool.games import GAMES
from dealpool.games.cards import format_cards, suit_of
from dealpool.games.moves import DEAL, format_line
from dealpool.games.shuffles import uniform_decks
from dealpool.play import blind
from tests.small_games import scatter


def few_cards(game, chance):
    """Two runs' worth, all face up, so that spaces abound and must be filled for a deal."""
    suits = sorted({*map(suit_of, game.deck)})
    cards = [13 * suit + rank for suit in (suits[0], suits[-1]) for rank in range(13)]
    home, width = list(game.deck), len(game.rules.columns.heights)
    for card in cards:
        home.remove(card)
    table = scatter(cards, width, chance, in_use=chance.randint(1, width), stock=10, home=home)
    table.hidden = [0] * width
    return table


@pytest.mark.parametrize(
    "name", ["spider1", "spider1-gaps", "spider2", "spider4-gaps", "spiderette"]
)
def test_plans_fill_the_spaces_for_a_deal_and_never_go_in_circles(name):
    game = GAMES[name]
    for seed in range(8):
        table, seen, line = few_cards(game, random.Random(seed)), set(), []
        while table.stock and (plan := blind.advice(Sight.of(game, table))).move:
            for move in (plan.move, *plan.rest):
                assert table.key() not in seen
                seen.add(table.key())
                game.play(table, move)
                line.append(move)
        assert DEAL in line or sum(map(len, table.columns)) < len(table.columns)


@pytest.mark.parametrize("name", ["spider1", "spider2", "spider4", "spiderette"])
def test_a_plan_ends_with_the_first_new_card_and_its_reason_names_that_aim(name):
    game, aims = GAMES[name], 0
    table = game.lay_out(uniform_decks(game, "plans", 0, 1)[0].tolist())
    for _ in range(15):
        sight = Sight.of(game, table)
        first, _, rest = blind.advice(sight)
        if first is None:
            break
        hidden = table.hidden.copy()
        for move in (first, *rest):
            assert Sight.of(game, table).unseen == sight.unseen
            game.play(table, move)
        assert Sight.of(game, table).unseen != sight.unseen
        if rest and rest[-1] != DEAL:
            column = next(n for n, old in enumerate(hidden, 1) if table.hidden[n - 1] < old)
            assert why(sight, first, rest).endswith(f", to turn up a card in column {column}.")
            aims += 1
    assert aims


def test_hints_keep_to_a_plan_that_has_been_begun():
    game = GAMES["spiderette"]
    deck = uniform_decks(game, "plans", 0, 1)[0].tolist()
    line = [turn.move for turn in islice(blind.turns(game, game.lay_out(deck)), 40)]
    for step, move in enumerate(line):
        given = hint(format_cards(deck), format_line(line[:step]), game.name, no_peek=True)
        assert given.move == format_line([move])
