"""Recognising a deal or position that is written over several lines of text.

They may be in three *forms*: a column per line, rows as on screen, or a wrapped list. Each that
they match gives a `_Reading`. One is chosen if it alone is best; otherwise the lines are refused,
since 52 cards read in the wrong form are simply another deal, and no later check would notice.
"""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from dealpool.errors import InputError, quote
from dealpool.formats.boards import leftovers, stocks, tidying
from dealpool.formats.boards.board import Board
from dealpool.formats.boards.dealing import places_of
from dealpool.formats.boards.drawings import read_drawing
from dealpool.formats.boards.fitting import fits
from dealpool.formats.boards.lines import COLUMN, BoardLine, Placed, add_piles, named_piles
from dealpool.formats.boards.spacing import (
    columns_on_screen,
    has_holes,
    is_padded,
    is_tabular,
    is_wrapped,
    skips_a_column,
)
from dealpool.games import GAMES, Game
from dealpool.games.cards import UNSEEN
from dealpool.games.table import Table

ROWS, COLUMNS = LAYOUTS = ("rows", "columns")
FORMS = (
    "a deal on one line or evenly wrapped, rows as on screen, or a column per line "
    "with any other pile after its name, such as Stock: or Freecells:"
)
"""The forms of text that are read, for messages."""

_SOLVERS_PILE_NAME = re.compile(r'[\s"]*(talon|found|free|fc)', re.IGNORECASE)  # Talon:, FC:
_FEW_LINES = 11  # So many could be a pile each in any game, even one with fewer piles.
_UNCLEAR_STOCK = "It is not clear which line is its stock; put Stock: before that one."

_Lines = Sequence[BoardLine]
_Columns = list[list[Placed]]


class AmbiguousLayoutError(InputError):
    """The lines could be rows or columns."""


class _Evidence(IntEnum):
    """Why lines are taken for a form, strongest first."""

    EXACT = 0  # colons, holes between rows' cards, or exactly the opening's numbers of cards
    EVEN = 1  # lines of one length
    COUNT = 2  # only that the number of columns is right


class _Arrangement(NamedTuple):
    """One way to put the cards of some lines into columns."""

    columns: _Columns
    layout: str  # `ROWS` or `COLUMNS`: what each line is
    evidence: _Evidence
    description: str  # for `Board.form`
    is_dealt: bool = False
    """Whether the cards are in dealing order. If so, the last of `columns` is what is left over."""


class _Reading(NamedTuple):
    arrangement: _Arrangement
    board: Board
    tableau: _Lines  # the lines taken for the columns
    stock: _Lines
    """The lines taken for a stock that has no name before it."""
    is_shared: bool = False
    """Whether the cards that have no name are also for other piles, such as the reserve."""


def parse_layout(text: str | None) -> str | None:
    if text is not None and text.strip().lower() not in LAYOUTS:
        raise InputError(f"There is no layout {quote(text)}; choose {' or '.join(LAYOUTS)}.")
    return text and text.strip().lower()


def read_lines(
    lines: _Lines,
    game: Game,
    layout: str | None,
    stock: str | None = None,
    *,
    is_a_deal: bool = False,
) -> Board | list[str]:
    """The board that the lines hold, preferring `layout`. `is_a_deal` if no move has been made.

    `stock` is the end of an unlabelled stock that is dealt first. Unmarked cards in dealing order
    that make no deal come back as words, for `Game.parse_deal` to say what is wrong with them.
    """
    written = tidying.tidied(lines, game)
    lacks_suits = tidying.lacks_suits(written, game)
    lines = tidying.given_suits(written) if lacks_suits else written
    if game.shape:
        read = read_drawing(lines, game, game.shape, stock)
    else:
        read = _read_columns(lines, game, layout, stock, is_a_deal)
    if lacks_suits and isinstance(read, Board):
        read.lacks_suits = True
        read.form += ", with suits made up" * bool(read.form)
    elif lacks_suits:
        return [word for line in written for word in line.words]
    return read


