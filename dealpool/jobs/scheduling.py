"""Scheduling daily deals. A date is *fixed* once it has a deal, and *pinned* if set by hand."""

import datetime as dt
import logging
from collections.abc import Iterable
from typing import NamedTuple

from dealpool.deals import dates
from dealpool.deals.deal import Deal
from dealpool.deals.filters import Filter
from dealpool.errors import InputError, NotFoundError, ReadOnlyPoolError
from dealpool.jobs.fetching import nothing_matches, other_games
from dealpool.limits import MAX_SCHEDULE_DAYS
from dealpool.store import Connection, dailies, drawing, rows
from dealpool.store.backend import Backend
from dealpool.store.days import recorded

log = logging.getLogger(__name__)

Calendar = dict[dt.date, Deal]


class Manner(NamedTuple):
    ramp: bool = False  # Each week gets harder from Monday to Sunday.
    reserve: bool = True  # The deals are kept from other uses until their dates.
    no_repeats: bool = False  # Fail rather than give a calendar the same deal twice.


class Request(NamedTuple):
    wanted: Filter
    start: dt.date | str | None
    days: int | None
    manner: Manner
    pinned: str | None  # the id of the deal to set by hand
    clears: bool
    lists: bool


def carry_out(backend: Backend, request: Request) -> Calendar:
    """List, clear, pin or fix the request's dates. Returns those dates, with their deals."""
    wanted, start, days, manner, pinned, clears, lists = request
    _check_makes_sense(request)
    first = dates.parse_date(start)
    if lists:
        return _listed(backend, wanted, first, days)
    if start is None:
        raise InputError("Name the first date with --from, as in --from today.")
    if clears:
        return _clear(backend, wanted, first, 1 if days is None else days)
    if pinned:
        return _pin(backend, wanted.difficulty, first, pinned, manner.reserve)
    if days is None:
        raise InputError("Say how many days to fix with --days.")
    return _schedule(backend, wanted, first, days, manner)


def _check_makes_sense(request: Request) -> None:
    """Refuse --list, --clear or --set together, or with an option that it would ignore.

    All three take --days, but --set only as 1.
    """
    wanted, manner = request.wanted, request.manner
    clashing = {  # The three come first, so that the message ends with one of them.
        "--list": request.lists,
        "--clear": request.clears,
        "--set": request.pinned,
        "--days": request.pinned and request.days not in (None, 1),
        "--ramp": manner.ramp,
        "--no-repeats": manner.no_repeats,
        "A filter of deals": wanted.tag or wanted.is_narrowed,
    }
    flags = [flag for flag, applies in clashing.items() if applies]
    if len(flags) > 1 and (request.lists or request.clears or request.pinned):
        raise InputError(f"{flags[1]} cannot go with {flags[0]}; leave one of them out.")


def daily(backend: Backend, wanted: Filter, date: dt.date) -> Deal:
    """The date's deal. It is chosen now if the date has none, and is today somewhere."""
    if deal := daily_if_fixed(backend, wanted, date):
        return deal
    try:
        with backend.writing() as connection, recorded(connection, wanted, [date]):
            return _fill(connection, wanted, [date], ramp=False)[0][date]
    except ReadOnlyPoolError:
        cure = f"the pool is read-only, so where it is not, run {_command_for(wanted, date)}"
        raise _not_scheduled(backend, wanted, date, cure) from None


def daily_if_fixed(backend: Backend, wanted: Filter, date: dt.date) -> Deal | None:
    """The date's deal, without writing. None if it has none yet, and is today somewhere.

    Only such a date is fixed on demand, so any other date without a deal raises `NotFoundError`.
    """
    with backend.reading() as connection:
        deal = dailies.find(connection, wanted, date, date).get(date)
    if deal is None and not dates.is_today_somewhere(date):
        raise _not_scheduled(backend, wanted, date, f"fix one with {_command_for(wanted, date)}")
    return deal


def calendar_with(backend: Backend, wanted: Filter, date: dt.date) -> Filter:
    """The level's calendar if it has this date, and otherwise the game's own."""
    with backend.reading() as connection:
        return wanted if dailies.find(connection, wanted, date, date) else Filter(wanted.game)


def _command_for(wanted: Filter, date: dt.date) -> str:
    return f"{wanted.command('schedule')} --from {date} --days 1"


def _not_scheduled(backend: Backend, wanted: Filter, date: dt.date, cure: str) -> NotFoundError:
    with backend.reading() as connection:
        cure = other_games(connection, wanted) or cure
    return NotFoundError(f"No {wanted} is scheduled for {date}; {cure}.")


def _schedule(
    backend: Backend, wanted: Filter, first: dt.date, days: int, manner: Manner
) -> Calendar:
    span = _span(first, days)
    with backend.writing() as connection, recorded(connection, wanted, span):
        calendar, new = _fill(connection, wanted, span, manner.ramp)
        uses = dailies.uses(connection, wanted)
        ids = {deal.id for deal in new.values()}
        repeats = min(len(new), sum(uses[deal_id] - 1 for deal_id in ids))
        if repeats and manner.no_repeats:
            raise NotFoundError(
                f"{repeats:,} of these days would repeat a {wanted}, so none is fixed; "
                f"add more with {wanted.command('generate')}."
            )
        if manner.reserve:
            _reserve(connection, wanted, calendar)
        _note_kept(connection, wanted, {d: calendar[d] for d in span if d not in new}, manner)
        _note_shown_early(connection, wanted, calendar.values())
    if repeats:
        log.warning("The deals ran out, so %s of these days repeat one.", f"{repeats:,}")
    return calendar


