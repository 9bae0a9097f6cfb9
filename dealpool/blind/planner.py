"""An advisor that chooses a whole *plan*: the moves up to the next card that is shown.

It searches the rearrangements of the cards in sight (see `arranging`) for *endings*: positions in
which a card has just been turned up or, failing that, in which to deal. It tries the best few on
guesses at the new cards, and takes the one after which a brief search leaves the least disorder on
average. So it prefers to turn up a card that may give a space back.
"""

from typing import Generic, NamedTuple

from dealpool.blind.advisor import THOUSAND
from dealpool.blind.arranging import (
    Arrangements,
    Arranger,
    Piled,
    arrange,
    begin_arranging,
    judge_again,
    least_cost,
)
from dealpool.games.cards import RUN_LENGTH, UNSEEN, Card
from dealpool.kernels.bits import mix, widened
from dealpool.kernels.codes import DEAL_CODE
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import MOST_COLUMNS, STOCK, end, height, last_card, read_piles
from dealpool.kernels.plain import MOST_CARDS
from dealpool.kernels.records import (
    Array,
    Grid,
    Struct,
    UInt8,
    local_copy,
    sized,
)
from dealpool.search.call import Call, append
from dealpool.search.trail import trace_line

_MOST_ENDINGS = 32
_GUESSES = RUN_LENGTH  # about one of each rank; it must be a prime
_LAST_RESORT = 60_000  # positions that are tried before a game with no stock left is given up
_CLOSING_SHARE = 4  # The closing rules get one more position per so many already allowed.
_SEED_MASK = 2**31 - 1


class Thought(NamedTuple):
    """How much the planner thinks about one plan."""

    positions: int
    """How many positions it searches for endings."""
    endings: int
    """How many of the best endings it tries on guesses."""
    positions_after: int
    """How many positions it searches after an ending, per guess."""


class Outlook(NamedTuple):
    """The odds of a win are `odds * per_disorder ** disorder * per_stock_card ** stock size`."""

    odds: float
    per_disorder: float
    per_stock_card: float


class _Ending(Struct):
    """A position at which a plan could end."""

    index: int  # in the search `Plans.before`
    group: int
    cost: int


class Plans(Struct, Generic[Piled]):
    """The workspace of a `Planner`."""

    root: Piled  # the position to advise on
    count: int  # of endings
    endings: Array[_Ending] = sized(_MOST_ENDINGS + 1)  # best first
    by_rank: Array[Card] = sized(MOST_CARDS)  # the unseen cards, sorted by rank
    guesses: Grid[UInt8] = sized(_GUESSES, MOST_COLUMNS)  # per guess, the cards an ending shows
    expected: int  # the mean disorder after the chosen ending
    before: Arrangements[Piled]  # the search for endings
    after: Arrangements[Piled]  # the brief search after one


class Planner(NamedTuple, Generic[Piled]):
    rules: Arranger[Piled]
    closing_rules: Arranger[Piled]
    """The rules to fall back on if no card can be turned up, as when getting ready for a deal."""
    thought: Thought
    outlook: Outlook

    def choose_move(self, call: Call, work: Plans[Piled], seed: int) -> None:
        read_piles(work.root, call.table)
        make_plan(self, call, work, seed)
        if call.line.length:
            call.chance = _chance(self.outlook, work.expected, call.table.stock)


@helper
def make_plan(planner: Planner[Piled], call: Call, work: Plans[Piled], seed: int) -> None:
    """Put the best plan from `work.root` into the call's empty line, if there is any."""
    planner.rules.assess_table(work.root)
    deals = _find_endings(planner, work)
    if work.count:
        _make_guesses(call, work, seed)
        trace_line(work.before.trail, _best_ending(planner, work, deals), call.line)
        if deals:
            append(call.line, DEAL_CODE)


