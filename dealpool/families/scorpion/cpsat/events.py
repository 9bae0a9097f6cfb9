"""A game as a set of events, and the order that the table forces on them.

A card that does not yet lie on its face-up parent *leaves* its place and *joins* its parent. These
are one event unless the card *parks* in an empty column in between. A king joins when its run is
removed or, if runs stay, when the game ends.
"""

from collections.abc import Container
from itertools import pairwise

from dealpool.games import Game
from dealpool.games.cards import DECK, KING, RUN_LENGTH, Card
from dealpool.games.table import Table

Event = int
"""A card's joining has the card's own number. If it may park, its leaving is that plus 52."""

_FIRST_LEAVING = len(DECK)
DEALING: Event = 2 * len(DECK)
ENDING: Event = DEALING + 1

KINGS = frozenset(DECK[KING::RUN_LENGTH])
PARENT = tuple(card - KING if card in KINGS else card + 1 for card in DECK)
"""The card that must be uncovered for each card to join. For a king that is its ace."""
CHILD = tuple(map(PARENT.index, DECK))
"""The reverse of `PARENT`, so an ace's child is its king."""


class Events:
    """The events of a win in which only kings and `parkers` park.

    No card is parted from its face-up parent. With no `parkers`, that covers every win of Scorpion.
    """

    def __init__(self, game: Game, table: Table, parkers: Container[Card] = ()) -> None:
        """Find the cards that have yet to join, give them their events, and put those in order."""
        self.game = game
        self.table = table
        self.bottoms = [cards[0] for cards in table.columns if cards]
        self.cover = {low: high for cards in table.columns for low, high in pairwise(cards)}
        """The card that lies on each card."""
        self.face_down = {
            card
            for cards, hidden in zip(table.columns, table.hidden, strict=True)
            for card in cards[:hidden]
        }
        loose = [
            high
            for low, high in self.cover.items()
            if low != high + 1 or high in KINGS or low in self.face_down
        ]
        self.join = {card: card for card in (*self.bottoms, *loose, *table.stock)}
        """The event at which each card joins. A card that already has is left out."""
        self.kings = [card for card in self.join if card in KINGS]
        if not game.removes_runs:
            self.join.update(dict.fromkeys(self.kings, ENDING))
        self.parkers = [card for card in self.join if card in KINGS or card in parkers]
        self.leave = self.join | {card: _FIRST_LEAVING + card for card in self.parkers}
        """The event at which each card leaves: its join, unless it may park."""
        self.needs = self._needs()
        """For each event, those that come strictly before it."""
        self.order = self._order()
        """The events that can happen at all, each after those that it needs."""

    @property
    def has_cycle(self) -> bool:
        """Whether some events wait for each other in a circle, so that there is no such win."""
        return len(self.order) < len(self.needs)

    def joiners_in_order(self) -> list[Card]:
        """The cards that can join before the game ends, each after those that it needs."""
        joiner = {event: card for card, event in self.join.items() if event != ENDING}
        return [joiner[event] for event in self.order if event in joiner]

    def joins_of_suit(self, king: Card) -> list[Event]:
        """The joins that must happen before this king's run is whole."""
        return [self.join[card] for card in range(king - KING, king) if card in self.join]

    def _needs(self) -> dict[Event, list[Event]]:
        """For each event, those that must come first, such as a covering card's leaving."""
        leave, join, cover = self.leave, self.join, self.cover
        needs: dict[Event, list[Event]] = {event: [] for event in (*leave.values(), *join.values())}
        for card, joining in join.items():
            if card in self.face_down:
                needs[leave[card]].append(leave[cover[card]])
            if PARENT[card] in cover and joining != ENDING:
                needs[joining].append(leave[cover[PARENT[card]]])
        for king in self.kings:
            needs[join[king]] += self.joins_of_suit(king)
        if self.table.stock:
            needs[DEALING] = []
        for card in self.table.stock:
            needs[leave[card]].append(DEALING)
            needs[join[CHILD[card]]].append(DEALING)
        return needs

    def _order(self) -> list[Event]:
        """Sort the events so that each follows its needs. Any that a cycle blocks is left out."""
        waiting = {event: len(needs) for event, needs in self.needs.items()}
        needed_by: dict[Event, list[Event]] = {event: [] for event in waiting}
        for event, needs in self.needs.items():
            for need in needs:
                needed_by[need].append(event)
        for card in self.parkers:  # `needs` leaves out that a card must leave before it joins.
            waiting[self.join[card]] += 1
            needed_by[self.leave[card]].append(self.join[card])
        order = [event for event, count in waiting.items() if not count]
        for event in order:  # The list grows as events run out of needs.
            for follower in needed_by[event]:
                waiting[follower] -= 1
                if not waiting[follower]:
                    order.append(follower)
        return order
