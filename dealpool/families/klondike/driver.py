"""Klondike's driver: which searches are run, and how a win becomes a line.

The search finds *steps*, each a card and whether it goes home or is built (see `steps`). The
*scout* is a search of an easier game, which prunes the main one (see `search`).
"""

from typing import NamedTuple

from dealpool.families.klondike.choices import Scores
from dealpool.families.klondike.lines import write_moves
from dealpool.families.klondike.polish import polish
from dealpool.families.klondike.position import KlondikeDeal, Position, read_table
from dealpool.families.klondike.search import NO_SCOUT, KlondikeTree, ScoutedSearch, begin, go_on
from dealpool.families.klondike.steps import GOES_HOME, NO_ACE, ace_dealt_past, take_step, trace
from dealpool.games import Game
from dealpool.kernels.cards import CARDS
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Struct, dtype_of, local_copy, local_record
from dealpool.search.call import (
    UNLIMITED,
    Call,
    CodedLine,
    append,
    copy_line,
    move_at,
    positions_allowed,
)
from dealpool.search.outcome import UNDECIDED, WON

USUAL_POSITIONS = 16_000_000
_POSITIONS_FOR_A_NATURAL_LINE = 20_000
_WHOLE_STOCK = CARDS  # as `in_order`: put no card in the reserve

# The scores that find a win soonest. `python -m benchmarks.fitting klondike klondike3` fits them.
_QUICK = Scores(
    turns_up=100,
    digs=8,
    empties=60,
    is_built=10,
    is_from_stock=40,
    helps_a_head=30,
    goes_home=0,
    is_safe=0,
    deals=0,
    uses_a_pass=0,
    brings_back=-8,
    lowers_reserve=-12,
)
_WITH_FEW_PASSES = _QUICK._replace(deals=-4, uses_a_pass=-200)
# The scores for a line that plays each card as it comes up, and so deals little.
_NATURAL = _QUICK._replace(
    turns_up=1_000,
    empties=900,
    is_built=0,
    helps_a_head=10,
    goes_home=1,
    is_safe=30,
    deals=-40,
    is_from_stock=800,
    brings_back=-1_000,
)


class KlondikeWork(Struct):
    """The driver's workspace."""

    root: Position  # the position to decide
    deal: KlondikeDeal
    is_first_try: bool  # The brief search is running, and the full one may follow.
    search: ScoutedSearch


WORKSPACE = dtype_of(KlondikeWork)


def quick_tree(game: Game) -> KlondikeTree:
    """The search tree whose order of moves wins soonest. Changing it changes blind hints too."""
    return KlondikeTree(_QUICK if game.rules.stock.passes is None else _WITH_FEW_PASSES)


class KlondikeDriver(NamedTuple):
    """Makes a brief search, and then a full one with a scout. Face-up cards must be in sequence."""

    draw: int
    cards_come_back: bool
    tree: KlondikeTree
    first_try: int = 300
    """Most deals are decided within so many positions, and need no scout."""
    scouts_stock: int = 6
    """How many cards of the stock the scout keeps in order. More prove more losses, but slowly."""

    def set_out(self, call: Call, work: KlondikeWork) -> None:
        """Read the call's position, and begin the first search."""
        read_table(work.root, work.deal, call.table, self.draw, self.cards_come_back)
        budget = positions_allowed(call, USUAL_POSITIONS)
        # With single draws and endless passes any card can be had, so the whole stock goes into the
        # reserve and no scout is needed.
        work.is_first_try = self.draw > 1 or work.root.passes != UNLIMITED
        if work.is_first_try:
            budget = min(budget, self.first_try)
        in_order = _WHOLE_STOCK if work.is_first_try else 0
        begin(work.search, work.root, work.deal, in_order, NO_SCOUT, budget)

    def search(self, call: Call, work: KlondikeWork) -> int:
        """Go on with the searches. A win leaves its steps in `call.line`, as the draft.

        Gives `WON`, `LOST`, `UNDECIDED`, or `NOT_YET` if the slice ends first.
        """
        verdict = go_on(work.search, self.tree, self.tree, call)
        if verdict == UNDECIDED and work.is_first_try:
            work.is_first_try, budget = False, positions_allowed(call, USUAL_POSITIONS)
            begin(work.search, work.root, work.deal, _WHOLE_STOCK, self.scouts_stock, budget)
            verdict = go_on(work.search, self.tree, self.tree, call)
        if verdict == WON:
            trace(call.line, work.search.main, work.root, work.deal)
        return verdict

    def finish(self, call: Call, work: KlondikeWork) -> None:
        """Polish the draft and the win of a search that deals less, and write out the shorter."""
        root, deal, steps = work.root, work.deal, local_record(CodedLine)
        copy_line(steps, call.line)
        moves = polish(steps, root, deal)
        if _has_natural_line(self, call, work, root) and polish(call.line, root, deal) <= moves:
            copy_line(steps, call.line)
        _play_aces_that_show(self, call, work, steps)
        write_moves(call.line, steps, call.table, root, deal)


@helper
def _has_natural_line(
    driver: KlondikeDriver, call: Call, work: KlondikeWork, start: Position
) -> bool:
    """Whether a brief search that deals little wins from `start`. Its steps go in `call.line`."""
    # With single draws and endless passes any card can be had, so the scout keeps none in order.
    is_in_order = driver.draw > 1 or start.passes != UNLIMITED
    scouts_stock = driver.scouts_stock if is_in_order else 0
    begin(work.search, start, work.deal, _WHOLE_STOCK, scouts_stock, _POSITIONS_FOR_A_NATURAL_LINE)
    if go_on(work.search, KlondikeTree(_NATURAL), driver.tree, call) != WON:
        return False
    trace(call.line, work.search.main, start, work.deal)
    return True


@inlined
def _play_aces_that_show(
    driver: KlondikeDriver, call: Call, work: KlondikeWork, steps: CodedLine
) -> None:
    """Change `steps` to send home each ace that they deal past, if a win is found after that."""
    here, index = local_copy(work.root), 0
    while index < steps.length:
        ace = ace_dealt_past(here, work.deal, move_at(steps, index))
        if ace != NO_ACE:
            other = local_copy(here)
            take_step(other, work.deal, ace + GOES_HOME)
            if _has_natural_line(driver, call, work, other):
                polish(call.line, other, work.deal)
                steps.length = index
                append(steps, ace + GOES_HOME)
                for later in range(call.line.length):
                    append(steps, move_at(call.line, later))
        take_step(here, work.deal, move_at(steps, index))
        index += 1
