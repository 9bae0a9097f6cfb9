"""Handing deals out: at random, in turn, or by date."""

import datetime as dt

from dealpool import dates
from dealpool.deal import Deal
from dealpool.errors import InputError, NotFoundError, ReadOnlyPoolError
from dealpool.filters import Filter
from dealpool.limits import MAX_SCHEDULE_DAYS
from dealpool.store import Connection, dailies, drawing
from dealpool.store.backend import Backend

_MORE_THAN_ANY_POOL = 2**62


def fetch(backend: Backend, wanted: Filter, count: int, after: str | None) -> list[Deal]:
    if count < 1:
        raise InputError(f"The count of deals must be at least 1, not {count}.")
    if count == 1 and after is None:
        with backend.reading() as connection:
            if deal := drawing.one_at_random(connection, wanted):
                return [deal]
    with backend.snapshot() as connection:
        if after is None:
            deals = drawing.at_random(connection, wanted, count)
        else:
            deals = drawing.following(connection, wanted, after, min(count, _MORE_THAN_ANY_POOL))
    if not deals:
        raise nothing_matches(wanted)
    return deals


def daily(backend: Backend, wanted: Filter, date: dt.date) -> Deal:
    with backend.reading() as connection:
        if deal := dailies.find(connection, wanted, date):
            return deal
    unscheduled = f"No {wanted} is scheduled for {date}"
    if not dates.is_today_somewhere(date):
        raise NotFoundError(f"{unscheduled}; fix one with dealpool schedule.")
    try:
        with backend.writing() as connection:
            return _fixed(connection, wanted, date)
    except ReadOnlyPoolError:
        raise NotFoundError(
            f"{unscheduled}, and the pool is read-only; run dealpool schedule where it is not."
        ) from None


def schedule(backend: Backend, wanted: Filter, first: dt.date, days: int) -> dict[dt.date, Deal]:
    if not 1 <= days <= MAX_SCHEDULE_DAYS:
        raise InputError(
            f"The days to schedule must be from 1 to {MAX_SCHEDULE_DAYS:,}, not {days}."
        )
    if (dt.date.max - first).days < days - 1:
        raise InputError(f"The calendar ends on {dt.date.max}.")
    with backend.writing() as connection:
        calendar = (first + dt.timedelta(days=day) for day in range(days))
        return {date: _fixed(connection, wanted, date) for date in calendar}


def nothing_matches(wanted: Filter) -> NotFoundError:
    if wanted.tag:
        cure = "label some with dealpool tag"
    elif wanted.difficulty:
        cure = "add some with dealpool generate, or grade those it has with dealpool tag"
    else:
        cure = "add some with dealpool generate"
    return NotFoundError(f"The pool offers no {wanted}; {cure}.")


def _fixed(connection: Connection, wanted: Filter, date: dt.date) -> Deal:
    deal = dailies.find(connection, wanted, date) or dailies.fix(connection, wanted, date)
    if deal is None:
        raise nothing_matches(wanted)
    return deal
