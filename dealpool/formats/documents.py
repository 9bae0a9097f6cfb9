"""Reading JSON: one object per line, or a document that spans lines."""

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
_BETWEEN_VALUES = re.compile(r"(?:[\s,\]]++|(?:#|//|```).*+)*+")  # spaces, commas, ] and comments
_UNREADABLE = (ValueError, RecursionError)

_decoder = json.JSONDecoder()


def starts_a_document(line: TextLine) -> bool:
    """Whether a line opens an array of deals, or an object that goes on over more lines."""
    text = line.text.strip()
    if not text.startswith("{") or line.is_too_long:
        return bool(_ARRAY.match(text) and not _LIST_OF_CARDS.match(text))
    try:
        _decoder.raw_decode(text)
    except _UNREADABLE as error:
        return getattr(error, "pos", 0) == len(text)
    return False


def read_object(line: TextLine) -> Row | Rejection:
    """The row of a line of JSON Lines."""
    try:
        value, end = _decoder.raw_decode(line.text, line.text.index("{"))
    except _UNREADABLE as error:
        return _not_json(line.number, error)
    if not _BETWEEN_VALUES.fullmatch(line.text, end):
        return Rejection(line.number, "It has more after its JSON object; write one per line.")
    row = _row(line.number, value)
    return row if isinstance(row, Rejection) else with_labels(row, line.labels)


def read_document(text: Text, first: TextLine) -> Iterator[Row | Rejection]:
    """The rows of a JSON text that begins at `first` and takes up the rest of the file."""
    document = first.text + text.rest(MAX_ARRAY_BYTES)
    if len(document) > MAX_ARRAY_BYTES:
        raise InputError(
            f"A JSON array may be at most {MAX_ARRAY_BYTES // 2**20} MiB; "
            "write one deal per line (JSON Lines), which has no limit."
        )
    is_array = first.text.lstrip().startswith("[") and not _LIST_OF_CARDS.match(document)
    return _values(document, document.index("[") + 1 if is_array else 0, first.number)


def _values(document: str, position: int, number: int) -> Iterator[Row | Rejection]:
    """Yield a row per value from `position` on, up to any that is not JSON.

    They are decoded one at a time, since a whole array can take thirty times its size in memory.
    """
    counted = 0
    while (gap := _BETWEEN_VALUES.match(document, position)) and gap.end() < len(document):
        position = gap.end()
        number += document.count("\n", counted, position)
        counted = position
        window = document[position : position + MAX_ROW_BYTES]
        try:
            value, length = _decoder.raw_decode(window)
        except _UNREADABLE as error:
            is_long = len(window) == MAX_ROW_BYTES and _is_cut_short(error)
            problem = (too_long(number) if is_long else _not_json(number, error)).problem
            yield Rejection(number, f"{problem} Nothing after it is read.")
            return
        yield _row(number, value)
        position += length


def _is_cut_short(error: Exception) -> bool:
    """Whether the text ended within a value. The error is placed at the start of the last word."""
    return isinstance(error, json.JSONDecodeError) and (
        error.msg.startswith("Unterminated") or len(error.doc) - error.pos <= len("false")
    )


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
