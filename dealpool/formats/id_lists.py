"""Reading a list of deals' ids: plain ids, or the `id` of each row of an export."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice

from dealpool.errors import InputError, quote
from dealpool.formats.cells import SEPARATORS, cells_of
from dealpool.formats.notes import FileNotes
from dealpool.formats.rows import field_name, is_blank, is_comment, note_title, too_long
from dealpool.formats.text import Text, TextLine
from dealpool.games.ids import ID_LENGTH, parse_id

_HEADINGS = ("id", "deal_id")
_MOST_TITLE_LINES = 200
_WORD = re.compile(r"""[^\s,;|"'\[\]]+""")

_Column = tuple[str, int]
"""A CSV file's separator, and the index of its column of ids."""


def read_ids(text: Text) -> list[str]:
    """Every id of the file. A line that holds none is refused, so that no deal is missed."""
    lines = (line for line in text if not is_blank(line.text) and not is_comment(line.text))
    column, start = _after_header(list(islice(lines, _MOST_TITLE_LINES)))
    ids = [deal_id for line in chain(start, lines) for deal_id in _ids_of(line, column)]
    if not ids:
        raise InputError("The list holds no ids.")
    return ids


def _after_header(start: list[TextLine]) -> tuple[_Column | None, list[TextLine]]:
    """The column of ids and the lines below its header; or None and all lines, for a plain list."""
    for place, line in enumerate(start):
        if line.is_too_long or any(map(_is_id, _WORD.findall(line.text)[:1])):
            break
        for separator in SEPARATORS:
            for index, cell in enumerate(cells_of(line.text, separator)):
                if field_name(cell) in _HEADINGS:
                    for title in start[:place]:
                        note_title(FileNotes(), title.number, title.text)
                    return (separator, index), start[place + 1 :]
    return None, start


def _ids_of(line: TextLine, column: _Column | None) -> Iterator[str]:
    if line.is_too_long:
        raise InputError(str(too_long(line.number)))
    for word in _words(line.text, column):
        if _is_id(word):
            yield parse_id(word)
        elif field_name(word) not in _HEADINGS:  # Files that were joined repeat their header.
            raise InputError(
                f"Line {line.number}: {quote(word)} is not a deal id, "
                f"which has {ID_LENGTH} letters and digits."
            )


def _words(line: str, column: _Column | None) -> list[str]:
    """The words of a line that should be ids: a JSON object's `id`, one cell's, or all."""
    if line.lstrip().startswith("{"):
        try:
            return [str(json.loads(line)["id"])]
        except (ValueError, LookupError, RecursionError):
            return [line.strip()]
    if column is None:
        return _WORD.findall(line)
    separator, index = column
    cells = cells_of(line, separator)[index : index + 1] or [""]
    return _WORD.findall(cells[0]) or [""]


def _is_id(word: str) -> bool:
    try:
        return len(parse_id(word)) == ID_LENGTH
    except InputError:
        return False
