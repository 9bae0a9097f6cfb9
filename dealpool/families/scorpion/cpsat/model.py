"""Whole models of a win, solved in rounds until their schedule closes no ring.

A card *joins* its parent or *parks* in an empty column, and a *schedule* is those events in order
(see `events`). A *ring* is cards that would lie on each other in a circle (see `rings`). A pile
*slides* when it moves whole to an empty column, and a *landing* is where a stock card falls.
"""

from contextlib import suppress

from dealpool.families.scorpion.cpsat.events import DEALING, KINGS, PARENT, Event, Events
from dealpool.families.scorpion.cpsat.formula import (
    FALSE,
    TRUE,
    Budget,
    BudgetSpentError,
    Literal,
    Solution,
)
from dealpool.families.scorpion.cpsat.playback import Action, Playback, Schedule, Step
from dealpool.families.scorpion.cpsat.rings import closed_rings, forbid, short_rings
from dealpool.families.scorpion.cpsat.spaces import count_at_each_start, count_by_phase
from dealpool.families.scorpion.cpsat.stock import land_stock
from dealpool.families.scorpion.cpsat.timeline import Timeline
from dealpool.games.moves import Line

# Longer rings are too many to forbid in advance, and few of them ever form.
_JOINS_IN_A_SHORT_RING = 3


class Model:
    """The constraints on a win, but for the limit on columns, which each kind of model adds."""

    def __init__(self, timeline: Timeline) -> None:
        """Land the stock, list each pile that may take up a column, and forbid the short rings."""
        self.events, self.timeline, self.formula = timeline.events, timeline, timeline.formula
        self.landings = land_stock(timeline)
        self.piles = [
            *timeline.standing_piles(),
            *timeline.parked_piles(),
            *[landing.pile for landing in self.landings if landing.in_space != FALSE],
        ]
        for ring in short_rings(self.events, _JOINS_IN_A_SHORT_RING):
            forbid(ring, timeline, self.landings)

    def find_line(self, budget: Budget) -> Line | None:
        """A winning line, or None if the model provably has no solution."""
        while solution := self.formula.solve(budget):
            if (line := self._play(solution)) is not None:
                return line
            if not self._forbid_rings(solution):
                raise AssertionError("a schedule that closes no ring cannot be played")
        return None

    def improve(self, line: Line, budget: Budget) -> tuple[Line, int]:
        """Shorten a winning line. Gives the best found, and a lower bound on the model's moves."""
        moves = self._moves()
        self.formula.minimize(moves)
        least = 0
        with suppress(BudgetSpentError):
            while least < len(line):
                self.formula.require_at_most(len(line) - 1, moves)
                if (solution := self.formula.solve(budget)) is None:
                    return line, len(line)
                if solution.optimal:
                    least = sum(map(solution.holds, moves))
                played = self._play(solution)
                if played is not None and len(played) < len(line):
                    line = played
                elif not self._forbid_rings(solution):
                    break  # Slides make the schedule longer than the model thinks.
        return line, least

    def _moves(self) -> list[Literal]:
        """A literal for each move that a line may have, but for the slides of parked piles."""
        # A stock card that lands on its parent needs no move.
        on_parent = {each.card: each.on.get(PARENT[each.card], FALSE) for each in self.landings}
        joins = [~on_parent.get(card, FALSE) for card in self.events.join if card not in KINGS]
        # The first literal is for the deal, if the stock is still to be dealt.
        return [TRUE if self.landings else FALSE, *joins, *self.timeline.parks.values()]

    def _play(self, solution: Solution) -> Line | None:
        """The solution as a winning line, or None if its schedule cannot be played."""
        steps = self._steps(solution)
        at_deal = {
            column: card
            for column, landing in enumerate(self.landings)
            for card, chosen in (*landing.parked.items(), (None, landing.in_space))
            if solution.holds(chosen)
        }
        schedule = Schedule(
            [steps[event] for event in self._order(solution) if event in steps], at_deal
        )
        return Playback(self.events, schedule).line

    def _order(self, solution: Solution) -> list[Event]:
        """The events by time. The sort is stable, so a card still leaves before it joins."""
        time = self.timeline.time
        return sorted(time, key=lambda event: solution.values[time[event]])

    def _steps(self, solution: Solution) -> dict[Event, Step]:
        """The step to play for each event that is a move in this solution."""
        events = self.events
        joins = events.join.items()
        steps = {event: Step(Action.JOIN, card) for card, event in joins if card not in KINGS}
        for card, parks in self.timeline.parks.items():
            if solution.holds(parks):
                steps[events.leave[card]] = Step(Action.PARK, card)
        return steps | {DEALING: Step(Action.DEAL)}

    def _forbid_rings(self, solution: Solution) -> bool:
        """Forbid each ring that the solution closes, and say whether there were any."""
        dealt_on = {
            landing.card: card
            for landing in self.landings
            for card, lands in landing.on.items()
            if solution.holds(lands)
        }
        rings = list(closed_rings(self.events, self._order(solution), dealt_on))
        for ring in rings:
            forbid(ring, self.timeline, self.landings)
        return bool(rings)


def exact_model(events: Events) -> Model:
    """A model that has a solution exactly if the events can be played in some order."""
    model = Model(Timeline(events, len(events.order)))
    count_at_each_start(model.timeline, model.piles)
    return model


def restricted_model(events: Events, phases: int) -> Model:
    """A model that counts columns only by phase: see `spaces.count_by_phase`.

    Its solutions are wins, but a win may need more phases.
    """
    length = len(events.order)
    model = Model(Timeline(events, length * phases))
    count_by_phase(model.timeline, model.piles, length, phases)
    return model
