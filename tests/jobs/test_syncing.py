import datetime as dt
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from fastapi.testclient import TestClient

from dealpool import Pool, PoolError, Synced, create_app
from dealpool.deals import dates
from dealpool.jobs import syncing
from tests.support import dump, ids_in, set_par, sql

FUTURE = dt.date(2099, 1, 1)


@pytest.fixture
def staging(file_pool):
    with Pool(file_pool) as pool:
        yield pool


def offer(db):
    """All that a player can be given."""
    with Pool(db) as opened:
        drawn = {
            (level, tag): {deal.id for deal in _matching(opened, difficulty=level, tag=tag)}
            for level in (None, "easy", "expert")
            for tag in (None, "old", "new")
        }
        deals = [*map(opened.get, ids_in(db))]
    days = sql(db, "SELECT * FROM dailies ORDER BY date")
    days = [(*day[:2], str(day[2]), day[3], *map(bool, day[4:6]), day[6]) for day in days]
    return drawn, days, deals


def _matching(pool, **wanted):
    try:
        return pool.fetch_many(999, **wanted)
    except LookupError:
        return []


def test_every_kind_of_change_is_carried_once(staging, file_pool, db):
    ids = ids_in(file_pool)
    staging.tag(ids[:2], add="old", difficulty="expert")
    staging.retire(ids[2])
    assert staging.sync(db, dry_run=True) == staging.sync(db) == Synced(added=60)
    days = staging.schedule(FUTURE, 4, reserve=True, without_tag="old", rating="0-100")
    assert staging.sync(db) == Synced(dates_fixed=4)

    staging.tag(ids[0], remove="old", add="new", clear_difficulty=True)
    staging.retire(ids[2], undo=True)
    staging.retire(days[FUTURE].id)  # which gives its date to another
    staging.schedule(FUTURE + dt.timedelta(3), clear=True)
    set_par(staging, staging.get(ids[1]))
    staging.generate(2, seed="more", jobs=1)
    before, foreseen = dump(db), staging.sync(db, dry_run=True)
    assert dump(db) == before
    relevelled = int(staging.get(ids[0]).difficulty != "expert")
    assert staging.sync(db) == foreseen == Synced(2, 4, 1, relevelled, 1, 1, 1, 1)
    assert offer(db) == offer(file_pool)
    after = dump(db)
    assert (staging.sync(db), dump(db)) == (Synced(), after)
    with Pool(db) as live:
        assert live.verify(jobs=1).faults == []
        assert live.sync(file_pool) == Synced()


def test_the_target_keeps_what_is_its_own(staging, pool, db):
    today, played = dates.now().date(), pool.fetch(difficulty="easy")
    for player in range(30):
        pool.add_result(played.id, False, player=player)
    for player, deal in enumerate(pool.fetch_many(20, difficulty="hard")):
        pool.add_result(deal.id, True, player=player)
    pool.fit_results(relevel=True)
    played, begun = pool.get(played.id), pool.daily(date=today)
    assert played.difficulty_by_results
    pool.generate(1, "wasp", seed=1, grade=False, jobs=1)
    own = pool.schedule(FUTURE, 1, "wasp")
    staging.schedule(today, set=next(d.id for d in staging.fetch_many(2) if d.id != begun.id))
    staging.tag(played.id, add="new")
    results = sql(db, "SELECT * FROM dealpool_results ORDER BY key")
    synced = staging.sync(db)
    assert (synced.changed, synced.relabelled, synced.kept) == (1, 1, 1)
    assert pool.get(played.id) == replace(played, tags=("new",))
    assert (pool.daily(date=today).id, pool.schedule(FUTURE, 1, "wasp", list=True)) == (
        begun.id,
        own,
    )
    assert sql(db, "SELECT * FROM dealpool_results ORDER BY key") == results
    staging.tag(played.id, difficulty="medium")
    staging.sync(db)
    assert (pool.get(played.id).difficulty, pool.get(played.id).elo) == ("medium", played.elo)


def test_a_run_that_is_cut_off_shows_no_reserved_deal_and_the_next_finishes(
    staging, file_pool, db, monkeypatch
):
    monkeypatch.setattr(syncing, "_DEALS_PER_WRITE", 10)
    reserved = {deal.id for deal in staging.schedule(FUTURE, 20, reserve=True).values()}

    def cut_off(done, _total):
        if done >= 30:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        staging.sync(db, progress=cut_off)
    with Pool(db) as live:
        offered = {deal.id for deal in live.fetch_many(99)}
        assert (len(offered), offered & reserved) == (10, set())
        with TestClient(create_app(live)) as client, ThreadPoolExecutor(1) as thread:
            rest, statuses = thread.submit(staging.sync, db), set()
            while not statuses or not rest.done():
                statuses.add(client.get("/v1/deals/random").status_code)
    assert (rest.result(), statuses) == (Synced(added=30), {200})
    assert offer(db) == offer(file_pool)


def test_damage_is_not_carried_and_a_sound_deal_mends_a_faulty_one(staging, file_pool, pool, db):
    damaged, set_aside, mended = ids_in(db)[:3]
    sound = pool.get(damaged)
    sql(file_pool, "UPDATE deals SET cards = '', rating = 1 WHERE id = :id", id=damaged)
    for place, deal_id in ((file_pool, set_aside), (db, mended)):
        sql(place, "UPDATE deals SET cards = '' WHERE id = :id", id=deal_id)
        with Pool(place) as each:
            each.verify(deal_id, repair=True, jobs=1)
    assert staging.sync(db) == Synced(changed=2, retired=1, restored=1)
    assert (pool.get(damaged), pool.get(mended)) == (sound, staging.get(mended))
    assert pool.verify(jobs=1).faults == []


def test_the_command_makes_nothing_on_a_dry_run_and_refuses_another_file(cli, file_pool, tmp_path):
    ran = cli("db", "sync", "--db", file_pool, "--to", "live.db", "--dry-run", "--json")
    assert (ran.record["added"], (tmp_path / "live.db").exists()) == (60, False)
    assert "no pool at live.db yet" in ran.err
    (tmp_path / "notes").write_text("Not a pool, though long enough to be one. " * 9)
    with Pool(file_pool) as pool, pytest.raises(PoolError, match="not a dealpool pool"):
        pool.sync(tmp_path / "notes")
