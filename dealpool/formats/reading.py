"""Telling which form a file of deals has, and reading it as a stream of rows."""

from collections.abc import Iterator
from itertools import chain, islice

from dealpool.errors import InputError
from dealpool.formats import documents, numbers, tables
from dealpool.formats.blocks import Block, Splitter
from dealpool.formats.boards.board import Board
from dealpool.formats.boards.lines import BoardLine
from dealpool.formats.boards.shapes import AmbiguousLayoutError, read_lines
from dealpool.formats.rows import (
    Rejection,
    Row,
    is_blank,
    is_comment,
    suggests_a_deal,
    too_long,
    with_labels,
)
from dealpool.formats.text import Text, TextLine
from dealpool.games import Game
from dealpool.games.shuffles import Numbering

_MOST_TITLE_LINES = 200


def read_rows(
    text: Text, game: Game, layout: str | None = None, numbering: Numbering | None = None
) -> Iterator[Row | Rejection]:
    """Raises `InputError` at once if the file as a whole cannot be used.

    `game` settles what the shape of a deal over many lines means. With a `numbering`, the file
    holds game numbers.
    """
    if numbering is not None:
        return _started(numbers.read_numbers(text, numbering))
    opening: list[TextLine] = []
    first_deal = None
    blanks: dict[int, TextLine] = {}
    for line in text:
        if _is_blank(line):  # It may part two boards.
            blanks[len(opening)] = line
            continue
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
    text.put_back(sorted([*opening, *blanks.values(), *filter(None, [first_deal])]))
    if header := tables.find_header(opening):
        return tables.read_table(text, header)
    if not (first_deal and (first_deal.is_too_long or _is_object(first_deal))):
        tables.refuse_other_header(opening, first_deal)
    return _started(_read_plain(text, game, layout))


def _holds_a_deal(line: TextLine) -> bool:
    return _is_object(line) or suggests_a_deal(line.text)


def _is_object(line: TextLine) -> bool:
    return line.text.lstrip().startswith("{")


def _is_blank(line: TextLine) -> bool:
    return not line.is_too_long and is_blank(line.text)


def _is_skipped(line: TextLine) -> bool:
    return _is_blank(line) or is_comment(line.text)


def _started(rows: Iterator[Row | Rejection]) -> Iterator[Row | Rejection]:
    first = list(islice(rows, 1))
    if not first:
        raise InputError("The input holds no deals.")
    return chain(first, rows)


def _read_plain(text: Text, game: Game, layout: str | None) -> Iterator[Row | Rejection]:
    for place, item in enumerate(Splitter(game).split(_read_line(text, line) for line in text)):
        if isinstance(item, Row | Rejection):
            yield item
            continue
        try:
            yield _read_text(item, game, layout)
        except InputError as error:
            if isinstance(error, AmbiguousLayoutError) and not place:
                raise
            yield Rejection(item.number, str(error))


def _read_line(text: Text, line: TextLine) -> Row | Rejection | TextLine:
    """Plain text is left for the splitter."""
    if line.is_too_long:
        return too_long(line.number)
    if _is_object(line):
        return documents.read_object(text, line)
    return with_labels(Row(line.number, {"cards": line.text}), line.labels) if line.labels else line


def _read_text(item: Block | TextLine, game: Game, layout: str | None) -> Row:
    if isinstance(item, Block):
        lines = item.lines
    elif "?" in item.text or "<" in item.text:
        lines = [BoardLine.split(item.text)]
    elif numbers.is_game_number(item.text):
        raise InputError("It looks like a game number; name its shuffle with --shuffle.")
    else:
        return Row(item.number, {"cards": item.text})
    read = read_lines(lines, game, layout)
    return (
        Row(item.number, {}, read) if isinstance(read, Board) else Row(item.number, {"cards": read})
    )
