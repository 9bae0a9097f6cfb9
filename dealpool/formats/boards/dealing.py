"""Which place of a deal each card of an opening comes from."""

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from dealpool.games import Game
from dealpool.games.table import Table


class Places(NamedTuple):
    """Each pile as it is dealt, with each card's place in the deal. They are in dealing order."""

    columns: list[list[int]]
    cells: list[int]
    reserve: list[int]
    waste: list[int]
    home: list[int]
    stock: list[int]
    out_of_play: list[int]


@lru_cache
def places_of(game: Game) -> Places:
    """The places before any king sinks, or the reserve fills a space."""
    rules, places = game.rules, range(len(game.deck))
    if game.shape:
        table = Table.placed(places, game.face_down)
    else:
        table = Table.dealt(places, rules.columns.heights, game.face_down)
    rest = iter(table.stock)
    firsts = (rules.clear.by == "chain", rules.foundations.start == "dealt")
    sizes = (rules.cells.dealt, rules.reserve.size, *firsts, rules.stock_size, None)
    return Places(table.columns, *([*islice(rest, size)] for size in sizes))
