"""The blind player of any game of columns. It advises a *plan*: the moves up to a new card.

The plans that it weighs come from the grading players, and from short searches of guesses at the
unseen cards. Each is then tried on the same further guesses, by how near a short search comes.
"""

from typing import NamedTuple

from dealpool.blind.advisor import Calibration, calibrated_chance
from dealpool.blind.player import BlindPlayer
from dealpool.blind.trials import (
    Trials,
    add_candidate,
    count_points,
    hold_trials,
    leader_of,
    next_guess,
)
from dealpool.families.general.attempts import (
    Attempts,
    Tuning,
    nearest_step,
    run_attempt,
    write_out,
)
from dealpool.families.general.fits import Fit, tunings_of
from dealpool.families.general.form import HIDDEN, Form, form_of
from dealpool.families.general.players import Played, choose_step, play_step
from dealpool.families.general.position import HOME, RESERVE, TALON, Tableau, read_tableau, shifted
from dealpool.families.general.search import Approach, GeneralRules, key_of
from dealpool.families.general.twins import has_twins
from dealpool.families.general.written import WrittenRules, code_of
from dealpool.games import Game
from dealpool.grading.choice import Chooser, has_choice
from dealpool.kernels.bits import mix, widened
from dealpool.kernels.codes import Code16
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import card_at, face_down, height, start
from dealpool.kernels.records import (
    Array,
    Struct,
    clear_record,
    copy_record,
    dtype_of,
    local_copy,
    local_record,
    sized,
)
from dealpool.search.call import Call, append, move_at, positions_allowed
from dealpool.search.outcome import WON
from dealpool.search.taking_turns import begin_turns
from dealpool.search.trail import trace_line

LONGEST_PLAN = 200

_PLAYERS_PLANS, _SEARCHED_PLANS = 6, 6
_TRIES_FOR_ANY_PLAN = 64
_OPEN_PLAN = 8  # a player's moves, where none can show a card
_POSITIONS_FOR_A_PLAN, _POSITIONS_FOR_A_TRIAL = 600, 200
_GUESSES_PER_ROUND = 8
_EFFORT = 16_000  # positions, after which no new round of trials begins
_POINTS_FOR_A_WIN = 40  # Any other trial loses a point for each unit of `distance_of`.
_CARE = 2  # that of the ladder's careful player: see `Chooser`
_PLANNING_SEED = 1_000  # added to the seed, so that plans come from other guesses than trials do
_CALIBRATION = Calibration(factor=2.5, power=0.7)  # over fourteen games together, so rough for each


class _Plan(Struct):
    key: int  # of the position that it ends in
    length: int
    moves: Array[Code16] = sized(LONGEST_PLAN)


class Plans(Struct):
    """The advisor's workspace. A candidate's move is the index of its plan."""

    sight: Tableau  # the position, with `HIDDEN` as a *blank* for each unseen card
    unseen_stock: int  # how many of the talon's last cards have never been seen
    trials: Trials
    plans: Array[_Plan] = sized(_PLAYERS_PLANS + _SEARCHED_PLANS + 1)
    attempts: Attempts


WORKSPACE = dtype_of(Plans)


def blind_player(game: Game, fit: Fit | None) -> BlindPlayer:
    advisor = GeneralAdvisor(form_of(game.rules), tunings_of(fit)[0], _CALIBRATION)
    return BlindPlayer(advisor, WORKSPACE, LONGEST_PLAN)


class GeneralAdvisor(NamedTuple):
    form: Form
    tuning: Tuning
    calibration: Calibration

    def choose_move(self, call: Call, work: Plans, seed: int) -> None:
        """Put the best plan into `call.line`, if there is any, and set `call.chance`.

        A player and a search take turns to propose plans, which are then tried on fresh guesses.
        """
        read_tableau(self.form, work.sight, call.table)
        clear_record(work.trials)
        work.unseen_stock = 0
        for place in range(start(work.sight, TALON), start(work.sight, HOME)):
            work.unseen_stock += card_at(work.sight, place) == HIDDEN
        for number in range(_TRIES_FOR_ANY_PLAN):
            if number >= _PLAYERS_PLANS + _SEARCHED_PLANS and work.trials.count:
                break
            next_guess(work.trials, call, seed + _PLANNING_SEED)
            _make_plan(self, call, work, seed + number, number % 2 == 1)
        work.trials.samples = 0  # The guesses that made the plans were no trials.
        effort = positions_allowed(call, _EFFORT)
        has_plan = hold_trials(self, call, work, work.trials, seed, _GUESSES_PER_ROUND, effort)
        call.line.length = 0
        if has_plan:
            leader = leader_of(work.trials)
            for index in range(work.plans[leader.move].length):
                append(call.line, widened(work.plans[leader.move].moves[index]))
            call.chance = calibrated_chance(self.calibration, leader.wins, work.trials.samples)

    def try_guess(self, call: Call, work: Plans, seed: int) -> int:
        """Play each plan that is left on the newest guess, and score it by a short search.

        Gives the effort in positions, plus 1 so that it is never 0.
        """
        spent, written = 1, WrittenRules(self.form)
        for index in range(work.trials.count):
            candidate, table = work.trials.candidates[index], work.attempts.asked
            if not candidate.is_dropped:
                _put_guess(work, table)
                for made in range(work.plans[index].length):
                    written.try_move(table, widened(work.plans[index].moves[made]))
                is_won = _search(self, call, work, _POSITIONS_FOR_A_TRIAL)
                distance = 0 if is_won else nearest_step(self.form, work.attempts)[1]
                candidate.wins += is_won
                candidate.latest = _POINTS_FOR_A_WIN * is_won - distance
                spent += work.attempts.turns.seen.count
        count_points(work.trials)
        return spent


