"""Spider's players, when each position is laid out afresh for them."""

import random

import pytest

from dealpool.blind.player import BlindPlayer
from dealpool.blind.sight import Sight
from dealpool.families import blind_player_for
from dealpool.games import GAMES
from dealpool.games.cards import suit_of
from dealpool.games.moves import DEAL
from tests.small_games import scatter


def few_cards(game, chance):
    """Two runs' worth, all face up, so that spaces abound and must be filled for a deal."""
    suits = sorted({*map(suit_of, game.deck)})
    cards = [13 * suit + rank for suit in (suits[0], suits[-1]) for rank in range(13)]
    home, width = list(game.deck), len(game.heights)
    for card in cards:
        home.remove(card)
    table = scatter(cards, width, chance, in_use=chance.randint(1, width), stock=10, home=home)
    table.hidden = [0] * width
    return table


@pytest.mark.parametrize(
    "name", ["spider1", "spider1-gaps", "spider2", "spider4-gaps", "spiderette"]
)
def test_with_no_memory_they_fill_the_spaces_and_never_go_in_circles(name):
    game = GAMES[name]
    door = blind_player_for(game).door
    hasty = door.driver._replace(style=door.driver.style._replace(moves=1))
    advisor = BlindPlayer(hasty, door.workspace)
    for seed in range(8):
        table, seen, line = few_cards(game, random.Random(seed)), set(), []
        while move := advisor.advise(Sight.of(game, table), len(line)).move:
            assert table.key() not in seen
            seen.add(table.key())
            game.play(table, move)
            line.append(move)
        assert DEAL in line or sum(map(len, table.columns)) < len(table.columns)
