"""Handing deals out: at random, in turn, or by date."""

import datetime as dt

from dealpool import dates
from dealpool.deal import Deal
from dealpool.errors import InputError, NotFoundError, ReadOnlyPoolError
from dealpool.filters import Filter
from dealpool.games import Game
from dealpool.games.cards import format_cards
from dealpool.games.ids import deal_id
from dealpool.games.shuffles import Numbering
from dealpool.limits import MAX_SCHEDULE_DAYS
from dealpool.store import dailies, drawing, rows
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


def by_number(backend: Backend, game: Game, numbering: Numbering, number: str) -> Deal:
    """Found by its cards, so also if it was stored without its number."""
    wanted = deal_id(game.name, format_cards(numbering.deck(number)))
    with backend.reading() as connection:
        if deal := rows.find(connection, [wanted]).get(wanted):
            return deal
    raise NotFoundError(
        f"The pool has no {game.name} deal of {numbering.name} number {numbering.spelled(number)}; "
        "dealpool solve says whether it can be won, and dealpool import adds it."
    )


def daily(backend: Backend, wanted: Filter, date: dt.date) -> Deal:
    try:
        return daily_if_fixed(backend, wanted, date) or schedule(backend, wanted, date, 1)[date]
    except ReadOnlyPoolError:
        raise NotFoundError(
            f"No {wanted} is scheduled for {date}, and the pool is read-only; "
            "run dealpool schedule where it is not."
        ) from None


def daily_if_fixed(backend: Backend, wanted: Filter, date: dt.date) -> Deal | None:
    """The part of `daily` that only reads. None if the date has yet to be fixed, and may be."""
    with backend.reading() as connection:
        deal = dailies.find(connection, wanted, date, date).get(date)
    if deal is None and not dates.is_today_somewhere(date):
        raise NotFoundError(f"No {wanted} is scheduled for {date}; fix one with dealpool schedule.")
    return deal


def schedule(backend: Backend, wanted: Filter, first: dt.date, days: int) -> dict[dt.date, Deal]:
    if not 1 <= days <= MAX_SCHEDULE_DAYS:
        raise InputError(
            f"The days to schedule must be from 1 to {MAX_SCHEDULE_DAYS:,}, not {days}."
        )
    if (dt.date.max - first).days < days - 1:
        raise InputError(f"The calendar ends on {dt.date.max}.")
    calendar = [first + dt.timedelta(days=day) for day in range(days)]
    with backend.writing() as connection:
        fixed = dailies.find(connection, wanted, first, calendar[-1])
        if free := [date for date in calendar if date not in fixed]:
            fixed |= dailies.fix(connection, wanted, free)
        if len(fixed) < days:
            raise nothing_matches(wanted)
    return {date: fixed[date] for date in calendar}


def nothing_matches(wanted: Filter) -> NotFoundError:
    if wanted.tag:
        cure = "label some with dealpool tag"
    elif wanted.difficulty:
        cure = "add some with dealpool generate, or grade those it has with dealpool tag"
    else:
        cure = "add some with dealpool generate"
    return NotFoundError(f"The pool offers no {wanted}; {cure}.")
