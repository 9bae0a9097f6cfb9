"""The table of positions that a search has seen.

It holds whole 64-bit keys, which must be well mixed, and never forgets one. So it can only be
wrong if two positions of one search have the same key.
"""

import numpy as np

from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Record, record_type

# The table starts small and grows, so that a short search clears little and stays in the cache.
_FIRST_SLOTS = 256
_GROWTH = 4
_SLOTS_PER_KEY = 2
_FREE = 0


def seen_type(capacity: int) -> np.dtype[np.void]:
    """A table of up to `capacity` keys, a power of two, at 24 bytes each."""
    return record_type(
        count=np.int64,
        mask=np.int64,
        keys=(np.int64, capacity),
        slots=(np.int64, max(_SLOTS_PER_KEY * capacity, _FIRST_SLOTS)),
    )


@helper
def forget_all(seen: Record) -> None:
    """Empty the table. A new one needs this too."""
    seen.count = 0
    seen.mask = _FIRST_SLOTS - 1
    for slot in range(_FIRST_SLOTS):
        seen.slots[slot] = _FREE


@inlined
def is_full(seen: Record) -> bool:
    return bool(seen.count == len(seen.keys))


@inlined
def has_seen(seen: Record, key: int) -> bool:
    return bool(seen.slots[_slot_of(seen, _stored(key))] != _FREE)


@inlined
def remember(seen: Record, key: int) -> bool:
    """Add a key to a table that is not full, and say whether it was new."""
    key = _stored(key)
    slot = _slot_of(seen, key)
    if seen.slots[slot] != _FREE:
        return False
    seen.slots[slot] = key
    seen.keys[seen.count] = key
    seen.count += 1
    if _SLOTS_PER_KEY * seen.count > seen.mask + 1:
        _grow(seen)
    return True


@inlined
def _stored(key: int) -> int:
    return key + (key == _FREE)


@inlined
def _slot_of(seen: Record, key: int) -> int:
    slot: int = key & seen.mask
    while seen.slots[slot] != _FREE and seen.slots[slot] != key:
        slot = (slot + 1) & seen.mask
    return slot


@helper
def _grow(seen: Record) -> None:
    seen.mask = min(_GROWTH * (seen.mask + 1), len(seen.slots)) - 1
    for slot in range(seen.mask + 1):
        seen.slots[slot] = _FREE
    for index in range(seen.count):
        seen.slots[_slot_of(seen, seen.keys[index])] = seen.keys[index]
