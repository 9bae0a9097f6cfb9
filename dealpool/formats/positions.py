"""Reading one deal or position, in whichever form a caller has it."""

import io
import json
import os
from collections.abc import Mapping
from itertools import islice
from typing import IO, Any

from dealpool.errors import InputError
from dealpool.formats.boards.board import Board
from dealpool.formats.boards.lines import BoardLine
from dealpool.formats.boards.shapes import ROWS, AmbiguousLayoutError, read_lines
from dealpool.formats.notes import FileNotes, note
from dealpool.formats.reading import read_rows
from dealpool.formats.rows import Rejection, Row, is_comment, note_title
from dealpool.formats.text import opened
from dealpool.games import Game
from dealpool.limits import MAX_ROW_BYTES

Written = str | Mapping[str, Any] | os.PathLike[str] | IO[bytes]
"""Text in any form, a record, or a file. Text is never taken for a file's name."""

_NOTHING = Rejection(1, "The input holds no position.")


def read_position(written: Written, game: Game, layout: str | None, stock: str | None) -> Row:
    """The one deal or position in `written`. `layout` and `stock` are as in `read_rows`."""
    text = _text_of(written)
    if lines := _board_lines(text):  # All of it is one board, however many cards it has.
        return _row(read_lines(lines, game, layout, stock))
    with opened(io.BytesIO(text.encode(errors="replace"))) as stream:
        first, *others = [*islice(read_rows(stream, game, layout, stock=stock), 2)] or [_NOTHING]
    if isinstance(first, Rejection):
        raise InputError(first.problem)
    if others:
        raise InputError("The input holds more than one position.")
    return first


def read_deal(cards: str, game: Game, layout: str | None, stock: str | None) -> Row:
    """A deal, on one line or several. Lines that could be rows or columns are read as rows."""
    if not (lines := _board_lines(cards)):
        return Row(1, {"cards": cards})
    try:
        return _row(read_lines(lines, game, layout, stock, is_a_deal=True))
    except AmbiguousLayoutError:
        note("The lines are read as rows; if they are columns, add --layout columns.")
        return _row(read_lines(lines, game, ROWS, stock, is_a_deal=True), is_noted=True)


def _row(read: Board | list[str], is_noted: bool = False) -> Row:
    """A row from what `read_lines` gave. The user is told its form, unless that `is_noted`."""
    if not isinstance(read, Board):
        return Row(1, {"cards": read})
    if read.form and not is_noted:
        note(f"The cards are read as {read.form}.")
    return Row(1, {}, read)


def _board_lines(text: str) -> list[BoardLine]:
    """The lines of text below any titles; none for JSON, or if fewer than two are filled."""
    numbered = [
        (number, BoardLine.split(line))
        for number, line in enumerate(text.splitlines(), start=1)
        if not is_comment(line)
    ]
    first = next((i for i, (_, line) in enumerate(numbered) if not line.is_title), len(numbered))
    lines = [line for _, line in numbered[first:]]
    is_json = any(line.text.lstrip().startswith("{") for _, line in numbered)
    if is_json or sum(not line.is_blank for line in lines) < 2:
        return []
    notes = FileNotes()
    for number, title in numbered[:first]:
        note_title(notes, number, title.text)
    return lines


def _text_of(written: Written) -> str:
    if isinstance(written, Mapping):
        try:
            text = json.dumps(dict(written))
        except (TypeError, ValueError, RecursionError):
            raise InputError("A position's record may hold only what JSON can.") from None
    elif isinstance(written, str):
        text = written
    elif isinstance(written, os.PathLike) or hasattr(written, "read"):
        with opened(written) as stream:
            text = stream.rest(MAX_ROW_BYTES + 1)
    else:
        raise InputError("A position is text, a record, a path or a file that is open for bytes.")
    if len(text.encode(errors="replace")) > MAX_ROW_BYTES:
        raise InputError(f"The position is longer than the limit of {MAX_ROW_BYTES // 1024} KiB.")
    return text
