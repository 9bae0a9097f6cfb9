"""A game: a name and its rules, with the deck, the layout and the refereeing that follow."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from dealpool.errors import IllegalMoveError, InputError
from dealpool.games.building import Building
from dealpool.games.cards import (
    ACE,
    CLUBS,
    DIAMONDS,
    HEARTS,
    NAMES,
    RUN_LENGTH,
    SPADES,
    SUITS,
    Card,
    parse_cards,
    rank_of,
    suit_of,
)
from dealpool.games.clearing import Clearing
from dealpool.games.moves import DEAL, Line, Move, format_move, parse_line
from dealpool.games.referee import Referee
from dealpool.games.refusals import RuleError
from dealpool.games.rules import Rules
from dealpool.games.shape import CARD_WIDTH, Shape
from dealpool.games.standard_notation import read_standard_line
from dealpool.games.table import Table

_CARDS_NAMED_IN_AN_ERROR = 4
_MOST_LIKE_SPADES = (SPADES, CLUBS, DIAMONDS, HEARTS)


class Piles(NamedTuple):
    """What a game's table has besides its columns and stock."""

    foundations: bool
    waste: bool
    cells: int
    open_stock: bool
    """Whether the stock's top card is face up."""
    removed: bool
    """Whether cards are removed to a heap, which is in no order."""


