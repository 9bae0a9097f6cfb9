"""Klondike's blind player: guess the unseen cards, and give the search a brief try at each guess.

A brief try is nearly a greedy game, so it gains little from knowing the guess. The player brings no
card back from a foundation. Every move but a deal is therefore progress, and it deals only to see
new cards or to reach one that it has chosen.

The candidates (see `blind.trials`) are *steps*: a card, and whether it goes home or is built. A
*head* is a face-up card that lies where it was dealt, and the *row* is the waste and the stock.
"""

from typing import NamedTuple

from dealpool.blind.advisor import Calibration, calibrated_chance
from dealpool.blind.trials import (
    Candidate,
    Trials,
    add_candidate,
    count_points,
    hold_trials,
    leader_of,
)
from dealpool.families.klondike.choices import KlondikeDescent, safe_cards
from dealpool.families.klondike.lines import write_moves
from dealpool.families.klondike.position import KlondikeDeal, Position, read_table
from dealpool.families.klondike.search import KlondikeTree
from dealpool.families.klondike.steps import GOES_HOME, ILLEGAL, Step, take_step
from dealpool.families.klondike.stock import keep_in_order
from dealpool.games.cards import UNSEEN
from dealpool.kernels.bits import bit, has, lowest, popcount
from dealpool.kernels.cards import CARDS, CardSet
from dealpool.kernels.codes import DEAL_CODE
from dealpool.kernels.jit import inlined
from dealpool.kernels.records import (
    Array,
    Int8,
    Struct,
    clear_record,
    copy_record,
    dtype_of,
    local_copy,
    local_record,
    sized,
)
from dealpool.search.call import UNLIMITED, Call, CodedLine, append, first_of_waste
from dealpool.search.depth_first import begin_at, go_deeper
from dealpool.search.outcome import WON
from dealpool.search.seen import forget_all

_POSITIONS_PER_CHOICE = 30_000
_POSITIONS_PER_TRY = 60
_GUESSES_PER_ROUND = 24
_CALIBRATION = Calibration(factor=0.65)

_LOOK = -1  # in the place of a step: deal, to see more of the stock


class AdvisorWork(Struct):
    """The advisor's workspace."""

    root: Position  # the position to advise on
    deal: KlondikeDeal  # with the unseen cards in the blanks, in ascending order
    in_view: CardSet  # the cards that may be chosen
    may_look: bool  # The stock has unseen cards.
    names: Array[Int8] = sized(CARDS)  # for each card of `deal`, the one that is guessed there
    trials: Trials
    search: KlondikeDescent  # its notes hold the guessed deal


WORKSPACE = dtype_of(AdvisorWork)


class KlondikeAdvisor(NamedTuple):
    """Advises the step after which a brief search wins on the most guesses."""

    draw: int
    tree: KlondikeTree

    def choose_move(self, call: Call, work: AdvisorWork, seed: int) -> None:
        """Hold trials of the legal steps, and put the best one's moves into the call's line."""
        trials = work.trials
        _fill_in_unseen_cards(call, work)
        read_table(work.root, work.deal, call.table, self.draw, False)
        clear_record(trials)
        _list_candidates(work)
        if hold_trials(self, call, work, trials, seed, _GUESSES_PER_ROUND, _POSITIONS_PER_CHOICE):
            _write_step(call, work, leader_of(trials).move)
            call.chance = calibrated_chance(_CALIBRATION, leader_of(trials).wins, trials.samples)

    def try_guess(self, call: Call, work: AdvisorWork, seed: int) -> int:
        """Search briefly after each candidate, on the newest guess. Gives the positions seen."""
        trials, positions = work.trials, 0
        _put_guess(work.search.notes.deal, work, call)
        for index in range(trials.count):
            if not trials.candidates[index].is_dropped:
                positions += _try(self.tree, work, trials.candidates[index], call)
        count_points(trials)
        return positions


@inlined
def _fill_in_unseen_cards(call: Call, work: AdvisorWork) -> None:
    """Put the unseen cards in the table's blanks, lowest first, and note which may be chosen.

    While the stock has unseen cards, each deal is a choice of its own, so of the waste and the
    stock only the waste's top card may be chosen. Afterwards any of them may.
    """
    table, first = call.table, first_of_waste(call.table)
    in_columns = in_row = filled = 0
    work.may_look = False
    for place in range(first + table.waste + table.stock):
        if table.cards[place] == UNSEEN:
            table.cards[place], filled = call.unseen[filled], filled + 1
            work.may_look |= place >= first
        elif place < first:
            in_columns |= bit(table.cards[place])
        else:
            in_row |= bit(table.cards[place])
    if work.may_look:
        in_row = bit(table.cards[first + table.waste - 1]) if table.waste else 0
    work.in_view = in_columns | in_row


@inlined
def _write_step(call: Call, work: AdvisorWork, step: Step) -> None:
    """Put the moves that carry out the chosen step into the call's line."""
    if step == _LOOK:
        append(call.line, DEAL_CODE)
        return
    steps = local_record(CodedLine)
    steps.length, steps.moves[0] = 1, step
    write_moves(call.line, steps, call.table, work.root, work.deal)


@inlined
def _list_candidates(work: AdvisorWork) -> None:
    """List the legal steps, or only one that sends a safe card home from a column.

    Ties go to the step with the most face-down cards under it, less the moves that it takes.
    `_LOOK` loses every tie.
    """
    root = work.root
    safe = safe_cards(root) & (root.heads | root.built)
    for step in range(2 * GOES_HOME):
        card = step % GOES_HOME
        if has(work.in_view, card):
            moves = take_step(local_copy(root), work.deal, step)
            if moves != ILLEGAL and step >= GOES_HOME and has(safe, card):
                work.trials.count = 0
                add_candidate(work.trials, step, 0)
                return
            if moves != ILLEGAL:
                face_down = work.deal.depth[card] * has(root.heads, card)
                add_candidate(work.trials, step, face_down - moves)
    if work.may_look:
        add_candidate(work.trials, _LOOK, -ILLEGAL)


@inlined
def _put_guess(deal: KlondikeDeal, work: AdvisorWork, call: Call) -> None:
    """Fill `deal` with the known deal, each unseen card replaced by the newest guess at it."""
    known = work.deal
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
def _try(tree: KlondikeTree, work: AdvisorWork, candidate: Candidate, call: Call) -> int:
    """Note whether a brief search wins after a candidate, on the newest guess.

    Gives the number of positions that it looked at.
    """
    search = work.search
    node, deal = begin_at(search, work.root), search.notes.deal
    if candidate.move == _LOOK:
        node.turned = min(node.turned + deal.draw, popcount(node.stock))
    else:
        take_step(node, deal, candidate.move)
    if deal.draw == 1 and node.passes == UNLIMITED:
        keep_in_order(node, deal, 0)
    forget_all(search.seen)
    candidate.latest = go_deeper(tree, search, _POSITIONS_PER_TRY, call) == WON
    candidate.wins += candidate.latest
    return search.seen.count + 1
