"""Drawing deals at random, or in the fixed order of their ids.

A *shelf* numbers the unretired deals of one game, level and tag from 0: see `shelves`.
"""

import datetime as dt
import random
from functools import lru_cache
from typing import Any

from sqlalchemy import (
    BigInteger,
    BindParameter,
    Connection,
    Date,
    Select,
    and_,
    bindparam,
    case,
    exists,
    false,
    func,
    or_,
    select,
)

from dealpool.deals import dates
from dealpool.deals.deal import Deal
from dealpool.deals.filters import Filter
from dealpool.store import shelves
from dealpool.store.bulk import KEYS
from dealpool.store.rows import (
    DEALS,
    NOT_RETIRED,
    Condition,
    get_all,
    matching,
    narrowing,
    of_the_level_and_tag,
    pages,
    to_deal,
)
from dealpool.store.schema import ANY, dailies, deals, places, tags
from dealpool.store.schema import shelves as shelves_table

_random = random.SystemRandom()  # unaffected by a host program's seed, or by a fork
_DRAW_BITS = 62  # so that the bias of `draw % size` is beyond measuring

_GROWTH = 4  # how many times more slots each round of `at_random` tries
_MOST_TRIES = 1_000  # slots in a round, after which all matches are listed
_QUERIES_KEPT = 64

_HAS_THE_SHELFS_TAG = exists().where(
    tags.c.deal_id == deals.c.id, tags.c.tag == shelves_table.c.tag
)

ON_SHELF = DEALS.where(
    *shelves.IS_WANTED,
    places.c.shelf_id == shelves_table.c.id,
    deals.c.id == places.c.deal_id,
    # An edit by plain SQL leaves a deal on its old shelves, but must not get it served from them.
    ~deals.c.retired,
    or_(shelves_table.c.difficulty == ANY, shelves_table.c.difficulty == deals.c.difficulty),
    or_(shelves_table.c.tag == ANY, _HAS_THE_SHELFS_TAG),
)
"""The deals on the shelf that the parameters from `shelves.key` name."""


def not_reserved_after(begun: dt.date | BindParameter[dt.date], *only: Condition) -> Condition:
    return ~exists().where(
        dailies.c.deal_id == deals.c.id, dailies.c.reserved, dailies.c.date > begun, *only
    )


_DRAWABLE = ON_SHELF.where(not_reserved_after(bindparam("begun", type_=Date)))

_DRAWN_SLOT = bindparam("draw", type_=BigInteger) % func.nullif(shelves_table.c.size, 0)
_AT_RANDOM = _DRAWABLE.where(places.c.slot == _DRAWN_SLOT)
_IN_SLOTS = _DRAWABLE.with_only_columns(deals.c.id).where(places.c.slot.in_(KEYS))
_IN_ORDER = _DRAWABLE.order_by(places.c.deal_id).limit(bindparam("count", type_=BigInteger))
_AFTER_THE_ID = _IN_ORDER.where(places.c.deal_id > bindparam("after"))
_UP_TO_THE_ID = _IN_ORDER.where(places.c.deal_id <= bindparam("after"))


def one_at_random(connection: Connection, wanted: Filter) -> Deal | None:
    """Draw one slot, in one statement. None if there is no deal, or it is reserved or unwanted."""
    parameters = {**_parameters(wanted), "draw": _random.getrandbits(_DRAW_BITS)}
    row = connection.execute(_narrowed(_AT_RANDOM, wanted), parameters).first()
    return None if row is None else to_deal(row)


def at_random(connection: Connection, wanted: Filter, count: int) -> list[Deal]:
    """A uniform sample of distinct deals; fewer than `count` only if there are no more.

    Slots of the shelf are drawn until enough hold a deal that matches, which costs the same in a
    pool of any size. If matches are too rare for that, all are listed by an index and sampled.
    """
    size, query = shelves.size(connection, wanted), _narrowed(_IN_SLOTS, wanted)
    tries = min(count * (_GROWTH if wanted.is_narrowed else 1), size)
    while True:
        ids: list[str] = []
        for slots in pages(_random.sample(range(size), tries)):
            ids += connection.scalars(query, {**_parameters(wanted), "keys": slots})
        if len(ids) >= count or tries == size:
            break
        if wanted.is_narrowed and tries >= _MOST_TRIES:
            ids = _every_id(connection, wanted)
            break
        tries = min(_GROWTH * tries, size)
    return get_all(connection, _random.sample(ids, min(count, len(ids))))


def _every_id(connection: Connection, wanted: Filter) -> list[str]:
    if not (elos := wanted.elos):
        return list(connection.scalars(select(deals.c.id).where(*on_offer(wanted), is_free())))
    # SQLite uses the index of elo only if no other index could serve the remaining conditions.
    others = unindexed(and_(NOT_RETIRED, *matching(wanted), is_free()))
    in_range = (deals.c.game == wanted.game, deals.c.elo.between(*elos))
    return list(connection.scalars(select(deals.c.id).where(*in_range, others)))


def following(connection: Connection, wanted: Filter, after: str, count: int) -> list[Deal]:
    """The next deals after the id `after`, in order of id, wrapping round at the end.

    Ids are hashes, so their order is fixed and well mixed.
    """
    found: list[Deal] = []
    for query in (_AFTER_THE_ID, _UP_TO_THE_ID):
        if len(found) < count:
            parameters = {**_parameters(wanted), "after": after, "count": count - len(found)}
            found += map(to_deal, connection.execute(_narrowed(query, wanted), parameters))
    return found


def on_offer(wanted: Filter) -> list[Condition]:
    """Conditions for one game's unretired deals that match, written so that indexes serve them."""
    conditions = [deals.c.game == wanted.game, deals.c.retired == false()]
    return [*conditions, *of_the_level_and_tag(wanted), *narrowing(wanted)]


def is_free(day: dt.date = dt.date.min, *only: Condition) -> Condition:
    """Matches deals that are not reserved for a date after `day` which has begun nowhere.

    `only` narrows the dates that count.
    """
    return not_reserved_after(max(day, dates.latest_date_begun()), *only)


def _parameters(wanted: Filter) -> dict[str, object]:
    return {**shelves.key(wanted), "begun": dates.latest_date_begun()}


def _narrowed(query: Select[Any], wanted: Filter) -> Select[Any]:
    return _with_conditions(query, wanted) if wanted.is_narrowed else query


@lru_cache(_QUERIES_KEPT)
def _with_conditions(query: Select[Any], wanted: Filter) -> Select[Any]:
    """Add the filter's other conditions, unindexed so that the query starts from the shelf."""
    return query.where(unindexed(and_(*narrowing(wanted))))


def unindexed(condition: Condition) -> Condition:
    """The same condition, wrapped in CASE so that the query planner cannot use an index for it."""
    return case((condition, 1), else_=0) == 1
