"""Reading players' results, as spreadsheets and analytics tools write them."""

import json
import pickle
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from dealpool.deals.result import Result, hashed
from dealpool.errors import InputError, quote
from dealpool.formats.cells import SEPARATORS, cells_of, read_cells
from dealpool.formats.fields import FALSE, TRUE
from dealpool.formats.notes import FileNotes, note
from dealpool.formats.rows import Rejection, Row, field_name, is_blank, is_comment, too_long
from dealpool.formats.text import Text, TextLine
from dealpool.formats.times import date_orders, is_in_spreadsheet_days, parse_time
from dealpool.games.ids import ID_LENGTH, parse_id
from dealpool.unicode import normalized

_HEADINGS = {
    "id": "dealid id deal",  # Beside a deal_id, an id is the row's own.
    "won": "won win iswon iswin result outcome",
    "player": "player playerid userid username playername user uid accountid distinctid",
    "time": "playedat timestamp time finishedat completedat endedat createdat datetime date",
    "key": "key resultid eventid",
}
"""What each field may be called, best first, without spaces or underscores."""
_EMPTY = {"", "NULL", "null", "\\N", "NaN", "N/A", "#N/A"}  # as databases and spreadsheets write it
_WON = dict.fromkeys((*TRUE, "won", "win"), True) | dict.fromkeys((*FALSE, "lost", "loss"), False)
_WHOLE = re.compile(r"^([0-9]+)[.,]0*$")  # 7.0
_ROUNDED = re.compile(r"[0-9][.,][0-9]+[Ee]\+[0-9]+")  # 1.23E+15
_UNSET_TIME = "0"  # what many programs send for a time that they do not have
_MOST_TITLE_LINES = 200
_TEXTS_CACHED = 2**16


class Reported(NamedTuple):
    """A result, and where it came from."""

    result: Result
    line: int  # its line number in the file
    identity: str
    """The fields that identify it, such as "deal and key", for the note on a duplicate."""
    is_anonymous: bool
    """Whether it has no player and no key. Its result then needs a key: see `jobs.anonymous`."""


class _Header(NamedTuple):
    separator: str
    headings: tuple[str, ...]


def read_results(text: Text) -> Iterator[Reported | Rejection]:
    """The results of a file. Raises `InputError` at once if the file as a whole cannot be used."""
    notes = FileNotes()
    return _results(_with_dates_settled(_rows(text, _find_header(text), notes)), notes)


def result_of(row: Row, notes: FileNotes) -> Reported:
    deal_id, won, name, time, key = (_text(row.fields, name) for name in _HEADINGS)
    if deal_id is None or won is None:
        raise InputError(f"It has no {'won' if deal_id else 'id'}.")
    is_won = _WON.get(_whole(won).lower())
    if is_won is None:
        raise InputError(f"Its won must be true or false, not {quote(won)}.")
    if time and _whole(time) == _UNSET_TIME:
        time = None
        notes.add(_UNSET_TIME, "A time of 0 is read as no time.")
    elif time and is_in_spreadsheet_days(time):
        parse_time(time)  # A time that is refused needs no note.
        notes.add(None, f"Times such as {time} are read as a spreadsheet's dates, in days.")
    deal_id, seconds = _parse_id(deal_id), None if time is None else parse_time(time)
    name, key = name and _canonical("player", name), key and _canonical("key", key)
    if name:
        identity = "deal, player, outcome and time" if time else "deal, player and outcome"
    elif key:
        identity = "deal and key"
    else:
        identity = "place in the same file, as there is no player or key to go by"
    result = Result.of(deal_id, is_won, name, seconds, key or "")
    return Reported(result, row.line, identity, is_anonymous=not (name or key))


def _find_header(text: Text) -> _Header | None:
    """Read up to a CSV file's header. None if the file is in JSON Lines."""
    for line in islice((line for line in text if not is_blank(line.text)), _MOST_TITLE_LINES):
        if line.text.lstrip().startswith("{"):
            text.put_back([line])
            return None
        for separator in SEPARATORS:
            headings = tuple(cells_of(line.text, separator))
            if {"id", "won"} <= {*_places(headings)}:
                return _Header(separator, headings)
    raise InputError("Results need the fields id and won, as columns of CSV or in JSON Lines.")


def _rows(text: Text, header: _Header | None, notes: FileNotes) -> Iterator[Row | Rejection]:
    noted = None
    for line in text:
        if line.is_too_long or line.labels:  # Results have no tags to excuse a long line.
            yield too_long(line.number)
        elif not is_blank(line.text) and line.text.strip() not in ("[", "]"):
            try:
                headings, values = (
                    _object(line.text) if header is None else _cells(header, line, text)
                )
            except InputError as error:
                if not is_comment(line.text):
                    yield Rejection(line.number, str(error))
                continue
            if headings != noted:
                _note_ignored(noted := headings, notes)
            row = Row(line.number, _by_field(headings, values))
            # Files that were joined repeat their header.
            is_header = _squeezed(str(row.fields.get("id"))) in _HEADINGS["id"].split()
            if not is_header and (not is_comment(line.text) or _is_a_result(row.fields)):
                yield row


