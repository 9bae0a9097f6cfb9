"""Reading deals from CSV and TSV, with title rows above the header and any usual separator."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dealpool.errors import InputError
from dealpool.formats.cells import SEPARATORS, cells_of, read_cells
from dealpool.formats.rows import (
    KNOWN_FIELDS,
    Rejection,
    Row,
    field_name,
    is_comment,
    make_row,
    suggests_a_deal,
    too_long,
    with_labels,
)
from dealpool.formats.text import Text, TextLine


class Header(NamedTuple):
    line: int  # its line number
    separator: str
    names: list[str]
    column: int  # the place of `cards` among them


def find_header(preamble: Sequence[TextLine]) -> Header | None:
    """The last line above the deals with a `cards` column. A title may have that word too."""
    for line in reversed(preamble):
        for separator in SEPARATORS:
            names = [field_name(cell) for cell in cells_of(line.text, separator)]
            if "cards" in names and (names[0] == "#" or not is_comment(line.text)):
                return Header(line.number, separator, names, names.index("cards"))
    return None


def refuse_other_header(preamble: Sequence[TextLine], first_deal: TextLine | None) -> None:
    """Refuse a table whose header has no `cards` column, rather than reject each of its rows."""
    for separator in SEPARATORS:
        cells = cells_of(first_deal.text, separator) if first_deal else []
        holds_a_deal = sum(map(bool, cells)) > 1 and any(map(suggests_a_deal, cells))
        for line in preamble:
            names = cells_of(line.text, separator)
            has_our_names = len(names) > 1 and not KNOWN_FIELDS.isdisjoint(map(field_name, names))
            if has_our_names or (holds_a_deal and len(names) == len(cells)):
                raise InputError(f"The header on line {line.number} has no column named cards.")


def read_table(text: Text, header: Header) -> Iterator[Row | Rejection]:
    for line in text:
        if line.is_too_long:
            yield too_long(line.number)
        elif line.number <= header.line or _is_comment(header, line.text):
            continue
        else:
            try:
                cells = read_cells(text, line, header.separator, _starts_another_deal)
            except InputError as error:
                yield Rejection(line.number, str(error))
                continue
            if any(map(str.strip, cells)) and not _is_header_again(header, cells):
                # Under a lone heading, commas can only be between cards.
                values = [" ".join(cells)] if len(header.names) == 1 else cells
                row = make_row(line.number, zip(header.names, values, strict=False))
                yield with_labels(row, line.labels)


def _is_comment(header: Header, text: str) -> bool:
    """Whether a line is a comment, and not a deal's row whose first cell is, say, `#12`."""
    if not is_comment(text):
        return False
    cells, column = cells_of(text, header.separator), header.column
    holds_a_deal = column < len(cells) and suggests_a_deal(cells[column])
    return not holds_a_deal or header.names[0] in ("id", "game", "cards") or cells[0][:2] == "# "


def _is_header_again(header: Header, cells: Sequence[str]) -> bool:
    return header.column < len(cells) and cells[header.column].strip().lower() == "cards"


def _starts_another_deal(row: str, line: str) -> bool:
    return suggests_a_deal(line) and suggests_a_deal(row)
