"""The drivers of Scorpion and Wasp: one decides a position, and one shortens a win."""

from typing import NamedTuple

from dealpool.families.scorpion.lines import MOST_MOVES, tidy
from dealpool.families.scorpion.natural import make_natural
from dealpool.families.scorpion.position import HouseRules, read_position
from dealpool.families.scorpion.search import Search, begin_search, go_on
from dealpool.families.scorpion.shortest import go_on_shortening
from dealpool.search.call import Call, positions_allowed

# Budgets count steps, which are positions of the relaxed game.
USUAL_STEPS = 100_000_000
_USUAL_STEPS_TO_SHORTEN_WASP = 1_000_000


class ScorpionDriver(NamedTuple):
    """The `Driver` that decides a position."""

    rules: HouseRules

    def set_out(self, call: Call, work: Search) -> None:
        read_position(work.start, call.table, self.rules)
        begin_search(work, positions_allowed(call, USUAL_STEPS))

    def search(self, call: Call, work: Search) -> int:
        """Go on with the search. A win leaves its moves in `call.line`.

        Gives `WON`, `LOST`, `UNDECIDED`, or `NOT_YET` if the slice ends first.
        """
        return go_on(work, call)

    def finish(self, call: Call, work: Search) -> None:
        """Remove the line's detours, and reorder it as a good player would play it."""
        if call.line.length <= MOST_MOVES:  # Only an imported line can be longer.
            tidy(work.start, call.line)
            make_natural(work, call.line)
            tidy(work.start, call.line)


class ShorteningDriver(NamedTuple):
    """Looks for a shorter line than the winning one that is in the call."""

    rules: HouseRules

    def set_out(self, call: Call, work: Search) -> None:
        """Get ready to search: in Scorpion breadth first, which can prove a line shortest."""
        read_position(work.start, call.table, self.rules)
        is_wasp = self.rules.any_card_to_space
        usual = _USUAL_STEPS_TO_SHORTEN_WASP if is_wasp else USUAL_STEPS
        begin_search(work, positions_allowed(call, usual))
        work.frontier.is_breadth_first = not is_wasp

    def search(self, call: Call, work: Search) -> int:
        """Go on shortening `call.line`. Gives `NOT_YET` after a slice, and `WON` at the end."""
        return go_on_shortening(work, call)

    def finish(self, call: Call, work: Search) -> None:
        """Remove the line's detours."""
        tidy(work.start, call.line)