@inlined
def _find_endings(planner: Planner[Piled], work: Plans[Piled]) -> bool:
    """Fill `work.endings`. False if they turn a card up, and True if they are to be dealt on."""
    search, positions = work.before, planner.thought.positions
    has_stock = height(work.root, STOCK) > 0
    begin_arranging(planner.rules, search, work.root)
    for limit in (positions, positions if has_stock else _LAST_RESORT):
        arrange(planner.rules, search, limit, True)
        _list_endings(planner.rules, work, planner.thought.endings, False)
        if work.count:
            return False
    # These rules may part a run, which can fill a space for a deal or save a game with no stock.
    judge_again(planner.closing_rules, search)
    arrange(planner.closing_rules, search, limit + limit // _CLOSING_SHARE, True)
    _list_endings(planner.closing_rules, work, planner.thought.endings, has_stock)
    return has_stock


@helper
def _list_endings(rules: Arranger[Piled], work: Plans[Piled], most: int, deals: bool) -> None:
    """Fill `work.endings` with the `most` cheapest ones, but only one per group.

    With `deals`, an ending is a position that allows a deal. Without, its move turned a card up.
    """
    search, work.count = work.before, 0
    for index in range(search.seen.count):
        step, table = search.trail[index], search.tables[index]
        is_good = work.count < most or step.cost < work.endings[most - 1].cost
        if is_good and step.turns_up != deals and (not deals or rules.may_deal(table)):
            _add_ending(work, index, rules.group(table), step.cost)
            work.count = min(work.count, most)


@inlined
def _add_ending(work: Plans[Piled], index: int, group: int, cost: int) -> None:
    """Insert an ending in order of cost. Of two in one group, only the cheaper stays."""
    endings, place = work.endings, 0
    while place < work.count and endings[place].group != group:
        place += 1
    if place < work.count and endings[place].cost <= cost:
        return
    work.count = max(work.count, place + 1)
    while place and endings[place - 1].cost > cost:
        endings[place] = endings[place - 1]
        place -= 1
    endings[place].index, endings[place].group, endings[place].cost = index, group, cost


@inlined
def _make_guesses(call: Call, work: Plans[Piled], seed: int) -> None:
    """Fill `work.guesses`, so that the guesses at each new card spread evenly over the ranks.

    The unseen cards are sorted by rank and cut into `_GUESSES` equal shares, and each new card gets
    one guess from each share. Each goes through the shares in another order, so that one guess does
    not give all the cards of a deal the same rank.
    """
    count = 0
    for rank in range(RUN_LENGTH):
        for index in range(call.unseen_count):
            work.by_rank[count] = call.unseen[index]
            count += call.unseen[index] % RUN_LENGTH == rank
            count = min(count, MOST_CARDS - 1)
    for shown in range(MOST_COLUMNS):
        dice = mix(seed + shown) & _SEED_MASK
        for guess in range(_GUESSES):
            share = (guess * (shown + 1) + dice) % _GUESSES
            place = (share * count + (mix(dice + guess) & _SEED_MASK) % count) // _GUESSES
            work.guesses[guess, shown] = work.by_rank[place]


@inlined
def _best_ending(planner: Planner[Piled], work: Plans[Piled], deals: bool) -> int:
    """The ending that does best on the guesses, as the index of its position."""
    best = least = 0
    for place in range(work.count):
        index, total = work.endings[place].index, 0
        for guess in range(_GUESSES):
            total += _cost_after(planner, work, index, deals, guess)
        total += _GUESSES * work.before.trail[index].depth
        if not place or total < least:
            best, least = index, total
    work.expected = least // _GUESSES
    return best


@inlined
def _cost_after(
    planner: Planner[Piled], work: Plans[Piled], index: int, deals: bool, guess: int
) -> int:
    """The least cost that a brief search reaches after the ending at `index`, on one guess."""
    rules, table, shown = planner.rules, local_copy(work.before.tables[index]), 0
    if deals:
        rules.try_move(table, widened(DEAL_CODE))
    for column in range(MOST_COLUMNS):
        if height(table, column) and last_card(table, column) == UNSEEN:
            table.cards[end(table, column) - 1] = work.guesses[guess, shown]
            shown += 1
    rules.assess_table(table)
    begin_arranging(rules, work.after, table)
    arrange(rules, work.after, planner.thought.positions_after, False)
    return least_cost(work.after)


@inlined
def _chance(outlook: Outlook, disorder: int, stock: int) -> int:
    """The chance of a win in thousandths, at most 999, given the size of the `stock`."""
    odds = outlook.odds * outlook.per_disorder ** float(disorder)
    odds *= outlook.per_stock_card ** float(stock)
    return min(int(THOUSAND * odds / (1 + odds) + 0.5), THOUSAND - 1)
