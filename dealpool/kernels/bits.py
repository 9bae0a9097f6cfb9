"""Sets of cards as 64-bit words, and hashing.

Every word is a signed integer, because Numba turns a mix of signed and unsigned ones into floats.
"""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numba import types
from numba.extending import intrinsic

from dealpool.kernels.jit import inlined

# The constants of SplitMix64 (Steele, Lea and Flood, 2014).
_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MULTIPLIER = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MULTIPLIER = np.uint64(0x94D049BB133111EB)

# Numba's `intrinsic`, with the signature that callers see.
_of_a_word: Callable[[Any], Callable[[int], int]] = intrinsic
_of_three_words: Callable[[Any], Callable[[int, int, int], int]] = intrinsic

widened = cast(Callable[[int], int], np.int64)
"""A narrow field's value in 64 bits, so that a helper that is given it is not compiled again."""
unsigned = cast(Callable[[int], int], np.uint64)
"""An index that is never negative, which spares the test for counting from an array's end."""


@_of_a_word
def popcount(_typing: Any, _word: Any) -> Any:
    """How many bits of a word are set. For compiled code only."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), generate


@_of_a_word
def lowest(_typing: Any, _word: Any) -> Any:
    """The place of a word's lowest set bit, or 64 if it has none. For compiled code only."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), generate


@_of_a_word
def highest(_typing: Any, _word: Any) -> Any:
    """The place of a word's highest set bit, or -1 if it has none. For compiled code only."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        zeros = builder.ctlz(arguments[0], context.get_constant(types.boolean, False))
        return builder.sub(context.get_constant(types.int64, 63), zeros)

    return types.int64(types.int64), generate


@_of_three_words
def either(_typing: Any, _condition: Any, _first: Any, _second: Any) -> Any:
    """`first if condition else second` with no branch, for conditions that are hard to predict."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        chosen = builder.select(*arguments)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return types.int64(types.boolean, types.int64, types.int64), generate


@inlined
def bit(place: int) -> int:
    return 1 << place


@inlined
def has(word: int, place: int) -> bool:
    return word >> place & 1 != 0


@inlined
def without_lowest(word: int) -> int:
    """A set less its `lowest` member."""
    return word & word - 1


@inlined
def mix(word: int) -> int:
    """Scramble a word into a hash, one to one. Given a counter, it makes random numbers."""
    mixed = np.uint64(word) + _GOLDEN_RATIO
    mixed = (mixed ^ mixed >> np.uint64(30)) * _FIRST_MULTIPLIER
    mixed = (mixed ^ mixed >> np.uint64(27)) * _SECOND_MULTIPLIER
    return np.int64(mixed ^ mixed >> np.uint64(31))  # type: ignore[return-value]
