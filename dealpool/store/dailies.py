"""The calendar of daily deals: one for each game, level and date."""

import datetime as dt
import heapq
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, and_, bindparam, case, delete, func, insert, or_, select

from dealpool import dates
from dealpool.deal import Deal
from dealpool.filters import Filter
from dealpool.store import drawing, rows, shelves
from dealpool.store.bulk import KEYS
from dealpool.store.schema import ANY, dailies, deals

_random = random.SystemRandom()  # so that nobody can work out tomorrow's deal
_SPARE_DRAWS = 20

_IN_CALENDAR = [dailies.c[field] == bindparam(field) for field in ("game", "difficulty")]
"""Picks a calendar, given the parameters from `_key`."""
_FIXED = rows.DEALS.add_columns(dailies.c.date).where(
    *_IN_CALENDAR,
    dailies.c.date.between(bindparam("first"), bindparam("last")),
    deals.c.id == dailies.c.deal_id,
    rows.NOT_SET_ASIDE,
)
_FREE = delete(dailies).where(*_IN_CALENDAR, dailies.c.date.in_(KEYS))
_NO_LONGER_FITS = or_(
    deals.c.retired,
    and_(
        dailies.c.difficulty != ANY, dailies.c.difficulty != func.coalesce(deals.c.difficulty, ANY)
    ),
)


class _Usage(NamedTuple):
    """The lowest is next: an unused deal, else one that this calendar had least, and first."""

    uses_here: int
    last_day_here: dt.date
    uses_anywhere: int
    tie_break: float
    deal_id: str


def find(
    connection: Connection, wanted: Filter, first: dt.date, last: dt.date
) -> dict[dt.date, Deal]:
    """The fixed days. A deal that an audit set aside is not proven winnable, so does not count."""
    found = connection.execute(_FIXED, {**_key(wanted), "first": first, "last": last})
    return {date: rows.to_deal(row) for *row, date in found}


def fix(connection: Connection, wanted: Filter, days: Sequence[dt.date]) -> dict[dt.date, Deal]:
    """Give new deals to these days, which are in order. If no deal matches, they get none."""
    for page in rows.pages(days):
        connection.execute(_FREE, {**_key(wanted), "keys": page})
    chosen = _unused(connection, wanted, len(days)) or _least_used(connection, wanted, days)
    if not chosen:
        return {}
    fixed = dict(zip(days, chosen, strict=True))
    entries = [{**_key(wanted), "date": date, "deal_id": deal.id} for date, deal in fixed.items()]
    connection.execute(insert(dailies), entries)
    return fixed


def replace_unfit(connection: Connection, ids: Iterable[str] | None = None) -> None:
    """Replace those of these deals, or of all, that are retired or have left a calendar's level.

    Only on dates that have begun nowhere: others may have been played.
    """
    future = select(dailies).where(
        dailies.c.date > dates.latest_date_begun(), deals.c.id == dailies.c.deal_id, _NO_LONGER_FITS
    )
    if ids is None:
        unfit = list(connection.execute(future))
    else:
        named = future.where(dailies.c.deal_id.in_(KEYS))
        unfit = [
            day for page in rows.pages(ids) for day in connection.execute(named, {"keys": page})
        ]
    calendars = defaultdict(list)
    for day in unfit:
        calendars[Filter(day.game, day.difficulty or None)].append(day.date)
    for wanted, days in calendars.items():
        fix(connection, wanted, sorted(days))


def calendar(connection: Connection, wanted: Filter) -> Iterator[tuple[str | None, dt.date, Deal]]:
    """The level, date and deal of each fixed day."""
    query = rows.DEALS.add_columns(dailies.c.difficulty, dailies.c.date).where(
        deals.c.id == dailies.c.deal_id, rows.NOT_SET_ASIDE, *rows.matching(Filter(wanted.game))
    )
    if wanted.difficulty is not None:
        query = query.where(dailies.c.difficulty == wanted.difficulty)
    for *row, difficulty, date in connection.execute(query.order_by(dailies.c.date)):
        yield difficulty or None, date, rows.to_deal(row)


def _key(wanted: Filter) -> dict[str, str | None]:
    return {"game": wanted.game, "difficulty": wanted.difficulty or ANY}


def _unused(connection: Connection, wanted: Filter, count: int) -> list[Deal]:
    """Deals that no calendar has, or none if a draw finds too few: it spares a scan."""
    drawn = drawing.at_random(connection, wanted, 2 * count + _SPARE_DRAWS)
    query = select(dailies.c.deal_id).distinct().where(dailies.c.deal_id.in_(KEYS))
    pages = rows.pages(deal.id for deal in drawn)
    used = {deal_id for page in pages for deal_id in connection.scalars(query, {"keys": page})}
    unused = [deal for deal in drawn if deal.id not in used]
    return unused[:count] if len(unused) >= count else []


def _least_used(connection: Connection, wanted: Filter, days: Sequence[dt.date]) -> list[Deal]:
    day_here = case((dailies.c.difficulty == (wanted.difficulty or ANY), dailies.c.date))
    uses = select(dailies.c.deal_id, func.count(day_here), func.max(day_here), func.count())
    uses = uses.where(dailies.c.game == wanted.game).group_by(dailies.c.deal_id)
    used = {row[0]: row[1:] for row in connection.execute(uses)}
    queue = []
    offered = drawing.ON_SHELF.with_only_columns(deals.c.id)
    for deal_id in connection.scalars(offered, shelves.key(wanted)):
        here, last_day, anywhere = used.get(deal_id, (0, None, 0))
        queue.append(_Usage(here, last_day or dt.date.min, anywhere, _random.random(), deal_id))
    heapq.heapify(queue)
    ids = []
    for day in days if queue else ():
        here, last_day, anywhere, tie_break, deal_id = queue[0]
        heapq.heapreplace(
            queue, _Usage(here + 1, max(last_day, day), anywhere + 1, tie_break, deal_id)
        )
        ids.append(deal_id)
    found = rows.find(connection, set(ids))
    return [found[deal_id] for deal_id in ids]
