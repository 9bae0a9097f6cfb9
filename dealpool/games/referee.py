"""What the two ways of playing have in common: building on columns, and clearing a layout."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable

from dealpool.games.cards import NAMES, Card
from dealpool.games.moves import Move
from dealpool.games.refusals import RuleError
from dealpool.games.rules import Rules
from dealpool.games.table import Table


class Referee(ABC):
    """Interprets one set of rules. It shares no move logic with the solvers, to check them."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @abstractmethod
    def play(self, table: Table, move: Move) -> None:
        """Make the move, or raise `RuleError` and leave the table as it was."""

    @abstractmethod
    def conceivable_moves(self, table: Table) -> Iterable[Move]:
        """Moves of cards among which all the legal ones are."""

    @abstractmethod
    def is_won(self, table: Table) -> bool: ...

    @abstractmethod
    def stage(self, table: Table) -> Hashable:
        """A measure of progress. Once it changes, no earlier position can come again."""

    @abstractmethod
    def faults(self, table: Table) -> Iterable[str]:
        """Each reason why play cannot reach this table, which a user has written down."""

    def _deal_to_waste(self, table: Table) -> None:
        if not table.stock and not table.waste:
            raise RuleError("no-deal.empty")
        if not table.stock and table.passes == 0:
            raise RuleError("no-deal.passes")
        table.deal_to_waste(self.rules.stock.draw)


def not_face_up(table: Table, card: Card) -> RuleError:
    """The refusal to move a card of a single deck that is face up in no column."""
    if table.find(card):
        return RuleError("face-down.card", card=NAMES[card])
    sentence = "not-there.gone" if card in table.home else "not-there.table"
    return RuleError(sentence, card=NAMES[card])
