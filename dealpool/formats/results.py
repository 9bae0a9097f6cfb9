"""Reading players' results, as spreadsheets and analytics tools write them."""

import datetime as dt
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from dealpool.deals.dates import parse_date
from dealpool.deals.result import Result
from dealpool.errors import InputError, quote
from dealpool.formats.cells import SEPARATORS, cells_of, read_cells
from dealpool.formats.fields import FALSE, TRUE
from dealpool.formats.rows import Rejection, field_name, is_blank, is_comment, too_long
from dealpool.formats.text import Text, TextLine
from dealpool.games.ids import ID_LENGTH, parse_id

_HEADINGS = {
    "id": ("dealid", "id"),  # Beside a deal_id, an id is the row's own.
    "won": ("won",),
    "player": ("player", "playerid", "userid"),
    "time": ("time", "timestamp"),
    "key": ("key",),
}
"""What each field may be called, best first."""
_EMPTY = {"", "NULL", "null", "\\N", "NaN", "N/A", "#N/A"}  # as databases and spreadsheets write it
_WON = dict.fromkeys((*TRUE, "won", "win"), True) | dict.fromkeys((*FALSE, "lost", "loss"), False)
_NUMBER = re.compile(r"[0-9]{1,19}([.,][0-9]*)?")
_WHOLE = re.compile(r"^([0-9]+)[.,]0*$")
_ROUNDED = re.compile(r"[0-9][.,][0-9]+[Ee]\+[0-9]+")
_COMPACT_TIME = re.compile(r"(20[0-9]{6})([0-9]{6})?")
_CLOCK = re.compile(r"[\s,T]+([0-9]{1,2}:[0-9]{2}.*)$")
_BEFORE_AN_OFFSET = re.compile(r"(GMT|UTC)(?=[+-])")  # dateutil would reverse its sign.
_MOST_TITLE_LINES = 200
_TEXTS_CACHED = 2**16

_SECONDS_A_DAY = 86_400
_SPREADSHEET_DAYS_BEFORE_1970 = 25_569
_MOST_SPREADSHEET_DAYS = 100_000
_MOST_SECONDS = 10**11  # A larger number counts thousandths, or less.


class _Table(NamedTuple):
    separator: str
    places: dict[str, int]
    width: int


def read_results(text: Text) -> Iterator[Result | Rejection]:
    """Raises `InputError` at once if the file as a whole cannot be used."""
    for line in islice((line for line in text if not is_blank(line.text)), _MOST_TITLE_LINES):
        if line.text.lstrip().startswith("{"):
            text.put_back([line])
            return _results(text, None)
        for separator in SEPARATORS:
            headings = tuple(cells_of(line.text, separator))
            if {"id", "won"} <= {*_places(headings)}:
                return _results(text, _Table(separator, _places(headings), len(headings)))
    raise InputError("Results need the fields id and won, as columns of CSV or in JSON Lines.")


def result_of(fields: Mapping[str, Any], repeats: Counter[str] | None = None) -> Result:
    """Rows with no player and no key are told apart by all that they say, and by `repeats`."""
    deal_id, won, name, time, key = (_text(fields, name) for name in _HEADINGS)
    if deal_id is None or won is None:
        raise InputError(f"It has no {'won' if deal_id else 'id'}.")
    is_won = _WON.get(_whole(won).lower())
    if is_won is None:
        raise InputError(f"Its won must be true or false, not {quote(won)}.")
    deal_id, seconds = _parse_id(deal_id), None if time is None else _seconds(time)
    name, key = name and _identifier("player", name), key and _identifier("key", key)
    if name is None and key is None and repeats is not None:
        repeats[row := f"{deal_id} {is_won} {seconds}"] += 1
        key = f"{row} {repeats[row]}"
    return Result.of(deal_id, is_won, name, seconds, key or "")


