"""Drawing deals from the shelves: at random, or in the fixed order of their ids."""

import random

from sqlalchemy import BigInteger, Connection, bindparam, exists, func, or_

from dealpool.deal import Deal
from dealpool.filters import Filter
from dealpool.store import shelves
from dealpool.store.bulk import KEYS
from dealpool.store.rows import DEALS, pages, to_deal
from dealpool.store.schema import ANY, deals, places, tags
from dealpool.store.schema import shelves as shelves_table

_random = random.SystemRandom()  # unaffected by a host program's seed, or by a fork
_DRAW_BITS = 62  # so that the bias of `draw % size` is beyond measuring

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

_DRAWN_SLOT = bindparam("draw", type_=BigInteger) % func.nullif(shelves_table.c.size, 0)
_AT_RANDOM = ON_SHELF.where(places.c.slot == _DRAWN_SLOT)
_IN_SLOTS = ON_SHELF.where(places.c.slot.in_(KEYS))
_IN_ORDER = ON_SHELF.order_by(places.c.deal_id).limit(bindparam("count", type_=BigInteger))
_REST_OF_LAP = _IN_ORDER.where(places.c.deal_id > bindparam("after"))
_NEXT_LAP = _IN_ORDER.where(places.c.deal_id <= bindparam("after"))


def one_at_random(connection: Connection, wanted: Filter) -> Deal | None:
    """A uniform draw in one statement. None if the shelf is empty, or the place is out of date."""
    parameters = {**shelves.key(wanted), "draw": _random.getrandbits(_DRAW_BITS)}
    row = connection.execute(_AT_RANDOM, parameters).first()
    return None if row is None else to_deal(row)


def at_random(connection: Connection, wanted: Filter, count: int) -> list[Deal]:
    """A uniform sample of distinct deals; fewer than `count` only if there are no more."""
    size = shelves.size(connection, wanted)
    tries = min(count, size)
    while True:
        drawn: list[Deal] = []
        for slots in pages(_random.sample(range(size), tries)):
            parameters = {**shelves.key(wanted), "keys": slots}
            drawn += map(to_deal, connection.execute(_IN_SLOTS, parameters))
        if len(drawn) >= count or tries == size:
            return _random.sample(drawn, min(count, len(drawn)))
        tries = min(2 * tries, size)  # Some places were out of date.


def following(connection: Connection, wanted: Filter, after: str, count: int) -> list[Deal]:
    """The next deals in a circle. Ids are hashes, so their order is fixed and well mixed."""
    found: list[Deal] = []
    for query in (_REST_OF_LAP, _NEXT_LAP):
        if len(found) < count:
            parameters = {**shelves.key(wanted), "after": after, "count": count - len(found)}
            found += map(to_deal, connection.execute(query, parameters))
    return found
