"""Moves as kernels hold them, in one 16-bit code.

From the lowest bit: six bits for the card, five for the target and five for the source. Targets
count from `WASTE` and sources from `NO_SOURCE`, so that neither is negative. A move that removes a
*pair* has its second card in the six bits after the first, and the top four bits set.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from dealpool.games.cards import Card
from dealpool.games.moves import DEAL, RESERVE, WASTE, Line, Move, pair
from dealpool.kernels.jit import inlined
from dealpool.kernels.records import UInt16

Code = int
"""One move, packed as above."""
Code16 = UInt16  # the same, in a field that wastes no room
Codes = NDArray[np.uint16]

CODE_BITS = 16
CODE_MASK = (1 << CODE_BITS) - 1
NO_MOVE = -1
NO_SOURCE = RESERVE - 1
DEAL_CODE = 63  # in the place of a card

_CARD_MASK = 63
_COLUMN_MASK = 31
_TARGET_SHIFT = 6
_SOURCE_SHIFT = 11
_CARD_AND_TARGET = (1 << _SOURCE_SHIFT) - 1
_FIRST_PAIR = 15 << 12  # No source is this high.


@inlined
def move_code(card: Card, target: int) -> Code:
    """The code of a card's move to a column, `FOUNDATION`, `CELL` or `WASTE`."""
    return card | (target - WASTE) << _TARGET_SHIFT


@inlined
def waste_code(card: Card) -> Code:
    """The code of a card's move to the waste."""
    return move_code(card, WASTE)


@inlined
def pair_code(card: Card, partner: Card) -> Code:
    return card | partner << _TARGET_SHIFT | _FIRST_PAIR


@inlined
def partner_of(code: Code) -> Card:
    """A pair's second card. For any other move, its only card."""
    return (code >> _TARGET_SHIFT if code >= _FIRST_PAIR else code) & _CARD_MASK


@inlined
def with_source(code: Code, source: int) -> Code:
    """Add the column or pile that the card leaves to a code that names none."""
    return code | (source - NO_SOURCE) << _SOURCE_SHIFT


@inlined
def pack_move(card: Card, source: int, target: int) -> Code:
    return with_source(move_code(card, target), source)


@inlined
def unpack_move(code: Code) -> tuple[Card, int, int]:
    """A move's card, source and target."""
    return card_of(code), source_of(code), target_of(code)


@inlined
def card_of(code: Code) -> Card:
    return code & _CARD_MASK


@inlined
def target_of(code: Code) -> int:
    return (code >> _TARGET_SHIFT & _COLUMN_MASK) + WASTE


@inlined
def source_of(code: Code) -> int:
    return (code >> _SOURCE_SHIFT & _COLUMN_MASK) + NO_SOURCE


def encode_line(line: Iterable[Move]) -> Codes:
    return np.array([_encode(move) for move in line], np.uint16)


def decode_line(codes: Codes, names_sources: bool = True) -> Line:
    """The moves of these codes. Their sources are dropped unless the game names them."""
    return tuple(map(_decode if names_sources else _decode_without_source, codes.tolist()))


def _encode(move: Move) -> Code:
    if move == DEAL:
        return DEAL_CODE
    if move.partner is not None:
        return move.card | move.partner << _TARGET_SHIFT | _FIRST_PAIR
    target = move.target - WASTE
    source = 0 if move.source is None else move.source - NO_SOURCE
    return move.card | target << _TARGET_SHIFT | source << _SOURCE_SHIFT


@cache
def _decode(code: Code) -> Move:
    if code == DEAL_CODE:
        return DEAL
    if code >= _FIRST_PAIR:
        return pair(code & _CARD_MASK, code >> _TARGET_SHIFT & _CARD_MASK)
    target = (code >> _TARGET_SHIFT & _COLUMN_MASK) + WASTE
    source = (code >> _SOURCE_SHIFT & _COLUMN_MASK) + NO_SOURCE
    return Move(code & _CARD_MASK, target, None if source == NO_SOURCE else source)


@cache
def _decode_without_source(code: Code) -> Move:
    return _decode(code if code >= _FIRST_PAIR else code & _CARD_AND_TARGET)
