"""The rules of Klondike for which this family's proofs hold."""

from collections.abc import Iterator
from itertools import product

from dealpool.games.rules import Columns, Foundations, Rules, Stock

COLUMNS = 7
STOCK_SIZE = 24

_HEIGHTS, _FACE_DOWN = tuple(range(1, COLUMNS + 1)), tuple(range(COLUMNS))


def rule_sets() -> Iterator[Rules]:
    columns = Columns(_HEIGHTS, _FACE_DOWN, build="alternate", carry="run", spaces="king")
    for draw, passes, come_back in product((1, 3), (None, 1, 2, 3), (True, False)):
        foundations = Foundations(come_back=come_back)
        yield Rules(columns=columns, foundations=foundations, stock=Stock("waste", draw, passes))
