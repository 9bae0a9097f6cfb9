"""The referee of games in which nothing is built: free cards leave until the layout is clear.

A card is *free* when no other overlaps it. In a *chain*, as in Golf, it goes onto the waste. In
*pairs*, as in Pyramid, two cards that add up to 13 go `home` together, and a king alone.
"""

from collections.abc import Hashable, Iterator
from itertools import combinations

from dealpool.games.cards import ACE, DECK, KING, NAMES, Card, listed, rank_of
from dealpool.games.moves import DEAL, FOUNDATION, WASTE, Move, pair
from dealpool.games.referee import Referee, not_face_up
from dealpool.games.refusals import RuleError
from dealpool.games.rules import Clear, Rules
from dealpool.games.shape import Shape
from dealpool.games.table import Table


def are_a_pair(card: Card, other: Card) -> bool:
    """Whether they add up to 13. Ranks count from 0 here, so the sum is two less."""
    return rank_of(card) + rank_of(other) == KING - 1


def follows(clear: Clear, card: Card, top: Card) -> bool:
    """Whether a card of a chain may be played onto this top card of the waste."""
    gap = abs(rank_of(card) - rank_of(top))
    is_neighbour = gap == 1 or (clear.kings == "wrap" and gap == KING - ACE)
    return is_neighbour and not (clear.kings == "dead" and rank_of(top) == KING)


class Clearing(Referee):
    """With a `shape`, each of the table's columns is one place, and holds one card or none."""

    def __init__(self, rules: Rules, shape: Shape | None) -> None:
        super().__init__(rules)
        self._shape = shape
        self._is_chain = rules.clear.by == "chain"

    def play(self, table: Table, move: Move) -> None:
        if move == DEAL:
            if self._is_chain and not table.stock:
                raise RuleError("no-deal.used-up")
            self._deal_to_waste(table)
        elif move.source is not None:
            raise RuleError("source.needless")
        elif self._is_chain:
            self._play_onto_waste(table, move)
        else:
            self._remove(table, move)

    def _play_onto_waste(self, table: Table, move: Move) -> None:
        card, clear = move.card, self.rules.clear
        if move.target != WASTE:
            raise RuleError("no-such-place.only-waste")
        if card in table.waste:
            raise RuleError("same-place.waste", card=NAMES[card])
        column, top = self.column_of_free(table, card), table.waste[-1]
        if follows(clear, card, top):
            table.waste.append(self.take(table, column))
        elif clear.kings == "dead" and rank_of(top) == KING:
            raise RuleError("chain.dead-king")
        elif {rank_of(card), rank_of(top)} == {ACE, KING}:
            raise RuleError("chain.wrap")
        else:
            raise RuleError("chain.rank", card=NAMES[card], top=NAMES[top])

    def _remove(self, table: Table, move: Move) -> None:
        if move.partner is None and move.target != FOUNDATION:
            raise RuleError("no-such-place.only-removed")
        cards = [move.card] if move.partner is None else [move.card, move.partner]
        columns = [self._column_of_usable(table, card) for card in cards]
        if move.partner is None and rank_of(move.card) != KING:
            raise RuleError("pair.alone")
        if move.partner is not None and not are_a_pair(*cards):
            raise RuleError("pair.sum", card=NAMES[move.card], partner=NAMES[move.partner])
        for card, column in zip(cards, columns, strict=True):
            if column is None:
                (table.waste if card in table.waste else table.stock).remove(card)
            else:
                self.take(table, column)
        table.home += cards

    def _column_of_usable(self, table: Table, card: Card) -> int | None:
        """A free card's column, or None for the top of the stock or waste. Else `RuleError`."""
        if card in table.stock[:1] or card in table.waste[-1:]:
            return None
        if card in table.waste:
            raise RuleError("covered.waste", top=NAMES[table.waste[-1]])
        return self.column_of_free(table, card)

    def column_of_free(self, table: Table, card: Card) -> int:
        """The column that ends in this card. Raises `RuleError` unless the card is free."""
        if (found := table.find(card)) is None or found[1] < table.hidden[found[0]]:
            raise not_face_up(table, card)
        column, row = found
        if covering := table.columns[column][row + 1 : row + 2] or self.covering(table, column):
            raise RuleError("covered.layout", card=NAMES[card], cards=listed(covering, "and"))
        return column

    def take(self, table: Table, column: int) -> Card:
        """Lift a free card, and turn up those that it leaves free."""
        card = table.columns[column].pop()
        for other in self._shape.under[column] if self._shape else [column]:
            if table.hidden[other] and not self.covering(table, other):
                table.turn_up(other)
        return card

    def covering(self, table: Table, column: int) -> list[Card]:
        """The cards that overlap a column's last card."""
        over = self._shape.over[column] if self._shape else ()
        return [card for other in over for card in table.columns[other]]

    def cards_under(self, table: Table, card: Card) -> set[Card]:
        """The cards of the layout that cannot be free until this one has gone."""
        if (found := table.find(card)) is None:
            return set()
        column, row = found
        under = self._shape.under if self._shape else [[]] * len(table.columns)
        columns = [*under[column]]
        for other in columns:  # The list grows as it is read.
            columns += {*under[other]} - {*columns}
        return {*table.columns[column][:row], *(c for o in columns for c in table.columns[o])}

    def free_cards(self, table: Table) -> list[Card]:
        ends = ((column, cards[-1]) for column, cards in enumerate(table.columns) if cards)
        return [card for column, card in ends if not self.covering(table, column)]

    def conceivable_moves(self, table: Table) -> Iterator[Move]:
        if self._is_chain:
            yield from (Move(card, WASTE) for card in self.free_cards(table))
            return
        usable = [*self.free_cards(table), *table.waste[-1:], *table.stock[:1]]
        yield from (Move(card, FOUNDATION) for card in usable if rank_of(card) == KING)
        yield from (pair(*cards) for cards in combinations(usable, 2) if are_a_pair(*cards))

    def is_won(self, table: Table) -> bool:
        return not any(table.columns) and not (self.rules.clear.all and table.stock + table.waste)

    def stage(self, table: Table) -> Hashable:
        """With no limit on passes, deals alone come round to the same position."""
        undealt = 0 if table.passes is None and not self._is_chain else len(table.stock)
        return sum(table.hidden), undealt, len(table.home)

    def faults(self, table: Table) -> Iterator[str]:
        if self._shape and len(table.columns) == len(self._shape.places):
            for place, (row, _) in enumerate(self._shape.places):
                if not table.columns[place] and self.covering(table, place):
                    yield f"a card of row {row + 1} is gone from under one of row {row + 2}"
                    break
        if self._is_chain:
            if not table.waste:
                yield "it has no card on the waste (write its top card after Waste:)"
            return
        ranks = [rank_of(card) for card in table.home if card in DECK]
        is_even = all(ranks.count(rank) == ranks.count(KING - 1 - rank) for rank in range(KING))
        if len(ranks) == len(table.home) and not is_even:
            yield "the cards that are gone do not make pairs, so one is missing or mistyped"
