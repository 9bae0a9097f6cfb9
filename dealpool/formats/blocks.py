"""Finding where each deal of a plain file begins and ends, when some take many lines.

A *block* is the lines of one deal. A *title* is a line of other text, such as a heading.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from dealpool.formats.boards.board import MOST_CARDS
from dealpool.formats.boards.lines import COLUMN, BoardLine
from dealpool.formats.notes import FileNotes
from dealpool.formats.rows import Rejection, Row, is_blank, is_comment, note_title, suggests_a_deal
from dealpool.formats.text import TextLine
from dealpool.games import Game
from dealpool.games.cards import DECK

MOST_BLANKS = 12
"""How many blank lines in a row are kept: more than any game has columns."""

_MOST_TITLES = 20
_MOST_LINES = 2 * MOST_CARDS
_SLACK = 3  # Up to this many extra cards are taken for a mistake, not the start of another deal.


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


Item = TextLine | Row | Rejection
_Part = Block | _Title | Item


class Splitter:
    """Groups a file's lines into blocks.

    A block ends at a title, at a pile that it already has, or once it has all its cards.
    """

    def __init__(self, game: Game, notes: FileNotes) -> None:
        opening = game.lay_out(game.deck)
        self._deck, self._width = len(game.deck), len(opening.columns)
        self._plays_onto_waste = bool(opening.waste)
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
        """Yield each run of lines with cards as a block, and other items as they come.

        A run keeps the blank lines below it, which may be empty columns.
        """
        piece: Block | None = None
        above = Block(0)  # the earlier pieces of a deal that is not yet whole
        for item in items:
            if isinstance(item, TextLine) and is_comment(item.text):
                continue
            if isinstance(item, TextLine) and is_blank(item.text):
                if piece and not all(line.is_blank for line in piece.lines[-MOST_BLANKS:]):
                    piece.lines.append(BoardLine.split(""))
                continue
            line = self._classified(item) if isinstance(item, TextLine) else item
            if piece and not (isinstance(line, BoardLine) and self._goes_on(above, piece, line)):
                yield piece
                is_unfinished = isinstance(line, BoardLine) and above.size + piece.size < self._deck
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
        """How many cards a line accounts for.

        PySolFC calls Golf's waste a foundation. That counts as one card, not as all up to its rank.
        """
        return min(line.size, 1) if line.label == "home" and self._plays_onto_waste else line.size

    def _classified(self, line: TextLine) -> BoardLine | _Title | TextLine:
        """Classify a line as a part of a deal or a title. A whole deal's line stays as it is."""
        if len(line.text.split(maxsplit=self._deck)) >= self._deck and ":" not in line.text:
            return line  # The quick way, for files of a million deals.
        part = BoardLine.split(line.text)
        words = part.words
        is_one_deck = len(set(words)) >= len(DECK) - _SLACK
        if not part.label and (
            len(words) >= self._deck - 1 or (is_one_deck and self._deck > len(DECK))
        ):
            return line
        if not part.is_title:
            return part
        is_data = suggests_a_deal(line.text) or (
            len(words) == 1 and words[0].removeprefix("MS").isdigit()
        )
        return line if is_data else _Title(line)

    def _goes_on(self, above: Block, piece: Block, line: BoardLine) -> bool:
        ends_a_board = above.size + piece.size == self._deck and line.label in above.labels()
        if piece.lines[-1].is_blank or (ends_a_board and line.names_a_pile):
            return False
        labels = piece.labels()
        if line.label == COLUMN:
            is_new = labels.count(COLUMN) < self._width or piece.size < self._deck
        else:
            is_new = line.label not in labels
        has_room = piece.size < self._deck or (line.label is not None and not line.size)
        is_too_much = piece.size + self._size_of(line) > self._deck + _SLACK
        if is_too_much and line.label is None and suggests_a_deal(line.text):
            return False  # These are two deals that are each cut short.
        return is_new and has_room and len(piece.lines) < _MOST_LINES

    def _belong_together(self, first: Block, second: Block) -> bool:
        labels = [label for label in first.labels() + second.labels() if label != COLUMN]
        columns = [sum(not line.names_a_pile for line in b.filled()) for b in (first, second)]
        return (
            first.size + second.size <= self._deck + _SLACK
            and not (first.size == self._deck and second.size and second.lines[0].label)
            and len(set(labels)) == len(labels)
            and columns != [self._width] * 2
            and len(first.filled()) < _MOST_LINES
        )
