"""One position, in whichever form a caller has it."""

import io
import json
import logging
import os
from collections.abc import Mapping
from itertools import islice
from typing import IO, Any

from dealpool.errors import InputError
from dealpool.formats.boards.board import Board
from dealpool.formats.boards.lines import BoardLine
from dealpool.formats.boards.shapes import ROWS, AmbiguousLayoutError, read_lines
from dealpool.formats.reading import read_rows
from dealpool.formats.rows import Rejection, Row, is_blank, is_comment
from dealpool.formats.text import opened
from dealpool.games import Game
from dealpool.limits import MAX_ROW_BYTES

log = logging.getLogger(__name__)

Written = str | Mapping[str, Any] | os.PathLike[str] | IO[bytes]
"""Text in any form, a record, or a file. Text is never taken for a file's name."""

_NOTHING = Rejection(1, "The input holds no position.")


def read_position(written: Written, game: Game, layout: str | None) -> Row:
    """The one deal or position that it holds. `game` settles what its shape means."""
    text = _text_of(written)
    if lines := _board_lines(text):  # All of it is one table, however many cards it has.
        return _row(read_lines(lines, game, layout))
    with opened(io.BytesIO(text.encode(errors="replace"))) as stream:
        first, *others = [*islice(read_rows(stream, game, layout), 2)] or [_NOTHING]
    if isinstance(first, Rejection):
        raise InputError(first.problem)
    if others:
        raise InputError("The input holds more than one position.")
    return first


def read_deal(cards: str, game: Game, layout: str | None) -> Row:
    """A deal's cards. On several lines they may be in columns, but are in rows if in doubt."""
    if not (lines := _board_lines(cards)):
        return Row(1, {"cards": cards})
    try:
        return _row(read_lines(lines, game, layout, is_a_deal=True))
    except AmbiguousLayoutError:
        log.warning("The lines are read as rows; if they are columns, add --layout columns.")
        return _row(read_lines(lines, game, ROWS, is_a_deal=True))


def _row(read: Board | list[str]) -> Row:
    return Row(1, {}, read) if isinstance(read, Board) else Row(1, {"cards": read})


def _board_lines(text: str) -> list[BoardLine]:
    """The lines below any title, if there are several and they are plain cards and labels."""
    texts = [line for line in text.splitlines() if not is_blank(line) and not is_comment(line)]
    lines = [line for line in map(BoardLine.split, texts) if line.words or line.label]
    first = next((place for place, line in enumerate(lines) if not line.is_title), len(lines))
    is_json = any(line.lstrip().startswith("{") for line in texts)
    return [] if is_json or len(lines) - first < 2 else lines[first:]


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
