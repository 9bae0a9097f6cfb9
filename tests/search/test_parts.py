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
from dealpool.kernels.records import Workspaces, copy_record, record_type
from dealpool.search.budget import instalments, positions_allowed
from dealpool.search.outcome import Effort
from dealpool.search.queue import clear, pop, push, queue_type, room
from dealpool.search.seen import forget_all, has_seen, is_full, remember, seen_type

KEYS, PRIORITIES, ITEMS = 2048, 8, 16
POP = -99
PAIR = record_type(first=np.int64, second=(np.uint8, 3))
WORKSPACES = Workspaces(
    record_type(seen=seen_type(KEYS), queue=queue_type(PRIORITIES, ITEMS), pairs=(PAIR, 2))
)


@kernel
def count_bits(word):
    return popcount(word), lowest(word)


@kernel
def remember_each(workspace, numbers, were_new):
    seen = workspace[0].seen
    forget_all(seen)
    for index, number in enumerate(numbers):
        was_seen = has_seen(seen, mix(number))
        were_new[index] = remember(seen, mix(number)) + (not was_seen)
    return is_full(seen)


@kernel
def push_and_pop(workspace, steps, popped):
    queue = workspace[0].queue
    clear(queue)
    for index, step in enumerate(steps):
        if step == POP and queue.count:
            popped[index] = pop(queue)
        elif step != POP and room(queue):
            push(queue, step, index)


@kernel
def copy_pair(workspace):
    copy_record(workspace[0].pairs[1], workspace[0].pairs[0])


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
    assert remember_each(WORKSPACES.get(), numbers, were_new) == (distinct == KEYS)
    assert were_new.tolist() == [2] * distinct + [0] * distinct


@given(st.lists(st.just(POP) | st.integers(-2, PRIORITIES + 1), min_size=40))
def test_the_queue_gives_the_lowest_priority_and_then_the_newest(steps):
    popped, expected, waiting = np.full(len(steps), -1), [-1] * len(steps), []
    push_and_pop(WORKSPACES.get(), np.array(steps), popped)
    for index, step in enumerate(steps):
        if step == POP and waiting:
            waiting.sort()
            expected[index] = -waiting.pop(0)[1]
        elif step != POP and len(waiting) < ITEMS:
            waiting.append((max(0, min(step, PRIORITIES - 1)), -index))
    assert popped.tolist() == expected


def test_a_record_is_copied_whole():
    workspace = WORKSPACES.get()
    workspace["pairs"][0, 0] = (7, (1, 2, 3))
    copy_pair(workspace)
    assert workspace["pairs"][0, 1] == workspace["pairs"][0, 0]


def test_each_thread_keeps_its_own_workspace_until_it_is_released():
    mine, theirs = WORKSPACES.get(), []
    thread = threading.Thread(target=lambda: theirs.append(WORKSPACES.get()))
    thread.start()
    thread.join()
    assert theirs[0] is not mine
    with WORKSPACES.released_after():
        assert WORKSPACES.get() is mine
    assert WORKSPACES.get() is not mine


def test_moves_come_back_from_their_codes():
    line = (Move(0, 0), DEAL, Move(51, FOUNDATION), Move(45, 9, 0), Move(39, 0, 9))
    codes = encode_line(line)
    assert decode_line(codes) == line
    assert [recode(code) for code in codes.tolist()] == codes.tolist()


def test_a_budget_is_paid_in_instalments():
    assert [*instalments(positions_allowed(Effort(budget=2.5), 10), 10)] == [10, 20, 25]
    assert positions_allowed(Effort(budget=1e-9), 10) == 1
    assert positions_allowed(Effort(budget=float("inf")), 10) < 2**63
