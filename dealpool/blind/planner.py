"""An advisor that chooses a whole *plan*: the moves up to the next card that is shown.

It searches the rearrangements of the cards in sight (see `arranging`) for *endings*: positions in
which a card has just been turned up or, failing that, in which to deal. It tries the best few on
guesses at the new cards, each followed by a brief search. The *traits* of the positions that those
reach, with weights that were fitted to self-play, estimate the odds of a win. The ending with the
best odds is chosen, and after each round of guesses the worst are dropped.
"""

from typing import Generic, NamedTuple, Protocol

from dealpool.blind.advisor import THOUSAND, Calibration
from dealpool.blind.arranging import (
    Arrangements,
    Arranger,
    Piled,
    arrange,
    begin_arranging,
    cheapest,
    judge_again,
)
from dealpool.games.cards import RUN_LENGTH, UNSEEN, Card
from dealpool.kernels.bits import mix, widened
from dealpool.kernels.cards import CARDS
from dealpool.kernels.codes import DEAL_CODE
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.methods import compile_methods
from dealpool.kernels.piles import MOST_COLUMNS, STOCK, Piles, end, height, last_card, read_piles
from dealpool.kernels.plain import MOST_CARDS
from dealpool.kernels.records import (
    Array,
    Grid,
    Struct,
    UInt8,
    clear_record,
    local_copy,
    local_record,
    sized,
)
from dealpool.search.call import Call, append, positions_allowed
from dealpool.search.trail import trace_line

MOST_TRAITS = 48
PHASES = 3  # Each part of the game has its own weights.
UNIT = 10_000  # A weight is in these parts of the log of the odds.

_COST_OF_A_MOVE = 10  # in the same parts, so that the shorter of two equal plans is chosen
_MOST_ENDINGS = 32
_GUESSES = RUN_LENGTH  # in a round: about one of each rank
_SPREAD = 62  # percent of a share, from one round's guess to the next: the golden ratio
_E = 2.718281828
_LAST_RESORT = 60_000  # positions that are tried before a game with no stock left is given up
_WORTH_A_NEW_SEARCH = 20  # in disorder
_REACH_OF_A_RIVAL = 40  # how much more disorder than the cheapest position it may have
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
    rounds: int = 1
    """How many rounds of guesses it makes at a card that is turned up, at the whole budget."""
    rounds_for_a_deal: int = 1
    rivals: int = 0
    """How many positions of a brief search, besides its cheapest, may be judged by their traits."""
    tells_ends_apart: bool = False
    """Whether two endings of one group are both tried, if their columns end in different ranks."""


class Tally(Struct):
    """How an ending has done on the guesses so far."""

    guesses: int
    counts: Array[int] = sized(MOST_TRAITS)  # each trait's sum; the first is the disorder
    phase: int
    worth: int  # the mean log of the odds, in parts of `UNIT`
    is_dropped: bool


class Appraiser(Protocol[Piled]):  # type: ignore[misc]
    """A game's traits and their weights, as a NamedTuple whose methods Numba compiles."""

    def put_weights(self, weights: Grid[int]) -> None:
        """Fill in a row of weights for each phase."""

    def add_traits(self, table: Piled, unseen: Array[int], tally: Tally) -> None:
        """Add a position's traits to the tally, and set its phase."""


compile_methods(Appraiser.put_weights, Appraiser.add_traits)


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
    unseen: Array[int] = sized(CARDS)  # how many of each card are unseen
    weights: Grid[int] = sized(PHASES, MOST_TRAITS)
    tallies: Array[Tally] = sized(_MOST_ENDINGS)  # one for each ending
    chosen: int  # its place among the endings
    before: Arrangements[Piled]  # the search for endings
    after: Arrangements[Piled]  # the brief search after one


class Planner(NamedTuple, Generic[Piled]):
    rules: Arranger[Piled]
    closing_rules: Arranger[Piled]
    """The rules to fall back on if no card can be turned up, as when getting ready for a deal."""
    appraiser: Appraiser[Piled]
    thought: Thought
    calibration: Calibration

    def choose_move(self, call: Call, work: Plans[Piled], seed: int) -> None:
        read_piles(work.root, call.table)
        self.appraiser.put_weights(work.weights)
        make_plan(self, call, work, seed)
        if call.line.length:
            call.chance = _chance(self.calibration, work.tallies[work.chosen].worth)


