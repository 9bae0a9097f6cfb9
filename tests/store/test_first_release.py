"""What release 1.0.0 stored wrongly is mended once, by an upgrade or a copy."""

import pytest

import dealpool
from dealpool import Pool
from tests.support import ids_in, restore, sql

NUMBERED = {"shuffle": "pysolfc", "seed": 1, "jobs": 1}


@pytest.fixture(params=["upgrade", "copy"])
def mend(request, db, tmp_path):
    """Gives the place of the mended pool."""

    def mended():
        if request.param == "upgrade":
            dealpool.upgrade(db)
            return db
        with Pool(db) as pool:
            pool.copy(tmp_path / "copy.db")
        return tmp_path / "copy.db"

    restore(db)
    return mended


def test_each_rated_deal_gets_the_elo_that_it_was_read_with(db, mend):
    with Pool(db) as pool:
        before = [pool.get(deal_id) for deal_id in ids_in(db)]
        rated = {deal.id: deal.elo for deal in before if deal.rating is not None}
        found = pool.fetch_many(99, elo=max(rated.values()), game=before[0].game)
    assert None not in rated.values()
    assert found
    assert dict(sql(mend(), "SELECT id, elo FROM deals WHERE elo IS NOT NULL")) == rated


def test_deals_set_aside_only_for_their_game_are_offered_again(db, mend):
    sound, damaged = ids_in(db)[:2]
    with Pool(db) as pool:
        before = pool.get(sound)
    fault = "'Its game, ''' || game || ''', does not exist.'"
    sql(db, "UPDATE deals SET game = 'scorpin' WHERE id = :id", id=damaged)
    sql(db, f"UPDATE deals SET retired = true, fault = {fault} WHERE id <= :id", id=damaged)
    for table in ("places", "shelves"):
        sql(db, f"DELETE FROM {table}")
    with Pool(mend()) as pool:
        for tag in (None, *before.tags):
            for level in (None, before.difficulty):
                assert pool.fetch_many(9, before.game, difficulty=level, tag=tag) == [before]
        assert pool.get(damaged).retired


def test_shuffles_that_a_run_passed_over_are_made_up(db, mend):
    sql(db, "DELETE FROM runs")
    for name, level, reached, examined in (("a", "expert", 232, 232), ("b", None, 300, 68)):
        sql(
            db,
            "INSERT INTO runs VALUES (:name, :name, 'scorpion', :level, 'pysolfc', '1', 'auto', 1, "
            f"'', {reached}, 0, {examined}, 0, {examined}, 0)",
            name=name,
            level=level,
        )
    with Pool(mend()) as pool:
        assert [run.reached for run in pool.runs()] == [232, 0]
        pool.generate(10, **NUMBERED)
        assert {"37", "49", "56"} < {deal.number for deal in pool.fetch_many(99)}
