"""The record of each run of `generate`."""

from dataclasses import asdict, dataclass

from sqlalchemy import Connection, delete, insert, or_, select

from dealpool.games.shuffles import Shuffles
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
    """Of dealpool, its grader and the libraries that solve."""
    reached: int = 0
    """How many of the seed's shuffles had been examined for its level when the run ended."""
    added: int = 0
    examined: int = 0
    won: int = 0
    lost: int = 0
    undecided: int = 0


def save(connection: Connection, run: Run) -> None:
    connection.execute(delete(runs).where(runs.c.id == run.id))
    connection.execute(insert(runs), asdict(run))


def find(connection: Connection, run_id: str) -> Run | None:
    row = connection.execute(select(runs).where(runs.c.id == run_id)).first()
    return None if row is None else Run(*row)


def history(connection: Connection, game: str | None) -> list[Run]:
    query = select(runs) if game is None else select(runs).where(runs.c.game == game)
    return [Run(*row) for row in connection.execute(query.order_by(runs.c.started, runs.c.id))]


def reached(connection: Connection, shuffles: Shuffles, difficulty: str | None) -> int:
    """The first of these shuffles that no run has examined for deals of this level, or of any."""
    query = select(runs.c.reached, runs.c.examined).where(
        runs.c.game == shuffles.game.name,
        runs.c.shuffle == shuffles.name,
        runs.c.seed == shuffles.seed,
        or_(runs.c.difficulty.is_(None), runs.c.difficulty == difficulty),
    )
    covered = examined = 0
    for stop, count in connection.execute(query.order_by(runs.c.reached)):
        examined += count
        if examined >= stop:  # If not, release 1.0.0 went on from where another level had stopped.
            covered = stop
    return covered
