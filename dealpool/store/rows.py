"""Reading deals."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, bindparam, case, exists, func, or_, select

from dealpool.deal import Deal
from dealpool.errors import NotFoundError
from dealpool.filters import Filter
from dealpool.store.backend import Backend
from dealpool.store.bulk import KEYS
from dealpool.store.schema import deals, tags

Item = TypeVar("Item")
Condition = ColumnElement[bool]

PAGE = 500
"""Rows or keys in one statement. With all its other parameters, SQLite before 3.32 takes 999."""

_BETWEEN_TAGS = "\n"  # No tag has a control character.
_TAGS = (
    select(func.aggregate_strings(tags.c.tag, _BETWEEN_TAGS))
    .where(tags.c.deal_id == deals.c.id)
    .scalar_subquery()
)

DEALS = select(deals, _TAGS)
"""Selects rows for `to_deal`. The table's columns are in the order of `Deal`'s fields."""

_BY_ID = DEALS.where(deals.c.id == bindparam("id"))
_BY_IDS = DEALS.where(deals.c.id.in_(KEYS))


def to_deal(row: Sequence[Any]) -> Deal:
    *columns, joined_tags = row
    columns.append(tuple(sorted(joined_tags.split(_BETWEEN_TAGS))) if joined_tags else ())
    return Deal(*columns)


def pages(items: Iterable[Item]) -> Iterator[list[Item]]:
    remaining = iter(items)
    while page := list(islice(remaining, PAGE)):
        yield page


def get(connection: Connection, deal_id: str) -> Deal:
    row = connection.execute(_BY_ID, {"id": deal_id}).first()
    if row is None:
        raise _no_such_deal(deal_id)
    return to_deal(row)


def get_all(connection: Connection, ids: Sequence[str]) -> list[Deal]:
    """The deals with these ids, in their order and once each. All must exist."""
    found = find(connection, ids)
    try:
        return [found[deal_id] for deal_id in dict.fromkeys(ids)]
    except KeyError as missing:
        raise _no_such_deal(missing.args[0]) from None


def find(connection: Connection, ids: Iterable[str]) -> dict[str, Deal]:
    """Those of the ids that are in the pool, with their deals."""
    return {
        row.id: to_deal(row)
        for page in pages(ids)
        for row in connection.execute(_BY_IDS, {"keys": page})
    }


def _no_such_deal(deal_id: str) -> NotFoundError:
    return NotFoundError(f"The pool has no deal {deal_id}.")


def matching(wanted: Filter) -> list[Condition]:
    """Conditions for a scan in order of id."""
    # Through `concat`, a column is no use to an index. SQLite would otherwise find the deals by
    # `deals_by_grade`, and sort all of them again for each page.
    conditions = []
    if wanted.game is not None:
        conditions.append(deals.c.game.concat("") == wanted.game)
    if wanted.difficulty is not None:
        conditions.append(deals.c.difficulty == wanted.difficulty)
    if wanted.tag is not None:
        tagged = tags.alias()
        conditions.append(
            exists().where(tagged.c.deal_id == deals.c.id, tagged.c.tag == wanted.tag)
        )
    return conditions


NOT_RETIRED = ~deals.c.retired
NOT_SET_ASIDE = or_(deals.c.fault.is_(None), NOT_RETIRED)
SET_ASIDE = ~NOT_SET_ASIDE


def has_fault_like(pattern: str) -> Condition:
    return deals.c.fault.like(pattern)


def has_id_in(page: Sequence[str]) -> Condition:
    return deals.c.id.in_(page)


def graded_before(versions: Mapping[str, int]) -> Condition:
    """Ungraded, or graded by an older grader than the one given for the deal's game."""
    return or_(
        deals.c.grader_version.is_(None),
        deals.c.grader_version < case(dict(versions), value=deals.c.game),
        deals.c.rating.is_(None),
        deals.c.difficulty.is_(None),
    )


def count(connection: Connection, conditions: Sequence[Condition]) -> int:
    return connection.scalar(select(func.count()).select_from(deals).where(*conditions)) or 0


def scan(source: Backend | Connection, conditions: Sequence[Condition]) -> Iterator[Deal]:
    """Deals in order of id, a page at a time. A backend holds no transaction between pages."""
    first = DEALS.where(*conditions).order_by(deals.c.id).limit(PAGE)
    query = first
    while True:
        if isinstance(source, Connection):
            page = source.execute(query).all()
        else:
            with source.reading() as connection:
                page = connection.execute(query).all()
        yield from map(to_deal, page)
        if len(page) < PAGE:
            return
        query = first.where(deals.c.id > page[-1].id)


_IS_NUMBERED = (deals.c.number.is_not(None), NOT_RETIRED)


def numbered_games(connection: Connection, wanted: Filter) -> list[str]:
    query = select(deals.c.game).distinct().where(*matching(wanted), *_IS_NUMBERED)
    return sorted(connection.scalars(query))


def numbers(connection: Connection, wanted: Filter) -> Iterator[str]:
    """The game numbers of unretired deals, lowest first."""
    query = select(deals.c.number).where(*matching(wanted), *_IS_NUMBERED)
    in_order = query.order_by(func.length(deals.c.number), deals.c.number)
    yield from connection.scalars(in_order)
