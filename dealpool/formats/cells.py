"""Splitting CSV and TSV into cells, for files of deals and of results alike."""

import csv
from collections.abc import Callable, Iterator
from itertools import takewhile

from dealpool.errors import InputError
from dealpool.formats.text import Text, TextLine
from dealpool.limits import MAX_ROW_BYTES

SEPARATORS = ",;\t|"


def cells_of(line: str, separator: str) -> list[str]:
    """The cells of one line of text. An open quotation mark ends with the line."""
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def read_cells(
    text: Text, first: TextLine, separator: str, starts_a_row: Callable[[str, str], bool]
) -> list[str]:
    """The cells of the row that begins at `first`. A quoted cell may go on over more lines.

    A stray quotation mark must not swallow the rows below it. So the row is refused if
    `starts_a_row(row so far, next line)` says that a new one begins while a quote is open. Reading
    goes on from the first line that could start a row.
    """

    def lines() -> Iterator[str]:
        yield (row := first.text)
        following = []
        for line in text:
            following.append(line)
            is_too_long = line.labels or len(row) + len(line.text) > MAX_ROW_BYTES
            if is_too_long or starts_a_row(row, line.text):
                break
            row += line.text
            yield line.text
        lost = [*takewhile(lambda line: not starts_a_row(line.text, line.text), following)]
        text.put_back(following[len(lost) :])
        reach = f", so nothing is read up to line {lost[-1].number}" if lost else ""
        raise InputError(f"A quotation mark is never closed{reach}.")

    return next(csv.reader(lines(), delimiter=separator, skipinitialspace=True))
