"""Win rates, and the Elo scale on which a deal meets a player's skill."""

import math
from collections.abc import Sequence

from dealpool.deals.levels import ELO_PER_LOGIT, HIGHEST_ELO, MIDDLE_ELO
from dealpool.errors import InputError, quote

CASUAL_SKILL = MIDDLE_ELO
"""Of the player that a `win_rate` is about, who makes the obvious moves and never undoes."""
USUAL_WIN_RATE = 70
"""What a player is served at, unless another rate is asked for."""
ALWAYS = 100

_SKILL_SPREAD = 400  # how far players are taken to lie from the casual one, before any result


def chance(elo: float, skill: float = CASUAL_SKILL) -> float:
    """How often a player of this skill wins a deal of this Elo, from 0 to 1."""
    return 1 / (1 + math.exp((elo - skill) / ELO_PER_LOGIT))


def win_rate(elo: int, skill: int = CASUAL_SKILL) -> int:
    return round(ALWAYS * chance(max(0, min(elo, HIGHEST_ELO)), skill))


def elo_at(percent: float, skill: int) -> float:
    """The Elo of a deal that is won this often. It stays on the scale, even for 0 and 100."""
    if not 0 < percent < ALWAYS:
        return HIGHEST_ELO if percent <= 0 else 0
    elo = skill + ELO_PER_LOGIT * math.log((ALWAYS - percent) / percent)
    return max(0, min(elo, HIGHEST_ELO))


def elos_of(low: int, high: int, skill: int) -> tuple[int, int]:
    """The lowest and highest Elo whose win rate, once rounded, lies from `low` to `high`."""
    return math.ceil(elo_at(high + 0.5, skill)), math.floor(elo_at(low - 0.5, skill))


def parse_skill(skill: float | str) -> int:
    try:
        if 0 <= float(skill) <= HIGHEST_ELO:
            return round(float(skill))
    except ValueError:
        pass
    raise InputError(f"A skill is an Elo from 0 to {HIGHEST_ELO}, not {quote(str(skill))}.")


def skill_from(results: Sequence[tuple[int, int, int]]) -> int:
    """The most probable skill, given for each Elo how many such deals were played, and won."""
    low, high = 0, HIGHEST_ELO
    while low < high:
        skill = (low + high) // 2
        surprise = sum(wins - plays * chance(elo, skill) for elo, plays, wins in results)
        is_better = surprise / ELO_PER_LOGIT > (skill - CASUAL_SKILL) / _SKILL_SPREAD**2
        low, high = (skill + 1, high) if is_better else (low, skill)
    return low
