"""Counting what a pool holds."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, func, select

from dealpool.filters import Filter
from dealpool.levels import Difficulty
from dealpool.store import runs
from dealpool.store.schema import deals

UNGRADED = "ungraded"
RATING_BAND = 10
_BANDS = 10
_LEVELS = (*(level.value for level in Difficulty), UNGRADED)
_SHUFFLE_COUNTS = ("examined", "won", "lost", "undecided")


@dataclass(frozen=True)
class GameStats:
    """One game's deals, and the shuffles that `generate` examined to find them."""

    game: str
    deals: int
    """On offer: retired deals are counted in `retired` and nowhere else."""
    retired: int
    levels: dict[str, int]
    """Deals at each level, and `ungraded`."""
    ratings: dict[str, list[int]]
    """For each level, the deals rated 0-9, 10-19 and so on up to 90-100."""
    examined: int
    won: int
    lost: int
    undecided: int
    lean: float
    """The largest share of winnable shuffles that can have been passed over as undecided."""


@dataclass(frozen=True)
class Stats:
    """The totals of a pool, and its figures for each game."""

    deals: int
    retired: int
    examined: int
    won: int
    lost: int
    undecided: int
    games: list[GameStats]


def gather(connection: Connection, game: str | None) -> Stats:
    grade = (deals.c.game, deals.c.retired, deals.c.difficulty, deals.c.rating)
    query = select(*grade, func.count()).group_by(*grade)
    groups, history = defaultdict(list), defaultdict(list)
    for name, *group in connection.execute(query.where(deals.c.game == game) if game else query):
        groups[name].append(group)
    for run in runs.history(connection, game):
        history[run.game].append(run)
    games = [_game_stats(name, groups[name], history[name]) for name in sorted({*groups, *history})]
    return Stats(**_totals(games, ("deals", "retired", *_SHUFFLE_COUNTS)), games=games)


def offered(connection: Connection, wanted: Filter) -> int:
    """The unretired deals of a game or of one of its levels, counted one by one."""
    query = select(func.count()).where(deals.c.game == wanted.game, deals.c.retired.is_(False))
    if wanted.difficulty is not None:
        query = query.where(deals.c.difficulty == wanted.difficulty)
    return connection.scalar(query) or 0


def _game_stats(game: str, groups: list[list[Any]], history: list[runs.Run]) -> GameStats:
    retired = 0
    levels = dict.fromkeys(_LEVELS, 0)
    ratings = {level.value: [0] * _BANDS for level in Difficulty}
    for is_retired, difficulty, rating, count in groups:
        if is_retired:
            retired += count
            continue
        levels[difficulty if difficulty in ratings else UNGRADED] += count
        if difficulty in ratings and isinstance(rating, int):
            ratings[difficulty][max(0, min(rating // RATING_BAND, _BANDS - 1))] += count
    counts = _totals(history, _SHUFFLE_COUNTS)
    lean = counts["undecided"] / max(1, counts["won"] + counts["undecided"])
    return GameStats(game, sum(levels.values()), retired, levels, ratings, **counts, lean=lean)


def _totals(records: list[Any], names: Iterable[str]) -> dict[str, int]:
    return {name: sum(getattr(record, name) for record in records) for name in names}
