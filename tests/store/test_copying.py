import shutil

import pytest

from dealpool import Pool, PoolError
from tests.support import dump, ids_in, sql


def test_a_pool_goes_to_postgresql_and_back_whole(file_pool, postgres, tmp_path):
    server, back = postgres.new_database(), tmp_path / "back.db"
    with Pool(file_pool) as pool:
        pool.generate(1100, seed=1, grade=False, jobs=1)
        pool.tag(ids_in(file_pool)[:5], add=["é", "Z", "a b"], difficulty="hard")
        pool.retire(ids_in(file_pool)[4:9])
        pool.schedule("2030-01-01", 3)
        assert pool.copy(server) == 1160
    with Pool(server) as pool:
        pool.copy(back)
        assert pool.generate(5, seed=1, jobs=1).won == 5  # The seed goes on where it stopped.
    assert dump(back) == dump(file_pool)


def test_a_copy_is_of_one_moment(pool, db, tmp_path):
    before, copy = dump(db), tmp_path / "copy.db"
    pool.copy(copy, progress=lambda *_: pool.generate(5, jobs=1))
    assert len(ids_in(db)) == 65
    assert ids_in(copy) == [row[0] for row in before["deals"]]
    assert (dump(copy)["places"], dump(copy)["runs"]) == (before["places"], [])


def test_a_copy_never_overwrites_a_pool(pool, db, file_pool):
    sql(file_pool, "UPDATE deals SET rating = 7")
    for target in (file_pool, db):
        before = dump(target)
        with pytest.raises(PoolError, match="already a pool"):
            pool.copy(target)
        assert dump(target) == before


def test_a_copy_never_overwrites_a_pool_that_was_made_meanwhile(pool, tmp_path):
    path = tmp_path / "copy.db"
    with Pool(path, create=True) as other:
        with pytest.raises(PoolError, match="already a pool"):
            pool.copy(path, progress=lambda *_: other.generate(5, jobs=1))
        assert len(ids_in(path)) == 5


def test_an_interrupted_copy_leaves_no_file(pool, tmp_path):
    def interrupt(*_):
        assert not (tmp_path / "copy.db").exists()  # So a kill would leave none either.
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pool.copy(tmp_path / "copy.db", progress=interrupt)
    assert list(tmp_path.glob("*copy*")) == []


def test_the_log_of_a_deleted_pool_does_not_damage_a_new_one(file_pool, tmp_path):
    with Pool(file_pool) as pool:
        pool.generate(300, seed=1, grade=False, jobs=1)
        for name in ("made", "copied"):
            shutil.copy(f"{file_pool}-wal", tmp_path / f"{name}-wal")
        pool.retire(ids_in(file_pool)[:99])
        pool.copy(tmp_path / "copied")
    with Pool(tmp_path / "made", create=True) as made:
        made.generate(5, jobs=1)
        assert made.verify(jobs=1).checked == 5
    assert dump(tmp_path / "copied") == dump(file_pool)
