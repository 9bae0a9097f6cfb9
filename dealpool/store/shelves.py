"""Shelves: numbered lists of deals, from which a uniform draw is one look-up in any pool.

A *shelf* holds the unretired deals of one game, level and tag, where the level and the tag may be
"any". So a hard Wasp deal with no tags is on two: Wasp, and hard Wasp. A deal's *place* is its row
in the table `places`, and a shelf's places have *slots* numbered from 0 with no gaps.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from dealpool.deals.deal import Deal
from dealpool.deals.filters import Filter
from dealpool.store.bulk import KEYS, insert_rows
from dealpool.store.rows import Condition, pages
from dealpool.store.schema import ANY, places, shelves


class Shelf(NamedTuple):
    id: int
    size: int


_KEY = ("game", "difficulty", "tag")
IS_WANTED: list[Condition] = [shelves.c[field] == bindparam(field) for field in _KEY]
"""Picks a shelf, given the parameters from `key`."""

_TWO_GAMES = (
    select(shelves.c.game).where(shelves.c.difficulty == ANY, shelves.c.tag == ANY).limit(2)
)

_KINDS_OF_DEAL_CACHED = 256


def key(wanted: Filter) -> dict[str, str]:
    """The game, level and tag of the filter's shelf, with `ANY` for each that is left out."""
    return {field: getattr(wanted, field) or ANY for field in _KEY}


def find(connection: Connection, wanted: Filter) -> Shelf | None:
    query = select(shelves.c.id, shelves.c.size).where(*IS_WANTED)
    row = connection.execute(query, key(wanted)).first()
    return None if row is None else Shelf(*row)


def size(connection: Connection, wanted: Filter) -> int:
    shelf = find(connection, wanted)
    return 0 if shelf is None else shelf.size


def games_on_offer(connection: Connection) -> list[str]:
    whole_games = (shelves.c.difficulty == ANY, shelves.c.tag == ANY, shelves.c.size > 0)
    return sorted(connection.scalars(select(shelves.c.game).where(*whole_games)))


def only_game(connection: Connection) -> str | None:
    """The one game that the pool has ever offered, or None if there are none or several."""
    games: Sequence[str] = connection.scalars(_TWO_GAMES).all()
    return games[0] if len(games) == 1 else None


def filters_of(deal: Deal) -> Collection[Filter]:
    """The shelves on which a deal belongs, each as the filter that picks it."""
    return () if deal.retired else _filters(deal.game, deal.difficulty, deal.tags)


@lru_cache(_KINDS_OF_DEAL_CACHED)
def _filters(game: str, difficulty: str | None, tags: tuple[str, ...]) -> Collection[Filter]:
    levels = (None, difficulty) if difficulty else (None,)
    return tuple(Filter(game, level, tag) for level in levels for tag in (None, *tags))


def shelve(connection: Connection, deals: Iterable[Deal]) -> None:
    """Add each deal to every shelf on which it belongs and is not yet."""
    for wanted, ids in _grouped((deal.id, filters_of(deal)) for deal in deals).items():
        shelf = find(connection, wanted) or _add_shelf(connection, wanted)
        present = _slots(connection, shelf, ids)
        absent = (deal_id for deal_id in ids if deal_id not in present)
        if new := [(shelf.id, slot, deal_id) for slot, deal_id in enumerate(absent, shelf.size)]:
            insert_rows(connection, places, new)
            _resize(connection, shelf, shelf.size + len(new))


def reshelve(connection: Connection, changes: Sequence[tuple[Deal, Deal]]) -> None:
    """Move edited deals to their new shelves. Each is given as it was and as it is now."""
    changes = [(old, new) for old, new in changes if filters_of(old) != filters_of(new)]
    leaving = ((old.id, {*filters_of(old)} - {*filters_of(new)}) for old, new in changes)
    for wanted, ids in _grouped(leaving).items():
        if shelf := find(connection, wanted):
            _vacate(connection, shelf, sorted(_slots(connection, shelf, ids).values()))
    shelve(connection, (new for _, new in changes))


def unshelved(connection: Connection, deals: Iterable[Deal]) -> set[str]:
    """The ids of deals that lack a place, as they do after an edit by plain SQL."""
    missing: set[str] = set()
    for wanted, ids in _grouped((deal.id, filters_of(deal)) for deal in deals).items():
        shelf = find(connection, wanted)
        missing |= set(ids).difference(_slots(connection, shelf, ids) if shelf else ())
    return missing


def _grouped(deals: Iterable[tuple[str, Iterable[Filter]]]) -> dict[Filter, list[str]]:
    """Turn pairs of a deal's id and its shelves into the ids for each shelf."""
    ids = defaultdict(list)
    for deal_id, filters in deals:
        for wanted in filters:
            ids[wanted].append(deal_id)
    return ids


def _add_shelf(connection: Connection, wanted: Filter) -> Shelf:
    shelf = Shelf(id=1 + (connection.scalar(select(func.max(shelves.c.id))) or 0), size=0)
    connection.execute(insert(shelves), key(wanted) | shelf._asdict())
    return shelf


def _slots(connection: Connection, shelf: Shelf, ids: Sequence[str]) -> dict[str, int]:
    """The slot of each of these deals that is on the shelf, by id."""
    query = select(places.c.deal_id, places.c.slot).where(
        places.c.shelf_id == shelf.id, places.c.deal_id.in_(KEYS)
    )
    return {
        deal_id: slot
        for page in pages(ids)
        for deal_id, slot in connection.execute(query, {"keys": page})
    }


def _vacate(connection: Connection, shelf: Shelf, slots: Sequence[int]) -> None:
    """Empty these slots, and close the gaps with deals from the end of the shelf."""
    on_shelf = places.c.shelf_id == shelf.id
    for page in pages(slots):
        connection.execute(delete(places).where(on_shelf, places.c.slot.in_(KEYS)), {"keys": page})
    new_size = shelf.size - len(slots)
    gaps = [slot for slot in slots if slot < new_size]
    stragglers = sorted({*range(new_size, shelf.size)} - {*slots})
    if gaps:
        move = update(places).where(on_shelf, places.c.slot == bindparam("old"))
        moves = [{"old": old, "new": new} for old, new in zip(stragglers, gaps, strict=True)]
        connection.execute(move.values(slot=bindparam("new")), moves)
    _resize(connection, shelf, new_size)


def _resize(connection: Connection, shelf: Shelf, new_size: int) -> None:
    connection.execute(update(shelves).where(shelves.c.id == shelf.id).values(size=new_size))
