"""The referee of games that build on columns, such as Klondike, FreeCell and Spider."""

from collections.abc import Callable, Hashable, Iterator
from functools import cache
from itertools import pairwise, product

from dealpool.games.cards import (
    ACE,
    DECK,
    NAMES,
    RANK_WORDS,
    RUN_LENGTH,
    UNSEEN,
    Card,
    is_red,
    next_in_suit,
    rank_of,
    suit_of,
)
from dealpool.games.moves import CELL, FOUNDATION, PAIR, RESERVE, WASTE, Move
from dealpool.games.referee import Referee, not_face_up
from dealpool.games.refusals import RuleError
from dealpool.games.rules import Build, Rules
from dealpool.games.table import Table, cards_covered

_SUITS_FIT: dict[Build, Callable[[Card, Card], bool]] = {
    "suit": lambda card, parent: suit_of(card) == suit_of(parent),
    "colour": lambda card, parent: is_red(card) == is_red(parent),
    "alternate": lambda card, parent: is_red(card) != is_red(parent),
    "other-suit": lambda card, parent: suit_of(card) != suit_of(parent),
    "any": lambda _card, _parent: True,
}
_NO_SUCH_TARGET = {WASTE: "no-such-place.waste", PAIR: "no-such-place.pairs"}


@cache
def parents(build: Build, up_too: bool = False, lowest: int = ACE) -> list[frozenset[Card]]:
    """For each card, those that it can be built on, if `lowest` is the lowest rank."""

    def parents_of(card: Card) -> Iterator[Card]:
        height = (card - lowest) % RUN_LENGTH
        for other in (height + 1, height - 1)[: 1 + up_too]:
            if 0 <= other < RUN_LENGTH:
                of_that_rank = DECK[(other + lowest) % RUN_LENGTH :: RUN_LENGTH]
                yield from (parent for parent in of_that_rank if _SUITS_FIT[build](card, parent))

    return [frozenset(parents_of(card)) for card in DECK]