def _read_columns(
    lines: _Lines, game: Game, layout: str | None, end: str | None, is_a_deal: bool
) -> Board | list[str]:
    reader = _Reader(lines, game, is_a_deal)
    arrangement, board, tableau, stock, is_shared = reading = reader.best_reading(layout)
    if is_shared and not reader.is_in_dealing_order(reading):
        raise leftovers.needs_labels(game, stock[0], reader.piles)
    stocks.check_unlabelled(stock, game, reader.piles)
    board.is_a_list = arrangement.evidence is _Evidence.EVEN
    if not fits(game, board):
        words = [word for line in (*tableau, *stock) for word in line.words]
        is_plain = not reader.piles and not any(word[0] in "<?" for word in words)
        return words if arrangement.is_dealt and is_plain else board
    if stock and not is_shared:
        cards = stocks.in_dealing_order(stock, game, end, follows_rows=reader.follows_rows(reading))
        board.stock[len(board.stock) - len(cards) :] = cards
    elif end == stocks.LAST and "stock" not in reader.piles:  # It ends a wrapped list.
        board.stock.reverse()
    if len(lines) > 1:
        rest = ", and the other piles in dealing order" if is_shared else stocks.described(end)
        board.form = arrangement.description + rest * bool(stock)
    return board


class _Reader:
    """Finds the readings of one board's lines. `piles` has those that name a pile, as Stock:."""

    def __init__(self, lines: _Lines, game: Game, is_a_deal: bool) -> None:
        self._game, self._is_a_deal = game, is_a_deal
        openings = (places_of(game), game.lay_out(game.deck))
        # Before and after the reserve fills any space.
        self._dealt_heights = [[*map(len, opening.columns)] for opening in openings]
        self._width = len(self._dealt_heights[0])
        self.piles = named_piles(lines)
        self._has_colons = any(line.label == COLUMN for line in lines)
        self._is_a_solvers_board = any(_SOLVERS_PILE_NAME.match(line.text) for line in lines)
        places = [i for i, line in enumerate(lines) if not line.names_a_pile and not line.is_blank]
        start, stop = (places[0], places[-1] + 1) if places else (0, 0)
        self._lines = [line for line in lines[start:stop] if not line.names_a_pile]
        # Solvers write the piles and then the columns, so blank lines there may be empty columns.
        follows_piles = self._is_a_solvers_board and start > 0
        self._blanks_before = _count_blanks(lines[:start][::-1]) * follows_piles
        self._blanks_after = _count_blanks(lines[stop:]) * follows_piles

    def follows_rows(self, reading: _Reading) -> bool:
        """Whether its stock is below rows, where the rest of a deal would be."""
        return reading.arrangement.layout == ROWS and reading.tableau[0] is self._lines[0]

    def is_in_dealing_order(self, reading: _Reading) -> bool:
        """Whether any lines apart from its tableau can only be the rest of the deal."""
        stock = reading.stock
        return not stock or (self.follows_rows(reading) and not self.piles and is_wrapped(stock))

    def best_reading(self, layout: str | None) -> _Reading:
        """Prefer a reading that fits the game, then one of `layout`, then stronger evidence."""
        readings = [
            self._reading(arrangement, _nonblank(tableau), _nonblank(stock))
            for tableau, stock in self._splits()
            for arrangement in self._arrangements(tableau, _nonblank(stock), layout)
            if layout in (None, arrangement.layout) or arrangement.evidence is _Evidence.EXACT
        ]
        if "stock" not in leftovers.sizes(self._game, self.piles):
            readings = [r for r in readings if r.is_shared or not r.stock]
        if not readings:
            return self._fallback()
        possible = [r for r in readings if len(readings) > 1 and fits(self._game, r.board)]

        def rank(reading: _Reading) -> tuple[bool, _Evidence]:
            return reading.arrangement.layout != layout, reading.arrangement.evidence

        best = min(possible or readings, key=rank)
        rivals = [r for r in possible if rank(r) == rank(best) and r.board != best.board]
        if rivals:
            return self._settle([best, *rivals])
        if self._may_end_in_stock(best) or any(self._may_have_rows_of(best, r) for r in possible):
            raise InputError(_UNCLEAR_STOCK)
        if best.is_shared:  # Single cards are columns as well as a list, which needs no labels.
            best = next((r for r in possible if r.board == best.board and not r.stock), best)
        if layout is None and self._may_be_columns(best):
            if len(best.tableau) == self._width:  # Yet they were not read as columns.
                return self._fallback()
            raise InputError(
                f"It has {len(best.tableau)} columns, not {self._width}; write an empty one as a "
                "colon, or add --layout rows if its lines are rows as on screen."
            )
        return best

    def _splits(self) -> Iterator[tuple[_Lines, _Lines]]:
        """Each way to divide the lines into the tableau and a stock with no name, as that pair.

        The first way has no stock. Otherwise the stock is the last line, all after the last blank
        one, or the last lines that add up to its size; or the first line, or all before the first
        blank one. It may take in other piles that are dealt to: see `leftovers`.
        """
        lines: _Lines = self._lines
        yield lines, []
        sizes = leftovers.sizes(self._game, self.piles)
        if not sizes:
            return
        blanks = [place for place, line in enumerate(lines) if line.is_blank]
        from_the_end = [*accumulate(line.size for line in reversed(lines))]
        cuts = {len(lines) - 1, *blanks[-1:]}
        for size in {sizes.get("stock", 0), sum(sizes.values())} & {*from_the_end}:
            cuts.add(len(lines) - 1 - from_the_end.index(size))
        splits = [(lines[:cut], lines[cut:]) for cut in sorted(cuts)]
        splits += [(lines[cut:], lines[:cut]) for cut in sorted({1, *blanks[:1]})]
        for tableau, stock in splits:
            if _nonblank(tableau) and _nonblank(stock) and not any(line.label for line in stock):
                tableau = _trimmed(tableau)
                if not (len(stock) == 1 and skips_a_column(tableau[0], stock[0])):
                    yield tableau, stock

    def _arrangements(
        self, tableau: _Lines, stock: _Lines, layout: str | None
    ) -> Iterator[_Arrangement]:
        """Each form that these lines match."""
        lines = _nonblank(tableau)
        lengths = [line.size for line in lines]
        by_lines = self._column_per_line(tableau, layout)
        if by_lines and (len(stock) <= 1 or by_lines.evidence is _Evidence.EXACT):
            yield by_lines
        if self._has_colons or not lines:
            return
        on_screen = columns_on_screen(lines, self._width)
        heights = [*map(len, on_screen or ())]
        shows_holes = has_holes(lines) and heights != sorted(heights, reverse=True)
        is_opening = tuple(heights) in _opening_heights(self._game)
        if on_screen and shows_holes and (is_opening or not self._is_a_deal):
            yield _Arrangement(on_screen, ROWS, _Evidence.EXACT, "rows as on screen")
        elif dealt := next((h for h in self._dealt_heights if lengths == _row_lengths(h)), None):
            if all(dealt) or not has_holes(lines):  # Else any column could be the empty one.
                yield _as_dealt(lines, dealt, _Evidence.EXACT, "the rows of a deal")
        elif on_screen and not self._is_a_deal:
            yield _Arrangement(on_screen, ROWS, _Evidence.COUNT, "rows as on screen")
        if self._is_a_wrapped_deal(lines, bool(stock)):
            description = "a wrapped list of cards in dealing order"
            yield _as_dealt(lines, self._dealt_heights[0], _Evidence.EVEN, description)

    def _column_per_line(self, tableau: _Lines, layout: str | None) -> _Arrangement | None:
        """A column per line, if that makes the right number of columns."""
        lines = _nonblank(tableau)
        evidence, description = _Evidence.COUNT, "a column per line"
        if len(lines) < self._width:
            lines = [*self._with_empty_columns(tableau)]
            description += ", with a blank line as an empty column"
        is_a_solvers = self._is_a_solvers_board and not is_tabular(lines)
        if self._has_colons or (is_a_solvers and len(tableau) == self._width):
            evidence = _Evidence.EXACT
        if tuple(line.size for line in lines) in _opening_heights(self._game):
            evidence = _Evidence.EXACT
        elif not self._has_colons and (self._is_a_deal or (has_holes(lines) and layout != COLUMNS)):
            return None
        # A blank line that is neither a column nor double spacing may set another pile apart.
        has_stray_blanks = len(tableau) > self._width and len(tableau) != 2 * self._width - 1
        is_doubtful = has_stray_blanks and evidence is _Evidence.COUNT and not self.piles
        if len(lines) != self._width or (is_doubtful and layout != COLUMNS):
            return None
        return _Arrangement([line.placed() for line in lines], COLUMNS, evidence, description)

    def _with_empty_columns(self, tableau: _Lines) -> _Lines:
        """The lines, with those blank ones around them that are clearly empty columns."""
        lacking, before, after = self._width - len(tableau), self._blanks_before, self._blanks_after
        blank = [BoardLine.split("")]
        if before + after == lacking:
            return [*blank * before, *tableau, *blank * after]
        return [*tableau, *blank * lacking] if not before and after > lacking else tableau

    def _is_a_wrapped_deal(self, lines: _Lines, has_stock_lines: bool) -> bool:
        """Whether the lines are a deal's cards in dealing order, broken evenly over lines.

        If any pile is written apart from them, they must hold just as many cards as are dealt to
        the columns: 28 in Klondike. `has_stock_lines` means that other lines are being taken for a
        stock with no name. Those 28 must then be on one line, with the stock after it.
        """
        if self._is_a_solvers_board or not is_wrapped(lines):
            return False
        if lines[0].size <= self._width and any(skips_a_column(lines[0], n) for n in lines[1:]):
            return False  # These are rows with a hole, however even they are.
        if not has_stock_lines:
            return not self.piles or self._has_the_openings_cards(lines)
        # Several even lines and then a stock are more likely the wrong number of columns.
        return (
            len(lines) == 1 and lines[0] is self._lines[0] and self._has_the_openings_cards(lines)
        )

    def _has_the_openings_cards(self, lines: _Lines) -> bool:
        """Whether the lines have as many cards as are dealt to the columns."""
        return sum(line.size for line in lines) == sum(self._dealt_heights[0])

    def _reading(self, arrangement: _Arrangement, tableau: _Lines, stock: _Lines) -> _Reading:
        columns = list(arrangement.columns)
        unnamed = columns.pop() if arrangement.is_dealt else []
        board = Board([[placed.card for placed in column] for column in columns])
        board.mark([_face_down(column) for column in columns])
        add_piles(board, self.piles)
        rest = [placed.card for placed in unnamed] + [c for line in stock for c in line.cards()]
        is_shared = leftovers.share_out(self._game, board, rest, self.piles)
        return _Reading(arrangement, board, tableau, stock, is_shared)

    def _may_end_in_stock(self, reading: _Reading) -> bool:
        """Whether the column furthest from its stock is set apart, as if that were the stock."""
        form = reading.arrangement
        if not reading.stock or (form.layout, form.evidence) != (COLUMNS, _Evidence.COUNT):
            return False
        beside = self._lines[-2 if reading.stock[0] is self._lines[0] else 1]
        return beside.is_blank and len(reading.tableau) < self._width

    def _may_have_rows_of(self, best: _Reading, other: _Reading) -> bool:
        """Whether the first lines of `best`'s stock could be rows, as `other` has them.

        Easthaven's three rows and its stock look like four rows and what one deal leaves.
        """
        if len(best.stock) < 2 or not self.follows_rows(best) or not self.follows_rows(other):
            return False
        lines = _nonblank(self._lines)
        is_set_apart = self._lines[len(best.tableau)].is_blank
        is_a_list = is_wrapped(lines) and not (best.board.hidden or is_padded(lines))
        has_more_rows = len(other.tableau) > len(best.tableau) and other.board != best.board
        return has_more_rows and not (is_set_apart or is_a_list)

    def _settle(self, rivals: list[_Reading]) -> _Reading:
        """Choose between equally good readings, or refuse them as ambiguous.

        Only pile names that solvers write, such as `Freecells:`, can decide: they mean columns.
        """
        by_lines = [r for r in rivals if r.arrangement.layout == COLUMNS]
        if len(by_lines) in (0, len(rivals)):
            raise InputError(_UNCLEAR_STOCK)
        filled = len(by_lines[0].tableau)
        is_clear = self._width in (filled, len(self._lines)) and not is_tabular(self._lines)
        if self._is_a_solvers_board and len(by_lines) == 1 and is_clear:
            return by_lines[0]
        raise AmbiguousLayoutError(
            f"Its {filled} lines could be rows or columns; "
            "say which with --layout rows or --layout columns."
        )

    def _may_be_columns(self, reading: _Reading) -> bool:
        """Whether lines that were read as rows could as well be the wrong number of columns."""
        arrangement, lines = reading.arrangement, reading.tableau
        if (arrangement.layout, arrangement.evidence) != (ROWS, _Evidence.COUNT):
            return False
        marks = [_face_down(line.placed()) for line in lines]
        is_marked_as_rows = any(
            all(flags) or flags != sorted(flags, reverse=True) for flags in marks
        )
        are_too_many = len(lines) > max(_FEW_LINES, self._width + 1)
        return not (is_marked_as_rows or is_padded(lines) or are_too_many)

    def _fallback(self) -> _Reading:
        """Refuse lines in no form, unless they must be columns: `fit` lists the faults of those."""
        lines = _nonblank(self._lines)
        columns = [line.placed() for line in lines]  # Raises first if a word is no card.
        if self._has_colons or (self._is_a_solvers_board and not has_holes(lines)):
            return self._reading(_Arrangement(columns, COLUMNS, _Evidence.COUNT, ""), lines, [])
        raise InputError(
            f"Its {sum(map(len, columns))} cards on {len(lines)} lines are in no form that is read "
            f"for {self._game.name}, which has {self._width} columns; write {FORMS}."
        )


