"""A priority queue for small whole priorities: lowest first, and newest first among equals."""

import numpy as np

from dealpool.kernels.growing import growing, reserve
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Record, record_type

_END = -1


def queue_type(priorities: int) -> np.dtype[np.void]:
    """A queue of 64-bit items, at 12 bytes each. The items of one priority form a linked list."""
    return record_type(
        count=np.int64,
        best=np.int64,  # no item has a lower priority
        used=np.int64,  # entries that have ever held an item
        spare=np.int64,  # the first in a list of the entries that are free again
        firsts=(np.int32, priorities),  # the first entry of each priority
        links=growing(np.int32),  # the entry after each entry
        items=growing(np.int64),
    )


@helper
def clear(queue: Record) -> None:
    """Empty the queue. A new one needs this too."""
    queue.count = queue.used = 0
    queue.best = len(queue.firsts)
    queue.spare = _END
    for priority in range(len(queue.firsts)):
        queue.firsts[priority] = _END


@helper
def make_room(queue: Record, count: int) -> None:
    """Reserve memory for `count` more items. `push` does not check."""
    reserve(queue.links, queue.count + count)
    reserve(queue.items, queue.count + count)


@inlined
def push(queue: Record, priority: int, item: int) -> None:
    """Add an item to a queue that has room. A priority out of range counts as the nearest one."""
    priority = max(0, min(priority, len(queue.firsts) - 1))
    entry = queue.spare
    if entry == _END:
        entry = queue.used
        queue.used += 1
    else:
        queue.spare = queue.links[entry]
    queue.items[entry] = item
    queue.links[entry] = queue.firsts[priority]
    queue.firsts[priority] = entry
    queue.best = min(queue.best, priority)
    queue.count += 1


@inlined
def holds(queue: Record, priority: int) -> bool:
    """Whether the queue has an item of this priority."""
    return bool(queue.firsts[priority] != _END)


@inlined
def best_priority(queue: Record) -> int:
    """The lowest priority in a queue that is not empty."""
    priority: int = queue.best
    while not holds(queue, priority):
        priority += 1
    queue.best = priority
    return priority


@inlined
def pop_at(queue: Record, priority: int) -> int:
    """Take the newest item of a priority that the queue holds."""
    entry = queue.firsts[priority]
    queue.firsts[priority] = queue.links[entry]
    queue.links[entry] = queue.spare
    queue.spare = entry
    queue.count -= 1
    item: int = queue.items[entry]
    return item


@inlined
def pop(queue: Record) -> int:
    """Take the best item of a queue that is not empty."""
    return pop_at(queue, best_priority(queue))
