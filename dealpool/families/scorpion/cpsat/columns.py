"""The model with real columns, in which every slide is an event and counts as a move.

A card *parks* when it moves to an empty column, where it starts a *pile*. The pile *slides* when it
moves on, whole, to another empty column. A *stay* is its time in one column.

A *landing* is where a stock card falls: see `stock`.
"""

from itertools import combinations

from dealpool.families.scorpion.cpsat.events import DEALING, Event, Events
from dealpool.families.scorpion.cpsat.formula import FALSE, Literal, Solution
from dealpool.families.scorpion.cpsat.model import Model
from dealpool.families.scorpion.cpsat.playback import Action, Step
from dealpool.families.scorpion.cpsat.timeline import Pile, Timeline


class ColumnModel(Model):
    """Each parked pile stands in a named column, and may slide up to `slides` times."""

    def __init__(self, events: Events, slides: int) -> None:
        """Give each stay one column, and let no two piles stand in a column at once."""
        super().__init__(Timeline(events, len(events.order) + slides * len(events.parkers)))
        timeline, formula = self.timeline, self.formula
        columns = range(len(events.table.columns))
        self._slides: list[Literal] = []
        # For each stay and column, whether the stay is in that column.
        self._chosen = {
            stay: {column: formula.boolean() for column in columns}
            for pile in timeline.parked_piles()
            for stay in self._stays(pile, slides)
        }
        for stay, places in self._chosen.items():
            formula.require_any(~stay.exists, *places.values())
            formula.require_at_most(1, [~stay.exists, *places.values()])
        occupied = [column for column in columns if events.table.columns[column]]
        fixed = {
            pile: {column: pile.exists}
            for column, pile in (
                *zip(occupied, timeline.standing_piles(), strict=True),
                *enumerate(landing.pile for landing in self.landings),
            )
        }
        self._keep_apart(self._chosen | fixed)
        self._meet_the_stock()

    def _moves(self) -> list[Literal]:
        """A literal for each move that a line may have, slides included."""
        return super()._moves() + self._slides

    def _stays(self, pile: Pile, slides: int) -> list[Pile]:
        """Split a pile's time into stays, one more for each slide that it may make."""
        timeline, formula = self.timeline, self.formula
        stays = [pile]
        for _ in range(slides):
            last, slide, happens = stays.pop(), timeline.add_event(), formula.boolean()
            assert last.start is not None
            formula.require_any(~happens, last.exists)
            for first, second in ((last.start, slide), (slide, pile.end), (slide, DEALING)):
                timeline.require_before(first, second, happens)
            timeline.require_together(slide, pile.end, ~happens)
            stays += [last._replace(end=slide), Pile(pile.card, happens, slide, pile.end)]
            self._slides.append(happens)
        return stays

    def _keep_apart(self, places: dict[Pile, dict[int, Literal]]) -> None:
        """Require that of two piles in one column, one ends before the other starts.

        `places` says, for each pile and column, whether the pile stands there.
        """

        def precedes(first: Pile, second: Pile) -> Literal:
            return FALSE if second.start is None else self.timeline.before(first.end, second.start)

        for one, other in combinations(places, 2):
            for column in sorted(places[one].keys() & places[other].keys()):
                self.formula.require_any(
                    ~places[one][column],
                    ~places[other][column],
                    precedes(one, other),
                    precedes(other, one),
                )

    def _meet_the_stock(self) -> None:
        """Require that a parked pile which a stock card lands on is in that column at the deal."""
        formula, before = self.formula, self.timeline.before
        for column, landing in enumerate(self.landings):
            for card, landed_on in landing.parked.items():
                stands_there = [
                    formula.only_if_all(
                        places[column], before(stay.start, DEALING), before(DEALING, stay.end)
                    )
                    for stay, places in self._chosen.items()
                    if stay.card == card and stay.start is not None
                ]
                formula.require_any(~landed_on, *stands_there)

    def _steps(self, solution: Solution) -> dict[Event, Step]:
        """As in `Model`, but each park or slide names the column that the solution gave it."""
        return super()._steps(solution) | {
            stay.start: Step(Action.PARK, stay.card, column)
            for stay, places in self._chosen.items()
            for column, chosen in places.items()
            if stay.start is not None and solution.holds(chosen)
        }