def _note_ignored(headings: tuple[str, ...], notes: FileNotes) -> None:
    places = _places(headings)
    used = ", ".join(f"{field} from {quote(headings[place])}" for field, place in places.items())
    for place, heading in enumerate(headings):
        if heading.strip() and place not in places.values():
            notes.add(heading, f"The column {quote(heading)} is ignored; dealpool reads {used}.")


def _with_dates_settled(rows: Iterator[Row | Rejection]) -> Iterator[Row | Rejection]:
    """Rewrite dates such as 1/2/2027 in the one order that fits all the dates of the file.

    The row that decides may be the last, so from the first doubtful date on rows wait on disk.
    """
    possible: set[str] | None = None  # the orders that fit every date so far
    with tempfile.SpooledTemporaryFile(2**24) as waiting:
        count = 0
        for row in rows:
            if readings := _date_orders(row):
                possible = {*readings} if possible is None else possible & {*readings}
            if count or len({*readings.values()}) > 1:
                pickle.dump(row, waiting)
                count += 1
            else:
                yield row
        if count and possible and len(possible) == 1:
            note(f"Dates are read {min(possible)}, the only order that fits all of them.")
        waiting.seek(0)
        for _ in range(count):
            row = pickle.load(waiting)
            times = {time for order, time in _date_orders(row).items() if order in (possible or ())}
            yield (
                row._replace(fields=row.fields | {"time": times.pop()}) if len(times) == 1 else row
            )


def _date_orders(row: Row | Rejection) -> dict[str, str]:
    time = row.fields.get("time") if isinstance(row, Row) else None
    return date_orders(time.strip().removeprefix("'")) if isinstance(time, str) else {}


def _results(rows: Iterator[Row | Rejection], notes: FileNotes) -> Iterator[Reported | Rejection]:
    for row in rows:
        try:
            yield row if isinstance(row, Rejection) else result_of(row, notes)
        except InputError as error:
            yield Rejection(row.line, str(error))


def _cells(header: _Header, first: TextLine, text: Text) -> tuple[tuple[str, ...], list[Any]]:
    def starts_a_row(_row: str, line: str) -> bool:
        return _is_a_result(_by_field(header.headings, cells_of(line, header.separator)))

    cells = read_cells(text, first, header.separator, starts_a_row)
    if any(map(str.strip, cells[len(header.headings) :])):
        raise InputError(
            f"It has more cells than the header; put quotes round one with {header.separator!r}."
        )
    return header.headings, cells


def _is_a_result(fields: Mapping[str, Any]) -> bool:
    return len(str(fields.get("id", "")).strip()) == ID_LENGTH and "won" in fields


def _object(text: str) -> tuple[tuple[str, ...], list[Any]]:
    """The keys and the values of a JSON object on one line. A nested value becomes `[]`."""
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(text.strip().removesuffix(",")), dict):
            # Only a nested value's kind matters, and a deep one could not be pickled.
            return tuple(value), [[] if isinstance(v, list | dict) else v for v in value.values()]
    raise InputError("It is not a JSON object on one line.")


def _by_field(headings: tuple[str, ...], values: Sequence[Any]) -> dict[str, Any]:
    places = _places(headings).items()
    return {field: values[place] for field, place in places if place < len(values)}


@lru_cache
def _places(headings: tuple[str, ...]) -> dict[str, int]:
    """Which column holds each field."""
    names = [_squeezed(heading) for heading in headings]
    return {
        field: names.index(name)
        for field, choices in _HEADINGS.items()
        for name in reversed(choices.split())
        if name in names
    }


@lru_cache(_TEXTS_CACHED)
def _squeezed(heading: str) -> str:
    return field_name(heading).replace("_", "")


_parse_id = lru_cache(_TEXTS_CACHED)(parse_id)


def _text(fields: Mapping[str, Any], name: str) -> str | None:
    value = fields.get(name)
    if isinstance(value, list | dict):
        raise InputError(f"Its {name} must be text or a number.")
    text = "" if value is None else str(value).strip().removeprefix("'")
    return None if text in _EMPTY else text


def _whole(text: str) -> str:
    """The text without the decimals that a spreadsheet adds when it writes 7 as 7.0."""
    number = _WHOLE.match(text)
    return number[1] if number else text


def parse_player(name: str | int) -> str:
    """A player's id as it is stored: read as in a file of results, and hashed."""
    if not (text := str(name).strip()):
        raise InputError("A player's id cannot be empty.")
    return hashed(_canonical("player", text))


def _canonical(field: str, text: str) -> str:
    if _ROUNDED.fullmatch(text):  # As 1.23E+15, different ids would look the same.
        raise InputError(f"Its {field}, {quote(text)}, was rounded; save that column as text.")
    return normalized("NFC", _whole(text))
