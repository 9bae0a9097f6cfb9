"""Counting what a pool holds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import Connection, case, false, func, select

from dealpool.deals import dates
from dealpool.deals.filters import Filter
from dealpool.deals.levels import Difficulty
from dealpool.games.shuffles import CRAFTED
from dealpool.store import drawing, rows, runs
from dealpool.store.schema import ANY, dailies, deals

UNGRADED = "ungraded"
RATING_BAND = 10
_BANDS = 10
_LEVELS = (*(level.value for level in Difficulty), UNGRADED)
_SHUFFLE_COUNTS = ("examined", "won", "lost", "undecided")


@dataclass(frozen=True)
class Calendar:
    """The daily deals of one game and level."""

    difficulty: str | None
    last_date: str
    days_left: int
    """Fixed dates after today, in UTC."""
    unused: int
    """Unretired deals of its game and level that no calendar has."""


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
    """At most this share of the winnable shuffles was missed: `undecided / (won + undecided)`."""
    fair: int = 0
    fair_share: float | None = None
    """`fair`, as a share of the unretired deals that have been tested; None if none has."""
    calendars: list[Calendar] = field(default_factory=list)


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
    games = [_with_fair_and_calendars(connection, figures) for figures in games]
    return Stats(**_totals(games, ("deals", "retired", *_SHUFFLE_COUNTS)), games=games)


def offered(connection: Connection, wanted: Filter) -> int:
    """Count one game's unretired deals that match, from the rows and not from a shelf's size."""
    return rows.count(connection, drawing.on_offer(wanted))


def _with_fair_and_calendars(connection: Connection, figures: GameStats) -> GameStats:
    judged = (deals.c.game == figures.game, deals.c.fair.is_not(None), deals.c.retired == false())
    query = select(func.count(), func.count(case((deals.c.fair, 1)))).where(*judged)
    total, fair = connection.execute(query).one()
    share, calendars = fair / total if total else None, list(_calendars(connection, figures))
    return replace(figures, fair=fair, fair_share=share, calendars=calendars)


def _calendars(connection: Connection, figures: GameStats) -> Iterator[Calendar]:
    of_the_game = dailies.c.game == figures.game
    is_used = deals.c.id.in_(select(dailies.c.deal_id).where(of_the_game))
    days_left = func.count(case((dailies.c.date > dates.now().date(), 1)))
    query = select(dailies.c.difficulty, func.max(dailies.c.date), days_left).where(of_the_game)
    query = query.group_by(dailies.c.difficulty).order_by(dailies.c.difficulty)
    for level, last_date, days in connection.execute(query).all():
        wanted = Filter(figures.game, level or None)
        used = rows.count(connection, [is_used, rows.NOT_RETIRED, *rows.matching(wanted)])
        on_offer = figures.deals if level == ANY else figures.levels.get(level, 0)
        yield Calendar(wanted.difficulty, str(last_date), days, on_offer - used)


def _game_stats(game: str, groups: list[list[Any]], history: list[runs.Run]) -> GameStats:
    """A game's figures from its runs, and `groups` of `[retired, level, rating, count]`."""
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
    counts = _totals([run for run in history if run.shuffle != CRAFTED], _SHUFFLE_COUNTS)
    lean = counts["undecided"] / max(1, counts["won"] + counts["undecided"])
    return GameStats(game, sum(levels.values()), retired, levels, ratings, **counts, lean=lean)


def _totals(records: list[Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: sum(getattr(record, name) for record in records) for name in names}
