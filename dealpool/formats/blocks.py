"""Finding where each deal of a plain file begins and ends, when some take several lines of text.

A *block* is the lines of one deal, which blank lines may part into *pieces*. A *title* is a line of
other text. A line's *label* is the pile that it names, as in `Stock:`, or a column's bare colon.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from dealpool.errors import InputError
from dealpool.formats.boards.board import MOST_CARDS
from dealpool.formats.boards.lines import COLUMN, BoardLine
from dealpool.formats.boards.spelling import BARE_RANKS
from dealpool.formats.notes import FileNotes
from dealpool.formats.rows import Rejection, Row, is_blank, is_comment, note_title, suggests_a_deal
from dealpool.formats.text import TextLine
from dealpool.games import Game
from dealpool.games.cards import DECK, RUN_LENGTH
from dealpool.limits import MAX_COLUMNS

MOST_BLANKS = MAX_COLUMNS + 2
"""How many blank lines in a row are kept: more than any game has columns."""

_MOST_TITLES = 20  # that are held back at once, in case a block follows
_MOST_LINES = 2 * MOST_CARDS
_LEEWAY = 3  # cards too many or too few that are taken for a mistake within one deal


@dataclass
class Block:
    """The lines of one deal or position."""

    number: int
    """The number of its first line."""
    lines: list[BoardLine] = field(default_factory=list)
    size: int = 0
    """How many cards its lines account for."""

    def labels(self) -> list[str]:
        return [line.label for line in self.lines if line.label]

    def joined(self, other: "Block") -> "Block":
        return Block(self.number, self.lines + other.lines, self.size + other.size)

    def filled(self) -> list[BoardLine]:
        return [line for line in self.lines if not line.is_blank]


@dataclass(frozen=True)
class _Title:
    line: TextLine


Item = TextLine | Row | Rejection  # a line of plain text, or what was already read as a row
_Part = Block | _Title | Item


class Splitter:
    """Groups a file's lines into blocks.

    A block ends at a title, at a pile that it already has, or once it has all its cards.
    """

    def __init__(self, game: Game, notes: FileNotes) -> None:
        opening = game.lay_out(game.deck)
        self._deck, self._width = len(game.deck), len(opening.columns)
        self._home_starts = game.rules.foundations.start
        self._foundations = len(game.rules.suits)
        self._plays_onto_waste = bool(opening.waste)
        self._counts_of_stock = {str(len(opening.stock + waste)) for waste in ([], opening.waste)}
        self._needs_no_suits = game.clears
        self._notes = notes

    def split(self, items: Iterable[Item]) -> Iterator[Block | Item]:
        """Yield the blocks, and the items that are in none. Titles above a block are dropped."""
        titles: list[TextLine] = []
        for part in self._joined(self._pieces(items)):
            if isinstance(part, Block) and len(part.filled()) > 1:
                for title in titles:
                    note_title(self._notes, title.number, title.text)
                titles.clear()
            if not isinstance(part, _Title) or len(titles) == _MOST_TITLES:
                yield from titles
                titles.clear()
            if isinstance(part, _Title):
                titles.append(part.line)
            else:
                yield part
        yield from titles

    def _joined(self, pieces: Iterable[_Part]) -> Iterator[_Part]:
        """Join the pieces that blank lines parted, where they make one deal."""
        held: Block | None = None
        for piece in pieces:
            if isinstance(piece, Block) and held and self._belong_together(held, piece):
                held = held.joined(piece)
                continue
            if held:
                yield held
            held = piece if isinstance(piece, Block) else None
            if not held:
                yield piece
        if held:
            yield held

    def _pieces(self, items: Iterable[Item]) -> Iterator[_Part]:
        """Yield each piece and other item. Blank lines may be columns, so stay with a piece."""
        piece: Block | None = None
        above = Block(0)  # the earlier pieces of a deal that is not yet whole
        for item in items:
            if isinstance(item, TextLine) and is_comment(item.text):
                continue
            if isinstance(item, TextLine) and is_blank(item.text):
                if piece and not all(line.is_blank for line in piece.lines[-MOST_BLANKS:]):
                    piece.lines.append(BoardLine.split(""))
                continue
            is_within = piece is not None and above.size + piece.size < self._deck
            line = self._classified(item, is_within) if isinstance(item, TextLine) else item
            if piece and not (isinstance(line, BoardLine) and self._extends(above, piece, line)):
                yield piece
                is_unfinished = isinstance(line, BoardLine) and is_within
                above = (
                    above.joined(piece)
                    if is_unfinished and self._belong_together(above, piece)
                    else Block(0)
                )
                piece = None
            if isinstance(line, BoardLine):
                assert isinstance(item, TextLine)
                piece = piece or Block(item.number)
                piece.lines.append(line)
                piece.size += self._size_of(line)
            else:
                yield line
        if piece:
            yield piece

    def _size_of(self, line: BoardLine) -> int:
        """How many of a deal's cards a line has.

        Golf's waste, which PySolFC calls a foundation, is one. Where the foundations start with a
        dealt card, their tops do not tell how many lie under them, so this is the fewest.
        """
        if line.label == "home" and self._home_starts == "aces":
            return line.size - self._foundations
        if line.label == "home" and self._home_starts == "dealt":
            with suppress(InputError):
                return len(line.tops())
        if line.label == "waste" and line.is_only_ranks and self._plays_onto_waste:
            return len(line.words)  # Waste: 7 is a seven, and no count.
        return min(line.size, 1) if line.label == "home" and self._plays_onto_waste else line.size

    def _classified(self, line: TextLine, is_within: bool) -> BoardLine | _Title | TextLine:
        """A line as a part of a deal, or a title. A whole deal or a game number is unchanged.

        `is_within` if the lines above it are only a part of a deal.
        """
        is_long = len(line.text.split(maxsplit=self._deck)) >= self._deck
        if is_long and ":" not in line.text and " of " not in line.text.lower():
            return line  # The quick way, for files of a million deals.
        part = BoardLine.split(line.text)
        words = part.words
        is_one_deck = len(DECK) - _LEEWAY <= len(set(words)) <= len(words) <= len(DECK) + _LEEWAY
        if not part.label and (
            len(words) >= self._deck - 1 or (is_one_deck and self._deck > len(DECK))
        ):
            return line
        is_number = len(words) == 1 and words[0].removeprefix("MS").isdigit()
        if not part.label and part.is_only_ranks and not self._needs_no_suits:
            is_part = not BARE_RANKS.intersection(words)
        else:
            is_part = not part.is_title
        if is_part or (is_number and is_within and words[0] in self._counts_of_stock):
            return part
        return line if is_number or suggests_a_deal(line.text) else _Title(line)

    def _extends(self, above: Block, piece: Block, line: BoardLine) -> bool:
        """Whether `line` belongs to `piece`. `above` holds the same deal's earlier pieces."""
        ends_a_board = above.size + piece.size == self._deck and line.label in above.labels()
        if piece.lines[-1].is_blank or (ends_a_board and line.names_a_pile):
            return False
        if not line.names_a_pile and self._may_be_whole(above.joined(piece)):
            return False
        labels = piece.labels()
        if line.label == COLUMN:
            is_new = labels.count(COLUMN) < self._width or piece.size < self._deck
        else:
            is_new = line.label not in labels
        has_room = piece.size < self._deck or (line.label is not None and not line.size)
        is_too_much = piece.size + self._size_of(line) > self._deck + _LEEWAY
        if is_too_much and line.label is None and suggests_a_deal(line.text):
            return False  # These are two deals that are each cut short.
        return is_new and has_room and len(piece.lines) < _MOST_LINES

    def _may_be_whole(self, block: Block) -> bool:
        """Whether it has columns and then piles, and lacks only what its foundations may hide."""
        if self._home_starts != "dealt" or not block.lines[-1].names_a_pile:
            return False
        tops = sum(self._size_of(line) for line in block.lines if line.label == "home")
        has_columns = not all(line.names_a_pile for line in block.filled())
        return has_columns and block.size + tops * (RUN_LENGTH - 1) >= self._deck

    def _belong_together(self, first: Block, second: Block) -> bool:
        """Whether two pieces can be one deal: no pile twice, and not too many cards or columns."""
        labels = [label for label in first.labels() + second.labels() if label != COLUMN]
        columns = [sum(not line.names_a_pile for line in b.filled()) for b in (first, second)]
        return (
            first.size + second.size <= self._deck + _LEEWAY
            and not (first.size == self._deck and second.size and second.lines[0].label)
            and len(set(labels)) == len(labels)
            and columns != [self._width] * 2
            and len(first.filled()) < _MOST_LINES
        )
