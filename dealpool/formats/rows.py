"""A *row* is one deal of a file, as fields, in whichever form the file has."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from dealpool.errors import InputError, quote
from dealpool.formats.boards.board import Board
from dealpool.formats.boards.spelling import respelled
from dealpool.formats.notes import FileNotes
from dealpool.games.cards import parse_card, split_words
from dealpool.limits import MAX_ROW_BYTES

FIELDS = (
    "id",
    "game",
    "cards",
    "solution",
    "moves",
    "difficulty",
    "rating",
    "tags",
    "shuffle",
    "number",
    "retired",
    "difficulty_by_hand",
    "grader_version",
    "format_version",
    "fair",
    "fair_version",
    "elo",
    "simulated_elo",
    "plays",
    "wins",
    "difficulty_by_results",
    "par",
    "par_solution",
    "rules",
    "fit",
    "win_rate",
)
"""The columns of an exported CSV file."""

KNOWN_FIELDS = frozenset({*FIELDS, "line"})  # `line` is another name for `solution`.
_CARDS_THAT_SUGGEST_A_DEAL = 20
_HEADINGS_CACHED = 256
_NESTED = (list, dict)


class Row(NamedTuple):
    line: int  # the number of the line of text where it starts
    fields: dict[str, Any]
    """Only known fields, and none that is empty."""
    board: Board | None = None
    """Its piles, if it was written as piles and not as `cards`."""


@dataclass(frozen=True)
class Rejection:
    """A row that cannot be used."""

    line: int
    """Where it starts in the file, counting from 1."""
    problem: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.problem}"


def too_long(line: int) -> Rejection:
    return Rejection(line, f"It is longer than the limit of {MAX_ROW_BYTES // 1024} KiB.")


@lru_cache(_HEADINGS_CACHED)
def field_name(heading: str) -> str:
    """A heading in our spelling: `Par Solution` is `par_solution`."""
    return re.sub(r"[\s_-]+", "_", heading.strip().lower())


def make_row(line: int, pairs: Iterable[tuple[str, Any]]) -> Row:
    fields: dict[str, Any] = {}
    for heading, value in pairs:
        if value is None or (name := field_name(heading)) not in KNOWN_FIELDS:
            continue
        if name == "rules" and isinstance(value, dict):
            with suppress(RecursionError):
                fields.setdefault(name, json.dumps(value))  # as a CSV cell has it
        elif isinstance(value, _NESTED):
            fields.setdefault(name, _shallow(value))
        elif not isinstance(value, str) or value.strip():
            fields.setdefault(name, value)
    return Row(line, fields)


def _shallow(value: list[Any] | dict[str, Any]) -> Any:
    """A value without its nested parts. No field needs them, and deep ones cannot be pickled."""
    if isinstance(value, dict):
        return {}
    return [{} if isinstance(item, _NESTED) else item for item in value]


def with_labels(row: Row, labels: str | None) -> Row | Rejection:
    """Put back the `tags` that `Text` cut out of an overlong line to fit the limit.

    If what it cut out was some other list, the row is rejected as too long.
    """
    if labels is None:
        return row
    if row.fields.get("tags") not in ([], "[]"):
        return too_long(row.line)
    return row._replace(fields=row.fields | {"tags": labels})


def is_blank(text: str) -> bool:
    """Whether a line is empty, or only the separators that a spreadsheet saves for an empty row."""
    return not text.strip().strip(',;\t" ')


def is_comment(text: str) -> bool:
    """Whether a line is a comment, perhaps in a spreadsheet's quotes, or a pasted code fence."""
    return text.lstrip(' \t"').startswith(("#", "//", "```"))


def suggests_a_deal(text: str) -> bool:
    """Whether a line has so many cards or numbers that it is data, even if mistyped."""
    return sum(map(_is_card_or_number, split_words(respelled(text)))) >= _CARDS_THAT_SUGGEST_A_DEAL


def note_title(notes: FileNotes, number: int, text: str) -> None:
    """Tell the user that a line is skipped as a title, if a digit or a card suggests data."""
    if re.search("[0-9]", text) or any(map(_is_card_or_number, split_words(text))):
        notes.add(
            number, f"Line {number}, {quote(text.strip())}, is taken for a title and not read."
        )


def _is_card_or_number(word: str) -> bool:
    try:
        parse_card(word)
    except InputError:
        return word.isdigit()
    return True
