import pytest

from dealpool import InputError, NotFoundError, PoolError
from dealpool.games import ids
from tests.support import dump, ids_in, sample, sql


def alter(db, deal_id, **columns):
    changes = ", ".join(f"{name} = :{name}" for name in columns)
    sql(db, f"UPDATE deals SET {changes} WHERE id = :deal_id", deal_id=deal_id, **columns)


def swapped(cards):
    first, second, *rest = cards.split()
    return " ".join([second, first, *rest])


def problems(audit):
    return {fault.id: fault.problem for fault in audit.faults}


def test_every_altered_deal_is_named_with_its_first_bad_move(pool, db):
    deals = [pool.get(deal_id) for deal_id in ids_in(db)[:6]]
    alter(db, deals[0].id, solution="deal deal " + deals[0].solution)
    alter(db, deals[1].id, solution=deals[1].solution.rpartition(" ")[0])
    alter(db, deals[2].id, cards=swapped(deals[2].cards))
    alter(db, deals[3].id, cards=deals[3].cards[3:])
    alter(db, deals[4].id, game="wasp")
    alter(db, deals[5].id, solution="nonsense")
    before = dump(db)
    audit = pool.verify(jobs=2)
    expected = ["Move 2 (deal)", "not won", "id is not", "has 51", "id is not", "Move 1 cannot"]
    assert (audit.checked, list(problems(audit))) == (60, [deal.id for deal in deals])
    for words, fault in zip(expected, audit.faults, strict=True):
        assert words in fault.problem
    assert dump(db) == before
    assert pool.verify(ids_in(db)[6:8], jobs=1).faults == []
    with pytest.raises(PoolError, match="verify --repair"):
        pool.get(deals[3].id).record()


@pytest.mark.parametrize(
    ("columns", "words"),
    [
        ({"moves": 3}, "not 3"),
        ({"rating": 99}, "grades as easy"),
        ({"difficulty": "expert"}, "not expert"),
        ({"grader_version": None}, "grades as easy"),
        ({"shuffle": "pysolfc", "number": "1"}, "does not deal its cards"),
    ],
)
def test_a_deep_audit_finds_and_mends_what_a_replay_cannot(pool, db, columns, words):
    deal = pool.fetch(difficulty="easy")
    alter(db, deal.id, **columns)
    assert pool.verify(jobs=1).faults == []
    assert words in problems(pool.verify(deep=True, jobs=1))[deal.id]
    assert pool.verify(deep=True, repair=True, jobs=1).mended == [deal.id]
    assert pool.get(deal.id) == deal


def test_a_deep_audit_checks_the_built_in_label(pool, db):
    pool.detect("early-stock", jobs=1)
    wrong = next(deal for deal in pool.fetch_many(60) if not deal.tags)
    sql(db, "INSERT INTO tags VALUES (:id, 'early-stock')", id=wrong.id)
    assert list(problems(pool.verify(deep=True, repair=True, jobs=1))) == [wrong.id]
    assert pool.get(wrong.id) == wrong


def test_a_deep_repair_shelves_a_deal_that_was_labelled_by_sql(pool, db):
    deal_id = ids_in(db)[0]
    sql(db, "INSERT INTO tags VALUES (:id, 'mine')", id=deal_id)
    assert pool.verify(deep=True, repair=True, jobs=1).mended == [deal_id]
    assert pool.fetch(tag="mine").id == deal_id


def test_repair_solves_again_and_retires_what_is_past_mending(pool, db):
    mendable, hopeless = ids_in(db)[:2]
    pool.tag(mendable, add="keep", difficulty="hard")
    before = pool.get(mendable)
    alter(db, mendable, solution="deal", game="wasp")
    alter(db, hopeless, cards=sample("scorpion", "loss")[0])
    audit = pool.verify(repair=True, jobs=1)
    assert (audit.mended, audit.retired) == ([mendable], [hopeless])
    assert pool.get(mendable) == before
    assert hopeless not in {deal.id for deal in pool.fetch_many(60)}
    again = pool.verify(deep=True, jobs=1)
    assert (again.checked, again.faults, again.set_aside) == (59, [], 1)
    assert list(problems(pool.verify(hopeless, jobs=1))) == [hopeless]
    with pytest.raises(InputError, match="faulty"):
        pool.retire(hopeless, undo=True)


def test_repair_deals_a_numbered_deal_again(pool, db):
    pool.generate(1, "wasp", shuffle="pysolfc", jobs=1)
    deal = pool.fetch("wasp")
    alter(db, deal.id, cards="")
    assert pool.verify(game="wasp", repair=True, jobs=1).mended == [deal.id]
    assert pool.get(deal.id) == deal


def test_an_unknown_id_is_not_passed_over(pool):
    with pytest.raises(NotFoundError):
        pool.verify("0" * 13)
    with pytest.raises(InputError, match="not a wasp deal"):
        pool.verify(pool.fetch().id, game="wasp")


@pytest.fixture
def newer(pool, db):
    """The id of a sound deal of a game that only a newer release knows."""
    deal = pool.get(ids_in(db)[0])
    alter(db, deal.id, id=(new_id := ids.deal_id("later", deal.cards)), game="later", solution="?")
    return new_id


def test_a_newer_releases_deals_are_reported_and_left_alone(pool, db, newer, cli):
    alter(db, pool.fetch().id, shuffle="later", number="7")
    before = dump(db)["deals"]
    audit = pool.verify(deep=True, repair=True, jobs=1)
    assert dump(db)["deals"] == before
    assert (audit.checked, audit.faults, [deal.id for deal in audit.unchecked]) == (59, [], [newer])
    ran = cli("verify", "--db", db, "--jobs", 1)
    assert (ran.code, newer in ran.out, "'later'" in ran.out) == (0, True, True)
    assert cli("fetch", newer, "--db", db).is_one_sentence(2, "upgrade dealpool")
    assert pool.grade(regrade=True, jobs=1).skipped == 1


def test_a_newer_releases_deals_do_not_stop_an_export(pool, newer, tmp_path, caplog):
    assert pool.export(tmp_path / "deals.jsonl") == 60
    assert f'"id": "{newer}", "game": "later"' in (tmp_path / "deals.jsonl").read_text()
    assert pool.export(tmp_path / "site", "static") == 59
    assert "'later'" in caplog.text
