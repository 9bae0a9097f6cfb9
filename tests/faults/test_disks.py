import os
import resource
import shutil
import signal
import subprocess

import pytest

from dealpool import Pool, PoolError
from tests import postgres_server
from tests.support import (
    AS_AN_ORDINARY_USER,
    COMMAND,
    assert_sound,
    finish,
    ids_in,
    stored,
    wait_until,
)

GENERATE = ("generate", "--seed", 1, "--no-grade", "--jobs", 1, "--quiet")


def test_a_file_that_cannot_grow_keeps_what_was_stored(start, tmp_path):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2**21, 2**21))

    path = tmp_path / "pool.db"
    assert finish(start(*GENERATE, "--count", 10, "--db", path)).code == 0
    ran = finish(start(*GENERATE, "--count", 10**9, "--db", path, preexec_fn=limit_files))
    assert ran.is_one_sentence(2, "full", "what was stored is safe")
    assert stored(path) > 10
    assert_sound(path)


def on_a_small_disk(script, *arguments, **options):
    """Run a shell script that may mount a disk, with the dealpool command as its arguments."""
    private_mounts = ("unshare", "--map-root-user", "--mount")
    if not shutil.which("unshare") or subprocess.run([*private_mounts, "true"]).returncode:
        pytest.skip("this machine cannot mount a small disk")
    command = [*private_mounts, "sh", "-c", script, "sh", *COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, **options)


@pytest.mark.parametrize("room", ["size=8k", "nr_inodes=1"])
def test_compile_fails_on_a_full_disk(tmp_path, room):
    script = f"""
        mkdir disk && mount -t tmpfs -o {room},mode=755 small disk || exit 9
        DEALPOOL_CACHE=$PWD/disk "$@"
    """
    ran = on_a_small_disk(script, "compile", "--game", "golf", "--quiet", cwd=tmp_path)
    assert (ran.returncode, ran.stdout, ran.stderr.count("\n")) == (2, "", 1)
    assert "no space left" in ran.stderr


def test_a_full_disk_keeps_what_was_stored(tmp_path):
    script = """
        mkdir disk kept && mount -t tmpfs -o size=2m small disk || exit 9
        "$@" --db disk/pool.db; code=$?
        cp disk/* kept; exit $code
    """
    ran = on_a_small_disk(script, *GENERATE, "--fill", 99999, cwd=tmp_path)
    assert (ran.returncode, ran.stderr.count("\n")) == (2, 1)
    assert "is full" in ran.stderr
    assert_sound(tmp_path / "kept" / "pool.db")


@pytest.mark.parametrize("folder_mode", [0o555, 0o755])
def test_a_read_only_pool_can_be_read_but_not_changed(start, file_pool, folder_mode):
    def run(*arguments):
        return finish(start(*arguments, "--db", file_pool, before=AS_AN_ORDINARY_USER))

    with Pool(file_pool) as pool:
        (scheduled,) = pool.schedule("2031-01-01", 1).values()
    before = file_pool.read_bytes()
    file_pool.chmod(0o444)
    file_pool.parent.chmod(folder_mode)
    assert run("fetch", "--date", "2031-01-01", "--json").record["id"] == scheduled.id
    assert run("verify").code == 0
    assert run("fetch", "--daily").is_one_sentence(1, "read-only", "schedule")
    assert run("retire", scheduled.id).is_one_sentence(2, "read-only")
    assert run(*GENERATE).is_one_sentence(2, "read-only")
    assert (list(file_pool.parent.iterdir()), file_pool.read_bytes()) == ([file_pool], before)
    file_pool.parent.chmod(0o755)


@pytest.mark.parametrize("job", ["copy", "export"])
def test_a_reader_without_locks_keeps_nothing_from_a_changing_file(
    file_pool, tmp_path, monkeypatch, job
):
    def write(*_):
        with writer:
            writer.retire(ids[:5])

    ids, writer, target = ids_in(file_pool), Pool(file_pool), tmp_path / "backup"
    writer.close()  # so that there is no log
    with monkeypatch.context() as patch:
        patch.setattr(os, "access", lambda *_: False)  # as for a user who may only read
        reader = Pool(file_pool)
    with pytest.raises(PoolError, match="changed while it was being read"):
        getattr(reader, job)(target, progress=write)
    assert not target.exists()
    assert getattr(reader, job)(target) == 60


def test_a_log_that_a_reader_cannot_recover_is_named(start, file_pool, tmp_path):
    (folder := tmp_path / "kept").mkdir()
    with Pool(file_pool) as pool:
        pool.retire(pool.fetch().id)
        for file in (file_pool, f"{file_pool}-wal"):
            shutil.copy(file, folder)
    folder.chmod(0o555)
    ran = finish(start("fetch", "--db", folder / "pool.db", before=AS_AN_ORDINARY_USER))
    folder.chmod(0o755)
    assert ran.is_one_sentence(2, "pool.db-wal", "open it once")


def test_a_read_only_postgresql_pool(postgres, sixty_deals):
    url = postgres.new_database()
    with Pool(url, create=True) as pool:
        pool.import_file(sixty_deals, jobs=1)
    postgres.execute(
        f"ALTER DATABASE {url.rpartition('/')[2]} SET default_transaction_read_only = on"
    )
    with Pool(url) as pool, pytest.raises(PoolError, match="read-only"):
        pool.retire(pool.fetch().id)


@pytest.mark.usefixtures("postgres")
def test_a_postgresql_restart(start):
    with postgres_server.Server() as server:
        url = server.new_database()
        generator = start(*GENERATE, "--fill", 10**9, "--db", url)
        wait_until(lambda: stored(url))
        with Pool(url) as pool:
            deal = pool.fetch()
            server.stop()
            ran = finish(generator)
            with pytest.raises(PoolError, match="cannot be used"):
                pool.fetch()
            server.start()
            assert pool.get(deal.id) == deal
            server.stop()
            server.start()
            assert pool.get(deal.id) == deal  # It does not even notice.
        assert ran.is_one_sentence(2, "PostgreSQL", "what was stored is safe")
        assert postgres_server.PASSWORD not in ran.err
        assert finish(start(*GENERATE, "--fill", len(ids_in(url)) + 5, "--db", url)).code == 0
        assert_sound(url)
