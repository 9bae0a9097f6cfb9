"""There are only so many columns: two ways to count the piles that stand in them.

A *pile* is one card's stay at the bottom of a column, from one event to another: see `timeline`.
"""

from collections.abc import Sequence

from dealpool.families.scorpion.cpsat.events import DEALING, Event
from dealpool.families.scorpion.cpsat.formula import FALSE, TRUE, Literal
from dealpool.families.scorpion.cpsat.timeline import Pile, Timeline


def count_at_each_start(timeline: Timeline, piles: Sequence[Pile]) -> None:
    """Require that no more piles stand than there are columns, whenever a pile begins.

    This is exact, and quick while only kings begin piles.
    """
    formula, columns = timeline.formula, len(timeline.events.table.columns)

    def stands(pile: Pile, moment: Event) -> Literal:
        """A literal that must be true if the pile takes up a column at this moment."""
        to_come = FALSE if pile.start is None else timeline.before(moment, pile.start)
        return formula.if_all(pile.exists, ~to_come, ~timeline.before(pile.end, moment))

    moments = {pile.start: pile.exists for pile in piles if pile.start is not None}
    if DEALING in moments:  # Several piles may begin at the deal, so it is always counted.
        moments[DEALING] = TRUE
    for moment, happens in moments.items():
        formula.require_at_most(columns, [stands(pile, moment) for pile in piles], happens)


def count_by_phase(timeline: Timeline, piles: Sequence[Pile], length: int, phases: int) -> None:
    """Cut time into `phases` of this `length`, and allow each only as many piles as columns.

    A pile counts in every phase that it touches, so a column that is emptied can be filled only in
    a later phase. That loses some wins, but is far quicker if any card may park.
    """
    formula, columns = timeline.formula, len(timeline.events.table.columns)
    reached: dict[tuple[Event, int], Literal] = {}

    def reaches(event: Event | None, phase: int) -> Literal:
        """Whether the event happens in this phase or later. None, the start, never does."""
        if event is None or phase * length > timeline.horizon:
            return FALSE
        if phase and (event, phase) not in reached:
            reached[event, phase] = formula.reaches(timeline.time[event], phase * length)
        return reached[event, phase] if phase else TRUE

    for phase in range(phases):
        touching = [
            formula.if_all(pile.exists, ~reaches(pile.start, phase + 1), reaches(pile.end, phase))
            for pile in piles
        ]
        formula.require_at_most(columns, touching)
