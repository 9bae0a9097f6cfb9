"""A priority queue for small whole priorities: lowest first, and newest first among equals."""

import numpy as np

from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Record, record_type

_END = -1


def queue_type(priorities: int, capacity: int) -> np.dtype[np.void]:
    """A queue that holds up to `capacity` 64-bit items at once, at 12 bytes each."""
    return record_type(
        count=np.int64,
        best=np.int64,  # no item has a lower priority
        used=np.int64,  # entries that have ever held an item
        spare=np.int64,  # a list of the entries that are free again
        heads=(np.int32, priorities),  # a list of entries for each priority
        links=(np.int32, capacity),
        items=(np.int64, capacity),
    )


@helper
def clear(queue: Record) -> None:
    """Empty the queue. A new one needs this too."""
    queue.count = queue.used = 0
    queue.best = len(queue.heads)
    queue.spare = _END
    for priority in range(len(queue.heads)):
        queue.heads[priority] = _END


@inlined
def room(queue: Record) -> int:
    """How many more items fit."""
    free: int = len(queue.items) - queue.count
    return free


@inlined
def push(queue: Record, priority: int, item: int) -> None:
    """Add an item to a queue that has room. A priority out of range counts as the nearest one."""
    priority = max(0, min(priority, len(queue.heads) - 1))
    entry = queue.spare
    if entry == _END:
        entry = queue.used
        queue.used += 1
    else:
        queue.spare = queue.links[entry]
    queue.items[entry] = item
    queue.links[entry] = queue.heads[priority]
    queue.heads[priority] = entry
    queue.best = min(queue.best, priority)
    queue.count += 1


@inlined
def holds(queue: Record, priority: int) -> bool:
    return bool(queue.heads[priority] != _END)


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
    entry = queue.heads[priority]
    queue.heads[priority] = queue.links[entry]
    queue.links[entry] = queue.spare
    queue.spare = entry
    queue.count -= 1
    item: int = queue.items[entry]
    return item


@inlined
def pop(queue: Record) -> int:
    """Take the best item of a queue that is not empty."""
    return pop_at(queue, best_priority(queue))
