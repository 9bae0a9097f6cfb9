"""The whole model of a win, solved in rounds until its plan can be played."""

from contextlib import suppress

from dealpool.games.moves import Line
from dealpool.solver.scorpion.cpsat.events import DEALING, KINGS, PARENT, Event, Events
from dealpool.solver.scorpion.cpsat.formula import (
    FALSE,
    TRUE,
    Budget,
    BudgetSpentError,
    Literal,
    Solution,
)
from dealpool.solver.scorpion.cpsat.playback import Action, Plan, Playback, Step
from dealpool.solver.scorpion.cpsat.rings import Ring, forbid, short_rings
from dealpool.solver.scorpion.cpsat.spaces import count_at_each_start, count_by_phase
from dealpool.solver.scorpion.cpsat.stock import land_stock
from dealpool.solver.scorpion.cpsat.timeline import Timeline

_JOINS_IN_A_SHORT_RING = 2


class Model:
    """Exact for the events, unless spaces are counted in a number of `phases`."""

    def __init__(self, events: Events, phases: int | None = None, spare_events: int = 0) -> None:
        length = len(events.order) + spare_events
        self.timeline = timeline = Timeline(events, length * (phases or 1) - 1)
        self.landings = land_stock(timeline)
        self._rings: set[Ring] = set()
        self._forbid(list(short_rings(events, _JOINS_IN_A_SHORT_RING)))
        piles = [
            *timeline.standing_piles(),
            *timeline.parked_piles(),
            *[landing.pile for landing in self.landings if landing.in_space != FALSE],
        ]
        if phases is None:
            count_at_each_start(timeline, piles)
        else:
            count_by_phase(timeline, piles, length, phases)

    def find_line(self, budget: Budget) -> Line | None:
        """None proves that the model has no solution."""
        while solution := self.timeline.formula.solve(budget):
            playback = self._play(solution)
            if playback.line is not None:
                return playback.line
            if not self._forbid(playback.rings):
                raise AssertionError("a plan that closes no ring cannot be played")
        return None

    def moves(self) -> list[Literal]:
        """A literal for each move that a line may have, short of slides between spaces."""
        events = self.timeline.events
        dealt_home = {each.card: each.on.get(PARENT[each.card], FALSE) for each in self.landings}
        joins = [~dealt_home.get(card, FALSE) for card in events.join if card not in KINGS]
        return [TRUE if self.landings else FALSE, *joins, *self.timeline.parks.values()]

    def improve(self, line: Line, budget: Budget) -> tuple[Line, int]:
        """The best line found, and a number of moves that no line of the model can beat."""
        formula, moves = self.timeline.formula, self.moves()
        formula.minimize(moves)
        least = 0
        with suppress(BudgetSpentError):
            while least < len(line):
                formula.require_at_most(len(line) - 1, moves)
                if (solution := formula.solve(budget)) is None:
                    return line, len(line)
                if solution.optimal:
                    least = sum(map(solution.holds, moves))
                playback = self._play(solution)
                if playback.line is not None and len(playback.line) < len(line):
                    line = playback.line
                elif not self._forbid(playback.rings):
                    break  # Slides make the plan longer than the model thinks.
        return line, least

    def _play(self, solution: Solution) -> Playback:
        time = self.timeline.time
        steps = self._steps(solution)
        order = sorted(steps, key=lambda event: solution.values[time[event]])
        at_deal = {
            column: card
            for column, landing in enumerate(self.landings)
            for card, chosen in (*landing.parked.items(), (None, landing.in_space))
            if solution.holds(chosen)
        }
        return Playback(self.timeline.events, Plan([steps[event] for event in order], at_deal))

    def _steps(self, solution: Solution) -> dict[Event, Step]:
        events = self.timeline.events
        steps = {
            join: Step(Action.JOIN, card) for card, join in events.join.items() if card not in KINGS
        }
        for card, parks in self.timeline.parks.items():
            if solution.holds(parks):
                steps[events.leave[card]] = Step(Action.PARK, card)
        if events.table.stock:
            steps[DEALING] = Step(Action.DEAL)
        return steps

    def _forbid(self, rings: list[Ring]) -> bool:
        """Whether any of the rings is new."""
        new = [ring for ring in rings if ring not in self._rings]
        for ring in new:
            forbid(ring, self.timeline, self.landings)
        self._rings.update(new)
        return bool(new)
