"""The calendars of daily deals: one deal for each game, level and date.

A date is *fixed* once it has a deal, and *pinned* if that deal was chosen by hand. A *reserved*
date's deal is not handed out until that date has begun somewhere on Earth.
"""

import datetime as dt
import heapq
import logging
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, case, delete, exists, func, insert, select, update

from dealpool.deals import dates
from dealpool.deals.choices import Day
from dealpool.deals.deal import Deal
from dealpool.deals.filters import Filter
from dealpool.deals.labels import BUILT_IN_LABELS
from dealpool.store import drawing, rows, versions
from dealpool.store.bulk import KEYS
from dealpool.store.days import recorded
from dealpool.store.schema import ANY, dailies, deals, tags

log = logging.getLogger(__name__)

_random = random.SystemRandom()  # so that nobody can work out tomorrow's deal
_SPARE_DRAWS = 20  # drawn beyond twice the need, since some may be in a calendar
_WEEK = 7

_IN_CALENDAR = [dailies.c[field] == bindparam(field) for field in ("game", "difficulty")]
"""Picks a calendar, given the parameters from `_key`."""
_FIXED = rows.DEALS.add_columns(dailies.c.date).where(
    *_IN_CALENDAR,
    dailies.c.date.between(bindparam("first"), bindparam("last")),
    deals.c.id == dailies.c.deal_id,
    rows.NOT_SET_ASIDE,
)
IN_NO_CALENDAR = ~exists().where(dailies.c.deal_id == deals.c.id)
_CLEAR = delete(dailies).where(*_IN_CALENDAR, dailies.c.date.in_(KEYS))


class _Usage(NamedTuple):
    """How much a deal has been used, as a sort key. `here` means in this calendar.

    The lowest is chosen next: an unused deal, else the one used here least, and longest ago.
    Among equals, a labelled deal comes last, as it may be meant for a campaign.
    """

    uses_here: int
    last_day_here: dt.date
    uses_anywhere: int
    is_labelled: bool
    tie_break: float
    deal_id: str


def find(
    connection: Connection, wanted: Filter, first: dt.date, last: dt.date
) -> dict[dt.date, Deal]:
    """The deal of each fixed date from `first` to `last`.

    A deal that an audit set aside is not proven winnable, so its dates count as not fixed.
    """
    found = connection.execute(_FIXED, {**_key(wanted), "first": first, "last": last})
    return {date: rows.to_deal(row) for *row, date in found}


def fix(connection: Connection, wanted: Filter, days: Sequence[dt.date]) -> dict[dt.date, Deal]:
    """Give these days, which are in order, the least used deals that match; `{}` if none does."""
    free(connection, wanted, days)
    chosen = _unused(connection, wanted, len(days))
    if not chosen:
        offered = select(deals.c.id).where(*_available(wanted, days[0]))
        chosen = _least_used(connection, wanted, days, connection.scalars(offered).all())
    return _enter(connection, wanted, dict(zip(days, chosen, strict=False)))