class Building(Referee):
    """Cards go onto columns, into cells and home. What most moves ask is worked out once."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        columns = rules.columns
        assert columns.build is not None
        self._build = columns.build
        ranks = range(RUN_LENGTH if rules.foundations.start == "dealt" else 1)
        self._parents = [parents(columns.build, columns.up_too, lowest) for lowest in ranks]
        """What each card can be built on, for each rank that may be the lowest."""
        self._names_source = len({*rules.suits}) < len(rules.suits)
        self._carries_any = columns.carry == "any"
        self._takes_cards = rules.foundations.take == "cards"
        self._takes_runs = rules.foundations.take == "runs"
        self._fills_spaces = rules.reserve.fills_spaces
        self._settles = self._takes_runs or self._fills_spaces

    def play(self, table: Table, move: Move) -> None:
        card, target, source, _ = move
        if card < 0:
            return self._deal(table)
        if self._names_source or source is not None:
            source, row = self._find_in_source(table, card, source)
        elif (found := table.find(card)) and found[1] >= table.hidden[found[0]]:
            source, row = found
        else:
            source, row = self._pile_with(table, card), 0
        if source < 0:
            return self._play_from_pile(table, card, source, target)
        cards = table.columns[source]
        if target < 0:
            self._pile_for(table, card, target, is_covered=row + 1 < len(cards)).append(card)
            table.take(source, 1)
        else:
            column = self._column_for(table, card, source, target)
            if not self._carries_any and row + 1 < len(cards):
                self._check_carry(table, cards[row:], column)
            table.carry(source, row, target)
        if self._settles:
            if row >= RUN_LENGTH or self._fills_spaces:
                self.settle(table, source)
            if target >= 0 and len(column) >= RUN_LENGTH:
                self.settle(table, target)
        return None

    def settle(self, table: Table, column: int) -> None:
        """Do what is not a move: a finished run leaves, and the reserve fills a space."""
        if self._takes_runs:
            table.remove_runs(column)
        if self._fills_spaces and table.reserve and not table.columns[column]:
            table.columns[column].append(table.reserve.pop())

    # Where a card is

    def _find_in_source(self, table: Table, card: Card, source: int | None) -> tuple[int, int]:
        """The source and row of a card. Of equal cards in a column, the last is meant."""
        if not self._names_source:
            raise RuleError("source.needless")
        if source is None:
            raise RuleError("source.missing")
        if source < 0:
            return source, 0
        if source >= len(table.columns):
            raise RuleError("no-such-place.column", column=source + 1)
        from_the_end = table.face_up(source)[::-1]
        if card not in from_the_end:
            raise RuleError("not-there.column", column=source + 1, card=NAMES[card])
        return source, len(table.columns[source]) - 1 - from_the_end.index(card)

    def _pile_with(self, table: Table, card: Card) -> int:
        """Which pile has a card of a single deck that is face up in no column."""
        if card in table.waste:
            return WASTE
        if card in table.cells:
            return CELL
        if card in table.reserve:
            return RESERVE
        if card in table.home and self._takes_cards:
            return FOUNDATION
        raise not_face_up(table, card)

    def _playable(self, table: Table, source: int) -> list[Card]:
        """The cards that can leave a pile which is not a column."""
        if source == FOUNDATION:
            return table.foundation_tops() if self.rules.foundations.come_back else []
        pile = _pile(table, source)
        is_open = source == CELL or (source == RESERVE and self.rules.reserve.open)
        return pile if is_open else pile[-1:]

    def _play_from_pile(self, table: Table, card: Card, source: int, target: int) -> None:
        pile = _pile(table, source)
        if source == target != WASTE and card in pile:
            sentence = "same-place.cell" if source == CELL else "same-place.foundation"
            raise RuleError(sentence, card=NAMES[card])
        if card not in self._playable(table, source):
            raise self._why_it_cannot_leave(table, card, source)
        if target >= 0:
            goal = self._column_for(table, card, source, target)
        elif source == FOUNDATION and target == CELL and self.rules.cells.count:
            raise RuleError("no-way-back.cell")
        else:
            goal = self._pile_for(table, card, target)
        del pile[-1 if pile[-1] == card else -1 - pile[::-1].index(card)]  # its last copy
        goal.append(card)
        if self._settles and target >= 0:
            self.settle(table, target)

    def _why_it_cannot_leave(self, table: Table, card: Card, source: int) -> RuleError:
        pile = _pile(table, source)
        if source == FOUNDATION and not self.rules.foundations.come_back:
            return RuleError("no-way-back.foundation")
        if source == RESERVE and pile and not self.rules.reserve.open:
            return RuleError("covered.reserve", top=NAMES[pile[-1]])
        if card not in pile:
            return RuleError("not-there.pile", card=NAMES[card])
        if source == WASTE:
            return RuleError("covered.waste", top=NAMES[pile[-1]])
        return RuleError("covered.foundation")

    # Where it may go

    def _pile_for(
        self, table: Table, card: Card, target: int, is_covered: bool = False
    ) -> list[Card]:
        """The cells or the cards at home, if the card may join them. Else raises `RuleError`."""
        if target == FOUNDATION:
            if not self._takes_cards:
                raise RuleError("no-such-place.foundations")
            if is_covered:
                raise RuleError("covered.to-foundation")
            if (lower := cards_covered(table.lowest).get(card)) is not None:
                home = table.home
                if home.count(lower) <= (home.count(card) if self._names_source else 0):
                    raise RuleError("foundation.lacks", card=NAMES[lower])
            return table.home
        if target != CELL:
            raise RuleError(_NO_SUCH_TARGET[target])
        if not self.rules.cells.count:
            raise RuleError("no-such-place.cells")
        if is_covered:
            raise RuleError("covered.to-cell")
        if len(table.cells) >= self.rules.cells.count:
            raise RuleError("cells-full.cells")
        return table.cells

    def _column_for(self, table: Table, card: Card, source: int, target: int) -> list[Card]:
        """The target column, if the card may go onto its end. Else raises `RuleError`."""
        if target == source:
            raise RuleError("same-place.column", column=target + 1)
        if target >= len(table.columns):
            raise RuleError("no-such-place.column", column=target + 1)
        column = table.columns[target]
        if self._fits(table, card, column):
            return column
        columns, king = self.rules.columns, RANK_WORDS[table.lowest - 1]
        if not column:
            raise RuleError(f"space.{columns.spaces}", rank=king)
        if not self._parents[table.lowest][card]:
            raise RuleError("build.highest", rank=king)
        sentence = f"build.{columns.build}{'-up-too' * columns.up_too}"
        parent = NAMES[next_in_suit(card)]
        raise RuleError(sentence, card=NAMES[card], parent=parent, top=NAMES[column[-1]])

    def _fits(self, table: Table, card: Card, column: list[Card]) -> bool:
        if column:
            return column[-1] in self._parents[table.lowest][card]
        spaces = self.rules.columns.spaces
        return spaces == "any" or (spaces == "king" and rank_of(card + 1) == table.lowest)

    def _check_carry(self, table: Table, cards: list[Card], target: list[Card]) -> None:
        """Raise `RuleError` unless these cards, which are several, may move together."""
        columns = self.rules.columns
        if columns.carry == "one":
            raise RuleError("carry.one")
        if columns.carry == "suited-run":
            if not _is_run(cards, parents("suit", False, table.lowest)):
                descends = _is_run(cards, parents("any", False, table.lowest))
                raise RuleError("carry.suited" if descends else "carry.descending")
        elif not _is_run(cards, self._parents[table.lowest]):
            raise RuleError("carry.run")
        if columns.carry == "by-cells":  # as many as could be moved one at a time
            spaces = table.columns.count([]) - (not target) if columns.spaces == "any" else 0
            room = (self.rules.cells.count - len(table.cells) + 1) << spaces
            if len(cards) > room:
                raise RuleError("too-long.run", length=len(cards), room=room)

    # Dealing

    def _deal(self, table: Table) -> None:
        stock = self.rules.stock
        if stock.to is None:
            raise RuleError("no-such-place.stock")
        if stock.to == "waste":
            return self._deal_to_waste(table)
        if not table.stock:
            is_one_deal = self.rules.stock_size <= stock.draw
            raise RuleError("no-deal.once" if is_one_deal else "no-deal.used-up")
        if stock.when == "no-spaces" and not all(table.columns):
            raise RuleError("deal-waits.no-spaces")
        if stock.when == "stuck" and (card := self._a_card_that_can_move(table)) is not None:
            raise RuleError("deal-waits.stuck", card=NAMES[card])
        reached = min(stock.draw, len(table.stock), len(table.columns))
        table.deal_onto(reached)
        for column in range(reached * self._settles):
            self.settle(table, column)
        return None

    def _a_card_that_can_move(self, table: Table) -> Card | None:
        """Any card that has a move, other than sliding a whole column into an empty one."""
        for move in self.conceivable_moves(table):
            trial = table.copy()
            try:
                self.play(trial, move)
            except RuleError:
                continue
            is_to_a_space = move.target >= 0 and not table.columns[move.target]
            if not is_to_a_space or sorted(trial.columns) != sorted(table.columns):
                return move.card
        return None

    # The table as a whole

    def conceivable_moves(self, table: Table) -> Iterator[Move]:
        columns = range(len(table.columns))
        cards = [(card, column) for column in columns for card in table.face_up(column)]
        for pile in (WASTE, CELL, RESERVE, FOUNDATION):
            cards += [(card, pile) for card in self._playable(table, pile)]
        piles = [FOUNDATION] * self._takes_cards + [CELL][: self.rules.cells.count]
        for (card, source), target in product(dict.fromkeys(cards), [*columns, *piles]):
            if target < 0 or self._fits(table, card, table.columns[target]):
                yield Move(card, target, source if self._names_source else None)

    def is_won(self, table: Table) -> bool:
        if self.rules.foundations.take != "none":
            return len(table.home) == RUN_LENGTH * len(self.rules.suits)
        return not (table.stock or table.waste or table.cells or table.reserve) and all(
            len(cards) == RUN_LENGTH and table.ends_in_run(column)
            for column, cards in enumerate(table.columns)
            if cards
        )

    def stage(self, table: Table) -> Hashable:
        """No card turns face down again, or rejoins the stock, the waste or the reserve."""
        undealt = len(table.stock) + len(table.waste)
        counts_home = not self.rules.foundations.come_back and self.rules.stock.to != "waste"
        home = len(table.home) * counts_home
        return sum(table.hidden), undealt, table.passes, len(table.reserve), home

    def faults(self, table: Table) -> Iterator[str]:
        columns = self.rules.columns
        dealt_face_up = max(map(int.__sub__, columns.heights, columns.face_down))
        if dealt_face_up <= 1 and self.rules.stock.to != "columns":  # Then all others were built.
            for column in range(len(table.columns)):
                cards = table.face_up(column)
                if UNSEEN not in cards and not _is_run(cards, self._parents[table.lowest]):
                    yield f"the face-up cards of column {column + 1} are out of sequence"
        # A finished run leaves before anything is put on it, unless a pile or a deal buries it.
        is_runs = self.rules.foundations.take == "runs"
        if is_runs and not self._carries_any and max(columns.heights) <= RUN_LENGTH:
            yield from _buried_runs(table.copy())


def _pile(table: Table, source: int) -> list[Card]:
    if source == WASTE:
        return table.waste
    return table.cells if source == CELL else table.reserve if source == RESERVE else table.home


def _is_run(cards: list[Card], parents: list[frozenset[Card]]) -> bool:
    """Whether each card lies on one of its parents."""
    return all(under in parents[card] for under, card in pairwise(cards))


def _buried_runs(table: Table) -> Iterator[str]:
    for column, cards in enumerate(table.columns):
        table.remove_runs(column)
        while cards and not table.ends_in_run(column):
            cards.pop()
        if cards:
            yield f"a finished run lies under other cards in column {column + 1}"
