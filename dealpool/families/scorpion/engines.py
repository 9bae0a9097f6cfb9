"""Which rules have the second engine. Asking does not load OR-Tools."""

from dealpool.games.scorpion import Scorpion

CPSAT_ENGINE = "cpsat"


def has_cpsat_model(game: Scorpion) -> bool:
    return not game.deal_only_when_stuck
