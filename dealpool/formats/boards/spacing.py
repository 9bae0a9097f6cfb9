"""What the spacing of lines of text shows: cards under each other, holes, or an even wrap."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise

from dealpool.formats.boards.board import MOST_WORDS
from dealpool.formats.boards.lines import BoardLine, Placed

_WORD = re.compile(r"""[^\s"'\[\]]+""")
_CELL_SEPARATOR = re.compile("(?:(?<! ) ++)?[,;] *")
_SHEET_SEPARATOR = re.compile(r"[,;\t]")
_PADDING = re.compile(r"\S {3,}\S")  # three or more spaces between two words
_NARROWEST_HOLE = len("AS ")
_NARROWEST_PARAGRAPH = 40  # characters; shorter lines are ragged for some other reason


def columns_on_screen(lines: Sequence[BoardLine], width: int) -> list[list[Placed]] | None:
    """The columns, if the first line has `width` cards and every other card is under another."""
    if len(_spans(lines[0])) != width:
        return None
    columns: list[list[Placed]] = [[] for _ in range(width)]
    is_packed = not has_holes(lines) and not is_padded(lines)  # If so, go by order: a 10 is wide.
    for row, line in enumerate(lines):
        cards = line.placed()
        places = [*range(len(cards))] if is_packed else _columns_above(lines[0], line)
        if len(places) != len(cards):
            return None
        for column, placed in zip(places, cards, strict=True):
            if column >= width or len(columns[column]) != row:
                return None
            columns[column].append(placed)
    return columns


def skips_a_column(top: BoardLine, line: BoardLine) -> bool:
    """Whether `line` is a row with a hole: its cards are under `top`'s, but pass one over."""
    places = _columns_above(top, line)
    return len(places) == line.size and places != [*range(line.size)] and has_holes([top, line])


def has_holes(lines: Sequence[BoardLine]) -> bool:
    """Whether some line leaves room for a card, before its first or between two."""
    spans = [*filter(None, map(_spans, lines))]
    starts = [words[0][0] for words in spans]
    gaps = [right[0] - left[1] for words in spans for left, right in pairwise(words)]
    return any(max(sizes) - min(sizes) >= _NARROWEST_HOLE for sizes in (starts, gaps) if sizes)


def is_padded(lines: Sequence[BoardLine]) -> bool:
    """Whether spaces set the cards well apart, as on a screen."""
    return any(_PADDING.search(line.text) for line in lines)


def is_tabular(lines: Sequence[BoardLine]) -> bool:
    """Whether the cards are set apart as on a screen or in a spreadsheet, as no solver does it."""
    return is_padded(lines) or any(_SHEET_SEPARATOR.search(line.text.strip()) for line in lines)


def is_wrapped(lines: Sequence[BoardLine]) -> bool:
    """Whether the lines are one list, broken after a fixed number of cards or characters."""
    *full, last = [line.size for line in lines]
    if all(size == full[0] and size >= last for size in full):
        return True
    texts = [line.text.strip() for line in lines]
    width = max(map(len, texts))
    return width >= _NARROWEST_PARAGRAPH and all(
        len(f"{text} {following.split()[0]}") > width for text, following in pairwise(texts)
    )


def centres(line: BoardLine) -> list[float]:
    """Where the middle of each word is on the screen."""
    return [(start + end) / 2 for start, end in _spans(line)]


def _columns_above(top: BoardLine, line: BoardLine) -> list[int]:
    """For each card of the line, the place of any card in the top row that it is under."""
    tops = _spans(top)
    return [
        column
        for start, end in _spans(line)
        for column, (left, right) in enumerate(tops)
        if start < right and left < end
    ]


def _spans(line: BoardLine) -> list[tuple[int, int]]:
    """Where each word starts and ends on the screen. A spreadsheet's cells are a tab apart."""
    words = _WORD.finditer(_CELL_SEPARATOR.sub("\t", line.text).expandtabs())
    return [word.span() for word in islice(words, MOST_WORDS)]
