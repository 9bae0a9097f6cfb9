"""Whole games of Spider by the planner, in compiled code, so that fitting can play many."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from dealpool.blind.planner import Planner, Plans, Tally, make_plan
from dealpool.families import solver_for
from dealpool.families.spider.moves import make_move
from dealpool.families.spider.planning import WORKSPACE
from dealpool.games import Game
from dealpool.games.cards import UNSEEN, Card
from dealpool.games.table import Table
from dealpool.kernels.jit import inlined, kernel
from dealpool.kernels.piles import HOME, STOCK, Piles, face_down, height, read_piles, start
from dealpool.kernels.records import Array, Struct, copy_record, dtype_of, local_copy, sized
from dealpool.kernels.workspace import Workspace
from dealpool.search.call import Call, move_at, words_of
from dealpool.search.door import ask
from dealpool.search.outcome import Effort

_MOST_PLANS = 200
_SOLVERS_BUDGET = 0.02

_workspace = cache(Workspace)


class Played(NamedTuple):
    unseen: int
    """How many cards were never seen. With none, the solver takes over."""
    is_won: bool
    phases: np.ndarray
    traits: np.ndarray
    """For each plan, the mean traits of the positions that were expected after it."""


def play(planner: Planner[Any], game: Game, cards: Sequence[Card], weights: np.ndarray) -> Played:
    """Play a deal until there is no plan, with these weights of the traits."""
    call, work = ask(words_of(game.lay_out(cards))), _workspace(WORKSPACE)
    call.fields["budget"], work.fields["weights"] = 1, weights
    notes = _workspace(dtype_of(_Notes))
    unseen = _play(planner, call, work, notes)
    tallies = notes.fields["tallies"][: notes.fields["count"]]
    traits = tallies["counts"] / tallies["guesses"][:, None]
    is_won = not unseen and _is_won_by_solver(game, work.fields["root"])
    return Played(unseen, is_won, tallies["phase"].copy(), traits)


def _is_won_by_solver(game: Game, piles: np.void) -> bool:
    every = [piles["cards"][first:stop].tolist() for first, stop in pairwise(piles["starts"])]
    columns = every[: len(game.rules.columns.heights)]
    table = Table(columns, [0] * len(columns), [], every[HOME])
    effort = Effort(budget=_SOLVERS_BUDGET)
    return game.is_won(table) or solver_for(game).decide(table, effort).line is not None


class _Notes(Struct):
    count: int
    tallies: Array[Tally] = sized(_MOST_PLANS)  # of each plan


@kernel
def _play(planner: Planner[Any], call: Call, work: Plans[Any], notes: _Notes) -> int:
    read_piles(work.root, call.table)
    table, notes.count = local_copy(work.root), 0
    while True:
        _blank_out(table, call, work.root)
        call.line.length = 0
        if call.unseen_count and notes.count < _MOST_PLANS:
            make_plan(planner, call, work, call.unseen_count)
        if not call.line.length:
            return int(call.unseen_count)
        copy_record(notes.tallies[notes.count], work.tallies[work.chosen])
        notes.count += 1
        for index in range(call.line.length):
            make_move(planner.rules.form, table, move_at(call.line, index))


@inlined
def _blank_out(table: Piles, call: Call, sight: Piles) -> None:
    """Copy the table with its unseen cards blanked out, and list those in the call."""
    copy_record(sight, table)
    call.unseen_count = 0
    for pile in range(STOCK + 1):
        hidden = height(table, pile) if pile == STOCK else face_down(table, pile)
        for place in range(start(table, pile), start(table, pile) + hidden):
            call.unseen[call.unseen_count], sight.cards[place] = table.cards[place], UNSEEN
            call.unseen_count += 1
