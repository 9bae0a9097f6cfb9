"""What a game must provide, and the refereeing that follows from it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from dealpool.errors import IllegalMoveError, InputError
from dealpool.games.cards import DECK, NAMES, Card, parse_cards
from dealpool.games.moves import (
    CELL,
    DEAL,
    FOUNDATION,
    PAIR,
    WASTE,
    Line,
    Move,
    format_move,
    parse_line,
)
from dealpool.games.shape import Shape
from dealpool.games.table import Table

_CARDS_NAMED_IN_AN_ERROR = 4
_NO_SUCH_TARGET = {
    FOUNDATION: "this game has no foundations",
    CELL: "this game has no free cells",
    WASTE: "no card is played to a waste in this game",
    PAIR: "this game removes no pairs",
}


class Piles(NamedTuple):
    """What a game's table has besides its columns and stock."""

    foundations: bool = False
    waste: bool = False
    cells: int = 0
    open_stock: bool = False
    """Whether the stock's top card is face up."""
    removed: bool = False
    """Whether cards are removed to a heap, which is in no order."""


_COLUMNS_ONLY = Piles()


class RuleError(Exception):
    """A move breaks the rule in the message. `Game.replay` adds which move it was."""


class Game(ABC):
    """A set of rules. It shares no move logic with the solvers, so that it can check them."""

    @property
    def deck(self) -> tuple[Card, ...]:
        """The cards of a deal, in ascending order."""
        return DECK

    @property
    def has_repeats(self) -> bool:
        """Whether the deck has a card twice. If so, a move names the column that it leaves."""
        return len(set(self.deck)) < len(self.deck)

    @property
    def piles(self) -> Piles:
        return _COLUMNS_ONLY

    @property
    def shape(self) -> Shape | None:
        """The rows of overlapping places that the game has instead of columns, if it has any."""
        return None

    @property
    @abstractmethod
    def base(self) -> str:
        """The game's name without its house rules."""

    @property
    def name(self) -> str:
        return self.base

    @abstractmethod
    def lay_out(self, cards: Sequence[Card]) -> Table:
        """The first position of a deal."""

    @abstractmethod
    def play(self, table: Table, move: Move) -> None:
        """Make the move, or raise `RuleError` and leave the table as it was."""

    def is_won(self, table: Table) -> bool:
        return len(table.home) == len(self.deck)

    @property
    def removes_runs(self) -> bool:
        """Whether a finished run leaves the table by itself."""
        return not self.piles.foundations

    def faults(self, table: Table) -> Iterable[str]:
        """Each reason why play cannot reach this table, which a user has written down."""
        trial = table.copy()
        for column, cards in enumerate(trial.columns if self.removes_runs else ()):
            trial.remove_runs(column)
            while cards and not trial.ends_in_run(column):
                cards.pop()
            if cards:  # It would have left before anything could be put on it.
                yield f"a finished run lies under other cards in column {column + 1}"

    def stage(self, table: Table) -> Hashable:
        """A measure of progress. Once it changes, no earlier position can come again."""
        return sum(table.hidden), len(table.stock), len(table.home)

    def legal_moves(self, table: Table) -> list[Move]:
        """Every legal move. Each is tried, so that the rules are written only once, in `play`."""
        legal = []
        trial = table.copy()
        for move in (*self._conceivable_moves(table), DEAL):
            try:
                self.play(trial, move)
            except RuleError:
                continue
            legal.append(move)
            trial = table.copy()
        return legal

    def _conceivable_moves(self, table: Table) -> Iterator[Move]:
        """The moves for `legal_moves` to try, besides a deal."""
        columns = range(len(table.columns))
        targets = [*columns, *[FOUNDATION] * self.piles.foundations, *[CELL][: self.piles.cells]]
        has_repeats = self.has_repeats
        for source in columns:
            for card in dict.fromkeys(table.face_up(source)):
                for target in targets:
                    yield Move(card, target, source if has_repeats else None)
        tops = table.foundation_tops() if self.piles.foundations else []
        for card, target in product((*table.waste[-1:], *table.cells, *tops), targets):
            yield Move(card, target)

    def read_line(self, start: Table, text: str) -> Line:
        """Read a line that begins at `start`, in our notation or the game's usual one."""
        return parse_line(text)

    def replay(self, cards: Sequence[Card], line: Iterable[Move]) -> Table:
        """The table after these moves. Raises `IllegalMoveError` at the first illegal one."""
        return self.play_out(self.lay_out(cards), line)

    def play_out(self, table: Table, line: Iterable[Move]) -> Table:
        """As `replay`, but from this table, which is changed and returned."""
        for position, move in enumerate(line, start=1):
            try:
                self.play(table, move)
            except RuleError as rule:
                raise IllegalMoveError(position, format_move(move), str(rule)) from None
        return table

    def wins(self, cards: Sequence[Card], line: Iterable[Move]) -> bool:
        """Whether every move is legal and the last one leaves the game won."""
        try:
            return self.is_won(self.replay(cards, line))
        except IllegalMoveError:
            return False

    def parse_deal(self, text: str) -> tuple[Card, ...]:
        """Read a deal, and check that it holds exactly this game's cards."""
        cards = parse_cards(text)
        if tuple(sorted(cards)) == self.deck:
            return cards
        dealt, wanted = Counter(cards), Counter(self.deck)
        faults = [
            *(f"{NAMES[card]} is {'repeated' if card in wanted else 'not in this game'}"
              for card in dealt - wanted),
            *(f"{NAMES[card]} is missing" for card in wanted - dealt),
        ]  # fmt: skip
        detail = f" ({', '.join(faults)})" if len(faults) <= _CARDS_NAMED_IN_AN_ERROR else ""
        if len(cards) != len(self.deck):
            raise InputError(
                f"A {self.base} deal has {len(self.deck)} cards, "
                f"but this one has {len(cards)}{detail}."
            )
        raise InputError(f"These are not the cards of {self.base}{detail or f' ({faults[0]})'}.")


def find_face_up(table: Table, move: Move) -> tuple[int, int]:
    """The column and row of the face-up card that a move names, in a game of one deck."""
    if move.source is not None:
        raise RuleError("a move in this game names no source column")
    card = move.card
    if (found := table.find(card)) is None:
        where = "has left the table" if card in table.home else "is not face up on the table"
        raise RuleError(f"{NAMES[card]} {where}")
    if found[1] < table.hidden[found[0]]:
        raise RuleError(f"{NAMES[card]} is face down, and only a face-up card moves")
    return found


def target_column(table: Table, source: int | None, target: int) -> list[Card]:
    """The cards of the column that a move goes to. Raises `RuleError` if it is no other column."""
    if target == source:
        raise RuleError(f"the card is already in column {target + 1}")
    if 0 <= target < len(table.columns):
        return table.columns[target]
    raise RuleError(_NO_SUCH_TARGET.get(target, f"there is no column {target + 1}"))


def deal_to_waste(table: Table, count: int) -> None:
    """Turn cards from the stock onto the waste or, if the stock is empty, turn the waste over."""
    if table.stock:
        table.waste += table.stock[:count]
        del table.stock[:count]
        return
    if not table.waste:
        raise RuleError("the stock and the waste are empty")
    if table.passes == 0:
        raise RuleError("no pass through the stock is left")
    table.stock, table.waste = table.waste, []
    table.passes = table.passes and table.passes - 1
