"""Drawing the deals that are nearest to a win rate. It costs the same in a pool of any size."""

import random
from functools import lru_cache
from typing import Any

from sqlalchemy import BigInteger, Connection, Date, Select, and_, bindparam, exists, select, tuple_

from dealpool.deals import dates
from dealpool.deals.deal import Deal
from dealpool.deals.filters import Filter
from dealpool.deals.win_rates import ALWAYS, CASUAL_SKILL, chance, elo_at
from dealpool.games.ids import deal_id
from dealpool.store import drawing, rows
from dealpool.store.schema import deals, results

_random = random.SystemRandom()
_NEIGHBOURS = 12  # how many deals are looked at on each side, at least
_AS_NEAR = 2  # Win rates that differ by so few points are as good as each other.
_QUERIES_KEPT = 64


def nearest(
    connection: Connection, wanted: Filter, percent: int, count: int, player: str | None
) -> list[Deal]:
    """Up to `count` graded deals, at random among the nearest that `player` has not played.

    `player` is a hash. The deals are read in both directions from a point in the order of elo and
    id. Its id is random, so that deals of equal elo all get their turn.
    """
    skill = CASUAL_SKILL if wanted.skill is None else wanted.skill
    aim = _random.uniform(max(0, percent - _AS_NEAR / 2), min(percent + _AS_NEAR / 2, ALWAYS))
    parameters = {
        "begun": dates.latest_date_begun(),
        "player": player,
        "count": max(count, _NEIGHBOURS),
        "id": deal_id("any", str(_random.random())),
    }
    queries = _both_ways(wanted, player is not None)

    def around(elo: int) -> dict[str, tuple[float, int]]:
        """By id, each neighbour's distance from the win rate, and its elo."""
        found = (
            row for each in queries for row in connection.execute(each, parameters | {"elo": elo})
        )
        return {row.id: (abs(ALWAYS * chance(row.elo, skill) - percent), row.elo) for row in found}

    if not (near := around(round(elo_at(aim, skill)))):
        return []
    limit = sorted(near.values())[min(count, len(near)) - 1][0] + _AS_NEAR
    # So far they are the first of their elo, which in a large pool would always be the same few.
    chosen = _random.choice([elo for distance, elo in near.values() if distance <= limit])
    near = {its_id: each for its_id, each in near.items() if each[1] != chosen} | around(chosen)
    ids = [its_id for its_id, (distance, _) in near.items() if distance <= limit]
    return rows.get_all(connection, _random.sample(ids, min(count, len(ids))))


@lru_cache(_QUERIES_KEPT)
def _both_ways(wanted: Filter, is_for_a_player: bool) -> list[Select[Any]]:
    others = [
        rows.NOT_RETIRED,
        *rows.of_the_level_and_tag(wanted),
        *rows.narrowing(wanted),
        drawing.not_reserved_after(bindparam("begun", type_=Date)),
    ]
    if is_for_a_player:
        played = (results.c.player == bindparam("player"), results.c.deal_id == deals.c.id)
        others.append(~exists().where(*played))
    query = select(deals.c.id, deals.c.elo).limit(bindparam("count", type_=BigInteger))
    query = query.where(deals.c.game == wanted.game, drawing.unindexed(and_(*others)))
    place, point = tuple_(deals.c.elo, deals.c.id), tuple_(bindparam("elo"), bindparam("id"))
    return [
        query.where(place >= point).order_by(deals.c.elo, deals.c.id),
        query.where(place < point).order_by(deals.c.elo.desc(), deals.c.id.desc()),
    ]
