"""Reading players' results, as spreadsheets and analytics tools write them."""

import datetime as dt
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from dealpool.dates import parse_date
from dealpool.errors import InputError, quote
from dealpool.formats.fields import FALSE, TRUE
from dealpool.formats.rows import Rejection, field_name, is_blank, is_comment, too_long
from dealpool.formats.tables import SEPARATORS, cells_of
from dealpool.formats.text import Text, TextLine
from dealpool.games.ids import parse_id
from dealpool.result import Result

_OTHER_NAMES = {"deal_id": "id", "player_id": "player", "user_id": "player", "timestamp": "time"}
_WON = dict.fromkeys((*TRUE, "won", "win"), True) | dict.fromkeys((*FALSE, "lost", "loss"), False)
_NUMBER = re.compile(r"[0-9]{1,19}([.,][0-9]*)?")
_WHOLE = re.compile(r"(?<=[0-9])[.,]0*$")
_CLOCK = re.compile(r"[\s,T]+([0-9]{1,2}:[0-9]{2}.*)$")
_MOST_TITLE_LINES = 200
_TEXTS_CACHED = 2**16

_SECONDS_A_DAY = 86_400
_SPREADSHEET_DAYS_BEFORE_1970 = 25_569
_MOST_SPREADSHEET_DAYS = 100_000
_MOST_SECONDS = 10**11  # A larger number counts thousandths, or less.


def read_results(text: Text) -> Iterator[Result | Rejection]:
    """Raises `InputError` at once if the file as a whole cannot be used."""
    for line in islice((line for line in text if not is_blank(line.text)), _MOST_TITLE_LINES):
        if line.text.lstrip().startswith("{"):
            return _results(chain([line], text), None, [])
        for separator in SEPARATORS:
            names = [_name(cell) for cell in cells_of(line.text, separator)]
            if {"id", "won"} <= {*names}:
                return _results(text, separator, names)
    raise InputError("Results need the fields id and won, as columns of CSV or in JSON Lines.")


def result_of(fields: Mapping[str, Any], repeats: Counter[str] | None = None) -> Result:
    """Rows with no player and no key are told apart by all that they say, and by `repeats`."""
    deal_id, won, name, time, key = (
        _text(fields, n) for n in ("id", "won", "player", "time", "key")
    )
    if deal_id is None or won is None:
        raise InputError(f"It has no {'won' if deal_id else 'id'}.")
    is_won = _WON.get(_WHOLE.sub("", won).lower())
    if is_won is None:
        raise InputError(f"Its won must be true or false, not {quote(won)}.")
    deal_id, seconds = _parse_id(deal_id), None if time is None else _seconds(time)
    if name is None and key is None and repeats is not None:
        repeats[row := f"{deal_id} {is_won} {seconds}"] += 1
        key = f"{row} {repeats[row]}"
    name = name and unicodedata.normalize("NFC", _WHOLE.sub("", name))
    return Result.of(deal_id, is_won, name, seconds, key or "")


def _results(
    lines: Iterator[TextLine], separator: str | None, names: list[str]
) -> Iterator[Result | Rejection]:
    repeats = Counter[str]()
    for line in lines:
        if line.is_too_long or line.labels:
            yield too_long(line.number)
        elif not is_blank(line.text):
            try:
                fields = (
                    _object(line.text)
                    if separator is None
                    else dict(zip(names, cells_of(line.text, separator), strict=False))
                )
                if _name(str(fields.get("id"))) != "id":  # Joined files repeat their header.
                    yield result_of(fields, repeats)
            except InputError as error:
                if not is_comment(line.text):
                    yield Rejection(line.number, str(error))


def _object(text: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(text.strip().removesuffix(",")), dict):
            return {_name(name): field for name, field in value.items()}
    raise InputError("It is not a JSON object.")


@lru_cache(_TEXTS_CACHED)
def _name(heading: str) -> str:
    name = field_name(heading)
    return _OTHER_NAMES.get(name, name)


_parse_id = lru_cache(_TEXTS_CACHED)(parse_id)


def _text(fields: Mapping[str, Any], name: str) -> str | None:
    value = fields.get(name)
    if isinstance(value, list | dict):
        raise InputError(f"Its {name} must be text or a number.")
    return None if value is None else str(value).strip().removeprefix("'") or None


def _seconds(text: str) -> float:
    """A time with no zone is in UTC."""
    if _NUMBER.fullmatch(text):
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

    date, *clock = _CLOCK.split(text)
    midnight = dt.datetime.combine(parse_date(date), dt.time())
    try:
        time = parser.parse(clock[0], default=midnight) if clock else midnight
        time.utcoffset()  # An offset of a day or more fails only now.
    except (ValueError, ArithmeticError):
        raise InputError(f"Its time, {quote(text)}, cannot be read.") from None
    return time
