"""The rules of Scorpion and Wasp for which this family's proofs hold. Asking loads no solver."""

from collections.abc import Iterator
from itertools import product

from dealpool.games import Game
from dealpool.games.rules import Columns, Foundations, Rules, Stock

COLUMNS = 7
STOCK_SIZE = 3
CPSAT_ENGINE = "cpsat"

_FACE_DOWN = ((3, 3, 3, 3, 0, 0, 0), (3, 3, 3, 0, 0, 0, 0), (4, 4, 4, 4, 0, 0, 0))


def rule_sets() -> Iterator[Rules]:
    """Every combination of the house rules."""
    columns = [
        Columns((7,) * COLUMNS, face_down, build="suit", carry="any", spaces=spaces)
        for face_down in _FACE_DOWN
        for spaces in ("king", "any")
    ]
    foundations = Foundations("runs"), Foundations("none")
    stocks = Stock("columns", STOCK_SIZE), Stock("columns", STOCK_SIZE, when="stuck")
    for each in product(columns, foundations, stocks):
        yield Rules(columns=each[0], foundations=each[1], stock=each[2])


def is_wasp(game: Game) -> bool:
    """Whether an empty column takes any card, and not only a king."""
    return game.rules.columns.spaces == "any"


def deals_when_stuck(game: Game) -> bool:
    return game.rules.stock.when == "stuck"


def has_cpsat_model(game: Game) -> bool:
    return not deals_when_stuck(game)