@helper
def make_plan(planner: Planner[Piled], call: Call, work: Plans[Piled], seed: int) -> None:
    """Put the best plan from `work.root` into the call's empty line, if there is any."""
    planner.rules.assess_table(work.root)
    deals = _find_endings(planner, work)
    if work.count:
        _choose_ending(planner, call, work, deals, seed)
        trace_line(work.before.trail, work.endings[work.chosen].index, call.line)
        if deals:
            append(call.line, DEAL_CODE)


@inlined
def _find_endings(planner: Planner[Piled], work: Plans[Piled]) -> bool:
    """Fill `work.endings`. True if they are to be dealt on."""
    search, positions = work.before, planner.thought.positions
    has_stock = height(work.root, STOCK) > 0
    begin_arranging(planner.rules, search, work.root)
    for limit in (positions, positions if has_stock else _LAST_RESORT):
        arrange(planner.rules, search, limit, True)
        _list_endings(planner.rules, work, planner.thought, False)
        if work.count:
            return False
    best = cheapest(search)
    is_far_better = search.trail[best].cost + _WORTH_A_NEW_SEARCH < search.trail[0].cost
    if search.waiting.count and is_far_better:  # A search from there will see further.
        _add_ending(work, best, 0, 0)
        return False
    # These rules may part a run, which can fill a space for a deal or save a game with no stock.
    judge_again(planner.closing_rules, search)
    arrange(planner.closing_rules, search, limit + limit // _CLOSING_SHARE, True)
    _list_endings(planner.closing_rules, work, planner.thought, has_stock)
    return has_stock


@helper
def _list_endings(
    rules: Arranger[Piled], work: Plans[Piled], thought: Thought, deals: bool
) -> None:
    """Fill `work.endings` with the cheapest ones, but only one per group.

    With `deals`, an ending is a position that allows a deal. Without, its move turned a card up.
    """
    search, most, work.count = work.before, thought.endings, 0
    for index in range(search.seen.count):
        step, table = search.trail[index], search.tables[index]
        is_good = work.count < most or step.cost < work.endings[most - 1].cost
        if is_good and step.turns_up != deals and (not deals or rules.may_deal(table)):
            group = rules.group(table) + _key_of_ends(table) * thought.tells_ends_apart
            _add_ending(work, index, group, step.cost)
            work.count = min(work.count, most)


@inlined
def _key_of_ends(table: Piles) -> int:
    """A hash of the ranks that the columns end in, in any order."""
    key = 0
    for column in range(MOST_COLUMNS):
        if height(table, column):
            key += mix(last_card(table, column) % RUN_LENGTH + 1)
    return key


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
def _choose_ending(
    planner: Planner[Piled], call: Call, work: Plans[Piled], deals: bool, seed: int
) -> None:
    """Try the endings on rounds of guesses, and set `work.chosen`."""
    thought, left = planner.thought, work.count
    _sort_unseen(call, work)
    for place in range(work.count):
        clear_record(work.tallies[place])
    rounds = positions_allowed(call, thought.rounds_for_a_deal if deals else thought.rounds)
    for number in range(rounds):
        _make_guesses(call, work, seed, number)
        for place in range(work.count):
            if not work.tallies[place].is_dropped:
                _try_ending(planner, work, place, deals)
        # A deal shows many cards, so its endings are told apart more slowly.
        kept = max(left - left // (4 if deals else 2), 2)
        while left > kept:
            work.tallies[_extreme(work, -1)].is_dropped, left = True, left - 1
        if work.count == 1:
            break
    work.chosen = _extreme(work, 1)


@helper
def _extreme(work: Plans[Piled], sign: int) -> int:
    """The place of the best ending that is left, or with a `sign` of -1, of the worst."""
    found = -1
    for place in range(work.count):
        tally = work.tallies[place]
        is_further = found < 0 or sign * tally.worth > sign * work.tallies[found].worth
        if is_further and not tally.is_dropped:
            found = place
    return found


@inlined
def _sort_unseen(call: Call, work: Plans[Piled]) -> None:
    """Fill `work.unseen` and `work.by_rank`."""
    for card in range(CARDS):
        work.unseen[card] = 0
    for index in range(call.unseen_count):
        work.unseen[call.unseen[index]] += 1
    count = 0
    for rank in range(RUN_LENGTH):
        for card in range(rank, CARDS, RUN_LENGTH):
            for _ in range(work.unseen[card]):
                work.by_rank[count], count = card, count + 1


@inlined
def _make_guesses(call: Call, work: Plans[Piled], seed: int, number: int) -> None:
    """Fill `work.guesses` for a round, so that those at each new card spread over the ranks.

    The unseen cards are sorted by rank and cut into `_GUESSES` equal shares, and each new card gets
    one guess from each share, from another part of it in each round. Each goes through the shares
    in another order, so that one guess does not give all the cards of a deal the same rank.
    """
    count = call.unseen_count
    for shown in range(MOST_COLUMNS):
        for share in range(_GUESSES):
            dice = mix(mix(seed + shown) + share) & _SEED_MASK
            part = (dice + number * (_SPREAD * count // 100)) % count
            other = (mix(dice + number) & _SEED_MASK) % (share + 1)  # This shuffles the shares.
            work.guesses[share, shown] = work.guesses[other, shown]
            work.guesses[other, shown] = work.by_rank[(share * count + part) // _GUESSES]


@inlined
def _try_ending(planner: Planner[Piled], work: Plans[Piled], place: int, deals: bool) -> None:
    """Add a round of guesses to an ending's tally, and work out its worth again."""
    tally, index = work.tallies[place], work.endings[place].index
    for guess in range(_GUESSES):
        best = _search_after(planner, work, index, deals, guess)
        _add_traits(planner, work, best, tally)
    tally.guesses += _GUESSES
    mean = _sum_of_odds(work, tally) // tally.guesses
    tally.worth = mean - _COST_OF_A_MOVE * work.before.trail[index].depth


@inlined
def _add_traits(planner: Planner[Piled], work: Plans[Piled], index: int, tally: Tally) -> None:
    """Add the traits of a position of the brief search to a tally."""
    tally.counts[0] += work.after.trail[index].cost
    planner.appraiser.add_traits(work.after.tables[index], work.unseen, tally)


@inlined
def _sum_of_odds(work: Plans[Piled], tally: Tally) -> int:
    """The sum of the logs of the odds of the tally's positions, in parts of `UNIT`."""
    total = 0
    for trait in range(MOST_TRAITS):
        total += work.weights[tally.phase, trait] * tally.counts[trait]
    return total


@inlined
def _search_after(
    planner: Planner[Piled], work: Plans[Piled], index: int, deals: bool, guess: int
) -> int:
    """Search briefly after the ending at `index`, on one guess. Gives its best position."""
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
    return _most_promising(planner, work) if planner.thought.rivals else cheapest(work.after)


@helper
def _most_promising(planner: Planner[Piled], work: Plans[Piled]) -> int:
    """Of the brief search's cheapest position and its first rivals, the one with the best odds."""
    search, first = work.after, cheapest(work.after)
    best, most, left = first, _odds_of(planner, work, first), planner.thought.rivals
    for index in range(search.seen.count):
        is_rival = search.trail[index].cost <= search.trail[first].cost + _REACH_OF_A_RIVAL
        if left and is_rival and index != first:
            odds, left = _odds_of(planner, work, index), left - 1
            if odds > most:
                best, most = index, odds
    return best


@helper
def _odds_of(planner: Planner[Piled], work: Plans[Piled], index: int) -> int:
    tally = local_record(Tally)
    clear_record(tally)
    _add_traits(planner, work, index, tally)
    return _sum_of_odds(work, tally)


@inlined
def _chance(calibration: Calibration, worth: int) -> int:
    """The chance of a win in thousandths, at most 999."""
    odds = calibration.factor * _E ** (calibration.power * worth / UNIT)
    return min(int(THOUSAND * odds / (1 + odds) + 0.5), THOUSAND - 1)
