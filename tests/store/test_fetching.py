import random
from collections import Counter
from itertools import product

import pytest

from dealpool import NotFoundError
from dealpool.store import drawing
from tests.support import ids_in, sql

LEVELS = ("easy", "medium", "hard", "expert")


def offered(pool, **wanted):
    try:
        return sorted(deal.id for deal in pool.fetch_many(1000, **wanted))
    except NotFoundError:
        return []


def test_draws_are_uniform_after_deals_come_and_go(pool, db, monkeypatch):
    monkeypatch.setattr(drawing, "_random", random.Random(1))
    ids = ids_in(db)
    pool.tag(ids[:20], add="rare")  # neighbours by id, which a pick by random key would slight
    pool.retire(ids[3:13])
    counts = Counter(pool.fetch(tag="rare").id for _ in range(1000))
    assert sorted(counts) == ids[:3] + ids[13:20]
    assert sum((count - 100) ** 2 / 100 for count in counts.values()) < 27.9  # p = 0.001


def test_every_filter_stays_exact_through_random_edits(pool, db):
    chance, ids = random.Random(2), ids_in(db)
    for _ in range(30):
        some = chance.sample(ids, chance.randint(1, 25))
        label, level = chance.choice("ab"), chance.choice(LEVELS)
        edits = [
            {"add": label},
            {"remove": label},
            {"difficulty": level},
            {"clear_difficulty": True},
        ]
        pool.tag(some, **chance.choice(edits))
        pool.retire(chance.sample(ids, 9), undo=chance.random() < 0.6)
    deals = [deal for deal in map(pool.get, ids) if not deal.retired]
    for level, label in product((None, *LEVELS), (None, "a", "b")):
        expected = [
            d.id for d in deals if level in (None, d.difficulty) and label in (None, *d.tags)
        ]
        assert offered(pool, difficulty=level, tag=label) == expected
    slots = """
        SELECT count(*), max(slot) + 1, max(size)
        FROM shelves JOIN places ON shelf_id = id GROUP BY id
    """
    assert all(len(set(row)) == 1 for row in sql(db, slots))


def test_a_deal_edited_by_sql_is_never_served_wrongly(pool, db):
    kept = pool.fetch(difficulty="easy").id
    sql(db, "UPDATE deals SET retired = true WHERE id < :id", id=kept)
    sql(db, "DELETE FROM deals WHERE id > :id", id=kept)
    assert {pool.fetch().id for _ in range(10)} == {kept}
    pool.tag(kept, add="gone")
    sql(db, "DELETE FROM tags")
    assert offered(pool, tag="gone") == []
    sql(db, "UPDATE deals SET difficulty = 'hard'")
    assert offered(pool, difficulty="easy") == []


def test_a_lap_meets_no_deal_twice_while_the_pool_changes(pool, db):
    first = pool.fetch().id
    lap = [first]
    while (deal := pool.fetch(after=lap[-1])).id != first:
        lap.append(deal.id)
        if len(lap) == 10:
            originals = ids_in(db)
            pool.generate(40, seed="more", jobs=1)
            pool.retire(deal.id)
    assert len(set(lap)) == len(lap) > 60
    assert set(lap) >= set(originals)


def test_a_walk_wraps_round_and_keeps_to_its_filter(pool):
    hard = offered(pool, difficulty="hard")
    walk = pool.fetch_many(1000, difficulty="hard", after=hard[-2].upper())
    assert [deal.id for deal in walk] == hard[-1:] + hard[:-1]


def test_nothing_matches(pool):
    with pytest.raises(NotFoundError, match="no hard wasp deal tagged 'x'"):
        pool.fetch("wasp", difficulty="hard", tag="x")
    with pytest.raises(NotFoundError, match="no deal 0000000000000"):
        pool.get("0" * 13)
