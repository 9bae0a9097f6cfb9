"""Which house rules have a CP-SAT model. It stands apart so that asking loads no solver."""

from dealpool.games.scorpion import Scorpion

CPSAT_ENGINE = "cpsat"


def has_cpsat_model(game: Scorpion) -> bool:
    return not game.deal_only_when_stuck
