import datetime as dt
import io
import itertools
import json

import pytest
from sqlalchemy import Engine, event

from dealpool import InputError, NotFoundError
from dealpool.deals import dates
from tests.support import ids_in, sql


@pytest.fixture(autouse=True)
def _new_year(monkeypatch):
    """Three dates are current: 31 December at UTC-12, and 2 January at UTC+14."""
    monkeypatch.setattr(dates, "now", lambda: dt.datetime(2027, 1, 1, 11, tzinfo=dt.UTC))


def ids(calendar):
    return [deal.id for deal in calendar.values()]


def test_a_served_daily_deal_never_changes(pool):
    today = pool.daily(difficulty="easy")
    pool.generate(20, seed="more", jobs=1)
    pool.tag(today.id, difficulty="hard")
    pool.retire(today.id)
    assert pool.daily(difficulty="easy", date="1 Jan 2027").id == today.id
    assert ids(pool.schedule("today", 1, difficulty="easy")) == [today.id]


def test_only_a_date_that_is_today_somewhere_is_fixed_by_asking(pool):
    current = [pool.daily(date=date).id for date in ("2026-12-31", "2027-01-01", "2027-01-02")]
    assert len(set(current)) == 3
    assert pool.daily(timezone="Pacific/Kiritimati").id == current[2]
    for date in ("2026-12-30", "2027-01-03"):
        with pytest.raises(NotFoundError, match="dealpool schedule"):
            pool.daily(date=date)


def test_no_deal_is_repeated_while_one_is_unused(pool, db):
    easy = ids(pool.schedule("2027-02-01", 5, difficulty="easy", reserve=False))
    any_level = ids(pool.schedule("2027-02-01", 115))
    assert sorted(easy + any_level[:55]) == ids_in(db)
    assert sorted(any_level[55:]) == ids_in(db)


def test_retiring_replaces_only_dates_that_have_begun_nowhere(pool):
    before = ids(pool.schedule("2027-01-01", 4))
    pool.retire(before[1:3])
    after = [pool.daily(date=f"2027-01-0{day}").id for day in (1, 2, 3, 4)]
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, True, False, True]
    assert after[2] not in before


def test_retiring_the_last_deal_unschedules_its_dates(pool, db):
    pool.schedule("2027-03-01", 1)
    pool.retire(ids_in(db))
    with pytest.raises(NotFoundError, match="schedule"):
        pool.daily(date="2027-03-01")


@pytest.mark.parametrize(("start", "days"), [("today", 0), ("today", 10**9), ("9999-12-31", 2)])
def test_impossible_schedules(pool, start, days):
    with pytest.raises(InputError):
        pool.schedule(start, days)


def test_a_calendar_varies_even_after_another_has_used_every_deal(pool):
    pool.schedule("2027-06-01", 60, reserve=False)
    assert len(set(ids(pool.schedule("2027-02-01", 7, difficulty="easy")))) == 7
    assert len(set(ids(pool.schedule("2027-02-01", 7)))) == 7


def test_a_daily_deal_that_an_audit_set_aside_is_replaced_until_it_is_restored(
    pool, db, sixty_deals
):
    spoiled = pool.daily()
    sql(db, "UPDATE deals SET cards = '' WHERE id = :id", id=spoiled.id)
    pool.verify(repair=True, jobs=1)
    assert pool.daily().id != spoiled.id
    pool.import_file(sixty_deals, jobs=1)
    assert pool.get(spoiled.id) == spoiled


def test_a_deep_repair_withdraws_a_deal_that_was_retired_by_sql(pool, db):
    (retired,) = ids(pool.schedule("2027-03-01", 1))
    sql(db, "UPDATE deals SET retired = true WHERE id = :id", id=retired)
    pool.verify(deep=True, repair=True, jobs=1)
    assert pool.daily(date="2027-03-01").id != retired


def test_a_century_takes_few_statements_and_goes_round_evenly(pool):
    def count(*_):
        assert next(statements) < 200

    statements = itertools.count()
    event.listen(Engine, "before_cursor_execute", count)
    try:
        calendar = ids(pool.schedule("2027-02-01", 36_600))
    finally:
        event.remove(Engine, "before_cursor_execute", count)
    assert len(set(calendar[:60])) == 60
    assert calendar == calendar[:60] * 610
    assert ids(pool.schedule("2027-02-01", 36_600)) == calendar


@pytest.mark.parametrize("way", ["by hand", "regrading", "import"])
def test_a_deal_that_leaves_a_level_leaves_its_future_dates(pool, db, way):
    moved = pool.fetch(difficulty="hard")
    sql(db, "UPDATE deals SET difficulty = 'easy' WHERE id = :id", id=moved.id)
    for level, date in (("easy", "2027-01-02"), ("easy", "2027-01-03"), ("", "2027-01-03")):
        statement = (
            "INSERT INTO dailies (game, difficulty, date, deal_id) "
            "VALUES ('scorpion', :level, :date, :id)"
        )
        sql(db, statement, level=level, date=date, id=moved.id)
    if way == "by hand":
        pool.tag(moved.id, difficulty="hard")
    elif way == "regrading":
        pool.grade(moved.id, regrade=True)
    else:
        row = {"cards": moved.cards, "difficulty": "hard", "difficulty_by_hand": True}
        pool.import_file(io.BytesIO(json.dumps(row).encode()))
    assert pool.daily(difficulty="easy", date="2027-01-03").difficulty == "easy"
    assert pool.daily(difficulty="easy", date="2027-01-02").id == moved.id  # It has begun.
    assert pool.daily(date="2027-01-03").id == moved.id
