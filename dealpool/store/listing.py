"""Listing a game's deals easiest first, a page at a time, quickly in a pool of any size.

The order is by elo and then id, with ungraded deals last. An index holds each level's deals in that
order, so a page is a short walk along each level. A filter that few deals pass would make the walk
long, so such deals are found by the filter's own index, and sorted.
"""

import heapq
import math
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, Select, false, func, select, true, tuple_

from dealpool.deals.deal import Deal
from dealpool.deals.filters import Filter
from dealpool.deals.levels import Difficulty
from dealpool.store import drawing, rows, shelves
from dealpool.store.rows import Condition
from dealpool.store.schema import deals, places

Rank = tuple[float, str]
"""A deal's place in the order: its elo, and its id."""

_FEW = 2_000  # Fewer matching deals than this are sorted, rather than walked to.
_START: Rank = (-1, "")
_RANKED = select(deals.c.elo, deals.c.id)
_IN_ORDER = (deals.c.difficulty, deals.c.elo, deals.c.id)


def page(
    connection: Connection, wanted: Filter, after: Deal | None, count: int, with_reserved: bool
) -> list[Deal]:
    """The first `count` unretired deals that match and come after the deal `after`."""
    start = _START if after is None else _rank(after.elo, after.id)
    checks = [*rows.matching(wanted), rows.NOT_RETIRED]
    checks += [] if with_reserved else [drawing.is_free()]
    checked = _RANKED.where(*map(drawing.unindexed, checks))
    ranks = (
        _rank(row.elo, row.id)
        for query in _queries(connection, wanted, checked, start, count)
        for row in connection.execute(query)
    )
    first = heapq.nsmallest(count, (rank for rank in ranks if rank > start))
    return rows.get_all(connection, [deal_id for _, deal_id in first])


def _rank(elo: int | None, deal_id: str) -> Rank:
    return math.inf if elo is None else elo, deal_id


def _queries(
    connection: Connection, wanted: Filter, checked: Select[Any], start: Rank, count: int
) -> Iterator[Select[Any]]:
    """Queries, built on `checked`, that find the `count` deals after `start` and few others."""
    for candidates in _by_other_indexes(connection, wanted):
        if _are_few(connection, candidates):
            yield checked.where(deals.c.id.in_(candidates))
            return
    for level in [wanted.difficulty] if wanted.difficulty else [*map(str, Difficulty), None]:
        on_level = (deals.c.game == wanted.game, deals.c.difficulty == level)
        if wanted.rating:
            rated = (deals.c.retired == false(), deals.c.rating.between(*wanted.rating))
            if _are_few(connection, candidates := select(deals.c.id).where(*on_level, *rated)):
                yield checked.where(deals.c.id.in_(candidates))
                continue
        for walk in _walks(wanted, start):
            yield checked.where(*on_level, *walk).order_by(*_IN_ORDER).limit(count)


def _by_other_indexes(connection: Connection, wanted: Filter) -> Iterator[Select[Any]]:
    """The ids of the deals that pass one filter, for each filter that has an index."""
    of_the_game = select(deals.c.id).where(deals.c.game == wanted.game).correlate(None)
    if wanted.tag:
        shelf = shelves.find(connection, wanted)
        yield select(places.c.deal_id).where(places.c.shelf_id == shelf.id if shelf else false())
    if wanted.par:
        yield of_the_game.where(deals.c.par.is_not(None), deals.c.par.between(*wanted.par))
    if wanted.fair:
        yield of_the_game.where(deals.c.fair.is_not(None), deals.c.fair == true())


def _are_few(connection: Connection, candidates: Select[Any]) -> bool:
    some = candidates.with_only_columns(true(), maintain_column_froms=True).limit(_FEW)
    return (connection.scalar(select(func.count()).select_from(some.subquery())) or 0) < _FEW


def _walks(wanted: Filter, start: Rank) -> Iterator[list[Condition]]:
    """Conditions for a level's deals after `start`: the graded ones, and then the others."""
    if is_graded := start[0] != math.inf:
        lowest = max(start, (wanted.elo[0], "")) if wanted.elo else start
        highest = [deals.c.elo <= wanted.elo[1]] if wanted.elo else []
        yield [tuple_(deals.c.elo, deals.c.id) > lowest, *highest]
    if not wanted.elo:
        yield [deals.c.elo.is_(None), deals.c.id > ("" if is_graded else start[1])]
