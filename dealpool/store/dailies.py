"""The calendar of daily deals: one for each game, level and date."""

import datetime as dt
from collections.abc import Iterator

from sqlalchemy import Connection, delete, exists, func, insert, select

from dealpool import dates
from dealpool.deal import Deal
from dealpool.filters import Filter
from dealpool.store import drawing, rows, shelves
from dealpool.store.schema import ANY, dailies, deals

_DRAWS_BEFORE_A_SCAN = 20


def find(connection: Connection, wanted: Filter, date: dt.date) -> Deal | None:
    """A deal that an audit has set aside is not proven winnable, so it does not count."""
    query = rows.DEALS.where(deals.c.id == dailies.c.deal_id, rows.NOT_SET_ASIDE)
    row = connection.execute(query.where(*_is_day(wanted, date))).first()
    return None if row is None else rows.to_deal(row)


def fix(connection: Connection, wanted: Filter, date: dt.date) -> Deal | None:
    """Give a deal to a date that has none. Returns None if no deal matches."""
    connection.execute(delete(dailies).where(*_is_day(wanted, date)))
    deal = _unused(connection, wanted) or _least_used(connection, wanted)
    if deal is not None:
        day = {"game": wanted.game, "difficulty": wanted.difficulty or ANY, "date": date}
        connection.execute(insert(dailies), {**day, "deal_id": deal.id})
    return deal


def withdraw_retired(connection: Connection) -> None:
    """Replace retired deals on dates that have begun nowhere. Others may have been played."""
    is_retired = exists().where(deals.c.id == dailies.c.deal_id, deals.c.retired)
    future = select(dailies).where(dailies.c.date > dates.latest_date_begun(), is_retired)
    for day in connection.execute(future.order_by(dailies.c.date)).all():
        fix(connection, Filter(day.game, day.difficulty or None), day.date)


def calendar(connection: Connection, wanted: Filter) -> Iterator[tuple[str | None, dt.date, Deal]]:
    """The level, date and deal of each fixed day."""
    query = rows.DEALS.add_columns(dailies.c.difficulty, dailies.c.date).where(
        deals.c.id == dailies.c.deal_id, rows.NOT_SET_ASIDE, *rows.matching(Filter(wanted.game))
    )
    if wanted.difficulty is not None:
        query = query.where(dailies.c.difficulty == wanted.difficulty)
    for *row, difficulty, date in connection.execute(query.order_by(dailies.c.date)):
        yield difficulty or None, date, rows.to_deal(row)


def _is_day(wanted: Filter, date: dt.date) -> list[rows.Condition]:
    return [
        dailies.c.game == wanted.game,
        dailies.c.difficulty == (wanted.difficulty or ANY),
        dailies.c.date == date,
    ]


def _unused(connection: Connection, wanted: Filter) -> Deal | None:
    """Drawn at random, so that nobody can work out tomorrow's deal."""
    for _ in range(_DRAWS_BEFORE_A_SCAN):
        deal = drawing.one_at_random(connection, wanted)
        if deal and not connection.scalar(select(exists().where(dailies.c.deal_id == deal.id))):
            return deal
    return None


def _least_used(connection: Connection, wanted: Filter) -> Deal | None:
    """An unused deal if any is left; else the one that this calendar has had least, and first."""
    uses = select(func.count()).where(dailies.c.deal_id == deals.c.id)
    uses_here = uses.where(dailies.c.difficulty == (wanted.difficulty or ANY))
    last_day_here = uses_here.with_only_columns(func.max(dailies.c.date))
    order = (query.scalar_subquery() for query in (uses_here, last_day_here, uses))
    query = drawing.ON_SHELF.order_by(*order, func.random()).limit(1)
    row = connection.execute(query, shelves.key(wanted)).first()
    return None if row is None else rows.to_deal(row)
