"""A sync brings the source's changes, and loses none of the target's."""

import datetime as dt
import os
import random
import shutil
from contextlib import ExitStack, suppress
from itertools import count

import pytest
from fastapi.testclient import TestClient

from dealpool import Pool, Synced, create_app
from dealpool.deals import dates
from dealpool.jobs import syncing
from dealpool.store import dailies, drawing
from tests.support import FIRST_RELEASE, dump, ids_in, restore, sql

FUTURE = dt.date(2099, 1, 1)
DATES = [FUTURE + dt.timedelta(day) for day in range(4)]
LABELS = ("a", "b c")
OLD_RELEASE = FIRST_RELEASE.with_name("schema-0003-format-1")


@pytest.fixture
def staging(file_pool):
    with Pool(file_pool) as pool:
        yield pool


@pytest.fixture
def live(staging, db):
    staging.copy(db)
    with Pool(db) as pool:
        yield pool


def calendar(pool):
    return {date: deal.id for date, deal in pool.schedule(FUTURE, list=True).items()}


def state(pool, db, ids):
    """Everything that people have chosen, read without the histories."""
    chosen = {}
    for deal in map(pool.get, ids):
        chosen |= {(deal.id, label): True for label in deal.tags}
        chosen[deal.id, "retired"] = deal.retired or None
        chosen[deal.id, "level"] = deal.difficulty if deal.difficulty_by_hand else None
    for date, *day in sql(db, "SELECT date, deal_id, reserved, pinned FROM dailies"):
        chosen["date", str(date)] = (day[0], *map(bool, day[1:]))
    return {thing: value for thing, value in chosen.items() if value is not None}


def change_at_random(pool, ids, dice):
    deal, date = dice.choice(ids), dice.choice(DATES)
    match dice.choice(["label", "label", "retire", "level", "pin", "clear"]):
        case "label":
            pool.tag(deal, **{dice.choice(["add", "remove"]): dice.choice(LABELS)})
        case "retire":
            pool.retire(deal, undo=pool.get(deal).retired)
        case "level":
            level = dice.choice(["easy", "hard", None])
            pool.tag(deal, difficulty=level, clear_difficulty=level is None)
        case "pin" if not pool.get(deal).retired:
            pool.schedule(date, set=deal, reserve=dice.random() < 0.5)
        case "clear":
            pool.schedule(date, clear=True)


def cut_off_after(parts):
    def progress(*_):
        if next(done) == parts:
            raise KeyboardInterrupt

    done = count(1)
    return progress


@pytest.mark.parametrize("seed", range(3))
def test_random_changes_to_two_pools_are_never_lost(
    staging, file_pool, live, db, seed, monkeypatch
):
    """The oracle keeps what the last sync's source held, and compares both pools with that."""
    monkeypatch.setattr(syncing, "_DEALS_PER_WRITE", 20)
    dice = random.Random(seed)
    for module in (dailies, drawing):  # They choose the deals that replace retired ones.
        monkeypatch.setattr(module, "_random", random.Random(seed))
    ids, pools = ids_in(db)[::12], [(staging, file_pool), (live, db)]
    base, carried, kept, clashes = {}, 0, 0, 0
    for _ in range(12):
        for _ in range(dice.randrange(16)):
            change_at_random(dice.choice(pools)[0], ids, dice)
        source, target = pools if dice.random() < 0.7 else pools[::-1]
        theirs, ours = state(*source, ids), state(*target, ids)
        foreseen = source[0].sync(target[1], dry_run=True)
        if dice.random() < 0.3:
            with suppress(KeyboardInterrupt):
                source[0].sync(target[1], progress=cut_off_after(dice.randint(1, 3)))
            source[0].sync(target[1])
        else:
            assert source[0].sync(target[1]) == foreseen
        after, named = state(*target, ids), " ".join(foreseen.conflicts)
        for thing in {*base, *theirs, *ours, *after}:
            was, sent, had = (each.get(thing) for each in (base, theirs, ours))
            expected = sent if had == was else had
            name = thing[1] if thing[0] == "date" else thing[0]
            if thing[0] == "date" and expected and target[0].get(expected[0]).retired:
                assert not target[0].get(after[thing][0]).retired
                assert name in named
                continue
            assert after.get(thing) == expected, thing
            is_clash = len({was, sent, had}) == 3
            assert name in named or not is_clash
            carried, kept = carried + (expected != had), kept + (expected != sent)
            clashes += is_clash
        assert state(*source, ids) == theirs
        base = theirs
        before = dump(target[1])
        assert (source[0].sync(target[1]), dump(target[1])) == (Synced(), before)
    assert (carried > 9, kept > 9, clashes > 0) == (True, True, True)
    assert live.verify(deep=True, jobs=1).faults == []


def test_what_was_done_in_the_live_pool_stays_until_a_mirror(staging, file_pool, live, db, cli):
    retired, labelled, other = ids_in(db)[:3]
    live.retire(retired)
    with TestClient(create_app(live, token="t")) as client:
        client.put(f"/v1/deals/{labelled}/tags/mine", headers={"Authorization": "Bearer t"})
    live.schedule(FUTURE, 2)
    days = calendar(live)
    staging.tag([labelled, other], add="theirs")
    assert staging.sync(db) == Synced(changed=2, relabelled=2)
    assert (live.get(retired).retired, live.get(labelled).tags) == (True, ("mine", "theirs"))
    assert calendar(live) == days
    ran = cli("db", "sync", "--db", file_pool, "--to", db, "--mirror", "--json")
    assert ran.record == vars(Synced(changed=2, relabelled=1, restored=1, dates_cleared=2))
    assert [*map(live.get, ids_in(db))] == [*map(staging.get, ids_in(db))]
    staging.tag(labelled, remove="theirs")
    assert staging.sync(db) == Synced(changed=1, relabelled=1)


