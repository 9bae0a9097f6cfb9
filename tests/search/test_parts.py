import threading

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealpool.games.moves import DEAL, FOUNDATION, Move
from dealpool.kernels.bits import lowest, mix, popcount
from dealpool.kernels.codes import (
    card_of,
    decode_line,
    encode_line,
    move_code,
    source_of,
    target_of,
    with_source,
)
from dealpool.kernels.jit import kernel
from dealpool.kernels.records import (
    Array,
    Int32,
    Struct,
    UInt8,
    copy_record,
    dtype_of,
    sized,
)
from dealpool.kernels.workspace import Workspace
from dealpool.search.call import positions_allowed
from dealpool.search.door import CallSpace, ask
from dealpool.search.queue import Queue, clear, make_room, pop, push
from dealpool.search.seen import Seen, forget_all, has_seen, remember

KEYS, PRIORITIES = 2048, 8
POP = -99


class Pair(Struct):
    first: int
    second: Array[UInt8] = sized(3)


class ShortQueue(Queue):
    firsts: Array[Int32] = sized(PRIORITIES)


class Parts(Struct):
    seen: Seen
    queue: ShortQueue
    pairs: Array[Pair] = sized(2)


WORK = Workspace(dtype_of(Parts))


@kernel
def count_bits(word):
    return popcount(word), lowest(word)


@kernel
def remember_each(workspace, numbers, were_new):
    seen = workspace.seen
    forget_all(seen)
    for index, number in enumerate(numbers):
        was_seen = has_seen(seen, mix(number))
        were_new[index] = remember(seen, mix(number)) + (not was_seen)
    return seen.count


@kernel
def push_and_pop(workspace, steps, popped):
    queue = workspace.queue
    clear(queue)
    for index, step in enumerate(steps):
        if step == POP and queue.count:
            popped[index] = pop(queue)
        elif step != POP:
            make_room(queue, 1)
            push(queue, step, index)


@kernel
def copy_pair(workspace):
    copy_record(workspace.pairs[1], workspace.pairs[0])


@kernel
def recode(code):
    return with_source(move_code(card_of(code), target_of(code)), source_of(code))


@given(st.integers(1, 2**63 - 1))
def test_bits_are_counted_and_found(word):
    assert count_bits(word) == (word.bit_count(), (word & -word).bit_length() - 1)


@pytest.mark.parametrize("distinct", [KEYS, 5, 700])
def test_the_table_keeps_every_key_as_it_grows_and_none_from_an_earlier_search(distinct):
    numbers = np.tile(np.arange(distinct), 2)
    were_new = np.zeros_like(numbers)
    assert remember_each(WORK, numbers, were_new) == distinct
    assert were_new.tolist() == [2] * distinct + [0] * distinct


@given(st.lists(st.just(POP) | st.integers(-2, PRIORITIES + 1), min_size=40))
def test_the_queue_gives_the_lowest_priority_and_then_the_newest(steps):
    popped, expected, waiting = np.full(len(steps), -1), [-1] * len(steps), []
    push_and_pop(WORK, np.array(steps), popped)
    for index, step in enumerate(steps):
        if step == POP and waiting:
            waiting.sort()
            expected[index] = -waiting.pop(0)[1]
        elif step != POP:
            waiting.append((max(0, min(step, PRIORITIES - 1)), -index))
    assert popped.tolist() == expected


def test_a_record_is_copied_whole():
    pairs = WORK.fields["pairs"]
    pairs[0] = (7, (1, 2, 3))
    copy_pair(WORK)
    assert pairs[1] == pairs[0]


def test_each_thread_keeps_its_own_call_and_workspaces():
    mine, theirs = ask([]), []
    thread = threading.Thread(target=lambda: theirs.append(ask([])))
    thread.start()
    thread.join()
    assert theirs[0] is not mine
    assert theirs[0].workspaces is not mine.workspaces
    assert ask([]) is mine


def test_moves_come_back_from_their_codes():
    line = (Move(0, 0), DEAL, Move(51, FOUNDATION), Move(45, 9, 0), Move(39, 0, 9))
    codes = encode_line(line)
    assert decode_line(codes) == line
    assert [recode(code) for code in codes.tolist()] == codes.tolist()


@kernel
def allowed(call, usual):
    return positions_allowed(call, usual)


@pytest.mark.parametrize(("budget", "positions"), [(2.5, 25), (1e-9, 1), (float("inf"), 2**62)])
def test_a_budget_is_a_multiple_of_the_usual_positions(budget, positions):
    call = CallSpace()
    call.fields["budget"] = budget
    assert allowed(call, 10) == positions
