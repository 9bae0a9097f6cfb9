"""One best-first attempt at a position, and the writing out of the line that it finds."""

from typing import NamedTuple

from dealpool.families.general.disorder import Weights, distance_of
from dealpool.families.general.form import Form
from dealpool.families.general.position import TALON, Step, Tableau, make_step, parts_of
from dealpool.families.general.search import MOST_STRETCHES, GeneralRules, take_step, unasked_step
from dealpool.families.general.written import code_of
from dealpool.kernels.bits import widened
from dealpool.kernels.codes import DEAL_CODE
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import pile_of, start
from dealpool.kernels.records import Array, NoNotes, Struct, copy_record, local_copy, sized
from dealpool.limits import MAX_LINE_MOVES
from dealpool.search.call import Call, CodedLine, append, copy_line, move_at
from dealpool.search.queue import Queue
from dealpool.search.taking_turns import Costs, Turns, take_turns

_MOST_SAMPLED = 512  # positions, by which the nearest is judged


class Tuning(NamedTuple):
    """What guides an attempt."""

    weights: Weights = Weights()
    costs: Costs = Costs(group=10, group_at_the_end=10, branch=2, doubtful=0, move=2)
    jumps: bool = False
    """See `Approach`."""


class _ManyTurns(Turns[Tableau, NoNotes]):
    queues: Array[Queue] = sized(MOST_STRETCHES)


class Attempts(Struct):
    """The workspace of attempts at one position."""

    asked: Tableau  # that position
    steps: CodedLine  # a win, as the search holds it
    turns: _ManyTurns


@helper
def run_attempt(rules: GeneralRules, costs: Costs, work: Attempts, call: Call) -> int:
    """Go on with the attempt that `begin_turns` began. A win leaves its steps in the call.

    Gives `WON`, `LOST` or `UNDECIDED`, or `NOT_YET` if the call's slice ends first.
    """
    if not work.turns.seen.count:  # It is new, and starts after the steps that need no choice.
        copy_record(work.turns.root, work.asked)
        rules.try_move(work.turns.root, unasked_step(rules, work.asked))
    return take_turns(rules, costs, work.turns, call)


@helper
def nearest_step(form: Form, work: Attempts) -> tuple[int, int]:
    """Where in its trail the last attempt came nearest to a win, and the `distance_of` there.

    The first is an index into the trail, with 0 for the start. A long attempt is only sampled.
    """
    step, least = 0, distance_of(form, work.asked)
    for index in range(0, work.turns.count, work.turns.count // _MOST_SAMPLED + 1):
        distance = distance_of(form, work.turns.kept[index].table)
        if distance < least:
            step, least = widened(work.turns.kept[index].step), distance
    return step, least


@helper
def write_out(rules: GeneralRules, work: Attempts, line: CodedLine) -> bool:
    """Turn the steps in `line` into every move that they stand for. False if those are too many.

    A search leaves out the steps that it makes unasked, and the deals that reach a card of the
    talon.
    """
    copy_line(work.steps, line)
    table, line.length, made = local_copy(work.asked), 0, 0
    while line.length < MAX_LINE_MOVES:
        step = unasked_step(rules, table)
        if not step:
            if made == work.steps.length:
                return True
            step, made = move_at(work.steps, made), made + 1
        while _is_under_the_stock(table, step) and line.length < MAX_LINE_MOVES - 1:
            append(line, DEAL_CODE)
            make_step(rules.form, table, DEAL_CODE)
        append(line, code_of(table, step))
        take_step(rules.form, table, step)
    return False


@inlined
def _is_under_the_stock(table: Tableau, step: Step) -> bool:
    """Whether a step plays a card of the talon that has yet to be dealt to."""
    place, _ = parts_of(step)
    is_of_talon = step != DEAL_CODE and pile_of(table, place) == TALON
    return is_of_talon and place - start(table, TALON) + 1 != table.turned
