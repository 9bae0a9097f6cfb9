"""How a simulated player picks a move: by chance, leaning towards the moves that it likes."""

from typing import Any

import numpy as np

from dealpool.compiled.jit import inlined

Record = Any
"""One element of a structured array, whose fields kernels use as attributes."""

MIND = np.dtype(
    [
        ("dice", np.uint64),
        ("care", np.int64),  # each point of a move's score makes it 2**care times as likely
        ("choice", np.int64),
        ("weight", np.int64),  # of all the moves considered this turn
        ("is_restless", np.bool_),  # whether it now and then goes against the usual advice
    ],
    align=True,
)

# A move is one integer: a card, and the columns that it leaves and joins.
NO_MOVE = -1
DEAL_STOCK = -2
FOUNDATION_COLUMN = 0xFF
_FIELD_BITS = 8
_FIELD = 0xFF

_SCORE_LIMIT = 6  # keeps a turn's total weight, times a throw, within 63 bits
_THROW_BITS = 30
_TEMPTATION = 8  # a restless player gives in on one turn in this many

# The dice are Knuth's MMIX generator. Only its high bits are good, so only they are used.
_MULTIPLIER = np.uint64(6364136223846793005)
_INCREMENT = np.uint64(1442695040888963407)
_UNUSED_BITS = np.uint64(64 - _THROW_BITS)


@inlined
def pack_move(card: int, source: int, target: int) -> int:
    return card | source << _FIELD_BITS | target << 2 * _FIELD_BITS


@inlined
def unpack_move(move: int) -> tuple[int, int, int]:
    return move & _FIELD, move >> _FIELD_BITS & _FIELD, move >> 2 * _FIELD_BITS


@inlined
def throw(mind: Record, sides: int) -> int:
    """A random number from 0 up to but not including `sides`."""
    mind.dice = mind.dice * _MULTIPLIER + _INCREMENT
    return int(np.int64(mind.dice >> _UNUSED_BITS)) * sides >> _THROW_BITS


@inlined
def consider(mind: Record, move: int, score: int) -> None:
    """Weigh one more move. Taking it with its share of the weight so far needs no list of moves."""
    points = min(max(score, -_SCORE_LIMIT), _SCORE_LIMIT) + _SCORE_LIMIT
    weight = 1 << mind.care * points
    mind.weight += weight
    if_taken = throw(mind, mind.weight) - weight >> 63  # a mask, as a branch would be mispredicted
    mind.choice ^= (mind.choice ^ move) & if_taken


@inlined
def has_choice(mind: Record) -> bool:
    return bool(mind.weight)


@inlined
def is_tempted(mind: Record) -> bool:
    """Whether to go against the usual advice on this turn."""
    return bool(mind.is_restless) and throw(mind, _TEMPTATION) == 0
