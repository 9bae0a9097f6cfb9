"""Running the command, and reaching into a pool as another program would."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil
from sqlalchemy import text

from dealpool import Pool, PoolError
from dealpool.deals.deal import with_par
from dealpool.games.cards import format_cards
from dealpool.games.moves import format_line, parse_line
from dealpool.pool import backend_of
from dealpool.store import writing
from dealpool.store.location import locate
from tests.labelled import labelled

COMMAND = (sys.executable, "-m", "dealpool_cli")
PATIENCE_SECONDS = 300  # long enough for a first compile on a busy machine


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def record(self):
        (record,) = self.records
        return record

    def is_one_sentence(self, code, *words):
        assert (self.code, self.out) == (code, "")
        assert self.err.count("\n") == 1
        assert [word for word in words if word not in self.err] == []
        return True


def start(*arguments, before=(), **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*before, *COMMAND, *map(str, arguments)], **pipes | options)


def finish(process):
    try:
        out, err = process.communicate(timeout=PATIENCE_SECONDS)
    finally:
        process.kill()
    return Ran(process.returncode, out, err)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return result


def never_ends(*_):
    """A task for a worker. It fails in the end, so that a test cannot hang."""
    time.sleep(PATIENCE_SECONDS)
    raise AssertionError("nothing stopped this task")


def _is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def all_gone(processes):
    return all(map(_is_gone, processes))


def sql(db, statement, **parameters):
    backend = locate(db)
    try:
        with backend.engine.connect() as connection:
            result = connection.execute(text(statement), parameters)
            return [tuple(row) for row in result] if result.returns_rows else None
    finally:
        backend.engine.dispose()


def dump(db):
    """Everything in a pool."""
    tables = ("deals", "tags", "shelves", "places", "dailies", "runs")
    return {table: sorted(sql(db, f"SELECT * FROM {table}"), key=str) for table in tables}


def ids_in(db):
    return sorted(deal_id for (deal_id,) in sql(db, "SELECT id FROM deals"))


def sample(game, verdict, index=0):
    """The cards and the line of a labelled deal, as text."""
    rows = [
        row for row in labelled("samples.tsv") if (row.game.name, row.verdict) == (game, verdict)
    ]
    return format_cards(rows[index].cards), format_line(rows[index].line)


def set_par(pool, deal):
    """Store the deal's own solution as its par line. Returns the deal as it then is."""
    with backend_of(pool).writing() as connection:
        writing.edit(connection, [deal.id], lambda old: with_par(old, parse_line(deal.solution)))
    return pool.get(deal.id)


def stored(db):
    """How many deals a pool has so far, if it exists yet."""
    try:
        with Pool(db) as pool:
            return pool.stats().deals
    except PoolError:
        return 0


def assert_sound(db):
    """The pool passes its audit, and the counts of its runs agree with its rows."""
    with Pool(db) as pool:
        audit, figures = pool.verify(jobs=1), pool.stats()
        assert audit.faults == []
        assert sum(run.added for run in pool.runs()) == audit.checked == figures.won
        assert figures.examined == figures.won + figures.lost + figures.undecided
        assert len(pool.fetch_many(10**9)) == audit.checked


def assert_same_as_one_clean_run(db, seed, folder):
    with Pool(folder / "clean.db", create=True) as clean, Pool(db) as pool:
        summary = clean.generate(stored(db), seed=seed, grade=False, jobs=1)
        assert pool.stats().examined == summary.examined
    assert ids_in(db) == ids_in(folder / "clean.db")


FIRST_RELEASE = Path(__file__).parent / "releases" / "schema-0001-format-1"
# Root may write anywhere, unless it gives up the right to.
_IS_ROOT = sys.platform == "linux" and os.geteuid() == 0
AS_AN_ORDINARY_USER = ("setpriv", "--bounding-set=-dac_override") if _IS_ROOT else ()


def restore(db, release=FIRST_RELEASE):
    """Put the pool that a release wrote in this place."""
    if db.startswith("postgresql"):
        import psycopg

        with psycopg.connect(db) as connection:
            connection.execute((release / "postgresql.sql").read_text(encoding="utf-8"))
    else:
        shutil.copy(release / "pool.sqlite", db)


@contextmanager
def write_lock(db):
    """Hold the writers' lock, as another process would."""
    backend = locate(db)
    try:
        with backend.writing():
            yield
    finally:
        backend.engine.dispose()
