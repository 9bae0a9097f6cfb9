"""Spiderette's driver. With one deck, a search can afford to remember every position."""

from typing import NamedTuple

from dealpool.families.spider.dead_ends import RelaxedSearch, is_stuck_in_group
from dealpool.families.spider.disorder import WEIGHTS, AssessedPiles
from dealpool.families.spider.driver import Budgets, positions_for
from dealpool.families.spider.moves import can_never_deal, form_of
from dealpool.families.spider.suits import SuitRules
from dealpool.games import Game
from dealpool.kernels.records import dtype_of
from dealpool.search.call import Call
from dealpool.search.detours import remove_detours
from dealpool.search.taking_turns import Costs, Turns, begin_turns, take_turns

SpideretteTurns = Turns[AssessedPiles, RelaxedSearch]
WORKSPACE = dtype_of(SpideretteTurns)

_COSTS = Costs(group=5, group_at_the_end=3, branch=2, doubtful=16)


class SpideretteRules(SuitRules):
    """Spider's rules, with the dead-end test that one deck allows."""

    def is_dead_end(self, table: AssessedPiles, notes: RelaxedSearch) -> bool:  # type: ignore[override]
        if can_never_deal(self.form, table):
            return True
        return is_stuck_in_group(self.form, table, notes, self.group(table))


class SpideretteDriver(NamedTuple):
    """The `Driver` of a best-first search, in which the stretches between deals take turns."""

    rules: SpideretteRules
    costs: Costs
    budgets: Budgets

    def set_out(self, call: Call, work: SpideretteTurns) -> None:
        self.rules.read_root(work.root, call.table)
        begin_turns(work, positions_for(self.budgets, call))

    def search(self, call: Call, work: SpideretteTurns) -> int:
        """Gives `WON`, `LOST` or `UNDECIDED`, or `NOT_YET` if the call's slice ends first."""
        return take_turns(self.rules, self.costs, work, call)

    def finish(self, call: Call, work: SpideretteTurns) -> None:
        remove_detours(self.rules, work.root, call.line)


def driver(game: Game) -> SpideretteDriver:
    budgets = Budgets.of(game, opening=250_000, later=250_000)
    return SpideretteDriver(SpideretteRules(form_of(game), WEIGHTS), _COSTS, budgets)
