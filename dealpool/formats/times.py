"""Reading the time at which a game was played, as databases and spreadsheets write it."""

import datetime as dt
import re
from contextlib import suppress

from dealpool.deals import dates
from dealpool.errors import InputError, quote

DAY_FIRST, MONTH_FIRST, YEAR_FIRST = "day first", "month first", "year first"

_NUMBER = re.compile(r"[0-9]{1,19}([.,][0-9]*)?")  # 1800698400 or 46410,5
_COMPACT = re.compile(r"(20[0-9]{6})((?:[0-9]{2}){2,3})?")  # 20270123, 202701231000
_SHORT_DATE = re.compile(r"([0-9]{1,2})[-/.] ?([0-9]{1,2})[-/.] ?([0-9]{4}|[0-9]{2})(?![0-9])\.?")
_CLOCK = re.compile(r"[\s,T]+([0-9]{1,2}:[0-9]{2}.*)$")  # the " 10:00 -08:00" after a date
_BEFORE_AN_OFFSET = re.compile(r"(GMT|UTC)(?=[+-])")  # dateutil would reverse the offset's sign.
_EXAMPLE = "2027-01-23 10:00 -08:00"

_MOST_CHARACTERS = 100
_FIRST_YEAR = 1990  # An earlier time is a duration, or stands for "unknown".
_EARLIEST = dt.datetime(_FIRST_YEAR, 1, 1, tzinfo=dt.UTC).timestamp()
_CENTURY = 2000
_SECONDS_PER_DAY = 86_400
_MOST_SECONDS_AHEAD = 366 * _SECONDS_PER_DAY
_SPREADSHEET_DAYS_BEFORE_1970 = 25_569
_MOST_SPREADSHEET_DAYS = 100_000
_MOST_SECONDS = 10**11  # A larger number counts thousandths of a second, or less.


def parse_time(text: str) -> float:
    """A date and time, or a number, in seconds since 1970. A time with no zone is in UTC.

    A number's unit is guessed from its size, so one that comes out over a year ahead is refused.
    """
    if len(text) > _MOST_CHARACTERS:
        raise _unreadable(text)
    compact = _COMPACT.fullmatch(text)
    if not compact and _NUMBER.fullmatch(text):
        seconds = _of_number(float(text.replace(",", ".")))
        is_possible = _EARLIEST <= seconds <= dates.now().timestamp() + _MOST_SECONDS_AHEAD
    else:
        seconds = _of_text("T".join(filter(None, compact.groups())) if compact else text)
        is_possible = seconds >= _EARLIEST
    if not is_possible:
        raise InputError(
            f"Its time, {quote(text)}, cannot be when a game was played; "
            f"write one as {_EXAMPLE}, and give a duration another name."
        )
    return seconds


def is_in_spreadsheet_days(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text)) and float(text.replace(",", ".")) < _MOST_SPREADSHEET_DAYS


def date_orders(text: str) -> dict[str, str]:
    """The readings of a date such as `1/2/2027`: `{"day first": "2027-02-01", ...}`, or `{}`."""
    if not (found := _SHORT_DATE.match(text)):
        return {}
    first, second, third = map(int, found.groups())
    year = third + _CENTURY * (len(found[3]) == 2)
    orders = {DAY_FIRST: (year, second, first), MONTH_FIRST: (year, first, second)}
    if len(found[1]) == len(found[3]) == 2:
        orders[YEAR_FIRST] = (first + _CENTURY, second, third)
    readings = {}
    for order, parts in orders.items():
        with suppress(ValueError):
            readings[order] = f"{dt.date(*parts)}{text[found.end() :]}"
    return readings


def _of_number(number: float) -> float:
    """Seconds since 1970, from a spreadsheet's days, seconds or a finer unit, told by size."""
    if number < _MOST_SPREADSHEET_DAYS:
        return round((number - _SPREADSHEET_DAYS_BEFORE_1970) * _SECONDS_PER_DAY)
    while number > _MOST_SECONDS:
        number /= 1000
    return number


def _of_text(text: str) -> float:
    try:
        time = dt.datetime.fromisoformat(text.removesuffix(" UTC"))
    except ValueError:
        time = _non_iso_time(text)
    return time.replace(tzinfo=time.tzinfo or dt.UTC).timestamp()


def _non_iso_time(text: str) -> dt.datetime:
    from dateutil import parser

    date, *clock = _CLOCK.split(_BEFORE_AN_OFFSET.sub("", text))
    midnight = dt.datetime.combine(dates.parse_date(date), dt.time())
    try:
        time = parser.parse(clock[0], default=midnight, tzinfos=_zone) if clock else midnight
        time.utcoffset()  # An offset of a day or more fails only now.
    except (ValueError, ArithmeticError):
        raise _unreadable(text) from None
    return time


def _unreadable(text: str) -> InputError:
    return InputError(f"Its time, {quote(text)}, cannot be read; write one as {_EXAMPLE}.")


def _zone(name: str | None, offset: int | None) -> int | None:
    """dateutil's hook for zones. It refuses a bare name: CST is in both Chicago and China."""
    if name and offset is None:
        raise ValueError(name)
    return offset
