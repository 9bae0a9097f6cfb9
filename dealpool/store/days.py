"""Reading and replacing whole rows of the calendars, for `db sync`."""

import datetime as dt
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select

from dealpool.store import rows, versions
from dealpool.store.schema import dailies, deals

_KEY = ("game", "difficulty", "date")


class Day(NamedTuple):
    """One date of one calendar, with all that is stored about it."""

    game: str
    difficulty: str  # empty in the calendar of any level
    date: dt.date
    deal_id: str
    reserved: bool
    pinned: bool
    filter: str | None  # what its deal was chosen by, if more than game and level

    @property
    def key(self) -> tuple[str, str, dt.date]:
        return self.game, self.difficulty, self.date


def every_day(connection: Connection) -> list[Day]:
    """The fixed dates of every calendar. One whose deal an audit set aside is not fixed."""
    query = select(dailies).where(deals.c.id == dailies.c.deal_id, rows.NOT_SET_ASIDE)
    return [Day(*row) for row in connection.execute(query)]


def replace_days(connection: Connection, cleared: Collection[Day], fixed: Collection[Day]) -> None:
    versions.check_writable(connection, *dailies.c)
    if keys := [dict(zip(_KEY, day.key, strict=True)) for day in (*cleared, *fixed)]:
        is_that_day = (dailies.c[name] == bindparam(name) for name in _KEY)
        connection.execute(delete(dailies).where(*is_that_day), keys)
    if fixed:
        connection.execute(insert(dailies), [day._asdict() for day in fixed])