def _as_dealt(
    lines: _Lines, heights: Sequence[int], evidence: _Evidence, description: str
) -> _Arrangement:
    """The cards dealt in order to columns of these heights, and then those that are left over."""
    cards = [placed for line in lines for placed in line.placed()]
    places = Table.dealt(range(sum(heights)), heights, []).columns
    piles = [[cards[place] for place in column if place < len(cards)] for column in places]
    return _Arrangement([*piles, cards[sum(heights) :]], ROWS, evidence, description, is_dealt=True)


def _row_lengths(heights: Sequence[int]) -> list[int]:
    return [sum(height > row for height in heights) for row in range(max(heights))]


def _nonblank(lines: _Lines) -> _Lines:
    return [line for line in lines if not line.is_blank]


def _count_blanks(lines: _Lines) -> int:
    """How many blank lines come first."""
    return next((place for place, line in enumerate(lines) if not line.is_blank), len(lines))


def _trimmed(lines: _Lines) -> _Lines:
    return lines[_count_blanks(lines) : len(lines) - _count_blanks(lines[::-1])]


def _face_down(column: list[Placed]) -> list[bool]:
    """Which cards are face down. An unknown card is, unless it lies on one that is face up."""
    flags: list[bool] = []
    for card, is_marked in column:
        flags.append(is_marked or (card == UNSEEN and all(flags)))
    return flags


@cache
def _opening_heights(game: Game) -> set[tuple[int, ...]]:
    """The columns' heights as dealt in each variant of a game, so an error can name the variant."""
    variants = (game, *(other for other in GAMES.values() if other.base == game.base))
    return {tuple(map(len, each.lay_out(each.deck).columns)) for each in variants}
