import gc

from dealpool import Pool
from tests.support import ids_in


def longest_list_left_in_a_cycle(action):
    gc.collect()
    gc.freeze()  # What earlier tests left in a cache may be dropped meanwhile.
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        action()
        gc.collect()
        return max((len(item) for item in gc.garbage if isinstance(item, list)), default=0)
    finally:
        gc.set_debug(0)
        gc.unfreeze()
        gc.garbage.clear()


def test_a_batch_is_freed_without_waiting_for_a_collection(db):
    """The command collects rarely, so a long run would otherwise grow."""

    def work(pool, count):
        pool.generate(count, seed="bulk", grade=False, jobs=1)
        ids = [deal.id for deal in pool.fetch_many(count)]
        pool.tag(ids, add="label")
        pool.retire(ids)

    with Pool(db, create=True) as pool:
        work(pool, 1)  # Imports and compiles leave garbage of their own.
        assert longest_list_left_in_a_cycle(lambda: work(pool, 500)) < 100
    assert len(ids_in(db)) == 501
