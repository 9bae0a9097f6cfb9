"""A Ctrl-C at each place where Python may deliver one, and not only where a signal chances to."""

import gc
import itertools
import subprocess
import sys
import time

import pytest
from sqlalchemy import text

from dealpool import NotFoundError, Pool
from dealpool.pool import backend_of
from dealpool.store.backend import waiting_until
from tests.support import PATIENCE_SECONDS, sql


def interrupt(action, step):
    """Run `action`, with a Ctrl-C at that step: as a function starts, or a built-in one returns.

    Returns the interrupt and the name of the module where it fell, or None if it ended sooner.
    """
    steps, fell_in = itertools.count(), []

    def at_each_step(frame, event, _):
        if event in ("call", "c_return") and next(steps) == step:
            fell_in.append(frame.f_globals.get("__name__"))
            raise KeyboardInterrupt

    gc.disable()  # Python drops a Ctrl-C that falls in a finalizer.
    try:
        sys.setprofile(at_each_step)
        action()
    except KeyboardInterrupt as interruption:
        return interruption, *fell_in
    finally:
        sys.setprofile(None)
        gc.enable()
    assert fell_in == []
    return None


def test_a_write_that_is_interrupted_anywhere_is_whole_or_undone_and_frees_the_pool(pool, db):
    sql(db, "CREATE TABLE marks (step INTEGER)")
    ours = backend_of(pool)

    def write(step):
        with ours.writing() as connection:
            connection.execute(text("INSERT INTO marks VALUES (:step)"), [{"step": step}] * 2)
            connection.scalar(text("SELECT id FROM deals"))

    def count(connection, step):
        return connection.scalar(text(f"SELECT count(*) FROM marks WHERE step = {step}"))

    counts = set()
    with Pool(db) as other:
        for step in itertools.count():
            write(-1)  # It opens a connection, so that each step is the same each time.
            if not (ending := interrupt(lambda step=step: write(step), step)):
                break
            if ending[1] == "contextlib":  # A `with` that is cut off ends when its traceback does.
                del ending
                gc.collect()
            assert ours.engine.pool.checkedout() == 0
            with ours.reading() as connection:
                seen = count(connection, step)
            with waiting_until(time.monotonic() + 30), backend_of(other).writing() as connection:
                assert count(connection, step) == seen
            counts.add(seen)
    assert counts == {0, 2}


def test_an_error_while_a_program_handles_ctrl_c_stays_that_error(pool):
    def fail():
        with backend_of(pool).reading():
            raise NotFoundError

    try:
        raise KeyboardInterrupt
    except KeyboardInterrupt:
        with pytest.raises((NotFoundError, KeyboardInterrupt)) as raised:
            fail()
    assert raised.type is NotFoundError


INTERRUPT_A_WAIT = """
import sys, time
from dealpool.parallel.batches import each

def once_the_futures_are_locked(frame, event, _):
    if frame.f_code.co_qualname == "_AcquireFutures.__exit__":
        raise KeyboardInterrupt

sys.setprofile(once_the_futures_are_locked)
try:
    list(each(time.sleep, [5, 5], jobs=2))
except KeyboardInterrupt:
    sys.exit(130)
"""


def test_a_ctrl_c_that_leaves_the_futures_locked_still_ends_the_program():
    ran = subprocess.run([sys.executable, "-c", INTERRUPT_A_WAIT], timeout=PATIENCE_SECONDS)
    assert ran.returncode == 130