def _results(text: Text, table: _Table | None) -> Iterator[Result | Rejection]:
    repeats = Counter[str]()
    for line in text:
        if line.is_too_long or line.labels:
            yield too_long(line.number)
        elif not is_blank(line.text) and line.text.strip() not in ("[", "]"):
            try:
                fields = _object(line.text) if table is None else _row(table, line, text)
                # Joined files repeat their header.
                if _name(str(fields.get("id"))) not in _HEADINGS["id"]:
                    yield result_of(fields, repeats)
            except InputError as error:
                if not is_comment(line.text):
                    yield Rejection(line.number, str(error))


def _row(table: _Table, first: TextLine, text: Text) -> dict[str, Any]:
    cells = read_cells(text, first, table.separator, lambda _, line: _is_a_result(table, line))
    if any(map(str.strip, cells[table.width :])):
        raise InputError(
            f"It has more cells than the header; put quotes round one with {table.separator!r}."
        )
    return _picked(table.places, cells)


def _is_a_result(table: _Table, line: str) -> bool:
    fields = _picked(table.places, cells_of(line, table.separator))
    return len(fields.get("id", "").strip()) == ID_LENGTH and "won" in fields


def _object(text: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(text.strip().removesuffix(",")), dict):
            return _picked(_places(tuple(value)), [*value.values()])
    raise InputError("It is not a JSON object on one line.")


def _picked(places: Mapping[str, int], values: Sequence[Any]) -> dict[str, Any]:
    return {field: values[place] for field, place in places.items() if place < len(values)}


@lru_cache
def _places(headings: tuple[str, ...]) -> dict[str, int]:
    names = [_name(heading) for heading in headings]
    return {
        field: names.index(name)
        for field, choices in _HEADINGS.items()
        for name in reversed(choices)
        if name in names
    }


@lru_cache(_TEXTS_CACHED)
def _name(heading: str) -> str:
    return field_name(heading).replace("_", "")


_parse_id = lru_cache(_TEXTS_CACHED)(parse_id)


def _text(fields: Mapping[str, Any], name: str) -> str | None:
    value = fields.get(name)
    if isinstance(value, list | dict):
        raise InputError(f"Its {name} must be text or a number.")
    text = "" if value is None else str(value).strip().removeprefix("'")
    return None if text in _EMPTY else text


def _whole(text: str) -> str:
    """A spreadsheet may write 7 as 7.0."""
    number = _WHOLE.match(text)
    return number[1] if number else text


def _identifier(field: str, text: str) -> str:
    if _ROUNDED.fullmatch(text):  # Many would then pass for one.
        raise InputError(f"Its {field}, {quote(text)}, was rounded; save that column as text.")
    return unicodedata.normalize("NFC", _whole(text))


def _seconds(text: str) -> float:
    """A time with no zone is in UTC."""
    if compact := _COMPACT_TIME.fullmatch(text):
        text = "T".join(filter(None, compact.groups()))
    elif _NUMBER.fullmatch(text):
        number = float(text.replace(",", "."))
        while number > _MOST_SECONDS:
            number /= 1000
        is_in_days = number < _MOST_SPREADSHEET_DAYS
        return (
            round((number - _SPREADSHEET_DAYS_BEFORE_1970) * _SECONDS_A_DAY)
            if is_in_days
            else number
        )
    try:
        time = dt.datetime.fromisoformat(text.removesuffix(" UTC"))
    except ValueError:
        time = _typed_time(text)
    return time.replace(tzinfo=time.tzinfo or dt.UTC).timestamp()


def _typed_time(text: str) -> dt.datetime:
    from dateutil import parser

    date, *clock = _CLOCK.split(_BEFORE_AN_OFFSET.sub("", text))
    midnight = dt.datetime.combine(parse_date(date), dt.time())
    try:
        time = parser.parse(clock[0], default=midnight, tzinfos=_zone) if clock else midnight
        time.utcoffset()  # An offset of a day or more fails only now.
    except (ValueError, ArithmeticError):
        raise InputError(
            f"Its time, {quote(text)}, cannot be read; write one as 2027-01-23 10:00 -08:00."
        ) from None
    return time


def _zone(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:  # CST, for one, is in both Chicago and China.
        raise ValueError(name)
    return offset
