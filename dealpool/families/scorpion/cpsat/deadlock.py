"""A proof that Wasp is lost: cards wait on each other, with too few spaces to break the cycles.

A card *joins* its parent, the next higher card of its suit, or first *parks* in an empty column. A
*ring* is a set of cards that would end up lying on each other in a circle.

This plays a relaxed game, in which the stock lands nowhere and the only rings are those of a card
that carries its own parent: one of the loose cards between the two must leave before it joins.

A loss here is a real one, because any real win gives a win of this game:

1. Let each card leave when it first really does, and join when it first lies on its face-up parent.
   In between it starts a real column, so this game uses no more columns than the real one. A real
   card that is parted from its face-up parent takes a column too, which this game does not count.
2. Suppose that a card joins a parent that it carried, and none of those loose cards has left. Real
   cards never lie in a ring, so until the first of them leaves, some card of the ring is parted.
3. Park that first one just before the join, in the parted card's column. It lies above a card that
   was face up while covered, so it is face up. Leaving early holds nothing up.
4. Two rings that are closed at once share no card, so each has its own parted card and column.
"""

from collections.abc import Iterable
from typing import NamedTuple

from dealpool.families.scorpion.cpsat.events import DEALING, ENDING, Event, Events
from dealpool.families.scorpion.cpsat.formula import BudgetSpentError
from dealpool.families.scorpion.cpsat.rings import short_rings
from dealpool.games import Game
from dealpool.games.cards import DECK, Card
from dealpool.games.table import Table

EventSet = int
"""A bit for each event. A state of the relaxed game is the set of those that have happened."""

_ANY_EVENT: EventSet = ~0


class _Park(NamedTuple):
    """A card that may park: its two events, and those that must come before it leaves."""

    card: Card
    leaves: EventSet
    joins: EventSet
    needs: EventSet


class _Join(NamedTuple):
    """A card's join: the events that it adds to the state, and those that must come first."""

    leaves_and_joins: EventSet
    needs: EventSet
    needs_one_of: EventSet
    """If the card carries its parent, the leavings that would each take the parent off it."""


def parks_needed(game: Game, table: Table, most_states: float) -> tuple[Card, ...] | None:
    """The cards that park in one win of the relaxed game. None proves the real game lost.

    Raises `BudgetSpentError` once more than `most_states` states have been reached.
    """
    relaxed = _RelaxedGame(Events(game, table, DECK))
    first = relaxed.join_all(_set_of([DEALING]))  # The stock is in hand from the start.
    parks: dict[EventSet, tuple[Card, ...]] = {first: ()}
    waiting = [first]
    while waiting:
        state = waiting.pop()
        if relaxed.is_won(state):
            return parks[state]
        if len(parks) > most_states:
            raise BudgetSpentError
        following = relaxed.after_a_park(state)
        for result in sorted(following, key=int.bit_count):  # Most progress is tried first.
            if result not in parks:
                parks[result] = (*parks[state], following[result])
                waiting.append(result)
    return None


class _RelaxedGame:
    """Wasp with the stock in hand, as sets of events: see the top of this file."""

    def __init__(self, events: Events) -> None:
        """List each park and each join with the events that it needs, and the events of a win."""
        leave, join, needs = events.leave, events.join, events.needs
        self._columns = len(events.table.columns)
        self._bottoms = _set_of(leave[card] for card in events.bottoms)
        self._parks = [
            _Park(card, 1 << leave[card], 1 << join[card], _set_of(needs[leave[card]]))
            for card in events.parkers
            if card not in events.bottoms
        ]
        frees_parent = {
            card: _set_of(leave[carried] for carried in ring.unmoved)
            for ring in short_rings(events, most_joins=1)
            for card in ring.joined
        }
        self._joins = [
            _Join(
                leaves_and_joins=_set_of([leave[card], join[card]]),
                needs=_set_of(needs[leave[card]] + needs[join[card]]),
                needs_one_of=frees_parent.get(card, _ANY_EVENT),
            )
            for card in events.joiners_in_order()
        ]
        # Where runs stay, a king has only to reach the bottom of a column.
        self._goal = _set_of(
            leave[card] if event == ENDING else event
            for card, event in join.items()
            if event != ENDING or card not in events.bottoms
        )

    def is_won(self, state: EventSet) -> bool:
        return not self._goal & ~state

    def join_all(self, state: EventSet) -> EventSet:
        """The state after every join that can be made, since none does harm in this game."""
        before = None
        while state != before:
            before = state
            for leaves_and_joins, needs, needs_one_of in self._joins:
                if state & needs == needs and state & needs_one_of:
                    state |= leaves_and_joins
        return state

    def after_a_park(self, state: EventSet) -> dict[EventSet, Card]:
        """The states after one more park and all the joins that it allows, each with its card.

        There are none if every column is in use.
        """
        parked = sum(bool(state & park.leaves and not state & park.joins) for park in self._parks)
        if parked + (self._bottoms & ~state).bit_count() >= self._columns:
            return {}
        following = {}
        for card, leaves, joins, needs in self._parks:
            if not state & leaves and state & needs == needs:
                result = self.join_all(state | leaves)
                if result & joins:
                    return {result: card}  # It gave its space back, so this park does no harm.
                following[result] = card
        return following


def _set_of(events: Iterable[Event]) -> EventSet:
    return sum(1 << event for event in set(events))
