"""Listing a game's deals easiest first, a page at a time, quickly in a pool of any size.

The order is by elo and then id, with ungraded deals last. An index holds each level's deals in that
order, so a page is a short walk along each level. A filter that few deals pass would make the walk
long, so such deals are found by the filter's own index, and sorted.
"""

import heapq
import math
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, Select, bindparam, false, func, select, true, tuple_

from dealpool.deals.deal import Deal
from dealpool.deals.filters import Filter
from dealpool.deals.levels import HIGHEST_RATING, Difficulty, elo_of_rating
from dealpool.store import drawing, rows, shelves
from dealpool.store.rows import Condition
from dealpool.store.schema import deals, places

Rank = tuple[float, str]
"""A deal's place in the order: its elo, and its id."""
_Walk = tuple[list[Condition], tuple[Any, ...]]
"""The conditions and the order of a query along one level."""

_FEW = 2_000  # Fewer matching deals than this are sorted, rather than walked to.
_START: Rank = (-1, "")
_RANKED = select(deals.c.elo, deals.c.rating, deals.c.id)
_IN_ORDER = (deals.c.difficulty, deals.c.elo, deals.c.id)
# It selects `game`: for `id`, SQLite would scan the listing's index, and not search that of elo.
_ONE_WITHOUT_ELO = (
    select(deals.c.game).where(deals.c.game == bindparam("game"), deals.c.elo.is_(None)).limit(1)
)


def page(
    connection: Connection, wanted: Filter, after: Deal | None, count: int, with_reserved: bool
) -> list[Deal]:
    """The first `count` unretired deals that match and come after the deal `after`."""
    start = _START if after is None else _rank(after.elo, after.rating, after.id)
    checks = [*rows.matching(wanted), rows.NOT_RETIRED]
    checks += [] if with_reserved else [drawing.is_free()]
    checked = _RANKED.where(*map(drawing.unindexed, checks))
    ranks = (
        _rank(row.elo, row.rating, row.id)
        for query in _queries(connection, wanted, checked, start, count)
        for row in connection.execute(query)
    )
    first = heapq.nsmallest(count, (rank for rank in ranks if rank > start))
    return rows.get_all(connection, [deal_id for _, deal_id in first])


def _rank(elo: int | None, rating: int | None, deal_id: str) -> Rank:
    elo = rows.elo_of(elo, rating)
    return math.inf if elo is None else elo, deal_id


def _queries(
    connection: Connection, wanted: Filter, checked: Select[Any], start: Rank, count: int
) -> Iterator[Select[Any]]:
    """Queries, built on `checked`, that find the `count` deals after `start` and few others."""
    for candidates in _by_other_indexes(connection, wanted):
        if _are_few(connection, candidates):
            yield checked.where(deals.c.id.in_(candidates))
            return
    any_lacks_elo = connection.scalar(_ONE_WITHOUT_ELO, {"game": wanted.game}) is not None
    for level in [wanted.difficulty] if wanted.difficulty else [*map(str, Difficulty), None]:
        on_level = (deals.c.game == wanted.game, deals.c.difficulty == level)
        if wanted.rating:
            rated = (deals.c.retired == false(), deals.c.rating.between(*wanted.rating))
            if _are_few(connection, candidates := select(deals.c.id).where(*on_level, *rated)):
                yield checked.where(deals.c.id.in_(candidates))
                continue
        others = _walks_without_elo(wanted, start, level is not None) if any_lacks_elo else ()
        for conditions, order in (*_walk_by_elo(wanted, start), *others):
            yield checked.where(*on_level, *conditions).order_by(*order).limit(count)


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


def _walk_by_elo(wanted: Filter, start: Rank) -> Iterator[_Walk]:
    """The query for deals that have an elo; none if `start` is past them all."""
    if start[0] != math.inf:
        lowest = max(start, (wanted.elo[0], "")) if wanted.elo else start
        highest = [deals.c.elo <= wanted.elo[1]] if wanted.elo else []
        yield [tuple_(deals.c.elo, deals.c.id) > lowest, *highest], _IN_ORDER


def _walks_without_elo(wanted: Filter, start: Rank, has_level: bool) -> Iterator[_Walk]:
    """The queries for deals with no elo: those with a rating, and then those with no grade."""
    (elo, deal_id), no_elo = start, deals.c.elo.is_(None)
    later = [rating for rating in range(HIGHEST_RATING + 1) if elo_of_rating(rating) >= elo]
    if later and has_level:  # Release 1.0.0 stored no elo, so these are sorted until `tag` is run.
        first = (later[0], deal_id if elo_of_rating(later[0]) == elo else "")
        is_later = drawing.unindexed(tuple_(deals.c.rating, deals.c.id) > first)
        yield [no_elo, is_later], (deals.c.rating + 0, deals.c.id)  # + 0 rules out an index.
    if not (wanted.rating or wanted.elo):
        is_later = deals.c.id > (deal_id if elo == math.inf else "")
        yield [no_elo, drawing.unindexed(deals.c.rating.is_(None)), is_later], _IN_ORDER
