import itertools
import os
import random
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from subprocess import PIPE

import psutil
import pytest

from dealpool import Pool, WorkerError
from dealpool.parallel.batches import each
from tests.support import (
    all_gone,
    assert_same_as_one_clean_run,
    assert_sound,
    finish,
    stored,
    wait_until,
    write_lock,
)

GENERATE = ("generate", "--seed", "kill", "--no-grade", "--jobs", 2, "--json")
ENDLESS = ("--fill", 10**9)


def workers_of(process):
    return psutil.Process(process.pid).children(recursive=True)


def test_killing_the_generator_loses_nothing_and_leaves_nobody(start, db, tmp_path):
    chance = random.Random(1)
    for _ in range(3):
        before, generator = stored(db), start(*GENERATE, *ENDLESS, "--db", db)
        wait_until(lambda before=before: stored(db) > before)
        time.sleep(chance.uniform(0, 0.3))
        workers = workers_of(generator)
        generator.kill()
        assert finish(generator).code == -signal.SIGKILL
        assert workers
        wait_until(partial(all_gone, workers))
        assert_sound(db)
    assert finish(start(*GENERATE, "--fill", stored(db) + 20, "--db", db)).record["added"] == 20
    assert_same_as_one_clean_run(db, "kill", tmp_path)


def test_a_pool_is_whole_from_the_moment_that_its_file_exists(start, tmp_path):
    path = tmp_path / "pool.db"
    generator = start(*GENERATE, *ENDLESS, "--db", path)
    wait_until(path.exists)
    generator.kill()
    finish(generator)
    assert finish(start("verify", "--db", path)).code == 0


def test_a_killed_worker_is_replaced(db, tmp_path, caplog):
    bystanders, killed = psutil.Process().children(), []

    def kill_the_workers_once(added, _total):  # The run waits for this, so it cannot end first.
        if added and not killed:
            killed.extend(child for child in psutil.Process().children() if child not in bystanders)
            for worker in killed:
                worker.kill()

    with Pool(db, create=True) as pool:
        summary = pool.generate(
            6000, seed="kill", grade=False, jobs=2, progress=kill_the_workers_once
        )
    assert summary.added == 6000
    assert "worker process died" in caplog.text
    assert_same_as_one_clean_run(db, "kill", tmp_path)


def test_a_batch_that_always_kills_its_worker_ends_the_run():
    with pytest.raises(WorkerError, match="keep dying"):
        list(each(os._exit, [1, 1], jobs=2))


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_keeps_what_was_stored_and_says_so(start, db, jobs):
    generator = start(*GENERATE, *ENDLESS, "--jobs", jobs, "--db", db, start_new_session=True)
    wait_until(lambda: stored(db))
    workers = workers_of(generator)
    os.killpg(generator.pid, signal.SIGINT)
    ran = finish(generator)
    assert (ran.code, ran.record["added"]) == (130, stored(db))
    assert "Traceback" not in ran.err
    assert all_gone(workers)
    assert_sound(db)


def test_ctrl_c_ends_a_wait_for_the_write_lock(pool, db):
    script = (
        "import sys, dealpool; pool = dealpool.Pool(sys.argv[1]); print(flush=True); pool.daily()"
    )
    with (
        write_lock(db),
        subprocess.Popen([sys.executable, "-c", script, db], stdout=PIPE, stderr=PIPE) as waiter,
    ):
        try:
            waiter.stdout.readline()
            time.sleep(0.5)  # An earlier Ctrl-C passes too, but proves less.
            waiter.send_signal(signal.SIGINT)
            assert waiter.wait(30) == -signal.SIGINT
        finally:
            waiter.kill()


def test_a_workers_standard_input_is_not_the_pipe_that_it_listens_on():
    """On Windows, importing NumPy hangs while another thread reads standard input."""
    (status,), (_,) = each(os.fstat, [0, 0], jobs=2)
    assert os.path.samestat(status, Path(os.devnull).stat())


REPLACE_A_FOLDER = """
import itertools, os, sys
from pathlib import Path
from dealpool.formats.atomic import atomic_folder

def die_on_time(*_):
    if next(calls) == int(sys.argv[2]):
        os._exit(9)

calls = itertools.count()
with atomic_folder(Path(sys.argv[1])) as folder:
    for name in "ab":
        (folder / name).write_text("new")
    sys.addaudithook(die_on_time)
"""


def test_an_export_that_is_killed_at_any_step_leaves_a_whole_folder(tmp_path):
    found = []
    for step in itertools.count():
        (site := tmp_path / str(step)).mkdir()
        for name in "ab":
            (site / name).write_text("old")
        ran = subprocess.run([sys.executable, "-c", REPLACE_A_FOLDER, site, str(step)])
        found.append(" ".join(path.read_text() for path in site.glob("*")))
        if ran.returncode != 9:
            break
    assert (ran.returncode, {*found}) == (0, {"old old", "new new"})