def fix_rising(
    connection: Connection, wanted: Filter, days: Sequence[dt.date]
) -> dict[dt.date, Deal]:
    """As `fix`, but Mondays draw on the easiest seventh of the deals and Sundays on the hardest."""
    free(connection, wanted, days)
    ranked = rows.ranked(connection, _available(wanted, days[0]))
    fixed: dict[dt.date, Deal] = {}
    for weekday in range(_WEEK) if ranked else ():
        start = weekday * len(ranked) // _WEEK
        band = ranked[start : max(start + 1, (weekday + 1) * len(ranked) // _WEEK)]
        alike = [day for day in days if day.weekday() == weekday]
        chosen = _least_used(connection, wanted, alike, [deal_id for _, deal_id in band])
        in_band = wanted._replace(elo=(band[0][0], band[-1][0]))
        fixed |= _enter(connection, in_band, dict(zip(alike, chosen, strict=True)))
    return fixed


def pin(connection: Connection, wanted: Filter, day: dt.date, deal: Deal) -> None:
    """Set a day's deal by hand. It stays even if it is not of the calendar's level."""
    versions.check_writable(connection, dailies.c.pinned)
    free(connection, wanted, [day])
    connection.execute(
        insert(dailies), {**_key(wanted), "date": day, "deal_id": deal.id, "pinned": True}
    )


def free(connection: Connection, wanted: Filter, days: Iterable[dt.date]) -> None:
    for page in rows.pages(days):
        connection.execute(_CLEAR, {**_key(wanted), "keys": page})


def reserve(connection: Connection, wanted: Filter, days: Iterable[dt.date]) -> None:
    versions.check_writable(connection, dailies.c.reserved)
    in_calendar = (dailies.c[field] == value for field, value in _key(wanted).items())
    statement = update(dailies).where(*in_calendar, dailies.c.date.in_(KEYS)).values(reserved=True)
    for page in rows.pages(days):
        # With the range, PostgreSQL reads only these days, even before it has analysed new rows.
        within = dailies.c.date.between(min(page), max(page))
        connection.execute(statement.where(within), {"keys": page})


def uses(connection: Connection, wanted: Filter) -> dict[str, int]:
    """For each deal of one calendar, the number of dates that have it."""
    query = select(dailies.c.deal_id, func.count()).where(*_IN_CALENDAR).group_by(dailies.c.deal_id)
    return {row[0]: row[1] for row in connection.execute(query, _key(wanted))}


def replace_unfit(connection: Connection, ids: Iterable[str] | None = None) -> None:
    """Give a new deal to each date whose deal is retired, or no longer of the calendar's level.

    `ids` limits the check to those deals. A date that has begun anywhere on Earth is left alone,
    since it may have been played.
    """
    future = select(dailies, deals.c.retired, deals.c.difficulty).where(
        dailies.c.date > dates.latest_date_begun(), deals.c.id == dailies.c.deal_id
    )
    if ids is None:
        found = list(connection.execute(future))
    else:
        named = future.where(dailies.c.deal_id.in_(KEYS))
        found = [
            row for page in rows.pages(ids) for row in connection.execute(named, {"keys": page})
        ]
    alike = defaultdict(list)
    for *row, is_retired, level in found:
        if not (day := Day(*row)).fits(is_retired, level):
            whole = Filter(day.game, day.difficulty or None)
            alike[whole, day.filter, day.reserved].append(day.date)
    for (whole, chosen_by, is_reserved), days in alike.items():
        wanted = Filter.from_text(chosen_by) if chosen_by else whole
        with recorded(connection, whole, days):
            _replace(connection, whole, wanted, sorted(days))
            if is_reserved:
                reserve(connection, whole, days)


def _replace(connection: Connection, whole: Filter, wanted: Filter, days: list[dt.date]) -> None:
    """Give these days other deals that match `wanted`, or else `whole`: just the game and level.

    It warns if that takes a repeat or the wider filter, or leaves a day with no deal.
    """
    if not (fixed := fix(connection, wanted, days)):
        fixed = fix(connection, whole, days)
        outcome = f"gets any {whole}" if fixed else "has no daily deal"
        log.warning("No %s is left, so %s %s.", wanted, dates.in_words(days), outcome)
    times = uses(connection, whole)
    if repeating := sorted(day for day, deal in fixed.items() if times[deal.id] > 1):
        log.warning(
            "No unused %s is left, so %s now repeats one; add more, then schedule --clear it.",
            wanted,
            dates.in_words(repeating),
        )


def count_reserved(connection: Connection, wanted: Filter) -> int:
    """How many unretired deals that match are reserved for a date that has begun nowhere."""
    reserved = select(dailies.c.deal_id).where(dailies.c.reserved)
    conditions = [deals.c.id.in_(reserved), ~drawing.is_free(), rows.NOT_RETIRED]
    return rows.count(connection, [*conditions, *rows.matching(wanted)])


def shown_early(connection: Connection, game: str | None) -> set[str]:
    """The ids of reserved deals that another calendar has on an earlier date."""
    keys = dailies.c.deal_id, dailies.c.difficulty
    # One row for each deal and calendar: joining the days themselves would square their repeats.
    spans = select(*keys).where(dailies.c.game == game).group_by(*keys)
    first = spans.add_columns(func.min(dailies.c.date).label("date")).subquery()
    reserved = spans.where(dailies.c.reserved, dailies.c.date > dates.latest_date_begun())
    last = reserved.add_columns(func.max(dailies.c.date).label("date")).subquery()
    query = select(last.c.deal_id).where(
        first.c.deal_id == last.c.deal_id,
        first.c.difficulty != last.c.difficulty,
        first.c.date < last.c.date,
    )
    return set(connection.scalars(query))


def on_no_date_after(date: dt.date) -> rows.Condition:
    return ~exists().where(dailies.c.deal_id == deals.c.id, dailies.c.date > date)


def calendar(
    connection: Connection, wanted: Filter, until: dt.date = dt.date.max
) -> Iterator[tuple[str | None, dt.date, Deal]]:
    """The level, date and deal of each fixed day. Of the filter, only game and level count."""
    query = rows.DEALS.add_columns(dailies.c.difficulty, dailies.c.date).where(
        deals.c.id == dailies.c.deal_id,
        dailies.c.date <= until,
        rows.NOT_SET_ASIDE,
        *rows.matching(Filter(wanted.game)),
    )
    if wanted.difficulty is not None:
        query = query.where(dailies.c.difficulty == wanted.difficulty)
    for *row, difficulty, date in connection.execute(query.order_by(dailies.c.date)):
        yield difficulty or None, date, rows.to_deal(row)


def _key(wanted: Filter) -> dict[str, str | None]:
    return {"game": wanted.game, "difficulty": wanted.difficulty or ANY}


def _available(wanted: Filter, day: dt.date) -> list[rows.Condition]:
    """Conditions for the deals that a calendar may have from this day on.

    A future day may repeat a deal that its own calendar has reserved, rather than go without one.
    """
    is_future = day > dates.latest_date_begun()
    elsewhere = [dailies.c.difficulty != (wanted.difficulty or ANY)] if is_future else []
    return [*drawing.on_offer(wanted), drawing.is_free(day, *elsewhere)]


def _enter(
    connection: Connection, wanted: Filter, fixed: dict[dt.date, Deal]
) -> dict[dt.date, Deal]:
    """Store these dates' deals, and return them.

    A filter beyond game and level is stored too, so that a replacement can be chosen by it.
    """
    entry = _key(wanted)
    if wanted.tag or wanted.is_narrowed:
        versions.check_writable(connection, dailies.c.filter)
        entry["filter"] = wanted.as_text()
    if fixed:
        entries = [{**entry, "date": date, "deal_id": deal.id} for date, deal in fixed.items()]
        connection.execute(insert(dailies), entries)
    return fixed


def _unused(connection: Connection, wanted: Filter, count: int) -> list[Deal]:
    """Draw `count` unlabelled deals that no calendar has, or none if one sample holds too few.

    This is the quick way. `_least_used` always works, but reads every matching id.
    """
    drawn = drawing.at_random(connection, wanted, 2 * count + _SPARE_DRAWS)
    query = select(dailies.c.deal_id).distinct().where(dailies.c.deal_id.in_(KEYS))
    pages = rows.pages(deal.id for deal in drawn)
    used = {deal_id for page in pages for deal_id in connection.scalars(query, {"keys": page})}
    harmless = _harmless_labels(wanted)
    unused = [deal for deal in drawn if deal.id not in used and harmless >= {*deal.tags}]
    return unused[:count] if len(unused) >= count else []


def _harmless_labels(wanted: Filter) -> set[str]:
    """The labels that claim a deal for no other use: those set by proof, and any asked for."""
    return {*BUILT_IN_LABELS, *filter(None, [wanted.tag])}


def _least_used(
    connection: Connection, wanted: Filter, days: Sequence[dt.date], offered: Iterable[str]
) -> list[Deal]:
    """Choose a deal for each day from the `offered` ids, in the order of `_Usage`."""
    day_here = case((dailies.c.difficulty == (wanted.difficulty or ANY), dailies.c.date))
    query = select(dailies.c.deal_id, func.count(day_here), func.max(day_here), func.count())
    query = query.where(dailies.c.game == wanted.game).group_by(dailies.c.deal_id)
    used = {row[0]: row[1:] for row in connection.execute(query)}
    claimed = select(tags.c.deal_id).where(tags.c.tag.not_in(_harmless_labels(wanted)))
    labelled, queue = set(connection.scalars(claimed)), []
    for deal_id in offered:
        here, last_day, anywhere = used.get(deal_id, (0, None, 0))
        usage = (here, last_day or dt.date.min, anywhere)
        queue.append(_Usage(*usage, deal_id in labelled, _random.random(), deal_id))
    heapq.heapify(queue)
    ids = []
    for day in days if queue else ():
        here, last_day, anywhere, is_labelled, tie_break, deal_id = queue[0]
        usage = (here + 1, max(last_day, day), anywhere + 1)
        heapq.heapreplace(queue, _Usage(*usage, is_labelled, tie_break, deal_id))
        ids.append(deal_id)
    found = rows.find(connection, set(ids))
    return [found[deal_id] for deal_id in ids]
