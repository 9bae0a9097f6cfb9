"""Positions of Yukon and Spider, some small enough for an exhaustive search."""

from hypothesis import given, settings
from hypothesis import strategies as st

from dealpool.games.table import Table
from tests.exhaustive import exhaustive_verdict


def wander(game, table, moves, chance):
    """The position after up to so many random moves."""
    table = table.copy()
    for _ in range(moves):
        if legal := game.legal_moves(table):
            game.play(table, chance.choice(legal))
    return table


def scatter(cards, width, chance, *, in_use, stock=0, home=()):
    """Shuffle the cards into some of the columns, with any number face down in each."""
    cards = chance.sample(cards, len(cards))
    columns = [[cards.pop()] for _ in range(in_use)]
    while len(cards) > stock:
        chance.choice(columns).append(cards.pop())
    columns += [[] for _ in range(width - in_use)]
    chance.shuffle(columns)
    hidden = [chance.randrange(len(column)) if column else 0 for column in columns]
    return Table(columns, hidden, cards, list(home))


def confirmed_losses(game, draw_position, is_called_lost, claims):
    """Check claims of a loss by exhaustive search, and count those that it could finish.

    Few random positions are lost, so each example draws until there is a claim to check.
    """
    verdicts = []

    @settings(max_examples=claims)
    @given(st.randoms(use_true_random=True))
    def check(chance):
        tables = (draw_position(chance) for _ in range(5_000))
        verdicts.append(exhaustive_verdict(game, next(filter(is_called_lost, tables)), limit=500))
        assert verdicts[-1] != "win"

    check()
    return verdicts.count("loss")
