"""The events as CP-SAT variables: when each happens, and which cards park.

The *events* of a card are leaving its place and joining its parent, the next higher card of its
suit. It *parks* if it waits in an empty column between the two.
"""

from typing import NamedTuple

from dealpool.families.scorpion.cpsat.events import DEALING, ENDING, Event, Events
from dealpool.families.scorpion.cpsat.formula import FALSE, TRUE, Formula, Literal
from dealpool.games.cards import Card


class Pile(NamedTuple):
    """A card's stay at the bottom of a column. `start` is None if it is there already."""

    card: Card
    exists: Literal
    start: Event | None
    end: Event


class Timeline:
    """A time for each event, from 0 to `horizon`, in the order that the table forces.

    Events that share a time do not depend on each other, so they may be played in any order.
    """

    def __init__(self, events: Events, moments: int) -> None:
        """Give each event one of so many `moments`, and require the order that the table forces."""
        self.events = events
        self.horizon = max(moments - 1, 0)
        self.formula = Formula()
        self.time = {event: self.formula.integer(0, self.horizon) for event in events.order}
        self._before: dict[tuple[Event, Event], Literal] = {}
        # For each event, as sets of bits, those that must be earlier and that cannot be later.
        self._earlier: dict[Event, int] = {}
        self._no_later: dict[Event, int] = {}
        self._post_precedences()
        self.parks = {card: self._park(card) for card in events.parkers}
        """For each card that may park, whether it does."""

    def before(self, first: Event, second: Event) -> Literal:
        """A literal that can be true only if `first` is earlier than `second`.

        If one of them is the deal, it is true exactly then.
        """
        if self.is_forced(first, second):
            return TRUE
        if self._is_ruled_out(first, second):
            return FALSE
        if (first, second) not in self._before:
            literal = self._before[first, second] = self.formula.boolean()
            self.require_before(first, second, literal)
            if DEALING in (first, second):
                self._before[second, first] = ~literal
                self.require_before(second, first, ~literal)
        return self._before[first, second]

    def is_forced(self, first: Event, second: Event) -> bool:
        """Whether the table alone puts `first` before `second`."""
        return bool(self._earlier[second] >> first & 1)

    def _is_ruled_out(self, first: Event, second: Event) -> bool:
        """Whether the table alone keeps `first` from coming before `second`."""
        return bool(self._no_later[first] >> second & 1)

    def require_before(self, first: Event, second: Event, when: Literal) -> None:
        """Require that `first` is earlier than `second`, if the literal `when` is true."""
        if self._is_ruled_out(first, second):
            self.formula.require_any(~when)
        elif not self.is_forced(first, second):
            self.formula.require_gap(self.time[first], self.time[second], 1, when)

    def require_together(self, first: Event, second: Event, when: Literal) -> None:
        """Require that two events share a time, if the literal `when` is true."""
        self.formula.require_gap(self.time[first], self.time[second], 0, when)
        self.formula.require_gap(self.time[second], self.time[first], 0, when)

    def add_event(self) -> Event:
        """Add an event, such as a slide, whose time the table does not constrain."""
        event = max(ENDING, *self.time) + 1
        self.time[event] = self.formula.integer(0, self.horizon)
        self._earlier[event], self._no_later[event] = 0, 1 << event
        return event

    def standing_piles(self) -> list[Pile]:
        """The piles that are on the table at the start."""
        return [Pile(card, TRUE, None, self.events.leave[card]) for card in self.events.bottoms]

    def parked_piles(self) -> list[Pile]:
        """For each card that may park, its stay in an empty column, from leaving until joining."""
        leave, join = self.events.leave, self.events.join
        return [
            Pile(card, parks, leave[card], join[card])
            for card, parks in self.parks.items()
            if parks != FALSE
        ]

    def _post_precedences(self) -> None:
        """Require the order that the table forces, and fill `_earlier` and `_no_later`."""
        events = self.events
        leavings: dict[Event, list[Event]] = {}
        for card in events.parkers:
            leavings.setdefault(events.join[card], []).append(events.leave[card])
        for event in events.order:
            earlier, no_later = 0, 1 << event
            for leaving in leavings.get(event, ()):
                self.formula.require_gap(self.time[leaving], self.time[event], 0, TRUE)
                earlier |= self._earlier[leaving]
                no_later |= self._no_later[leaving]
            for need in events.needs[event]:
                earlier |= self._earlier[need]
            for need in events.needs[event]:
                is_implied = earlier >> need & 1  # Another need already comes after this one.
                if not is_implied:
                    self.formula.require_gap(self.time[need], self.time[event], 1, TRUE)
                earlier |= self._no_later[need]
            self._earlier[event], self._no_later[event] = earlier, no_later | earlier

    def _park(self, card: Card) -> Literal:
        """A literal for whether the card parks. If not, it leaves and joins at the same time."""
        events = self.events
        leave, join = events.leave[card], events.join[card]
        if card in events.bottoms:
            # Sliding a whole column changes nothing but where the stock lands.
            can_matter = self.before(leave, DEALING) if events.table.stock else FALSE
            parks = FALSE if can_matter == FALSE else self.formula.boolean()
            self.formula.require_any(~parks, can_matter)
        elif self.is_forced(leave, join) or (join == ENDING and card not in events.table.stock):
            parks = TRUE
        else:
            parks = self.formula.boolean()
        self.require_before(leave, join, parks)
        self.formula.require_gap(self.time[join], self.time[leave], 0, ~parks)
        return parks
