"""One deal or position over many lines: a board of columns, rows as on screen, or a wrapped list.

Only the shape tells these apart, so they are read with a game in mind.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise, zip_longest
from typing import NoReturn

from dealpool.errors import InputError, quote
from dealpool.formats.boards.board import Board
from dealpool.formats.boards.lines import COLUMN, BoardLine, Placed
from dealpool.games import GAMES, Game
from dealpool.games.cards import UNSEEN

ROWS, COLUMNS = LAYOUTS = ("rows", "columns")
_ONLY_ON_BOARDS = re.compile(r'[\s"]*(talon|found|free|fc)', re.IGNORECASE)
_SPAN = re.compile(r"""[^\s,;"'\[\]]+""")
_GAP = re.compile(r"\t\t|^\t|\s{3,}\S")
_SAY_WHICH = "say which with --layout rows or --layout columns"


class AmbiguousLayoutError(InputError):
    """The lines could be rows or columns."""


_Cards = list[Placed]
_Arranged = tuple[list[_Cards], _Cards]
"""The columns, and what is left over."""


def parse_layout(text: str | None) -> str | None:
    if text is not None and text.strip().lower() not in LAYOUTS:
        raise InputError(f"There is no layout {quote(text)}; choose {' or '.join(LAYOUTS)}.")
    return text and text.strip().lower()


def read_lines(
    lines: Sequence[BoardLine], game: Game, layout: str | None, *, is_a_deal: bool = False
) -> Board | list[str]:
    """A board, or else the words of a deal in dealing order. `is_a_deal` rules out later shapes."""
    piles: dict[str, BoardLine] = {}
    for line in lines:
        if line.label not in (None, COLUMN) and piles.setdefault(line.label, line) is not line:
            raise InputError(f"It has two lines like {quote(line.text.strip())}.")
    tableau = [line for line in lines if line.label in (None, COLUMN)]
    is_board = any(line.label == COLUMN or _ONLY_ON_BOARDS.match(line.text) for line in lines)
    shape = _Shape(tableau, game, has_stock_line="stock" in piles)
    arranged = shape.arranged(layout, is_board, is_a_deal)
    if arranged is None:
        words = [word for line in tableau for word in line.words]
        if not piles and not any(word[0] in "<?" for word in words):
            return words
        arranged = shape.as_dealt()
    columns, rest = arranged
    board = Board([[placed.card for placed in column] for column in columns])
    board.mark([_face_down(column) for column in columns])
    for name, line in piles.items():
        setattr(board, name, line.count_of_passes() if name == "passes" else line.cards())
    board.stock += [placed.card for placed in rest]
    return board


def _face_down(column: _Cards) -> list[bool]:
    """An unknown card needs no mark, unless it lies on a card that is face up."""
    flags: list[bool] = []
    for card, is_marked in column:
        flags.append(is_marked or (card == UNSEEN and all(flags)))
    return flags


