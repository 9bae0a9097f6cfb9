"""The set of positions that a search has seen, as a hash table of their keys.

It holds whole 64-bit keys, which must be well mixed, and never forgets one. So it can only be
wrong if two positions of one search have the same key.
"""

from dealpool.kernels.growing import Growing, fill_with_zeros, reserve
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Struct

# The table starts small and grows, so that a short search clears little and stays in the cache.
_FIRST_SLOTS = 256
_LARGE_TABLE = 2**18  # slots; a smaller table grows fourfold, and a larger one only doubles
_SLOTS_PER_KEY = 2  # at least
_FREE = 0


class Seen(Struct):
    """The keys of the positions that a search has seen."""

    count: int
    mask: int  # the number of slots in use, less one
    keys: Growing[int]  # in the order in which they came, to fill a larger table from
    slots: Growing[int]  # the hash table


@helper
def forget_all(seen: Seen) -> None:
    """Empty the set. A new one needs this too."""
    seen.count = 0
    _rebuild(seen, _FIRST_SLOTS)


@inlined
def has_seen(seen: Seen, key: int) -> bool:
    return seen.slots[_slot_of(seen, _stored(key))] != _FREE


@inlined
def remember(seen: Seen, key: int) -> bool:
    """Add a key, and say whether it was new."""
    key = _stored(key)
    slot = _slot_of(seen, key)
    if seen.slots[slot] != _FREE:
        return False
    seen.slots[slot] = key
    seen.keys[seen.count] = key
    seen.count += 1
    if _SLOTS_PER_KEY * seen.count > seen.mask + 1:
        _rebuild(seen, (seen.mask + 1) * (2 if seen.mask + 1 >= _LARGE_TABLE else 4))
    return True


@inlined
def _stored(key: int) -> int:
    """The key as the table holds it: 0 marks a free slot, so it is stored as 1."""
    return key + (key == _FREE)


@inlined
def _slot_of(seen: Seen, key: int) -> int:
    """The slot that holds the key, or else the free one where it belongs."""
    slot = key & seen.mask
    while seen.slots[slot] != _FREE and seen.slots[slot] != key:
        slot = (slot + 1) & seen.mask
    return slot


@helper
def _rebuild(seen: Seen, slots: int) -> None:
    """Put every key into a table of so many slots."""
    reserve(seen.slots, slots)
    reserve(seen.keys, slots // _SLOTS_PER_KEY + 1)
    seen.mask = slots - 1
    fill_with_zeros(seen.slots, slots)
    for index in range(seen.count):
        seen.slots[_slot_of(seen, seen.keys[index])] = seen.keys[index]
