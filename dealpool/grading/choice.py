"""How a simulated player picks a move: by chance, leaning towards the moves that it likes."""

from dealpool.kernels.bits import either, unsigned, widened
from dealpool.kernels.codes import Code
from dealpool.kernels.jit import inlined
from dealpool.kernels.records import Struct, UInt64

_SCORE_LIMIT = 6  # keeps a turn's total weight, times a throw, within 63 bits
_GREEDY_OFFSET = 2**32  # makes any score a weight above 0
_THROW_BITS = 30
_TEMPTATION = 8  # a restless player gives in on one turn in this many

# The dice are Knuth's MMIX generator. Only its high bits are good, so only they are used.
_MULTIPLIER = unsigned(6364136223846793005)
_INCREMENT = unsigned(1442695040888963407)
_UNUSED_BITS = unsigned(64 - _THROW_BITS)


class Chooser(Struct):
    """A player's dice and temper, and the choice that it is making."""

    dice: UInt64  # the state of its random numbers
    care: int  # each point of a move's score makes it 2**care times as likely
    choice: Code  # the move picked so far this turn
    weight: int  # of all the moves considered this turn
    is_restless: bool  # whether it now and then goes against the usual advice


@inlined
def throw(chooser: Chooser, sides: int) -> int:
    """A random number from 0 up to but not including `sides`."""
    chooser.dice = chooser.dice * _MULTIPLIER + _INCREMENT
    return widened(chooser.dice >> _UNUSED_BITS) * sides >> _THROW_BITS


@inlined
def consider(chooser: Chooser, move: Code, score: int) -> None:
    """Add a move to this turn's random choice. A higher score makes it likelier.

    The move becomes the choice with a chance of its weight over the total so far. That picks each
    move in proportion to its weight, and needs no list of moves.
    """
    points = min(max(score, -_SCORE_LIMIT), _SCORE_LIMIT) + _SCORE_LIMIT
    weight = 1 << chooser.care * points
    chooser.weight += weight
    chooser.choice = either(throw(chooser, chooser.weight) < weight, move, chooser.choice)


@inlined
def prefer(chooser: Chooser, move: Code, score: int) -> None:
    """As `consider`, for a player who always makes the best move. `weight` holds the top score."""
    is_best = score + _GREEDY_OFFSET > chooser.weight
    chooser.choice = move if is_best else chooser.choice
    chooser.weight = max(chooser.weight, score + _GREEDY_OFFSET)


@inlined
def has_choice(chooser: Chooser) -> bool:
    """Whether any move has been considered this turn."""
    return bool(chooser.weight)


@inlined
def is_tempted(chooser: Chooser) -> bool:
    """Whether to go against the usual advice on this turn."""
    return chooser.is_restless and throw(chooser, _TEMPTATION) == 0


@inlined
def is_reckless(chooser: Chooser) -> bool:
    return chooser.is_restless and not chooser.care
