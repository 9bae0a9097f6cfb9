"""Where the stock lands, and which joins must then wait for a stock card to leave.

A card *leaves* its place and *joins* its parent, and may *park* in an empty column between the two.
Those are its *events*: see `events`.
"""

from collections import defaultdict
from collections.abc import Iterator

from dealpool.families.scorpion.cpsat.events import CHILD, DEALING, ENDING, KINGS, Event
from dealpool.families.scorpion.cpsat.formula import FALSE, TRUE, Literal
from dealpool.families.scorpion.cpsat.timeline import Pile, Timeline
from dealpool.games.cards import Card


class _TableAtDeal:
    """Which cards lie on which when the stock is dealt."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._covers: dict[Card, list[tuple[Card, Literal]]] = {}

    def covers(self, card: Card) -> list[tuple[Card, Literal]]:
        """The cards that may lie on this one, and whether each does."""
        if card not in self._covers:
            self._covers[card] = [each for each in self._links(card) if each[1] != FALSE]
        return self._covers[card]

    def top_of_block(self, card: Card) -> Card:
        """The first card, from this one up, that is not sure to be covered at the deal."""
        while (covers := self.covers(card)) and covers[0][1] == TRUE:
            card = covers[0][0]
        return card

    def _links(self, card: Card) -> Iterator[tuple[Card, Literal]]:
        """The cards that could lie on this one at the deal: the one there now, and its child."""
        events, before = self._timeline.events, self._timeline.before
        if (cover := events.cover.get(card)) is not None:
            yield cover, ~before(events.leave[cover], DEALING) if cover in events.leave else TRUE
        if (child := CHILD[card]) in events.join and child not in KINGS:
            yield child, before(events.join[child], DEALING)


class Landing:
    """The variables and constraints for where one stock card lands."""

    def __init__(self, timeline: Timeline, column: int, at_deal: _TableAtDeal) -> None:
        """Require that the card dealt to `column` lands on exactly one card, or in a space."""
        self._timeline = timeline
        self._events = timeline.events
        self._formula = timeline.formula
        self._at_deal = at_deal
        self.card = self._events.table.stock[column]
        self.on: dict[Card, Literal] = {}
        """Whether it lands on each card that could end the column."""
        self.parked: dict[Card, Literal] = {}
        """Whether the column holds the pile that was parked with each card at its bottom."""

        cards = self._events.table.columns[column]
        vacated = self._is_early(self._events.leave[cards[0]]) if cards else TRUE
        self.in_space = FALSE if vacated == FALSE else self._formula.boolean()
        """Whether it lands in an empty column."""
        if vacated != FALSE:
            self._choose_parked_pile()
        # At the deal the column holds its own cards, nothing, or one parked pile.
        contents = [~vacated, self.in_space, *self.parked.values()]
        self._formula.require_any(*contents)
        self._formula.require_at_most(1, contents)

        self._climb([*self.parked.items(), *[(card, ~vacated) for card in cards[:1]]])
        self._formula.require_any(self.in_space, *self.on.values())
        self._formula.require_at_most(1, [self.in_space, *self.on.values()])
        for card, lands in self.on.items():
            self._hold_up_child(card, lands)
        self._park_only_off_a_card()

    @property
    def pile(self) -> Pile:
        """The pile that the stock card starts if it lands in a space."""
        return Pile(self.card, self.in_space, DEALING, self._events.leave[self.card])

    def _is_early(self, event: Event) -> Literal:
        """Whether the event comes before the deal."""
        return self._timeline.before(event, DEALING)

    def _choose_parked_pile(self) -> None:
        """Fill `parked`. A card's pile can be here only if it has parked and not yet joined."""
        for card, parks in self._timeline.parks.items():
            left = self._is_early(self._events.leave[card])
            if FALSE not in (parks, left):
                joined = self._is_early(self._events.join[card])
                self.parked[card] = self._formula.only_if_all(parks, left, ~joined)

    def _climb(self, bottoms: list[tuple[Card, Literal]]) -> None:
        """Fill `on`, by following the column up from its bottom card to the uncovered one.

        `bottoms` has each card that may start the column, and whether it does. A card may be
        counted into the column in error. That can force a second landing, but never spare the true
        one, so the solver gains nothing by it.
        """
        formula = self._formula
        inside: dict[Card, Literal] = defaultdict(formula.boolean)
        reached: list[Card] = []

        def include(card: Card, *conditions: Literal) -> None:
            """Count a card, and all that is sure to lie on it, into the column if these hold."""
            top = self._at_deal.top_of_block(card)
            if top not in inside:
                reached.append(top)
            formula.require_any(inside[top], *[~condition for condition in conditions])

        for card, is_bottom in bottoms:
            include(card, is_bottom)
        for card in reached:  # The list grows as we climb.
            covers = self._at_deal.covers(card)
            lands = self.on[card] = formula.boolean() if covers else inside[card]
            if covers:
                formula.require_any(~inside[card], lands, *[lies for _, lies in covers])
            for cover, lies in covers:
                include(cover, inside[card], lies)
                formula.require_any(~lands, ~lies)

    def _hold_up_child(self, card: Card, lands: Literal) -> None:
        """If the stock card `lands` on `card`, it must leave before that card's child can join."""
        events, child = self._events, CHILD[card]
        if events.join[child] == ENDING or (child == self.card and child not in KINGS):
            return
        self._timeline.require_before(events.leave[self.card], events.join[child], lands)
        if child in KINGS and child not in events.table.stock:
            # `card` is an ace. Had its run been finished before the deal, it would have gone.
            unfinished = [~self._is_early(join) for join in events.joins_of_suit(child)]
            self._formula.require_any(~lands, *unfinished)

    def _park_only_off_a_card(self) -> None:
        """The stock card does not park if it lands in a space.

        Where runs stay, a king that lands on a card must park.
        """
        parks = self._timeline.parks.get(self.card, FALSE)
        self._formula.require_any(~self.in_space, ~parks)
        if self._events.join[self.card] == ENDING:
            self._formula.require_any(self.in_space, parks)


def land_stock(timeline: Timeline) -> list[Landing]:
    """A `Landing` for each stock card. No parked pile may stand in two of their columns."""
    at_deal, columns = _TableAtDeal(timeline), range(len(timeline.events.table.stock))
    landings = [Landing(timeline, column, at_deal) for column in columns]
    for card in timeline.parks:
        timeline.formula.require_at_most(1, [each.parked.get(card, FALSE) for each in landings])
    return landings
