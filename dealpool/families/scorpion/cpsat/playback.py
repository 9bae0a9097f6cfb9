"""Turning an order of events into moves, on the referee's table.

A card *joins* its parent, or *parks* in an empty column. A pile *slides* when it moves whole to an
empty column, which changes where the stock lands. A *ring* is a join that cannot be made, because
the card carries its own parent.
"""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from dealpool.families.scorpion.cpsat.events import PARENT, Events
from dealpool.games.cards import Card
from dealpool.games.moves import DEAL, Line, Move


class Action(Enum):
    JOIN = auto()
    PARK = auto()
    DEAL = auto()


class Step(NamedTuple):
    action: Action
    card: Card = DEAL.card
    column: int | None = None
    """Where to park, if the model names columns."""


class Schedule(NamedTuple):
    steps: Sequence[Step]
    at_deal: Mapping[int, Card | None]
    """By column: the first card of the parked pile that the stock lands on, or None for a space."""


class Playback:
    """Plays a schedule, and leaves the moves in `line`, or None there if they do not win.

    It puts off any step that is not yet legal, which often avoids a ring.
    """

    def __init__(self, events: Events, schedule: Schedule) -> None:
        self._events = events
        self._game = events.game
        self._table = events.table.copy()
        self._at_deal = schedule.at_deal
        self._pending = list(schedule.steps)
        self._moves: list[Move] = []
        self._joined: set[Card] = set()
        while self._play_a_step():
            pass
        self.line: Line | None = tuple(self._moves) if self._game.is_won(self._table) else None

    def _play_a_step(self) -> bool:
        """Play the first pending step that can be played. False if none can."""
        for index, step in enumerate(self._pending):
            if self._try(step):
                del self._pending[index]
                return True
        return False

    def _try(self, step: Step) -> bool:
        """Play a step if it is legal. True if it was played, or is no longer needed."""
        if step.action is Action.DEAL:
            self._arrange()
            self._play(DEAL)
            return True
        place = self._table.find(step.card)
        if place is None:
            return step.card not in self._table.stock  # It has gone home, or else must wait.
        column, row = place
        if row < self._table.hidden[column]:
            return False
        if step.action is Action.JOIN:
            return self._join(step.card, column, row)
        if step.card in self._joined or (row == 0 and step.column is None):
            return True  # `_arrange` makes the slides that turn out to be needed.
        return self._park(step)

    def _join(self, card: Card, column: int, row: int) -> bool:
        """Move a card onto its parent if that is legal. Say whether it now lies there."""
        table, parent = self._table, PARENT[card]
        cards = table.columns[column]
        if row > table.hidden[column] and cards[row - 1] == parent:
            return True  # It was dealt there.
        for target, others in enumerate(table.columns):
            if others and others[-1] == parent and target != column:
                self._joined.add(card)
                self._play(Move(card, target))
                return True
        return False

    def _park(self, step: Step) -> bool:
        """Move a card to a space, if possible the one that `at_deal` names. False if none."""
        spaces = self._spaces()
        if step.column is not None:
            spaces = [space for space in spaces if space == step.column]
        if not spaces:
            return False
        if len(spaces) == 1 and self._is_last_park_before_deal(step):
            self._arrange()  # Without a space, no pile can slide later.
            spaces = self._spaces()
        meant = [space for space in spaces if self._at_deal.get(space) == step.card]
        self._play(Move(step.card, (meant or spaces)[-1]))
        return True

    def _is_last_park_before_deal(self, step: Step) -> bool:
        """Whether this step names no column, and is the last to use up a space before the deal."""
        if not self._table.stock or step.column is not None:
            return False
        later = self._pending[
            self._pending.index(step) + 1 : self._pending.index(Step(Action.DEAL))
        ]
        bottoms = self._events.bottoms
        return not any(each.action is Action.PARK and each.card not in bottoms for each in later)

    def _arrange(self) -> None:
        """Slide piles until the stock's columns match `at_deal`, as far as they can yet."""
        table = self._table
        for column, card in self._at_deal.items():
            if card is not None and table.columns[column][:1] != [card]:
                sources = [at for at, cards in enumerate(table.columns) if cards[:1] == [card]]
                if sources and self._can_slide(sources[0]) and self._vacate(column, set()):
                    self._play(Move(card, column))
        bottoms = {cards[0] for cards in table.columns if cards}
        kept_empty = {column for column, card in self._at_deal.items() if card not in bottoms}
        for column in sorted(kept_empty):
            self._vacate(column, kept_empty)

    def _vacate(self, column: int, kept_empty: set[int]) -> bool:
        """Slide a column's pile to a space outside `kept_empty`. Say whether it is then empty."""
        cards = self._table.columns[column]
        spaces = [space for space in self._spaces() if space not in kept_empty]
        if cards and spaces and self._can_slide(column):
            self._play(Move(cards[0], spaces[-1]))
        return not cards

    def _can_slide(self, column: int) -> bool:
        """Whether the column's first card is face up, and one that may park."""
        bottom = self._table.columns[column][0]
        return not self._table.hidden[column] and bottom in self._events.parkers

    def _spaces(self) -> list[int]:
        return [column for column, cards in enumerate(self._table.columns) if not cards]

    def _play(self, move: Move) -> None:
        self._game.play(self._table, move)
        self._moves.append(move)
