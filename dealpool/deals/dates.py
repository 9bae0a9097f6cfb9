"""Dates and time zones, as people type them."""

import datetime as dt
import re
import warnings
import zoneinfo
from collections.abc import Sequence
from functools import cache

from dealpool.errors import InputError, quote
from dealpool.unicode import normalized

# The first and the last place on Earth to reach each date.
_EARLIEST_ZONE = dt.timezone(dt.timedelta(hours=14))
_LATEST_ZONE = dt.timezone(dt.timedelta(hours=-12))

_DAYS_FROM_TODAY = {"yesterday": -1, "today": 0, "tomorrow": 1}
# dateutil would read 2027-13-01 as a day in January, rather than refuse it.
_YEAR_FIRST = re.compile(
    r"(\d{4})(?:[-/. ]+(\d\d?)[-/. ]+(\d\d?)\.?|(\d\d)(\d\d))(?:[t ]\d\d?:[\d:.+z -]*)?"
)
_FIRST_YEAR = 1900  # Any earlier one is a slip of the finger.
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-])(\d\d?)(?::?([0-5]\d))?")
_LONGEST_DATE = 64
# Text is parsed with each of these defaults. If the results differ, it lacks a year, month or day.
_DEFAULTS = (dt.datetime(2000, 1, 1), dt.datetime(2004, 3, 2))


def now() -> dt.datetime:
    return dt.datetime.now(dt.UTC)


def latest_date_begun() -> dt.date:
    """Today's date at UTC+14, where days begin first. No later date has begun anywhere."""
    return now().astimezone(_EARLIEST_ZONE).date()


def is_today_somewhere(date: dt.date) -> bool:
    return now().astimezone(_LATEST_ZONE).date() <= date <= latest_date_begun()


def in_words(days: Sequence[dt.date]) -> str:
    """Name sorted dates for a message: "2027-03-04", or "each of 3 dates from 2027-03-04"."""
    return f"each of {len(days):,} dates from {days[0]}" if len(days) > 1 else str(days[0])


def parse_date(date: dt.date | str | None, timezone: str | None = None) -> dt.date:
    """Read a date. None is today, in the time zone or else in UTC."""
    today = now().astimezone(parse_timezone(timezone)).date()
    if date is None:
        return today
    if isinstance(date, dt.date):
        return dt.date(date.year, date.month, date.day)
    text = re.sub("[\u2010-\u2015]", "-", normalized("NFKC", date)).strip().lower()
    if text in _DAYS_FROM_TODAY:
        return today + dt.timedelta(days=_DAYS_FROM_TODAY[text])
    readings = sorted(_readings(text))
    if not readings:
        raise InputError(f"{quote(date)} is not a whole, real date; write one as {today}.")
    if len(readings) > 1:
        choices = " or ".join(f"{day.day} {day:%B %Y}" for day in readings)
        raise InputError(
            f"{quote(date)} is ambiguous, as it may mean {choices}; "
            f"put the year first, as in {readings[0]}."
        )
    return readings[0]


def _readings(text: str) -> set[dt.date]:
    """Every date that the text could mean: 3/4/2027 is in March or in April."""
    if len(text) > _LONGEST_DATE:
        return set()
    try:
        if parts := _YEAR_FIRST.fullmatch(text):
            return {dt.date(*map(int, filter(None, parts.groups())))}
        from dateutil.parser import parse

        orders = [(False, False), (True, False)]  # whether the day is first, and the year
        if not re.search("[a-z]{3}", text):  # Nobody who names the month writes 27 Apr 23.
            orders.append((False, True))
        with warnings.catch_warnings(action="ignore"):  # about the names of time zones
            one, other = (
                [parse(text, default=default, dayfirst=day, yearfirst=year) for day, year in orders]
                for default in _DEFAULTS
            )
    except (ValueError, ArithmeticError):
        return set()
    return {day.date() for day in one if day.year >= _FIRST_YEAR} if one == other else set()


def parse_timezone(name: str | None) -> dt.tzinfo:
    """Read a name such as `Europe/Paris`, in any letter case, or an offset such as `+05:30`."""
    text = "utc" if name is None else name.strip().lower()
    if text in ("utc", "z"):
        return dt.UTC
    if parts := _OFFSET.fullmatch(text):
        sign, hours, minutes = parts.groups("0")
        offset = dt.timedelta(hours=int(sign + hours), minutes=int(sign + minutes))
        if _LATEST_ZONE.utcoffset(None) <= offset <= _EARLIEST_ZONE.utcoffset(None):
            return dt.timezone(offset)
    if zone := _zone_names().get(text.replace(" ", "_")):
        return zoneinfo.ZoneInfo(zone)
    raise InputError(f"There is no time zone {quote(name)}; write one as Europe/Paris or +05:30.")


@cache
def _zone_names() -> dict[str, str]:
    return {name.lower(): name for name in zoneinfo.available_timezones()}
