"""Whole rows of the calendars: reading and replacing them, and recording how they change."""

import datetime as dt
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, bindparam, delete, insert, select

from dealpool.deals.choices import Day
from dealpool.deals.filters import Filter
from dealpool.store import histories, rows, versions
from dealpool.store.schema import ANY, dailies, deals

_KEY = ("game", "difficulty", "date")


def every_day(connection: Connection, *conditions: rows.Condition) -> list[Day]:
    """The fixed dates of every calendar. One whose deal an audit set aside is not fixed."""
    query = select(dailies).where(deals.c.id == dailies.c.deal_id, rows.NOT_SET_ASIDE, *conditions)
    return [Day(*row) for row in connection.execute(query)]


def replace_days(connection: Connection, cleared: Collection[Day], fixed: Collection[Day]) -> None:
    if keys := [{name: getattr(day, name) for name in _KEY} for day in (*cleared, *fixed)]:
        versions.check_writable(connection, *dailies.c)
        is_that_day = (dailies.c[name] == bindparam(name) for name in _KEY)
        connection.execute(delete(dailies).where(*is_that_day), keys)
    if fixed:
        connection.execute(insert(dailies), [day._asdict() for day in fixed])


@contextmanager
def recorded(
    connection: Connection, calendar: Filter, dates: Collection[dt.date]
) -> Iterator[None]:
    """Add what the block does to these dates of a calendar to their histories."""
    query = select(dailies).where(
        dailies.c.game == calendar.game,
        dailies.c.difficulty == (calendar.difficulty or ANY),
        dailies.c.date.between(min(dates), max(dates)),
    )
    before = [Day(*row) for row in connection.execute(query)]
    yield
    after = [Day(*row) for row in connection.execute(query)]
    histories.record(connection, *({d.choice: d.value for d in days} for days in (before, after)))