class _Shape:
    """The lines that may hold the columns, and after them a stock that has no label."""

    def __init__(self, lines: Sequence[BoardLine], game: Game, has_stock_line: bool) -> None:
        self._lines, self._game = lines, game
        self._opening = game.lay_out(game.deck)
        self._heights = [*map(len, self._opening.columns)]
        self._lengths = [line.size for line in lines]
        self._may_end_in_stock = bool(self._opening.stock) and not has_stock_line
        if self._may_end_in_stock and self._begins_with_stock():
            self._lines = [*lines[1:], lines[0]]
            self._lengths = [*self._lengths[1:], self._lengths[0]]

    def arranged(self, layout: str | None, is_board: bool, is_a_deal: bool) -> _Arranged | None:
        """None if the cards are simply in dealing order."""
        width = len(self._heights)
        fits_columns, fits_rows = self._fits_columns(self._lengths), self._fits_rows(self._lengths)
        if any(line.label == COLUMN for line in self._lines):
            return self._as_columns()
        if fits_columns and fits_rows:
            layout = self._layout_of_marks() or layout or (COLUMNS if is_board else None)
            if layout is None:
                lines = f"Its {width} lines of {width} cards"
                raise AmbiguousLayoutError(f"{lines} could be rows or columns; {_SAY_WHICH}.")
            return self._as_columns() if layout == COLUMNS else None
        if fits_columns:
            return self._as_columns()
        if fits_rows:  # Only their places show which columns the short rows go to.
            grid = self._as_grid() if self._has_gaps() else None
            heights = [*map(len, grid[0])] if grid else []
            is_whole = sum(heights) == sum(self._heights) and not _tapers(heights)
            return grid if is_whole and (self._fits_columns(heights) or not is_a_deal) else None
        return None if is_a_deal else self._later_position(layout, is_board)

    def _later_position(self, layout: str | None, is_board: bool) -> _Arranged | None:
        width, lengths = len(self._heights), self._lengths
        is_a_line_each = width <= len(lengths) <= width + self._may_end_in_stock
        could_be_rows = lengths[:1] == [width] and _tapers(lengths)
        grid = self._as_grid()
        if is_a_line_each and layout == COLUMNS:
            return self._as_columns()
        if grid and self._has_gaps() and not _tapers([*map(len, grid[0])]):
            return grid
        if is_board and layout != ROWS and (is_a_line_each or not could_be_rows):
            return self._as_columns()
        is_wrapped = len(set(lengths[:-1])) <= 1 and lengths[-1:] <= lengths[:1]
        is_a_deals_worth = self._may_end_in_stock or sum(lengths) == sum(self._heights)
        if is_wrapped and not is_board and (is_a_deals_worth or not could_be_rows):
            return None
        if could_be_rows and is_a_line_each and layout is None:
            raise AmbiguousLayoutError(f"Its lines could be rows or columns; {_SAY_WHICH}.")
        if could_be_rows:
            return grid or self._unclear()
        if is_a_line_each and layout != ROWS and not self._is_indented():
            return self._as_columns()
        return self._unclear() if self._is_indented() and lengths[0] <= width else None

    def _unclear(self) -> NoReturn:
        raise InputError(
            f"Its cards do not stand in {len(self._heights)} columns; "
            "write a column a line, each after a colon."
        )

    def as_dealt(self) -> _Arranged:
        cards = [placed for line in self._lines for placed in line.placed()]
        places = self._game.lay_out(range(len(self._game.deck))).columns
        columns = [[cards[place] for place in column if place < len(cards)] for column in places]
        return columns, cards[sum(self._heights) :]

    def _as_columns(self) -> _Arranged:
        count = len(self._heights) if self._may_end_in_stock else len(self._lines)
        if any(line.label == COLUMN for line in self._lines[count:]):
            count = len(self._lines)
        piles = [*map(BoardLine.placed, self._lines)]
        return piles[:count], [placed for pile in piles[count:] for placed in pile]

    def _as_grid(self) -> _Arranged | None:
        """Each card belongs to the one above it. A line that does not fit so begins the stock."""
        tops = _spans(self._lines[0]) if self._lines else []
        if len(tops) != len(self._heights):
            return None
        columns: list[_Cards] = [[] for _ in tops]
        for row, line in enumerate(self._lines):
            under = [
                next(
                    (i for i, (left, right) in enumerate(tops) if start < right and left < end), -1
                )
                for start, end in _spans(line)
            ]
            cards = line.placed()
            is_aligned = len(set(under) - {-1}) == len(under) == len(cards)
            if not is_aligned or any(len(columns[column]) != row for column in under):
                rest = [placed for line in self._lines[row:] for placed in line.placed()]
                return (columns, rest) if self._may_end_in_stock else None
            for column, placed in zip(under, cards, strict=True):
                columns[column].append(placed)
        return columns, []

    def _layout_of_marks(self) -> str | None:
        """Cards are face down only at the bottom of a column, and not in every one."""
        fitting = [
            layout
            for layout, (columns, _) in ((COLUMNS, self._as_columns()), (ROWS, self.as_dealt()))
            if [sum(_face_down(column)) for column in columns] == self._opening.hidden
        ]
        return fitting[0] if len(fitting) == 1 else None

    def _has_gaps(self) -> bool:
        return any(_GAP.search(line.text) for line in self._lines)

    def _is_indented(self) -> bool:
        """As rows are once the first column has ended, or if it is empty."""
        starts = [span[0] for line in self._lines for span in _spans(line)[:1]]
        return max(starts, default=0) - min(starts, default=0) > len("<>")

    def _fits_columns(self, lengths: list[int]) -> bool:
        """Another variant's deal is read as it lies too, so that it can be refused by its name."""
        return tuple(self._before_stock(lengths, len(self._heights))) in _heights_of(
            self._game.base
        )

    def _fits_rows(self, lengths: list[int]) -> bool:
        rows = zip_longest(*self._opening.columns)
        wanted = [len(row) - row.count(None) for row in rows]
        return self._before_stock(lengths, len(wanted)) == wanted

    def _before_stock(self, lengths: list[int], count: int) -> list[int]:
        return lengths[:count] if self._may_end_in_stock else lengths

    def _begins_with_stock(self) -> bool:
        first, others = self._lengths[:1], self._lengths[1:]
        is_stock = first == [len(self._opening.stock)] and self._lines[0].label is None
        fits = self._fits_columns(others) or self._fits_rows(others)
        return is_stock and fits and sum(others) == sum(self._heights)


@cache
def _heights_of(base: str) -> set[tuple[int, ...]]:
    variants = (game for game in GAMES.values() if game.base == base)
    return {tuple(map(len, game.lay_out(game.deck).columns)) for game in variants}


def _tapers(lengths: Sequence[int]) -> bool:
    return all(length >= following for length, following in pairwise(lengths))


def _spans(line: BoardLine) -> list[tuple[int, int]]:
    return [found.span() for found in _SPAN.finditer(line.text.expandtabs())]
