"""Klondike's blind player: guess the unseen cards, and give the search a brief try at each guess.

A brief try is nearly a greedy game, so it gains little from knowing the guess. The player brings
no card back from a foundation. Every move but a deal is therefore progress, and it deals only to
see new cards or to reach one that it has chosen.
"""

from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from dealpool.blind.advisor import Advice, Advisor, Calibration
from dealpool.blind.sight import Sight
from dealpool.blind.trials import (
    TRIALS,
    add_candidate,
    best_of,
    count_points,
    drop_the_worse,
    next_guess,
)
from dealpool.families.klondike.choices import safe_cards
from dealpool.families.klondike.driver import QUICK, WITH_FEW_PASSES, WORKSPACES
from dealpool.families.klondike.lines import first_move
from dealpool.families.klondike.position import DEAL, POSITION, UNLIMITED, as_records, set_of
from dealpool.families.klondike.search import KlondikeTree
from dealpool.families.klondike.steps import GOES_HOME, ILLEGAL, take_step
from dealpool.families.klondike.stock import keep_in_order
from dealpool.games.cards import UNSEEN, Card
from dealpool.games.klondike import Klondike
from dealpool.games.moves import DEAL as DEAL_MOVE
from dealpool.games.table import Table
from dealpool.kernels.bits import bit, has, lowest, popcount
from dealpool.kernels.cards import CARDS
from dealpool.kernels.jit import inlined, kernel
from dealpool.kernels.records import Record, copy_record, record_type
from dealpool.search.depth_first import search_from_root
from dealpool.search.outcome import WON
from dealpool.search.seen import forget_all

_POSITIONS_A_CHOICE = 30_000
_POSITIONS_A_TRY = 60
_SAMPLES_A_ROUND = 24
_CALIBRATION = Calibration(factor=0.65)

_LOOK = -1  # in the place of a step: deal, to see more of the stock

_WORK = record_type(
    root=POSITION,
    deal=DEAL,  # with the unseen cards in some order
    in_view=np.int64,  # the cards that may be chosen
    may_look=np.bool_,
    names=(np.int8, CARDS),  # the guess at each card
    trials=TRIALS,
)


def advisor(game: Klondike) -> Advisor:
    return _Sampler(replace(game, cards_come_back=False))


@dataclass(frozen=True)
class _Sampler(Advisor):
    game: Klondike

    def advise(self, sight: Sight, seed: int) -> Advice:
        table, workspace = sight.guess(), np.zeros(1, _WORK)
        work, may_look = workspace[0], UNSEEN in sight.table.stock
        work["root"], work["deal"] = as_records(self.game, table)
        work["may_look"], work["in_view"] = may_look, set_of(_in_view(sight.table))
        tree = KlondikeTree(QUICK if table.passes is None else WITH_FEW_PASSES)
        _try_steps(tree, WORKSPACES.get(), workspace, np.array(sight.unseen, np.int8), seed)
        if (best := best_of(work["trials"])) is None:
            return Advice(None, 0.0)
        step, wins, samples = best
        move = DEAL_MOVE if step == _LOOK else first_move(table, step)
        return Advice(move, _CALIBRATION.chance(wins, samples))


def _in_view(table: Table) -> list[Card]:
    """While the stock has unseen cards, the next deal is a choice, so the waste offers its top."""
    row = table.waste[-1:] if UNSEEN in table.stock else table.waste + table.stock
    return [card for card in chain(*table.columns, row) if card != UNSEEN]


@kernel
def _try_steps(
    tree: KlondikeTree,
    searches: NDArray[np.void],
    workspace: NDArray[np.void],
    unseen: NDArray[np.int8],
    seed: int,
) -> None:
    work: Record = workspace[0]
    search, trials = searches[0].main, work.trials
    _list_candidates(work, search.path[0])
    left, positions = trials.count, 0
    while (left > 1 and positions < _POSITIONS_A_CHOICE) or (left and not positions):
        for _ in range(_SAMPLES_A_ROUND):
            next_guess(trials, unseen, seed)
            _put_guess(search.notes.deal, work, unseen)
            for index in range(trials.count):
                if not trials.candidates[index].is_dropped:
                    positions += _try(tree, search, work, trials.candidates[index])
            count_points(trials)
        left = drop_the_worse(trials)


@inlined
def _list_candidates(work: Record, trial: Record) -> None:
    """A safe card in a column is the only one. Of equals, the one that needs fewest deals wins."""
    root = work.root
    safe = safe_cards(root) & (root.heads | root.built)
    for step in range(2 * GOES_HOME):
        card = step % GOES_HOME
        if has(work.in_view, card):
            copy_record(trial, root)
            moves = take_step(trial, work.deal, step)
            if moves != ILLEGAL and step >= GOES_HOME and has(safe, card):
                work.trials.count = 0
                add_candidate(work.trials, step, 0)
                return
            if moves != ILLEGAL:
                add_candidate(
                    work.trials, step, work.deal.depth[card] * has(root.heads, card) - moves
                )
    if work.may_look:
        add_candidate(work.trials, _LOOK, -ILLEGAL)


@inlined
def _put_guess(deal: Record, work: Record, unseen: NDArray[np.int8]) -> None:
    """Let each unseen card give its place to the guess at it."""
    known = work.deal
    copy_record(deal, known)
    for card in range(CARDS):
        work.names[card] = card
    for index in range(len(unseen)):
        work.names[unseen[index]] = work.trials.guess[index]
    deal.bottoms = 0
    for card in range(CARDS):
        name, beneath = work.names[card], known.beneath[card]
        deal.order[card] = work.names[known.order[card]]
        deal.depth[name] = known.depth[card]
        deal.beneath[name] = bit(work.names[lowest(beneath)]) if beneath else 0
        deal.bottoms |= has(known.bottoms, card) << name


@inlined
def _try(tree: KlondikeTree, search: Record, work: Record, candidate: Record) -> int:
    """Gives the number of positions that it took."""
    node, deal = search.path[0], search.notes.deal
    copy_record(node, work.root)
    if candidate.move == _LOOK:
        node.turned = min(node.turned + deal.draw, popcount(node.stock))
    else:
        take_step(node, deal, candidate.move)
    if deal.draw == 1 and node.passes == UNLIMITED:
        keep_in_order(node, deal, 0)
    forget_all(search.seen)
    candidate.latest = search_from_root(tree, search, _POSITIONS_A_TRY) == WON
    candidate.wins += candidate.latest
    return int(search.seen.count + 1)
