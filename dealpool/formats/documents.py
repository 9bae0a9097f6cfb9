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

_LIST_OF_CARDS = re.compile(r"""\s*\[\s*(["']?)[^\s"',\[\]{}]{1,4}\1\s*,""")
_ARRAY = re.compile(r'\s*\[\s*([{\["\]]|$)')
_OPEN_OBJECT = re.compile(r"\s*\{\s*$")
_INSIDE_AN_OBJECT = re.compile(r'\s*([\]}]|"[\w ]+"\s*:|\{\s*"(down|up)")|\s+[\["]')
_BETWEEN_VALUES = re.compile(r"(?:[\s,\]]|(?:#|//|```).*)*")
_FIRST_KEY = re.compile(r'\{\s*("\w+")')
_INDENT = re.compile(r"\n([ \t]*)\Z")
_DEEPEST_INDENT = 32
_UNREADABLE = (ValueError, RecursionError)

_decoder = json.JSONDecoder()


def starts_a_document(text: str) -> bool:
    """Whether a line opens an array of deals, or an object over many lines as `jq` prints it."""
    is_array = _ARRAY.match(text) and not _LIST_OF_CARDS.match(text)
    return bool(is_array or _OPEN_OBJECT.match(text))


def read_object(text: Text, line: TextLine) -> Row | Rejection:
    """The object that begins on this line. If it is broken, the deals below it are not lost."""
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
    """Read about `size` more characters. Doubling means that a long object is decoded few times."""
    lines, wanted = [], min(size, MAX_ROW_BYTES + 1 - size)
    while wanted > 0 and (line := next(text, None)):
        if line.is_too_long or line.labels:
            text.put_back([line])
            break
        lines.append(line)
        wanted -= len(line.text) or 1
    return lines


def _skip_rest_of_object(text: Text) -> None:
    for line in text:
        if line.is_too_long or not _INSIDE_AN_OBJECT.match(line.text):
            text.put_back([line])
            return


def read_document(text: Text, first: TextLine) -> Iterator[Row | Rejection]:
    document = first.text + text.rest(MAX_ARRAY_BYTES)
    if len(document) > MAX_ARRAY_BYTES:
        raise InputError(
            f"A JSON array may be at most {MAX_ARRAY_BYTES // 2**20} MiB; "
            "write one deal per line (JSON Lines), which has no limit."
        )
    is_array = document.lstrip().startswith("[") and not _LIST_OF_CARDS.match(document)
    return _values(document, document.index("[") + 1 if is_array else 0, first.number)


def _values(document: str, position: int, line: int) -> Iterator[Row | Rejection]:
    """Yield each value's row, decoded alone so that it has a line number and spoils no other."""
    counted = 0
    while (position := _skip(_BETWEEN_VALUES, document, position)) < len(document):
        line += document.count("\n", counted, position)
        counted = position
        window = document[position : position + MAX_ROW_BYTES]
        try:
            value, length = _decoder.raw_decode(window)
        except _UNREADABLE as error:
            end = _start_of_next_value(document, position)
            yield too_long(line) if end - position > MAX_ROW_BYTES else _not_json(line, error)
            position = end
        else:
            yield _row(line, value)
            position += length


def _start_of_next_value(document: str, broken: int) -> int:
    """Where to resume after a broken value: at the next with the same indent or first key.

    Failing those, it is after a comma. Brackets cannot be counted, since they may be what is
    broken.
    """
    if key := _FIRST_KEY.match(document, broken):
        alike = rf"(?=\{{\s*{key[1]})"
    else:
        alike = rf",\s*(?={re.escape(document[broken]) if document[broken] in '[{' else '.'})"
    if indent := _INDENT.search(document, max(0, broken - _DEEPEST_INDENT), broken):
        alike = rf"\n{indent[1]}(?=[{{\[\"])"
    found = re.compile(alike).search(document, broken + 1)
    return found.end() if found else len(document)


def _skip(pattern: re.Pattern[str], document: str, position: int) -> int:
    match = pattern.match(document, position)
    return match.end() if match else position


def _row(line: int, value: Any) -> Row | Rejection:
    pairs = value.items() if isinstance(value, dict) else [("cards", value)]
    row = make_row(line, pairs)
    if "cards" in row.fields:
        return row
    record = {field_name(name): field for name, field in pairs}
    if isinstance(inner := record.get("position"), dict):  # as in the body of a request
        record = {field_name(name): field for name, field in inner.items()}
    try:
        return row._replace(board=read_board(record))
    except InputError as error:
        return Rejection(line, str(error))


def _not_json(line: int, error: Exception) -> Rejection:
    cause = error.msg.lower().removesuffix(" at") if isinstance(error, json.JSONDecodeError) else ""
    return Rejection(line, f"It is not valid JSON ({cause or 'nested too deeply or too large'}).")
