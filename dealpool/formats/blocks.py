"""Finding where each deal of a plain file begins and ends, when some take many lines."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from dealpool.formats.boards.board import MOST_CARDS
from dealpool.formats.boards.lines import COLUMN, BoardLine
from dealpool.formats.rows import Rejection, Row, is_blank, is_comment, suggests_a_deal
from dealpool.formats.text import TextLine
from dealpool.games import Game
from dealpool.games.cards import DECK

_MOST_TITLES = 20
_SLACK = 3  # cards too many, which are more likely a slip than the start of another deal


@dataclass
class Block:
    number: int
    """Of its first line."""
    lines: list[BoardLine] = field(default_factory=list)
    size: int = 0
    """How many cards its lines account for."""

    def labels(self) -> list[str]:
        return [line.label for line in self.lines if line.label]


@dataclass(frozen=True)
class _Title:
    line: TextLine


Item = TextLine | Row | Rejection
_Part = Block | _Title | Item


class Splitter:
    """A deal ends at a title, at a label that it already has, or once it has all its cards."""

    def __init__(self, game: Game) -> None:
        self._deck, self._width = len(game.deck), len(game.lay_out(game.deck).columns)

    def split(self, items: Iterable[Item]) -> Iterator[Block | Item]:
        """What is not part of a block passes through, but for the titles above one."""
        titles: list[TextLine] = []
        for part in self._joined(self._pieces(items)):
            if isinstance(part, Block) and len(part.lines) > 1:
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
        held: Block | None = None
        for piece in pieces:
            if isinstance(piece, Block) and held and self._belong_together(held, piece):
                held = Block(held.number, held.lines + piece.lines, held.size + piece.size)
                continue
            if held:
                yield held
            held = piece if isinstance(piece, Block) else None
            if not held:
                yield piece
        if held:
            yield held

    def _pieces(self, items: Iterable[Item]) -> Iterator[_Part]:
        """A blank line ends a piece, though it need not end a deal."""
        piece: Block | None = None
        for item in items:
            if isinstance(item, TextLine) and is_comment(item.text):
                continue
            line = self._part_of_a_deal(item) if isinstance(item, TextLine) else item
            if piece and not (isinstance(line, BoardLine) and self._goes_on(piece, line)):
                yield piece
                piece = None
            if isinstance(line, BoardLine):
                assert isinstance(item, TextLine)
                piece = piece or Block(item.number)
                piece.lines.append(line)
                piece.size += line.size
            elif line is not None:
                yield line
        if piece:
            yield piece

    def _part_of_a_deal(self, line: TextLine) -> BoardLine | _Title | TextLine | None:
        if len(line.text.split(maxsplit=self._deck)) >= self._deck and ":" not in line.text:
            return line  # Files of a million deals look like this.
        if is_blank(line.text):
            return None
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

    def _goes_on(self, piece: Block, line: BoardLine) -> bool:
        labels = piece.labels()
        if line.label == COLUMN:
            is_new = labels.count(COLUMN) < self._width or piece.size < self._deck
        else:
            is_new = line.label not in labels
        has_room = piece.size < self._deck or (line.label is not None and not line.size)
        is_too_much = piece.size + line.size > self._deck + _SLACK
        if is_too_much and line.label is None and suggests_a_deal(line.text):
            return False  # two deals that are each cut short
        return is_new and has_room and len(piece.lines) < 2 * MOST_CARDS

    def _belong_together(self, first: Block, second: Block) -> bool:
        labels = [label for label in first.labels() + second.labels() if label != COLUMN]
        columns = [sum(line.label in (None, COLUMN) for line in b.lines) for b in (first, second)]
        return (
            first.size + second.size <= self._deck + _SLACK
            and not (first.size == self._deck and second.size and second.lines[0].label)
            and len(set(labels)) == len(labels)
            and columns != [self._width] * 2
            and len(first.lines) < 2 * MOST_CARDS
        )
