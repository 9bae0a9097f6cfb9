"""The record of each run of `generate`."""

from dataclasses import astuple, dataclass

from sqlalchemy import Connection, delete, func, or_, select

from dealpool.store import versions
from dealpool.store.bulk import insert_rows
from dealpool.store.schema import runs


@dataclass(frozen=True)
class Run:
    """One run of `generate`, and what became of the shuffles that it examined."""

    id: str
    started: str
    """In UTC, as ISO 8601."""
    game: str
    difficulty: str | None
    shuffle: str
    seed: str
    engine: str
    budget: float
    versions: str
    """The versions of dealpool, its grader and the solving libraries."""
    reached: int = 0
    """How many of the seed's shuffles had been examined for its level when the run ended."""
    added: int = 0
    examined: int = 0
    won: int = 0
    lost: int = 0
    undecided: int = 0
    filter: str | None = None
    """What it asked of a deal besides a level, such as "fair deal rated 20-40"."""


def save(connection: Connection, run: Run) -> None:
    connection.execute(delete(runs).where(runs.c.id == run.id))
    if run.filter:
        versions.check_writable(connection, runs.c.filter)
    insert_rows(connection, runs, [astuple(run)])


def find(connection: Connection, run_id: str) -> Run | None:
    row = connection.execute(select(runs).where(runs.c.id == run_id)).first()
    return None if row is None else Run(*row)


def history(connection: Connection, game: str | None) -> list[Run]:
    query = select(runs) if game is None else select(runs).where(runs.c.game == game)
    return [Run(*row) for row in connection.execute(query.order_by(runs.c.started, runs.c.id))]


def reached(connection: Connection, run: Run) -> int:
    """Where this run should resume: the index of the seed's first shuffle still to be examined.

    An earlier run counts only if it kept all that this one wants: its level and its filter are each
    the same, or absent.
    """
    query = select(func.max(runs.c.reached)).where(
        runs.c.game == run.game,
        runs.c.shuffle == run.shuffle,
        runs.c.seed == run.seed,
        or_(runs.c.difficulty.is_(None), runs.c.difficulty == run.difficulty),
        or_(runs.c.filter.is_(None), runs.c.filter == run.filter),
    )
    return connection.scalar(query) or 0