def _pin(
    backend: Backend, level: str | None, date: dt.date, deal_id: str, reserve: bool
) -> Calendar:
    with backend.writing() as connection:
        deal = rows.get(connection, deal_id)
        if deal.retired:
            raise InputError(f"Deal {deal.id} is retired, so it cannot be a daily deal.")
        wanted = Filter(deal.game, level)
        present = dailies.find(connection, wanted, date, date)
        _refuse_if_begun(day for day in present if present[day].id != deal.id)
        with recorded(connection, wanted, [date]):
            dailies.pin(connection, wanted, date, deal)
            if reserve:
                _reserve(connection, wanted, {date: deal})
        _note_shown_early(connection, wanted, [deal])
        if (uses := dailies.uses(connection, wanted)[deal.id]) > 1:
            log.warning("This calendar now has %s on %d dates.", deal.id, uses)
    return {date: deal}


def _reserve(connection: Connection, wanted: Filter, calendar: Calendar) -> None:
    """Reserve these dates, and warn of each level that this leaves with no deal to draw."""
    dailies.reserve(connection, wanted, calendar)
    begun = dates.latest_date_begun()
    levels = {deal.difficulty for date, deal in calendar.items() if date > begun}
    for shelf in sorted((Filter(wanted.game, level) for level in levels), key=str):
        if not drawing.following(connection, shelf, after="", count=1):
            log.warning(
                "Every %s is now reserved, so none is left to draw; add more with %s, "
                "or --clear some dates.",
                shelf,
                shelf.command("generate"),
            )


def _clear(backend: Backend, wanted: Filter, first: dt.date, days: int) -> Calendar:
    """Take the deals off these dates. Returns the dates that had one, with their deals."""
    span = _span(first, days)
    with backend.writing() as connection, recorded(connection, wanted, span):
        cleared = dailies.find(connection, wanted, first, span[-1])
        _refuse_if_begun(cleared)
        dailies.free(connection, wanted, span)
    return dict(sorted(cleared.items()))


def _listed(backend: Backend, wanted: Filter, first: dt.date, days: int | None) -> Calendar:
    last = dt.date.max if days is None else _span(first, days)[-1]
    with backend.reading() as connection:
        return dict(sorted(dailies.find(connection, wanted, first, last).items()))


def _span(first: dt.date, days: int) -> list[dt.date]:
    if not 1 <= days <= MAX_SCHEDULE_DAYS:
        raise InputError(
            f"The days to schedule must be from 1 to {MAX_SCHEDULE_DAYS:,}, not {days}."
        )
    if (dt.date.max - first).days < days - 1:
        raise InputError(f"The calendar ends on {dt.date.max}.")
    return [first + dt.timedelta(days=day) for day in range(days)]


def _fill(
    connection: Connection, wanted: Filter, span: list[dt.date], ramp: bool
) -> tuple[Calendar, Calendar]:
    """Fix each date of `span` that has no deal. Returns all its dates, and the newly fixed ones."""
    fixed, new = dailies.find(connection, wanted, span[0], span[-1]), {}
    if unfixed := [date for date in span if date not in fixed]:
        new = (dailies.fix_rising if ramp else dailies.fix)(connection, wanted, unfixed)
    if len(new) < len(unfixed):
        raise nothing_matches(connection, wanted, needs_grades=ramp)
    return {date: fixed.get(date) or new[date] for date in span}, new


def _note_kept(connection: Connection, wanted: Filter, kept: Calendar, manner: Manner) -> None:
    """Warn of dates that were already fixed, and so ignore the filter, --no-repeats or --ramp."""
    asked = rows.matching(wanted._replace(difficulty=None))  # A pinned deal may be of any level.
    matching = {
        deal.id
        for page in rows.pages({deal.id for deal in kept.values()})
        for deal in rows.scan(connection, [*asked, rows.has_id_in(page)])
    }
    uses = dailies.uses(connection, wanted) if kept and manner.no_repeats else {}
    unmet = {
        "the filter": [day for day, deal in kept.items() if deal.id not in matching],
        "--no-repeats": [day for day, deal in kept.items() if uses.get(deal.id, 0) > 1],
        "--ramp": [*kept] if manner.ramp else [],
    }
    for what, days in unmet.items():
        if days:
            log.warning(
                "Despite %s, %s keeps the deal that it had; to choose again, --clear it first.",
                what,
                dates.in_words(days),
            )


def _note_shown_early(connection: Connection, wanted: Filter, deals: Iterable[Deal]) -> None:
    if early := dailies.shown_early(connection, wanted.game) & {deal.id for deal in deals}:
        log.warning(
            "Reserved deals that another calendar shows before their date: %s, such as %s.",
            f"{len(early):,}",
            min(early),
        )


def _refuse_if_begun(days: Iterable[dt.date]) -> None:
    if begun := [day for day in days if day <= dates.latest_date_begun()]:
        raise InputError(
            f"{max(begun)} has begun somewhere and may have been played, so it cannot change."
        )
