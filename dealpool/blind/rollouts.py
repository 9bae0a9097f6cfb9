"""A blind player for any family: guess the unseen cards, and let a quick player finish the game.

The candidates are the moves that the ladder's players might make, so it ends as their games do.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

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
    runners_up,
)
from dealpool.games.cards import UNSEEN
from dealpool.games.moves import Move
from dealpool.games.table import Table
from dealpool.grading.choice import CHOOSER
from dealpool.grading.ladder import Ladder
from dealpool.grading.players import Chooser, Players, position_record
from dealpool.kernels.bits import mix
from dealpool.kernels.codes import NO_MOVE, decode_line
from dealpool.kernels.jit import helper, inlined, kernel
from dealpool.kernels.methods import compile_methods
from dealpool.kernels.records import Record, Workspaces, copy_record, record_type

_GLANCES = 256  # at the position, to find the moves that a player might make
_CARE = 2  # the careful player's
_SAMPLES_A_ROUND = 128
_LONGEST_GAME = 4  # times par
_MOVES_A_JUDGEMENT = 20  # what one costs

_WORK = record_type(chooser=CHOOSER, trials=TRIALS)
_NO_NOTES = Workspaces(record_type(unused=np.int64))


class Finisher(Chooser, Protocol):
    """A NamedTuple that plays on the ladder's table. It chooses by what is seen, as they do."""

    def may_win(self, table: Record, deal: Record, notes: Record) -> bool:
        """False only if this guess at the cards is lost, whatever is played."""


compile_methods(Finisher.may_win)


class CarefulFinisher(NamedTuple):
    """The ladder's careful player."""

    players: Players

    def weigh_moves(self, table: Record, chooser: Record) -> None:
        self.players.weigh_moves(table, chooser)

    def may_win(self, table: Record, deal: Record, notes: Record) -> bool:
        return True


class Style(NamedTuple):
    moves: int
    """How many it may play out to make one choice."""
    win: int
    """The points for a game that the finisher wins."""
    hope: int = 0
    """The points for a guess that the move does not lose outright."""
    move: int = 0
    """The points for each move of a game that is lost, where wins are too rare to go by."""


@dataclass(frozen=True)
class Rollouts(Advisor):
    ladder: Ladder
    finisher: Finisher
    style: Style
    calibration: Calibration
    notes: Workspaces = _NO_NOTES
    """Room for the finisher to work in."""
    dithers: Callable[[Table, Move], bool] | None = None
    """Bars a way round each circle that the players leave only by chance: advice never varies."""

    def advise(self, sight: Sight, seed: int) -> Advice:
        deals = position_record(sight.game, sight.table)
        memory, start = deals.view(np.uint8), deals.dtype.fields["columns"][1]  # type: ignore[index]
        places = start + np.flatnonzero(memory[start:] == UNSEEN)
        guessing = _Guessing(deals, memory, places, np.array(sight.unseen, np.int8), seed)
        work = np.zeros(1, _WORK)
        room = _Room(work, np.zeros(2, self.ladder.table), self.notes.get())
        _try_moves(self.ladder.players, self.finisher, self.style, guessing, room)
        if (best := best_of(work[0]["trials"])) is None:
            return Advice(None, 0.0)
        code, wins, samples = best
        for move in decode_line(np.array([code, *runners_up(work[0]["trials"])], np.int16)):
            if not (self.dithers and self.dithers(sight.table, move)):
                named = move if sight.game.has_repeats else move._replace(source=None)
                return Advice(named, self.calibration.chance(wins, samples))
        return Advice(None, 0.0)


class _Guessing(NamedTuple):
    deals: NDArray[np.void]
    memory: NDArray[np.uint8]
    """Of the one deal."""
    places: NDArray[np.intp]
    """Where the unseen cards lie in that."""
    unseen: NDArray[np.int8]
    seed: int


class _Room(NamedTuple):
    work: NDArray[np.void]
    tables: NDArray[np.void]
    """The position, and the game being played out."""
    notes: NDArray[np.void]


@kernel
def _try_moves(
    players: Players, finisher: Finisher, style: Style, guessing: _Guessing, room: _Room
) -> None:
    work: Record = room.work[0]
    players.lay_out(room.tables[0], guessing.deals[0])
    _list_candidates(players, room.tables[0], work, guessing.seed)
    left, moves = work.trials.count, 0
    while (left > 1 and moves < style.moves) or (left and not moves):
        for _ in range(_SAMPLES_A_ROUND):
            moves += _try_a_guess(players, finisher, style, guessing, room)
        left = drop_the_worse(work.trials)


@inlined
def _list_candidates(players: Players, table: Record, work: Record, seed: int) -> None:
    chooser = work.chooser
    chooser.dice = seed
    for glance in range(_GLANCES):
        is_careful = glance % 2
        chooser.care, chooser.is_restless = _CARE * is_careful, not is_careful
        move = _choose(players, table, chooser)
        if move != NO_MOVE:
            add_candidate(work.trials, move, is_careful)


@inlined
def _try_a_guess(
    players: Players, finisher: Finisher, style: Style, guessing: _Guessing, room: _Room
) -> int:
    """Gives its cost in moves."""
    work: Record = room.work[0]
    trials, deal, table, notes = work.trials, guessing.deals[0], room.tables[1], room.notes[0]
    next_guess(trials, guessing.unseen, guessing.seed)
    for index in range(len(guessing.places)):
        guessing.memory[guessing.places[index]] = trials.guess[index]
    cost = _MOVES_A_JUDGEMENT
    if not finisher.may_win(room.tables[0], deal, notes):
        return cost
    for index in range(trials.count):
        candidate = trials.candidates[index]
        candidate.latest = 0
        if candidate.is_dropped:
            continue
        copy_record(table, room.tables[0])
        players.play(table, candidate.move, deal)
        cost += _MOVES_A_JUDGEMENT
        if finisher.may_win(table, deal, notes):
            work.chooser.dice = mix(guessing.seed - trials.samples)
            moves = _finish(players, finisher, table, deal, work.chooser)
            is_won, cost = players.is_won(table), cost + moves
            candidate.wins += is_won
            candidate.latest = style.hope + (style.win if is_won else style.move * moves)
    count_points(trials)
    return cost


@inlined
def _finish(
    players: Players, finisher: Finisher, table: Record, deal: Record, chooser: Record
) -> int:
    """Gives the number of moves played."""
    moves, move = 0, _choose(finisher, table, chooser)
    while move != NO_MOVE and moves < _LONGEST_GAME * players.scale.par:
        players.play(table, move, deal)
        moves, move = moves + 1, _choose(finisher, table, chooser)
    return moves


@helper
def _choose(player: Chooser, table: Record, chooser: Record) -> int:
    chooser.choice, chooser.weight = NO_MOVE, 0
    player.weigh_moves(table, chooser)
    return int(chooser.choice)
