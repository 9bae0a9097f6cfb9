import pytest

import dealpool
from dealpool import InputError, NotFoundError, Pool
from tests.support import dump, ids_in, sql


def test_grading_later_gives_the_same_deals(db, file_pool):
    with Pool(db, create=True) as pool, Pool(file_pool) as graded:
        pool.generate(60, seed="tests", grade=False, jobs=1)
        assert pool.stats().games[0].levels["ungraded"] == 60
        assert pool.grade(jobs=2).changed == 60
        assert pool.grade(jobs=1).examined == 0
        assert pool.fetch_many(60, after="0") == graded.fetch_many(60, after="0")
        assert pool.stats().games[0].ratings == graded.stats().games[0].ratings


def test_stale_grades_are_redone_but_a_hand_set_level_stays(pool, db):
    stale, by_hand = pool.fetch_many(2, difficulty="easy")
    pool.tag(by_hand.id, difficulty="Expert")
    sql(
        db,
        "UPDATE deals SET grader_version = 0, rating = 77 WHERE id IN (:a, :b)",
        a=stale.id,
        b=by_hand.id,
    )
    assert pool.grade(jobs=1).examined == 2
    assert pool.grade(regrade=True, jobs=1).examined == 60
    assert pool.get(stale.id) == stale
    assert (pool.get(by_hand.id).difficulty, pool.get(by_hand.id).rating) == (
        "expert",
        by_hand.rating,
    )
    assert pool.tag(by_hand.id, clear_difficulty=True) == [by_hand]


def test_early_stock_marks_exactly_the_deals_lost_by_holding_the_stock(pool):
    found = pool.detect("early-stock", jobs=1)
    for deal in pool.fetch_many(60):
        is_lost = dealpool.solve(deal.cards, "scorpion-stuck").verdict == "loss"
        assert ("early-stock" in deal.tags) == is_lost
    assert 0 < found.changed == len(pool.fetch_many(60, tag="early-stock")) < 60


@pytest.mark.parametrize("label", ["'); DROP TABLE deals;--", "<b>[red]é%_", "x" * 64])
def test_a_label_stays_text(pool, db, label):
    (deal,) = pool.tag(ids_in(db)[0], add=[label, "other"], remove="other")
    assert pool.fetch(tag=label) == deal
    assert deal.tags == (label,)


@pytest.mark.parametrize("label", ["", "x" * 65, "two\nlines", "\0", "early-stock"])
def test_bad_labels(pool, db, label):
    with pytest.raises(InputError):
        pool.tag(ids_in(db)[0], add=label)


def test_one_unknown_id_changes_no_deal(pool, db):
    before = dump(db)
    with pytest.raises(NotFoundError):
        pool.tag([ids_in(db)[0], "0" * 13], add="x")
    assert dump(db) == before
