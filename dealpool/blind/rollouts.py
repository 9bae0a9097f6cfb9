"""An advisor for any family: guess the unseen cards, and let a quick player finish the game.

That player is the *finisher*, and its game on one guess is a *rollout*. The candidates (see
`trials`) are the moves that the ladder's players might make. Those players never go in circles, so
nor does the advice.
"""

from typing import Generic, NamedTuple, Protocol

from dealpool.blind.advisor import Calibration, calibrated_chance
from dealpool.blind.trials import (
    Trials,
    add_candidate,
    count_points,
    hold_trials,
    leader_of,
)
from dealpool.grading.choice import Chooser
from dealpool.grading.players import Players, Weigher, read_deal
from dealpool.kernels.bits import mix
from dealpool.kernels.codes import NO_MOVE, Code
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.methods import compile_methods
from dealpool.kernels.plain import FullDeal
from dealpool.kernels.records import (
    Notes,
    Position,
    Struct,
    clear_record,
    copy_record,
)
from dealpool.search.call import Call, append

_LOOKS_FOR_CANDIDATES = 256  # how often the ladder's players are asked what they would do
_CARE = 2  # that of the ladder's careful player: see `Chooser`
_GUESSES_PER_ROUND = 128
_LONGEST_GAME = 4  # times the usual length of a win
_MOVES_PER_DEAD_END_TEST = 20  # the cost of `may_win`, counted in moves


class Finisher(Weigher[Position], Protocol[Position, Notes]):  # type: ignore[misc]
    """The player of the rollouts: a NamedTuple that picks moves on the ladder's table."""

    def may_win(self, table: Position, deal: FullDeal, notes: Notes) -> bool:
        """False only if the table is proven lost, with the cards that `deal` has guessed."""

    def only_undoes(self, table: Position, move: Code) -> bool:
        """Whether a move only undoes another that the ladder's players make.

        They escape such circles by chance, but advice never varies, so these moves are skipped.
        """


compile_methods(Finisher.may_win, Finisher.only_undoes)


class Style(NamedTuple):
    """How much the advisor thinks, and the points by which it compares candidates."""

    moves: int
    """About how many moves of rollouts it may spend on one choice."""
    win: int
    """The points for a game that the finisher wins."""
    hope: int = 0
    """The points for a guess on which `may_win` still holds after the move."""


class RolloutWork(Struct, Generic[Position, Notes]):
    """The workspace of `Rollouts`."""

    chooser: Chooser
    trials: Trials
    notes: Notes  # the finisher's own
    position: Position  # the one to advise on
    rollout: Position  # the one being played out
    deal: FullDeal  # with the newest guess in the unseen places


class Rollouts(NamedTuple, Generic[Position, Notes]):
    """The advisor. It suits games that have no waste, and whose whole stock is unseen."""

    players: Players[Position]
    finisher: Finisher[Position, Notes]
    style: Style
    calibration: Calibration

    def choose_move(self, call: Call, work: RolloutWork[Position, Notes], seed: int) -> None:
        trials = work.trials
        read_deal(work.deal, call.table)
        clear_record(trials)
        clear_record(work.position)
        self.players.lay_out(work.position, work.deal)
        _list_candidates(self, work, seed)
        if hold_trials(self, call, work, trials, seed, _GUESSES_PER_ROUND, self.style.moves):
            leader = leader_of(trials)
            append(call.line, leader.move)
            call.chance = calibrated_chance(self.calibration, leader.wins, trials.samples)

    def try_guess(self, call: Call, work: RolloutWork[Position, Notes], seed: int) -> int:
        """Play each candidate out on the newest guess. Gives the cost of that, in moves."""
        trials, deal, table, style = work.trials, work.deal, work.rollout, self.style
        _put_guess(deal, trials)
        cost = _MOVES_PER_DEAD_END_TEST
        if not self.finisher.may_win(work.position, deal, work.notes):
            return cost
        for index in range(trials.count):
            candidate = trials.candidates[index]
            candidate.latest = 0
            if candidate.is_dropped:
                continue
            copy_record(table, work.position)
            self.players.play(table, candidate.move, deal)
            cost += _MOVES_PER_DEAD_END_TEST
            if self.finisher.may_win(table, deal, work.notes):
                work.chooser.dice = mix(seed - trials.samples)
                moves = _play_out(self, table, deal, work.chooser)
                is_won, cost = not self.players.shortfall(table), cost + moves
                candidate.wins += is_won
                candidate.latest = style.hope + style.win * is_won
        count_points(trials)
        return cost


@inlined
def _list_candidates(
    advisor: Rollouts[Position, Notes], work: RolloutWork[Position, Notes], seed: int
) -> None:
    """List the moves that the ladder's players make here. The careful player's picks break ties."""
    chooser = work.chooser
    chooser.dice = seed
    for look in range(_LOOKS_FOR_CANDIDATES):
        is_careful = look % 2
        chooser.care, chooser.is_restless = _CARE * is_careful, not is_careful
        move = _choose(advisor.players, work.position, chooser)
        if move != NO_MOVE and not advisor.finisher.only_undoes(work.position, move):
            add_candidate(work.trials, move, is_careful)


@inlined
def _put_guess(deal: FullDeal, trials: Trials) -> None:
    """Lay the guessed cards in the face-down places, and then in the stock."""
    index = 0
    for column in range(len(deal.hidden)):
        for row in range(deal.hidden[column]):
            deal.columns[column, row] = trials.guess[index]
            index += 1
    for place in range(deal.undealt):
        deal.stock[len(deal.stock) - deal.undealt + place] = trials.guess[index + place]


@inlined
def _play_out(
    advisor: Rollouts[Position, Notes], table: Position, deal: FullDeal, chooser: Chooser
) -> int:
    """Let the finisher play until it has no move. Gives the number of moves played."""
    moves, move = 0, _choose(advisor.finisher, table, chooser)
    while move != NO_MOVE and moves < _LONGEST_GAME * advisor.players.scale.win_length:
        advisor.players.play(table, move, deal)
        moves, move = moves + 1, _choose(advisor.finisher, table, chooser)
    return moves


@helper
def _choose(player: Weigher[Position], table: Position, chooser: Chooser) -> Code:
    """The move that a player picks on this table, or `NO_MOVE`."""
    chooser.choice, chooser.weight = NO_MOVE, 0
    player.weigh_moves(table, chooser)
    return chooser.choice