def test_a_conflict_is_named_once_and_a_begun_date_while_it_lasts(
    staging, file_pool, live, db, cli
):
    first, second, third = ids_in(db)[:3]
    today = dates.now().date()
    for pool, level, deal in ((staging, "easy", second), (live, "hard", third)):
        pool.tag(first, difficulty=level)
        pool.schedule(FUTURE, set=deal)
        pool.schedule(today, set=deal)
    ran = cli("db", "sync", "--db", file_pool, "--to", db)
    assert (ran.code, "3 conflicts" in ran.out) == (0, True)
    assert ran.err.splitlines() == [
        f"{today} of the scorpion calendar keeps deal {third} in the target: "
        f"the source has {second}, but the date has begun.",
        f"{FUTURE} of the scorpion calendar keeps deal {third} in the target: "
        "both pools changed it.",
        f"Deal {first} stays hard in the target: both pools changed it.",
    ]
    assert staging.sync(db).conflicts == ran.err.splitlines()[:1]
    assert (live.get(first).difficulty, live.daily().id) == ("hard", third)


def test_no_date_brings_back_a_deal_that_the_target_retired(staging, live, db):
    (deal,) = staging.schedule(FUTURE, 1).values()
    staging.schedule("today", set=deal.id)
    live.retire(deal.id)
    assert staging.sync(db).kept == 2
    assert deal.id not in (live.daily().id, calendar(live)[FUTURE])
    assert calendar(live)[FUTURE] not in {each.id for each in live.fetch_many(99)}


def test_any_number_of_pools_may_sync_however_they_were_made(file_pool, tmp_path):
    """Copies of the file have nothing of their own to be told apart by."""
    deal = ids_in(file_pool)[0]
    paths = {name: shutil.copy(file_pool, tmp_path / name) for name in ("ann", "bob", "eu", "us")}
    with ExitStack() as stack:
        ann, bob, eu, us = (stack.enter_context(Pool(path)) for path in paths.values())
        ann.tag(deal, add=["ann", "draft"])
        ann.copy(tmp_path / "backup")
        bob.tag(deal, add="bob")
        for source, target in ((ann, "eu"), (bob, "eu"), (eu, "us"), (ann, "eu")):
            source.sync(paths[target])
        assert eu.get(deal).tags == us.get(deal).tags == ("ann", "bob", "draft")
        ann.tag(deal, remove="draft")
        ann.sync(paths["eu"])
        assert (eu.get(deal).tags, len(us.get(deal).tags)) == (("ann", "bob"), 3)
        ann.sync(paths["us"])
        assert stack.enter_context(Pool(tmp_path / "backup")).sync(paths["us"]) == Synced()
        assert us.get(deal).tags == ("ann", "bob")


def test_pools_that_an_older_release_copied_lose_nothing(db, tmp_path):
    restore(source := str(tmp_path / "staging.db"), OLD_RELEASE)
    restore(db, OLD_RELEASE)
    ((labelled,),) = sql(db, "SELECT deal_id FROM tags WHERE tag = '=1+1'")
    one, other = (row[0] for row in sql(db, "SELECT id FROM deals WHERE game = 'wasp' LIMIT 2"))
    sql(source, "INSERT INTO tags VALUES (:id, 'theirs')", id=one)
    sql(db, "INSERT INTO tags VALUES (:id, 'mine')", id=one)
    sql(db, "UPDATE deals SET retired = true WHERE id = :id", id=other)
    sql(source, "DELETE FROM dailies WHERE date = '2099-01-02'")
    with Pool(source) as staging, Pool(db) as live:
        synced = staging.sync(db)
        assert (synced.changed, synced.dates_cleared, synced.kept) == (1, 0, 3)
        named = " ".join(synced.conflicts)
        assert all(words in named for words in ("'mine'", f"{other} stays retired", "2099-01-02"))
        assert (live.get(one).tags, live.get(other).retired) == (("mine", "theirs"), True)
        assert sql(source, "SELECT * FROM dealpool_version") == [("0003",)]
        assert staging.sync(db) == Synced()

        staging.tag(labelled, remove="=1+1")
        live.tag(labelled, remove="débutant; a, b")
        staging.schedule(FUTURE, game="klondike3", clear=True)
        assert staging.sync(db) == Synced(changed=1, relabelled=1, dates_cleared=1)
        assert not {"=1+1", "débutant; a, b"} & {*live.get(labelled).tags}


def test_a_source_that_is_read_only_and_has_moved_still_brings_a_removal(
    staging, file_pool, live, db, tmp_path, monkeypatch
):
    deal = ids_in(db)[0]
    staging.tag(deal, add="draft")
    staging.sync(db)
    staging.tag(deal, remove="draft")
    staging.close()
    before = (moved := file_pool.rename(tmp_path / "moved.db")).read_bytes()
    monkeypatch.setattr(os, "access", lambda path, _: path != moved)
    with Pool(moved) as source:
        assert source.sync(db) == Synced(changed=1, relabelled=1)
    assert (live.get(deal).tags, moved.read_bytes()) == ((), before)


def test_a_deal_that_was_retired_by_hand_stays_so_when_a_sync_mends_it(staging, live, db):
    deal = live.retire(ids_in(db)[0])[0]
    sql(db, "UPDATE deals SET cards = '' WHERE id = :id", id=deal.id)
    assert live.verify(deal.id, repair=True, jobs=1).retired == [deal.id]
    assert staging.sync(db) == Synced(changed=1)
    assert live.get(deal.id) == deal
