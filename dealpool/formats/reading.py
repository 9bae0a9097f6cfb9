"""Telling which form a file of deals has, and reading it as a stream of rows."""

from collections.abc import Iterator

from dealpool.errors import InputError
from dealpool.formats import documents, tables
from dealpool.formats.rows import Rejection, Row, is_comment, suggests_a_deal, too_long, with_labels
from dealpool.formats.text import Text, TextLine

_MOST_TITLE_LINES = 200


def read_rows(text: Text) -> Iterator[Row | Rejection]:
    """Raises `InputError` at once if the file as a whole cannot be used."""
    opening: list[TextLine] = []
    first_deal = None
    for line in (line for line in text if not _is_blank(line)):
        if documents.starts_a_document(line.text) and all(map(_is_skipped, opening)):
            return documents.read_document(text, line)
        if line.is_too_long or (not is_comment(line.text) and _holds_a_deal(line)):
            first_deal = line
            break
        # What looks like a comment may turn out to be a table's header or one of its rows.
        if not is_comment(line.text) or suggests_a_deal(line.text) or tables.find_header([line]):
            opening.append(line)
        if len(opening) == _MOST_TITLE_LINES:
            break
    if not opening and not first_deal:
        raise InputError("The input holds no deals.")
    text.put_back([*opening, first_deal] if first_deal else opening)
    if header := tables.find_header(opening):
        return tables.read_table(text, header)
    if not (first_deal and (first_deal.is_too_long or _is_object(first_deal))):
        tables.refuse_other_header(opening, first_deal)
    return (_read_line(line) for line in text if not _is_skipped(line))


def _holds_a_deal(line: TextLine) -> bool:
    return _is_object(line) or suggests_a_deal(line.text)


def _is_object(line: TextLine) -> bool:
    return line.text.lstrip().startswith("{")


def _is_blank(line: TextLine) -> bool:
    """A spreadsheet saves an empty row as its separators."""
    return not line.is_too_long and not line.text.strip().strip(',;\t" ')


def _is_skipped(line: TextLine) -> bool:
    return _is_blank(line) or is_comment(line.text)


def _read_line(line: TextLine) -> Row | Rejection:
    if line.is_too_long:
        return too_long(line.number)
    if _is_object(line):
        return documents.read_object(line)
    return with_labels(Row(line.number, {"cards": line.text}), line.labels)
