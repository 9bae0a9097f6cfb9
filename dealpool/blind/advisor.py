"""`advise`: the one kernel through which every family's blind player is asked for a move."""

from typing import NamedTuple, Protocol

from dealpool.kernels.bits import mix
from dealpool.kernels.jit import inlined, kernel
from dealpool.kernels.methods import compile_methods
from dealpool.kernels.records import Work
from dealpool.search.call import ENDLESS, Call, first_of_waste
from dealpool.search.outcome import UNDECIDED

THOUSAND = 1000  # Kernels give a chance in thousandths.
_SEED_MASK = 2**56 - 1  # so that adding a count to a seed never overflows


class Advisor(Protocol[Work]):  # type: ignore[misc]
    """A family's blind player, as a NamedTuple of its rules whose method Numba compiles.

    Following its advice must never go in circles. Either each move is progress by itself, or the
    advice is a *plan*, which ends by showing a new card and is followed to that end.
    """

    def choose_move(self, call: Call, work: Work, seed: int) -> None:
        """Put a move into the empty `call.line`, unless none is of use, and set `call.chance`.

        The moves that are meant to follow may be added after it, to explain it.

        The answer may depend only on the call's table, unseen cards and budget, and on the seed.
        The work is bounded, so it needs no slices.
        """


compile_methods(Advisor.choose_move, inline=True)


class Calibration(NamedTuple):
    """Turns the share of guesses won into the real chance of a win.

    The real odds are `factor * odds ** power`, where `odds` is the guesses won per guess lost.
    """

    factor: float = 1.0
    power: float = 1.0


@kernel
def advise(advisor: Advisor[Work], call: Call, work: Work) -> int:
    """Choose a move. Advice proves nothing, so the verdict is always `UNDECIDED`."""
    call.line.length = call.chance = 0
    call.slice = ENDLESS
    advisor.choose_move(call, work, _seed(call))
    return UNDECIDED


@inlined
def calibrated_chance(calibration: Calibration, wins: int, samples: int) -> int:
    """The chance of a win in thousandths, after `wins` of `samples` guesses were won.

    Half a win and half a loss are added, so that the odds are never zero or infinite.
    """
    odds = calibration.factor * ((wins + 0.5) / (samples - wins + 0.5)) ** calibration.power
    return int(THOUSAND * odds / (1 + odds) + 0.5)


@inlined
def _seed(call: Call) -> int:
    """A hash of what is in sight, so that the same sight always gets the same advice.

    The waste and the stock count as one row, so dealing through known cards keeps the seed, and
    with it the choice of the card that the player is dealing towards.
    """
    table, seed = call.table, mix(call.play)
    for column in range(table.columns):
        seed = mix(seed ^ table.heights[column])
    for place in range(first_of_waste(table) + table.waste + table.stock):
        seed = mix(seed ^ table.cards[place])
    return seed & _SEED_MASK
