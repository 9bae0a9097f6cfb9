"""What a blind player answers."""

from typing import NamedTuple

from dealpool.games.moves import Line, Move


class Advice(NamedTuple):
    move: Move | None
    """None if no move is of any use."""
    chance: float
    """The chance, from 0 to 1, of a win if every hint from here on is followed."""
    rest: Line = ()
    """The moves that are meant to follow this one, for as long as no card is turned up."""
