"""A priority queue for small whole priorities: lowest first, and newest first among equals."""

from dealpool.kernels.growing import Growing, reserve
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Array, Int32, Struct, sized

PRIORITIES = 2048
_END = -1


class Queue(Struct):
    """A queue of 64-bit items, at 12 bytes each. The items of one priority form a linked list."""

    count: int
    best: int  # no item has a lower priority
    used: int  # entries that have ever held an item
    spare: int  # the first in a list of the entries that are free again
    firsts: Array[Int32] = sized(PRIORITIES)  # the first entry of each priority
    links: Growing[Int32]  # the entry after each entry
    items: Growing[int]


@helper
def clear(queue: Queue) -> None:
    """Empty the queue. A new one needs this too."""
    queue.count = queue.used = 0
    queue.best = len(queue.firsts)
    queue.spare = _END
    for priority in range(len(queue.firsts)):
        queue.firsts[priority] = _END


@helper
def make_room(queue: Queue, count: int) -> None:
    """Reserve memory for `count` more items. `push` does not check."""
    reserve(queue.links, queue.count + count)
    reserve(queue.items, queue.count + count)


@inlined
def push(queue: Queue, priority: int, item: int) -> None:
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
def holds(queue: Queue, priority: int) -> bool:
    """Whether the queue has an item of this priority."""
    return queue.firsts[priority] != _END


@inlined
def best_priority(queue: Queue) -> int:
    """The lowest priority in a queue that is not empty."""
    priority = queue.best
    while not holds(queue, priority):
        priority += 1
    queue.best = priority
    return priority


@inlined
def pop_at(queue: Queue, priority: int) -> int:
    """Take the newest item of a priority that the queue holds."""
    entry = queue.firsts[priority]
    queue.firsts[priority] = queue.links[entry]
    queue.links[entry] = queue.spare
    queue.spare = entry
    queue.count -= 1
    return queue.items[entry]


@inlined
def pop(queue: Queue) -> int:
    """Take the best item of a queue that is not empty."""
    return pop_at(queue, best_priority(queue))
