"""Klondike's blind player: guess the unseen cards, and search each guess after each plan.

The candidates (see `blind.trials`) are `plans`, which all end by showing a card. The search knows
the guess, and a player would not. So a win counts for less, the more wrong turns it took to find.
"""

from typing import NamedTuple

from dealpool.blind.advisor import Calibration, calibrated_chance
from dealpool.blind.player import BlindPlayer
from dealpool.blind.trials import (
    Candidate,
    Trials,
    add_candidate,
    count_points,
    hold_trials,
    leader_of,
)
from dealpool.families.klondike.choices import KlondikeDescent
from dealpool.families.klondike.driver import quick_tree
from dealpool.families.klondike.plans import Plans, list_plans, write_plan
from dealpool.families.klondike.position import KlondikeDeal, read_table
from dealpool.families.klondike.search import KlondikeTree
from dealpool.families.klondike.stock import keep_in_order
from dealpool.games import Game
from dealpool.games.cards import UNSEEN
from dealpool.kernels.bits import bit, has, lowest, popcount, widened
from dealpool.kernels.cards import CARDS
from dealpool.kernels.jit import inlined
from dealpool.kernels.records import Array, Int8, Struct, clear_record, copy_record, dtype_of, sized
from dealpool.search.call import UNLIMITED, Call, first_of_waste, positions_allowed
from dealpool.search.depth_first import begin_at, go_deeper
from dealpool.search.outcome import WON
from dealpool.search.seen import forget_all

_LONGEST_PLAN = 100
_POSITIONS_FOR_PLANS = 1_000
_GUESSES_PER_ROUND = 32
_WIN = 1_000  # the points for a win with no wrong turn


class Thought(NamedTuple):
    """How much the advisor thinks, and what it makes of a win."""

    positions: int
    """After so many, no new round of guesses begins."""
    positions_per_guess: int
    halving: int
    """A win that took so many positions off its path gets half of the points."""
    cost_of_a_choice: int
    """The points that a win loses for each choice of the plan."""


_THOUGHT = Thought(positions=150_000, positions_per_guess=200, halving=30, cost_of_a_choice=15)
_CALIBRATIONS = {1: Calibration(1.07, 0.74), 3: Calibration(0.62, 0.92)}  # by the cards of a deal


class AdvisorWork(Struct):
    """The advisor's workspace. A candidate's move is the index of its plan."""

    plans: Plans
    names: Array[Int8] = sized(CARDS)  # for each card of `plans.deal`, the one guessed there
    trials: Trials
    search: KlondikeDescent  # its notes hold the guessed deal


WORKSPACE = dtype_of(AdvisorWork)


def blind_player(game: Game) -> BlindPlayer:
    draw, come_back = game.rules.stock.draw, game.rules.foundations.come_back
    advisor = KlondikeAdvisor(draw, come_back, quick_tree(game), _THOUGHT, _CALIBRATIONS[draw])
    return BlindPlayer(advisor, WORKSPACE, _LONGEST_PLAN)


class KlondikeAdvisor(NamedTuple):
    """Advises the plan after which a brief search does best on the guesses."""

    draw: int
    cards_come_back: bool
    tree: KlondikeTree
    thought: Thought
    calibration: Calibration

    def choose_move(self, call: Call, work: AdvisorWork, seed: int) -> None:
        """Hold trials of the plans, and put the best one's moves into the call's line."""
        trials, plans = work.trials, work.plans
        _fill_in_unseen_cards(call, plans)
        read_table(plans.root, plans.deal, call.table, self.draw, self.cards_come_back)
        list_plans(plans, work.search, self.tree.scores, _POSITIONS_FOR_PLANS)
        clear_record(trials)
        for index in range(plans.count):
            add_candidate(trials, index, -index)  # The earlier plan wins a tie.
        effort = positions_allowed(call, self.thought.positions)
        if hold_trials(self, call, work, trials, seed, _GUESSES_PER_ROUND, effort):
            leader = leader_of(trials)
            write_plan(plans, work.search, plans.plans[leader.move], call)
            call.chance = calibrated_chance(self.calibration, leader.wins, trials.samples)

    def try_guess(self, call: Call, work: AdvisorWork, seed: int) -> int:
        """Search briefly after each candidate, on the newest guess. Gives the positions seen."""
        trials, positions = work.trials, 0
        _put_guess(work.search.notes.deal, work, call)
        for index in range(trials.count):
            if not trials.candidates[index].is_dropped:
                positions += _try(self, work, trials.candidates[index], call)
        count_points(trials)
        return positions


@inlined
def _fill_in_unseen_cards(call: Call, plans: Plans) -> None:
    """Put the unseen cards in the table's blanks, lowest first.

    They are only stand-ins, so `plans` notes which they are, and whether the stock has any.
    """
    table, first, filled = call.table, first_of_waste(call.table), 0
    plans.may_look, plans.unseen = False, 0
    for place in range(first + table.waste + table.stock):
        if table.cards[place] == UNSEEN:
            table.cards[place], filled = call.unseen[filled], filled + 1
            plans.unseen |= bit(table.cards[place])
            plans.may_look |= place >= first


@inlined
def _put_guess(deal: KlondikeDeal, work: AdvisorWork, call: Call) -> None:
    """Fill `deal` with the known deal, each unseen card replaced by the newest guess at it."""
    known = work.plans.deal
    copy_record(deal, known)
    for card in range(CARDS):
        work.names[card] = card
    for index in range(call.unseen_count):
        work.names[call.unseen[index]] = work.trials.guess[index]
    deal.bottoms = 0
    for card in range(CARDS):
        name, beneath = work.names[card], known.beneath[card]
        deal.order[card] = work.names[known.order[card]]
        deal.depth[name] = known.depth[card]
        deal.beneath[name] = bit(work.names[lowest(beneath)]) if beneath else 0
        deal.bottoms |= has(known.bottoms, card) << name


@inlined
def _try(advisor: KlondikeAdvisor, work: AdvisorWork, candidate: Candidate, call: Call) -> int:
    """Give a candidate its points on the newest guess. Gives the number of positions seen."""
    search, plan, thought = work.search, work.plans.plans[candidate.move], advisor.thought
    node, deal = begin_at(search, work.plans.positions[plan.index]), search.notes.deal
    # Show the plan's new card: make its deal, or swap the card that it turned up for the guess.
    if plan.deals:
        node.turned = min(node.turned + deal.draw, popcount(node.stock))
    else:
        shown = node.heads & work.plans.unseen
        node.heads = node.heads ^ shown | bit(widened(work.names[lowest(shown)]))
    if deal.draw == 1 and node.passes == UNLIMITED:
        keep_in_order(node, deal, 0)  # Any card of the stock can be had at any time.
    forget_all(search.seen)
    is_won = go_deeper(advisor.tree, search, thought.positions_per_guess, call) == WON
    points = max(_WIN - thought.cost_of_a_choice * plan.choices, 1) * is_won
    astray = search.seen.count - search.depth  # the positions seen off the winning path
    candidate.latest = points * thought.halving // (thought.halving + max(astray, 0))
    candidate.wins += is_won
    return search.seen.count + 1  # The trials need an effort of at least 1.
