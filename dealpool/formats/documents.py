"""Reading JSON: one value per line, or a document that spans lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from dealpool.errors import InputError
from dealpool.formats.boards.records import read_board
from dealpool.formats.rows import Rejection, Row, field_name, make_row, too_long, with_labels
from dealpool.formats.text import Text, TextLine
from dealpool.limits import MAX_ARRAY_BYTES, MAX_ROW_BYTES

_LIST_OF_CARDS = re.compile(r"""\s*\[\s*(["']?)[^\s"',\[\]{}]{1,4}\1\s*,""")  # ["7H", or [7H,
_ARRAY = re.compile(r'\s*\[\s*([{\["\]]|$)')  # [ alone, or before one of { [ " ]
_OPEN_OBJECT = re.compile(r"\s*\{\s*$")  # { alone
_INSIDE_AN_OBJECT = re.compile(r'\s*([\]}]|"[\w ]+"\s*:|\{\s*"(down|up)")|\s+[\["]')  # "id": or }
_BETWEEN_VALUES = re.compile(r"(?:[\s,\]]|(?:#|//|```).*)*")  # spaces, commas, ] and comments
_FIRST_KEY = re.compile(r'\{\s*("\w+")')  # {"cards"
_INDENT = re.compile(r"\n([ \t]*)\Z")  # the spaces before a value that starts its line
_DEEPEST_INDENT = 32
_UNREADABLE = (ValueError, RecursionError)

_decoder = json.JSONDecoder()


def starts_a_document(text: str) -> bool:
    """Whether a line opens an array of deals, or an object over many lines as `jq` prints it."""
    is_array = _ARRAY.match(text) and not _LIST_OF_CARDS.match(text)
    return bool(is_array or _OPEN_OBJECT.match(text))


def read_object(text: Text, line: TextLine) -> Row | Rejection:
    """Read the object that begins on `line`. If it is broken, only its own lines are skipped."""
    lines = [line]
    while True:
        joined = "".join(line.text for line in lines)
        try:
            value, end = _decoder.raw_decode(joined, joined.index("{"))
            break
        except _UNREADABLE as error:
            is_cut_short = getattr(error, "pos", 0) >= len(joined.rstrip())
            more = _more_lines(text, len(joined)) if is_cut_short else []
            if not more:
                text.put_back(lines[1:])
                _skip_rest_of_object(text)
                is_long = is_cut_short and len(joined) > MAX_ROW_BYTES
                return too_long(line.number) if is_long else _not_json(line.number, error)
            lines += more
    text.put_back(lines[joined.count("\n", 0, end) + 1 :])
    if len(joined[:end].encode(errors="replace")) > MAX_ROW_BYTES:
        return too_long(line.number)
    if not _BETWEEN_VALUES.fullmatch(joined[end:].partition("\n")[0]):
        return Rejection(line.number, "It has more after its JSON object; write one per line.")
    row = _row(line.number, value)
    return row if isinstance(row, Rejection) else with_labels(row, line.labels)


def _more_lines(text: Text, size: int) -> list[TextLine]:
    """Read about `size` more characters. That doubles an object's text, so few decodings fail."""
    lines, room = [], min(size, MAX_ROW_BYTES + 1 - size)
    while room > 0 and (line := next(text, None)):
        if line.is_too_long or line.labels:
            text.put_back([line])
            break
        lines.append(line)
        room -= len(line.text) or 1
    return lines


def _skip_rest_of_object(text: Text) -> None:
    for line in text:
        if line.is_too_long or not _INSIDE_AN_OBJECT.match(line.text):
            text.put_back([line])
            return


def read_document(text: Text, first: TextLine) -> Iterator[Row | Rejection]:
    """The rows of a JSON text that begins at `first` and takes up the rest of the file."""
    document = first.text + text.rest(MAX_ARRAY_BYTES)
    if len(document) > MAX_ARRAY_BYTES:
        raise InputError(
            f"A JSON array may be at most {MAX_ARRAY_BYTES // 2**20} MiB; "
            "write one deal per line (JSON Lines), which has no limit."
        )
    is_array = document.lstrip().startswith("[") and not _LIST_OF_CARDS.match(document)
    return _values(document, document.index("[") + 1 if is_array else 0, first.number)


def _values(document: str, position: int, number: int) -> Iterator[Row | Rejection]:
    """Yield a row per value from `position` on. Each is decoded alone, so spoils no other."""
    counted = 0
    while (gap := _BETWEEN_VALUES.match(document, position)) and gap.end() < len(document):
        position = gap.end()
        number += document.count("\n", counted, position)
        counted = position
        window = document[position : position + MAX_ROW_BYTES]
        try:
            value, length = _decoder.raw_decode(window)
        except _UNREADABLE as error:
            end = _start_of_next_value(document, position)
            yield too_long(number) if end - position > MAX_ROW_BYTES else _not_json(number, error)
            position = end
        else:
            yield _row(number, value)
            position += length


def _start_of_next_value(document: str, broken: int) -> int:
    """Where to resume after the value that starts at `broken`, whose brackets may not balance.

    That is at the next value with the same indent, else the same first key, else after a comma.
    """
    if key := _FIRST_KEY.match(document, broken):
        alike = rf"(?=\{{\s*{key[1]})"
    else:
        alike = rf",\s*(?={re.escape(document[broken]) if document[broken] in '[{' else '.'})"
    if indent := _INDENT.search(document, max(0, broken - _DEEPEST_INDENT), broken):
        alike = rf"\n{indent[1]}(?=[{{\[\"])"
    found = re.compile(alike).search(document, broken + 1)
    return found.end() if found else len(document)


def _row(number: int, value: Any) -> Row | Rejection:
    """A JSON value as a row: an object with `cards`, an object that is a board, or bare cards."""
    pairs = value.items() if isinstance(value, dict) else [("cards", value)]
    row = make_row(number, pairs)
    if "cards" in row.fields:
        return row
    record = {field_name(name): field for name, field in pairs}
    if isinstance(inner := record.get("position"), dict):  # as in the body of a request
        record = {field_name(name): field for name, field in inner.items()}
    try:
        return row._replace(board=read_board(record))
    except InputError as error:
        return Rejection(number, str(error))


def _not_json(number: int, error: Exception) -> Rejection:
    cause = error.msg.lower().removesuffix(" at") if isinstance(error, json.JSONDecodeError) else ""
    return Rejection(number, f"It is not valid JSON ({cause or 'nested too deeply or too large'}).")