@helper
def _put_guess(work: Plans, table: Tableau) -> None:
    """Fill a table with the sight, and the newest guess in its blanks."""
    copy_record(table, work.sight)
    _fill_blanks(work, table)


@helper
def _fill_blanks(work: Plans, table: Tableau) -> None:
    """Put the newest guess into a table's `HIDDEN` places, with ranks as a `Tableau` has them."""
    used = 0
    for place in range(start(table, HOME)):
        if card_at(table, place) == HIDDEN:
            table.cards[place] = shifted(widened(work.trials.guess[used]), -widened(table.lowest))
            used += 1


@inlined
def _rules_of(advisor: GeneralAdvisor) -> GeneralRules:
    """The rules of the advisor's searches. They blur any twins and jump, but are not hasty."""
    approach = Approach(False, has_twins(advisor.form), False, True)
    return GeneralRules(advisor.form, advisor.tuning.weights, approach)


@helper
def _search(advisor: GeneralAdvisor, call: Call, work: Plans, positions: int) -> bool:
    """Whether a search of so many positions wins `work.attempts.asked`."""
    begin_turns(work.attempts.turns, positions)
    return run_attempt(_rules_of(advisor), advisor.tuning.costs, work.attempts, call) == WON


@helper
def _make_plan(advisor: GeneralAdvisor, call: Call, work: Plans, seed: int, searches: bool) -> None:
    """Add a candidate, if the moves of a search and then of a player come to a new card.

    Both play on the newest guess. Unless `searches`, the player makes every move, with `seed` for
    its dice. With no card left to show, the plan is the search's moves, or else the player's first
    few.
    """
    form, table, plan = advisor.form, local_record(Played), work.plans[work.trials.count]
    _put_guess(work, work.attempts.asked)
    call.line.length = 0
    if searches:
        if not _search(advisor, call, work, _POSITIONS_FOR_A_PLAN):
            trace_line(work.attempts.turns.trail, nearest_step(form, work.attempts)[0], call.line)
        write_out(_rules_of(advisor), work.attempts, call.line)
    read_tableau(form, table, call.table)  # A player's table is larger than the sight.
    _fill_blanks(work, table)
    chooser, unseen = local_record(Chooser), _count_unseen(form, work, table)
    chooser.dice, chooser.care, chooser.is_restless = mix(seed), _CARE, False
    table.moved = table.idle_passes = plan.length = 0
    while _count_unseen(form, work, table) == unseen:
        chooser.weight = 0  # A new turn: no move has been considered yet.
        if not unseen and plan.length == min(call.line.length or _OPEN_PLAN, LONGEST_PLAN):
            break
        if plan.length == LONGEST_PLAN:
            return
        if plan.length < call.line.length:
            plan.moves[plan.length] = move_at(call.line, plan.length)
            WrittenRules(form).try_move(table, move_at(call.line, plan.length))
        else:
            choose_step(form, advisor.tuning.weights, table, chooser)
            if not has_choice(chooser):
                if unseen or not plan.length:
                    return
                break
            plan.moves[plan.length] = code_of(table, chooser.choice)
            play_step(form, table, chooser.choice)
        plan.length += 1
    _add_plan(form, work, plan)


@inlined
def _count_unseen(form: Form, work: Plans, table: Tableau) -> int:
    """How many cards of the stock, the columns and the reserve the player has yet to see.

    A plan ends at the first move that lowers this count.
    """
    count = min(work.unseen_stock, height(table, TALON) - table.turned)
    for column in range(table.columns):
        count += face_down(table, column)
    return count + max(height(table, RESERVE) - 1, 0) * (not form.is_reserve_open)


@inlined
def _add_plan(form: Form, work: Plans, plan: _Plan) -> None:
    """Make the newest plan a candidate, unless an earlier one ends in the same position.

    That one then keeps the shorter moves of the two, and is liked more, which breaks ties.
    """
    table = local_copy(work.sight)
    for made in range(plan.length):
        WrittenRules(form).try_move(table, widened(plan.moves[made]))
    plan.key, index = key_of(form, table, False, False), 0
    while work.plans[index].key != plan.key:  # It stops at `plan` itself, if not before.
        index += 1
    if plan.length < work.plans[index].length:
        copy_record(work.plans[index], plan)
    add_candidate(work.trials, index, 1)
