"""The rules of Scorpion and Wasp, with their house rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product

from dealpool.games.cards import KING, NAMES, RUN_LENGTH, Card, rank_of
from dealpool.games.game import Game, RuleError, find_face_up, target_column
from dealpool.games.moves import DEAL, Move
from dealpool.games.table import Table

COLUMNS = 7
ROWS = 7
STOCK_SIZE = 3
USUAL_LAYOUT = (4, 3)

_EITHER = (False, True)
_LAYOUTS = (USUAL_LAYOUT, (3, 3), (4, 4))


@dataclass(frozen=True)
class Scorpion(Game):
    """One rule set of the family; the defaults are plain Scorpion."""

    any_card_to_space: bool = False
    """Wasp: an empty column takes any card, not only a king."""
    deal_only_when_stuck: bool = False
    runs_stay: bool = False
    """Whether a run from king to ace stays on the table, instead of going home."""
    face_down: tuple[int, int] = USUAL_LAYOUT
    """How many columns start with face-down cards, and how many each of them has."""

    @property
    def base(self) -> str:
        return "wasp" if self.any_card_to_space else "scorpion"

    @property
    def name(self) -> str:
        stuck = "-stuck" if self.deal_only_when_stuck else ""
        stay = "-stay" if self.runs_stay else ""
        layout = "" if self.face_down == USUAL_LAYOUT else "-{}x{}".format(*self.face_down)
        return self.base + stuck + stay + layout

    @property
    def removes_runs(self) -> bool:
        return not self.runs_stay

    def faults(self, table: Table) -> Iterable[str]:
        """No faults: a pile moves whatever its order, so even a finished run can end up buried."""
        return ()

    def lay_out(self, cards: Sequence[Card]) -> Table:
        columns, rows = self.face_down
        return Table.dealt(cards, [ROWS] * COLUMNS, [rows] * columns + [0] * (COLUMNS - columns))

    def play(self, table: Table, move: Move) -> None:
        if move == DEAL:
            self._deal(table)
            return
        card, target = move.card, move.target
        source, row = find_face_up(table, move)
        column = target_column(table, source, target)
        if not self._fits(card, column):
            raise RuleError(_why_it_does_not_fit(card, column))
        table.carry(source, row, target)
        if row >= RUN_LENGTH and not self.runs_stay:
            table.remove_runs(source)
        if len(column) >= RUN_LENGTH and not self.runs_stay:
            table.remove_runs(target)

    def is_won(self, table: Table) -> bool:
        if not self.runs_stay:
            return super().is_won(table)
        return not table.stock and all(
            len(cards) == RUN_LENGTH and table.ends_in_run(column)
            for column, cards in enumerate(table.columns)
            if cards
        )

    def _fits(self, card: Card, column: list[Card]) -> bool:
        if not column:
            return self.any_card_to_space or rank_of(card) == KING
        return column[-1] == card + 1 and card % RUN_LENGTH != KING

    def _deal(self, table: Table) -> None:
        if not table.stock:
            raise RuleError("the stock is dealt only once")
        if self.deal_only_when_stuck and (card := self._a_card_that_can_move(table)) is not None:
            raise RuleError(f"the stock waits until no move is left, and {NAMES[card]} can move")
        table.deal_onto(STOCK_SIZE)
        if not self.runs_stay:
            for column in range(STOCK_SIZE):
                table.remove_runs(column)

    def _a_card_that_can_move(self, table: Table) -> Card | None:
        """Any card that has a move, other than sliding a whole column into an empty one."""
        for source, cards in enumerate(table.columns):
            for card in table.face_up(source):
                for target in table.columns:
                    is_slide = card == cards[0] and not target
                    if target is not cards and self._fits(card, target) and not is_slide:
                        return card
        return None


def _why_it_does_not_fit(card: Card, column: list[Card]) -> str:
    if not column:
        return "an empty column takes only a king"
    if rank_of(card) == KING:
        return "a king goes only into an empty column"
    return (
        f"{NAMES[card]} goes only onto {NAMES[card + 1]}, the next higher card of its suit, "
        f"not onto {NAMES[column[-1]]}"
    )


VARIANTS = tuple(Scorpion(*rules) for rules in product(_EITHER, _EITHER, _EITHER, _LAYOUTS))
