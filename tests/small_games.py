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


def check_losses(game, draw_position, is_called_lost):
    """Check claims of a loss by exhaustive search.

    Few random positions are lost, so each example draws until there is a claim which that search
    can settle, and fails if there is none.
    """

    @settings(max_examples=25)
    @given(st.randoms(use_true_random=True))
    def check(chance):
        claims = filter(is_called_lost, (draw_position(chance) for _ in range(10_000)))
        verdicts = (exhaustive_verdict(game, table, limit=200) for table in claims)
        assert next(verdict for verdict in verdicts if verdict != "unknown") == "loss"

    check()