@dataclass(frozen=True, repr=False)
class Game:
    """One set of rules under its name."""

    name: str
    title: str
    rules: Rules
    house_rules: tuple[str, ...] = ()
    """A sentence for each house rule in its name."""
    fit: str = ""
    """What a pool has fitted to a user's game, for its family to read. See `families.fitted`."""

    def __repr__(self) -> str:
        return f"Game({self.name!r})"

    def __hash__(self) -> int:
        return hash(self.name)

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker is sent the rules, and not what has been worked out from them."""
        return type(self), (self.name, self.title, self.rules, self.house_rules, self.fit)

    def but(self, **changes: Any) -> "Game":
        """This game with some keys changed, as in `but(stock={"draw": 1})`. It keeps its name."""
        return replace(self, rules=self.rules.but(changes))

    def record(self) -> dict[str, Any]:
        """The game as its rules file has it, whole and with no `like`."""
        return {"name": self.name, "title": self.title, **self.rules.tables()}

    @cached_property
    def base(self) -> str:
        """The game's name without its house rules."""
        return self.name.partition("-")[0]

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        """The cards of a deal, in ascending order."""
        ranks = range(self.rules.foundations.start == "aces", RUN_LENGTH)
        return tuple(sorted(ace + rank for ace in self._aces for rank in ranks))

    @cached_property
    def _aces(self) -> list[Card]:
        return [SUITS.index(suit) * RUN_LENGTH + ACE for suit in self.rules.suits]

    @cached_property
    def has_repeats(self) -> bool:
        """Whether the deck has a card twice. If so, a move names the place that it leaves."""
        return len({*self.rules.suits}) < len(self.rules.suits)

    @cached_property
    def piles(self) -> Piles:
        rules, pairs = self.rules, self.rules.clear.by == "pairs"
        foundations = not self.clears and rules.foundations.take == "cards"
        return Piles(foundations, rules.stock.to == "waste", rules.cells.count, pairs, pairs)

    @property
    def clears(self) -> bool:
        """Whether the game is won by clearing its layout, as Golf is, and not by building."""
        return self.rules.clear.by is not None

    @property
    def removes_runs(self) -> bool:
        """Whether a finished run leaves the table by itself."""
        return self.rules.foundations.take == "runs"

    @cached_property
    def shape(self) -> Shape | None:
        """The rows of overlapping places that the game has instead of columns, if it has any."""
        return Shape.drawn(self.rules.layout.picture) if self.rules.layout.picture else None

    @cached_property
    def layout(self) -> Shape:
        """The places that are dealt to, even if the table holds them as ordinary columns."""
        heights = self.rules.columns.heights
        return self.shape or Shape.of(
            *(
                [CARD_WIDTH * column for column, height in enumerate(heights) if height > row]
                for row in range(max(heights))
            )
        )

    @cached_property
    def face_down(self) -> Sequence[int]:
        """How many cards each column, or each place of a shape, is dealt face down."""
        if self.shape is None:
            return self.rules.columns.face_down
        marks = zip("".join(self.rules.layout.picture.split()), self.shape.over, strict=True)
        return [int(mark == "#" and bool(over)) for mark, over in marks]

    @cached_property
    def referee(self) -> Referee:
        return self.clearing if self.clears else Building(self.rules)

    @cached_property
    def clearing(self) -> Clearing:
        """The referee of a game that `clears`, which also says what covers what."""
        return Clearing(self.rules, self.shape)

    def lay_out(self, cards: Sequence[Card]) -> Table:
        """The first position of a deal."""
        rules = self.rules
        if self.shape:
            table = Table.placed(cards, self.face_down)
        else:
            table = Table.dealt(cards, rules.columns.heights, self.face_down)
        if rules.stock.passes is not None and rules.clear.by != "chain":
            table.passes = rules.stock.passes - 1
        if self._has_more_to_lay_out:
            self._lay_out_the_rest(table)
        return table

    @cached_property
    def _has_more_to_lay_out(self) -> bool:
        """Whether laying out takes more than filling the columns, which in most games is all."""
        rules = self.rules
        return (
            self.clears
            or rules.cells.dealt + rules.reserve.size > 0
            or rules.foundations.start != "empty"
            or rules.columns.kings_sink
            or max(rules.columns.heights) >= RUN_LENGTH
        )

    def _lay_out_the_rest(self, table: Table) -> None:
        rules = self.rules

        def deal(count: int) -> list[Card]:
            cards, table.stock = table.stock[:count], table.stock[count:]
            return cards

        table.cells, table.reserve = deal(rules.cells.dealt), deal(rules.reserve.size)
        table.waste = deal(rules.clear.by == "chain")
        if rules.foundations.start == "dealt":
            table.home = deal(1)
            table.lowest = rank_of(table.home[0])
        elif rules.foundations.start == "aces":
            table.home = self._aces[:]
        table.stock = table.stock[: rules.stock.size]
        for column, cards in enumerate(table.columns):
            if rules.columns.kings_sink:
                cards.sort(key=lambda card: rank_of(card + 1) != table.lowest)
            if isinstance(self.referee, Building):
                self.referee.settle(table, column)

    def play(self, table: Table, move: Move) -> None:
        """Make the move, or raise `RuleError` and leave the table as it was."""
        self.referee.play(table, move)

    def is_won(self, table: Table) -> bool:
        return self.referee.is_won(table)

    def faults(self, table: Table) -> Iterable[str]:
        """Each reason why play cannot reach this table, which a user has written down."""
        return self.referee.faults(table)

    def stage(self, table: Table) -> Hashable:
        """A measure of progress. Once it changes, no earlier position can come again."""
        return self.referee.stage(table)

    def legal_moves(self, table: Table) -> list[Move]:
        """Every legal move. Each is tried, so that the rules are written only once, in `play`."""
        legal = []
        trial = table.copy()
        for move in (*self.referee.conceivable_moves(table), DEAL):
            try:
                self.referee.play(trial, move)
            except RuleError:
                continue
            legal.append(move)
            trial = table.copy()
        return legal

    def read_line(self, start: Table, text: str) -> Line:
        """Read a line that begins at `start`, in our notation or in FreeCell's standard one."""
        line = read_standard_line(self.referee, start, text) if self.piles.cells else None
        return parse_line(text) if line is None else line

    def replay(self, cards: Sequence[Card], line: Iterable[Move]) -> Table:
        """The table after these moves. Raises `IllegalMoveError` at the first illegal one."""
        return self.play_out(self.lay_out(cards), line)

    def play_out(self, table: Table, line: Iterable[Move]) -> Table:
        """As `replay`, but from this table, which is changed and returned."""
        play = self.referee.play
        for position, move in enumerate(line, start=1):
            try:
                play(table, move)
            except RuleError as rule:
                raise rule.at(position, format_move(move)) from None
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
        cards = self._in_our_suits(cards)
        dealt, wanted = Counter(cards), Counter(self.deck)
        if dealt == wanted:
            return cards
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

    def _in_our_suits(self, cards: tuple[Card, ...]) -> tuple[Card, ...]:
        """Rename a deal's suits to ours, as other programs may play one-suit Spider in hearts.

        That is the same game only where colours mean nothing.
        """
        written = sorted({*map(suit_of, cards)}, key=_MOST_LIKE_SPADES.index)
        ours = sorted({*map(suit_of, self.deck)}, key=_MOST_LIKE_SPADES.index)
        if len(written) != len(ours) or self.rules.columns.build in ("colour", "alternate"):
            return cards
        renamed = dict(zip(written, ours, strict=True))
        return tuple(renamed[suit_of(card)] * RUN_LENGTH + rank_of(card) for card in cards)
