"""`decide`: the one kernel through which every family's search is run.

To *screen* is to decide a batch of deals in one call. A *draft* is a win as the search left it,
before it is made into a line. `call` lists the tasks.
"""

from typing import Protocol

from dealpool.kernels.jit import inlined, kernel
from dealpool.kernels.methods import compile_methods
from dealpool.kernels.plain import PlainTable
from dealpool.kernels.records import Work
from dealpool.search.call import (
    DECIDE,
    DRAFT,
    ENDLESS,
    FINISH,
    SCREEN,
    Batch,
    Call,
    copy_line,
    first_of_waste,
)
from dealpool.search.outcome import NOT_YET, UNDECIDED, WON


class Driver(Protocol[Work]):  # type: ignore[misc]
    """A family's search, as a NamedTuple of its rules whose methods Numba compiles.

    `work` is a workspace of the family's choosing. It holds whatever the last search left in it.
    """

    def set_out(self, call: Call, work: Work) -> None:
        """Read `call.table` and `call.budget`, and get ready to search."""

    def search(self, call: Call, work: Work) -> int:
        """Go on until there is a verdict, or give `NOT_YET` when the slice is over.

        A win leaves a draft of its line in `call.line`, in any form that `finish` reads.
        """

    def finish(self, call: Call, work: Work) -> None:
        """Turn the draft into a short and natural line. Its effort is small and bounded."""


compile_methods(Driver.set_out, Driver.search, Driver.finish, inline=True)


@kernel
def decide(driver: Driver[Work], call: Call, work: Work) -> int:
    """Do the call's task, and give the verdict. After `NOT_YET`, call again to go on."""
    while call.task != SCREEN or call.deals.done < call.deals.count:
        if not call.is_begun:
            if call.task == SCREEN:
                _lay_out_next_deal(call.table, call.deals)
            driver.set_out(call, work)
            call.is_begun = True
        verdict = WON if call.task == FINISH else driver.search(call, work)
        if verdict == NOT_YET or call.task == DRAFT or (call.task == DECIDE and verdict != WON):
            return verdict
        if call.task != SCREEN:
            call.slice = ENDLESS
            driver.finish(call, work)
            return WON
        _note_verdict(call, verdict)
    return UNDECIDED


@inlined
def _lay_out_next_deal(table: PlainTable, deals: Batch) -> None:
    """Put the cards of the batch's next deal into `table`, which has the shape of an opening."""
    for place in range(first_of_waste(table) + table.waste + table.stock):
        table.cards[place] = deals.decks[deals.done, deals.places[place]]


@inlined
def _note_verdict(call: Call, verdict: int) -> None:
    """Record the verdict and any draft of the deal being screened, and turn to the next."""
    deals = call.deals
    deals.verdicts[deals.done] = verdict
    deals.drafts[deals.done].length = 0
    if verdict == WON:
        copy_line(deals.drafts[deals.done], call.line)
    deals.done += 1
    call.is_begun = False
