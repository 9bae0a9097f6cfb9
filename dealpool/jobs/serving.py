"""The next deal for a player: one that they have not played, at a win rate that suits them."""

import logging
from dataclasses import dataclass

from dealpool.deals.deal import Deal
from dealpool.deals.filters import Filter
from dealpool.deals.win_rates import skill_from
from dealpool.formats.results import parse_player
from dealpool.jobs.fetching import check_count, nothing_matches
from dealpool.store import Connection, results
from dealpool.store.backend import Backend
from dealpool.store.nearest import nearest

log = logging.getLogger(__name__)

_MORE_THAN_ANY_POOL = 2**62


@dataclass(frozen=True)
class Skill:
    """How well a player plays one game."""

    player: str
    game: str
    skill: int
    """The elo of the deals that they win half of the time. It starts at 1,500."""
    plays: int
    """Their first tries at its deals."""


def skills(connection: Connection, player: str | int, game: str | None) -> list[Skill]:
    """A player's skill at one game, or else at each that they have played."""
    played = results.of_player(connection, parse_player(player))
    found = []
    for name in [game] if game else sorted(played):
        counts = played.get(name, [])
        graded = [(elo, plays, wins) for elo, plays, wins in counts if elo is not None]
        found.append(Skill(str(player), name, skill_from(graded), sum(n for _, n, _ in counts)))
    return found


def serve(
    backend: Backend, wanted: Filter, is_nearest: bool, count: int, player: str | int | None
) -> list[Deal]:
    """Deals of the wanted win rate or, if `is_nearest`, of the nearest rates that there are.

    A `player` sets the skill, unless the filter has one. Their deals come again only once they
    have played all.
    """
    check_count(count)
    assert wanted.win_rate
    aim, count = sum(wanted.win_rate) // 2, min(count, _MORE_THAN_ANY_POOL)
    with backend.snapshot() as connection:
        if player is not None and wanted.skill is None:
            wanted = wanted._replace(skill=skills(connection, player, wanted.game)[0].skill)
        wanted = wanted._replace(win_rate=None) if is_nearest else wanted
        hashed = None if player is None else parse_player(player)
        deals = nearest(connection, wanted, aim, count, hashed)
        if hashed and not deals and (deals := nearest(connection, wanted, aim, count, None)):
            generate = wanted.command("generate")
            log.warning("That player has played every such deal; add more with %s.", generate)
        if not deals:
            raise nothing_matches(connection, wanted, needs_grades=True)
    return deals
